// A climb starts from the best of some random cases, or from an example if none will do. It keeps
// each small change that does not lower the score. Its work is counted in the moves that its
// searches try, and never timed.
#include "gen/climb.h"

#include "base/invariant.h"
#include "gen/mistakes.h"
#include "gen/populate.h"
#include "model/edit.h"

enum { MOST_STATES = 4000, MOST_ROUTE = 64, ORDERS_TO_FOOL = 3 };

// A score is a count of states, with more important fields above it at these bits.
enum { COST_SHIFT = 12, NEARNESS_SHIFT = 44, ORDERS_SHIFT = 58 };
_Static_assert(MOST_STATES < 1 << COST_SHIFT, "a count of states fits in its field");
static const int64_t NO_SCORE = -1, EXPOSED = INT64_MAX;

struct climb {
  struct gen_state *gen;
  int64_t (*score)(struct climb *climb);
  int64_t work_left, best_score;
  struct point route[MOST_ROUTE]; // squares from the route that was last found on the best case
  int route_length;

  // What is to be exposed, if anything.
  const struct mistake *mistake;
  struct mistake_options options;
  bool pins_number;          // the number that is misread stays at the end of its range
  struct point wrong_square; // see find_wrong_square; its x is -1 if the best case has none
  struct point latest_wrong_square;
};

static int64_t search(struct climb *climb, const struct mistake *mistake,
                      struct mistake_options options) {
  options.most_states = MOST_STATES;
  int64_t cost = gen_search(climb->gen, mistake, options);
  climb->work_left -= climb->gen->search.moves_tried;
  return cost;
}

static int64_t search_rightly(struct climb *climb) {
  return search(climb, &(struct mistake){0}, (struct mistake_options){0});
}

// Without a route, reaching more states is the way to find one.
static int64_t score_of_cost(const struct climb *climb, int64_t cost) {
  if (cost < ROLLMAZE_UNREACHABLE) return NO_SCORE;
  return cost < 0 ? climb->gen->search.state_count : (cost + 1) << COST_SHIFT;
}

static int64_t score_dearest(struct climb *climb) {
  return score_of_cost(climb, search_rightly(climb));
}

static int64_t score_widest(struct climb *climb) {
  int64_t cost = search_rightly(climb);
  return cost < 0 ? score_of_cost(climb, cost)
                  : (int64_t)climb->gen->search.widest_frontier << COST_SHIFT;
}

// A mistake that leaves the answer right may yet give some square a wrong cost. This finds the one
// nearest to the goal, and returns a number that grows as it gets nearer, or 0 if there is none.
static int64_t find_wrong_square(struct climb *climb, int *right_costs, int64_t answer) {
  const struct rollmaze_case *c = climb->gen->c;
  int area = case_area(c), *costs = right_costs + area, best = 0;
  list_arrivals(&climb->gen->search, costs, area);
  struct point goal = BEFORE_GRID;
  bool has_goal = location_next(c, c->puzzle->goal, &goal);
  for (int i = 0; i < area; i++) {
    if (costs[i] == right_costs[i] || (answer >= 0 && MIN(costs[i], right_costs[i]) >= answer))
      continue;
    struct point p = square_in_order(case_size(c), i);
    int nearness = has_goal ? 2 * MAX_SIDE - steps_apart(p, goal) : 1;
    if (nearness > best) climb->latest_wrong_square = p;
    best = MAX(best, nearness);
  }
  return best;
}

// Long routes leave the most room for a mistake to matter. If the order of the moves matters too,
// the case should fool several orders, since a program's own is not known.
static int64_t score_exposure(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  int64_t right = search_rightly(climb), score = score_of_cost(climb, right);
  if (score == NO_SCORE || (right < 0 && promises_route(gen->puzzle))) return score;
  int *costs = gen_scratch(gen, 2 * (size_t)case_area(gen->c) * sizeof *costs);
  list_arrivals(&gen->search, costs, case_area(gen->c));

  struct mistake_options options = climb->options;
  int64_t orders = depends_on_move_order(climb->mistake) ? ORDERS_TO_FOOL : 1;
  for (int64_t fooled = 0; fooled < orders; fooled++, options.move_order++) {
    int64_t wrong = search(climb, climb->mistake, options);
    if (wrong < ROLLMAZE_UNREACHABLE) return score;
    if (wrong == right)
      return score | find_wrong_square(climb, costs, right) << NEARNESS_SHIFT |
             fooled << ORDERS_SHIFT;
  }
  return EXPOSED;
}

// Scores the case, and keeps it if it is no worse than the best.
static void consider(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  struct rollmaze_case *c = gen->c;
  if (climb->pins_number) {
    const struct field *field = &c->puzzle->layout.fields[climb->mistake->field];
    struct interval range = field_range(&c->puzzle->layout, field, layer_size(c));
    case_set_field(c, field, climb->mistake->change > 0 ? range.least : range.most);
  }
  if (!gen_is_valid(gen)) return;
  climb->latest_wrong_square = BEFORE_GRID;
  int64_t score = climb->score(climb);
  score = MAX(score, 0);
  if (score < climb->best_score) return;
  case_copy(&gen->best, c);
  climb->best_score = score;
  climb->wrong_square = climb->latest_wrong_square;
  int squares = gen->search.route ? (int)gen->search.path.size + 1 : 0;
  climb->route_length = MIN(squares, MOST_ROUTE);
  for (int i = 0; i < climb->route_length; i++)
    climb->route[i] = gen->search.route[(int64_t)i * squares / climb->route_length].at;
}

// Charges for making and checking one more case. Returns false if the climb is over.
static bool goes_on(struct climb *climb, int64_t reserve) {
  if (climb->work_left <= reserve || climb->best_score == EXPOSED || gen_failed(climb->gen))
    return false;
  climb->work_left -= size_area(climb->gen->sizes.largest) + 32;
  return true;
}

static bool make_start(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  bool lacks_move = climb->mistake && climb->mistake->kind == LACKS_MOVE;
  if (gen->puzzle->description->make_board && random_percent(&gen->random, 30))
    return own_family.make(gen);
  if (random_percent(&gen->random, lacks_move ? 10 : 65)) return scatter_family.make(gen);
  climb->work_left -= 2 * (int64_t)size_area(gen->sizes.largest); // for its walk and its search
  return plant_route(gen, lacks_move ? climb->mistake->move : ANY_MOVE);
}

// Changes the square at `p` or one beside it, to a wall if the puzzle has one.
static void obstruct(struct gen_state *gen, struct point p) {
  if (random_percent(&gen->random, 25))
    p = pick_point(gen, (struct point){p.x - 1, p.y - 1}, (struct point){p.x + 1, p.y + 1});
  bool takes_wall = gen->puzzle->wall != NO_SQUARE && random_percent(&gen->random, 80);
  put_square(gen->c, p, takes_wall ? gen->puzzle->wall : pick_free_letter(gen));
}

// Most changes miss the route and so change nothing, which is why some are made on it.
static void change_case(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  if (climb->wrong_square.x >= 0 && random_percent(&gen->random, 40) &&
      move_goal(gen->c, climb->wrong_square))
    return;
  bool is_on_route = climb->route_length && random_percent(&gen->random, 50);
  if (is_on_route) obstruct(gen, climb->route[random_below(&gen->random, climb->route_length)]);
  for (int changes = random_between(&gen->random, !is_on_route, 2); changes; changes--)
    edit_at_random(gen->c, &gen->random);
  // An edit may change nothing, and a search is too dear to spend on that.
  for (int try = 0; try < 16 && case_equals(gen->c, &gen->best); try++)
    edit_at_random(gen->c, &gen->random);
}

static bool run(struct climb *climb, int work) {
  struct gen_state *gen = climb->gen;
  climb->work_left = work;
  climb->best_score = NO_SCORE;
  while (goes_on(climb, work / 2))
    if (make_start(climb)) consider(climb);
  bool lacks_route = climb->best_score < 1 << COST_SHIFT && promises_route(gen->puzzle);
  if ((climb->best_score == NO_SCORE || lacks_route) && examples_family.make(gen)) consider(climb);
  if (climb->best_score == NO_SCORE) return false;
  for (;;) {
    case_copy(gen->c, &gen->best);
    if (!goes_on(climb, 0)) return true;
    change_case(climb);
    consider(climb);
  }
}

// In a sweep, a climb has to compete with all the plain cases that could be checked in its time.
static int work_in_mix(const struct gen_state *gen) {
  return is_packed(gen->c) ? CLIMB_WORK / 4 : CLIMB_WORK;
}

static bool make_dearest(struct gen_state *gen) {
  return run(&(struct climb){.gen = gen, .score = score_dearest}, work_in_mix(gen));
}

static bool make_widest(struct gen_state *gen) {
  return run(&(struct climb){.gen = gen, .score = score_widest}, work_in_mix(gen));
}

// How many climbs a mistake gets in one pass over the list. A climb against one that depends on
// the order of the moves often fails, or does not fool the order that a program has.
static uint64_t turns_of(const struct mistake *mistake) {
  return depends_on_move_order(mistake) ? 3 : 1;
}

// Finds the mistake whose turn it is, and how many turns it has had before.
static const struct mistake *take_turn(const struct mistake_list *list, uint64_t ordinal,
                                       uint64_t *turn) {
  INVARIANT(list->count); // every list has the mistakes of being off by one
  uint64_t total = turns_of(list->items);
  for (int i = 1; i < list->count; i++) total += turns_of(&list->items[i]);
  const struct mistake *mistake = list->items;
  uint64_t left = ordinal % total;
  for (; left >= turns_of(mistake); mistake++) left -= turns_of(mistake);
  *turn = ordinal / total * turns_of(mistake) + left;
  return mistake;
}

// Most mistakes show at once on a small board. The others get larger boards, and more work.
static bool expose(struct climb *climb, int work) {
  enum { SMALL_SIDE = 7, LARGER_SIDE = 14 };
  struct gen_state *gen = climb->gen;
  struct size_range sizes = gen->sizes;
  int small = SMALL_SIDE + 2 * border_width(gen->puzzle);
  narrow_sides(gen, 1, small);
  if (run(climb, work / 4) && climb->best_score == EXPOSED) return true;
  gen->sizes = sizes;
  // The order of the moves decides only ties between routes, and those need room.
  bool needs_ties = depends_on_move_order(climb->mistake);
  narrow_sides(gen, needs_ties ? LARGER_SIDE : small + 1, needs_ties ? MAX_SIDE : LARGER_SIDE);
  bool is_made = run(climb, needs_ties ? 3 * work : work);
  gen->sizes.smallest = sizes.smallest;
  return is_made;
}

// A program may make a mistake in one direction only, so the turns go through all four.
bool climb_against(struct gen_state *gen, const struct mistake *mistake, uint64_t turn, int work) {
  struct climb climb = {.gen = gen, .score = score_exposure, .mistake = mistake};
  if (__builtin_popcount(mistake->directions) > 1 && !depends_on_move_order(mistake))
    climb.options.directions = 1U << (turn + gen->seed) % DIRECTIONS;
  if (depends_on_move_order(mistake) && turn % 2)
    climb.options.move_order = random_below(&gen->random, 100);
  climb.pins_number = mistake->kind == MISREADS_NUMBER && turn % 2 == 0;
  return expose(&climb, work);
}

static bool make_exposing(struct gen_state *gen) {
  enum { MOST_EXPOSING_SIDE = 20 };
  if (!gen->mistakes) gen->mistakes = allocate(1, sizeof *gen->mistakes);
  if (!gen->mistakes->count && list_mistakes(gen->puzzle, gen->mistakes, &gen->error)) return false;
  uint64_t turn;
  const struct mistake *mistake = take_turn(gen->mistakes, gen->ordinal, &turn);
  narrow_sides(gen, 1, MOST_EXPOSING_SIDE + 2 * border_width(gen->puzzle));
  return climb_against(gen, mistake, turn, work_in_mix(gen));
}

const struct family dearest_family = {.make = make_dearest, .is_slow = true};
const struct family widest_family = {.make = make_widest, .is_slow = true};

const struct family exposing_family = {
    .name = "exposing",
    .summary = "small cases that expose each of the puzzle's mistakes in turn",
    .make = make_exposing,
    .is_slow = true,
};
