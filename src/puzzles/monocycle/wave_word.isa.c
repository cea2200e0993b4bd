// The monocycle's wave on a grid that fits one word: a quad for each colour, a lane for each
// heading.
#include "puzzles/monocycle/tour.h"
#include "puzzles/monocycle/wave.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define WORD_QUADS WHEEL_COLOURS
#define WORD_LAYER_USES_COLOUR false
#include "search/word_bfs.h"

// The lanes are north, south, east and west. Opposite headings turn into the same two, so they
// share a half of the vector, and a turn needs only one of the slow shuffles that cross the halves.
ALWAYS_INLINE int lane_for(int mode) {
  int heading = mode % DIRECTIONS;
  return mode - heading + heading % 2 * 2 + heading / 2;
}

// next_quad gives one colour's next layer, from its own states and those of the colour behind it.
#ifdef __AVX2__
// Left to itself, gcc makes both shuffles with vpermq, which is slow on AMD's processors.
ALWAYS_INLINE struct quad swap_halves(const struct quad *quad) {
  __m256i lanes = (__m256i)quad->lanes;
  return (struct quad){(four_words)_mm256_permute2x128_si256(lanes, lanes, 1)};
}

ALWAYS_INLINE struct quad next_quad(const struct quad *own, const struct quad *behind,
                                    struct word_grid grid) {
  const four_words up = {0, grid.pitch, 1, 0}, down = {grid.pitch, 0, 0, 1};
  __m256i opposites = _mm256_shuffle_epi32((__m256i)own->lanes, _MM_SHUFFLE(1, 0, 3, 2));
  const struct quad by_axis = {own->lanes | (four_words)opposites};
  return (struct quad){(behind->lanes << up >> down & grid.open) | swap_halves(&by_axis).lanes};
}
#else
// SSE2 cannot shift lanes by different distances. Unless the halves are spelt out, gcc moves every
// lane to an ordinary register and back.
typedef uint64_t two_words __attribute__((vector_size(16)));

union halves {
  struct quad quad;
  struct {
    two_words north_south, east_west;
  };
};

ALWAYS_INLINE struct quad swap_halves(const struct quad *quad) {
  union halves old = {*quad};
  return (union halves){.north_south = old.east_west, .east_west = old.north_south}.quad;
}

ALWAYS_INLINE two_words one_of_each(two_words a, two_words b) { return (two_words){a[0], b[1]}; }
ALWAYS_INLINE two_words either_lane(two_words a) { return a | (two_words){a[1], a[0]}; }

ALWAYS_INLINE struct quad next_quad(const struct quad *own, const struct quad *behind,
                                    struct word_grid grid) {
  union halves turning = {*own}, riding = {*behind}, next;
  next.north_south =
      one_of_each(riding.north_south >> grid.pitch, riding.north_south << grid.pitch);
  next.east_west = one_of_each(riding.east_west << 1, riding.east_west >> 1);
  next.north_south = (next.north_south & grid.open) | either_lane(turning.east_west);
  next.east_west = (next.east_west & grid.open) | either_lane(turning.north_south);
  return next.quad;
}
#endif

ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_grid grid, int colour,
                              struct quad *entered) {
  (void)colour;
  struct quad behind = quads[WHEEL_COLOURS - 1];
  UNROLLED
  for (int wheel = 0; wheel < WHEEL_COLOURS; wheel++) {
    struct quad old = quads[wheel];
    quads[wheel] = next_quad(&old, &behind, grid);
    behind = old;
  }
  // Only the earlier arrival counts, so the four headings may be shared out among the goals freely.
  entered->lanes = quads[0].lanes | swap_halves(&quads[0]).lanes;
}

int64_t THIS_ISA(monocycle_wave_on_word)(struct solver *solver, const struct rollmaze_case *c,
                                         struct routes *routes) {
  (void)solver;
  struct word_grid grid = word_grid_of(free_squares(c));
  if (routes)
    return tour(c, word_bfs_with_routes, &(struct word_trail){.grid = grid, .routes = routes});
  return tour(c, word_bfs, &grid);
}
