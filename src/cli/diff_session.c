#include "cli/diff_session.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "cli/diff_summary.h"
#include "cli/diff_view.h"
#include "cli/input.h"
#include "cli/option_values.h"
#include "cli/output.h"
#include "guided/campaign.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "report/out_folder.h"
#include "sweep/run.h"

// Its parts point to each other, so do not move it.
struct session {
  struct plan *plan;
  struct input input; // has a reader if the plan has an input
  struct solution solution;
  struct subject *engines[MAX_JOBS + 1]; // in its place, if the plan has no program
  struct campaign campaign;              // for a guided plan
  struct view view;
  struct sweep sweep;
};

enum { POLL_MILLISECONDS = 50 };

// A pipe may stay silent for ever. Once the sweep is ending, its next read is made to fail.
static void await_input(struct input *input) {
  const struct sweep *sweep = input->context;
  struct pollfd ready = {.fd = input->descriptor, .events = POLLIN};
  while (poll(&ready, 1, POLL_MILLISECONDS) <= 0) {
    if (!interrupted() && !sweep->is_ending) continue;
    if (input->descriptor > STDIN_FILENO) close(input->descriptor);
    input->descriptor = -1;
    return;
  }
}

static ptrdiff_t read_again(void *context, void *buffer, size_t size) {
  const struct input *input = context;
  return read(input->descriptor, buffer, size);
}

// A file is read through first, so that a bad one is refused before anything runs. The second
// reading repeats no warning.
static int scan_file(struct input *input, struct plan *plan) {
  off_t start = lseek(input->descriptor, 0, SEEK_CUR);
  struct rollmaze_case *c = reader_own_case(input->reader);
  enum status status;
  while (!(status = reader_next(input->reader, c))) plan->range.count++, plan->puzzle = c->puzzle;
  if (status != STATUS_END) return input_print_error(input);
  if (!plan->range.count) return fail_with(EXIT_BAD_INPUT, "%s holds no case", input->name);

  int errnum = lseek(input->descriptor, start, SEEK_SET) < 0 ? errno : 0;
  if (!errnum) errnum = digest_descriptor(input->descriptor, &plan->input_digest);
  if (!errnum && lseek(input->descriptor, start, SEEK_SET) < 0) errnum = errno;
  if (errnum)
    return fail_with(EXIT_ENVIRONMENT, "cannot read %s: %s", input->name, strerror(errnum));
  reader_free(input->reader);
  input->reader = reader_new(
      &(struct reader_options){.puzzle = plan->puzzle, .read = read_again, .context = input});
  return EXIT_OK;
}

// The puzzle is detected from the first case of a pipe, which is then kept for the sweep.
static int peek_pipe(struct input *input, struct plan *plan, struct sweep *sweep) {
  struct rollmaze_case *c = reader_own_case(input->reader);
  enum status status = reader_next(input->reader, c);
  if (status == STATUS_END) return fail_with(EXIT_BAD_INPUT, "%s holds no case", input->name);
  if (status) return input_print_error(input);
  plan->puzzle = c->puzzle;
  sweep->peeked = c;
  input->on_idle = await_input;
  return EXIT_OK;
}

static int open_input(struct session *session) {
  struct plan *plan = session->plan;
  struct input *input = &session->input;
  *input = (struct input){.puzzle = plan->puzzle, .context = &session->sweep};
  TRY(input_open(input, plan->input));
  out_protect_input(&input->file);
  return input->may_wait ? peek_pipe(input, plan, &session->sweep) : scan_file(input, plan);
}

static int try_generator(struct plan *plan) {
  struct rollmaze_error error;
  struct generator *generator = generator_new(plan->puzzle, &plan->gen, &error);
  if (!generator) return print_failure(&error, error.place.line ? plan->gen.map : NULL);
  plan->gen.family = generator_family(generator);
  generator_free(generator);
  return EXIT_OK;
}

// Makes sure that the sweep does not overwrite this file, if it exists.
static int protect_input(const char *path) {
  struct stat file;
  if (!path || stat(path, &file) != 0) return EXIT_OK;
  out_protect_input(&file);
  return output_is_input(NULL, &file) ? print_overwrite_error(path) : EXIT_OK;
}

static int protect_other_inputs(const struct plan *plan) {
  struct stat file;
  for (char *const *word = plan->program.command; word && *word; word++)
    if (stat(*word, &file) == 0) out_protect_input(&file);
  TRY(protect_input(plan->gen.map));
  TRY(protect_input(plan->puzzle->file));
  return protect_input(plan->program.source);
}

// Checks the plan's cases, and completes the plan from them: with the family, or with the puzzle,
// count and digest of a file. Returns an exit status, having reported any failure.
static int open_cases(struct session *session) {
  struct plan *plan = session->plan;
  TRY(plan->input ? open_input(session) : try_generator(plan));
  TRY(protect_other_inputs(plan));
  if (plan->shard.count <= plan->range.count) return EXIT_OK;
  if (!plan->range.count)
    return fail_with(EXIT_BAD_INPUT, "--shard needs --count, or an --input that is a regular file");
  return fail_with(EXIT_BAD_INPUT, "%" PRIu64 " cases are too few for %" PRIu64 " shards",
                   plan->range.count, plan->shard.count);
}

// The digest stops a sweep from being resumed or merged after the program has changed. It covers
// only code, since the program may write the other files that its command names.
static void digest_program(struct plan *plan) {
  if (plan->program.source) digest_file(plan->program.source, &plan->program_digest);
  for (char *const *word = plan->program.command; word && *word; word++)
    if (is_code(*word) && (**word != '/' || !starts_with(*word, "/usr/")))
      digest_file(*word, &plan->program_digest);
}

static int open_solution(struct session *session) {
  struct plan *plan = session->plan;
  struct solution *solution = &session->solution;
  struct solution_options options = {
      .program = plan->program,
      .limits = plan->limits,
      .jobs = plan->is_guided ? 0 : plan->jobs,
      .may_fork = plan->is_guided || forking_pays(plan->puzzle, plan->limits, plan->range.count),
      .has_variants = true,
      .announce = print_note,
      .warn = print_warning};
  struct rollmaze_error error;
  enum status status = solution_open(solution, &options, &error);
  if (status == STATUS_BAD_INPUT) print_compiler_messages(&solution->build.messages);
  if (!status && plan->is_guided) {
    session->campaign.corpus = plan->corpus;
    status = campaign_open(&session->campaign, solution, plan->jobs, &error);
    if (status == STATUS_BAD_INPUT) print_compiler_messages(&session->campaign.builds.messages);
  }
  plan->limits = solution->options.limits;
  digest_program(plan);
  session->sweep.solution = solution;
  session->sweep.subjects = solution->subjects;
  return print_status(status, &error, NULL);
}

static int open_engines(struct session *session) {
  const struct plan *plan = session->plan;
  for (int i = 0; i <= plan->jobs; i++)
    session->engines[i] = engines_subject(plan->engine, !plan->input);
  session->sweep.subjects = session->engines;
  return EXIT_OK;
}

static int run_sweep(struct session *session, const char *out) {
  struct sweep *sweep = &session->sweep;
  sweep->reader = session->input.reader;
  if (sweep_open(sweep, out)) return print_failure(&sweep->error, NULL);
  if (sweep->report.complete && !session->plan->is_guided)
    print_message("this shard has been finished already");
  else if (*sweep->restarted_release)
    print_message("%s holds a sweep of rollmaze %s, another release; its findings are kept, and "
                  "its range starts again",
                  out, sweep->restarted_release);
  else if (sweep->report.cases)
    print_message("resuming after the %" PRIu64 " cases already checked in %s", sweep->report.cases,
                  out);

  enum status status =
      session->plan->is_guided ? campaign_run(&session->campaign, sweep) : sweep_run(sweep);
  bar_clear(&session->view.bar);
  if (session->solution.forking.has_doubt) print_warning(session->solution.forking.doubt);
  if (session->view.status) return session->view.status;
  if (sweep->has_bad_input) return input_print_error(&session->input);
  if (status) return print_failure(&sweep->error, NULL);
  return print_sweep_summary(sweep, session->plan->is_guided ? &session->campaign : NULL);
}

static void end_session(struct session *session) {
  sweep_close(&session->sweep);
  for (int i = 0; i <= session->plan->jobs; i++) subject_free(session->engines[i]);
  campaign_close(&session->campaign);
  solution_free(&session->solution);
  input_free(&session->input);
  text_free(&session->view.last_input);
}

int run_session(struct plan *plan, const char *out) {
  struct session session = {
      .plan = plan, .sweep = {.plan = plan, .observer = view_observer, .context = &session.view}};
  plan->saves_costliest_cases = plan_has_program(plan);
  int status = open_cases(&session);
  if (!status) plan->limits = limits_with_defaults(plan->limits, plan->puzzle);
  interrupts_catch();
  if (!status) status = plan_has_program(plan) ? open_solution(&session) : open_engines(&session);
  if (!status) status = run_sweep(&session, out);
  end_session(&session);
  return status;
}
