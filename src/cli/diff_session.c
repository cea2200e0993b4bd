#include "cli/diff_session.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/diff_cases.h"
#include "cli/diff_summary.h"
#include "cli/diff_view.h"
#include "cli/message.h"
#include "cli/option_values.h"
#include "judge/diagnosis.h"
#include "judge/program_subject.h"
#include "os/file.h"
#include "os/interrupt.h"

struct session {
  struct plan *plan;
  struct cases cases;
  struct path workspace;
  struct build build;
  struct diagnoser diagnoser;
  struct subject *subjects[MAX_JOBS + 1];
  struct view view;
  struct sweep sweep;
};

// An interrupt needs no message.
static int complain_unless_called_off(rollmaze_status status, const struct rollmaze_error *error) {
  return !status ? STATUS_OK : status == CALLED_OFF ? STATUS_ENVIRONMENT : complain_of(error, NULL);
}

static void announce(const char *command) { tell("%s", command); }

static int build_program(struct session *session) {
  struct build *build = &session->build;
  struct rollmaze_error error;
  const struct plan *plan = session->plan;
  struct build_options options = {.source = plan->program.source,
                                  .flags = plan->program.flags,
                                  .sanitize = plan->program.sanitize,
                                  .workspace = session->workspace.text,
                                  .program_memory_mib = plan->limits.memory_mib,
                                  .program_seconds = plan->limits.seconds,
                                  .seconds = BUILD_SECONDS,
                                  .memory_mib = BUILD_MEMORY_MIB,
                                  .announce = announce};
  rollmaze_status status = build_source(&options, build, &error);
  if (status == ROLLMAZE_BAD_INPUT) {
    struct text messages = {0};
    write_lines(&messages, "", build->messages.bytes, build->messages.size, SIZE_MAX);
    if (messages.size) fputs(messages.bytes, stderr);
    text_free(&messages);
  }
  return complain_unless_called_off(status, &error);
}

// So that a sweep is not resumed, or merged, across a change to the program. Other files that the
// command names may be ones that it writes.
static void digest_program(struct plan *plan) {
  if (plan->program.source) digest_file(plan->program.source, &plan->program_digest);
  for (char *const *word = plan->program.command; word && *word; word++)
    if (is_code(*word) && (**word != '/' || strncmp(*word, "/usr/", strlen("/usr/")) != 0))
      digest_file(*word, &plan->program_digest);
}

static void warn(const char *message) { tell("warning: %s", message); }

static int start_programs(struct session *session) {
  struct plan *plan = session->plan;
  struct rollmaze_error error;
  int status = complain_unless_called_off(
      status_of(folder_make_temporary(&session->workspace), "make", "a temporary folder", &error),
      &error);
  if (!status && plan->program.source) status = build_program(session);
  if (status) return status;
  digest_program(plan);
  struct runner_options options = {.command = plan->program.command,
                                   .workspace = session->workspace.text,
                                   .place = RUN_AMONG_LINKS,
                                   .memory_limit = plan->limits.memory_mib << 20,
                                   .warn = warn};
  if (plan->program.source) {
    options.command = session->build.recipe.command.list;
    options.place = RUN_IN_SCRATCH;
  }
  for (int i = 0; i <= plan->jobs; i++) {
    if (!(session->subjects[i] = program_subject(&options, &error)))
      return complain_of(&error, NULL);
    options.warn = NULL; // every job would repeat the first one's warnings
  }
  if (!plan->program.source) return STATUS_OK;
  if (diagnoser_start(&session->diagnoser, &session->build, &options, &error))
    return complain_of(&error, NULL);
  session->view.diagnoser = &session->diagnoser;
  return STATUS_OK;
}

static int start_engines(struct session *session) {
  for (int i = 0; i <= session->plan->jobs; i++)
    if (!(session->subjects[i] = engines_subject())) return complain_of_memory();
  return STATUS_OK;
}

static int run_sweep(struct session *session, const char *out) {
  struct sweep *sweep = &session->sweep;
  *sweep = (struct sweep){session->plan,         session->cases.input.reader,
                          session->cases.peeked, session->subjects,
                          view_observer,         .context = &session->view};
  session->cases.is_ending = &sweep->is_ending;
  if (sweep_open(sweep, out)) return complain_of(&sweep->error, NULL);
  if (sweep->report.complete)
    tell("this shard has been finished already");
  else if (sweep->report.cases)
    tell("going on after the %" PRIu64 " cases that %s has checked", sweep->report.cases, out);

  rollmaze_status status = sweep_run(sweep);
  view_clear(&session->view);
  if (session->view.status) return session->view.status;
  if (sweep->has_bad_input) return input_complain(&session->cases.input);
  return status ? complain_of(&sweep->error, NULL) : conclude_sweep(sweep);
}

static void end_session(struct session *session) {
  sweep_close(&session->sweep);
  for (int i = 0; i <= session->plan->jobs && session->subjects[i]; i++)
    session->subjects[i]->free(session->subjects[i]);
  diagnoser_free(&session->diagnoser);
  build_free(&session->build);
  if (*session->workspace.text) remove_tree(session->workspace.text);
  cases_close(&session->cases);
  view_free(&session->view);
}

int run_session(struct plan *plan, const char *out) {
  struct session session = {.plan = plan};
  int status = cases_open(&session.cases, plan);
  interrupts_catch();
  if (!status) status = plan_has_program(plan) ? start_programs(&session) : start_engines(&session);
  if (!status) status = run_sweep(&session, out);
  end_session(&session);
  interrupts_deliver();
  return status;
}
