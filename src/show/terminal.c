// The picture for a terminal has a heading, the board with a key, and a list of the route's legs.
// It is plain ASCII, and colour only repeats what the letters say.
//
// A small board is drawn in detail: each square shows the state on it, and arrows stand between
// squares. If there is room, each leg gets a panel of its own, so that legs do not hide each other.
// A large board is drawn as an overview, in which a square or a block shows only the next move.
#include "show/blocks.h"
#include "show/route.h"
#include "show/show.h"

enum { TERMINAL_COLUMNS = 80 };

struct terminal {
  struct text *out;
  bool has_colour;
};

enum { STEPS_PER_ROW = 35, MOST_ROWS_PER_LEG = 3 };

// Colours are shown as backgrounds, so that black and white show on any terminal.
static const char *escape_for(const char *colour) {
  static const char *const escapes[][2] = {
      {"black", "97;40"}, {"red", "97;41"},     {"green", "30;42"}, {"yellow", "30;43"},
      {"blue", "97;44"},  {"magenta", "97;45"}, {"cyan", "30;46"},  {"white", "30;47"}};
  for (size_t i = 0; i < COUNT_OF(escapes); i++)
    if (strcmp(colour, escapes[i][0]) == 0) return escapes[i][1];
  return "7";
}

// `colour` is a CSS colour name, or NULL.
static void put_glyph(struct terminal *terminal, char glyph, const char *colour) {
  if (terminal->has_colour && colour)
    text_printf(terminal->out, "\033[%sm%c\033[m", escape_for(colour), glyph);
  else
    text_add(terminal->out, &glyph, 1);
}

// Drops the blanks at the end of the line, and ends it.
static void end_line(struct terminal *terminal) {
  struct text *out = terminal->out;
  while (!out->failed && out->size && out->bytes[out->size - 1] == ' ') out->size--;
  text_add_string(out, "\n");
}

// ---- The board ----

enum {
  INDENT = 2,
  SQUARE_PITCH = 4, // three columns and an arrow
  PANEL_GAP = 4,
  MOST_DETAILED_SIDE = (TERMINAL_COLUMNS - INDENT + 1) / SQUARE_PITCH,
  MOST_OVERVIEW_SIDE = (TERMINAL_COLUMNS - INDENT) / 2,
  MOST_PANEL_ROWS = 8,
  CAPTION_COLUMNS = sizeof "Steps 100-200" - 1,
  SEVERAL_STATES = '*',
};

// What is known of one square or block of a panel.
struct cell {
  const char *colour;
  char glyph;    // 0 where the leg does not come
  uint8_t exits; // a bit for each direction
};

struct panel {
  struct route_leg leg;
  struct cell cells[MOST_OVERVIEW_SIDE][MOST_OVERVIEW_SIDE];
};

static void visit(struct cell *cell, struct rm_label label) {
  bool is_only_state = !cell->glyph || cell->glyph == label.glyph;
  cell->colour = is_only_state ? label.colour : NULL;
  cell->glyph = (char)(is_only_state ? label.glyph : SEVERAL_STATES);
}

static void trace(struct panel *panel, const struct route *route, struct route_leg leg,
                  const struct blocks *blocks) {
  *panel = (struct panel){.leg = leg};
  struct state state = leg.from;
  for (size_t step = leg.begin; step < leg.end; step++) {
    struct point from = block_of(blocks, state.at);
    state = route_step(route, state, step);
    struct point to = block_of(blocks, state.at);
    for (enum direction direction = NORTH; direction < DIRECTIONS; direction++)
      if (same_point(neighbour(from, direction), to))
        panel->cells[from.y][from.x].exits |= (uint8_t)(1U << direction);
    if (blocks->side == 1) visit(&panel->cells[to.y][to.x], route_label(route, &state));
  }
}

static void put_mark(struct terminal *terminal, const struct route *route, int index) {
  const struct mark *mark = &route->c->puzzle->marks[index];
  put_glyph(terminal, mark->letter, mark->colour);
}

static void draw_square(struct terminal *terminal, const struct route *route,
                        const struct panel *panel, struct point p) {
  const struct cell *cell = &panel->cells[p.y][p.x];
  int mark = case_mark_at(route->c, p);
  if (mark != NO_MARK) {
    text_add_string(terminal->out, "[");
    put_mark(terminal, route, mark);
    text_add_string(terminal->out, "]");
  } else if (cell->glyph) {
    text_add_string(terminal->out, " ");
    put_glyph(terminal, cell->glyph, cell->colour);
    text_add_string(terminal->out, " ");
  } else {
    text_add_string(terminal->out, grid_is_open(&route->c->grid, p) ? " . " : "XXX");
  }
}

// `direction` is EAST or SOUTH.
static char arrow_after(const struct panel *panel, struct point p, enum direction direction) {
  struct point next = neighbour(p, direction);
  int there = panel->cells[p.y][p.x].exits >> direction & 1;
  int back = panel->cells[next.y][next.x].exits >> (direction == EAST ? WEST : NORTH) & 1;
  return (direction == EAST ? " ><-" : " v^|")[there + 2 * back];
}

// Even lines are rows of squares; odd ones hold the arrows between those.
static void draw_panel_line(struct terminal *terminal, const struct route *route,
                            const struct panel *panel, int line) {
  for (struct point p = {0, line / 2}; p.x < route->c->grid.width; p.x++) {
    if (line % 2) {
      text_printf(terminal->out, " %c  ", arrow_after(panel, p, SOUTH));
    } else {
      draw_square(terminal, route, panel, p);
      put_glyph(terminal, arrow_after(panel, p, EAST), NULL);
    }
  }
}

static int panel_columns(const struct grid *grid) {
  return MAX(grid->width * SQUARE_PITCH, CAPTION_COLUMNS) + PANEL_GAP;
}

static void draw_captions(struct terminal *terminal, const struct panel *panels, int count,
                          int columns) {
  text_printf(terminal->out, "%*s", INDENT, "");
  for (int i = 0; i < count; i++) {
    size_t start = terminal->out->size;
    leg_describe_steps(&panels[i].leg, terminal->out);
    text_printf(terminal->out, "%*s", columns - (int)(terminal->out->size - start), "");
  }
  end_line(terminal);
}

static void draw_side_by_side(struct terminal *terminal, const struct route *route,
                              const struct panel *panels, int count) {
  const struct grid *grid = &route->c->grid;
  for (int line = 0; line < 2 * grid->height - 1; line++) {
    text_printf(terminal->out, "%*s", INDENT, "");
    for (int i = 0; i < count; i++) {
      draw_panel_line(terminal, route, &panels[i], line);
      text_printf(terminal->out, "%*s", panel_columns(grid) - grid->width * SQUARE_PITCH, "");
    }
    end_line(terminal);
  }
  end_line(terminal);
}

static void draw_detail_key(struct terminal *terminal, const struct route *route) {
  text_add_string(terminal->out, "  Key: [ ] a marked square   XXX a wall   . an open square\n");
  if (!route->steps) return;
  text_add_string(terminal->out,
                  "       > < ^ v a move   - | moves in both directions\n"
                  "       A letter is the state on that square (* if there is more than one):\n"
                  "      ");
  struct rm_label labels[MAX_LABELS];
  for (int i = 0, count = route_labels(route, labels); i < count; i++) {
    text_add_string(terminal->out, i ? ", " : " ");
    put_glyph(terminal, labels[i].glyph, labels[i].colour);
    text_printf(terminal->out, " %s", labels[i].colour ? labels[i].colour : labels[i].text);
  }
  end_line(terminal);
}

static void draw_in_detail(struct terminal *terminal, const struct route *route,
                           const struct blocks *blocks) {
  struct panel panels[3];
  int columns = panel_columns(blocks->grid);
  int panels_per_row =
      MIN((TERMINAL_COLUMNS - INDENT + PANEL_GAP) / columns, (int)COUNT_OF(panels));
  if (route->leg_count > 1 && panels_per_row > 1 && blocks->rows <= MOST_PANEL_ROWS) {
    for (int first = 0; first < route->leg_count; first += panels_per_row) {
      int count = MIN(panels_per_row, route->leg_count - first);
      for (int i = 0; i < count; i++) trace(&panels[i], route, route->legs[first + i], blocks);
      draw_captions(terminal, panels, count, columns);
      draw_side_by_side(terminal, route, panels, count);
    }
  } else {
    trace(&panels[0], route, route_whole(route), blocks);
    draw_side_by_side(terminal, route, panels, 1);
  }
  draw_detail_key(terminal, route);
}

static int mark_in_block(const struct route *route, const struct blocks *blocks,
                         struct point block) {
  for (int mark = 0; mark < route->c->puzzle->mark_count; mark++)
    if (same_point(block_of(blocks, route->c->marks[mark]), block)) return mark;
  return NO_MARK;
}

static char arrow_out_of(const struct cell *cell) {
  for (enum direction direction = NORTH; direction < DIRECTIONS; direction++)
    if (cell->exits == 1 << direction) return "^>v<"[direction];
  return '+';
}

static void draw_block(struct terminal *terminal, const struct route *route,
                       const struct blocks *blocks, const struct cell *cell, struct point block) {
  static const char *const shades[] = {" .", "::", "XX"};
  int mark = mark_in_block(route, blocks, block);
  if (mark != NO_MARK) {
    text_add_string(terminal->out, "@");
    put_mark(terminal, route, mark);
  } else if (cell->exits) {
    text_add_string(terminal->out, " ");
    put_glyph(terminal, arrow_out_of(cell), "white");
  } else {
    text_add_string(terminal->out, shades[block_shade(blocks, block, COUNT_OF(shades) - 1)]);
  }
}

static void draw_overview_key(struct terminal *terminal, const struct route *route,
                              const struct blocks *blocks) {
  text_add_string(terminal->out, "\n  Key: @ a marked square   XX a wall   . an open square\n");
  if (route->steps)
    text_add_string(terminal->out,
                    "       > < ^ v the next move   + moves in more than one direction\n");
  if (blocks->side > 1)
    text_printf(terminal->out,
                "       Each symbol stands for %d x %d squares; :: is a mix of wall and open.\n",
                blocks->side, blocks->side);
}

static void draw_overview(struct terminal *terminal, const struct route *route,
                          const struct blocks *blocks) {
  struct panel panel;
  trace(&panel, route, route_whole(route), blocks);
  for (int y = 0; y < blocks->rows; y++) {
    text_printf(terminal->out, "%*s", INDENT, "");
    for (int x = 0; x < blocks->columns; x++)
      draw_block(terminal, route, blocks, &panel.cells[y][x], (struct point){x, y});
    end_line(terminal);
  }
  draw_overview_key(terminal, route, blocks);
}

static void draw_board(struct terminal *terminal, const struct route *route) {
  struct blocks blocks = blocks_over(&route->c->grid, MOST_OVERVIEW_SIDE);
  if (MAX(route->c->grid.width, route->c->grid.height) <= MOST_DETAILED_SIDE)
    draw_in_detail(terminal, route, &blocks);
  else
    draw_overview(terminal, route, &blocks);
}

// ---- The list of legs ----

// Each move stands above the state that it leads to. Returns the last of those.
static struct state list_row(struct terminal *terminal, const struct route *route,
                             struct state state, size_t begin, size_t end) {
  text_add_string(terminal->out, "  move ");
  for (size_t step = begin; step < end; step++)
    text_printf(terminal->out, " %c", route->path[step]);
  text_add_string(terminal->out, "\n  state");
  for (size_t step = begin; step < end; step++) {
    state = route_step(route, state, step);
    struct rm_label label = route_label(route, &state);
    text_add_string(terminal->out, " ");
    put_glyph(terminal, label.glyph, label.colour);
  }
  end_line(terminal);
  return state;
}

static void list_leg(struct terminal *terminal, const struct route *route,
                     const struct route_leg *leg) {
  leg_describe(route, leg, terminal->out);
  end_line(terminal);

  struct state state = leg->from;
  size_t step = leg->begin;
  if (leg->end - step > (size_t)MOST_ROWS_PER_LEG * STEPS_PER_ROW) {
    size_t last_row = leg->end - STEPS_PER_ROW;
    state = list_row(terminal, route, state, step, step + STEPS_PER_ROW);
    step += STEPS_PER_ROW;
    text_printf(terminal->out, "  ... %zu steps left out; 'rollmaze solve --path' prints all\n",
                last_row - step);
    while (step < last_row) state = route_step(route, state, step++);
  }
  for (; step < leg->end; step += STEPS_PER_ROW)
    state = list_row(terminal, route, state, step, MIN(step + STEPS_PER_ROW, leg->end));
}

void show_text(const struct rollmaze_case *c, const char *path, bool colour, struct text *out) {
  struct terminal terminal = {out, colour};
  struct route route = route_from(&(struct rules){0}, c, path);
  route_describe(&route, out);
  text_add_string(out, "\n\n");
  draw_board(&terminal, &route);
  text_add_string(out, "\n");
  route_describe_start(&route, out);
  end_line(&terminal);
  for (int i = 0; i < route.leg_count; i++) list_leg(&terminal, &route, &route.legs[i]);
}
