#include "explain/habits.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "gen/mutator.h"
#include "model/edit.h"

enum { WITNESSES = 16, SMALL_SIDE = 7, LEAST_INFINITY = 16 };

PRINTF_LIKE(3, 4)
static bool name(struct explanation *explanation, int cases, const char *format, ...) {
  FORMAT_INTO(explanation->sentence, sizeof explanation->sentence, format);
  explanation->cases = cases;
  explanation->route = NO_PICTURE;
  return true;
}

// Returns the program's answer, or UNKNOWN_ANSWER, and leaves its output in the experiment. The
// case is not kept, so that no mistake has to account for it.
static int64_t ask(struct experiment *experiment, const struct test_case *test) {
  const size_t place = experiment->answered;
  if (place == MAX_EXPERIMENT_CASES) return UNKNOWN_ANSWER;
  batch_add(&experiment->cases, (struct slice){test, 1});
  experiment_run_new_cases(experiment, UTMOST_SECONDS);
  const bool has_answer = experiment->answered > place;
  experiment->cases.count = experiment->answered = place;
  return has_answer ? experiment->answers[place] : UNKNOWN_ANSWER;
}

// ---- Habits that show on any small case ----

// Whether the output has the right answer, whole, after some other letters.
static bool has_prompt(const struct text *output, const struct test_case *test) {
  SCOPED(text) right = {0};
  test_case_write_answer(test, 1, &right);
  const struct span words = span_of(&right);
  bool has_letter = false, is_found = false;
  for (size_t i = 0; i < output->size && !is_found; i++) {
    struct span rest = {output->bytes + i, output->bytes + output->size};
    is_found =
        has_letter && !strchr("-0123456789", output->bytes[i - 1]) && take_words(&rest, words);
    has_letter |= isalpha((uint8_t)output->bytes[i]) || (uint8_t)output->bytes[i] >= 0x80;
  }
  return is_found;
}

static bool is_backwards(const struct text *output, const struct test_case *test) {
  SCOPED(route_judge) judge = {0};
  struct span rest = span_of(output);
  return test->c.puzzle->prints_route && output->size &&
         !judge_route_answer(&judge, &test->c, 1, test->cost, &rest) && judge.is_backwards;
}

static bool is_smallest(const struct rollmaze_case *c) {
  return case_area(c) <= smallest_area(c->puzzle);
}

enum habit { PROMPTS, PRINTS_BACKWARDS, FINDS_NO_ROUTE, FAILS_SMALLEST, NO_HABIT };
enum testimony { AGAINST, SILENT, FOR };

// A route that reads the same both ways says nothing, and nor does a cost of 0.
static enum testimony testimony_of(struct experiment *experiment, enum habit habit,
                                   const struct test_case *test) {
  if (habit == FAILS_SMALLEST ? is_smallest(&test->c) : test->cost <= 0) return SILENT;
  const int64_t answer = ask(experiment, test);
  if (answer == UNKNOWN_ANSWER) return AGAINST;
  switch (habit) {
  case PROMPTS: return has_prompt(&experiment->outcome.output, test) ? FOR : AGAINST;
  case PRINTS_BACKWARDS:
    return !experiment->outcome.verdicts                     ? SILENT
           : is_backwards(&experiment->outcome.output, test) ? FOR
                                                             : AGAINST;
  case FINDS_NO_ROUTE: return answer == ROLLMAZE_UNREACHABLE ? FOR : AGAINST;
  default: return experiment_answers_differ(experiment, answer, test->cost) ? AGAINST : FOR;
  }
}

// Easy cases come first, since a program that finds any route finds theirs. To be right elsewhere
// is a wider claim, and gets cases of every kind.
static int count_witnesses(struct experiment *experiment, enum habit habit) {
  const struct puzzle *puzzle = experiment->sampler.puzzle;
  const int wanted = habit == FAILS_SMALLEST ? 4 * WITNESSES : WITNESSES;
  SCOPED(batch) cases = {0};
  int count = 0;
  enum testimony testimony = SILENT;
  for (uint64_t i = 0; i < 16 * (uint64_t)wanted && count < wanted && testimony != AGAINST; i++) {
    struct sample sample = {.family = habit == FAILS_SMALLEST     ? "mix"
                                      : habit == PRINTS_BACKWARDS ? "scatter"
                                      : i % 2                     ? "planted"
                                                                  : "open",
                            .sizes = sizes_up_to(puzzle, MIN(2 + (int)i / 2, SMALL_SIDE)),
                            .skipped = i,
                            .count = 1};
    batch_clear(&cases);
    sample_generated(&experiment->sampler, sample, &cases);
    if (cases.count) testimony = testimony_of(experiment, habit, cases.cases);
    count += cases.count && testimony == FOR;
  }
  return testimony != AGAINST && count == wanted ? count : 0;
}

static enum habit habit_in(const struct experiment *experiment, const struct test_case *failed) {
  const struct text *output = &experiment->outcome.output;
  if (*experiment->answers == UNREADABLE_ANSWER && has_prompt(output, failed)) return PROMPTS;
  return is_backwards(output, failed) ? PRINTS_BACKWARDS : NO_HABIT;
}

bool name_plain_habit(struct experiment *experiment, struct explanation *explanation) {
  static const char *const sentences[] = {
      [PROMPTS] =
          "It prints a prompt or other text before the right answer, and a judge takes none",
      [PRINTS_BACKWARDS] = "It prints its route backwards, from the goal to the start"};
  const enum habit habit = habit_in(experiment, experiment->cases.cases);
  const int count = habit == NO_HABIT ? 0 : count_witnesses(experiment, habit);
  return count && name(explanation, count, "%s", sentences[habit]);
}

static bool name_lack_of_routes(struct experiment *experiment, struct explanation *explanation) {
  for (size_t i = 0; i < experiment->answered; i++)
    if (experiment->answers[i] != ROLLMAZE_UNREACHABLE && experiment->cases.cases[i].cost > 0)
      return false;
  const int count =
      experiment->cases.cases->cost > 0 ? count_witnesses(experiment, FINDS_NO_ROUTE) : 0;
  return count && name(explanation, count, "It never finds a route");
}

// ---- Faults of size ----

static bool name_smallest_board(struct experiment *experiment, struct explanation *explanation) {
  const struct point size = layer_size(&experiment->cases.cases->c);
  if (!is_smallest(&experiment->cases.cases->c)) return false;
  const int count = count_witnesses(experiment, FAILS_SMALLEST);
  return count && name(explanation, count,
                       "It is wrong only on the smallest board, %d x %d, and right on larger ones",
                       size.x, size.y);
}

struct bisection {
  struct experiment *experiment;
  struct random random;
  struct test_case near, trial; // the latest case that has been kept, and one that is being tried
  int64_t wrong;                // what the program answers when a route is too dear
  int cases;
};

// Changes the case until its cost is as near to `target` as it can be brought.
static void steer(struct bisection *bisection, int64_t target) {
  enum { MOST_TRIES = 3000, MOST_SQUARES = 30000000 };
  struct test_case *near = &bisection->near, *trial = &bisection->trial;
  const int tries = MIN(MOST_TRIES, MOST_SQUARES / case_area(&near->c));
  for (int try = 0; try < tries && (!try || near->cost != target); try++) {
    mutate(&trial->c, &near->c, &bisection->random);
    if (!sampler_admits(&bisection->experiment->sampler, trial) || trial->cost < 0 ||
        llabs(trial->cost - target) > llabs(near->cost - target))
      continue;
    SWAP(*near, *trial);
  }
}

// Whether the program is right below `high` and gives up from there on, as far as this case shows.
// A case between the bounds moves one of them.
static bool fits(struct bisection *bisection, const struct test_case *test, int64_t *low,
                 int64_t *high) {
  const int64_t answer = ask(bisection->experiment, test);
  bisection->cases++;
  if (answer == test->cost && test->cost < *high)
    *low = MAX(*low, test->cost);
  else if (answer == bisection->wrong && test->cost > *low)
    *high = MIN(*high, test->cost);
  else
    return false;
  return true;
}

// A full array can look like an infinity, but it also spoils cheap routes on large boards, and
// spares dear ones on others.
static bool fits_other_boards(struct bisection *bisection, int64_t *low, int64_t *high) {
  static const char *const families[] = {"open", "scatter", "maze", "long", "costly"};
  struct sampler *sampler = &bisection->experiment->sampler;
  SCOPED(batch) cases = {0};
  for (size_t i = 0; i < COUNT_OF(families); i++)
    sample_generated(sampler,
                     (struct sample){.family = families[i],
                                     .sizes = only_size(sampler->puzzle->layout.largest),
                                     .count = 2,
                                     .needs_route = true},
                     &cases);
  bool is_so = true;
  for (size_t i = 0; i < cases.count && is_so; i++)
    is_so = fits(bisection, &cases.cases[i], low, high);
  return is_so;
}

// Each step of the bisection starts from the failed case, so that its cases are unlike each other.
static bool name_infinity(struct experiment *experiment, struct explanation *explanation) {
  enum { STEPS = 24 };
  const struct puzzle *puzzle = experiment->sampler.puzzle;
  int64_t low = 0, high = experiment->cases.cases->cost;
  struct bisection bisection = {.experiment = experiment,
                                .random = random_for_case(&experiment->cases.cases->c),
                                .wrong = *experiment->answers};
  bool is_so =
      high >= LEAST_INFINITY && bisection.wrong >= ROLLMAZE_UNREACHABLE && bisection.wrong < high;
  for (int step = 0; step < STEPS && is_so; step++) {
    case_copy(&bisection.near.c, &experiment->cases.cases->c);
    bisection.near.cost = experiment->cases.cases->cost;
    steer(&bisection, high - low > 1 ? (low + high) / 2 : low + step % 2);
    is_so = fits(&bisection, &bisection.near, &low, &high);
  }
  is_so = is_so && low >= LEAST_INFINITY - 1 && high - low <= 1 + high / 100 &&
          fits_other_boards(&bisection, &low, &high);
  case_free(&bisection.near.c);
  case_free(&bisection.trial.c);
  if (!is_so) return false;
  const int64_t infinity = printed_cost(puzzle, bisection.wrong >= 0 ? bisection.wrong : high);
  return name(explanation, bisection.cases,
              AS_IF "its infinity were %s%" PRId64
                    ": it is right below that, and gives up on any dearer route",
              high - low > 1 && bisection.wrong < 0 ? "about " : "", infinity);
}

bool name_other_habit(struct experiment *experiment, struct explanation *explanation) {
  return name_lack_of_routes(experiment, explanation) ||
         name_smallest_board(experiment, explanation) || name_infinity(experiment, explanation);
}
