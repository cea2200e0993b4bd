// The engines cannot serve here, since they tell nothing of a search that fails.
#include "show/reach.h"

#include <stdlib.h>

#include "os/memory.h"
#include "search/dijkstra.h"

// A picture is not worth a long wait. Each move tried is a unit of work, and so is each square that
// it travels.
enum { MOST_STATES = 1 << 19, MOST_WORK = 1 << 23 };

struct search {
  struct reach *reach;
  struct rules *rules;
  const struct board *board;
  struct dijkstra dijkstra;
  int64_t work;
  uint64_t marks; // the bits of the marked squares, but for those on which the walker starts
  // If so, a change in what the walker carries is no sign that it has picked something up.
  bool changes_on_floor;
};

// Only the first 64 squares of the description have a bit.
static uint64_t bit_of(const struct puzzle *puzzle, int square) {
  int index = puzzle->square_indices[square] - 1;
  return index < 64 ? UINT64_C(1) << index : 0;
}

static void note_obstacle(struct reach *reach, const char *rule) {
  if (!rule || reach->obstacle_count == MOST_OBSTACLES) return;
  for (int i = 0; i < reach->obstacle_count; i++)
    if (strcmp(reach->obstacles[i], rule) == 0) return;
  reach->obstacles[reach->obstacle_count++] = rule;
}

static bool has_worked_enough(void *context, const struct arrival *arrival) {
  struct search *search = context;
  if (floods(search->rules->c->puzzle)) return false;
  if (search->work >= MOST_WORK) return true;
  if (!rules_is_goal(search->rules, &arrival->state, arrival->cost))
    note_obstacle(search->reach, search->rules->broken_rule);
  return false;
}

static int watch_step(void *context, const struct arrival *from, int move, struct state *to) {
  struct search *search = context;
  const struct rollmaze_case *c = search->rules->c;
  int cost = rules_step(search->rules, to, move, from->cost);
  search->work += 1 + steps_apart(to->at, from->state.at);
  if (cost == RM_ILLEGAL) note_obstacle(search->reach, search->rules->broken_rule);
  search->changes_on_floor |=
      changes_carried(&from->state, to) && case_square(c, to->at) == c->puzzle->floor;
  return cost;
}

static void cover_squares(struct search *search, const struct arrival *arrival) {
  const struct rollmaze_case *c = search->rules->c;
  struct rm_label label = {0};
  if (c->puzzle->description->label)
    label = rules_label(search->rules, &arrival->state, arrival->cost);
  struct point second = second_square(&arrival->state, &label);
  int *cost = &search->reach->costs[arrival->state.at.y * c->grid.width + arrival->state.at.x];
  if (!grid_is_open(&search->reach->squares, arrival->state.at) || arrival->cost < *cost)
    *cost = arrival->cost;
  grid_set(&search->reach->squares, arrival->state.at, true);
  grid_set(&search->reach->squares, second, true);
  if (arrival->parent == NO_ARRIVAL) search->marks &= ~bit_of(c->puzzle, case_square(c, second));
}

// The bit of the square that an arrival's last move has found, if that is a mark or is picked up.
static uint64_t find_of(const struct search *search, const struct arrival *to) {
  const struct puzzle *puzzle = search->rules->c->puzzle;
  const struct state from = dijkstra_arrival(&search->dijkstra, to->parent).state;
  int square = case_square(search->rules->c, to->state.at);
  bool is_picked_up = search->board->styles[square] == LETTERED && !search->changes_on_floor &&
                      changes_carried(&from, &to->state) && !is_numeral(puzzle, square);
  return is_picked_up ? bit_of(puzzle, square) : bit_of(puzzle, square) & search->marks;
}

// Returns the number of steps to the nearest goal if nothing were in the way, or 0 with no goal.
static int distance_to_goal(const struct board *board, struct point p) {
  int least = -1;
  for (int i = 0; i < board->mark_count; i++) {
    struct point goal = board->marks[i].at;
    int distance = steps_apart(goal, p);
    if ((least < 0 || distance < least) &&
        location_contains(board->c, board->c->puzzle->goal, goal))
      least = distance;
  }
  return MAX(least, 0);
}

// The greater the better. From the high bits down: finds, nearness to a goal, and the cost.
static int64_t progress_of(const struct search *search, const struct arrival *arrival,
                           uint64_t finds) {
  int64_t distance = distance_to_goal(search->board, arrival->state.at);
  bool has_target = search->marks || finds || search->rules->c->puzzle->goal.type;
  return ((int64_t)__builtin_popcountll(finds) << 48) - (distance << 32) +
         (has_target ? -arrival->cost : arrival->cost);
}

// Returns the arrival with the most progress. A parent comes before its children in the list.
static int survey_arrivals(struct search *search) {
  const struct dijkstra *dijkstra = &search->dijkstra;
  uint64_t *finds = allocate((size_t)dijkstra->arrivals.count, sizeof *finds);
  int best = 0;
  int64_t most = INT64_MIN;
  for (int i = 0; i < dijkstra->arrivals.count; i++) {
    struct arrival arrival = dijkstra_arrival(dijkstra, i);
    cover_squares(search, &arrival);
    finds[i] = arrival.parent == NO_ARRIVAL ? 0 : finds[arrival.parent] | find_of(search, &arrival);
    if (dijkstra->arrivals.items[i].is_replaced) continue;
    search->reach->state_count++;
    int64_t progress = progress_of(search, &arrival, finds[i]);
    if (progress > most) most = progress, best = i;
  }
  free(finds);
  return best;
}

// Returns the arrival at a goal that is reached last, or else the first start.
static int survey_flood(struct search *search) {
  const struct rollmaze_case *c = search->rules->c;
  struct reach *reach = search->reach;
  int last = 0, greatest = -1;
  survey_arrivals(search);
  for (struct point p = BEFORE_GRID; location_next(c, c->puzzle->goal, &p);)
    reach->goals_reached += grid_is_open(&reach->squares, p);
  for (int i = 0; i < search->dijkstra.arrivals.count; i++) {
    const struct arrival arrival = dijkstra_arrival(&search->dijkstra, i);
    if (arrival.cost > greatest && arrival.cost == cost_at(reach, arrival.state.at) &&
        location_contains(c, c->puzzle->goal, arrival.state.at))
      greatest = arrival.cost, last = i;
  }
  return last;
}

void reach_search(struct reach *reach, struct rules *rules, const struct board *board) {
  const struct rollmaze_case *c = rules->c;
  struct search search = {.reach = reach, .rules = rules, .board = board};
  for (int i = board->end_count; i < board->mark_count; i++)
    search.marks |= bit_of(c->puzzle, board->marks[i].square);
  for (int i = 0; i < c->puzzle->square_count; i++)
    if (c->puzzle->squares[i].roles & IS_START)
      search.marks &= ~bit_of(c->puzzle, c->puzzle->squares[i].value);

  int64_t result = dijkstra_run(
      &search.dijkstra, rules,
      &(struct dijkstra_options){
          .hooks = {.finishes = has_worked_enough, .step = watch_step},
          .context = &search,
          .most_cost = cost_limit(c->puzzle),
          .most_arrivals = floods(c->puzzle) ? MAX(MOST_STATES, 2 * case_area(c)) : MOST_STATES});
  reach->is_complete = result == ROLLMAZE_UNREACHABLE;
  reach->meets_cost_limit = search.dijkstra.meets_cost_limit;
  reach->start = BEFORE_GRID;
  grid_reset(&reach->squares, c->grid.width, c->grid.height, false);
  reach->costs = allocate((size_t)case_area(c), sizeof *reach->costs);
  if (result == SEARCH_NO_MEMORY) {
    error_no_memory(&rules->error);
  } else if (search.dijkstra.arrivals.count) {
    int first = dijkstra_write_path(&search.dijkstra,
                                    (floods(c->puzzle) ? survey_flood : survey_arrivals)(&search),
                                    &reach->path);
    reach->start = dijkstra_arrival(&search.dijkstra, first).state.at;
  }
  dijkstra_free(&search.dijkstra);
}

void reach_free(struct reach *reach) {
  text_free(&reach->path);
  grid_free(&reach->squares);
  free(reach->costs);
}
