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
static void write_start(const struct puzzle *puzzle, struct text *out) {
  const char *name = puzzle->file ? puzzle->file : puzzle->name;
  text_add_string(out, *name == '-' ? "rollmaze diff ./" : "rollmaze diff ");
  quote_word(out, name);
}

static void write_program(const struct plan *plan, uint64_t count, struct text *out) {
  static const struct limits usual = DEFAULT_LIMITS;
  const struct program_choice *program = &plan->program;
  if (plan->engine) write_option(out, "--engine", plan->engine->name);
  if (!plan_has_program(plan)) return;
  if (plan->limits.seconds != usual.seconds)
    text_printf(out, " --time-limit %.9g", MAX(plan->limits.seconds, 1e-4));
  if (plan->limits.memory_mib != usual.memory_mib)
    text_printf(out, " --memory-limit %" PRIu64, plan->limits.memory_mib);
  if (count > 1 || plan->limits.batch) text_printf(out, " --batch %" PRIu64, count);
  if (program->sandbox) text_add_string(out, " --sandbox");
  if (program->sanitize) text_add_string(out, " --sanitize");
  write_option(out, "--flags", program->flags);
  text_add_string(out, program->source ? " " : " -- ");
  if (program->source)
    quote_word(out, program->source);
  else
    quote_argv(out, program->command);
}

void plan_write_file_command(const struct plan *plan, const char *file, uint64_t count,
                             struct text *out) {
  write_start(plan->puzzle, out);
  write_option(out, "--input", file);
  if (plan->limits.file_seconds > 0)
    text_printf(out, " --file-time-limit %.9g", MAX(plan->limits.file_seconds, 1e-4));
  write_program(plan, count, out);
}

void plan_write_range_command(const struct plan *plan, const struct gen_options *gen,
                              struct range range, struct text *out) {
  write_start(plan->puzzle, out);
  text_printf(out, " --seed %" PRIu64, gen->seed);
  write_option(out, "--family", gen->family);
  if (gen->largest.x)
    text_printf(out, " --size %dx%d..%dx%d", gen->smallest.x, gen->smallest.y, gen->largest.x,
                gen->largest.y);
  if (gen->density != ANY_DENSITY) text_printf(out, " --density %d", gen->density);
  if (gen->solvable) text_add_string(out, " --solvable");
  write_option(out, "--map", gen->map);
  text_printf(out, " --first %" PRIu64 " --count %" PRIu64, range.first, range.count);
  write_program(plan, range.count, out);
}
