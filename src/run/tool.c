#include "run/tool.h"

#include "os/folder.h"
#include "run/runner.h"

enum status run_tool(char *const *command, const struct text *input, struct text *output,
                     struct rollmaze_error *error) {
  static const struct run_limits limits = {.seconds = 60, .output_bytes = 1 << 30};
  SCOPED(workspace) workspace = {0};
  TRY(workspace_make(&workspace, error));

  struct runner_options options = {.command = command, .workspace = workspace.path};
  SCOPED(run) run = {0};
  int errnum = runner_run_once(&options, input ? input : &(struct text){0}, limits, &run);
  TRY(status_from_errno(errnum, "run", *command, error));
  if (output) text_add(output, run.output.bytes, run.output.size);
  if (is_clean_exit(&run.exit_info)) return STATUS_OK;
  return error_set(error, STATUS_SYSTEM_FAILED, "%.50s has failed: %.180s", *command,
                   run.errors.size ? run.errors.bytes : "it gave no reason");
}
