// The junctions of a grid of one tile, and the corridors between them.
//
// A dead end is an open square with one open neighbour or none. Filling one may make another, and
// they are filled until none is left. A junction is then a square with three or four exits. A few
// squares, the stops, are never filled and always count as junctions. Every other open square has
// two exits, and lies on a corridor.
#pragma once

#include "tuned/bitboard/rows.h"
#include "tuned/bitboard/vector.h"

enum { TILE_SQUARES = TILE_SIDE * TILE_SIDE, TILE_VECTORS = TILE_SIDE / VECTOR_WORDS };

// Below it is a bit for each direction in which the square has an exit.
enum { IS_JUNCTION = 1 << DIRECTIONS };

ALWAYS_INLINE unsigned square_number(struct point p) { return (unsigned)(p.y * TILE_SIDE + p.x); }

// Shifting a constant is quicker than a table, and a walk waits for it at every step.
ALWAYS_INLINE unsigned square_beside(unsigned square, unsigned direction) {
  const uint32_t steps = 0 << 8 * NORTH | (TILE_SIDE + 1) << 8 * EAST | 2 * TILE_SIDE << 8 * SOUTH |
                         (TILE_SIDE - 1) << 8 * WEST;
  return square - TILE_SIDE + (uint8_t)(steps >> 8 * direction);
}

// The way on, from a square of a corridor that was entered by a step in `direction`.
ALWAYS_INLINE unsigned way_on(unsigned exits, unsigned direction) {
  return (unsigned)__builtin_ctz(exits ^ 1u << opposite(direction));
}

// A bit for each square of a tile, in rows, with an empty vector above and below.
struct padded_rows {
  vector rows[1 + TILE_VECTORS + 1];
};

ALWAYS_INLINE struct padded_rows pad_rows(const uint32_t rows[TILE_SIDE]) {
  struct padded_rows padded = {0};
  UNROLLED
  for (int i = 0; i < TILE_VECTORS; i++) padded.rows[1 + i] = vector_load(rows + i * VECTOR_WORDS);
  return padded;
}

// For eight rows, the squares whose neighbour in each direction is open.
struct open_neighbours {
  vector of[DIRECTIONS];
};

ALWAYS_INLINE struct open_neighbours open_neighbours(const vector *rows) {
  return (struct open_neighbours){{[NORTH] = VECTOR_FROM(28, rows[-1], rows[0]),
                                   [EAST] = words_right(rows[0]),
                                   [SOUTH] = VECTOR_FROM(4, rows[0], rows[1]),
                                   [WEST] = words_left(rows[0])}};
}

// The squares that have an open neighbour on each axis.
ALWAYS_INLINE vector on_both_axes(struct open_neighbours open) {
  return vector_and(vector_or(open.of[NORTH], open.of[SOUTH]),
                    vector_or(open.of[EAST], open.of[WEST]));
}

// The squares that have at least `count` open neighbours, which is 2 or 3.
ALWAYS_INLINE vector with_exits(struct open_neighbours open, int count) {
  vector straight_through = vector_or(vector_and(open.of[NORTH], open.of[SOUTH]),
                                      vector_and(open.of[EAST], open.of[WEST]));
  return count == 2 ? vector_or(straight_through, on_both_axes(open))
                    : vector_and(straight_through, on_both_axes(open));
}

struct junction_map {
  _Alignas(VECTOR_BYTES) uint32_t junctions[TILE_SIDE], neighbours[DIRECTIONS][TILE_SIDE];
  _Alignas(VECTOR_BYTES) uint8_t exits[TILE_SQUARES]; // by square_number
};

ALWAYS_INLINE struct padded_rows fill_dead_ends(const uint32_t *rows, const uint32_t *stops) {
  struct padded_rows open = pad_rows(rows);
  for (vector filled = vector_of(1); !vector_is_zero(filled);) {
    struct padded_rows old = open;
    filled = vector_of(0);
    UNROLLED
    for (int i = 1; i <= TILE_VECTORS; i++) {
      vector kept = vector_or(with_exits(open_neighbours(&old.rows[i]), 2),
                              vector_load(stops + (i - 1) * VECTOR_WORDS));
      open.rows[i] = vector_and(old.rows[i], kept);
      filled = vector_or(filled, vector_xor(old.rows[i], open.rows[i]));
    }
  }
  return open;
}

// Fills in all of the map but its exits, so that the caller can see whether those are worth having.
ALWAYS_INLINE void find_junctions(struct junction_map *map, const uint32_t rows[TILE_SIDE],
                                  const struct point *stops, int stop_count) {
  uint32_t stop_rows[TILE_SIDE] = {0};
  for (int i = 0; i < stop_count; i++) stop_rows[stops[i].y] |= 1u << stops[i].x;
  struct padded_rows open = fill_dead_ends(rows, stop_rows);
  UNROLLED
  for (int i = 0; i < TILE_VECTORS; i++) {
    struct open_neighbours neighbours = open_neighbours(&open.rows[1 + i]);
    vector forks = vector_and(open.rows[1 + i], with_exits(neighbours, 3));
    vector_store(map->junctions + i * VECTOR_WORDS,
                 vector_or(forks, vector_load(stop_rows + i * VECTOR_WORDS)));
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++)
      vector_store(map->neighbours[direction] + i * VECTOR_WORDS, neighbours.of[direction]);
  }
}

ALWAYS_INLINE int count_squares(const uint32_t rows[TILE_SIDE]) {
  int count = 0;
  UNROLLED
  for (int y = 0; y < TILE_SIDE; y += 2) {
    uint64_t two_rows;
    memcpy(&two_rows, rows + y, sizeof two_rows);
    count += __builtin_popcountll(two_rows);
  }
  return count;
}

// A quick look at the corridors, with no dead end filled. It tells whether a shortcut will pay.
struct corridor_counts {
  int squares;    // with fewer than three exits
  int beginnings; // those of them that lie beside a fork
  int corners;    // those of them that have an exit on each axis
};

ALWAYS_INLINE struct corridor_counts count_corridors(const uint32_t rows[TILE_SIDE]) {
  struct padded_rows open = pad_rows(rows), forks = {0};
  uint32_t squares[TILE_SIDE], beginnings[TILE_SIDE], corners[TILE_SIDE];
  UNROLLED
  for (int i = 1; i <= TILE_VECTORS; i++)
    forks.rows[i] = vector_and(open.rows[i], with_exits(open_neighbours(&open.rows[i]), 3));
  UNROLLED
  for (int i = 1; i <= TILE_VECTORS; i++) {
    struct open_neighbours fork = open_neighbours(&forks.rows[i]);
    vector others = vector_xor(open.rows[i], forks.rows[i]);
    vector beside = vector_or(vector_or(fork.of[NORTH], fork.of[SOUTH]),
                              vector_or(fork.of[EAST], fork.of[WEST]));
    int row = (i - 1) * VECTOR_WORDS;
    vector_store(squares + row, others);
    vector_store(beginnings + row, vector_and(others, beside));
    vector_store(corners + row, vector_and(others, on_both_axes(open_neighbours(&open.rows[i]))));
  }
  return (struct corridor_counts){count_squares(squares), count_squares(beginnings),
                                  count_squares(corners)};
}

ALWAYS_INLINE vector flag_squares(uint32_t row, uint32_t flag) {
  return vector_and(bytes_of_bits(row, false), vector_of(flag * 0x01010101));
}

ALWAYS_INLINE void list_exits(struct junction_map *map, int height) {
  for (int y = 0; y < height; y++) {
    vector exits = flag_squares(map->junctions[y], IS_JUNCTION);
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++)
      exits = vector_or(exits, flag_squares(map->neighbours[direction][y], 1u << direction));
    vector_store(map->exits + y * TILE_SIDE, exits);
  }
}
