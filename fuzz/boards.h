// Builds valid cases from a fuzzer's bytes. The unit tests build theirs here too, from random
// bytes.
#pragma once

#include "fuzz/fuzz.h"
#include "model/case.h"

// Any of the built-in puzzles.
const struct puzzle *consume_puzzle(struct data_provider *provider);

// Builds a case of `c->puzzle` that keeps every promise but that of a route. Most are small, and
// the rest have sizes near the limits of words and tiles, which may be above the judge's.
void consume_case(struct data_provider *provider, struct rollmaze_case *c);

// The same, for a puzzle that may have no small case, and at a given size. They return false if
// they find none.
bool try_consume_case(struct data_provider *provider, struct rollmaze_case *c);
bool consume_case_of_size(struct data_provider *provider, struct point size,
                          struct rollmaze_case *c);

// The number of lines that a case has before its grid.
int lines_before_grid(const struct layout *layout);

// Uses up the remaining bytes. Each set bit flips a square between wall and floor, so that a small
// mutation of the input can move one wall. Flips that together break a promise are undone.
void consume_wall_flips(struct data_provider *provider, struct rollmaze_case *c);
