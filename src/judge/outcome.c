#include "judge/outcome.h"

// In the order of the bits.
static const struct {
  const char *code, *name;
} verdicts[VERDICT_COUNT] = {
    {"WA", "wrong answer"},           {"RTE", "run-time error"},
    {"TLE", "time limit exceeded"},   {"MLE", "memory limit exceeded"},
    {"OLE", "output limit exceeded"}, {"PE", "presentation error"},
    {"RTE", "run-time error"},
};

const char *verdict_code(enum verdict verdict) { return verdicts[__builtin_ctz(verdict)].code; }
const char *verdict_name(enum verdict verdict) { return verdicts[__builtin_ctz(verdict)].name; }

enum verdict verdict_from_code(const char *code, bool is_non_fatal) {
  for (unsigned bit = 1; bit <= BAD_EXIT; bit *= 2)
    if (bit & (is_non_fatal ? NON_FATAL : FATAL) && strcmp(code, verdict_code(bit)) == 0)
      return bit;
  return 0;
}

bool outcome_blames(const struct outcome *outcome, size_t *index) {
  const struct text *blame = &outcome->blame;
  const char *first = blame->size ? memchr(blame->bytes, 1, blame->size) : NULL;
  if (first) *index = (size_t)(first - blame->bytes);
  return first != NULL;
}

void outcome_explain(struct outcome *outcome, const char *format, ...) {
  char *end = outcome->detail + strlen(outcome->detail),
       *limit = outcome->detail + MAX_DETAIL_BYTES;
  if (end > outcome->detail && limit - end > 2) end = put_string(end, "; ");
  FORMAT_INTO(end, (size_t)(limit - end), format);
}

void outcome_overrule(struct outcome *outcome, unsigned new_verdicts) {
  outcome->verdicts = new_verdicts;
  outcome->detail[0] = '\0';
  text_clear(&outcome->blame);
}

static void copy_text(struct text *to, const struct text *from) {
  *to = (struct text){0};
  if (from->size) text_add(to, from->bytes, from->size);
}

void outcome_copy(struct outcome *to, const struct outcome *from) {
  outcome_free(to);
  *to = *from;
  copy_text(&to->blame, &from->blame);
  copy_text(&to->output, &from->output);
  copy_text(&to->errors, &from->errors);
}

void outcome_clear(struct outcome *outcome) {
  *outcome = (struct outcome){
      .blame = outcome->blame, .output = outcome->output, .errors = outcome->errors};
  text_clear(&outcome->blame);
  text_clear(&outcome->output);
  text_clear(&outcome->errors);
}

void outcome_free(struct outcome *outcome) {
  text_free(&outcome->blame);
  text_free(&outcome->output);
  text_free(&outcome->errors);
}
