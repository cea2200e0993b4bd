// A quick test of whether a tour may exist: a flood fill that ignores the cube's orientation.
//
// Among many walls a coloured square often blocks the only corridor. One board finds that out,
// where the wave needs twelve. Every tour is also a walk over the same squares, so false is exact.
// True only means that the wave must decide.
#pragma once

#include "tuned/bitboard/flood.h"
#include "tuned/cube/tour.h"

// Squares that one leg reached stay reached for the next, which can only turn false into true.
static bool colours_are_connected(const struct rollmaze_case *c) {
  uint32_t rows[TILE_SIDE];
  cut_rows(rows, terrain_of(c), (struct point){0, 0});
  board open[2], even = board_empty(), odd = board_empty();
  board_pack(rows, open);
  struct point at = c->marks[START];
  for (int i = 0; i < COLOURS; i++) {
    if (chess_colour(at))
      odd = board_or(odd, board_of(at));
    else
      even = board_or(even, board_of(at));
    at = c->marks[c->order[i]];
    for (board target = board_of(at);;) {
      board beside_even = squares_beside(even, 0);
      odd = board_or(odd, board_and(beside_even, open[1]));
      board beside_odd = squares_beside(odd, 1);
      board newly_reached = board_and_not(board_and(beside_odd, open[0]), even);
      even = board_or(even, newly_reached);
      if (chess_colour(at) ? board_meets(beside_even, target) : board_meets(beside_odd, target))
        break;
      if (board_is_empty(newly_reached)) return false;
    }
  }
  return true;
}
