// Dijkstra's algorithm by the puzzle's own rules, which keeps every state that it comes to. The
// engines cannot serve here: they tell nothing of a search that fails.
#include "show/reach.h"

#include <stdlib.h>

#include "search/frontier.h"
#include "search/modes.h"

// A picture is not worth a long wait. Each move tried is a unit of work, and so is each square that
// it travels.
enum { MOST_STATES = 1 << 19, MOST_WORK = 1 << 23 };

// The cheapest known way to a state.
struct node {
  int cost, parent; // a start has no parent, which is -1
  uint64_t finds;   // the squares found on the way, as bits from bit_of
  char move;
};

struct search {
  struct reach *reach;
  struct rules *rules;
  const struct board *board;
  // The second table numbers the states, as modes that are made of a column, a row and a mode.
  struct modes modes, states;
  struct buffer nodes;
  struct frontier frontier;
  int64_t work;
  uint64_t marks; // the bits of the marked squares, but for those on which the walker starts
  // If so, a change in what the walker carries is no sign that it has picked something up.
  bool changes_on_floor;
};

static struct node *node_of(const struct search *search, int index) {
  return (struct node *)search->nodes.bytes + index;
}

static struct state state_of(const struct search *search, int index) {
  const int *key = modes_carried(&search->states, (uint32_t)index);
  struct state state = {.at = {key[0], key[1]}};
  memcpy(state.carried, modes_carried(&search->modes, (uint32_t)key[2]), sizeof state.carried);
  return state;
}

// Only the first 64 squares of the description have a bit.
static uint64_t bit_of(const struct puzzle *puzzle, int square) {
  int index = puzzle->square_indices[square] - 1;
  return index < 64 ? UINT64_C(1) << index : 0;
}

// Notes a way to a state, unless one as cheap is known. Returns false when memory runs out.
static bool arrive(struct search *search, const struct state *state, struct node way) {
  int known = (int)search->states.count, mode = modes_number(&search->modes, state->carried);
  int index = modes_number(&search->states, (int[RM_MAX_CARRIED]){state->at.x, state->at.y, mode});
  size_t size = (size_t)known * sizeof way;
  if (mode < 0 || index < 0 || !buffer_reserve(&search->nodes, size + sizeof way, size))
    return false;
  if (index < known && node_of(search, index)->cost <= way.cost) return true;
  *node_of(search, index) = way;

  struct rm_label label = {0};
  if (search->rules->c->puzzle->description->label)
    label = rules_label(search->rules, state, way.cost);
  struct point second = second_square(state, &label);
  grid_set(&search->reach->squares, state->at, true);
  grid_set(&search->reach->squares, second, true);
  if (way.parent < 0)
    search->marks &= ~bit_of(search->rules->c->puzzle, case_square(search->rules->c, second));
  return frontier_add(&search->frontier,
                      (struct reached){.cost = way.cost, .node = (uint32_t)index});
}

static void note_obstacle(struct reach *reach, const char *rule) {
  if (!rule || reach->obstacle_count == MOST_OBSTACLES) return;
  for (int i = 0; i < reach->obstacle_count; i++)
    if (strcmp(reach->obstacles[i], rule) == 0) return;
  reach->obstacles[reach->obstacle_count++] = rule;
}

static uint64_t find_of(struct search *search, const struct state *from, const struct state *to) {
  const struct puzzle *puzzle = search->rules->c->puzzle;
  int square = case_square(search->rules->c, to->at);
  enum square_style style = search->board->styles[square];
  bool changes = changes_carried(from, to);
  search->changes_on_floor |= changes && square == puzzle->floor;
  bool is_picked_up = style == LETTERED && changes && !is_numeral(puzzle, square);
  return is_picked_up ? bit_of(puzzle, square) : bit_of(puzzle, square) & search->marks;
}

static bool expand(struct search *search, int index) {
  struct rules *rules = search->rules;
  const struct puzzle *puzzle = rules->c->puzzle;
  const struct node node = *node_of(search, index);
  const struct state from = state_of(search, index);
  if (!rules_is_goal(rules, &from, node.cost)) note_obstacle(search->reach, rules->broken_rule);
  for (int move = 0; move < puzzle->move_count; move++) {
    struct state to = from;
    int cost = rules_step(rules, &to, move, node.cost);
    search->work += 1 + abs(to.at.x - from.at.x) + abs(to.at.y - from.at.y);
    if (cost == RM_ILLEGAL) {
      note_obstacle(search->reach, rules->broken_rule);
    } else if (cost > cost_limit(puzzle) - node.cost) {
      search->reach->meets_cost_limit = true;
    } else {
      struct node way = {.cost = node.cost + cost,
                         .parent = index,
                         .finds = node.finds | find_of(search, &from, &to),
                         .move = puzzle->move_letters[move]};
      if (!arrive(search, &to, way)) return false;
    }
  }
  return true;
}

static bool explore(struct search *search) {
  struct point square = BEFORE_GRID;
  struct state state;
  for (int cost; (cost = rules_next_start(search->rules, &square, &state)) != RM_ILLEGAL;) {
    if (search->states.count >= MOST_STATES) return true;
    if (!arrive(search, &state, (struct node){.cost = cost, .parent = -1})) return false;
  }
  for (struct reached next; frontier_take(&search->frontier, &next);) {
    if (search->states.count >= MOST_STATES || search->work >= MOST_WORK) return true;
    if (next.cost == node_of(search, (int)next.node)->cost && !expand(search, (int)next.node))
      return false;
  }
  search->reach->is_complete = !search->rules->error.status;
  return true;
}

// Returns the number of steps to the nearest goal if nothing were in the way, or 0 with no goal.
static int distance_to_goal(const struct board *board, struct point p) {
  int least = -1;
  for (int i = 0; i < board->mark_count; i++) {
    struct point goal = board->marks[i].at;
    int distance = abs(goal.x - p.x) + abs(goal.y - p.y);
    if ((least < 0 || distance < least) && board->c->puzzle->goal.type &&
        location_contains(board->c, board->c->puzzle->goal, goal))
      least = distance;
  }
  return MAX(least, 0);
}

// The greater the better. From the high bits down: finds, nearness to a goal, and the cost.
static int64_t progress_of(const struct search *search, int index) {
  const struct node *node = node_of(search, index);
  uint64_t finds = search->changes_on_floor ? node->finds & search->marks : node->finds;
  int64_t distance = distance_to_goal(search->board, state_of(search, index).at);
  bool has_aim = search->marks || finds || search->rules->c->puzzle->goal.type;
  return ((int64_t)__builtin_popcountll(finds) << 48) - (distance << 32) +
         (has_aim ? -node->cost : node->cost);
}

static void write_best_route(struct search *search) {
  int best = 0;
  int64_t most = progress_of(search, 0);
  for (int i = 1; i < (int)search->states.count; i++) {
    int64_t progress = progress_of(search, i);
    if (progress <= most) continue;
    most = progress;
    best = i;
  }
  size_t length = 0;
  for (int i = best; node_of(search, i)->parent >= 0; i = node_of(search, i)->parent) length++;
  char *out = text_room(&search->reach->path, length);
  if (!out) return;
  text_end(&search->reach->path, out += length);
  for (; length--; best = node_of(search, best)->parent) *--out = node_of(search, best)->move;
  search->reach->start = state_of(search, best).at;
}

void reach_search(struct reach *reach, struct rules *rules, const struct board *board) {
  const struct rollmaze_case *c = rules->c;
  struct search search = {.reach = reach, .rules = rules, .board = board};
  for (int i = 0; i < board->mark_count; i++)
    if (board->marks[i].square != NO_SQUARE)
      search.marks |= bit_of(c->puzzle, board->marks[i].square);
  for (int i = 0; i < c->puzzle->square_count; i++)
    if (c->puzzle->squares[i].roles & IS_START)
      search.marks &= ~bit_of(c->puzzle, c->puzzle->squares[i].value);

  reach->start = BEFORE_GRID;
  bool has_memory =
      grid_reset(&reach->squares, c->grid.width, c->grid.height, false) && explore(&search);
  reach->state_count = (int)search.states.count;
  if (has_memory && reach->state_count) write_best_route(&search);
  if (!has_memory || reach->path.failed) error_no_memory(&rules->error);
  modes_free(&search.modes);
  modes_free(&search.states);
  buffer_free(&search.nodes);
  frontier_free(&search.frontier);
}

void reach_free(struct reach *reach) {
  text_free(&reach->path);
  grid_free(&reach->squares);
}
