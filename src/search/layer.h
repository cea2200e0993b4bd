// What a puzzle gives the wave. Its layer.h defines:
//
//   WAVE_BOARDS      how many boards make a layer
//   WAVE_FIRST_ROUND the even number of layers after which a standstill is first looked for
//   board_for(mode)  which of them holds a mode
//   wave_layer(next, now, ground, colour, target)
//                    makes the layer after one whose time has the parity `colour`, and returns a
//                    bit for each goal in which that enters the target
#pragma once

#include "bitboard/tile.h"

enum { NO_TARGET = -1 };

struct target {
  board square;
  int colour; // or NO_TARGET
};
