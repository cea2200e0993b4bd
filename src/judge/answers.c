#include "judge/answers.h"

#include <stdlib.h>

#define DIGITS "0123456789"

struct printed {
  char text[MAX_ANSWER_BYTES + 1];
};

static struct printed printed(const struct puzzle *puzzle, uint64_t number, int64_t cost) {
  struct printed answer;
  *put_answer(answer.text, puzzle, number, cost) = '\0';
  return answer;
}

bool is_same_answer(const struct puzzle *puzzle, int64_t a, int64_t b) {
  if (a == b || a == UNREADABLE_ANSWER || b == UNREADABLE_ANSWER || puzzle->prints_route)
    return a == b;
  return strcmp(printed(puzzle, 1, a).text, printed(puzzle, 1, b).text) == 0;
}

// Takes the words of the answer off the output, if it starts with them.
static bool take_answer(struct span *output, const char *answer) {
  struct span rest = *output;
  if (!take_words(&rest, (struct span){answer, answer + strlen(answer)})) return false;
  *output = rest;
  return true;
}

// Any of the next few numbers may be the cost, or one more than the cost.
static int64_t read_answer(const struct puzzle *puzzle, uint64_t number, struct span *output) {
  if (!promises_route(puzzle) &&
      take_answer(output, printed(puzzle, number, ROLLMAZE_UNREACHABLE).text))
    return ROLLMAZE_UNREACHABLE;
  if (take_answer(output, printed(puzzle, number, 0).text)) return 0;
  const char *at = output->at;
  for (int tries = MAX_ANSWER_BYTES / 2; tries && *(at += strcspn(at, DIGITS)); tries--) {
    int64_t value = strtoll(at, NULL, 10);
    at += strspn(at, DIGITS);
    for (int64_t cost = value; cost > 0 && cost >= value - 1; cost--)
      if (take_answer(output, printed(puzzle, number, cost).text)) return cost;
  }
  return UNREADABLE_ANSWER;
}

// A right route counts as a cheapest one.
static size_t read_routes(struct slice slice, struct span output, int64_t *answers) {
  SCOPED(route_judge) judge = {0};
  size_t count = 0;
  for (; count < slice.count && judge.claimed != UNREADABLE_ANSWER; count++) {
    const struct test_case *test = &slice.cases[count];
    answers[count] = judge_route_answer(&judge, &test->c, count + 1, test->cost, &output)
                         ? test->cost
                         : judge.claimed;
  }
  return count;
}

size_t read_answers(struct slice slice, const struct text *output, int64_t *answers) {
  struct span rest = span_of(output);
  if (slice.cases->c.puzzle->prints_route) return read_routes(slice, rest, answers);
  for (size_t i = 0; i < slice.count; i++)
    if ((answers[i] = read_answer(slice.cases->c.puzzle, i + 1, &rest)) == UNREADABLE_ANSWER)
      return i + 1;
  if (take_word(&rest).at < rest.end) answers[slice.count - 1] = UNREADABLE_ANSWER;
  return slice.count;
}
