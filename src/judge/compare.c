// Both texts are read as words, each with the gap before it. Different words are a wrong answer.
// The same words with different gaps are a presentation error, where spacing counts.
#include "judge/compare.h"

#include "base/span.h"
#include "format/route_judge.h"

struct word {
  struct span gap, letters; // no letters at the end of the text
};

struct answer {
  char bytes[MAX_ANSWER_BYTES];
  struct span text;
};

static struct word next_word(struct span *text) {
  const char *gap = text->at;
  struct span letters = take_word(text);
  return (struct word){{gap, letters.at}, letters};
}

static void write_answer(struct slice slice, size_t index, struct answer *answer) {
  const struct test_case *test = &slice.cases[index];
  answer->text.at = answer->bytes;
  answer->text.end = put_answer(answer->bytes, test->c.puzzle, index + 1, test->cost);
}

static bool is_exact(struct slice slice, struct span output) {
  struct answer right;
  for (size_t i = 0; i < slice.count; i++, output.at += span_size(right.text)) {
    write_answer(slice, i, &right);
    if (span_size(output) < span_size(right.text)) return false;
    if (memcmp(output.at, right.bytes, span_size(right.text)) != 0) return false;
  }
  return output.at == output.end;
}

// Takes off the next line that has a word in it.
static struct span next_line(struct span *text) {
  struct span line = next_word(text).letters;
  while (text->at < text->end && *text->at != '\n') text->at++;
  line.end = text->at;
  return line;
}

static size_t count_lines(struct span text) {
  size_t count = 0;
  while (span_size(next_line(&text))) count++;
  return count;
}

static bool take_lines(struct span *output, struct span right) {
  struct span theirs = *output;
  for (size_t lines = count_lines(right); lines; lines--) next_line(output);
  theirs.end = output->at;
  return take_words(&theirs, right) && !span_size(next_word(&theirs).letters);
}

static void blame_up_to(struct outcome *outcome, size_t index) {
  for (size_t i = 0; i <= index; i++) outcome_mark(outcome, i == index);
}

// The index of the first case whose words are wrong, or the count. Extra words are the last one's.
static size_t first_wrong(struct slice slice, struct span output) {
  struct answer right;
  for (size_t i = 0; i < slice.count; i++) {
    write_answer(slice, i, &right);
    if (!take_words(&output, right.text)) return i;
  }
  return slice.count - (span_size(next_word(&output).letters) > 0);
}

// With as many lines as it should have, the output can be matched with every case.
static bool blame_answers(struct slice slice, struct span output, size_t first,
                          struct outcome *outcome) {
  struct answer right;
  size_t lines = count_lines(output), right_lines = 0;
  bool is_cut = span_size(output) && output.end[-1] != '\n';
  for (size_t i = 0; i < slice.count; i++) {
    write_answer(slice, i, &right);
    right_lines += count_lines(right.text);
    outcome_mark(outcome, !take_lines(&output, right.text));
  }
  if (lines == right_lines) return first + 1 < slice.count || !is_cut;
  text_clear(&outcome->blame);
  blame_up_to(outcome, first);
  if (lines)
    outcome_explain(outcome, "it printed %zu line%s of text, not %zu", lines, plural(lines),
                    right_lines);
  return lines > right_lines;
}

struct gap {
  size_t breaks;
  struct span rest; // after the last break
  bool has_trailing_blanks;
};

static void add_gap(struct gap *gap, struct span text) {
  gap->rest = text;
  for (const char *at = text.at; at < text.end; at++) {
    if (*at != '\n') continue;
    gap->breaks++;
    gap->has_trailing_blanks |= at > gap->rest.at;
    gap->rest.at = at + 1;
  }
}

// What is wrong with a gap, or NULL.
static const char *fault_of_gap(struct gap right, struct word word, struct outcome *outcome) {
  struct gap gap = {0};
  add_gap(&gap, word.gap);
  bool is_last = !span_size(word.letters);
  outcome->has_trailing_blanks |= gap.has_trailing_blanks || (is_last && span_size(gap.rest));
  if (gap.breaks > right.breaks)
    return is_last ? "an empty line follows the last answer" : "there is an extra line break";
  if (gap.breaks < right.breaks)
    return is_last      ? "the last line has no newline"
           : gap.breaks ? "an empty line is missing"
                        : "a line break is missing";
  return is_last || same_span(gap.rest, right.rest) ? NULL : "the blanks within a line differ";
}

// Compares the spacing of answers whose words are right, one answer at a time. A gap between two
// answers is the later one's. Start from {0}, with the output.
struct gap_check {
  struct span output;
  struct gap gap;
  const char *fault;
  size_t count; // of the answers, up to the one at fault
};

static void check_gaps(struct gap_check *check, struct span right, struct outcome *outcome) {
  check->count += !check->fault;
  for (; !check->fault; check->gap = (struct gap){0}) {
    struct word word = next_word(&right);
    add_gap(&check->gap, word.gap);
    if (!span_size(word.letters)) break;
    check->fault = fault_of_gap(check->gap, next_word(&check->output), outcome);
  }
}

static void finish_gaps(struct gap_check *check, struct outcome *outcome) {
  if (!check->fault) check->fault = fault_of_gap(check->gap, next_word(&check->output), outcome);
  if (!check->fault) return;
  outcome->verdicts = SPACING;
  outcome_explain(outcome, "%s", check->fault);
  blame_up_to(outcome, check->count - 1);
}

// After a wrong route there is no telling where the next answer starts.
static bool compare_routes(struct slice slice, enum spacing spacing, struct span output,
                           struct outcome *outcome) {
  SCOPED(route_judge) judge = {0};
  struct gap_check gaps = {.output = output};
  size_t right = 0;
  for (; right < slice.count; right++) {
    const struct test_case *test = &slice.cases[right];
    text_clear(&judge.exact);
    if (!judge_route_answer(&judge, &test->c, right + 1, test->cost, &output)) break;
    if (spacing != ANY_SPACING) check_gaps(&gaps, span_of(&judge.exact), outcome);
  }
  if (right < slice.count || span_size(take_word(&output))) {
    outcome->verdicts = WRONG_ANSWER;
    blame_up_to(outcome, MIN(right, slice.count - 1));
    if (outcome->output.size)
      outcome_explain(outcome, "%s",
                      judge.rules.error.status ? judge.rules.error.message
                      : *judge.fault           ? judge.fault
                                               : "more text follows its last answer");
  } else if (spacing != ANY_SPACING) {
    finish_gaps(&gaps, outcome);
  }
  return right == slice.count ||
         (right + 1 == slice.count && judge.claimed != UNREADABLE_ANSWER && output.end[-1] == '\n');
}

bool compare_output(struct slice slice, enum spacing spacing, struct outcome *outcome) {
  struct span output = span_of(&outcome->output);
  if (slice.cases->c.puzzle->prints_route) return compare_routes(slice, spacing, output, outcome);
  if (is_exact(slice, output)) return true;
  size_t first = first_wrong(slice, output);
  if (first < slice.count) {
    outcome->verdicts = WRONG_ANSWER;
    return blame_answers(slice, output, first, outcome);
  }
  if (spacing == ANY_SPACING) return true;
  struct gap_check gaps = {.output = output};
  struct answer right;
  for (size_t i = 0; i < slice.count && !gaps.fault; i++) {
    write_answer(slice, i, &right);
    check_gaps(&gaps, right.text, outcome);
  }
  finish_gaps(&gaps, outcome);
  return true;
}
