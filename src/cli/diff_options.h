// The options that `diff` and `shrink` share, and the parsers of the sweep's own values.
#pragma once

#include "cli/options.h"
#include "report/plan.h"

// For subcommands that take only some of a group.
extern const struct cli_option time_limit_option, file_time_limit_option, memory_limit_option,
    spacing_option, flags_option;

// Their offsets are in a struct limits, a struct program_choice and a struct plan. The last
// includes the others.
extern const struct cli_option limit_option_group[], build_option_group[], program_option_group[];

value_parser parse_shard;       // struct shard
value_parser parse_memory;      // uint64_t, in MiB
value_parser parse_flags;       // const char *, with its quotes closed
value_parser parse_shrink_time; // double, which may be 0

// A plan before any option is given. Its limits are 0.
struct plan default_plan(void);

// Puts the program that follows the first operand, if any, into the plan. It exits on bad usage.
void choose_program(const struct operands *operands, struct plan *plan);

// For a command that uses the full sandbox by default. Returns an exit status, having reported any
// failure.
int require_sandbox(void);
