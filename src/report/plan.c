#include "report/plan.h"

#include <inttypes.h>

#include "os/argv.h"

struct range shard_range(struct range whole, struct shard shard) {
  if (!shard.count) return whole;
  uint64_t size = whole.count / shard.count, longer = whole.count % shard.count;
  uint64_t before = shard.number - 1;
  return (struct range){whole.first + before * size + MIN(before, longer),
                        size + (before < longer)};
}

static void write_option(struct text *out, const char *option, const char *value) {
  if (!value) return;
  text_printf(out, " %s ", option);
  quote_word(out, value);
}

// A file's name must not pass for an option.
static void write_start(const char *command, const struct puzzle *puzzle, struct text *out) {
  const char *name = puzzle->file ? puzzle->file : puzzle->name;
  text_printf(out, "rollmaze %s %s", command, *name == '-' ? "./" : "");
  quote_word(out, name);
}

static void write_program(const struct plan *plan, uint64_t count, struct text *out) {
  const struct program_choice *program = &plan->program;
  if (plan->engine) write_option(out, "--engine", plan->engine->name);
  if (!plan_has_program(plan)) return;
  if (plan->limits.time_origin == LIMIT_GIVEN)
    text_printf(out, " --time-limit %.9g", MAX(plan->limits.seconds, 1e-4));
  if (plan->limits.memory_origin == LIMIT_GIVEN)
    text_printf(out, " --memory-limit %" PRIu64, plan->limits.memory_mib);
  if (plan->limits.spacing != spacing_of_judge(&plan->puzzle->description->judge))
    write_option(out, "--spacing", spacing_name(plan->limits.spacing));
  if (count > 1 || plan->limits.batch) text_printf(out, " --batch %" PRIu64, count);
  if (program->sandbox) text_add_string(out, " --sandbox");
  if (program->no_sandbox) text_add_string(out, " --no-sandbox");
  if (program->sanitize) text_add_string(out, " --sanitize");
  write_option(out, "--flags", program->flags);
  text_add_string(out, program->source ? " " : " -- ");
  if (program->source)
    quote_word(out, program->source);
  else
    quote_argv(out, program->command);
}

void plan_write_file_command(const struct plan *plan, const struct finding *finding,
                             const char *file, uint64_t count, struct text *out) {
  struct plan own = *plan;
  own.program.sanitize |= finding->sanitized != NULL;
  write_start("diff", plan->puzzle, out);
  write_option(out, "--input", file);
  if (plan->limits.file_seconds > 0)
    text_printf(out, " --file-time-limit %.9g", MAX(plan->limits.file_seconds, 1e-4));
  write_program(&own, count, out);
}

void plan_write_repair_command(const struct plan *plan, const char *file, uint64_t count,
                               struct text *out) {
  struct plan own = *plan;
  own.program.sanitize = false;
  write_start("repair", plan->puzzle, out);
  write_option(out, "--input", file);
  write_program(&own, count, out);
}

// Passes a word as quote_word writes it, and the space after it.
static const char *skip_word(const char *at) {
  for (bool is_quoted = false; *at && (is_quoted || *at != ' '); at++)
    if (*at == '\'')
      is_quoted = !is_quoted;
    else if (*at == '\\' && !is_quoted && at[1])
      at++;
  return at + (*at == ' ');
}

static const char *skip_choice_of_cases(const char *at) {
  static const char *const options[] = {"--input ", "--seed ",    "--family ",
                                        "--size ",  "--density ", "--solvable ",
                                        "--map ",   "--first ",   "--count "};
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    if (!starts_with(at, options[i])) continue;
    at = skip_word(at);
    if (strcmp(options[i], "--solvable ") != 0) at = skip_word(at);
  }
  return at;
}

void write_command_for_file(const char *command, const char *file, struct text *out) {
  const char *options = skip_word(skip_word(skip_word(command))); // rollmaze diff PUZZLE
  const char *rest = skip_choice_of_cases(options);
  text_printf(out, "%.*s--input ", (int)(options - command), command);
  quote_word(out, file);
  if (*rest) text_printf(out, " %s", rest);
}
