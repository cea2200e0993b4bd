// For a terminal: a heading, the board, and the route leg by leg.
#include "show/blocks.h"
#include "show/route.h"
#include "show/show.h"

enum { TERMINAL_COLUMNS = 80 };

struct terminal {
  struct text *out;
  bool has_colour;
};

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

static void terminal_put(struct terminal *terminal, char glyph, const char *colour) {
  if (terminal->has_colour && colour)
    text_printf(terminal->out, "\033[%sm%c\033[m", escape_for(colour), glyph);
  else
    text_add(terminal->out, &glyph, 1);
}

static void terminal_end_line(struct terminal *terminal) {
  struct text *out = terminal->out;
  while (!out->failed && out->size && out->bytes[out->size - 1] == ' ') out->size--;
  text_add_string(out, "\n");
}

enum {
  INDENT = 2,
  CLOSE_PITCH = 4, // three columns and an arrow
  PANEL_GAP = 4,
  MOST_CLOSE = (TERMINAL_COLUMNS - INDENT + 1) / CLOSE_PITCH,
  MOST_AFAR = (TERMINAL_COLUMNS - INDENT) / 2,
  MOST_PANEL_ROWS = 8,
  CAPTION_COLUMNS = sizeof "Steps 100-200" - 1,
  SEVERAL_STATES = '*',
};

// What a leg leaves on a square or block.
struct track {
  const char *colour;
  char glyph;    // 0 where the leg does not come
  uint8_t exits; // a bit for each direction
};

struct panel {
  struct route_leg leg;
  struct track tracks[MOST_AFAR][MOST_AFAR];
};

static void visit(struct track *track, struct label label) {
  bool is_alone = !track->glyph || track->glyph == label.glyph;
  track->colour = is_alone ? label.colour : NULL;
  track->glyph = (char)(is_alone ? label.glyph : SEVERAL_STATES);
}

static void trace(struct panel *panel, const struct route *route, struct route_leg leg,
                  const struct blocks *blocks) {
  *panel = (struct panel){.leg = leg};
  struct state state = leg.from;
  for (size_t step = leg.begin; step < leg.end; step++) {
    struct point from = block_of(blocks, state.at);
    state = route_step(route, state, step);
    struct point to = block_of(blocks, state.at);
    for (enum direction way = NORTH; way < DIRECTIONS; way++)
      if (same_point(neighbour(from, way), to))
        panel->tracks[from.y][from.x].exits |= (uint8_t)(1U << way);
    if (blocks->side == 1) visit(&panel->tracks[to.y][to.x], route->c->puzzle->label(&state));
  }
}

static void put_mark(struct terminal *terminal, const struct route *route, int index) {
  const struct mark *mark = &route->c->puzzle->marks[index];
  terminal_put(terminal, mark->letter, mark->colour);
}

static void draw_square(struct terminal *terminal, const struct route *route,
                        const struct panel *panel, struct point p) {
  const struct track *track = &panel->tracks[p.y][p.x];
  int mark = case_mark_at(route->c, p);
  if (mark != NO_MARK) {
    text_add_string(terminal->out, "[");
    put_mark(terminal, route, mark);
    text_add_string(terminal->out, "]");
  } else if (track->glyph) {
    text_add_string(terminal->out, " ");
    terminal_put(terminal, track->glyph, track->colour);
    text_add_string(terminal->out, " ");
  } else {
    text_add_string(terminal->out, grid_is_open(&route->c->grid, p) ? " . " : "XXX");
  }
}

// `way` is EAST or SOUTH.
static char arrow_after(const struct panel *panel, struct point p, enum direction way) {
  struct point next = neighbour(p, way);
  int there = panel->tracks[p.y][p.x].exits >> way & 1;
  int back = panel->tracks[next.y][next.x].exits >> (way == EAST ? WEST : NORTH) & 1;
  return (way == EAST ? " ><-" : " v^|")[there + 2 * back];
}

// Even lines are rows of squares; odd ones hold the arrows between those.
static void draw_close_line(struct terminal *terminal, const struct route *route,
                            const struct panel *panel, int line) {
  for (struct point p = {0, line / 2}; p.x < route->c->grid.width; p.x++) {
    if (line % 2) {
      text_printf(terminal->out, " %c  ", arrow_after(panel, p, SOUTH));
    } else {
      draw_square(terminal, route, panel, p);
      terminal_put(terminal, arrow_after(panel, p, EAST), NULL);
    }
  }
}

static int panel_columns(const struct grid *grid) {
  return MAX(grid->width * CLOSE_PITCH, CAPTION_COLUMNS) + PANEL_GAP;
}

static void draw_captions(struct terminal *terminal, const struct panel *panels, int count,
                          int columns) {
  text_printf(terminal->out, "%*s", INDENT, "");
  for (int i = 0; i < count; i++) {
    size_t start = terminal->out->size;
    leg_describe_steps(&panels[i].leg, terminal->out);
    text_printf(terminal->out, "%*s", columns - (int)(terminal->out->size - start), "");
  }
  terminal_end_line(terminal);
}

static void draw_side_by_side(struct terminal *terminal, const struct route *route,
                              const struct panel *panels, int count) {
  const struct grid *grid = &route->c->grid;
  for (int line = 0; line < 2 * grid->height - 1; line++) {
    text_printf(terminal->out, "%*s", INDENT, "");
    for (int i = 0; i < count; i++) {
      draw_close_line(terminal, route, &panels[i], line);
      text_printf(terminal->out, "%*s", panel_columns(grid) - grid->width * CLOSE_PITCH, "");
    }
    terminal_end_line(terminal);
  }
  terminal_end_line(terminal);
}

static void draw_close(struct terminal *terminal, const struct route *route,
                       const struct blocks *blocks) {
  struct panel panels[3];
  int columns = panel_columns(blocks->grid);
  int abreast = MIN((TERMINAL_COLUMNS - INDENT + PANEL_GAP) / columns, (int)COUNT_OF(panels));
  if (route->leg_count > 1 && abreast > 1 && blocks->rows <= MOST_PANEL_ROWS) {
    for (int first = 0; first < route->leg_count; first += abreast) {
      int count = MIN(abreast, route->leg_count - first);
      for (int i = 0; i < count; i++) trace(&panels[i], route, route->legs[first + i], blocks);
      draw_captions(terminal, panels, count, columns);
      draw_side_by_side(terminal, route, panels, count);
    }
  } else {
    trace(&panels[0], route, route_whole(route), blocks);
    draw_side_by_side(terminal, route, panels, 1);
  }
  text_add_string(terminal->out, "  [ ] mark   XXX wall");
  if (route->path)
    text_add_string(terminal->out, "   letter: the state there   * several   - | both ways");
  terminal_end_line(terminal);
}

static int mark_in_block(const struct route *route, const struct blocks *blocks,
                         struct point block) {
  for (int mark = 0; mark < route->c->puzzle->mark_count; mark++)
    if (same_point(block_of(blocks, route->c->marks[mark]), block)) return mark;
  return NO_MARK;
}

static char arrow_out_of(const struct track *track) {
  for (enum direction way = NORTH; way < DIRECTIONS; way++)
    if (track->exits == 1 << way) return "^>v<"[way];
  return '+';
}

static void draw_block(struct terminal *terminal, const struct route *route,
                       const struct blocks *blocks, const struct track *track, struct point block) {
  static const char *const shades[] = {" .", "::", "XX"};
  int mark = mark_in_block(route, blocks, block);
  if (mark != NO_MARK) {
    text_add_string(terminal->out, "@");
    put_mark(terminal, route, mark);
  } else if (track->exits) {
    text_add_string(terminal->out, " ");
    terminal_put(terminal, arrow_out_of(track), "white");
  } else {
    text_add_string(terminal->out, shades[block_shade(blocks, block, COUNT_OF(shades) - 1)]);
  }
}

static void draw_afar(struct terminal *terminal, const struct route *route,
                      const struct blocks *blocks) {
  struct panel panel;
  trace(&panel, route, route_whole(route), blocks);
  for (int y = 0; y < blocks->rows; y++) {
    text_printf(terminal->out, "%*s", INDENT, "");
    for (int x = 0; x < blocks->columns; x++)
      draw_block(terminal, route, blocks, &panel.tracks[y][x], (struct point){x, y});
    terminal_end_line(terminal);
  }
  text_add_string(terminal->out, "\n  @ mark   XX wall");
  if (route->path) text_add_string(terminal->out, "   ^ > v < the way on   + several ways");
  if (blocks->side > 1)
    text_printf(terminal->out, "\n  Each place stands for %d x %d squares; :: is part wall",
                blocks->side, blocks->side);
  terminal_end_line(terminal);
}

static void terminal_draw_board(struct terminal *terminal, const struct route *route) {
  struct blocks blocks = blocks_over(&route->c->grid, MOST_AFAR);
  if (MAX(route->c->grid.width, route->c->grid.height) <= MOST_CLOSE)
    draw_close(terminal, route, &blocks);
  else
    draw_afar(terminal, route, &blocks);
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
