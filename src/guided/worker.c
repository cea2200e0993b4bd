#include "guided/worker.h"

#include "cases/sampler.h"
#include "format/reader.h"
#include "format/writer.h"
#include "gen/mutator.h"
#include "os/clock.h"

// The search starts from so many generated cases, and then takes one now and then.
enum { FIRST_GENERATED = 300, LATER_GENERATED_PERCENT = 2 };

// The other changes are to the input that libFuzzer has picked.
enum { CLIMBING_PERCENT = 85, TRIES = 20, TRIES_FOR_ANSWER = 200 };

// Feedback slows a program down, so a run may take this many times its limit.
static const double SLOWDOWN = 4;

struct job {
  struct guided_worker *worker;
  struct sampler sampler;
  struct generator *generators[2]; // of the plan's family, and of the extreme one
  struct text input;
  struct test_case test; // the case that the input holds, if `is_prepared`
  bool is_prepared;
  struct rollmaze_case parent;
  int64_t parent_cost; // if the focus follows the answer, and otherwise 0
  int focus;
  double focus_started;
  struct outcome outcome;
  struct feedback feedback;
  struct features features;
};

// The corpus may hold any files.
static bool read_input(struct job *job, struct rollmaze_case *c) {
  struct rollmaze_reader *reader = reader_new(&(struct reader_options){
      .puzzle = job->sampler.puzzle, .bytes = job->input.bytes, .size = job->input.size});
  const bool has_case = job->input.size && reader_next(reader, c) == STATUS_OK;
  reader_free(reader);
  return has_case;
}

// ---- Making a case ----

// Every eighth of the first ones is an extreme case, as far as there are kinds of them.
static bool generate(struct job *job) {
  const uint64_t number = ++job->worker->search->generated;
  const bool is_extreme = number % 8 == 0 && number / 8 <= EXTREME_ROUND && job->generators[1];
  struct rollmaze_error unused;
  return !generator_make(job->generators[is_extreme], is_extreme ? number / 8 : number,
                         &job->test.c, &unused);
}

static bool take_best_case(struct job *job) {
  struct guided_search *search = job->worker->search;
  pthread_mutex_lock(&search->lock);
  job->focus = counters_pick(&search->counters, &job->worker->random);
  if (job->focus != NO_COUNTER) {
    const struct counter *counter = &search->counters.list.items[job->focus];
    case_copy(&job->parent, &counter->best->c);
    if (follows_answer(counter)) job->parent_cost = counter->best->cost;
  }
  pthread_mutex_unlock(&search->lock);
  return job->focus != NO_COUNTER;
}

// Solving a case is many times faster than running the program on it.
static bool raise_answer(struct job *job) {
  for (int try = 0; try < TRIES_FOR_ANSWER && sampler_goes_on(&job->sampler); try++) {
    mutate(&job->test.c, &job->parent, &job->worker->random);
    if (!sampler_admits(&job->sampler, &job->test) || job->test.cost < job->parent_cost) continue;
    if (job->test.cost > job->parent_cost) return true;
    case_copy(&job->parent, &job->test.c);
  }
  case_copy(&job->test.c, &job->parent);
  return sampler_admits(&job->sampler, &job->test);
}

static bool make_case(struct job *job) {
  struct random *random = &job->worker->random;
  job->focus = NO_COUNTER;
  job->parent_cost = 0;
  job->focus_started = clock_seconds();
  const bool has_parent = job->worker->search->generated >= FIRST_GENERATED &&
                          !random_percent(random, LATER_GENERATED_PERCENT) &&
                          ((random_percent(random, CLIMBING_PERCENT) && take_best_case(job)) ||
                           read_input(job, &job->parent));
  if (job->parent_cost) return raise_answer(job);
  for (int try = 0; try < TRIES && sampler_goes_on(&job->sampler); try++) {
    if (has_parent) mutate(&job->test.c, &job->parent, random);
    if ((has_parent || generate(job)) && sampler_admits(&job->sampler, &job->test)) return true;
  }
  return false;
}

// If no case can be made, libFuzzer gets its own input back.
static bool serve_mutation(struct job *job) {
  if ((job->is_prepared = make_case(job))) {
    text_clear(&job->input);
    file_write(&job->test.c, &job->input);
  }
  return fuzzer_reply(&job->worker->fuzzer, job->input.bytes,
                      MIN(job->input.size, job->worker->search->most_bytes));
}

// ---- Running it ----

// Many right programs read just beyond an array, so each such place is looked into only once.
static bool is_new_overrun(struct guided_search *search, uint32_t place) {
  for (int i = 0; place && i < MAX_OVERRUN_PLACES && search->overrun_places[i] != place; i++) {
    if (search->overrun_places[i]) continue;
    search->overrun_places[i] = place;
    return true;
  }
  return false;
}

// The answer is a counter too, since a narrow variable may have to hold it.
static void take_in(struct job *job) {
  struct guided_search *search = job->worker->search;
  const struct slice slice = {&job->test, 1};
  const unsigned verdicts = job->outcome.verdicts;
  feedback_read(&job->feedback, &job->outcome.errors);
  LIST_ADD(job->feedback.readings, (struct reading){UINT32_MAX, 0, (uint64_t)(job->test.cost + 1)});
  pthread_mutex_lock(&search->lock);
  if (!(verdicts & FATAL)) {
    coverage_add(&search->coverage, slice);
    counters_update(&search->counters, &job->feedback, &job->test, job->focus,
                    clock_seconds() - job->focus_started, &job->features);
  }
  if (search->suspects.count < MAX_SUSPECTS &&
      (is_new_overrun(search, job->feedback.overrun_place) || verdicts & ~search->non_fatal_seen)) {
    batch_add(&search->suspects, slice);
    search->non_fatal_seen |= verdicts & NON_FATAL;
  }
  pthread_mutex_unlock(&search->lock);
}

// libFuzzer refuses to start unless some input has a feature, so they all have the first.
static bool serve_run(struct job *job) {
  struct guided_worker *worker = job->worker;
  struct guided_search *search = worker->search;
  job->features.list.count = 0;
  LIST_ADD(job->features.list, 0);
  if (!job->is_prepared) job->focus = NO_COUNTER;
  if (job->is_prepared ||
      (read_input(job, &job->test.c) && sampler_admits(&job->sampler, &job->test))) {
    job->test.origin = (struct origin){.number = ++search->cases};
    struct run_request request = {
        {&job->test, 1}, search->plan->limits.seconds * SLOWDOWN, &search->is_over};
    job->sampler.status = subject_run(worker->subject, request, &job->outcome, &worker->error);
    if (!job->sampler.status) take_in(job);
  }
  job->is_prepared = false;
  return fuzzer_reply(&worker->fuzzer, job->features.list.items,
                      (size_t)job->features.list.count * sizeof(uint16_t));
}

static void open_generators(struct job *job) {
  struct gen_options options = job->worker->search->plan->gen;
  job->generators[0] = generator_new(job->sampler.puzzle, &options, job->sampler.error);
  if (!job->generators[0]) job->sampler.status = job->sampler.error->status;
  options.family = "extreme";
  job->generators[1] = sampler_open_generator(&job->sampler, &options);
}

void *guided_work(void *context) {
  struct guided_worker *worker = context;
  struct job job = {.worker = worker,
                    .sampler = {.puzzle = worker->search->plan->puzzle, .error = &worker->error}};
  open_generators(&job);
  for (enum fuzzer_request request; !worker->search->is_over && sampler_goes_on(&job.sampler);)
    if (!fuzzer_take_request(&worker->fuzzer, &request, &job.input) ||
        !(request == MUTATE_INPUT ? serve_mutation : serve_run)(&job))
      job.sampler.status = STATUS_END;
  worker->status = job.sampler.status;
  worker->search->is_over = true;
  for (size_t i = 0; i < COUNT_OF(job.generators); i++) generator_free(job.generators[i]);
  sampler_free(&job.sampler);
  text_free(&job.input);
  case_free(&job.test.c);
  case_free(&job.parent);
  outcome_free(&job.outcome);
  LIST_FREE(job.feedback.readings);
  LIST_FREE(job.features.list);
  return NULL;
}
