#include "run/sandbox_check.h"

#include "os/folder.h"
#include "run/runner.h"

enum status sandbox_check(bool is_full, struct rollmaze_error *error) {
  static const struct run_limits limits = {.seconds = 10, .output_bytes = 1};
  SCOPED(workspace) workspace = {0};
  TRY(workspace_make(&workspace, error));

  SCOPED(strings) command = words_of("/bin/true");
  struct runner_options options = {.command = command.items,
                                   .workspace = workspace.path,
                                   .sandbox = is_full,
                                   .light_sandbox = !is_full};
  SCOPED(run) run = {0};
  int errnum = runner_run_once(&options, &(struct text){0}, limits, &run);
  enum status status = status_from_errno(errnum, "use", "the sandbox", error);
  if (status != STATUS_SYSTEM_FAILED || !run.errors.size) return status;
  return error_set(error, status, "cannot use the sandbox: %.*s",
                   (int)strcspn(run.errors.bytes, "\n"), run.errors.bytes);
}
