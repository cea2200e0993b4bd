// Builds valid cases from a fuzzer's bytes. The unit tests build theirs here too, from random
// bytes.
#pragma once

#include "fuzz/fuzz.h"
#include "model/case.h"

const struct puzzle *consume_puzzle(struct data_provider *provider);

// Builds a case of `c->puzzle`. Most are small, and the rest have sizes near the limits of words
// and tiles.
void consume_case(struct data_provider *provider, struct rollmaze_case *c);

// Does the same at a given size, which must have room for the marks.
void consume_case_of_size(struct data_provider *provider, struct point size,
                          struct rollmaze_case *c);

// Uses up the remaining bytes. Each set bit flips a square between wall and floor, so that a small
// mutation of the input can move one wall.
void consume_wall_flips(struct data_provider *provider, struct rollmaze_case *c);
