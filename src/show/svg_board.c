#include "show/svg_board.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/memory.h"
#include "show/blocks.h"

// A larger grid is drawn in blocks, shaded by their share of walls, so that the file stays small.
static const int MOST_BLOCKS = 300, DARKEST = 4, MOST_LARGE_TAGS = 12;

// In pixels.
static const int LEAST_LINED_SQUARE = 8, LEAST_LETTERED_SQUARE = 15, LARGE_TAG = 26, SMALL_TAG = 14;

const char *tint_of(const struct puzzle *puzzle, const struct rm_squares *kind) {
  static const char *const tints[] = {"tan",  "steelblue", "seagreen", "purple",
                                      "gold", "sienna",    "teal",     "deeppink"};
  if (kind->colour) return kind->colour;
  if (kind->is_wall) return WALL_COLOUR;
  return tints[(size_t)(kind - puzzle->description->squares) % COUNT_OF(tints)];
}

// The board is painted in coats. A block has a tone in each, and tone 0 leaves it as it is.
enum coat { GAPS, WALLS, TINTS, OUT_OF_REACH, COATS };
typedef uint8_t tones[COATS];

// A tint's tone tells the kind and a depth. Where numbers are quantities, greater ones are deeper.
static int tint_tone(const struct board *board, int square) {
  const struct puzzle *puzzle = board->c->puzzle;
  if (square == NO_SQUARE || (board->styles[square] == MARKED && !board->has_more_marks)) return 0;
  const struct rm_squares *kind = square_kind(puzzle, square);
  bool is_quantity =
      is_numeral(puzzle, square) && strcmp(kind->letters, square_symbol(puzzle, square).text) != 0;
  int zero = puzzle->layout.grid_style == NUMBER_GRID ? 0 : '0';
  int range = MIN(board->largest_number, zero ? '9' : MAX_SQUARE) - zero + 1;
  int depth = is_quantity ? MAX(rm_number_on(square) - zero, 0) * DARKEST / range : 1;
  return 1 + (int)(kind - puzzle->description->squares) * DARKEST + depth;
}

// Draws one path, with a rectangle for each run of blocks that have this tone.
static void paint(struct canvas *canvas, const struct blocks *blocks, tones *all, enum coat coat,
                  int tone, const char *colour, double opacity) {
  const struct grid *grid = &canvas->route->c->grid;
  text_printf(canvas->out, "<path transform=\"scale(%d)\" fill=\"%s\" fill-opacity=\"%g\" d=\"M0 0",
              SQUARE, colour, opacity);
  for (int y = 0; y < blocks->rows; y++)
    for (int x = 0; x < blocks->columns; x++) {
      int left = x * blocks->side, top = y * blocks->side;
      while (x < blocks->columns && all[y * blocks->columns + x][coat] == tone) x++;
      int width = MIN(x * blocks->side, grid->width) - left;
      if (width)
        text_printf(canvas->out, "M%d %dh%dv%dh%dz", left, top, width,
                    MIN(blocks->side, grid->height - top), -width);
    }
  text_add_string(canvas->out, "\"/>\n");
}

// Squares that are out of reach are hatched, which leaves their tints to be seen.
static void hatch(struct canvas *canvas, const struct blocks *blocks, tones *all) {
  SCOPED(text) fill = {0};
  text_printf(&fill, "url(#%shatch)", canvas->prefix);
  text_printf(canvas->out,
              "<pattern id=\"%shatch\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\" "
              "patternTransform=\"rotate(45) scale(%g)\"><path d=\"M4 0v8\" "
              "stroke=\"" HATCH_COLOUR "\" stroke-width=\"1.5\"/></pattern>\n",
              canvas->prefix, 1 / (canvas->zoom * SQUARE));
  paint(canvas, blocks, all, OUT_OF_REACH, 1, fill.bytes, 1);
}

static void paint_coats(struct canvas *canvas, const struct blocks *blocks, tones *all) {
  const struct puzzle *puzzle = canvas->route->c->puzzle;
  bool has_tint[UINT8_MAX] = {false}, has_far = false;
  for (int i = 0; i < blocks->rows * blocks->columns; i++) {
    struct block block =
        block_survey(blocks, (struct point){i % blocks->columns, i / blocks->columns});
    all[i][GAPS] = block.gaps == block.squares;
    all[i][WALLS] = (uint8_t)block_shade(block, DARKEST);
    has_tint[all[i][TINTS] = (uint8_t)tint_tone(blocks->board, block.rarest)] = true;
    has_far |= all[i][OUT_OF_REACH] = block.is_out_of_reach;
  }

  for (int tone = 1; tone < UINT8_MAX; tone++)
    if (has_tint[tone])
      paint(canvas, blocks, all, TINTS, tone,
            tint_of(puzzle, &puzzle->description->squares[(tone - 1) / DARKEST]),
            0.15 * (1 + (tone - 1) % DARKEST));
  if (has_layers(&puzzle->layout)) paint(canvas, blocks, all, GAPS, 1, GAP_COLOUR, 1);
  if (has_far) hatch(canvas, blocks, all);
  for (int shade = blocks->side > 1 ? 1 : DARKEST; shade <= DARKEST; shade++)
    paint(canvas, blocks, all, WALLS, shade, WALL_COLOUR, (double)shade / DARKEST);
}

static void draw_grid_lines(struct canvas *canvas, int width, int height) {
  text_printf(canvas->out, "<path stroke=\"#ccc\" stroke-width=\"%g\" d=\"M0 0", 1 / canvas->zoom);
  for (int x = SQUARE; x < width; x += SQUARE) text_printf(canvas->out, "M%d 0v%d", x, height);
  for (int y = SQUARE; y < height; y += SQUARE) text_printf(canvas->out, "M0 %dh%d", y, width);
  text_add_string(canvas->out, "\"/>\n");
}

static void tint_marks(struct canvas *canvas) {
  const struct board *board = canvas->route->board;
  for (const struct board_mark *mark = board->marks; mark < board->marks + board->mark_count;
       mark++)
    text_printf(canvas->out,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" "
                "fill-opacity=\".3\" stroke=\"#222\" stroke-width=\"2\"/>\n",
                mark->at.x * SQUARE, mark->at.y * SQUARE, SQUARE, SQUARE,
                mark_colour(mark->colour));
}

// A letter stands in the top-right corner of its square, which the route leaves free.
static void letter_squares(struct canvas *canvas) {
  const struct board *board = canvas->route->board;
  const struct rollmaze_case *c = board->c;
  int digits = (int)MAX(strlen(square_symbol(c->puzzle, board->largest_number).text),
                        board->least_number ? sizeof "-99" - 1 : 0);
  double size = MIN(at_least(canvas, 24, 12), 1.4 * SQUARE / digits);
  bool is_open = false;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      enum square_style style = style_at(board, p);
      if (style < LETTERED || (style == MARKED && !board->has_more_marks)) continue;
      if (!is_open) text_printf(canvas->out, "<g font-size=\"%.0f\" text-anchor=\"end\">\n", size);
      is_open = true;
      struct symbol symbol = square_symbol(c->puzzle, case_square(c, p));
      text_printf(canvas->out, "<text x=\"%d\" y=\"%.0f\">", p.x * SQUARE + 94,
                  p.y * SQUARE + size);
      text_add_markup(canvas->out, symbol.text, strlen(symbol.text));
      text_add_string(canvas->out, "</text>\n");
    }
  if (is_open) text_add_string(canvas->out, "</g>\n");
}

// Each square that a flood reaches has its least cost in its bottom-left corner.
static void write_costs(struct canvas *canvas) {
  const struct reach *reach = canvas->route->reach;
  text_printf(canvas->out, "<g font-size=\"%.0f\" fill=\"" ROUTE_COLOUR "\">\n",
              at_least(canvas, 24, 8));
  for (struct point p = {0, 0}; p.y < reach->squares.height; p.y++)
    for (p.x = 0; p.x < reach->squares.width; p.x++)
      if (grid_is_open(&reach->squares, p))
        text_printf(canvas->out, "<text x=\"%d\" y=\"%d\">%d</text>\n", p.x * SQUARE + 6,
                    p.y * SQUARE + 92, cost_at(reach, p));
  text_add_string(canvas->out, "</g>\n");
}

void draw_squares(struct canvas *canvas) {
  const struct route *route = canvas->route;
  struct blocks blocks = blocks_over(route->board, route->reach, MOST_BLOCKS);
  int width = route->c->grid.width * SQUARE, height = route->c->grid.height * SQUARE;
  text_printf(canvas->out,
              "<rect width=\"%d\" height=\"%d\" fill=\"" FLOOR_COLOUR "\" stroke=\"#222\" "
              "stroke-width=\"%g\"/>\n",
              width, height, 1.5 / canvas->zoom);
  if (canvas->zoom * SQUARE >= LEAST_LINED_SQUARE) draw_grid_lines(canvas, width, height);
  tones *all = allocate((size_t)blocks.rows * (size_t)blocks.columns, sizeof *all);
  paint_coats(canvas, &blocks, all);
  free(all);
  tint_marks(canvas);
  if (canvas->zoom * SQUARE < LEAST_LETTERED_SQUARE) return;
  letter_squares(canvas);
  if (shows_costs(route)) write_costs(canvas);
}

// A tag has the mark's position in the order, if it has one, and its letter. That of an end which
// is a corner or a point also tells what it covers.
static struct symbol tag_of(const struct board *board, const struct board_mark *mark) {
  const struct rollmaze_case *c = board->c;
  const struct board_mark *end = end_at(board, mark->at);
  struct symbol tag;
  snprintf(tag.text, sizeof tag.text, "%s", mark->symbol);
  for (int i = 0; i < order_length(c->puzzle); i++)
    if (c->puzzle->layout.order[c->order[i] - 1] == mark->square)
      snprintf(tag.text, sizeof tag.text, "%d%.4s", i + 1, mark->symbol);
  if (end && end != mark)
    snprintf(tag.text, sizeof tag.text, "%c=%s", end->symbol[0], mark->symbol);
  else if (end && style_at(board, mark->at) == LETTERED)
    snprintf(tag.text, sizeof tag.text, "%c:%.4s", end->symbol[0],
             square_symbol(c->puzzle, case_square(c, mark->at)).text);
  return tag;
}

// A tag takes the corner of a large square, which the route leaves free, and covers a small one.
void draw_marks(struct canvas *canvas) {
  const struct board *board = canvas->route->board;
  double side =
      at_least(canvas, 0.3 * SQUARE, board->mark_count > MOST_LARGE_TAGS ? SMALL_TAG : LARGE_TAG);
  double shift = side < 0.5 * SQUARE ? (SQUARE - side) / 2 : 0;
  for (int i = 0; i < board->mark_count; i++) {
    const struct board_mark *mark = &board->marks[i];
    struct symbol tag = tag_of(board, mark);
    int length = (int)strlen(tag.text);
    text_printf(canvas->out,
                "<g transform=\"translate(%g %g) scale(%g)\"><path d=\"M-10-10h20v20h-20z\" "
                "fill=\"#fff\"/><path d=\"M-10-10h20v20h-20z\" fill=\"%s\" fill-opacity=\".5\" "
                "stroke=\"#222\"/><text y=\"4\" text-anchor=\"middle\" font-weight=\"bold\" "
                "font-size=\"%d\">",
                (mark->at.x + 0.5) * SQUARE + shift, (mark->at.y + 0.5) * SQUARE - shift, side / 20,
                mark_colour(mark->colour), length > 2 ? 28 / length : 11);
    text_add_markup(canvas->out, tag.text, (size_t)length);
    text_add_string(canvas->out, "</text></g>\n");
  }
}
