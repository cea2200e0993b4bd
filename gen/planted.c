// The planted family is built round a route. The walker wanders over a fairly open board by the
// puzzle's own rules, and walls then go up on the squares that the rules never looked at on the
// way.
#include "gen/family.h"
#include "gen/populate.h"
#include "model/edit.h"

struct walk {
  struct gen_state *gen;
  struct rules *rules;
  struct overrides watch;
  struct grid *looked_at;
  struct grid *passed; // the squares that the walker has been on, or could have moved to
  struct state state;
  int64_t spent;
  int favourite;
  bool has_used_favourite;
  int straying; // the appeal of a move away from a goal in a corner
};

static void open_rules(struct walk *walk) {
  walk->rules = solver_begin(&walk->gen->solver, walk->gen->c);
  rules_override(walk->rules, &walk->watch);
}

// Only the looks of what really happens are watched, and not those of the moves that are tried.
static bool begin_at(struct walk *walk, struct point start) {
  struct point size = case_size(walk->gen->c);
  grid_reset(walk->passed, size.x, size.y, false);
  grid_reset(walk->looked_at, size.x, size.y, false);
  grid_set(walk->looked_at, start, true);
  walk->watch.looked_at = walk->looked_at;
  walk->spent = rules_begin(walk->rules, start, &walk->state);
  walk->watch.looked_at = NULL;
  return walk->spent != RM_ILLEGAL;
}

static void take(struct walk *walk, int move) {
  walk->watch.looked_at = walk->looked_at;
  walk->spent += rules_step(walk->rules, &walk->state, move, (int)walk->spent);
  walk->watch.looked_at = NULL;
  grid_set(walk->looked_at, walk->state.at, true);
}

// A move to a square that could have been reached earlier would leave the route with a shortcut.
static int appeal_of(struct walk *walk, int move, struct point to) {
  const struct rollmaze_case *c = walk->gen->c;
  struct point from = walk->state.at;
  if (same_point(to, from)) return 200;
  if (grid_is_open(walk->passed, to)) return 1;
  if (move == walk->favourite) return 2000;
  if (c->puzzle->goal.type != AT_CORNER) return 400;
  struct point goal = location_point(c, c->puzzle->goal);
  return steps_apart(to, goal) < steps_apart(from, goal) ? 400 : walk->straying;
}

// Takes a legal move, with chances in proportion to their appeal. Returns false if there is none.
static bool wander(struct walk *walk) {
  struct point landings[MAX_PUZZLE_MOVES];
  int count = 0, chosen = ANY_MOVE, total = 0;
  for (int move = 0; move < walk->gen->puzzle->move_count; move++) {
    struct state next = walk->state;
    if (rules_step(walk->rules, &next, move, (int)walk->spent) == RM_ILLEGAL) continue;
    int appeal = appeal_of(walk, move, landings[count++] = next.at);
    if (random_below(&walk->gen->random, total += appeal) < appeal) chosen = move;
  }
  if (chosen == ANY_MOVE) return false;
  struct point from = walk->state.at;
  take(walk, chosen);
  walk->has_used_favourite |= chosen == walk->favourite;
  if (same_point(from, walk->state.at)) return true;
  grid_set(walk->passed, from, true);
  while (count) grid_set(walk->passed, landings[--count], true);
  return true;
}

// A goal that can be moved is brought to the walker, once it has gone far enough.
static bool wander_to_goal(struct walk *walk) {
  enum { TRIES_AT_GOAL = 16 };
  struct rollmaze_case *c = walk->gen->c;
  struct point start = BEFORE_GRID;
  if (rules_next_start(walk->rules, &start, &walk->state) == RM_ILLEGAL || !begin_at(walk, start))
    return false;
  bool goal_moves = c->puzzle->goal.type == AT_SQUARES || c->puzzle->goal.type == AT_POINT;
  int reach = c->grid.width + c->grid.height;
  int length = goal_moves ? random_between(&walk->gen->random, 1, 2 * reach) : 16 * reach;
  for (int moves = 0; moves < length + TRIES_AT_GOAL; moves++) {
    if (!wander(walk) || walk->spent > cost_limit(c->puzzle)) return false;
    if (goal_moves && (moves >= length || walk->spent == cost_limit(c->puzzle))) {
      move_goal(c, walk->state.at);
      open_rules(walk);
    }
    if (rules_is_goal(walk->rules, &walk->state, (int)walk->spent)) return true;
  }
  return false;
}

// For puzzles in which chance seldom finishes a route.
static bool follow_cheapest_route(struct walk *walk) {
  struct gen_state *gen = walk->gen;
  const char *letters = gen->puzzle->move_letters;
  if (!gen_is_valid(gen) || gen_search_rightly(gen, 0) < 0) return false;
  open_rules(walk);
  if (!begin_at(walk, gen->search.route[0].at)) return false;
  for (size_t i = 0; i < gen->search.path.size; i++)
    take(walk, (int)(strchr(letters, gen->search.path.bytes[i]) - letters));
  return true;
}

static void raise_walls(const struct walk *walk, int percent) {
  struct rollmaze_case *c = walk->gen->c;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (!grid_is_open(walk->looked_at, p) && random_percent(&walk->gen->random, percent))
        put_square(c, p, c->puzzle->wall);
}

// The rules may know more of the board than they look at, so the route is confirmed by solving. A
// few walls stand from the first, since a walker that slides needs them to stop at.
bool plant_route(struct gen_state *gen, int favourite) {
  if (is_packed(gen->c)) return plant_packed_route(gen);
  if (!gen_begin_terrain(gen, pick_size(gen), true)) return false;
  if (gen->density == ANY_DENSITY) scatter_walls(gen, random_between(&gen->random, -15, 20));
  struct contents contents = {0};
  if (favourite != ANY_MOVE && random_percent(&gen->random, 50)) contents.numbers = MOST_NUMBERS;
  if (!populate(gen, &contents)) return false;
  if (floods(gen->puzzle)) return gen_is_solvable(gen); // it has no one route to build round

  struct walk walk = {
      .gen = gen, .passed = &gen->plan, .looked_at = &gen->spare, .favourite = favourite};
  walk.straying = random_between(&gen->random, 40, 300);
  open_rules(&walk);
  bool has_route = wander_to_goal(&walk);
  if (walk.rules->error.status) gen->error = walk.rules->error;
  if (favourite == ANY_MOVE && !has_route) has_route = follow_cheapest_route(&walk);
  if (!has_route || (favourite != ANY_MOVE && !walk.has_used_favourite)) return false;
  int density = favourite == ANY_MOVE ? pick_density(gen, 45, 160) : 100;
  if (gen->puzzle->wall != NO_SQUARE) raise_walls(&walk, density);
  return mend_promises(gen) && gen_is_solvable(gen);
}

static bool make_planted(struct gen_state *gen) { return plant_route(gen, ANY_MOVE); }

const struct family planted_family = {
    .name = "planted",
    .summary = "tight boards, built round a route",
    .make = make_planted,
    .solvability = ALWAYS_SOLVABLE,
    .takes_density = true,
};
