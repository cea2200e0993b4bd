#include "show/route.h"

struct state route_step(const struct route *route, struct state state, size_t step) {
  const char *letters = route->c->puzzle->move_letters;
  rules_step(route->rules, &state, (int)(strchr(letters, route->path[step]) - letters), 0);
  return state;
}

struct rm_label route_label(const struct route *route, const struct state *state) {
  return rules_label(route->rules, state, 0);
}

struct route route_from(struct rules *rules, const struct rollmaze_case *c, const char *path) {
  rules_open(rules, c);
  struct route route = {.rules = rules, .c = c, .path = path, .steps = path ? strlen(path) : 0};
  bool reached[MAX_MARKS] = {[START] = true};
  struct route_leg leg = route_whole(&route);
  while (leg.end < route.steps) {
    leg.to = route_step(&route, leg.to, leg.end++);
    int mark = case_mark_at(c, leg.to.at);
    bool is_new = mark != NO_MARK && !reached[mark];
    if (is_new) reached[mark] = true;
    if (!is_new && leg.end < route.steps) continue;
    route.legs[route.leg_count++] = leg;
    leg = (struct route_leg){.begin = leg.end, .end = leg.end, .from = leg.to, .to = leg.to};
  }
  return route;
}

struct route_leg route_whole(const struct route *route) {
  struct state start = {0};
  rules_next_start(route->rules, &(struct point){-1, 0}, &start);
  if (!route->leg_count) return (struct route_leg){.from = start, .to = start};
  return (struct route_leg){
      .end = route->steps, .from = start, .to = route->legs[route->leg_count - 1].to};
}

int route_labels(const struct route *route, struct rm_label labels[MAX_LABELS]) {
  struct state state = route_whole(route).from;
  int count = 0;
  labels[count++] = route_label(route, &state);
  for (size_t step = 0; step < route->steps && count < MAX_LABELS; step++) {
    state = route_step(route, state, step);
    struct rm_label label = route_label(route, &state);
    int i = 0;
    while (i < count && labels[i].glyph != label.glyph) i++;
    if (i == count) labels[count++] = label;
  }
  return count;
}

void route_describe(const struct route *route, struct text *out) {
  const struct rollmaze_case *c = route->c;
  text_printf(out, "%s, %d wide and %d high", c->puzzle->title, c->grid.width, c->grid.height);
  for (int i = 0; i < order_length(c->puzzle); i++)
    text_printf(out, "%s%c", i ? "" : ", order ", c->puzzle->marks[c->order[i]].letter);
  if (route->path)
    text_printf(out, ": %zu step%s", route->steps, route->steps == 1 ? "" : "s");
  else
    text_add_string(out, ": no route");
}

static void describe_state(const struct route *route, const struct state *state, struct text *out) {
  text_printf(out, " at row %d, column %d: %s", state->at.y + 1, state->at.x + 1,
              route_label(route, state).text);
}

void route_describe_start(const struct route *route, struct text *out) {
  struct route_leg whole = route_whole(route);
  text_add_string(out, "Start");
  describe_state(route, &whole.from, out);
}

void leg_describe_steps(const struct route_leg *leg, struct text *out) {
  if (leg->end == leg->begin + 1)
    text_printf(out, "Step %zu", leg->end);
  else
    text_printf(out, "Steps %zu-%zu", leg->begin + 1, leg->end);
}

void leg_describe(const struct route *route, const struct route_leg *leg, struct text *out) {
  int mark = case_mark_at(route->c, leg->to.at);
  leg_describe_steps(leg, out);
  text_printf(out, " to %s", mark == NO_MARK ? "the end" : route->c->puzzle->marks[mark].name);
  describe_state(route, &leg->to, out);
}
