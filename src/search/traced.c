// The traced engine: a queue over the automaton of the puzzle's rules (automaton.h). It never calls
// the rules while it searches. A move is a few table look-ups, and a state is one bit.
//
// Whatever it cannot do, it leaves to the general engine: rules that cannot be traced, a case with
// too many states, and a fault in the rules, which that engine then reports.
#include "search/automaton.h"
#include "search/engine.h"

// What run returns to leave a case to the general engine.
enum { GIVE_UP = -100 };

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
  struct location location = plane < PLANE_POINTS
                                 ? (struct location){AT_CORNER, plane - PLANE_CORNERS}
                                 : (struct location){AT_POINT, plane - PLANE_POINTS};
  memset(cells, 0, (size_t)planes->size * sizeof *cells);
  cells[place_of(planes, location_point(c, location))] = 1;
}

static bool make_planes(struct planes *planes, struct buffer *memory, const struct automaton *a,
                        const struct rollmaze_case *c) {
  size_t cell_count =
      (size_t)planes->size * (size_t)__builtin_popcount(a->planes | 1u << PLANE_SQUARES);
  planes->offsets = buffer_reserve(
      memory, (size_t)a->probe_count * sizeof(int) + cell_count * sizeof(uint16_t), 0);
  if (!planes->offsets) return false;
  planes->cells = (uint16_t *)(planes->offsets + a->probe_count);
  fill_squares(planes, c);
  int starts[PLANE_COUNT] = {0};
  for (int plane = PLANE_SQUARES + 1, start = 0; plane < PLANE_COUNT; plane++)
    if (a->planes >> plane & 1)
      fill_plane(planes, c, plane, planes->cells + (starts[plane] = start += planes->size));
  const struct probe *probes = a->probes.bytes;
  for (int i = 0; i < a->probe_count; i++)
    planes->offsets[i] =
        starts[probes[i].plane] + probes[i].offset.y * planes->pitch + probes[i].offset.x;
  return true;
}

struct search {
  struct solver *solver;
  const struct automaton *automaton;
  struct planes planes;
  uint64_t *closed; // a bit for each state that needs no further way to it
};

static inline int decide(const struct search *search, int tree, uint32_t square) {
  const int *code = search->automaton->code.bytes;
  const uint16_t *cells = search->planes.cells + square;
  while (tree >= 0) tree = code[tree + 1 + cells[search->planes.offsets[code[tree]]]];
  return tree;
}

// Returns whether the state was closed, and if `closes` makes it so.
static inline bool test_closed(const struct search *search, struct reached state, bool closes) {
  size_t bit = (size_t)state.square * search->automaton->modes.count + state.mode;
  uint64_t word = search->closed[bit / 64], mask = UINT64_C(1) << bit % 64;
  if (closes) search->closed[bit / 64] = word | mask;
  return word & mask;
}

// With equal costs, the first way that is found to a state is a cheapest one, and closes it. With
// others, a state is closed when it is taken from the frontier.
ALWAYS_INLINE int64_t run(const struct search *search, bool has_equal_costs) {
  struct solver *solver = search->solver;
  const struct puzzle *puzzle = solver->rules.c->puzzle;
  const struct effect *effects = search->automaton->effects.bytes;
  const int move_count = puzzle->move_count, limit = cost_limit(puzzle);
  for (struct reached from; frontier_take(&solver->reached, &from);) {
    if (!has_equal_costs && test_closed(search, from, true)) continue;
    if (frontier_size(&solver->reached) > MAX_FRONTIER) return GIVE_UP;
    const int *trees =
        (const int *)search->automaton->trees.bytes + from.mode * (size_t)(move_count + 1);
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

static int64_t search_from_starts(struct search *search, struct automaton *a) {
  struct solver *solver = search->solver;
  bool has_equal_costs = !a->has_other_cost;
  struct point square = BEFORE_GRID;
  struct state state;
  for (int cost; (cost = rules_next_start(&solver->rules, &square, &state)) != RM_ILLEGAL;) {
    int mode = modes_number(&a->modes, state.carried);
    if (mode < 0) return SEARCH_NO_MEMORY;
    if ((uint32_t)mode >= a->traced_count) return GIVE_UP; // .begin is not pure
    struct reached start = {cost, (uint32_t)place_of(&search->planes, state.at), (uint32_t)mode, 0};
    has_equal_costs &= cost == 0;
    if (cost <= cost_limit(solver->rules.c->puzzle) && !frontier_add(&solver->reached, start))
      return SEARCH_NO_MEMORY;
  }
  if (solver->rules.error.status) return GIVE_UP;
  return has_equal_costs ? run(search, true) : run(search, false);
}

static int64_t try_traced(struct solver *solver, const struct rollmaze_case *c) {
  struct automaton *a;
  enum obstacle obstacle = automata_find(&solver->automata, solver_begin(solver, c), &a);
  if (obstacle) return obstacle == OBSTACLE_NO_MEMORY ? SEARCH_NO_MEMORY : GIVE_UP;

  struct search search = {.solver = solver, .automaton = a};
  struct planes *planes = &search.planes;
  planes->margin = a->reach;
  planes->pitch = c->grid.width + 2 * a->reach;
  planes->size = planes->pitch * (c->grid.height + 2 * a->reach);
  uint64_t states = (uint64_t)planes->size * a->modes.count;
  if (states / 8 >= MAX_CLOSED_BYTES) return GIVE_UP;
  size_t closed_size = (size_t)(states / 64 + 1) * sizeof(uint64_t);
  search.closed = buffer_reserve(&solver->visited, closed_size, 0);
  if (!search.closed || !make_planes(planes, &solver->frontier, a, c)) return SEARCH_NO_MEMORY;
  memset(search.closed, 0, closed_size);
  return search_from_starts(&search, a);
}

static int64_t count_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  int64_t steps = try_traced(solver, c);
  return steps == GIVE_UP ? general_engine.count_steps(solver, c, isa) : steps;
}

const struct engine traced_engine = {.name = "traced", .count_steps = count_steps};

const char *traced_obstacle(struct solver *solver, const struct rollmaze_case *c) {
  static const char *const reasons[] = {
      [ASKS_FOR_MORE] = "its moves ask for more than the squares round the walker",
      [LOOKS_TOO_FAR] = "its moves can look too far, or at too many squares",
      [TOO_LARGE] = "its moves can do too many different things",
  };
  struct automaton *automaton;
  return reasons[automata_find(&solver->automata, solver_begin(solver, c), &automaton)];
}
