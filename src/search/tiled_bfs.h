// A leg as a wave on a grid of any size. Include tile.h and a puzzle's layer.h first.
//
// The grid is covered with overlapping tiles. In one round each tile that has news runs
// TILE_MARGIN layers by itself, in registers. Only its margin can have missed something from
// outside, and that is another tile's middle, so afterwards neighbours hand over what their middles
// gained. The work follows the front of the wave, not the area behind it.
#pragma once

#include <stdlib.h>

#include "search/tile_bfs.h"

// The flags of a tile. Below them is a bit for each direction in which it has news to hand over.
enum { IS_LAID = 1 << DIRECTIONS, IS_AWAKE = IS_LAID << 1, IS_WATCHED = IS_LAID << 2 };

struct mosaic {
  struct terrain terrain;
  int columns, rows;
  struct tile *tiles; // each is laid only when the wave comes to it
  uint8_t *flags;
  struct point target;
  int *distances; // from each tile that is laid to the target
  int *awake, awake_count;
  board edges[DIRECTIONS]; // the part of a tile's middle that is a neighbour's margin
};

static inline int tiles_along(int side) {
  return MAX(side - 2 * TILE_MARGIN + TILE_STRIDE - 1, TILE_STRIDE) / TILE_STRIDE;
}

static inline board rectangle(uint32_t columns, uint32_t rows) {
  uint32_t bits[TILE_SIDE];
  board colours[2];
  for (int y = 0; y < TILE_SIDE; y++) bits[y] = rows >> y & 1 ? columns : 0;
  board_pack(bits, colours);
  return colours[0];
}

// False when memory runs out.
static inline bool mosaic_init(struct mosaic *m, struct solver *solver, struct terrain terrain) {
  m->terrain = terrain;
  m->columns = tiles_along(terrain.grid->width);
  m->rows = tiles_along(terrain.grid->height);
  size_t count = (size_t)m->columns * (size_t)m->rows;
  m->tiles = buffer_reserve(&solver->visited, count * sizeof *m->tiles, 0);
  m->awake = buffer_reserve(&solver->frontier, count * (2 * sizeof(int) + sizeof *m->flags), 0);
  if (!m->tiles || !m->awake) return false;
  m->distances = m->awake + count;
  m->flags = (uint8_t *)(m->distances + count);

  const uint32_t strip = (1u << TILE_MARGIN) - 1;
  m->edges[NORTH] = rectangle(UINT32_MAX, strip << TILE_MARGIN);
  m->edges[SOUTH] = rectangle(UINT32_MAX, strip << TILE_STRIDE);
  m->edges[WEST] = rectangle(strip << TILE_MARGIN, UINT32_MAX);
  m->edges[EAST] = rectangle(strip << TILE_STRIDE, UINT32_MAX);
  return true;
}

static inline struct point corner_of(const struct mosaic *m, int index) {
  return (struct point){index % m->columns * TILE_STRIDE, index / m->columns * TILE_STRIDE};
}

static inline int distance_to_tile(int coordinate, int corner) {
  return MAX(corner - coordinate, 0) + MAX(coordinate - (corner + TILE_SIDE - 1), 0);
}

static void lay(struct mosaic *m, int index) {
  struct point corner = corner_of(m, index);
  m->distances[index] =
      distance_to_tile(m->target.x, corner.x) + distance_to_tile(m->target.y, corner.y);
  m->flags[index] |= m->distances[index] ? IS_LAID : IS_LAID | IS_WATCHED;
  uint32_t rows[TILE_SIDE];
  cut_rows(rows, m->terrain, corner);
  clear_tile(&m->tiles[index], rows);
}

ALWAYS_INLINE void wake(struct mosaic *m, int index) {
  if (!(m->flags[index] & IS_AWAKE)) m->awake[m->awake_count++] = index;
  m->flags[index] |= IS_AWAKE;
}

// Has every tile that holds the square watched, and wakes it.
static void watch_square(struct mosaic *m, struct point p) {
  for (int row = MAX(p.y / TILE_STRIDE - 1, 0); row <= MIN(p.y / TILE_STRIDE, m->rows - 1); row++)
    for (int column = MAX(p.x / TILE_STRIDE - 1, 0);
         column <= MIN(p.x / TILE_STRIDE, m->columns - 1); column++) {
      int index = row * m->columns + column;
      if (!tile_contains(within(corner_of(m, index), p))) continue;
      if (!(m->flags[index] & IS_LAID)) lay(m, index);
      m->flags[index] |= IS_WATCHED;
      wake(m, index);
    }
}

// Both run one round on a tile, and return the squares with news.
ALWAYS_INLINE board run_plain(struct tile *tile, int colour) {
  const struct target none = {board_empty(), NO_TARGET};
  const struct ground ground = tile->ground;
  board now[WAVE_BOARDS], between[WAVE_BOARDS];
  UNROLLED
  for (int layer = 0; layer < TILE_MARGIN; layer += 2) {
    wave_layer(between, layer ? now : tile->known, &ground, colour, none);
    settle(between);
    wave_layer(now, between, &ground, !colour, none);
    settle(now);
  }
  return absorb(tile, now);
}

ALWAYS_INLINE board run_watched(struct tile *tile, struct point corner, struct leg *leg, int time) {
  struct point from = within(corner, leg->from), to = within(corner, leg->to);
  // A tile with the target in its margin may see an arrival late, so each has its own say.
  struct leg seen = *leg;
  seen.arrivals[0] = seen.arrivals[1] = NEVER;
  struct watch watch = {tile_contains(from) ? board_of(from) : board_empty(),
                        {tile_contains(to) ? board_of(to) : board_empty(), chess_colour(to)},
                        &seen};
  board news = flow(tile, &watch, time, time + TILE_MARGIN);
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] = MIN(leg->arrivals[goal], seen.arrivals[goal]);
  return news;
}

ALWAYS_INLINE uint8_t edge_flag(const struct mosaic *m, board news, enum direction direction) {
  return (uint8_t)(board_meets(news, m->edges[direction]) << direction);
}

// Runs the tiles that are awake, and keeps so those that have news.
static void run_tiles(struct mosaic *m, struct leg *leg, int time) {
  int count = m->awake_count;
  m->awake_count = 0;
  for (int i = 0; i < count; i++) {
    int index = m->awake[i];
    struct tile *tile = &m->tiles[index];
    uint8_t flags = m->flags[index] & (IS_LAID | IS_WATCHED);
    board news = flags & IS_WATCHED ? run_watched(tile, corner_of(m, index), leg, time)
                 : time % 2         ? run_plain(tile, 1)
                                    : run_plain(tile, 0);
    UNROLLED
    for (enum direction direction = 0; direction < DIRECTIONS; direction++)
      flags |= edge_flag(m, news, direction);
    bool has_news = board_meets(news, news);
    m->flags[index] = (uint8_t)(flags | has_news * IS_AWAKE);
    m->awake[m->awake_count] = index;
    m->awake_count += has_news;
  }
}

ALWAYS_INLINE void hand_over(struct mosaic *m, int index, enum direction direction) {
  if (!(m->flags[index] >> direction & 1)) return;
  struct point place = neighbour((struct point){index % m->columns, index / m->columns}, direction);
  if (place.x < 0 || place.x >= m->columns || place.y < 0 || place.y >= m->rows) return;
  int other = place.y * m->columns + place.x;
  if (!(m->flags[other] & IS_LAID)) lay(m, other);

  board shared[WAVE_BOARDS];
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++)
    shared[i] = board_slide(m->tiles[index].known[i], opposite(direction));
  board news = absorb(&m->tiles[other], shared);
  if (!board_meets(news, news)) return;
  wake(m, other);
  // News for a diagonal neighbour goes by way of the one beside.
  if (direction == EAST || direction == WEST)
    m->flags[other] |= edge_flag(m, news, NORTH) | edge_flag(m, news, SOUTH);
}

static void hand_over_all(struct mosaic *m) {
  for (int i = 0, count = m->awake_count; i < count; i++) {
    hand_over(m, m->awake[i], EAST);
    hand_over(m, m->awake[i], WEST);
  }
  for (int i = 0, count = m->awake_count; i < count; i++) {
    hand_over(m, m->awake[i], NORTH);
    hand_over(m, m->awake[i], SOUTH);
  }
}

// Puts to sleep the tiles that are farther than `reach` from the target, and returns how far the
// nearest of the others is.
static int keep_within(struct mosaic *m, int reach) {
  int count = m->awake_count, nearest = NEVER;
  m->awake_count = 0;
  for (int i = 0; i < count; i++) {
    int index = m->awake[i], distance = m->distances[index];
    nearest = MIN(nearest, distance);
    m->awake[m->awake_count] = index;
    m->awake_count += distance <= reach;
    if (distance > reach) m->flags[index] &= IS_LAID | IS_WATCHED;
  }
  return nearest;
}

// Leaves out the tiles that are too far from the target to arrive by `deadline`, and those more
// than `beam` farther than the nearest. Either may be NEVER.
static void spread(struct mosaic *m, struct leg *leg, int deadline, int beam) {
  memset(m->flags, 0, (size_t)m->columns * (size_t)m->rows);
  m->awake_count = 0;
  m->target = leg->to;
  watch_square(m, leg->from);
  for (int time = leg->early.time, nearest = NEVER; !leg_is_done(leg); time += TILE_MARGIN) {
    if (is_yet_to_depart(leg, time) && leg->late.time < time + TILE_MARGIN)
      watch_square(m, leg->from);
    nearest = keep_within(m, (int)MIN(deadline - time, (int64_t)nearest + beam));
    if (!m->awake_count && !is_yet_to_depart(leg, time)) return;
    run_tiles(m, leg, time);
    hand_over_all(m);
  }
}

// Its context is a struct mosaic. On a long leg a scout goes first: a narrow wave that keeps to the
// tiles nearest the target. What it finds may not be the best, but sets the full wave a deadline.
static bool flood_mosaic(void *context, struct leg *leg) {
  enum { LONG_LEG = 100, SCOUT_BEAM = 24 };
  int distance = abs(leg->to.x - leg->from.x) + abs(leg->to.y - leg->from.y);
  struct leg scout = *leg;
  if (distance >= LONG_LEG) spread(context, &scout, NEVER, SCOUT_BEAM);
  if (leg_end(&scout) == leg->early.time + distance)
    *leg = scout;
  else
    spread(context, leg, leg_end(&scout), NEVER);
  return true;
}
