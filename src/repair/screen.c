#include "repair/screen.h"

#include <unistd.h>

#include "base/phrase.h"
#include "cases/sampler.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"
#include "run/environment.h"

// So many small cases follow the failing ones, in files of up to so many.
enum { SMALL_CASES = 134, SMALL_SIDE = 12, CASES_A_FILE = 8, WEEDING_INPUTS = 3 };

// Many changes make a loop endless, so a run gets little more time than a right program needs.
static const double SPARE_SECONDS = 0.05, SECONDS_A_SQUARE = 1e-4, PYTHON_FACTOR = 10;

// A change that has passed for this long is handed on, since the sweep is quicker from there.
static const double MOST_SECONDS_A_CHANGE = 1.5;

static bool is_python(const struct screen *screen) {
  return !screen->solution->build.language->is_c_family;
}

// ---- Opening and closing ----

enum status screen_open(struct screen *screen) {
  const struct build *build = &screen->solution->build;
  screen->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  screen->beds = allocate((size_t)screen->jobs, sizeof *screen->beds);
  // A changed copy of a Python source lies in another folder, and must still find the modules
  // beside it.
  if (is_python(screen)) environment_prepend("PYTHONPATH", build->recipe.source.folder.text);
  for (struct test_bed *bed = screen->beds; bed < screen->beds + screen->jobs; bed++) {
    bed->screen = screen;
    bed->tester.error = &bed->error;
    bed->program = path_format("%s/changed-%d", build->folder.text, (int)(bed - screen->beds));
    for (char *const *word = build->recipe.command.items; word[1]; word++)
      strings_add(&bed->command, *word);
    strings_add(&bed->command, bed->program.text);
    bed->tester.subject =
        solution_new_subject(screen->solution, bed->command.items, NULL, screen->error);
    if (!bed->tester.subject) return screen->error->status;
  }
  return STATUS_OK;
}

void screen_add_failure(struct screen *screen, struct slice input) {
  const int place =
      is_large_input(input) ? MIN(screen->failure_count + WEEDING_INPUTS, screen->inputs.count) : 0;
  LIST_ADD(screen->inputs, (struct batch){0});
  struct batch *inputs = screen->inputs.items + place;
  memmove(inputs + 1, inputs, (size_t)(screen->inputs.count - 1 - place) * sizeof *inputs);
  *inputs = (struct batch){0};
  batch_add(inputs, input);
  screen->failure_count = MAX(screen->failure_count, place) + 1;
}

// An input that the program does not even start on is as good as any for timing that.
static enum status time_start_up(struct screen *screen, struct slice smallest) {
  struct subject *subject = solution_subject(screen->solution);
  SCOPED(outcome) outcome = {0};
  enum status status =
      subject_run(subject, (struct run_request){smallest, 1, NULL}, &outcome, screen->error);
  screen->start_up_seconds = MIN(outcome.seconds, 0.25);
  return status;
}

enum status screen_prepare(struct screen *screen, const struct puzzle *puzzle) {
  SCOPED(sampler) sampler = {.puzzle = puzzle, .error = screen->error};
  SCOPED(batch) cases = {0};
  sample_generated(&sampler,
                   (struct sample){.family = "mix",
                                   .sizes = sizes_up_to(puzzle, SMALL_SIDE),
                                   .count = SMALL_CASES},
                   &cases);
  const size_t size = cases_per_file(puzzle, CASES_A_FILE);
  for (size_t end = cases.count; end; end -= MIN(size, end)) { // the hardest come last in a round
    LIST_ADD(screen->inputs, (struct batch){0});
    batch_add(&screen->inputs.items[screen->inputs.count - 1],
              subslice(slice_of(&cases), end - MIN(size, end), end));
  }
  enum status status = sampler.status;
  if (!status && cases.count) status = time_start_up(screen, subslice(slice_of(&cases), 0, 1));
  screen->has_failed = allocate((size_t)screen->changes->list.count + 1, sizeof(bool));
  if (status || is_python(screen)) return status;
  return schema_build(&screen->schema, &screen->solution->build, screen->syntax, screen->changes,
                      screen->error);
}

void screen_close(struct screen *screen) {
  for (int i = 0; screen->beds && i < screen->jobs; i++) {
    subject_free(screen->beds[i].tester.subject);
    tester_free(&screen->beds[i].tester);
    strings_free(&screen->beds[i].command);
  }
  for (int i = 0; i < screen->inputs.count; i++) batch_free(&screen->inputs.items[i]);
  LIST_FREE(screen->inputs);
  free(screen->beds);
  free(screen->has_failed);
  free(screen->schema.places);
}

// ---- Putting a change in place ----

bool screen_must_build(const struct screen *screen, int change) {
  return !is_python(screen) && screen->schema.places[change] == NEEDS_OWN_BUILD;
}

static int relink(const char *target, const char *path) {
  unlink(path);
  return symlink(target, path) == 0 ? 0 : errno;
}

static int choose_in_schema(const struct test_bed *bed, int change) {
  TRY(relink(phrase("%d", change + 1).text,
             path_format("%s" CHOICE_SUFFIX, bed->program.text).text));
  return relink(path_name(bed->screen->schema.program.text), bed->program.text);
}

static enum status save_changed(struct test_bed *bed, int change, const char *path) {
  const struct screen *screen = bed->screen;
  const struct source_rules *rules = &screen->solution->build.language->rules;
  SCOPED(text) changed = {0}, decoded = {0};
  write_changed_source(screen->syntax, &screen->changes->list.items[change], &changed);
  source_decode(&changed, &decoded);
  if (rules->edit) rules->edit(&decoded);
  unlink(path);
  return status_from_errno(file_create(path, &decoded), "write", path, &bed->error);
}

// A change that does not build is STATUS_BAD_INPUT.
static enum status put_in_place(struct test_bed *bed, int change) {
  struct screen *screen = bed->screen;
  struct rollmaze_error *error = bed->tester.error;
  struct build *build = &screen->solution->build;
  if (is_python(screen)) return save_changed(bed, change, bed->program.text);
  if (screen->schema.places[change] == IS_REFUSED) return STATUS_BAD_INPUT;
  if (screen->schema.places[change] == IN_SCHEMA)
    return status_from_errno(choose_in_schema(bed, change), "write", bed->program.text, error);
  const struct path source =
      path_format("%s%s", bed->program.text, strrchr(build->options.source, '.'));
  TRY(save_changed(bed, change, source.text));
  unlink(bed->program.text);
  pthread_mutex_lock(&screen->lock);
  enum status status =
      build_variant(build,
                    (struct variant_recipe){
                        .flags = "-O0 -w", .product = bed->program.text, .source = source.text},
                    error);
  pthread_mutex_unlock(&screen->lock);
  return status;
}

// ---- Trying it ----

static double seconds_for(const struct screen *screen, struct slice input) {
  double squares = 0;
  for (size_t i = 0; i < input.count; i++) squares += case_area(&input.cases[i].c);
  const double seconds = 3 * screen->start_up_seconds + SPARE_SECONDS +
                         squares * SECONDS_A_SQUARE * (is_python(screen) ? PYTHON_FACTOR : 1);
  return MIN(seconds, 3 * screen->solution->options.limits.seconds); // a build is not optimised
}

static enum status try_change(struct test_bed *bed, int change) {
  struct screen *screen = bed->screen;
  enum status status = put_in_place(bed, change);
  bool has_failed = status == STATUS_BAD_INPUT;
  const double deadline = clock_seconds() + MOST_SECONDS_A_CHANGE;
  for (int i = 0; i < screen->inputs.count && !status && !has_failed &&
                  (i < screen->failure_count || clock_seconds() < deadline);
       i++) {
    const struct slice input = slice_of(&screen->inputs.items[i]);
    status = tester_run_for(&bed->tester, input, seconds_for(screen, input));
    has_failed = bed->tester.last.verdicts != 0;
  }
  screen->has_failed[change] = has_failed;
  return has_failed ? STATUS_OK : status;
}

static bool take_change(struct screen *screen, int *change) {
  pthread_mutex_lock(&screen->lock);
  while (screen->next < screen->end && screen->has_failed[screen->next]) screen->next++;
  const bool has_one =
      screen->next < screen->end && !screen->status && clock_seconds() < screen->deadline;
  if (has_one) *change = screen->next++;
  pthread_mutex_unlock(&screen->lock);
  return has_one;
}

static void *work(void *context) {
  struct test_bed *bed = context;
  struct screen *screen = bed->screen;
  for (int change; take_change(screen, &change);) {
    const enum status status = try_change(bed, change);
    if (!status) continue;
    pthread_mutex_lock(&screen->lock);
    screen->status = status;
    *screen->error = bed->error;
    pthread_mutex_unlock(&screen->lock);
  }
  return NULL;
}

enum status screen_changes(struct screen *screen, int first, int end) {
  screen->next = first;
  screen->end = end;
  int started = 1;
  while (started < MIN(screen->jobs, end - first) &&
         !pthread_create(&screen->beds[started].thread, NULL, work, &screen->beds[started]))
    started++;
  work(screen->beds);
  while (--started) pthread_join(screen->beds[started].thread, NULL);
  screen->next_untried = MAX(screen->next_untried, screen->next);
  while (screen->next < end) screen->has_failed[screen->next++] = true;
  return screen->status;
}
