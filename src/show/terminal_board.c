// A small board is drawn in detail: each square shows the state on it, and arrows stand between
// squares. If there is room, each section gets a panel of its own, so that sections do not hide
// each other. A large board is drawn as an overview, in which a square or a block shows only the
// next move.
#include "show/terminal_board.h"

#include <ctype.h>
#include <stdio.h>

#include "base/utf8.h"
#include "show/blocks.h"
#include "show/layer_plan.h"

enum {
  LEAST_SQUARE_WIDTH = 3,
  PANEL_GAP = 4,
  MOST_DETAILED_SIDE = (TERMINAL_COLUMNS - INDENT + 1) / (LEAST_SQUARE_WIDTH + 1),
  MOST_OVERVIEW_SIDE = (TERMINAL_COLUMNS - INDENT) / 2,
  MOST_PANEL_ROWS = 8,
  CAPTION_COLUMNS = sizeof "Steps 100-200" - 1,
  SEVERAL_STATES = '*',
};

// ---- Tracing a section ----

// What is known of one square or block of a panel.
struct cell {
  const char *colour;
  uint32_t step;        // the first that ends here, or 0
  uint32_t second_step; // the first that brings the walker's second square here, or 0
  char glyph;           // 0 where the section does not come
  uint8_t exits;        // a bit for each direction
  char slash;           // at its bottom-right corner, where a slanting move sets out; or 0
  bool is_revisited, is_left_by_jump;
};

struct panel {
  struct route_section section;
  struct cell cells[MOST_OVERVIEW_SIDE][MOST_OVERVIEW_SIDE];
};

static void visit(struct panel *panel, const struct cursor *cursor, struct rm_label label,
                  bool has_moved) {
  struct cell *cell = &panel->cells[cursor->state.at.y][cursor->state.at.x];
  bool is_only_state = !cell->glyph || cell->glyph == label.glyph;
  cell->colour = is_only_state ? label.colour : NULL;
  cell->glyph = (char)(is_only_state ? label.glyph : SEVERAL_STATES);
  cell->is_revisited |= has_moved && cell->step;
  if (has_moved && !cell->step) cell->step = (uint32_t)cursor->step;

  struct point second = second_square(&cursor->state, &label);
  cell = &panel->cells[second.y][second.x];
  if ((label.dx || label.dy) && !cell->second_step) cell->second_step = (uint32_t)cursor->step;
}

// A move along a row or a column gets an arrow for each square of the way. Any other slants.
static void trace_move(struct panel *panel, struct point from, struct point to) {
  if (from.x != to.x && from.y != to.y) {
    panel->cells[from.y][from.x].is_left_by_jump = true;
    char slash = (to.x < from.x) == (to.y < from.y) ? '\\' : '/';
    char *corner = &panel->cells[from.y - (to.y < from.y)][from.x - (to.x < from.x)].slash;
    *corner = (char)(*corner && *corner != slash ? 'x' : slash);
    return;
  }
  enum direction direction = to.x > from.x   ? EAST
                             : to.x < from.x ? WEST
                             : to.y > from.y ? SOUTH
                                             : NORTH;
  for (; !same_point(from, to); from = neighbour(from, direction))
    panel->cells[from.y][from.x].exits |= (uint8_t)(1U << direction);
}

static int layer_of(const struct route *route, struct point p) {
  const struct rollmaze_case *c = route->rules->c;
  return c == route->c ? 0 : stacked_square(c, p).y / layer_size(c).y;
}

static void trace(struct panel *panel, const struct route *route, struct route_section section,
                  const struct blocks *blocks) {
  *panel = (struct panel){.section = section};
  for (struct cursor cursor = section.from; cursor.step < section.to.step;) {
    struct point from = block_of(blocks, cursor.state.at);
    const int layer = layer_of(route, cursor.state.at);
    route_advance(route, &cursor);
    struct point to = block_of(blocks, cursor.state.at);
    if (layer == layer_of(route, cursor.state.at))
      trace_move(panel, from, to);
    else
      panel->cells[from.y][from.x].is_left_by_jump = true;
    if (blocks->side == 1)
      visit(panel, &cursor, route_label(route, &cursor), !same_point(from, to));
  }
}

// ---- Keys ----

// How one manner of drawing shows each style of square, for its key.
struct manner {
  const char *wall, *before_mark, *after_mark, *before_letter, *after_letter;
  const char *any_mark, *fault;
};

static const struct manner detail = {"XXX", "[", "]", "(", ")", "[ ]", "! !"};
static const struct manner overview = {"XX", "@", "", "", "", "@", "!!"};

static void put_square_entry(struct pen *pen, const struct manner *manner, enum square_style style,
                             const char *symbol, const char *name) {
  char text[32];
  bool is_mark = style == MARKED;
  snprintf(text, sizeof text, "%s%s%s", is_mark ? manner->before_mark : manner->before_letter,
           symbol, is_mark ? manner->after_mark : manner->after_letter);
  put_key_entry(pen, "   ",
                style == PLAIN_FLOOR  ? "."
                : style == PLAIN_WALL ? manner->wall
                                      : text,
                NULL, name);
}

static void put_squares_key(struct pen *pen, const struct route *route,
                            const struct manner *manner) {
  const struct board *board = route->board;
  begin_key(pen);
  if (is_packed(route->c)) { // it has only these three styles, and its sections name its marks
    put_key_entry(pen, "   ", manner->any_mark, NULL, "a marked square");
    put_key_entry(pen, "   ", manner->wall, NULL, "a wall");
    put_key_entry(pen, "   ", ".", NULL, "an open square");
  } else {
    for (int i = 0; i < board->end_count; i++)
      if (manner == &detail && style_at(board, board->marks[i].at) >= LETTERED)
        put_key_entry(pen, "   ", (char[]){board->marks[i].symbol[0], ':', '\0'}, NULL,
                      board->marks[i].name);
      else
        put_square_entry(pen, manner, MARKED, board->marks[i].symbol, board->marks[i].name);
    struct key_entry entries[MOST_KEY_ENTRIES];
    for (int i = 0, count = board_key(board, entries); i < count; i++)
      put_square_entry(pen, manner, entries[i].style,
                       key_symbol(route->c->puzzle, &entries[i]).text, entries[i].kind->name);
  }
  end_key_line(pen);
  if (has_layers(&route->c->puzzle->layout))
    put_key_line(pen, "The layers stand side by side, in the order of the file.");
  if (route->fault.type) put_key_entry(pen, "", manner->fault, NULL, "the illegal move");
  if (has_squares_out_of_reach(route))
    put_key_entry(pen, "", "~", NULL, "out of reach: no legal route stops there");
  end_key_line(pen);
}

// Then a list of them would only say that 6 stands for 6.
static bool glyphs_are_values(const struct route *route) {
  const struct puzzle *puzzle = route->c->puzzle;
  bool are_digits = !puzzle->description->label && puzzle->carried_count == 1;
  for (int i = 0; i < route->label_count; i++)
    are_digits &= isdigit((unsigned char)route->labels[i].glyph) != 0;
  return are_digits;
}

static void put_states_key(struct pen *pen, const struct route *route) {
  SCOPED(text) meaning = {0};
  if (glyphs_are_values(route)) {
    write_between(&meaning, "It is the walker's ", route->c->puzzle->description->carries->name,
                  ".");
    put_key_line(pen, meaning.bytes);
  }
  for (int i = 0; i < route->label_count && !glyphs_are_values(route); i++) {
    const struct rm_label *label = &route->labels[i];
    text_clear(&meaning);
    // Without them, "1 keys 1" would be hard to read.
    bool has_brackets = isdigit((unsigned char)label->glyph);
    text_add_string(&meaning, has_brackets ? "(" : "");
    describe_glyph(label, &meaning);
    text_add_string(&meaning, has_brackets ? ")" : "");
    put_key_entry(pen, ", ", (char[]){label->glyph, '\0'}, label->colour, meaning.bytes);
  }
  end_key_line(pen);
}

static void put_detail_key(struct pen *pen, const struct route *route) {
  put_squares_key(pen, route, &detail);
  if (!route_steps(route)) return;
  put_key_line(pen, "> < ^ v a move   - | moves in both directions");
  if (route->has_slanting_moves)
    put_key_line(pen, "\\ / a jump that sets out that way, to the next step's number");
  if (shows_costs(route)) {
    put_key_line(pen, "A bare number is the least cost of reaching that square.");
  } else if (numbers_steps(route)) {
    put_key_line(pen, "A bare number is the step that ends there (+ if later ones do too).");
    if (route->has_second_square) put_key_line(pen, "With ' it is the walker's second square.");
  } else if (route->board->styles[route->c->puzzle->floor] != PLAIN_FLOOR) {
    if (!has_state(route)) return;
    put_key_line(pen, "The states in the list below:");
    put_states_key(pen, route);
  } else if (has_state(route)) {
    bool is_digit = isdigit((unsigned char)route->labels[0].glyph);
    put_key_line(pen, is_digit
                          ? "A bare digit is the state on that square (* if more than one):"
                          : "A letter is the state on that square (* if there is more than one):");
    put_states_key(pen, route);
  } else {
    put_key_line(pen, "o a square of the route");
  }
}

// ---- In detail ----

// The text of a square. Only its middle is coloured.
struct square_text {
  char before[4], middle[16], after[16];
  const char *colour;
};

static int width_of(const struct square_text *text) {
  return (int)(strlen(text->before) + strlen(text->middle) + strlen(text->after));
}

static void enclose(struct square_text *text, const char *before, const char *after) {
  snprintf(text->before, sizeof text->before, "%s", before);
  snprintf(text->after, sizeof text->after, "%s", after);
}

static void fill(struct square_text *text, const char *middle, const char *colour) {
  snprintf(text->middle, sizeof text->middle, "%s", middle);
  text->colour = colour;
}

static struct symbol step_symbol(const struct cell *cell) {
  struct symbol symbol = {""};
  if (cell->step)
    snprintf(symbol.text, sizeof symbol.text, "%u%s", cell->step, cell->is_revisited ? "+" : "");
  else if (cell->second_step)
    snprintf(symbol.text, sizeof symbol.text, "%u'", cell->second_step);
  return symbol;
}

// An end that is a corner or a point stands before the square's own letter, as in "S:4".
static void write_end(struct square_text *text, const struct route *route,
                      const struct board_mark *end) {
  const struct board_mark *other = end + 1;
  if (other < route->board->marks + route->board->end_count && same_point(other->at, end->at)) {
    enclose(text, (char[]){end->symbol[0], '=', '\0'}, "");
    fill(text, other->symbol, other->colour);
  } else if (style_at(route->board, end->at) >= LETTERED) {
    enclose(text, (char[]){end->symbol[0], ':', '\0'}, "");
  } else {
    if (style_at(route->board, end->at) == PLAIN_FLOOR) enclose(text, "[", "]");
    fill(text, end->symbol, end->colour);
  }
}

static struct square_text text_of(const struct route *route, const struct panel *panel,
                                  struct point p) {
  const struct cell *cell = &panel->cells[p.y][p.x];
  const struct board_mark *end = end_at(route->board, p);
  enum square_style style = style_at(route->board, p);
  int square = case_square(route->c, p);
  struct symbol step =
      numbers_steps(route) && !shows_costs(route) ? step_symbol(cell) : (struct symbol){""};
  if (style == BETWEEN_LAYERS) return (struct square_text){0};
  if (shows_costs(route) && grid_is_open(&route->reach->squares, p) && style != MARKED)
    snprintf(step.text, sizeof step.text, "%d", cost_at(route->reach, p));
  bool is_far = is_out_of_reach(route->reach, p), is_plain = style < LETTERED && !end;

  struct square_text text = {0};
  if (style == PLAIN_WALL) enclose(&text, "X", "X");
  if (style == LETTERED) enclose(&text, is_far ? "~" : "(", is_far ? "~" : ")");
  if (style == MARKED) enclose(&text, "[", "]");
  if (style >= LETTERED)
    fill(&text, square_symbol(route->c->puzzle, square).text,
         square_kind(route->c->puzzle, square)->colour);
  else if (*step.text)
    fill(&text, step.text, NULL);
  else if (cell->glyph && !numbers_steps(route))
    fill(&text, (char[]){cell->glyph, '\0'}, cell->colour);
  else
    fill(&text, style == PLAIN_WALL ? "X" : is_far ? "~" : ".", NULL);
  if (end) write_end(&text, route, end);

  const struct fault *fault = &route->fault;
  bool is_in_section = fault->step > panel->section.from.step || !panel->section.from.step;
  is_in_section &= MIN(fault->step, route_steps(route)) <= panel->section.to.step;
  if (fault->type && is_in_section && same_point(p, fault_square(route))) enclose(&text, "!", "!");
  size_t size = strlen(text.after);
  if (!is_plain)
    snprintf(text.after + size, sizeof text.after - size, "%s%.12s", size || !*step.text ? "" : " ",
             step.text);
  return text;
}

struct panel_layout {
  int square_width; // without the column for an arrow
  int columns;      // of a panel, with the gap after it
};

static struct panel_layout lay_out(const struct route *route, const struct panel *whole) {
  int width = LEAST_SQUARE_WIDTH;
  for (struct point p = {0, 0}; p.y < route->c->grid.height; p.y++)
    for (p.x = 0; p.x < route->c->grid.width; p.x++) {
      struct square_text text = text_of(route, whole, p);
      width = MAX(width, width_of(&text));
    }
  int columns = MAX(route->c->grid.width * (width + 1), CAPTION_COLUMNS) + PANEL_GAP;
  return (struct panel_layout){width, columns};
}

static void draw_square(struct pen *pen, struct square_text text, int width) {
  int spare = width - width_of(&text);
  put_blanks(pen, spare / 2);
  text_add_string(pen->out, text.before);
  put_symbol(pen, text.middle, text.colour);
  text_add_string(pen->out, text.after);
  put_blanks(pen, spare - spare / 2);
}

// `direction` is EAST or SOUTH.
static char arrow_after(const struct panel *panel, struct point p, enum direction direction) {
  struct point next = neighbour(p, direction);
  int there = panel->cells[p.y][p.x].exits >> direction & 1;
  int back = panel->cells[next.y][next.x].exits >> opposite(direction) & 1;
  return (direction == EAST ? " ><-" : " v^|")[there + 2 * back];
}

// Even lines are rows of squares; odd ones hold the arrows between those.
static void draw_panel_line(struct pen *pen, const struct route *route, const struct panel *panel,
                            int line, int square_width) {
  for (struct point p = {0, line / 2}; p.x < route->c->grid.width; p.x++) {
    if (line % 2) {
      draw_square(pen, (struct square_text){.middle = {arrow_after(panel, p, SOUTH)}},
                  square_width);
      put_glyph(pen, (char)MAX(panel->cells[p.y][p.x].slash, ' '), NULL);
    } else {
      draw_square(pen, text_of(route, panel, p), square_width);
      put_glyph(pen, arrow_after(panel, p, EAST), NULL);
    }
  }
}

static void draw_captions(struct pen *pen, const struct panel *panels, int count, int columns) {
  put_blanks(pen, INDENT);
  for (int i = 0; i < count; i++) {
    size_t start = pen->out->size;
    describe_steps(&panels[i].section, pen->out);
    put_blanks(pen, columns - (int)(pen->out->size - start));
  }
  end_line(pen);
}

static void draw_side_by_side(struct pen *pen, const struct route *route,
                              const struct panel *panels, int count, struct panel_layout layout) {
  const struct grid *grid = &route->c->grid;
  for (int line = 0; line < 2 * grid->height - 1; line++) {
    put_blanks(pen, INDENT);
    for (int i = 0; i < count; i++) {
      draw_panel_line(pen, route, &panels[i], line, layout.square_width);
      put_blanks(pen, layout.columns - grid->width * (layout.square_width + 1));
    }
    end_line(pen);
  }
  end_line(pen);
}

// Returns false, and draws nothing, if the board is too large.
static bool draw_in_detail(struct pen *pen, const struct route *route,
                           const struct blocks *blocks) {
  if (MAX(route->c->grid.width, route->c->grid.height) > MOST_DETAILED_SIDE) return false;
  struct panel panels[3];
  trace(&panels[0], route, route->whole, blocks);
  struct panel_layout layout = lay_out(route, &panels[0]);
  if (INDENT + blocks->columns * (layout.square_width + 1) - 1 > TERMINAL_COLUMNS) return false;

  int panels_per_row =
      MIN((TERMINAL_COLUMNS - INDENT + PANEL_GAP) / layout.columns, (int)COUNT_OF(panels));
  if (route->section_count > 1 && panels_per_row > 1 && blocks->rows <= MOST_PANEL_ROWS) {
    for (int first = 0; first < route->section_count; first += panels_per_row) {
      int count = MIN(panels_per_row, route->section_count - first);
      for (int i = 0; i < count; i++) trace(&panels[i], route, route->sections[first + i], blocks);
      draw_captions(pen, panels, count, layout.columns);
      draw_side_by_side(pen, route, panels, count, layout);
    }
  } else {
    draw_side_by_side(pen, route, panels, 1, layout);
  }
  put_detail_key(pen, route);
  return true;
}

// ---- As an overview ----

static char arrow_out_of(const struct cell *cell) {
  if (cell->is_left_by_jump) return cell->exits ? '+' : '*';
  for (enum direction direction = NORTH; direction < DIRECTIONS; direction++)
    if (cell->exits == 1 << direction) return "^>v<"[direction];
  return '+';
}

// There is room for one character, so larger numbers are scaled down to a digit.
static char overview_glyph(const struct board *board, int square) {
  if (board->c->puzzle->layout.grid_style != NUMBER_GRID) return (char)square;
  return (char)('0' + MAX(rm_number_on(square), 0) * 10 / MAX(board->largest_number + 1, 10));
}

static const struct board_mark *mark_in_block(const struct blocks *blocks, struct point block) {
  for (int i = 0; i < blocks->board->mark_count; i++)
    if (same_point(block_of(blocks, blocks->board->marks[i].at), block))
      return &blocks->board->marks[i];
  return NULL;
}

static void draw_block(struct pen *pen, const struct route *route, const struct blocks *blocks,
                       const struct cell *cell, struct point at) {
  static const char *const shades[] = {" .", "::", "XX"};
  const struct board *board = route->board;
  const struct board_mark *mark = mark_in_block(blocks, at);
  struct block block = block_survey(blocks, at);
  // A block shows only a rare square, as a common one would hide all else. A grid of numbers has
  // nothing else to show.
  bool shows_square = block.rarest != NO_SQUARE &&
                      (blocks->side == 1 || board->counts[block.rarest] <= MOST_OVERVIEW_SIDE ||
                       (!block.walls && board->styles[route->c->puzzle->floor] != PLAIN_FLOOR));
  if (block.gaps == block.squares) {
    put_blanks(pen, 2);
  } else if (route->fault.type && same_point(block_of(blocks, fault_square(route)), at)) {
    put_symbol(pen, overview.fault, "red");
  } else if (mark) {
    text_add_string(pen->out, "@");
    put_glyph(pen, (char)(mark->symbol[1] ? '@' : mark->symbol[0]), mark->colour);
  } else if (cell->exits || cell->is_left_by_jump) {
    text_add_string(pen->out, " ");
    put_glyph(pen, arrow_out_of(cell), "white");
  } else if (shows_square) {
    bool is_mark = board->styles[block.rarest] == MARKED;
    text_add_string(pen->out, is_mark ? "@" : block.is_out_of_reach ? "~" : " ");
    put_glyph(pen, overview_glyph(board, block.rarest),
              square_kind(route->c->puzzle, block.rarest)->colour);
  } else {
    int shade = block_shade(block, COUNT_OF(shades) - 1);
    text_add_string(pen->out, block.is_out_of_reach && shade < 2 ? " ~" : shades[shade]);
  }
}

static void put_overview_key(struct pen *pen, const struct route *route,
                             const struct blocks *blocks) {
  char line[2 * TERMINAL_COLUMNS];
  put_squares_key(pen, route, &overview);
  if (route_steps(route))
    put_key_line(pen, "> < ^ v the next move   + moves in more than one direction");
  if (has_layers(&route->c->puzzle->layout)) put_key_line(pen, "* a move to another layer");
  if (route->has_slanting_moves)
    put_key_line(pen, "* a jump that leaves both the row and the column");
  if (route->c->puzzle->layout.grid_style == NUMBER_GRID && route->board->largest_number > 9) {
    snprintf(line, sizeof line, "Numbers are scaled down to a digit: 9 stands for the largest, %d.",
             route->board->largest_number);
    put_key_line(pen, line);
  }
  if (blocks->side > 1) {
    snprintf(line, sizeof line,
             "Each symbol stands for %d x %d squares; :: is a mix of wall and open.", blocks->side,
             blocks->side);
    put_key_line(pen, line);
  }
}

void draw_terminal_board(struct pen *pen, const struct route *route) {
  struct blocks blocks = blocks_over(route->board, route->reach, MOST_OVERVIEW_SIDE);
  if (draw_in_detail(pen, route, &blocks)) return;
  struct panel panel;
  trace(&panel, route, route->whole, &blocks);
  for (int y = 0; y < blocks.rows; y++) {
    put_blanks(pen, INDENT);
    for (int x = 0; x < blocks.columns; x++)
      draw_block(pen, route, &blocks, &panel.cells[y][x], (struct point){x, y});
    end_line(pen);
  }
  end_line(pen);
  put_overview_key(pen, route, &blocks);
}
