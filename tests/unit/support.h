// What the unit tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "model/case.h"

// Reads one case, written with `/` for each line break. The caller frees it with case_free.
struct rollmaze_case case_from(const char *slashed);

// The same, for a named or a throw-away puzzle.
struct rollmaze_case puzzle_case_from(const struct puzzle *puzzle, const char *slashed);

// A throw-away puzzle, which holds its own description and so must not be copied.
struct test_puzzle {
  rm_puzzle description;
  struct puzzle puzzle;
};

// Fills in the fields that a description needs and lacks, as for a plain maze: one case, with its
// rows and columns first, of `.`, `#`, a start `S` and a goal `T`. Each step costs 1.
rm_puzzle with_defaults(rm_puzzle description);

// Makes a puzzle of the description and those defaults.
const struct puzzle *make_puzzle(struct test_puzzle *made, rm_puzzle description);

// Makes `c` a random valid case of `c->puzzle`, with up to 45% walls and sometimes long routes.
void random_case(struct rollmaze_case *c, struct point size, struct random *random);

void assert_contains(const char *text, const char *part);
