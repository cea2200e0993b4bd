#include "sweep/finale.h"

enum { MOST_HARD_CASES = 30, FEWEST_HARD_CASES = 3, MOST_SEARCHED = 1000 };
enum { HARDER = 10 };         // than the mean case of a sweep, at a guess
enum { LIMITS_TO_SPARE = 5 }; // how many times the time limit this step may take

// It has a route, and at least half as many open squares as the judge's largest board could.
static bool is_hard(const struct sample *sample) {
  const struct grid *grid = &sample->c.grid;
  int open = 0, side = sample->c.puzzle->judge_side;
  for (size_t i = 0; i < grid_words(grid); i++) open += __builtin_popcountll(grid->open[i]);
  return sample->steps != ROLLMAZE_UNREACHABLE && 2 * open >= side * side;
}

static rollmaze_status pick_hard_cases(const struct plan *plan, size_t count, struct batch *batch,
                                       struct rollmaze_error *error) {
  struct generator *generator = generator_new(plan->puzzle, &plan->gen, error);
  if (!generator) return error->status;
  struct solver solver = {0};
  rollmaze_status status = ROLLMAZE_OK;
  for (uint64_t i = 0; i < MOST_SEARCHED && batch->count < count && !status; i++) {
    struct sample *sample = batch_room(batch);
    status = sample ? generator_make(generator, plan->range.first + i, &sample->c, error)
                    : ROLLMAZE_NO_MEMORY;
    if (!status) status = sample_solve(sample, &solver, error);
    if (!status) batch->count += is_hard(sample);
  }
  solver_free(&solver);
  generator_free(generator);
  return status == ROLLMAZE_NO_MEMORY ? error_no_memory(error)
                                      : ROLLMAZE_OK; // a family may run out of cases
}

rollmaze_status time_hard_cases(struct sweep *sweep, struct pace pace) {
  const struct plan *plan = sweep->plan;
  if (MAX(plan->gen.largest.x, plan->gen.largest.y) > plan->puzzle->judge_side) return ROLLMAZE_OK;
  double affordable = plan->limits.seconds / MAX(HARDER * pace.per_case, 1e-9);
  size_t count = (size_t)MAX(MIN(affordable, MOST_HARD_CASES), FEWEST_HARD_CASES);

  struct prober prober = {sweep->subjects[0], .pace = pace};
  struct batch batch = {0};
  rollmaze_status status = pick_hard_cases(plan, count, &batch, &prober.error);
  if (!status && batch.count)
    status = probe_for(&prober, span_of(&batch), LIMITS_TO_SPARE * plan->limits.seconds);
  if (!status)
    sweep->timing = (struct timing){batch.count, prober.last.seconds, prober.last.verdicts & GRAVE};
  sweep->error = prober.error;
  batch_free(&batch);
  prober_free(&prober);
  return status;
}

rollmaze_status run_input_whole(struct recorder *recorder, struct pace pace, struct batch *head) {
  struct sweep *sweep = recorder->sweep;
  const struct plan *plan = sweep->plan;
  double likely = sweep->report.seconds * (double)head->count / (double)sweep->report.cases;
  if (head->count < 2 || likely > LIMITS_TO_SPARE * plan->limits.seconds) return ROLLMAZE_OK;

  struct prober prober = {sweep->subjects[0], .pace = pace};
  struct chunk chunk = {.range = {1, head->count}};
  struct solver solver = {0};
  rollmaze_status status = ROLLMAZE_OK;
  for (size_t i = 0; i < head->count && !status; i++)
    status = sample_solve(&head->samples[i], &solver, &prober.error);
  if (!status)
    status = check_at_once(&prober, &recorder->policy, span_of(head),
                           plan->limits.seconds + 2 * likely * plan->jobs, &chunk);
  sweep->error = prober.error;
  if (!status && !prober.failed.verdicts && !chunk.findings && head->count == sweep->report.cases)
    sweep->timing = (struct timing){head->count, .seconds = prober.last.seconds};
  for (struct finding *finding = chunk.findings; finding && !status; finding = finding->next)
    status = record(recorder, finding);
  findings_free(chunk.findings);
  solver_free(&solver);
  prober_free(&prober);
  return status;
}
