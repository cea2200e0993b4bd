// The 24 orientations of the cube as numbers, and rolling as arithmetic on them. Given constants,
// all of it folds away, which is how the wave's layer gets its constant indices.
//
// A face is 2 * axis + sign, so that the face opposite f is f ^ 1. An orientation is
//     4 * (the face on top) + 2 * (the sign of the north face) + parity,
// where the parity says on which of the two other axes the north face lies. A roll flips it.
#pragma once

#include "core/grid.h"

enum { ORIENTATIONS = 24 };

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

// Repainting renumbers the faces, by a rotation of even parity, so that `wanted` becomes face 0.
ALWAYS_INLINE int repainted_face(int face, int wanted) {
  int axis = (face / 2 + 3 - wanted / 2) % 3;
  return 2 * axis + (face % 2 ^ (axis < 2 ? wanted % 2 : 0));
}

ALWAYS_INLINE int repainted(int orientation, int wanted) {
  return orientation_with(repainted_face(top_face(orientation), wanted),
                          repainted_face(north_face(orientation), wanted));
}
