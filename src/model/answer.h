// The text of an answer, compiled from a template such as "Case #{case}: {cost+1}\n".
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { MAX_ANSWER_PARTS = 6, PART_BYTES = 32 };

// The room that writing one answer may need, with the text that stands between two.
enum { MAX_ANSWER_BYTES = MAX_ANSWER_PARTS * (PART_BYTES + 20) + PART_BYTES };

// Some text, and then perhaps a number.
struct answer_part {
  char text[PART_BYTES];
  uint8_t size, added;
  enum { NO_NUMBER, COST_NUMBER, CASE_NUMBER } number;
};

struct answer_template {
  struct answer_part parts[MAX_ANSWER_PARTS];
  int part_count;
};

// `field` names the template in an error.
rollmaze_status answer_parse(struct answer_template *template, const char *text, const char *field,
                             struct rollmaze_error *error);

bool answer_uses_cost(const struct answer_template *template);

// Writes at `out`, and returns the end. Copying each part whole is faster than by its size.
static inline char *put_template(char *out, const struct answer_template *template, uint64_t number,
                                 int64_t cost) {
  for (int i = 0; i < template->part_count; i++) {
    const struct answer_part *part = &template->parts[i];
    memcpy(out, part->text, PART_BYTES);
    out += part->size;
    if (part->number)
      out = put_number(out, part->number == CASE_NUMBER ? number : (uint64_t)cost + part->added);
  }
  return out;
}
