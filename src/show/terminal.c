// For a terminal: a heading, the board, and the route leg by leg.
#include "show/terminal.h"

#include "show/show.h"

enum { STEPS_A_ROW = 35, MOST_ROWS_A_LEG = 3 };

// Backgrounds, so that black and white show on any terminal.
static const char *escape_for(const char *colour) {
  static const char *const escapes[][2] = {
      {"black", "97;40"}, {"red", "97;41"},     {"green", "30;42"}, {"yellow", "30;43"},
      {"blue", "97;44"},  {"magenta", "97;45"}, {"cyan", "30;46"},  {"white", "30;47"}};
  for (size_t i = 0; i < COUNT_OF(escapes); i++)
    if (strcmp(colour, escapes[i][0]) == 0) return escapes[i][1];
  return "7";
}

void terminal_put(struct terminal *terminal, char glyph, const char *colour) {
  if (terminal->has_colour && colour)
    text_printf(terminal->out, "\033[%sm%c\033[m", escape_for(colour), glyph);
  else
    text_add(terminal->out, &glyph, 1);
}

void terminal_end_line(struct terminal *terminal) {
  struct text *out = terminal->out;
  while (!out->failed && out->size && out->bytes[out->size - 1] == ' ') out->size--;
  text_add_string(out, "\n");
}

// Each move stands above the state that it leads to. Returns the last of those.
static struct state list_row(struct terminal *terminal, const struct route *route,
                             struct state state, size_t begin, size_t end) {
  text_add_string(terminal->out, "  move ");
  for (size_t step = begin; step < end; step++)
    text_printf(terminal->out, " %c", route->path[step]);
  text_add_string(terminal->out, "\n  state");
  for (size_t step = begin; step < end; step++) {
    state = route_step(route, state, step);
    struct label label = route->c->puzzle->label(&state);
    text_add_string(terminal->out, " ");
    terminal_put(terminal, label.glyph, label.colour);
  }
  terminal_end_line(terminal);
  return state;
}

static void list_leg(struct terminal *terminal, const struct route *route,
                     const struct route_leg *leg) {
  leg_describe(route, leg, terminal->out);
  terminal_end_line(terminal);

  struct state state = leg->from;
  size_t step = leg->begin;
  if (leg->end - step > (size_t)MOST_ROWS_A_LEG * STEPS_A_ROW) {
    size_t last_row = leg->end - STEPS_A_ROW;
    state = list_row(terminal, route, state, step, step + STEPS_A_ROW);
    step += STEPS_A_ROW;
    text_printf(terminal->out, "  ... %zu steps left out; 'rollmaze solve --path' prints all\n",
                last_row - step);
    while (step < last_row) state = route_step(route, state, step++);
  }
  for (; step < leg->end; step += STEPS_A_ROW)
    state = list_row(terminal, route, state, step, MIN(step + STEPS_A_ROW, leg->end));
}

void show_text(const struct rollmaze_case *c, const char *path, bool colour, struct text *out) {
  struct terminal terminal = {out, colour};
  struct route route = route_from(c, path);
  route_describe(&route, out);
  text_add_string(out, "\n\n");
  terminal_draw_board(&terminal, &route);
  text_add_string(out, "\n");
  route_describe_start(&route, out);
  terminal_end_line(&terminal);
  for (int i = 0; i < route.leg_count; i++) list_leg(&terminal, &route, &route.legs[i]);
}
