#include "explain/experiment.h"

enum { ORDERS_TO_AGREE = 4, MOST_ORDERS = 48, WORK_FOR_ORDERS = 400000 };

// The failed case may be larger than those that are made for the experiment.
enum { MOST_STATES = 4000, MOST_STATES_OF_FAILED = 1 << 17 };

// In place of a cost: the search failed, or gave up.
enum { NO_RESULT = UNKNOWN_ANSWER - 1 };

bool experiment_goes_on(struct experiment *experiment) {
  return sampler_goes_on(&experiment->sampler) && !experiment->has_crashed;
}

void experiment_free(struct experiment *experiment) {
  batch_free(&experiment->cases);
  outcome_free(&experiment->outcome);
  sampler_free(&experiment->sampler);
}

// ---- What the program answers ----

// A run should stay well within the time limit, which is meant for one case.
static size_t size_of_next_run(const struct experiment *experiment, double seconds_left) {
  struct limits limits = experiment->limits;
  if (seconds_left < experiment->seconds_per_case) return 0;
  size_t count = MIN(experiment->cases.count - experiment->answered,
                     cases_per_file(experiment->sampler.puzzle, limits.batch));
  double seconds = MIN(seconds_left, limits.seconds / 2);
  while (count > 1 && (double)count * experiment->seconds_per_case > seconds) count /= 2;
  return count;
}

// Returns whether there is any point in another run.
static bool run_program(struct experiment *experiment, size_t count) {
  struct outcome *outcome = &experiment->outcome;
  struct run_request run = {.slice = subslice(slice_of(&experiment->cases), experiment->answered,
                                              experiment->answered + count),
                            .seconds = experiment->limits.seconds};
  experiment->sampler.status =
      subject_run(experiment->subject, run, outcome, experiment->sampler.error);
  experiment->seconds += outcome->seconds;
  experiment->seconds_per_case = outcome->seconds / (double)count;
  experiment->has_crashed = outcome->verdicts & (CRASH | OUTPUT_LIMIT);
  experiment->is_out_of_time = outcome->verdicts & (TIME_LIMIT | MEMORY_LIMIT);
  if (!experiment_goes_on(experiment) || experiment->is_out_of_time) return false;
  experiment->answered +=
      read_answers(run.slice, &outcome->output, &experiment->answers[experiment->answered]);
  return experiment->answers[experiment->answered - 1] != UNREADABLE_ANSWER;
}

void experiment_run_new_cases(struct experiment *experiment, double most_seconds) {
  while (experiment->answered < experiment->cases.count && experiment_goes_on(experiment)) {
    size_t count = size_of_next_run(experiment, most_seconds - experiment->seconds);
    experiment->is_out_of_time = !count;
    if (!count || !run_program(experiment, count)) break;
  }
  experiment->cases.count = experiment->answered;
}

// ---- What a mistake answers ----

bool experiment_answers_differ(const struct experiment *experiment, int64_t a, int64_t b) {
  return a != UNKNOWN_ANSWER && b != UNKNOWN_ANSWER &&
         !is_same_answer(experiment->sampler.puzzle, a, b);
}

static bool takes_one_off(const struct mistake *mistake) {
  for (; mistake; mistake = mistake->also)
    if (mistake->kind == OFF_BY_ONE && mistake->change < 0) return true;
  return false;
}

// Every mistake must be tried on the failed case, so that does not count as work.
static int64_t answer_in_order(struct experiment *experiment, const struct mistake *mistake,
                               const struct test_case *test, int order) {
  bool is_failed = test == experiment->cases.cases;
  struct mistake_options options = {.move_order = order,
                                    .most_states = is_failed ? MOST_STATES_OF_FAILED : MOST_STATES};
  int64_t work = experiment->sampler.work;
  int64_t cost = sampler_search(&experiment->sampler, mistake, &test->c, options);
  if (is_failed) experiment->sampler.work = work;
  if (cost < ROLLMAZE_UNREACHABLE) return NO_RESULT;
  bool has_no_text = (cost == ROLLMAZE_UNREACHABLE && promises_route(experiment->sampler.puzzle)) ||
                     (takes_one_off(mistake) && cost == 0 && test->cost == 0);
  return has_no_text ? UNKNOWN_ANSWER : cost;
}

int64_t experiment_predict(struct experiment *experiment, const struct mistake *mistake,
                           const struct test_case *test) {
  int64_t cost = answer_in_order(experiment, mistake, test, 0);
  if (cost == NO_RESULT) return UNKNOWN_ANSWER;
  for (int order = 1; order < ORDERS_TO_AGREE && depends_on_move_order(mistake); order++)
    if (cost != UNKNOWN_ANSWER && answer_in_order(experiment, mistake, test, order) != cost)
      return UNKNOWN_ANSWER;
  return cost;
}

int experiment_fitting_order(struct experiment *experiment, const struct mistake *mistake,
                             size_t index) {
  int orders = depends_on_move_order(mistake) ? MOST_ORDERS : 1;
  int64_t work = 0;
  for (int order = 0; order < orders && work < WORK_FOR_ORDERS && experiment_goes_on(experiment);
       order++) {
    int64_t cost = answer_in_order(experiment, mistake, &experiment->cases.cases[index], order);
    if (cost != NO_RESULT &&
        !experiment_answers_differ(experiment, cost, experiment->answers[index]))
      return order;
    work += experiment->sampler.search.moves_tried;
  }
  return -1;
}
