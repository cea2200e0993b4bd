// The squares and the marks of the SVG picture.
#include "show/blocks.h"
#include "show/svg.h"

// A larger grid is drawn in blocks, shaded by their share of walls, so that the file stays small.
enum { MOST_BLOCKS = 300, DARKEST = 4, LEAST_RULED_PIXELS = 8, LEAST_MARK_PIXELS = 26 };

// One path, with a rectangle for each run of blocks that have this shade.
static void draw_walls(struct svg *svg, const struct blocks *blocks, int shade) {
  const struct grid *grid = blocks->grid;
  text_printf(svg->out,
              "<path transform=\"scale(%d)\" fill=\"#3a3f47\" fill-opacity=\"%g\" d=\"M0 0", SQUARE,
              (double)shade / DARKEST);
  for (int y = 0; y < blocks->rows; y++)
    for (int x = 0; x < blocks->columns; x++) {
      int left = x * blocks->side, top = y * blocks->side;
      while (x < blocks->columns && block_shade(blocks, (struct point){x, y}, DARKEST) == shade)
        x++;
      int width = MIN(x * blocks->side, grid->width) - left;
      if (width)
        text_printf(svg->out, "M%d %dh%dv%dh%dz", left, top, width,
                    MIN(blocks->side, grid->height - top), -width);
    }
  text_add_string(svg->out, "\"/>\n");
}

static void draw_rules(struct svg *svg, int width, int height) {
  text_printf(svg->out, "<path stroke=\"#ccc\" stroke-width=\"%g\" d=\"M0 0", 1 / svg->zoom);
  for (int x = SQUARE; x < width; x += SQUARE) text_printf(svg->out, "M%d 0v%d", x, height);
  for (int y = SQUARE; y < height; y += SQUARE) text_printf(svg->out, "M0 %dh%d", y, width);
  text_add_string(svg->out, "\"/>\n");
}

static void tint_marks(struct svg *svg) {
  const struct rollmaze_case *c = svg->route->c;
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) {
    const char *colour = c->puzzle->marks[mark].colour;
    text_printf(svg->out,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" "
                "fill-opacity=\".3\" stroke=\"#222\" stroke-width=\"2\"/>\n",
                c->marks[mark].x * SQUARE, c->marks[mark].y * SQUARE, SQUARE, SQUARE,
                colour ? colour : "silver");
  }
}

void svg_draw_squares(struct svg *svg) {
  const struct grid *grid = &svg->route->c->grid;
  struct blocks blocks = blocks_over(grid, MOST_BLOCKS);
  int width = grid->width * SQUARE, height = grid->height * SQUARE;
  text_printf(svg->out,
              "<rect width=\"%d\" height=\"%d\" fill=\"#fafaf7\" stroke=\"#222\" "
              "stroke-width=\"%g\"/>\n",
              width, height, 1.5 / svg->zoom);
  if (svg->zoom * SQUARE >= LEAST_RULED_PIXELS) draw_rules(svg, width, height);
  for (int shade = blocks.side > 1 ? 1 : DARKEST; shade <= DARKEST; shade++)
    draw_walls(svg, &blocks, shade);
  tint_marks(svg);
}

// Its place in the order, if the puzzle has one, and its letter.
static void name_mark(struct svg *svg, int mark) {
  const struct rollmaze_case *c = svg->route->c;
  for (int i = 0; i < order_length(c->puzzle); i++)
    if (c->order[i] == mark) text_printf(svg->out, "%d", i + 1);
  svg_add_escaped(svg, &c->puzzle->marks[mark].letter, 1);
}

// A tag takes the corner of a large square, which the route leaves free, and covers a small one.
void svg_draw_marks(struct svg *svg) {
  const struct rollmaze_case *c = svg->route->c;
  double side = svg_at_least(svg, 0.3 * SQUARE, LEAST_MARK_PIXELS);
  double shift = side < 0.5 * SQUARE ? (SQUARE - side) / 2 : 0;
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) {
    const char *colour = c->puzzle->marks[mark].colour;
    text_printf(svg->out,
                "<g transform=\"translate(%g %g) scale(%g)\"><path d=\"M-10-10h20v20h-20z\" "
                "fill=\"#fff\"/><path d=\"M-10-10h20v20h-20z\" fill=\"%s\" fill-opacity=\".5\" "
                "stroke=\"#222\"/><text y=\"4\" text-anchor=\"middle\" font-weight=\"bold\" "
                "font-size=\"11\">",
                (c->marks[mark].x + 0.5) * SQUARE + shift,
                (c->marks[mark].y + 0.5) * SQUARE - shift, side / 20, colour ? colour : "silver");
    name_mark(svg, mark);
    text_add_string(svg->out, "</text></g>\n");
  }
}
