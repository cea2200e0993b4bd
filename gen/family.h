// Families of cases. What one gives for a seed never changes: better cases come as a new family.
#pragma once

#include "gen/state.h"

// What a family promises of its cases.
enum outcome { EITHER_OUTCOME, ALWAYS_SOLVABLE, NEVER_SOLVABLE };

struct family {
  const char *name, *summary;
  // One attempt at a case. False if it came to nothing, and should be made again.
  bool (*paint)(struct draft *draft);
  // Optional. Runs once, to load what the family needs and refuse what it cannot do.
  rollmaze_status (*prepare)(struct draft *draft, const struct gen_options *options,
                             struct rollmaze_error *error);
  // In place of `paint`: names the family of the draft's case, and narrows its sizes.
  const struct family *(*choose)(struct draft *draft);
  enum outcome outcome;
  bool takes_density;
  bool fills_judge;   // without --size, its boards are the largest that the judge allows
  bool fixed_terrain; // --solvable may not dig through it
};

// clang-format off
#define FAMILIES(X) \
  X(mix1_family) \
  X(scatter_family) \
  X(open_family) \
  X(maze_family) \
  X(rooms_family) \
  X(long_family) \
  X(planted_family) \
  X(near_miss_family) \
  X(barely_family) \
  X(unreachable_family) \
  X(edge_family) \
  X(tricky_family) \
  X(tiny_family) \
  X(map_family)
// clang-format on

#define DECLARE_FAMILY(family_) extern const struct family family_;
FAMILIES(DECLARE_FAMILY)

#define NUMBER_FAMILY(family_) family_##_number,
enum { FAMILIES(NUMBER_FAMILY) FAMILY_COUNT };
extern const struct family *const families[FAMILY_COUNT];

// Lays the marks anew along a random ride over the draft's terrain. False if the ride got stuck.
bool plant_marks(struct draft *draft);

// Reads the puzzle's hard_cases, if it has any, into the draft.
rollmaze_status load_hard_cases(struct draft *draft, const struct puzzle *puzzle,
                                struct rollmaze_error *error);
