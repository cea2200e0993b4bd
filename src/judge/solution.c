#include "judge/solution.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/memory.h"
#include "run/sandbox_check.h"
#include "toolchain/python.h"

static const struct build *build_of(const struct solution *solution) {
  return solution->options.program.source ? &solution->build : NULL;
}

static enum status make_workspace(struct solution *solution, struct rollmaze_error *error) {
  const char *given = solution->options.workspace;
  if (!given) return workspace_make(&solution->workspace, error);
  TRY(status_from_errno(folder_make(given), "make", "a temporary folder", error));
  snprintf(solution->workspace.path, sizeof solution->workspace.path, "%s", given);
  return STATUS_OK;
}

// The system is asked once, and so the user is told once.
static bool has_light_sandbox(const struct solution_options *options) {
  static bool is_known, works;
  if (options->program.sandbox || options->program.no_sandbox) return false;
  if (is_known) return works;
  struct rollmaze_error error;
  enum status status = sandbox_check(false, &error);
  is_known = true;
  works = !status;
  if (status == STATUS_SYSTEM_FAILED && options->warn) {
    char message[sizeof error.message + 80];
    snprintf(message, sizeof message, "%s; the program can change your files and reach the network",
             error.message);
    options->warn(message);
  }
  return works;
}

struct build_options solution_build_options(const struct solution_options *options,
                                            const char *workspace) {
  const struct program_choice *program = &options->program;
  return (struct build_options){.source = program->source,
                                .flags = program->flags,
                                .sanitize = program->sanitize,
                                .sandbox = program->sandbox,
                                .light_sandbox = has_light_sandbox(options),
                                .shows_modules = options->shows_modules,
                                .shown = options->shown,
                                .workspace = workspace,
                                .program_memory_mib = options->limits.memory_mib,
                                .program_seconds = options->limits.seconds,
                                .seconds = options->build_seconds > 0 ? options->build_seconds
                                                                      : BUILD_SECONDS,
                                .memory_mib = BUILD_MEMORY_MIB,
                                .announce = options->announce};
}

void solution_choose(struct solution_options *options, const struct project *project,
                     const struct project_program *program) {
  options->program.source = program->source;
  options->program.flags = program->flags.bytes;
  options->program.sanitize &= language_of(program->source)->is_c_family;
  options->shown = project->shown.items;
}

static enum status build_program(struct solution *solution, struct rollmaze_error *error) {
  if (language_of(solution->options.program.source) == language_of("main.py"))
    python_pin_interpreter(solution->workspace.path);
  struct build_options build = solution_build_options(&solution->options, solution->workspace.path);
  return build_source(&build, &solution->build, error);
}

// A command may name files by relative paths, so it runs in a copy of the current folder.
static struct runner_options runner_options_of(const struct solution *solution) {
  const struct solution_options *options = &solution->options;
  const struct build *build = build_of(solution);
  struct runner_options own = {.command = options->program.command,
                               .workspace = solution->workspace.path,
                               .place = options->runs_here ? RUN_HERE : RUN_IN_COPY,
                               .memory_limit = options->limits.memory_mib << 20,
                               .sandbox = options->program.sandbox};
  if (!build) return own;
  own.command = build->recipe.command.items;
  own.place = RUN_IN_SCRATCH;
  own.light_sandbox = build->options.light_sandbox;
  own.needs = (struct sandbox_needs){
      .tools = build->recipe.tool, .folder = build->folder.text, .shown = build->options.shown};
  return own;
}

int solution_new_runner(const struct solution *solution, char *const *command,
                        struct runner **runner) {
  struct runner_options options = runner_options_of(solution);
  options.command = command;
  return runner_new(&options, runner);
}

struct subject *solution_new_subject(const struct solution *solution, char *const *command,
                                     struct forking *forking, struct rollmaze_error *error) {
  struct runner_options options = runner_options_of(solution);
  options.command = command;
  return program_subject(&options, &solution->options.limits, &solution->build, forking, error);
}

enum status solution_start_subjects(struct solution *solution, struct rollmaze_error *error) {
  int jobs = solution->options.jobs;
  solution->subjects = allocate((size_t)jobs + 1, sizeof(struct subject *));
  for (int i = 0; i <= jobs; i++) {
    struct runner_options options = runner_options_of(solution);
    if (i == 0) options.warn = solution->options.warn; // the others would repeat its warnings
    struct forking *forking = i < jobs ? &solution->forking : NULL;
    solution->subjects[i] =
        program_subject(&options, &solution->options.limits, build_of(solution), forking, error);
    if (!solution->subjects[i]) return error->status;
  }
  return STATUS_OK;
}

// ---- Variants ----

// Its subject is started now, while the process is small, though it may never be built.
static enum status start_variant(struct solution *solution, enum variant_kind kind,
                                 struct rollmaze_error *error) {
  enum { SANITIZED_MEMORY_FACTOR = 3, SANITIZER_BYTES = 256 << 20 };
  struct variant *variant = &solution->variants[kind];
  struct runner_options options = runner_options_of(solution);
  const char *name = (const char *[]){"sanitized", "recovering", "older"}[kind];
  variant->product = path_in(solution->build.folder.text, name);
  // The sanitizers get more memory but the same stack, so that it overflows where it did.
  if (kind != OLDER_VARIANT) {
    strings_split(&variant->command, "/bin/sh -c");
    strings_printf(&variant->command,
                   "ulimit -S -s %" PRIu64
                   " 2>/dev/null; ASAN_OPTIONS=$ASAN_OPTIONS:%s exec \"$0\"",
                   stack_limit_for(options.memory_limit).bytes >> 10,
                   kind == RECOVERING_VARIANT ? RECOVERING_SANITIZER_OPTIONS : "");
    options.memory_limit = options.memory_limit * SANITIZED_MEMORY_FACTOR + SANITIZER_BYTES;
  }
  strings_add(&variant->command, variant->product.text);
  options.command = variant->command.items;
  variant->subject =
      program_subject(&options, &solution->options.limits, &solution->build, NULL, error);
  return variant->subject ? STATUS_OK : error->status;
}

static enum status start_variants(struct solution *solution, struct rollmaze_error *error) {
  const struct build *build = &solution->build;
  const char *flags = build->options.flags;
  const bool may_sanitize = build->language->is_c_family && !build->options.sanitize;
  if (may_sanitize) TRY(start_variant(solution, SANITIZED_VARIANT, error));
  if (may_sanitize) TRY(start_variant(solution, RECOVERING_VARIANT, error));
  if (build->attempt->older[0] && !(flags && strstr(flags, "-std=")))
    TRY(start_variant(solution, OLDER_VARIANT, error));
  return STATUS_OK;
}

static enum status build_older(struct build *build, struct variant *variant,
                               struct rollmaze_error *error) {
  const struct attempt *attempt = build->attempt;
  enum status status = STATUS_BAD_INPUT;
  for (size_t i = 0; i < COUNT_OF(attempt->older) && status == STATUS_BAD_INPUT; i++) {
    if (!(variant->standard = attempt->older[i])) break;
    char flag[32];
    snprintf(flag, sizeof flag, "-std=%s", variant->standard);
    status = build_variant(
        build, (struct variant_recipe){.flags = flag, .product = variant->product.text}, error);
  }
  return status;
}

enum status solution_variant(struct solution *solution, enum variant_kind kind,
                             struct rollmaze_error *error) {
  struct variant *variant = &solution->variants[kind];
  if (!variant->subject || variant->is_tried) return STATUS_OK;
  const char *flags = kind == SANITIZED_VARIANT ? SANITIZER_FLAGS : RECOVERING_SANITIZER_FLAGS;
  struct variant_recipe recipe = {.flags = flags, .product = variant->product.text};
  enum status status = kind == OLDER_VARIANT ? build_older(&solution->build, variant, error)
                                             : build_variant(&solution->build, recipe, error);
  variant->is_tried = true;
  variant->is_built = !status;
  if (!status && kind == RECOVERING_VARIANT) solution->overruns = overrun_subject(variant->subject);
  return status == STATUS_BAD_INPUT ? STATUS_OK : status;
}

// ---- Opening and closing ----

enum status solution_check_sandbox(struct rollmaze_error *error) {
  static bool works;
  enum status status = works ? STATUS_OK : sandbox_check(true, error);
  works = !status;
  return status;
}

enum status solution_open(struct solution *solution, const struct solution_options *options,
                          struct rollmaze_error *error) {
  solution->options = *options;
  bool is_source = options->program.source != NULL;
  const struct language *language = is_source ? language_of(options->program.source) : NULL;
  if (language) solution->options.limits = limits_for_language(options->limits, language->name);
  TRY(make_workspace(solution, error));
  if (options->program.sandbox) TRY(solution_check_sandbox(error));
  if (is_source) TRY(build_program(solution, error));
  solution->is_built = true;
  if (is_source && options->may_fork) solution->forking.hook = build_fork_hook(&solution->build);
  TRY(solution_start_subjects(solution, error));
  return is_source && options->has_variants ? start_variants(solution, error) : STATUS_OK;
}

void solution_pause(struct solution *solution) {
  for (int i = 0; solution->subjects && i <= solution->options.jobs; i++)
    subject_free(solution->subjects[i]);
  free(solution->subjects);
  solution->subjects = NULL;
  solution->options.jobs = 0;
  for (int kind = 0; kind < VARIANT_KINDS; kind++) {
    subject_free(solution->variants[kind].subject);
    strings_free(&solution->variants[kind].command);
    solution->variants[kind] = (struct variant){0};
  }
  solution->overruns = (struct overrun_subject){0};
  runner_free(solution->build.shell);
  solution->build.shell = NULL;
}

void solution_free(struct solution *solution) {
  solution_pause(solution);
  build_free(&solution->build);
  workspace_free(&solution->workspace);
}
