// The SVG picture has a heading, the board with a key, a list of the route's sections, and the
// outcome. A state is drawn as a round badge with its colour and its letter, so nothing depends on
// telling colours apart.
#include "show/svg.h"

#include "base/span.h"
#include "base/utf8.h"
#include "show/svg_board.h"
#include "show/svg_route.h"

// In pixels.
enum {
  MARGIN = 20,
  HEADING = 52,
  BOARD_SIDE = 900,
  LARGEST_SQUARE = 120,
  LEAST_WIDTH = 600,
  LINE = 22,
  BADGE_PITCH = 24,
  SECTION_HEIGHT = LINE + 42,
  COST_HEIGHT = 14,
  DIGIT_WIDTH = 7,
};

// A viewer chooses the font, so these are estimates.
static const double LETTER_WIDTH = 6.8, HEADING_LETTER_WIDTH = 8.8;

// The text under the board, which is laid out from the top down.
struct page {
  struct canvas *canvas;
  struct text prose; // the words that are about to be written
  int x, y;          // where the key's next entry goes, and the baseline of the current line
  int width;         // that the key and the lists keep within
  int widest;        // of all the lines
};

// Moves the prose into the document, and closes the element that the caller has opened.
static void close_with_prose(struct page *page, const char *element) {
  struct text *out = page->canvas->out;
  text_add_markup(out, page->prose.bytes, page->prose.size);
  text_printf(out, "</%s>\n", element);
  text_clear(&page->prose);
}

static void write_prose(struct page *page, int x) {
  page->widest = MAX(page->widest, x - MARGIN + (int)(LETTER_WIDTH * (double)page->prose.size));
  text_printf(page->canvas->out, "<text x=\"%d\" y=\"%d\">", x, page->y);
  close_with_prose(page, "text");
}

// ---- The key ----

// Writes the prose as an entry, and opens a group round the place for its symbol.
static void open_entry(struct page *page) {
  int width = BADGE_PITCH + (int)(LETTER_WIDTH * (double)page->prose.size);
  if (page->x > MARGIN && page->x + width > MARGIN + page->width) {
    page->x = MARGIN;
    page->y += BADGE_PITCH;
  }
  write_prose(page, page->x + BADGE_PITCH + 1);
  text_printf(page->canvas->out, "<g transform=\"translate(%d %d)\">", page->x + BADGE_RADIUS,
              page->y - 4);
  page->x += width + 18;
}

static void add_entry(struct page *page, const char *drawing, const char *meaning) {
  text_add_string(&page->prose, meaning);
  open_entry(page);
  text_printf(page->canvas->out, "%s</g>\n", drawing);
}

static void add_square_entry(struct page *page, const char *colour, double opacity,
                             const char *symbol, const char *name) {
  if (*symbol) text_printf(&page->prose, "%s: ", symbol);
  write_printable(&page->prose, name);
  open_entry(page);
  text_printf(
      page->canvas->out,
      "<path d=\"M-9-9h18v18h-18z\" fill=\"%s\" fill-opacity=\"%g\" stroke=\"#222\"/></g>\n",
      colour, opacity);
}

static void add_kind_entry(struct page *page, const struct key_entry *entry) {
  const struct puzzle *puzzle = page->canvas->route->c->puzzle;
  const char *name = entry->kind->name, *own = entry->kind->colour;
  struct symbol symbol = key_symbol(puzzle, entry);
  if (entry->style == PLAIN_FLOOR) add_square_entry(page, FLOOR_COLOUR, 1, "", name);
  if (entry->style == PLAIN_WALL) add_square_entry(page, WALL_COLOUR, 1, "", name);
  if (entry->style == MARKED) add_square_entry(page, mark_colour(own), 0.5, symbol.text, name);
  if (entry->style == LETTERED)
    add_square_entry(page, tint_of(puzzle, entry->kind), 0.3, symbol.text, name);
}

static void end_key_line(struct page *page) {
  if (page->x > MARGIN) page->y += BADGE_PITCH + 4;
  page->x = MARGIN;
}

static void add_squares_key(struct page *page, const struct board *board) {
  for (int i = 0; i < board->end_count; i++)
    add_square_entry(page, mark_colour(board->marks[i].colour), 0.5, board->marks[i].symbol,
                     board->marks[i].name);
  struct key_entry entries[MOST_KEY_ENTRIES];
  for (int i = 0, count = board_key(board, entries); i < count; i++)
    add_kind_entry(page, &entries[i]);
}

static void add_states_key(struct page *page, const struct route *route) {
  for (int i = 0; has_state(route) && i < route->label_count; i++) {
    describe_glyph(&route->labels[i], &page->prose);
    open_entry(page);
    text_printf(page->canvas->out, "<use href=\"#%ss%d\"/></g>\n", page->canvas->prefix,
                route->labels[i].glyph);
  }
  if (route->has_second_square)
    add_entry(page, "<circle r=\"9\" fill=\"" SECOND_SQUARE_COLOUR "\" fill-opacity=\".7\"/>",
              route->is_in_two_pieces ? "the walker's second square, with the step's number"
                                      : "the walker lies on both squares");
  if (route->costs_differ) add_entry(page, "<text x=\"-10\" y=\"4\">(+)</text>", "a move's cost");
}

// A packed case has only floor, walls and marks that its sections name, so it needs no key to
// those.
static void add_key(struct page *page, const struct route *route) {
  if (!is_packed(route->c)) add_squares_key(page, route->board);
  if (has_squares_out_of_reach(route))
    add_entry(page,
              "<path d=\"M-9-9h18v18h-18zm0 9l9-9m-9 18l18-18m-9 18l9-9\" fill=\"none\" "
              "stroke=\"" HATCH_COLOUR "\"/>",
              "out of reach: no legal route stops there");
  if (shows_costs(route))
    add_entry(page, "<text x=\"-4\" y=\"4\" fill=\"" ROUTE_COLOUR "\">2</text>",
              "the least cost of reaching a square");
  if (route->fault.type) add_entry(page, FAULT_SIGN, "the illegal move");
  end_key_line(page);
  if (!is_packed(route->c) && route_steps(route)) add_states_key(page, route);
  end_key_line(page);
}

// ---- The sections and the outcome ----

static void list_move(struct page *page, struct cursor *cursor, int x) {
  const struct route *route = page->canvas->route;
  struct text *out = page->canvas->out;
  const char *letter = &route->path[cursor->step];
  int cost = route_advance(route, cursor);
  text_printf(out,
              "<use href=\"#%ss%d\" x=\"%d\" y=\"%d\"/>"
              "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">",
              page->canvas->prefix, route_label(route, cursor).glyph, x, page->y + 32, x,
              page->y + 18);
  text_add_markup(out, letter, 1);
  text_add_string(out, "</text>\n");
  if (route->costs_differ)
    text_printf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">+%d</text>\n",
                x, page->y + 55, cost);
}

// Each move stands above the state that it leads to and its cost, as far as there is room.
static void list_section(struct page *page, const struct route_section *section) {
  const struct route *route = page->canvas->route;
  describe_section(route, section, &page->prose);
  write_prose(page, MARGIN);

  enum { ROOM_FOR_REST = 4 };
  int pitch = MAX(BADGE_PITCH, DIGIT_WIDTH * (cost_digits(route) + 2)), x = MARGIN + BADGE_RADIUS;
  size_t room = (size_t)(page->width / pitch);
  size_t end =
      section_steps(section) <= room ? section->to.step : section->from.step + room - ROOM_FOR_REST;
  for (struct cursor cursor = section->from; cursor.step < end; x += pitch)
    list_move(page, &cursor, x);
  if (end < section->to.step)
    text_printf(page->canvas->out, "<text x=\"%d\" y=\"%d\">%zu more</text>\n", x - BADGE_RADIUS,
                page->y + 36, section->to.step - end);
  page->y += SECTION_HEIGHT + (route->costs_differ ? COST_HEIGHT : 0);
}

static void list_route(struct page *page, const struct route *route) {
  describe_start(route, &page->prose);
  write_prose(page, MARGIN);
  page->y += LINE;
  for (int i = 0; i < route->section_count; i++) list_section(page, &route->sections[i]);

  SCOPED(text) outcome = {0};
  describe_outcome(route, &outcome);
  for (struct span rest = span_of(&outcome); span_size(rest); page->y += LINE) {
    const struct span line = take_line(&rest);
    text_add(&page->prose, line.at, span_size(line));
    write_prose(page, MARGIN);
  }
}

// ---- The document ----

static void define_badges(struct canvas *canvas) {
  text_add_string(canvas->out, "<defs>\n");
  for (int i = 0; i < canvas->route->label_count; i++) {
    const struct rm_label *label = &canvas->route->labels[i];
    text_printf(canvas->out,
                "<g id=\"%ss%d\"><circle r=\"%d\" fill=\"#fff\"/>"
                "<circle r=\"%d\" fill=\"%s\" fill-opacity=\".5\" stroke=\"#222\"/>"
                "<text y=\"4\" text-anchor=\"middle\" font-weight=\"bold\" font-size=\"13\">",
                canvas->prefix, label->glyph, BADGE_RADIUS, BADGE_RADIUS,
                label->colour ? label->colour : "none");
    text_add_markup(canvas->out, &label->glyph, has_state(canvas->route));
    text_add_string(canvas->out, "</text></g>\n");
  }
  text_add_string(canvas->out, "</defs>\n");
}

static void draw_board(struct canvas whole, int left) {
  struct canvas *canvas = &whole;
  canvas->route = whole.route->drawn;
  text_printf(canvas->out, "<g transform=\"translate(%d %d) scale(%g)\">\n", left, HEADING,
              canvas->zoom);
  draw_squares(canvas);
  draw_route(canvas);
  draw_marks(canvas);
  draw_fault(canvas);
  draw_walker(canvas);
  text_add_string(canvas->out, "</g>\n");
}

static void open_document(struct page *page) {
  const struct canvas *canvas = page->canvas;
  describe_case(canvas->route, &page->prose);
  int heading_width = (int)(HEADING_LETTER_WIDTH * (double)page->prose.size);
  int width = MAX(page->widest, heading_width) + 2 * MARGIN, height = page->y - LINE + MARGIN;
  text_printf(canvas->out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
              "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\">\n"
              "<title>",
              width, height, width, height);
  close_with_prose(page, "title");
  text_add_string(canvas->out, "<style>@media print,(prefers-reduced-motion){");
  if (canvas->route->has_second_square) text_printf(canvas->out, "#%ssecond,", canvas->prefix);
  text_printf(canvas->out,
              "#%swalker{display:none}}</style>\n"
              "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n"
              "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">",
              canvas->prefix, width, height, MARGIN, MARGIN + 14);
  describe_case(canvas->route, &page->prose);
  close_with_prose(page, "text");
}

// The body is drawn first, since the document's opening tag needs its size.
void draw_svg(const struct route *route, const char *id_prefix, struct text *out) {
  const struct grid *grid = &route->drawn->c->grid;
  double square = MIN((double)BOARD_SIDE / MAX(grid->width, grid->height), (double)LARGEST_SQUARE);
  int board_width = (int)(square * grid->width), width = MAX(board_width, LEAST_WIDTH);
  SCOPED(text) body = {0};
  struct canvas canvas = {
      .out = &body, .route = route, .zoom = square / SQUARE, .prefix = id_prefix};
  struct page page = {.canvas = &canvas,
                      .x = MARGIN,
                      .y = HEADING + (int)(square * grid->height) + MARGIN + 10,
                      .width = width,
                      .widest = width};
  define_badges(&canvas);
  draw_board(canvas, MARGIN + (width - board_width) / 2);
  add_key(&page, route);
  list_route(&page, route);

  canvas.out = out;
  open_document(&page);
  text_add(out, body.bytes, body.size);
  text_add_string(out, "</svg>\n");
  text_free(&page.prose);
}
