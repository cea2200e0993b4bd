#include "show/prose.h"

#include <inttypes.h>

#include "base/utf8.h"

static void add_quoted(struct text *out, const char *text) { write_between(out, "\"", text, "\""); }

void add_move(struct text *out, const struct move *move) {
  text_printf(out, *move->name ? "%c (%s)" : "%c%s", move->letter, move->name);
}

void add_place(struct text *out, const struct rollmaze_case *c, struct point p) {
  const int rows = layer_size(c).y;
  if (has_layers(&c->puzzle->layout)) text_printf(out, "layer %d, ", p.y / rows + 1);
  text_printf(out, "row %d, column %d", p.y % rows + 1, p.x + 1);
}

// ---- The heading ----

// Points are left out, since the board shows them, unless they are neither of its ends.
static bool is_told(const struct puzzle *puzzle, const struct field *field) {
  if (field->type != FIELD_ROW && field->type != FIELD_COLUMN)
    return field_is_variable(field) || field->type == FIELD_ORDER;
  return !(puzzle->start.type == AT_POINT && puzzle->start.index == field->slot) &&
         !(puzzle->goal.type == AT_POINT && puzzle->goal.index == field->slot);
}

static void describe_fields(const struct rollmaze_case *c, struct text *out) {
  const struct layout *layout = &c->puzzle->layout;
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (!is_told(c->puzzle, field)) continue;
    if (!i || strcmp(field->name, field[-1].name) != 0) {
      text_add_string(out, ", ");
      write_printable(out, field->name);
      if (field_is_numeral(field)) text_add_string(out, " =");
    }
    text_add_string(out, " ");
    if (field->type == FIELD_ORDER) {
      for (int nth = 0; nth < layout->order_length; nth++)
        text_add_printable(out, &layout->order[c->order[nth] - 1], 1);
    } else if (field->type == FIELD_WORD) {
      struct choice word = field_word(field, case_field(c, field));
      text_add_printable(out, word.text, (size_t)word.length);
    } else {
      text_printf(out, "%d", case_field(c, field));
    }
  }
}

static void describe_total(const struct route *route, struct text *out) {
  size_t steps = route_steps(route);
  int64_t cost = route->whole.to.spent;
  text_printf(out, ": %zu step%s", steps, plural(steps));
  if (route->costs_differ || cost != (int64_t)steps)
    text_printf(out, ", total cost %" PRId64, cost);
  const struct answer_template *answer = &route->c->puzzle->answer;
  for (int i = 0; route->finishes && i < answer->part_count; i++)
    if (answer->parts[i].placeholder == COST_NUMBER && answer->parts[i].added)
      text_printf(out, ", answer %" PRId64, cost + answer->parts[i].added);
}

static void describe_flood(const struct route *route, struct text *out) {
  const int goals = count_goal_squares(route->c), reached = route->reach->goals_reached;
  text_printf(out, ": %d of %d goal%s reached", reached, goals, plural((uint64_t)goals));
  if (reached == goals && route->c->puzzle->description->objective == RM_GREATEST_COST)
    text_printf(out, ", at a cost of at most %" PRId64, reached ? route->whole.to.spent : 0);
}

void describe_case(const struct route *route, struct text *out) {
  const struct rollmaze_case *c = route->c;
  write_printable(out, c->puzzle->title);
  text_printf(out, ", %d wide and %d high", c->grid.width, layer_size(c).y);
  if (has_layers(&c->puzzle->layout))
    text_printf(out, ", in %d layer%s", case_layers(c), plural((uint64_t)case_layers(c)));
  describe_fields(c, out);
  if (shows_costs(route))
    describe_flood(route, out);
  else if (route->reach)
    text_add_string(out, ": no route");
  else if (route->fault.type)
    text_add_string(out, ": an illegal route");
  else if (route->has_start && !route->finishes)
    text_add_string(out, ": an unfinished route");
  else if (route->has_start)
    describe_total(route, out);
}

// ---- The route ----

void describe_walker(const struct route *route, const struct cursor *cursor, struct text *out) {
  struct rm_label label = route_label(route, cursor);
  add_place(out, route->c, cursor->state.at);
  if (*label.text) text_add_string(out, ": ");
  write_printable(out, label.text);
}

void describe_start(const struct route *route, struct text *out) {
  if (!route->has_start) {
    text_add_string(out, route->rules->error.status ? "The route cannot be drawn."
                                                    : "The rules let the walker start nowhere.");
    return;
  }
  text_add_string(out, "Start at ");
  describe_walker(route, &route->whole.from, out);
  if (route->whole.from.spent) text_printf(out, " (cost %" PRId64 ")", route->whole.from.spent);
}

void describe_steps(const struct route_section *section, struct text *out) {
  if (section_steps(section) == 1)
    text_printf(out, "Step %zu", section->to.step);
  else
    text_printf(out, "Steps %zu-%zu", section->from.step + 1, section->to.step);
}

// A kind of several squares gets the letter too, as in "key a".
static void name_square(const struct board *board, struct point p, struct text *out) {
  const struct puzzle *puzzle = board->c->puzzle;
  int square = case_square(board->c, p);
  const struct rm_squares *kind = square_kind(puzzle, square);
  struct symbol symbol = square_symbol(puzzle, square);
  write_printable(out, kind->name);
  if (strcmp(kind->letters, symbol.text) != 0) text_printf(out, " %s", symbol.text);
}

void describe_section(const struct route *route, const struct route_section *section,
                      struct text *out) {
  struct point p = section->to.state.at;
  enum square_style style = style_at(route->board, p);
  bool is_last = section->to.step == route_steps(route);
  describe_steps(section, out);
  if (end_at(route->board, p)) {
    bool is_goal = location_contains(route->c, route->c->puzzle->goal, p);
    text_add_string(out, is_goal ? " to goal at " : " to start at ");
  } else if (style == MARKED || !is_last) {
    text_add_string(out, " to ");
    name_square(route->board, p, out);
    text_add_string(out, " at ");
  } else {
    text_add_string(out, route->finishes ? " to the end at " : " to ");
  }
  describe_walker(route, &section->to, out);
}

void describe_glyph(const struct rm_label *label, struct text *out) {
  write_printable(out, label->colour  ? label->colour
                       : *label->text ? label->text
                                      : "various states");
}

// ---- The outcome ----

static void describe_obstacle(const struct route *route, struct text *out) {
  const struct fault *fault = &route->fault;
  if (!grid_contains(&route->c->grid, fault->to)) {
    text_add_string(out, "It leaves the grid");
  } else if (same_point(fault->to, fault->from)) {
    text_add_string(out, "The rules do not allow that move there");
  } else {
    bool is_floor = case_square(route->c, fault->to) == route->c->puzzle->floor;
    text_add_string(out, is_floor ? "The rules do not let it go to " : "It runs into ");
    add_place(out, route->c, fault->to);
    text_add_string(out, " (");
    name_square(route->board, fault->to, out);
    text_add_string(out, ")");
  }
}

static void describe_fault(const struct route *route, struct text *out) {
  const struct fault *fault = &route->fault;
  if (fault->type == ILLEGAL_START) {
    text_add_string(out, "The rules do not let a route start in that way.\n");
    return;
  }
  text_printf(out, "Step %zu is illegal: ", fault->step);
  add_move(out, route_move(route, fault->step - 1));
  text_add_string(out, " from ");
  add_place(out, route->c, fault->from);
  text_add_string(out, ".\n");
  if (fault->rule) {
    text_add_string(out, "It breaks the rule ");
    add_quoted(out, fault->rule);
  } else if (fault->type == TOO_DEAR) {
    text_printf(out, "A route may cost at most %d", cost_limit(route->c->puzzle));
  } else if (fault->type == ENDS_ELSEWHERE) {
    text_add_string(out, "By the rules that move ends at ");
    add_place(out, route->c, fault->to);
  } else {
    describe_obstacle(route, out);
  }
  text_add_string(out, ".\n");
}

static void describe_ending(const struct route *route, struct text *out) {
  const struct location goal = route->c->puzzle->goal;
  text_add_string(out, "No move is illegal, but the route does not finish");
  if (route->unmet_rule) {
    text_add_string(out, ".\nIts end breaks the rule ");
    add_quoted(out, route->unmet_rule);
  } else if (goal.type && !location_contains(route->c, goal, route->whole.to.state.at)) {
    text_add_string(out, ": it stops away from the goal");
  }
  text_add_string(out, ".\n");
}

// Like marks stand together in the board's list, and are counted.
static void list_marks_out_of_reach(const struct route *route, struct text *out) {
  const struct board *board = route->board;
  const struct board_mark *end = board->marks + board->mark_count;
  bool has_any = false;
  for (const struct board_mark *mark = board->marks, *next; mark < end; mark = next) {
    int count = 0;
    for (next = mark; next < end && strcmp(next->symbol, mark->symbol) == 0; next++)
      count += is_out_of_reach(route->reach, next->at);
    if (!count || board->has_more_marks) continue;
    text_add_string(out, has_any ? ", " : "Out of reach: ");
    write_printable(out, mark->name);
    text_printf(out, " [%s]", mark->symbol);
    if (next - mark > 1) text_printf(out, " (%d of %d)", count, (int)(next - mark));
    has_any = true;
  }
  if (has_any) text_add_string(out, ".\n");
}

static void describe_reach(const struct route *route, struct text *out) {
  const struct reach *reach = route->reach;
  if (route_steps(route))
    text_add_string(out, shows_costs(route)
                             ? "This route leads to a goal that is reached last.\n"
                             : "No route finishes. This one shows how far a legal route gets.\n");
  if (!reach->is_complete)
    text_printf(out, "Only the nearest %d states were tried, so another may get further.\n",
                reach->state_count);
  list_marks_out_of_reach(route, out);
  for (int i = 0; i < reach->obstacle_count; i++) {
    text_add_string(out, "In the way: the rule ");
    add_quoted(out, reach->obstacles[i]);
    text_add_string(out, ".\n");
  }
  if (reach->meets_cost_limit)
    text_printf(out, "In the way: a route may cost at most %d.\n", cost_limit(route->c->puzzle));
}

void describe_outcome(const struct route *route, struct text *out) {
  if (route->rules->error.status) {
    write_printable(out, route->rules->error.message);
    text_add_string(out, "\n");
  } else if (!route->has_start) {
    return;
  } else if (route->reach) {
    describe_reach(route, out);
  } else if (route->fault.type) {
    describe_fault(route, out);
  } else if (!route->finishes) {
    describe_ending(route, out);
  } else if (route->is_checked) {
    text_add_string(out, "The route is legal, and it finishes.\n");
  } else if (!route_steps(route)) {
    text_add_string(out, "The start is a goal, so no move is needed.\n");
  }
}
