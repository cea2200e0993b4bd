#include "cli/diff_options.h"

#include "cli/output.h"
#include "os/argv.h"

static const double SHRINK_SECONDS = 8;

const char *parse_shard(const char *text, void *field) {
  struct shard shard = {0};
  const char *end = scan_number(text, MAX_SHARDS, &shard.number);
  end = end && *end == '/' ? scan_number(end + 1, MAX_SHARDS, &shard.count) : NULL;
  if (!end || *end || !shard.number || shard.number > shard.count)
    return "K/N, with K from 1 to N and N up to 1000000";
  *(struct shard *)field = shard;
  return NULL;
}

const char *parse_memory(const char *text, void *field) {
  return read_whole_number(text, 1, 1 << 30, field) ? NULL : "a whole number of MiB from 1 to 2^30";
}

static const char *parse_spacing(const char *text, void *field) {
  for (enum spacing spacing = EXACT_SPACING; spacing <= ANY_SPACING; spacing++)
    if (strcmp(text, spacing_name(spacing)) == 0) {
      *(enum spacing *)field = spacing;
      return NULL;
    }
  return "exact or any";
}

const char *parse_flags(const char *text, void *field) {
  SCOPED(strings) argv = {0};
  bool is_closed = strings_split(&argv, text);
  return is_closed ? parse_string(text, field) : "words with their quotes closed";
}

const char *parse_shrink_time(const char *text, void *field) {
  bool is_zero =
      strchr(text, '0') && !text[strspn(text, "0.")] && strchr(text, '.') == strrchr(text, '.');
  if (is_zero) *(double *)field = 0;
  return is_zero || !parse_seconds(text, field) ? NULL : "a number of seconds, such as 2, 0.5 or 0";
}

const struct cli_option time_limit_option = {
    "time-limit", "SECONDS", parse_seconds,
    .help = "the time allowed for one case (default: the judge's)"};
const struct cli_option file_time_limit_option = {
    "file-time-limit", "SECONDS", parse_seconds,
    .help = "the time allowed for a whole file (default: no limit)"};
const struct cli_option memory_limit_option = {
    "memory-limit", "MIB", parse_memory,
    .help = "the most memory that the program may use (default: the judge's)"};
const struct cli_option spacing_option = {
    "spacing", "exact|any", parse_spacing,
    .help = "whether blanks and line breaks count (default: as at the judge)"};
const struct cli_option flags_option = {"flags", "TEXT", parse_flags,
                                        .help = "more flags for the compilers of C and C++"};

const struct cli_option limit_option_group[] = {
    {.like = &time_limit_option, .offset = offsetof(struct limits, seconds)},
    {.like = &file_time_limit_option, .offset = offsetof(struct limits, file_seconds)},
    {.like = &memory_limit_option, .offset = offsetof(struct limits, memory_mib)},
    {.like = &spacing_option, .offset = offsetof(struct limits, spacing)},
    {"batch", "N", parse_count, .offset = offsetof(struct limits, batch),
     .help = "how many cases each run of the program gets (default: automatic)"},
    {0},
};

const struct cli_option build_option_group[] = {
    {"sandbox", .offset = offsetof(struct program_choice, sandbox),
     .help = "build and run the program with no network and none of your files"},
    {"no-sandbox", .offset = offsetof(struct program_choice, no_sandbox),
     .help = "let a SOURCE change your files and reach the network"},
    {.like = &flags_option,
     .offset = offsetof(struct program_choice, flags),
     .help = "more flags for the compiler of SOURCE"},
    {0},
};

const struct cli_option program_option_group[] = {
    {.group = limit_option_group, .offset = offsetof(struct plan, limits)},
    {"shrink-time", "SECONDS", parse_shrink_time, .offset = offsetof(struct plan, shrink_seconds),
     .help = "the time allowed for shrinking a failure (default 8; 0 for none)"},
    {"sanitize", .offset = offsetof(struct plan, program.sanitize),
     .help = "build C or C++ with AddressSanitizer and UBSan"},
    {.group = build_option_group, .offset = offsetof(struct plan, program)},
    {0},
};

struct plan default_plan(void) {
  return (struct plan){.gen = {.seed = 1, .density = ANY_DENSITY},
                       .range.first = 1,
                       .shrink_seconds = SHRINK_SECONDS,
                       .jobs = default_jobs()};
}

void choose_program(const struct operands *operands, struct plan *plan) {
  struct program_choice *program = &plan->program;
  if (operands->before_dashes > (operands->has_dashes ? 1 : 2))
    refuse_usage("unexpected word '%s': give one SOURCE, or -- and a command",
                 operands->words[operands->has_dashes ? 1 : 2]);
  if (operands->has_dashes && operands->count == 1) refuse_usage("no command follows --");
  if (operands->has_dashes)
    program->command = operands->words + 1;
  else
    program->source = operands->words[1];

  if (!program->source && (program->sanitize || program->flags))
    refuse_usage("--sanitize and --flags need a SOURCE to build");
  if (!plan_has_program(plan) && program->sandbox) refuse_usage("--sandbox needs a program");
  if (program->sandbox && program->no_sandbox)
    refuse_usage("give only one of --sandbox and --no-sandbox");
  const struct limits *given = &plan->limits;
  if (!plan_has_program(plan) && (given->seconds > 0 || given->memory_mib || given->batch))
    refuse_usage("--time-limit, --memory-limit and --batch need a program");
  if (!plan_has_program(plan) && (given->file_seconds > 0 || given->spacing))
    refuse_usage("--%s needs a program", given->spacing ? "spacing" : "file-time-limit");
}

int require_sandbox(void) {
  struct rollmaze_error error;
  enum status status = solution_check_sandbox(&error);
  if (!status || status == STATUS_CANCELLED) return status ? EXIT_ENVIRONMENT : EXIT_OK;
  return fail_with(EXIT_ENVIRONMENT, "%s; to run the programs on trust, give --no-sandbox",
                   error.message);
}
