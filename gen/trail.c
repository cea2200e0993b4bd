// The planted family for any puzzle. The walker wanders over a fairly open board by the puzzle's
// own rules, and walls then go up on the squares that the rules never looked at on the way.
#include <stdlib.h>

#include "gen/family.h"
#include "gen/furnish.h"
#include "model/edit.h"

struct trail {
  struct gen_state *gen;
  struct rules *rules;
  struct bending watch;
  struct grid *visited, *looked_at;
  struct state state;
  int64_t spent;
  int favourite;
  int stray_chance;  // the percentage of moves away from a goal in a corner that are taken
  struct point goal; // of those that are letters, the one that is moved
};

static void open_rules(struct trail *trail) {
  trail->rules = solver_begin(&trail->gen->solver, trail->gen->c);
  rules_bend(trail->rules, &trail->watch);
}

// Only the looks of what really happens are watched, and not those of the moves that are tried.
static bool begin_at(struct trail *trail, struct point start) {
  struct point size = case_size(trail->gen->c);
  if (!gen_note_allocation(trail->gen, grid_reset(trail->visited, size.x, size.y, false) &&
                                           grid_reset(trail->looked_at, size.x, size.y, false)))
    return false;
  grid_set(trail->looked_at, start, true);
  trail->watch.looked_at = trail->looked_at;
  trail->spent = rules_begin(trail->rules, start, &trail->state);
  trail->watch.looked_at = NULL;
  return trail->spent != RM_ILLEGAL;
}

static void take(struct trail *trail, int move) {
  grid_set(trail->visited, trail->state.at, true);
  trail->watch.looked_at = trail->looked_at;
  trail->spent += rules_step(trail->rules, &trail->state, move, (int)trail->spent);
  trail->watch.looked_at = NULL;
  grid_set(trail->looked_at, trail->state.at, true);
}

static int distance(struct point a, struct point b) { return abs(a.x - b.x) + abs(a.y - b.y); }

static bool is_appealing(struct trail *trail, int move, const struct state *next) {
  const struct rollmaze_case *c = trail->gen->c;
  struct random *random = &trail->gen->random;
  if (same_point(next->at, trail->state.at)) return random_percent(random, 40);
  if (grid_is_open(trail->visited, next->at)) return random_percent(random, 5);
  if (c->puzzle->goal.type != AT_CORNER || move == trail->favourite) return true;
  struct point goal = location_point(c, c->puzzle->goal);
  return distance(next->at, goal) < distance(trail->state.at, goal) ||
         random_percent(random, trail->stray_chance);
}

// Returns false if no legal move was found.
static bool wander(struct trail *trail) {
  struct random *random = &trail->gen->random;
  int move_count = trail->gen->c->puzzle->move_count, chosen = ANY_MOVE;
  for (int try = 0; try < 2 * move_count + 8; try++) {
    int move = random_below(random, move_count);
    if (!try && trail->favourite != ANY_MOVE && random_percent(random, 50)) move = trail->favourite;
    struct state next = trail->state;
    if (rules_step(trail->rules, &next, move, (int)trail->spent) == RM_ILLEGAL) continue;
    chosen = move;
    if (is_appealing(trail, move, &next)) break;
  }
  if (chosen != ANY_MOVE) take(trail, chosen);
  return chosen != ANY_MOVE;
}

static void bring_goal_to_walker(struct trail *trail) {
  struct rollmaze_case *c = trail->gen->c;
  struct location goal = c->puzzle->goal;
  if (goal.type == AT_POINT) {
    c->points[goal.index] = trail->state.at;
  } else if (!same_point(trail->goal, trail->state.at) &&
             put_square(c, trail->state.at, case_square(c, trail->goal))) {
    case_set_square(c, trail->goal, c->puzzle->floor);
    trail->goal = trail->state.at;
  }
  open_rules(trail);
}

// A goal that can be moved is brought to the walker, once it has gone far enough.
static bool wander_to_goal(struct trail *trail) {
  enum { TRIES_AT_GOAL = 16 };
  const struct rollmaze_case *c = trail->gen->c;
  struct point start = trail->goal = BEFORE_GRID;
  if (rules_next_start(trail->rules, &start, &trail->state) == RM_ILLEGAL ||
      !begin_at(trail, start))
    return false;
  bool goal_moves =
      c->puzzle->goal.type != AT_CORNER && location_next(c, c->puzzle->goal, &trail->goal);
  int reach = c->grid.width + c->grid.height;
  int length = goal_moves ? random_between(&trail->gen->random, 1, 2 * reach) : 16 * reach;
  for (int moves = 0; moves < length + TRIES_AT_GOAL; moves++) {
    if (!wander(trail) || trail->spent > cost_limit(c->puzzle)) return false;
    if (goal_moves && (moves >= length || trail->spent == cost_limit(c->puzzle)))
      bring_goal_to_walker(trail);
    if (rules_is_goal(trail->rules, &trail->state, (int)trail->spent)) return true;
  }
  return false;
}

// For puzzles in which chance seldom finishes a route.
static bool follow_cheapest_route(struct trail *trail) {
  struct gen_state *gen = trail->gen;
  const char *letters = gen->c->puzzle->move_letters;
  if (!case_is_valid(gen->c) ||
      gen_search(gen, &(struct mistake){0}, (struct mistake_options){0}) < 0 ||
      !begin_at(trail, gen->search.route[0].at))
    return false;
  for (size_t i = 0; i < gen->search.path.size; i++)
    take(trail, (int)(strchr(letters, gen->search.path.bytes[i]) - letters));
  return true;
}

static void raise_walls(const struct trail *trail, int percent) {
  struct rollmaze_case *c = trail->gen->c;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (!grid_is_open(trail->looked_at, p) && random_percent(&trail->gen->random, percent))
        put_square(c, p, c->puzzle->wall);
}

// The rules may know more of the board than they look at, so the route is confirmed by solving. A
// few walls stand from the first, since a walker that slides needs them to stop at.
bool plant_route(struct gen_state *gen, int favourite) {
  if (!gen_begin_terrain(gen, pick_size(gen), true)) return false;
  int first_walls = gen->density == ANY_DENSITY ? random_between(&gen->random, -15, 20) : 0;
  scatter_walls(gen, MAX(first_walls, 0));
  if (!furnish(gen, &(struct furnishing){0})) return false;

  struct trail trail = {
      .gen = gen, .visited = &gen->plan, .looked_at = &gen->spare, .favourite = favourite};
  trail.stray_chance = random_between(&gen->random, 20, 80);
  open_rules(&trail);
  if (!wander_to_goal(&trail) && !follow_cheapest_route(&trail)) return false;
  if (gen->c->puzzle->wall != NO_SQUARE) raise_walls(&trail, pick_density(gen, 45, 160));
  return mend_promises(gen->c) && gen_is_solvable(gen);
}
