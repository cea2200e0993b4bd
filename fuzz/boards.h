// Valid cases, drawn from a fuzzer's bytes.
#pragma once

#include "fuzz/fuzz.h"
#include "model/case.h"

const struct puzzle *draw_puzzle(struct data_provider *provider);

// A case of `c->puzzle`. Most are small; the rest have sizes around the edges of words and tiles.
// Bytes that are left over are for draw_walls.
void draw_case(struct data_provider *provider, struct rollmaze_case *c);

// Turns squares over, a bit for each, so that a mutation can move one wall.
void draw_walls(struct data_provider *provider, struct rollmaze_case *c);
