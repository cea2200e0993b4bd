// Makes solved cases, from the generator or from text. Whoever needs hard cases says which it wants
// in a `struct sample`, and this does the rest.
//
// A case that the puzzle cannot have, or that is too large to solve, is left out. After any other
// failure `status` stays set and every call does nothing, so a caller checks once, at the end.
#pragma once

#include "cases/batch.h"
#include "model/edit.h"
#include "search/mistaken.h"

// Few enough that a family which does not suit the puzzle or the sizes is soon given up.
enum { FEW_ATTEMPTS = 64 };

// Set the first group of fields, and the rest to 0.
struct sampler {
  const struct puzzle *puzzle;
  struct rollmaze_error *error;
  int attempts;   // at each generated case, or 0 for as many as `gen` makes
  bool is_strict; // to leave a case out is a failure

  enum status status;
  struct solver solver;
  struct mistaken_search search;
  // The moves that its searches have tried. Work is counted and not timed, so that every machine
  // chooses the same cases.
  int64_t work;
  int unmade_count; // the cases that a generator has given up on
};

struct sample {
  // The cases come from these options, which their origins point to. Without any, they come from
  // this family, at these sizes as far as the judge allows them.
  const struct gen_options *options;
  const char *family;
  struct size_range sizes;
  uint64_t skipped, count; // it passes over the first cases, and makes the next ones

  // These are optional.
  const struct mistake *target;                 // each case is searched for to expose it
  bool (*suits)(const struct rollmaze_case *c); // is asked before a case is solved
  bool needs_route;
  size_t most_kept, most_bytes; // end it early; the bytes are those of all the cases that it makes
};

// False after a failure or an interrupt.
bool sampler_goes_on(struct sampler *sampler);

// These append to `cases`. The text is a whole input file.
void sample_generated(struct sampler *sampler, struct sample sample, struct batch *cases);
void sample_text(struct sampler *sampler, const char *text, struct batch *cases);

// Solves a case that has been made by hand. Returns whether a judge could give it.
bool sampler_admits(struct sampler *sampler, struct test_case *test);

// As generator_new. Options that cannot be met give NULL, and are no failure.
struct generator *sampler_open_generator(struct sampler *sampler,
                                         const struct gen_options *options);

// Returns mistaken_answer, and leaves the rest of what was found in sampler->search.
int64_t sampler_search(struct sampler *sampler, const struct mistake *mistake,
                       const struct rollmaze_case *c, struct mistake_options options);

void sampler_free(struct sampler *sampler);

// The nearest size that the judge allows.
struct point within_judge(const struct layout *layout, struct point size);

// The least area that a case of the judge's can have.
static inline int smallest_area(const struct puzzle *puzzle) {
  return MAX(least_area(puzzle), puzzle->layout.smallest.x * puzzle->layout.smallest.y);
}

// The sizes from the judge's smallest to a square with about this side within any border. It is
// larger if the puzzle's squares need more room.
struct size_range sizes_up_to(const struct puzzle *puzzle, int side);

static inline struct size_range only_size(struct point size) {
  return (struct size_range){size, size};
}
