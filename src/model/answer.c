#include "model/answer.h"

static const struct spelling {
  const char *text;
  enum placeholder placeholder;
  uint8_t added;
} spellings[] = {
    {"{case}", CASE_NUMBER, 0},     {"{cost}", COST_NUMBER, 0},    {"{cost+1}", COST_NUMBER, 1},
    {"{count}", COST_NUMBER, 0},    {"{count+1}", COST_NUMBER, 1}, {"{steps}", STEPS_NUMBER, 0},
    {"{steps+1}", STEPS_NUMBER, 1}, {"{route}", ROUTE, 0},         {"{move}", MOVE_LETTER, 0},
    {"{layer}", LAYER_NUMBER, 0},   {"{row}", ROW_NUMBER, 0},      {"{column}", COLUMN_NUMBER, 0},
};

static bool parse_placeholder(struct answer_part *part, const char **text, bool is_item) {
  for (const struct spelling *known = spellings; known < spellings + COUNT_OF(spellings); known++) {
    if ((known->placeholder > ROUTE) != is_item || !skip_prefix(text, known->text)) continue;
    part->placeholder = known->placeholder;
    part->added = known->added;
    return true;
  }
  return false;
}

// Returns false at a brace that starts nothing known.
static bool parse_part(struct answer_part *part, const char **text, bool is_item) {
  while (**text && part->size < PART_BYTES) {
    if (skip_prefix(text, "{{"))
      part->text[part->size++] = '{';
    else if (**text == '{')
      return parse_placeholder(part, text, is_item);
    else
      part->text[part->size++] = *(*text)++;
  }
  return true;
}

enum status answer_parse(struct answer_template *template, const char *text, bool is_item,
                         const char *field, struct rollmaze_error *error) {
  *template = (struct answer_template){0};
  while (*text) {
    if (template->part_count == MAX_ANSWER_PARTS)
      return error_set(error, STATUS_BAD_INPUT, "%s: it is too long", field);
    if (!parse_part(&template->parts[template->part_count++], &text, is_item))
      return error_set(error, STATUS_BAD_INPUT, "%s: expected %s or {{ at '%.12s'", field,
                       is_item ? "{move}, {row}, {column}, {layer}"
                               : "{cost}, {cost+1}, {count}, {case}, {route}, {steps}",
                       text);
  }
  return STATUS_OK;
}

int count_placeholders(const struct answer_template *template, enum placeholder placeholder) {
  int count = 0;
  for (int i = 0; i < template->part_count; i++)
    count += template->parts[i].placeholder == placeholder;
  return count;
}
