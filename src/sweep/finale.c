#include "sweep/finale.h"

enum { MOST_HARD_CASES = 30, FEWEST_HARD_CASES = 3, HARD_DENSITY = 10 };
enum { HARDER = 20 };         // than the mean case of a sweep, at a guess
enum { LIMITS_TO_SPARE = 5 }; // how many times the time limit this step may take

static rollmaze_status make_hard_cases(const struct plan *plan, size_t count, struct batch *batch,
                                       struct rollmaze_error *error) {
  struct point size = {plan->puzzle->judge_side, plan->puzzle->judge_side};
  struct gen_options options = {plan->gen.seed, "scatter", size, size, HARD_DENSITY, true, NULL};
  struct generator *generator = generator_new(plan->puzzle, &options, error);
  if (!generator) return error->status;
  struct solver solver = {0};
  rollmaze_status status = ROLLMAZE_OK;
  for (; batch->count < count && !status; batch->count++) {
    struct sample *sample = batch_room(batch);
    status = sample ? generator_make(generator, batch->count + 1, &sample->c, error)
                    : error_no_memory(error);
    if (!status) status = sample_solve(sample, &solver, error);
  }
  solver_free(&solver);
  generator_free(generator);
  return status;
}

rollmaze_status time_hard_cases(struct sweep *sweep, struct pace pace) {
  const struct plan *plan = sweep->plan;
  double affordable = plan->limits.seconds / MAX(HARDER * pace.per_case, 1e-9);
  size_t count = (size_t)MAX(MIN(affordable, MOST_HARD_CASES), FEWEST_HARD_CASES);
  if (plan->limits.batch) count = MIN(count, plan->limits.batch);

  struct prober prober = {sweep->subjects[0], .pace = pace};
  struct batch batch = {0};
  rollmaze_status status = make_hard_cases(plan, count, &batch, &prober.error);
  if (!status) status = probe_for(&prober, span_of(&batch), LIMITS_TO_SPARE * plan->limits.seconds);
  if (!status)
    sweep->timing = (struct timing){count, plan->puzzle->judge_side, prober.last.seconds,
                                    prober.last.verdicts & GRAVE};
  sweep->error = prober.error;
  batch_free(&batch);
  prober_free(&prober);
  // Some puzzle may have no such boards.
  return status == ROLLMAZE_UNSUPPORTED ? ROLLMAZE_OK : status;
}

rollmaze_status run_input_whole(struct recorder *recorder, struct pace pace, struct batch *head) {
  struct sweep *sweep = recorder->sweep;
  const struct plan *plan = sweep->plan;
  double likely = sweep->report.seconds * (double)head->count / (double)sweep->report.cases;
  if (plan->limits.batch || head->count < 2 || likely > LIMITS_TO_SPARE * plan->limits.seconds)
    return ROLLMAZE_OK;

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
