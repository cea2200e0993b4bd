// The options that choose generated cases, which `gen` and `diff` share.
#pragma once

#include "cli/options.h"
#include "gen/gen.h"

struct gen_settings {
  struct gen_options options;
  uint64_t first;
  uint64_t count; // 0 if it was not given
};

#define GEN_SETTINGS_DEFAULT                                                                       \
  { .options = {.seed = 1, .density = ANY_DENSITY}, .first = 1 }

// Its offsets are in a struct gen_settings. `--seed random` prints the seed that it draws.
extern const struct cli_option gen_option_group[];

value_parser parse_seed; // uint64_t

bool gen_settings_are_default(const struct gen_settings *gen);

// Exits if a case's number would be too high.
void check_case_numbers(const struct gen_settings *gen);
