// The wave on a grid of any size: a breadth-first search of a leg over overlapping tiles.
//
// A tile is a middle of 24 x 24 squares with a margin of 4 around it. The middles cover the grid
// without overlap (at the grid's edge the margin counts as middle). In one round each active tile
// runs 4 layers by itself, and then sends what it has reached to the neighbours beside it. It is
// fast because those layers stay in registers or the nearest cache, and because only tiles with
// newly reached states are active: the work follows the front of the wave, not the area behind it.
//
// As in tile_bfs.h, no tile ever holds a state before it can be reached, so no arrival is early.
// Call a square near a tile if it is at most 4 steps from the tile's middle, ignoring walls.
//
// Invariant, at the start of every round: a state that is first reached at this time is held by
// every tile that it is near, and those tiles are active. So the tile with the target in its middle
// sees each arrival on time. A start is put into every tile that covers it. For any other state s,
// take the last 4 moves of a shortest route to it (fewer, if it began within the round). A tile
// that is near all of them held the first, so it finds s in this round. Let s be near tile D.
//
//   - If s is in the middle of D, then D is such a tile.
//   - If s is in the middle of a tile beside D, that is such a tile, and sends s to D.
//   - Otherwise s is in the middle of a tile A diagonal to D. Let B and C be beside both. The
//     distances from s to their middles add up to its distance to D's, which is at most 4. To be
//     more than 4 from each, they must grow by 6 in all, but a move adds 1 to at most one of them.
//     So B or C is such a tile. It finds s in its margin, and sends it to D all the same, because
//     the strips in `borders` run the whole length of a tile. Nothing needs sending diagonally.
//
// With a deadline this holds for the states that are close enough to the target to meet it, since
// no tile that covers one of them, or a state on the way to one, is dropped.
#pragma once

#include "search/engine.h"
#include "tuned/tile_bfs.h"

// The flags of a tile. Below them is a bit for each direction in which it has something to send.
enum {
  IS_INITIALISED = 1 << DIRECTIONS,
  IS_ACTIVE = IS_INITIALISED << 1,
  HAS_ENDPOINT = IS_INITIALISED << 2, // it covers the first square of the leg, or the target
  LASTING_FLAGS = IS_INITIALISED | HAS_ENDPOINT
};

// What a tile had reached when a round started. tiled_trail.h makes routes of these.
struct snapshot {
  board reached[WAVE_BOARDS];
  int time;
  const struct snapshot *earlier; // of the same tile
};

struct tiling {
  struct terrain terrain;
  int columns, rows;
  struct tile *tiles; // each is initialised only when the wave comes to it
  uint8_t *flags;
  uint8_t *neighbours; // a bit for each side of an initialised tile that has another tile
  struct point target;
  int *distances; // from each initialised tile to the target
  int *active, active_count;
  board borders[DIRECTIONS]; // the strip of a tile that is the facing margin of each neighbour

  struct snapshot *trail, *trail_end; // the room for snapshots; NULL unless routes are wanted
  const struct snapshot **snapshots;  // the latest of each initialised tile
};

static inline int tiles_along(int side) {
  return MAX(side - 2 * TILE_MARGIN + TILE_STRIDE - 1, TILE_STRIDE) / TILE_STRIDE;
}

// Its sides must lie at even columns, so that it is the same board for both colours.
static inline board rectangle(uint32_t columns, uint32_t rows) {
  uint32_t bits[TILE_SIDE];
  board colours[2];
  for (int y = 0; y < TILE_SIDE; y++) bits[y] = rows >> y & 1 ? columns : 0;
  board_pack(bits, colours);
  return colours[0];
}

// False when memory runs out.
static inline bool tiling_init(struct tiling *t, struct solver *solver, struct terrain terrain) {
  t->terrain = terrain;
  t->columns = tiles_along(terrain.grid->width);
  t->rows = tiles_along(terrain.grid->height);
  size_t count = (size_t)t->columns * (size_t)t->rows;
  t->tiles = buffer_reserve(&solver->visited, count * sizeof *t->tiles, 0);
  t->snapshots = buffer_reserve(
      &solver->frontier, count * (sizeof(void *) + 2 * sizeof(int) + 2 * sizeof(uint8_t)), 0);
  if (!t->tiles || !t->snapshots) return false;
  t->trail = t->trail_end = NULL;
  t->active = (int *)(t->snapshots + count);
  t->distances = t->active + count;
  t->flags = (uint8_t *)(t->distances + count);
  t->neighbours = t->flags + count;

  const uint32_t strip = (1u << TILE_MARGIN) - 1;
  t->borders[NORTH] = rectangle(UINT32_MAX, strip << TILE_MARGIN);
  t->borders[SOUTH] = rectangle(UINT32_MAX, strip << TILE_STRIDE);
  t->borders[WEST] = rectangle(strip << TILE_MARGIN, UINT32_MAX);
  t->borders[EAST] = rectangle(strip << TILE_STRIDE, UINT32_MAX);
  return true;
}

static inline struct point corner_of(const struct tiling *t, int index) {
  return (struct point){index % t->columns * TILE_STRIDE, index / t->columns * TILE_STRIDE};
}

// False if the grid ends on that side. The tile must be initialised.
ALWAYS_INLINE bool find_neighbour(const struct tiling *t, int index, enum direction direction,
                                  int *found) {
  struct point step = neighbour((struct point){0, 0}, direction);
  *found = index + step.y * t->columns + step.x;
  return t->neighbours[index] >> direction & 1;
}

static inline int distance_to_range(int coordinate, int first, int length) {
  return MAX(first - coordinate, 0) + MAX(coordinate - (first + length - 1), 0);
}

static void init_tile(struct tiling *t, int index) {
  struct point corner = corner_of(t, index);
  t->distances[index] = distance_to_range(t->target.x, corner.x, TILE_SIDE) +
                        distance_to_range(t->target.y, corner.y, TILE_SIDE);
  t->flags[index] |= t->distances[index] ? IS_INITIALISED : IS_INITIALISED | HAS_ENDPOINT;
  int column = index % t->columns, row = index / t->columns;
  t->neighbours[index] = (uint8_t)((row > 0) << NORTH | (column < t->columns - 1) << EAST |
                                   (row < t->rows - 1) << SOUTH | (column > 0) << WEST);
  uint32_t rows[TILE_SIDE];
  cut_rows(rows, t->terrain, corner);
  clear_tile(&t->tiles[index], rows);
  t->snapshots[index] = NULL;
}

ALWAYS_INLINE void activate(struct tiling *t, int index) {
  if (!(t->flags[index] & IS_ACTIVE)) t->active[t->active_count++] = index;
  t->flags[index] |= IS_ACTIVE;
}

// Readies every tile that covers the leg's first square, `p`, to take a start in the next round.
static void activate_start(struct tiling *t, struct point p) {
  for (int row = MAX(p.y / TILE_STRIDE - 1, 0); row <= MIN(p.y / TILE_STRIDE, t->rows - 1); row++)
    for (int column = MAX(p.x / TILE_STRIDE - 1, 0);
         column <= MIN(p.x / TILE_STRIDE, t->columns - 1); column++) {
      int index = row * t->columns + column;
      if (!tile_contains(within(corner_of(t, index), p))) continue;
      if (!(t->flags[index] & IS_INITIALISED)) init_tile(t, index);
      t->flags[index] |= HAS_ENDPOINT;
      activate(t, index);
    }
}

// These two run one round on a tile, and return the squares with newly reached states.
ALWAYS_INLINE board run_plain_tile(struct tile *tile, int colour) {
  const struct target none = {board_empty(), NO_TARGET};
  const struct open_squares open = tile->open;
  board now[WAVE_BOARDS], between[WAVE_BOARDS];
  UNROLLED
  for (int layer = 0; layer < TILE_MARGIN; layer += 2)
    run_two_layers(now, between, layer ? now : tile->reached, &open, colour, none);
  return add_to_reached(tile, now);
}

ALWAYS_INLINE board run_endpoint_tile(struct tile *tile, struct point corner, struct leg *leg,
                                      int time) {
  // A tile with the target in its margin may see an arrival late, so each tile works on a copy of
  // the leg and the earliest arrival wins.
  struct leg seen = *leg;
  seen.arrivals[0] = seen.arrivals[1] = NEVER;
  struct tile_leg view = view_from(corner, &seen);
  board newly_reached = run_round(tile, &view, time, time + TILE_MARGIN);
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] = MIN(leg->arrivals[goal], seen.arrivals[goal]);
  return newly_reached;
}

// Runs the active tiles. Those that reach a new state stay active.
static void run_tiles(struct tiling *t, struct leg *leg, int time) {
  int count = t->active_count;
  t->active_count = 0;
  for (int i = 0; i < count; i++) {
    int index = t->active[i];
    struct tile *tile = &t->tiles[index];
    uint8_t flags = t->flags[index] & LASTING_FLAGS;
    board newly_reached = flags & HAS_ENDPOINT
                              ? run_endpoint_tile(tile, corner_of(t, index), leg, time)
                          : time % 2 ? run_plain_tile(tile, 1)
                                     : run_plain_tile(tile, 0);
    UNROLLED
    for (enum direction direction = 0; direction < DIRECTIONS; direction++)
      flags |= (uint8_t)(board_meets(newly_reached, t->borders[direction]) << direction);
    bool stays_active = !board_is_empty(newly_reached);
    t->flags[index] = (uint8_t)(flags | stays_active * IS_ACTIVE);
    t->active[t->active_count] = index;
    t->active_count += stays_active;
  }
}

// If the tile reached a new state on that border, the neighbour gets all of their overlap.
ALWAYS_INLINE void send_overlap(struct tiling *t, int index, enum direction direction) {
  int other;
  if (!(t->flags[index] >> direction & 1) || !find_neighbour(t, index, direction, &other)) return;
  if (!(t->flags[other] & IS_INITIALISED)) init_tile(t, other);

  board overlap[WAVE_BOARDS];
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++)
    overlap[i] = board_slide(t->tiles[index].reached[i], opposite(direction));
  if (!board_is_empty(add_to_reached(&t->tiles[other], overlap))) activate(t, other);
}

// Any order is exact. One direction at a time is the fastest.
static void exchange_overlaps(struct tiling *t) {
  int count = t->active_count;
  UNROLLED
  for (enum direction direction = 0; direction < DIRECTIONS; direction++)
    for (int i = 0; i < count; i++) send_overlap(t, t->active[i], direction);
}

// The bits of a board whose squares, of either colour, are near its tile.
static inline board near_squares(void) {
  uint32_t rows[TILE_SIDE];
  for (int y = 0; y < TILE_SIDE; y++) {
    int cut = distance_to_range(y, TILE_MARGIN, TILE_STRIDE);
    rows[y] = UINT32_MAX << cut & UINT32_MAX >> cut;
  }
  board colours[2];
  board_pack(rows, colours);
  return board_and(colours[0], colours[1]);
}

// Whether a tile holds all of `states` that are near it.
static inline bool tile_holds(const struct tiling *t, int index, int board_index, board states,
                              board near) {
  board held =
      t->flags[index] & IS_INITIALISED ? t->tiles[index].reached[board_index] : board_empty();
  return board_is_empty(board_and_not(board_and(states, near), held));
}

// Checks the invariant: what an active tile holds, its eight neighbours hold where it is near them.
static inline bool neighbours_agree(const struct tiling *t) {
  board near = near_squares();
  for (int i = 0; i < t->active_count; i++)
    for (enum direction way = 0; way < DIRECTIONS; way++) {
      enum direction right = (way + 1) % DIRECTIONS;
      int beside, on_right;
      if (!find_neighbour(t, t->active[i], way, &beside)) continue;
      bool has_diagonal = find_neighbour(t, t->active[i], right, &on_right);
      int diagonal = beside + on_right - t->active[i];
      for (int b = 0; b < WAVE_BOARDS; b++) {
        board states = board_slide(t->tiles[t->active[i]].reached[b], opposite(way));
        if (!tile_holds(t, beside, b, states, near)) return false;
        states = board_slide(states, opposite(right));
        if (has_diagonal && !tile_holds(t, diagonal, b, states, near)) return false;
      }
    }
  return true;
}

// Drops the active tiles that are farther than `limit` from the target. Returns the distance of the
// nearest tile that was active.
static int drop_distant_tiles(struct tiling *t, int limit) {
  int count = t->active_count, nearest = NEVER;
  t->active_count = 0;
  for (int i = 0; i < count; i++) {
    int index = t->active[i], distance = t->distances[index];
    nearest = MIN(nearest, distance);
    t->active[t->active_count] = index;
    t->active_count += distance <= limit;
    if (distance > limit) t->flags[index] &= LASTING_FLAGS;
  }
  return nearest;
}

// False if there is no room for them.
static bool take_snapshots(struct tiling *t, int time) {
  if (t->trail_end - t->trail < t->active_count) return false;
  for (int i = 0; i < t->active_count; i++) {
    int index = t->active[i];
    struct snapshot *snapshot = t->trail++;
    UNROLLED
    for (int b = 0; b < WAVE_BOARDS; b++) snapshot->reached[b] = t->tiles[index].reached[b];
    snapshot->time = time;
    snapshot->earlier = t->snapshots[index];
    t->snapshots[index] = snapshot;
  }
  return true;
}

// Leaves out the tiles that are too far from the target to arrive by `deadline`, and those more
// than `beam_width` farther than the nearest. Either may be NEVER. With a beam it is not exact.
// Returns false if it stopped because the trail is full.
static bool search_tiles(struct tiling *t, struct leg *leg, int deadline, int beam_width) {
  memset(t->flags, 0, (size_t)t->columns * (size_t)t->rows);
  t->active_count = 0;
  t->target = leg->to;
  activate_start(t, leg->from);
  for (int time = leg->early.time, nearest = NEVER; !leg_is_done(leg); time += TILE_MARGIN) {
    INVARIANT(deadline != NEVER || beam_width != NEVER || neighbours_agree(t));
    if (late_start_is_pending(leg, time) && leg->late.time < time + TILE_MARGIN)
      activate_start(t, leg->from);
    nearest = drop_distant_tiles(t, (int)MIN(deadline - time, (int64_t)nearest + beam_width));
    if (!t->active_count && !late_start_is_pending(leg, time)) break;
    if (t->trail && !take_snapshots(t, time)) return false;
    run_tiles(t, leg, time);
    exchange_overlaps(t);
  }
  return true;
}

// On a long leg a beam search goes first, which keeps to the tiles nearest the target. Its arrivals
// are real but may be late, so they are a deadline for the full search.
static struct leg beam_bound(struct tiling *t, struct leg leg) {
  enum { LONG_LEG = 100, BEAM_WIDTH = 24 };
  if (leg_distance(&leg) >= LONG_LEG) search_tiles(t, &leg, NEVER, BEAM_WIDTH);
  return leg;
}

// If the beam's arrivals take only the distance, nothing can beat them.
static void tiled_bfs(struct tiling *t, struct leg *leg) {
  struct leg bound = beam_bound(t, *leg);
  if (leg_end(&bound) == leg->early.time + leg_distance(leg))
    *leg = bound;
  else
    search_tiles(t, leg, leg_end(&bound), NEVER);
  INVARIANT(leg_end(leg) <= leg_end(&bound));
}
