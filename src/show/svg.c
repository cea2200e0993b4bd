// The SVG picture has a heading, the board, and a list of the route's legs. A state is drawn as a
// round badge with its colour and its letter, so nothing depends on telling colours apart.
#include "show/blocks.h"
#include "show/route.h"
#include "show/show.h"

// In pixels.
enum {
  MARGIN = 20,
  HEADING = 52,
  BOARD_SIDE = 900,
  LARGEST_SQUARE = 120,
  LEAST_WIDTH = 600,
  LINE = 22,
  BADGE_PITCH = 24,
  LEG_HEIGHT = LINE + 42,
};

static const int SQUARE = 100;      // the width of a square, in the units of the drawn board
static const int BADGE_RADIUS = 10; // of a state's badge as it is defined, before any scaling

struct svg {
  struct text *out;
  const struct route *route;
  double zoom; // pixels to a unit of the board
  // The badge of each of these has the id "s" followed by the code of its glyph.
  struct rm_label labels[MAX_LABELS];
  int label_count;
};

// Returns a length on the board of `units`, or more if that would be shorter than `pixels`.
static inline double at_least(const struct svg *svg, double units, double pixels) {
  return MAX(units, pixels / svg->zoom);
}

static void add_escaped(struct svg *svg, const char *string, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (strchr("<>&\"", string[i]))
      text_printf(svg->out, "&#%d;", string[i]);
    else
      text_add(svg->out, &string[i], 1);
}

// ---- The squares and the marks ----

// A larger grid is drawn in blocks, shaded by their share of walls, so that the file stays small.
static const int MOST_BLOCKS = 300, DARKEST = 4, LEAST_LINED_PIXELS = 8, LEAST_MARK_PIXELS = 26;

// Draws one path, with a rectangle for each run of blocks that have this shade.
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

static void draw_grid_lines(struct svg *svg, int width, int height) {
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

static void draw_squares(struct svg *svg) {
  const struct grid *grid = &svg->route->c->grid;
  struct blocks blocks = blocks_over(grid, MOST_BLOCKS);
  int width = grid->width * SQUARE, height = grid->height * SQUARE;
  text_printf(svg->out,
              "<rect width=\"%d\" height=\"%d\" fill=\"#fafaf7\" stroke=\"#222\" "
              "stroke-width=\"%g\"/>\n",
              width, height, 1.5 / svg->zoom);
  if (svg->zoom * SQUARE >= LEAST_LINED_PIXELS) draw_grid_lines(svg, width, height);
  for (int shade = blocks.side > 1 ? 1 : DARKEST; shade <= DARKEST; shade++)
    draw_walls(svg, &blocks, shade);
  tint_marks(svg);
}

// Writes the mark's position in the order, if the puzzle has one, and its letter.
static void name_mark(struct svg *svg, int mark) {
  const struct rollmaze_case *c = svg->route->c;
  for (int i = 0; i < order_length(c->puzzle); i++)
    if (c->order[i] == mark) text_printf(svg->out, "%d", i + 1);
  add_escaped(svg, &c->puzzle->marks[mark].letter, 1);
}

// A tag takes the corner of a large square, which the route leaves free, and covers a small one.
static void draw_marks(struct svg *svg) {
  const struct rollmaze_case *c = svg->route->c;
  double side = at_least(svg, 0.3 * SQUARE, LEAST_MARK_PIXELS);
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

// ---- The route ----

enum { MOST_DETAILED_SIDE = 45, MOST_POINTS = 100000, LEAST_BADGE_PIXELS = 7 };

#define ROUTE_COLOUR "#0a46c8"

// Where squares are large enough, each visit to a square is drawn at a stop of its own along the
// square's diagonal, so that a route that crosses itself can be followed.
struct stop {
  double x, y;
  struct state state;
};

// Steps through the stops of a route. A move that stays on its square makes no stop.
struct stop_cursor {
  const struct route *route;
  size_t step;
  struct stop stop;
  uint16_t visits[MOST_DETAILED_SIDE][MOST_DETAILED_SIDE]; // by the whole route
  uint16_t visits_so_far[MOST_DETAILED_SIDE][MOST_DETAILED_SIDE];
};

static void arrive(struct stop_cursor *cursor, struct state state) {
  const double widest_gap = 0.21 * SQUARE, span = 0.68 * SQUARE;
  int gaps = cursor->visits[state.at.y][state.at.x] - 1;
  int earlier = cursor->visits_so_far[state.at.y][state.at.x]++;
  double shift = gaps > 0 ? (earlier - gaps / 2.0) * MIN(widest_gap, span / gaps) : 0;
  cursor->stop = (struct stop){(state.at.x + 0.5) * SQUARE + shift,
                               (state.at.y + 0.5) * SQUARE + shift, state};
}

static void first_stop(struct stop_cursor *cursor) {
  memset(cursor->visits_so_far, 0, sizeof cursor->visits_so_far);
  cursor->step = 0;
  arrive(cursor, route_whole(cursor->route).from);
}

static bool next_stop(struct stop_cursor *cursor) {
  for (struct state state = cursor->stop.state; cursor->step < cursor->route->steps;) {
    state = route_step(cursor->route, state, cursor->step++);
    if (same_point(state.at, cursor->stop.state.at)) continue;
    arrive(cursor, state);
    return true;
  }
  return false;
}

static void count_visits(struct stop_cursor *cursor) {
  first_stop(cursor);
  while (next_stop(cursor)) continue;
  memcpy(cursor->visits, cursor->visits_so_far, sizeof cursor->visits);
}

static void open_line(struct svg *svg, double width) {
  text_printf(svg->out,
              "<polyline id=\"route\" fill=\"none\" stroke=\"" ROUTE_COLOUR
              "\" stroke-width=\"%g\" "
              "stroke-linejoin=\"round\" points=\"",
              width);
}

static void draw_line(struct svg *svg, struct stop_cursor *cursor) {
  open_line(svg, at_least(svg, 2, 1.5));
  first_stop(cursor);
  do text_printf(svg->out, "%.0f,%.0f ", cursor->stop.x, cursor->stop.y);
  while (next_stop(cursor));
  text_add_string(svg->out, "\"/>\n");
}

// An arrowhead lies short of halfway, so that those of opposite moves do not overlap.
static void draw_arrowheads(struct svg *svg, struct stop_cursor *cursor) {
  double size = at_least(svg, 6, 3.5) / SQUARE;
  text_add_string(svg->out, "<path fill=\"" ROUTE_COLOUR "\" d=\"M0 0");
  first_stop(cursor);
  for (struct stop from = cursor->stop; next_stop(cursor); from = cursor->stop) {
    double dx = cursor->stop.x - from.x, dy = cursor->stop.y - from.y;
    double x = dx * size, y = dy * size;
    text_printf(svg->out, "M%.0f %.0fl%.0f %.0fl%.0f %.0fz", from.x + 0.45 * dx, from.y + 0.45 * dy,
                -2 * x + y, -2 * y - x, -2 * y, 2 * x);
  }
  text_add_string(svg->out, "\"/>\n");
}

static void draw_badges(struct svg *svg, struct stop_cursor *cursor, double radius) {
  first_stop(cursor);
  do
    text_printf(svg->out, "<use href=\"#s%d\" transform=\"translate(%.0f %.0f) scale(%.3g)\"/>\n",
                route_label(svg->route, &cursor->stop.state).glyph, cursor->stop.x, cursor->stop.y,
                radius / BADGE_RADIUS);
  while (next_stop(cursor));
}

// A number stands below and to the left of its badge, where no other stop can be.
static void number_steps(struct svg *svg, struct stop_cursor *cursor, double radius) {
  text_printf(svg->out,
              "<g font-size=\"%.0f\" text-anchor=\"end\" stroke=\"#fff\" stroke-width=\"2.5\" "
              "paint-order=\"stroke\">\n",
              radius);
  first_stop(cursor);
  while (next_stop(cursor))
    text_printf(svg->out, "<text x=\"%.0f\" y=\"%.0f\">%zu</text>\n", cursor->stop.x - 0.6 * radius,
                cursor->stop.y + 1.6 * radius, cursor->step);
  text_add_string(svg->out, "</g>\n");
}

static void draw_in_detail(struct svg *svg) {
  struct stop_cursor cursor = {.route = svg->route};
  count_visits(&cursor);
  draw_line(svg, &cursor);
  draw_arrowheads(svg, &cursor);
  double radius = at_least(svg, 0.11 * SQUARE, LEAST_BADGE_PIXELS);
  if (radius <= 0.16 * SQUARE) draw_badges(svg, &cursor, radius);
  if (radius <= 0.12 * SQUARE) number_steps(svg, &cursor, radius);
}

// Of a very long route, only evenly spaced points are kept.
static void draw_in_outline(struct svg *svg) {
  const struct route *route = svg->route;
  size_t stride = route->steps / MOST_POINTS + 1;
  struct state state = route_whole(route).from;
  open_line(svg, at_least(svg, 20, 2.5));
  for (size_t step = 0; step <= route->steps; step++) {
    if (step % stride == 0 || step == route->steps)
      text_printf(svg->out, "%d,%d ", state.at.x * SQUARE + SQUARE / 2,
                  state.at.y * SQUARE + SQUARE / 2);
    if (step < route->steps) state = route_step(route, state, step);
  }
  text_add_string(svg->out, "\"/>\n");
}

static void draw_route(struct svg *svg) {
  const struct grid *grid = &svg->route->c->grid;
  if (!svg->route->steps) return;
  if (MAX(grid->width, grid->height) <= MOST_DETAILED_SIDE)
    draw_in_detail(svg);
  else
    draw_in_outline(svg);
}

// ---- The walker ----
//
// The walker is a large badge that travels the route. It is animated with SMIL, which also runs
// inside an <img>, and it stays hidden in a viewer that has no SMIL.

enum { MOST_FRAMES = 4000, RESTING_FRAMES = 3, LEAST_RADIUS_PIXELS = 11 };

static const double SECONDS_PER_STEP = 0.6, MOST_SECONDS = 90;

// Frames are evenly spaced in time. A very long route has one for every `stride` steps.
struct animation {
  struct svg *svg;
  size_t stride, frames;
  char glyph; // of the badge that is being animated
};

typedef void value_writer(const struct animation *animation, const struct state *state);

static struct rm_label label_of(const struct animation *animation, const struct state *state) {
  return route_label(animation->svg->route, state);
}

static void write_place(const struct animation *animation, const struct state *state) {
  text_printf(animation->svg->out, "%d %d", state->at.x * SQUARE + SQUARE / 2,
              state->at.y * SQUARE + SQUARE / 2);
}

static void write_angle(const struct animation *animation, const struct state *state) {
  text_printf(animation->svg->out, "%d", 90 * label_of(animation, state).heading);
}

static void write_opacity(const struct animation *animation, const struct state *state) {
  text_printf(animation->svg->out, "%d", label_of(animation, state).glyph == animation->glyph);
}

// A smooth animation takes one more value, for the end of its last frame. A discrete one runs half
// a frame early, so that the badge changes as it crosses into a square.
static void animate(const struct animation *animation, const char *opening, bool is_smooth,
                    value_writer *write) {
  const struct route *route = animation->svg->route;
  struct text *out = animation->svg->out;
  double frames = (double)animation->frames, seconds = MIN(frames * SECONDS_PER_STEP, MOST_SECONDS);
  text_printf(out, "<%s dur=\"%gs\" repeatCount=\"indefinite\"", opening, seconds);
  if (!is_smooth) text_printf(out, " calcMode=\"discrete\" begin=\"-%gs\"", seconds / frames / 2);
  text_add_string(out, " values=\"");
  struct state state = route_whole(route).from;
  for (size_t frame = 0, step = 0; frame < animation->frames + is_smooth; frame++) {
    size_t moves = frame ? (frame - 1) * animation->stride : 0; // it rests for the first frame
    while (step < MIN(moves, route->steps)) state = route_step(route, state, step++);
    if (frame) text_add_string(out, ";");
    write(animation, &state);
  }
  text_add_string(out, "\"/>");
}

static void draw_walker(struct svg *svg) {
  const struct route *route = svg->route;
  if (!route->steps) return;
  struct animation animation = {.svg = svg, .stride = route->steps / MOST_FRAMES + 1};
  animation.frames = route->steps / animation.stride + 1 + RESTING_FRAMES;

  text_add_string(svg->out, "<g id=\"walker\" visibility=\"hidden\">"
                            "<set attributeName=\"visibility\" to=\"visible\"/>\n");
  animate(&animation, "animateTransform attributeName=\"transform\" type=\"translate\"", true,
          write_place);
  text_printf(svg->out, "\n<g transform=\"scale(%g)\">\n",
              at_least(svg, 0.24 * SQUARE, LEAST_RADIUS_PIXELS) / BADGE_RADIUS);
  struct state start = route_whole(route).from;
  if (label_of(&animation, &start).heading != NO_HEADING) {
    text_add_string(svg->out, "<path d=\"M0-18l8 12h-16z\">");
    animate(&animation, "animateTransform attributeName=\"transform\" type=\"rotate\"", false,
            write_angle);
    text_add_string(svg->out, "</path>\n");
  }
  text_printf(svg->out, "<circle r=\"%d\"/>\n", BADGE_RADIUS + 2);
  for (int i = 0; i < svg->label_count; i++) {
    animation.glyph = svg->labels[i].glyph;
    text_printf(svg->out, "<use href=\"#s%d\">", animation.glyph);
    animate(&animation, "animate attributeName=\"opacity\"", false, write_opacity);
    text_add_string(svg->out, "</use>\n");
  }
  text_add_string(svg->out, "</g></g>\n");
}

// ---- The document ----

// Moves `prose` into the document, and closes the element that the caller has opened.
static void close_with(struct svg *svg, struct text *prose, const char *element) {
  add_escaped(svg, prose->bytes, prose->size);
  text_printf(svg->out, "</%s>\n", element);
  svg->out->failed |= prose->failed;
  text_free(prose);
}

static void define_badge(struct svg *svg, struct rm_label label) {
  text_printf(svg->out,
              "<g id=\"s%d\"><circle r=\"%d\" fill=\"#fff\"/>"
              "<circle r=\"%d\" fill=\"%s\" fill-opacity=\".5\" stroke=\"#222\"/>"
              "<text y=\"4\" text-anchor=\"middle\" font-weight=\"bold\" font-size=\"13\">",
              label.glyph, BADGE_RADIUS, BADGE_RADIUS, label.colour ? label.colour : "none");
  add_escaped(svg, &label.glyph, 1);
  text_add_string(svg->out, "</text></g>\n");
}

static void define_badges(struct svg *svg) {
  svg->label_count = route_labels(svg->route, svg->labels);
  text_add_string(svg->out, "<defs>\n");
  for (int i = 0; i < svg->label_count; i++) define_badge(svg, svg->labels[i]);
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
              "<style>@media print,(prefers-reduced-motion){#walker{display:none}}</style>\n"
              "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n"
              "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\">",
              width, height, MARGIN, MARGIN + 14);
  route_describe(svg->route, &prose);
  close_with(svg, &prose, "text");
}

static void draw_board(struct svg *svg, int left) {
  text_printf(svg->out, "<g transform=\"translate(%d %d) scale(%g)\">\n", left, HEADING, svg->zoom);
  draw_squares(svg);
  draw_route(svg);
  draw_marks(svg);
  draw_walker(svg);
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
  int x = MARGIN + BADGE_RADIUS;
  for (size_t step = leg->begin; step < end; step++, x += BADGE_PITCH) {
    state = route_step(route, state, step);
    text_printf(svg->out,
                "<use href=\"#s%d\" x=\"%d\" y=\"%d\"/>"
                "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">",
                route_label(route, &state).glyph, x, top + 32, x, top + 18);
    add_escaped(svg, &route->path[step], 1);
    text_add_string(svg->out, "</text>\n");
  }
  if (end < leg->end)
    text_printf(svg->out, "<text x=\"%d\" y=\"%d\">%zu more</text>\n", x - BADGE_RADIUS, top + 36,
                leg->end - end);
}

static void list_route(struct svg *svg, int top, int width) {
  struct text prose = {0};
  text_printf(svg->out, "<text x=\"%d\" y=\"%d\">", MARGIN, top);
  route_describe_start(svg->route, &prose);
  close_with(svg, &prose, "text");
  for (int i = 0; i < svg->route->leg_count; i++)
    list_leg(svg, &svg->route->legs[i], top + LINE + i * LEG_HEIGHT, (size_t)width / BADGE_PITCH);
}

void show_svg(const struct rollmaze_case *c, const char *path, struct text *out) {
  struct route route = route_from(&(struct rules){0}, c, path);
  double square =
      MIN((double)BOARD_SIDE / MAX(c->grid.width, c->grid.height), (double)LARGEST_SQUARE);
  struct svg svg = {.out = out, .route = &route, .zoom = square / SQUARE};
  int board_width = (int)(square * c->grid.width), width = MAX(board_width, LEAST_WIDTH);
  int list_top = HEADING + (int)(square * c->grid.height) + MARGIN + 10;

  open_document(&svg, width + 2 * MARGIN, list_top + route.leg_count * LEG_HEIGHT + MARGIN);
  define_badges(&svg);
  draw_board(&svg, MARGIN + (width - board_width) / 2);
  list_route(&svg, list_top, width);
  text_add_string(out, "</svg>\n");
}
