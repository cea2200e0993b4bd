// Dijkstra's algorithm over the decision trees of the automaton, for moves of any cost. A move is a
// few table look-ups, and a state is one bit.
#include "search/traced/searches.h"

// Half of a search's memory is for the closed states. The frontier's buffers grow by doubling, so
// its entries get a quarter.
enum { MAX_CLOSED_BYTES = MAX_SEARCH_MIB / 2 << 20 };
enum { MAX_FRONTIER = (MAX_SEARCH_MIB / 4 << 20) / sizeof(struct reached) };

// The board, with a margin all round so that no probe needs a test of its bounds.
struct planes {
  uint16_t *cells; // each plane that is probed, one after another
  int *offsets;    // for each probe, from a square's place in the first plane
  int margin, pitch, size;
};

static int place_of(const struct planes *planes, struct point p) {
  return (p.y + planes->margin) * planes->pitch + p.x + planes->margin;
}

static void fill_squares(const struct planes *planes, const struct rollmaze_case *c) {
  const struct puzzle *puzzle = c->puzzle;
  for (int i = 0; i < planes->size; i++) planes->cells[i] = (uint16_t)puzzle->square_count;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++) {
    uint16_t *row = planes->cells + place_of(planes, (struct point){0, p.y});
    for (p.x = 0; p.x < c->grid.width; p.x++)
      row[p.x] = (uint16_t)(puzzle->square_indices[case_square(c, p)] - 1);
  }
}

// A rank that does not fit wraps round, but it is of a square with too many to be probed.
static void fill_plane(const struct planes *planes, const struct rollmaze_case *c, int plane,
                       uint16_t *cells) {
  if (plane == PLANE_RANKS) {
    uint16_t seen[MAX_SQUARE + 2] = {0};
    for (int i = 0; i < planes->size; i++) cells[i] = seen[planes->cells[i]]++;
    return;
  }
  memset(cells, 0, (size_t)planes->size * sizeof *cells);
  cells[place_of(planes, location_point(c, location_of_plane(plane)))] = 1;
}

static bool make_planes(struct planes *planes, struct buffer *memory, const struct automaton *a,
                        const struct rollmaze_case *c) {
  size_t cell_count =
      (size_t)planes->size * (size_t)__builtin_popcount(a->planes | 1u << PLANE_SQUARES);
  planes->offsets = buffer_reserve(
      memory, (size_t)a->probes.count * sizeof(int) + cell_count * sizeof(uint16_t), 0);
  if (!planes->offsets) return false;
  planes->cells = (uint16_t *)(planes->offsets + a->probes.count);
  fill_squares(planes, c);
  int starts[PLANE_COUNT] = {0};
  for (int plane = PLANE_SQUARES + 1, start = 0; plane < PLANE_COUNT; plane++)
    if (a->planes >> plane & 1)
      fill_plane(planes, c, plane, planes->cells + (starts[plane] = start += planes->size));
  const struct probe *probes = a->probes.items;
  for (int i = 0; i < a->probes.count; i++)
    planes->offsets[i] =
        starts[probes[i].plane] + probes[i].offset.y * planes->pitch + probes[i].offset.x;
  return true;
}

struct search {
  struct solver *solver;
  const struct automaton *automaton;
  struct planes planes;
  uint64_t *closed; // a bit for each state that needs no further way to it
  size_t words_per_mode;
};

static inline int decide(const struct search *search, int tree, uint32_t square) {
  const int *code = search->automaton->code.items;
  const uint16_t *cells = search->planes.cells + square;
  while (tree >= 0)
    tree = code[tree + TEST_TREES + cells[search->planes.offsets[code[tree + TEST_PROBE]]]];
  return tree;
}

// Returns whether the state was closed, and if `closes` makes it so.
static inline bool test_closed(const struct search *search, struct reached state, bool closes) {
  uint64_t *word = &search->closed[state.mode * search->words_per_mode + state.square / 64];
  uint64_t old = *word, mask = UINT64_C(1) << state.square % 64;
  if (closes) *word = old | mask;
  return old & mask;
}

// With equal costs, the first way that is found to a state is a cheapest one, and closes it. With
// others, a state is closed when it is taken from the frontier.
ALWAYS_INLINE int64_t run(const struct search *search, bool has_equal_costs) {
  struct solver *solver = search->solver;
  const struct puzzle *puzzle = solver->rules.c->puzzle;
  const struct effect *effects = search->automaton->effects.items;
  const int move_count = puzzle->move_count, limit = cost_limit(puzzle);
  for (struct reached from; frontier_take(&solver->reached, &from);) {
    if (!has_equal_costs && test_closed(search, from, true)) continue;
    if (frontier_size(&solver->reached) > MAX_FRONTIER) return GIVE_UP;
    const int *trees =
        &search->automaton->code.items[behaviour_in_use(search->automaton, from.mode)->trees];
    int verdict = decide(search, trees[move_count], from.square);
    if (verdict != TREE_ILLEGAL) return verdict == TREE_GOAL ? from.cost : GIVE_UP;

    for (int move = 0; move < move_count; move++) {
      int leaf = decide(search, trees[move], from.square);
      if (leaf == TREE_ILLEGAL) continue;
      if (leaf == TREE_FAULT) return GIVE_UP;
      struct effect effect = effects[FIRST_EFFECT - leaf];
      if (effect.cost > limit - from.cost) {
        if (solver_allows_dropping(solver)) continue;
        return SEARCH_FAILED;
      }
      struct reached to = {.cost = from.cost + effect.cost,
                           .mode = effect.mode,
                           .square = from.square + (uint32_t)search->planes.offsets[effect.probe]};
      if (!test_closed(search, to, has_equal_costs) && !frontier_add(&solver->reached, to))
        return SEARCH_NO_MEMORY;
    }
  }
  return solver_found_nothing(solver);
}

static int64_t search_from_starts(struct search *search) {
  struct solver *solver = search->solver;
  const struct automaton *a = search->automaton;
  bool has_equal_costs = !a->has_other_cost;
  frontier_clear(&solver->reached);
  for (const struct start *start = a->starts.items; start < a->starts.items + a->starts.count;
       start++) {
    struct reached entry = {.cost = start->cost,
                            .square = (uint32_t)place_of(&search->planes, start->at),
                            .mode = start->mode};
    has_equal_costs &= start->cost == 0;
    if (start->cost <= cost_limit(a->puzzle) && !frontier_add(&solver->reached, entry))
      return SEARCH_NO_MEMORY;
  }
  return has_equal_costs ? run(search, true) : run(search, false);
}

int64_t traced_dijkstra(struct solver *solver, const struct automaton *a) {
  const struct rollmaze_case *c = solver->rules.c;
  if (!a->starts.count) return ROLLMAZE_UNREACHABLE;
  struct search search = {.solver = solver, .automaton = a};
  struct planes *planes = &search.planes;
  planes->margin = a->reach;
  planes->pitch = c->grid.width + 2 * a->reach;
  planes->size = planes->pitch * (c->grid.height + 2 * a->reach);
  search.words_per_mode = (size_t)planes->size / 64 + 1;
  size_t mode_bytes = search.words_per_mode * sizeof *search.closed;
  if ((uint64_t)mode_bytes * a->modes.count >= MAX_CLOSED_BYTES) return GIVE_UP;
  search.closed = buffer_reserve(&solver->visited, mode_bytes * a->modes.count, 0);
  if (!search.closed || !make_planes(planes, &solver->frontier, a, c)) return SEARCH_NO_MEMORY;
  for (int i = 0; i < a->current_modes.count; i++)
    memset(search.closed + a->current_modes.items[i] * search.words_per_mode, 0, mode_bytes);
  return search_from_starts(&search);
}
