// What the judge promises of a case. Accepted solutions disagree on input that breaks a promise, so
// such input is never answered, generated or shrunk to.
//
// That a route exists is a promise too, in some puzzles (promises_route). It takes a search, so it
// is for the callers to check.
#pragma once

#include "model/case.h"

struct rules;

// These return the promise that is broken, as a sentence, or NULL. The first is for `square`
// standing at `p`: it looks at the border and the corners. The second is for the case that the
// rules are open on: it looks at the two ends, and then asks the puzzle.
const char *square_broken_promise(const struct rollmaze_case *c, struct point p, int square);
const char *case_broken_promise(struct rules *rules);

// Whether the promises on the border and the ends let `square` stand at `p`.
bool may_stand(const struct rollmaze_case *c, struct point p, int square);

// Whether the case keeps every promise that needs no search: on its sides, its fields, its squares,
// its ends, and the puzzle's own. A side may be above the judge's limit, up to MAX_SIDE.
bool case_is_valid(const struct rollmaze_case *c);

// The same with the caller's rules, whose error then tells a failure from a broken promise.
bool case_is_valid_by(struct rules *rules, const struct rollmaze_case *c);
