// The SVG document: a heading, the board, and the route leg by leg. A state is drawn as a chip that
// has its colour and its letter, so nothing depends on telling colours apart.
#include "show/svg.h"

#include "show/show.h"

// In pixels.
enum {
  MARGIN = 20,
  HEADING = 52,
  BOARD_SIDE = 900,
  LARGEST_SQUARE = 120,
  LEAST_WIDTH = 600,
  LINE = 22,
  CHIP_PITCH = 24,
  LEG_HEIGHT = LINE + 42,
};

void svg_add_escaped(struct svg *svg, const char *string, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (strchr("<>&\"", string[i]))
      text_printf(svg->out, "&#%d;", string[i]);
    else
      text_add(svg->out, &string[i], 1);
}

// Moves `prose` into the document, and closes the element that the caller has opened.
static void close_with(struct svg *svg, struct text *prose, const char *element) {
  svg_add_escaped(svg, prose->bytes, prose->size);
  text_printf(svg->out, "</%s>\n", element);
  svg->out->failed |= prose->failed;
  text_free(prose);
}

static void define_chip(struct svg *svg, const struct state *state) {
  struct label label = svg->route->c->puzzle->label(state);
  size_t count = strlen(svg->glyphs);
  if (count == MOST_GLYPHS || strchr(svg->glyphs, label.glyph)) return;
  svg->glyphs[count] = label.glyph;
  text_printf(svg->out,
              "<g id=\"s%d\"><circle r=\"%d\" fill=\"#fff\"/>"
              "<circle r=\"%d\" fill=\"%s\" fill-opacity=\".5\" stroke=\"#222\"/>"
              "<text y=\"4\" text-anchor=\"middle\" font-weight=\"bold\" font-size=\"13\">",
              label.glyph, CHIP_RADIUS, CHIP_RADIUS, label.colour ? label.colour : "none");
  svg_add_escaped(svg, &label.glyph, 1);
  text_add_string(svg->out, "</text></g>\n");
}

static void define_chips(struct svg *svg) {
  struct state state = route_whole(svg->route).from;
  text_add_string(svg->out, "<defs>\n");
  define_chip(svg, &state);
  for (size_t step = 0; step < svg->route->steps; step++) {
    state = route_step(svg->route, state, step);
    define_chip(svg, &state);
  }
  text_add_string(svg->out, "</defs>\n");
}

static void open_document(struct svg *svg, int width, int height) {
  struct text prose = {0};
  text_printf(svg->out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
              "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\">\n"
              "<title>",
              width, height, width, height);
  route_describe(svg->route, &prose);
  close_with(svg, &prose, "title");
  text_printf(svg->out,
              "<style>@media print,(prefers-reduced-motion){#vehicle{display:none}}</style>\n"
              "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n"
              "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">",
              width, height, MARGIN, MARGIN + 14);
  route_describe(svg->route, &prose);
  close_with(svg, &prose, "text");
}

static void draw_board(struct svg *svg, int left) {
  text_printf(svg->out, "<g transform=\"translate(%d %d) scale(%g)\">\n", left, HEADING, svg->zoom);
  svg_draw_squares(svg);
  svg_draw_route(svg);
  svg_draw_marks(svg);
  svg_draw_vehicle(svg);
  text_add_string(svg->out, "</g>\n");
}

// Each move stands above the state that it leads to, as far as there is room.
static void list_leg(struct svg *svg, const struct route_leg *leg, int top, size_t room) {
  const struct route *route = svg->route;
  struct text prose = {0};
  text_printf(svg->out, "<text x=\"%d\" y=\"%d\">", MARGIN, top);
  leg_describe(route, leg, &prose);
  close_with(svg, &prose, "text");

  enum { ROOM_FOR_REST = 4 };
  size_t end = leg->end - leg->begin <= room ? leg->end : leg->begin + room - ROOM_FOR_REST;
  struct state state = leg->from;
  int x = MARGIN + CHIP_RADIUS;
  for (size_t step = leg->begin; step < end; step++, x += CHIP_PITCH) {
    state = route_step(route, state, step);
    text_printf(svg->out,
                "<use href=\"#s%d\" x=\"%d\" y=\"%d\"/>"
                "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">",
                route->c->puzzle->label(&state).glyph, x, top + 32, x, top + 18);
    svg_add_escaped(svg, &route->path[step], 1);
    text_add_string(svg->out, "</text>\n");
  }
  if (end < leg->end)
    text_printf(svg->out, "<text x=\"%d\" y=\"%d\">%zu more</text>\n", x - CHIP_RADIUS, top + 36,
                leg->end - end);
}

static void list_route(struct svg *svg, int top, int width) {
  struct text prose = {0};
  text_printf(svg->out, "<text x=\"%d\" y=\"%d\">", MARGIN, top);
  route_describe_start(svg->route, &prose);
  close_with(svg, &prose, "text");
  for (int i = 0; i < svg->route->leg_count; i++)
    list_leg(svg, &svg->route->legs[i], top + LINE + i * LEG_HEIGHT, (size_t)width / CHIP_PITCH);
}

void show_svg(const struct rollmaze_case *c, const char *path, struct text *out) {
  struct route route = route_from(c, path);
  double square = MIN((double)BOARD_SIDE / MAX(c->grid.width, c->grid.height), LARGEST_SQUARE);
  struct svg svg = {.out = out, .route = &route, .zoom = square / SQUARE};
  int board_width = (int)(square * c->grid.width), width = MAX(board_width, LEAST_WIDTH);
  int list_top = HEADING + (int)(square * c->grid.height) + MARGIN + 10;

  open_document(&svg, width + 2 * MARGIN, list_top + route.leg_count * LEG_HEIGHT + MARGIN);
  define_chips(&svg);
  draw_board(&svg, MARGIN + (width - board_width) / 2);
  list_route(&svg, list_top, width);
  text_add_string(out, "</svg>\n");
}
