#include "show/route.h"

#include <stdlib.h>

#include "show/layer_plan.h"

const struct move *route_move(const struct route *route, size_t step) {
  const struct puzzle *puzzle = route->c->puzzle;
  return &puzzle->moves[strchr(puzzle->move_letters, route->path[step]) - puzzle->move_letters];
}

static int step_by_rules(const struct route *route, struct cursor *cursor) {
  int move = (int)(route_move(route, cursor->step++) - route->c->puzzle->moves);
  int cost = rules_step(route->rules, &cursor->state, move, (int)cursor->spent);
  if (cost != RM_ILLEGAL) cursor->spent += cost;
  return cost;
}

static struct cursor cursor_at_waypoint(const struct route *route, size_t step) {
  return (struct cursor){step, route->waypoints[step].state, route->waypoints[step].spent};
}

int route_advance(const struct route *route, struct cursor *cursor) {
  if (!route->waypoints) return step_by_rules(route, cursor);
  int64_t before = cursor->spent;
  *cursor = cursor_at_waypoint(route, cursor->step + 1);
  return (int)(cursor->spent - before);
}

struct rm_label route_label(const struct route *route, const struct cursor *cursor) {
  struct state state = cursor->state;
  if (route->c != route->rules->c) state.at = stacked_square(route->rules->c, state.at);
  return rules_label(route->rules, &state, (int)MIN(cursor->spent, INT32_MAX));
}

struct point fault_square(const struct route *route) {
  const struct fault *fault = &route->fault;
  if (route->waypoints && fault->step <= route_steps(route))
    return route->waypoints[fault->step].state.at;
  return grid_contains(&route->c->grid, fault->to) ? fault->to : fault->from;
}

bool has_squares_out_of_reach(const struct route *route) {
  for (struct point p = {0, 0}; route->reach && p.y < route->c->grid.height; p.y++)
    for (p.x = 0; p.x < route->c->grid.width; p.x++) {
      enum square_style style = style_at(route->board, p);
      if (is_out_of_reach(route->reach, p) && style != BETWEEN_LAYERS && style != PLAIN_WALL &&
          style != MARKED && !end_at(route->board, p))
        return true;
    }
  return false;
}

// ---- Trying the route by the rules ----

// Takes the cursor to the end of the path, or to the last state before a fault.
static struct fault follow(const struct route *route, struct cursor *cursor) {
  while (route->path[cursor->step]) {
    struct cursor next = *cursor;
    int cost = step_by_rules(route, &next);
    struct fault fault = {.step = next.step, .from = cursor->state.at, .to = next.state.at};
    if (cost == RM_ILLEGAL) {
      fault.type = ILLEGAL_MOVE;
      fault.to = route->rules->refused_at;
      fault.rule = route->rules->broken_rule;
    } else if (route->waypoints && !same_point(fault.to, route->waypoints[next.step].state.at)) {
      fault.type = ENDS_ELSEWHERE;
      fault.rule = route->rules->broken_rule;
    } else if (next.spent > cost_limit(route->c->puzzle)) {
      fault.type = TOO_DEAR;
    }
    if (fault.type) return fault;
    *cursor = next;
  }
  return (struct fault){.type = NO_FAULT};
}

// Whether a route that starts from `start` is the one that is meant, as far as that is known.
static bool may_start(const struct route *route, const struct state *start) {
  if (route->waypoints)
    return same_point(start->at, route->waypoints[0].state.at) &&
           !changes_carried(start, &route->waypoints[0].state);
  return !route->reach || same_point(start->at, route->reach->start);
}

// Of several starts it takes the cheapest from which the route finishes, as rules_replay does, or
// else the one from which most moves are legal.
static void try_each_start(struct route *route) {
  struct point square = BEFORE_GRID;
  struct cursor from = {0};
  while ((from.spent = rules_next_start(route->rules, &square, &from.state)) != RM_ILLEGAL) {
    if (!may_start(route, &from.state)) continue;
    struct cursor to = from;
    struct fault fault = follow(route, &to);
    bool finishes = !fault.type && to.spent <= cost_limit(route->c->puzzle) &&
                    rules_is_goal(route->rules, &to.state, (int)to.spent);
    bool is_better = finishes ? !route->finishes || to.spent < route->whole.to.spent
                              : to.step > route->whole.to.step;
    if (route->has_start && !is_better) continue;
    route->has_start = true;
    route->whole = (struct route_section){from, to};
    route->fault = fault;
    route->finishes = finishes;
    route->unmet_rule = fault.type || finishes ? NULL : route->rules->broken_rule;
  }
}

static void take_waypoints(struct route *route) {
  route->whole = (struct route_section){cursor_at_waypoint(route, 0),
                                        cursor_at_waypoint(route, strlen(route->path))};
  struct point start = route->whole.from.state.at;
  if (!route->has_start)
    route->fault = (struct fault){.type = ILLEGAL_START, .from = start, .to = start};
  route->has_start = true;
}

static bool is_well_formed(const struct route *route) {
  const struct puzzle *puzzle = route->c->puzzle;
  size_t steps = strspn(route->path, puzzle->move_letters);
  for (size_t i = 0; route->waypoints && i <= steps; i++) {
    const struct state *state = &route->waypoints[i].state;
    if (!grid_contains(&route->c->grid, state->at) ||
        carried_out_of_range(puzzle, state->carried) >= 0)
      return false;
  }
  return !route->path[steps];
}

// ---- What the pictures need to know ----

// Cuts the text back to the clauses that it shares with the other.
static void keep_common_clauses(char *text, const char *other) {
  size_t kept = 0;
  for (size_t i = 0;; i++) {
    if ((!text[i] || text[i] == ',') && (!other[i] || other[i] == ',')) kept = i;
    if (!text[i] || text[i] != other[i]) break;
  }
  text[kept] = '\0';
}

static void note_label(struct route *route, const struct cursor *cursor) {
  struct rm_label label = route_label(route, cursor);
  route->has_second_square |= label.dx || label.dy;
  route->is_in_two_pieces |= abs(label.dx) + abs(label.dy) > 1;
  int i = 0;
  while (i < route->label_count && route->labels[i].glyph != label.glyph) i++;
  if (i == route->label_count) route->labels[route->label_count++] = label;
  keep_common_clauses(route->labels[i].text, label.text);
}

// Returns whether what the walker carries changes only on special squares, as when it takes a key.
static bool survey_moves(struct route *route) {
  bool picks_up = route->board->styles[route->c->puzzle->floor] == PLAIN_FLOOR;
  struct cursor cursor = route->whole.from;
  note_label(route, &cursor);
  for (int first_cost = 0; cursor.step < route_steps(route);) {
    struct state from = cursor.state, *to = &cursor.state;
    int cost = route_advance(route, &cursor);
    if (cursor.step == 1) first_cost = cost;
    route->costs_differ |= cost != first_cost;
    route->dearest_move = MAX(route->dearest_move, cost);
    route->has_jumps |= steps_apart(to->at, from.at) > 1 ||
                        to->at.y / route->rules->layer_rows != from.at.y / route->rules->layer_rows;
    route->has_slanting_moves |= to->at.x != from.at.x && to->at.y != from.at.y;
    if (changes_carried(&from, to) && style_at(route->board, to->at) == PLAIN_FLOOR)
      picks_up = false;
    // Labels are slow to make, and only a puzzle's own can depend on more than what is carried.
    if (changes_carried(&from, to) || route->c->puzzle->description->label)
      note_label(route, &cursor);
  }
  return picks_up && !route->has_second_square;
}

static bool is_new_mark(const struct route *route, struct point p) {
  if (style_at(route->board, p) != MARKED && !end_at(route->board, p)) return false;
  if (location_contains(route->c, route->c->puzzle->start, p)) return false;
  for (int i = 0; i < route->section_count; i++)
    if (same_point(route->sections[i].to.state.at, p)) return false;
  return !same_point(p, second_square(&route->whole.from.state, &route->labels[0]));
}

static void divide_into_sections(struct route *route, bool picks_up) {
  struct route_section section = {route->whole.from, route->whole.from};
  while (section.to.step < route_steps(route)) {
    struct state before = section.to.state;
    route_advance(route, &section.to);
    struct point p = section.to.state.at;
    bool is_pickup = picks_up && changes_carried(&before, &section.to.state) &&
                     style_at(route->board, p) != MARKED;
    bool ends = route->section_count < MAX_SECTIONS - 1 && (is_pickup || is_new_mark(route, p));
    if (!ends && section.to.step < route_steps(route)) continue;
    route->sections[route->section_count++] = section;
    section.from = section.to;
  }
}

void route_replay(struct route *route, struct rules *rules, const struct board *board,
                  const struct picture *picture, const struct reach *reach) {
  const struct route empty = {
      .rules = rules, .c = rules->c, .board = board, .path = "", .drawn = route};
  *route = empty;
  route->reach = reach;
  route->is_checked = picture->is_checked;
  route->path = reach ? text_string(&reach->path) : picture->path;
  route->waypoints = reach ? NULL : picture->waypoints;
  if (!is_well_formed(route))
    error_set(&rules->error, STATUS_BAD_INPUT,
              "the route has a move or a state that the puzzle does not have");
  try_each_start(route);
  if (!rules->error.status && route->waypoints) take_waypoints(route);
  if (!rules->error.status && route->has_start) divide_into_sections(route, survey_moves(route));
  if (rules->error.status) *route = empty;
}
