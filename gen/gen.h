// The generator. Case number i depends only on the options and i, on every machine.
#pragma once

#include "base/error.h"
#include "model/puzzle.h"

enum { ANY_DENSITY = -1 };

struct gen_options {
  uint64_t seed;
  const char *family;             // NULL: "map" with a map, "scatter" with a density, else "mix1"
  struct point smallest, largest; // width and height; all 0 for the judge's range
  int density;                    // percent of walls, or ANY_DENSITY
  bool solvable;
  const char *map; // the path of a Moving AI map, or NULL
};

// The families, counted from 0. Past the last, the name is NULL.
const char *gen_family_name(size_t i);
const char *gen_family_summary(size_t i);

// One for each thread.
struct generator;

// NULL, with the cause in `error`, if the options make no sense or memory runs out. An error that
// has a place has it in the map.
struct generator *generator_new(const struct puzzle *puzzle, const struct gen_options *options,
                                struct rollmaze_error *error);
void generator_free(struct generator *generator);

// The name of the family in use, for a report to record.
const char *generator_family(const struct generator *generator);

// Makes it give up sooner on options that are hard to meet. The cases that it finds are the same.
void generator_limit_attempts(struct generator *generator, int attempts);

// Makes case `number`, counting from 1.
rollmaze_status generator_make(struct generator *generator, uint64_t number,
                               struct rollmaze_case *c, struct rollmaze_error *error);
