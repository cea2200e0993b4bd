// The 24 orientations of the cube as numbers, and rolling as arithmetic on them. Given constants,
// all of it folds away, which is how the wave's layer gets its constant indices.
//
// A face is 2 * axis + sign, so that the face opposite f is f ^ 1. An orientation is
//     4 * (the face on top) + 2 * (the sign of the north face) + parity,
// where the parity says on which of the two other axes the north face lies. A roll flips it.
#pragma once

#include "model/grid.h"

enum { ORIENTATIONS = 24, AXES = 3 };

ALWAYS_INLINE int top_face(int orientation) { return orientation / 4; }

ALWAYS_INLINE int north_face(int orientation) {
  int axis = (top_face(orientation) / 2 + 1 + orientation % 2) % 3;
  return 2 * axis + orientation / 2 % 2;
}

// The cross product of the other two.
ALWAYS_INLINE int east_face(int orientation) {
  int top = top_face(orientation), north = north_face(orientation);
  return 2 * (3 - top / 2 - north / 2) + ((top ^ north ^ orientation) & 1);
}

ALWAYS_INLINE int orientation_with(int top, int north) {
  return 4 * top + 2 * (north % 2) + (north / 2 != (top / 2 + 1) % 3);
}

// The face at the back comes to the top, and the top goes to the front.
ALWAYS_INLINE int rolled(int orientation, enum direction direction) {
  int top = top_face(orientation), north = north_face(orientation), east = east_face(orientation);
  switch (direction) {
  case NORTH: return orientation_with(north ^ 1, top);
  case SOUTH: return orientation_with(north, top ^ 1);
  case EAST: return orientation_with(east ^ 1, north);
  default: return orientation_with(east, north);
  }
}

// Without its parity an orientation is one of 12. Of those, the four with one axis upright make a
// quad, and a roll takes a whole quad to another: in a vector of four lanes, it is a shuffle.
ALWAYS_INLINE int source_of(int axis, int lane, int parity, enum direction direction) {
  return rolled(2 * (4 * axis + lane) + !parity, opposite(direction)) / 2;
}

// The quad that rolls from `parity` into the quad of `axis`.
ALWAYS_INLINE int source_axis(int axis, int parity, enum direction direction) {
  return source_of(axis, 0, parity, direction) / 4;
}

// An initialiser with the lanes of that quad in their new places.
#define ROLLED_LANES(quad, axis, parity, direction)                                                \
  {                                                                                                \
    (quad)[source_of(axis, 0, parity, direction) % 4],                                             \
        (quad)[source_of(axis, 1, parity, direction) % 4],                                         \
        (quad)[source_of(axis, 2, parity, direction) % 4],                                         \
        (quad)[source_of(axis, 3, parity, direction) % 4]                                          \
  }

// Repainting renumbers the faces so that `wanted` becomes face 0: the axes go round, and if
// `wanted` is the negative face, axes 0 and 1 are turned over. That is a rotation of even parity.
ALWAYS_INLINE int repainted(int orientation, int wanted) {
  unsigned old = (unsigned)orientation, face = (unsigned)wanted;
  unsigned top_axis = (old / 8 + AXES - face / 2) % AXES;
  bool is_north_on_axis_2 = top_axis + old % 2 == 1;
  unsigned turned_over = 4u * (top_axis != 2) + 2u * !is_north_on_axis_2;
  return (int)(8 * top_axis + (old % 8 ^ face % 2 * turned_over));
}
