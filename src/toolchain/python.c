#include "toolchain/python.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "run/runner.h"

void python_pin_interpreter(const char *workspace) {
  static const struct run_limits limits = {.seconds = 10, .output_bytes = PATH_MAX};
  const char *chosen = getenv("PYTHON");
  if (chosen && *chosen) return;

  SCOPED(strings) command = words_of("python3 -c 'import sys; sys.stdout.write(sys.executable)'");
  SCOPED(run) run = {0};
  SCOPED(text) word = {0};
  struct runner_options options = {.command = command.items, .workspace = workspace};
  if (runner_run_once(&options, &(struct text){0}, limits, &run) ||
      access(text_string(&run.output), X_OK) != 0)
    return;
  quote_for_script(&word, "", run.output.bytes);
  setenv("PYTHON", word.bytes, 1);
}
