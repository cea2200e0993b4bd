#define _DEFAULT_SOURCE // flock
#include "grade/machine.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/phrase.h"
#include "grade/grade.h"
#include "os/file.h"

enum { LEAST_SECONDS = 10 };

static enum status blame_machine(const struct scheme *scheme, const struct language *language,
                                 const char *verb, const char *detail, const struct text *messages,
                                 struct rollmaze_error *error) {
  enum { MAX_QUOTED_BYTES = 100 };
  SCOPED(text) cause = {0};
  const char *line = messages->size ? messages->bytes : detail;
  text_printf(&cause, "%.*s", (int)MIN(strcspn(line, "\n"), MAX_QUOTED_BYTES), line);
  if (scheme->hidden_libraries.count)
    add_clause(&cause, "it may need a library that the sandbox hides");
  return error_set(error, STATUS_SYSTEM_FAILED,
                   "this machine cannot %s even a trivial %s program: %s", verb, language->name,
                   cause.bytes);
}

// It is given a case only because a subject needs one. Its answer is wrong, which does not matter.
static enum status run_trivial(const struct scheme *scheme, struct solution *solution,
                               struct rollmaze_error *error) {
  SCOPED(batch) batch = {0};
  SCOPED(outcome) outcome = {0};
  TRY(test_set_load(scheme->tests, test_after(scheme->tests, NO_TEST), &batch, error));
  struct run_request request = {.slice = subslice(slice_of(&batch), 0, 1),
                                .seconds = MAX(solution->options.limits.seconds, LEAST_SECONDS)};
  TRY(subject_run(solution_subject(solution), request, &outcome, error));
  if (!(outcome.verdicts & ~(unsigned)WRONG_ANSWER) && strstr(text_string(&outcome.output), "ok\n"))
    return STATUS_OK;
  return blame_machine(scheme, solution->build.language, "run", outcome.detail, &outcome.errors,
                       error);
}

static enum status try_language(const struct scheme *scheme, const struct language *language,
                                const char *folder, struct rollmaze_error *error) {
  const struct phrase name =
      phrase("Main%.*s", (int)strcspn(language->extensions, " "), language->extensions);
  const struct path source = path_in(folder, name.text), workspace = path_in(folder, "solution");
  remove_tree(folder); // an interrupted check may have left it
  TRY(status_from_errno(folder_make(folder), "write in", folder, error));
  TRY(status_from_errno(file_create_in(folder, name.text, language->greeter), "write in", folder,
                        error));

  SCOPED(solution) solution = {0};
  struct solution_options options = scheme->solution;
  options.program.source = source.text;
  options.program.sanitize &= language->is_c_family;
  if (!language->is_c_family) options.program.flags = NULL;
  options.workspace = workspace.text;
  enum status status = solution_open(&solution, &options, error);
  if (status != STATUS_BAD_INPUT) return status ? status : run_trivial(scheme, &solution, error);
  return blame_machine(scheme, language, "build", error->message, &solution.build.messages, error);
}

// The lock is released by hand, since processes that were forked meanwhile may share the
// descriptor.
enum status machine_check(const struct scheme *scheme, const struct language *language,
                          struct rollmaze_error *error) {
  const struct path folder = path_format("%s/check-%s", scheme->tests->folder, language->name);
  int file = open(path_format("%s.result", folder.text).text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) return status_from_errno(errno, "write in", scheme->tests->folder, error);
  flock(file, LOCK_EX);
  struct rollmaze_error found = {0};
  if (read(file, &found, sizeof found) != sizeof found) {
    found.status = try_language(scheme, language, folder.text, &found);
    if (found.status != STATUS_CANCELLED) write_all(file, &found, sizeof found);
  }
  flock(file, LOCK_UN);
  close(file);
  return error_copy(error, &found);
}
