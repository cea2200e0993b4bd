// A quick test that a tour may exist: whether something without faces could walk it. Among many
// walls a coloured square often plugs the only corridor, and one board finds that out for a twelfth
// of what a wave would take.
#pragma once

#include "bitboard/tile.h"
#include "puzzles/cube/cube.h"

ALWAYS_INLINE board squares_beside(board squares, int colour) {
  return board_or(board_or(board_step(squares, NORTH, colour), board_step(squares, SOUTH, colour)),
                  board_or(board_step(squares, EAST, colour), board_step(squares, WEST, colour)));
}

// What one leg reached stays reached for the next. That errs only toward true.
static bool colours_are_linked(const uint32_t rows[TILE_SIDE], const struct rollmaze_case *c) {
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
      board beside_odd = squares_beside(odd, 1),
            news = board_and_not(board_and(beside_odd, open[0]), even);
      even = board_or(even, news);
      if (chess_colour(at) ? board_meets(beside_even, target) : board_meets(beside_odd, target))
        break;
      if (!board_meets(news, news)) return false;
    }
  }
  return true;
}
