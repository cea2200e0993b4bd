// The route of the SVG picture as a still. Where squares are large enough, each visit to a square
// has a stop of its own along the diagonal, so a route that crosses itself can be followed.
#include "show/svg.h"

enum { MOST_DETAILED_SIDE = 45, MOST_POINTS = 100000, LEAST_CHIP_PIXELS = 7 };

#define INK "#0a46c8"

struct stop {
  double x, y;
  struct state state;
};

// Goes from stop to stop. A move that stays on its square makes none.
struct walk {
  const struct route *route;
  size_t step;
  struct stop stop;
  uint16_t visits[MOST_DETAILED_SIDE][MOST_DETAILED_SIDE]; // by the whole route
  uint16_t made[MOST_DETAILED_SIDE][MOST_DETAILED_SIDE];   // so far
};

static void arrive(struct walk *walk, struct state state) {
  const double widest_gap = 0.21 * SQUARE, span = 0.68 * SQUARE;
  int gaps = walk->visits[state.at.y][state.at.x] - 1, made = walk->made[state.at.y][state.at.x]++;
  double shift = gaps > 0 ? (made - gaps / 2.0) * MIN(widest_gap, span / gaps) : 0;
  walk->stop = (struct stop){(state.at.x + 0.5) * SQUARE + shift,
                             (state.at.y + 0.5) * SQUARE + shift, state};
}

static void walk_restart(struct walk *walk) {
  memset(walk->made, 0, sizeof walk->made);
  walk->step = 0;
  arrive(walk, route_whole(walk->route).from);
}

static bool walk_on(struct walk *walk) {
  for (struct state state = walk->stop.state; walk->step < walk->route->steps;) {
    state = route_step(walk->route, state, walk->step++);
    if (same_point(state.at, walk->stop.state.at)) continue;
    arrive(walk, state);
    return true;
  }
  return false;
}

static void count_visits(struct walk *walk) {
  walk_restart(walk);
  while (walk_on(walk)) continue;
  memcpy(walk->visits, walk->made, sizeof walk->visits);
}

static void open_line(struct svg *svg, double width) {
  text_printf(svg->out,
              "<polyline id=\"route\" fill=\"none\" stroke=\"" INK "\" stroke-width=\"%g\" "
              "stroke-linejoin=\"round\" points=\"",
              width);
}

static void draw_line(struct svg *svg, struct walk *walk) {
  open_line(svg, svg_at_least(svg, 2, 1.5));
  walk_restart(walk);
  do text_printf(svg->out, "%.0f,%.0f ", walk->stop.x, walk->stop.y);
  while (walk_on(walk));
  text_add_string(svg->out, "\"/>\n");
}

// An arrowhead lies short of halfway, so those of a way there and back stand apart.
static void draw_arrowheads(struct svg *svg, struct walk *walk) {
  double size = svg_at_least(svg, 6, 3.5) / SQUARE;
  text_add_string(svg->out, "<path fill=\"" INK "\" d=\"M0 0");
  walk_restart(walk);
  for (struct stop from = walk->stop; walk_on(walk); from = walk->stop) {
    double dx = walk->stop.x - from.x, dy = walk->stop.y - from.y;
    double x = dx * size, y = dy * size;
    text_printf(svg->out, "M%.0f %.0fl%.0f %.0fl%.0f %.0fz", from.x + 0.45 * dx, from.y + 0.45 * dy,
                -2 * x + y, -2 * y - x, -2 * y, 2 * x);
  }
  text_add_string(svg->out, "\"/>\n");
}

static void draw_chips(struct svg *svg, struct walk *walk, double radius) {
  walk_restart(walk);
  do
    text_printf(svg->out, "<use href=\"#s%d\" transform=\"translate(%.0f %.0f) scale(%.3g)\"/>\n",
                svg->route->c->puzzle->label(&walk->stop.state).glyph, walk->stop.x, walk->stop.y,
                radius / CHIP_RADIUS);
  while (walk_on(walk));
}

// Below and to the left of each chip, off the diagonal.
static void number_steps(struct svg *svg, struct walk *walk, double radius) {
  text_printf(svg->out,
              "<g font-size=\"%.0f\" text-anchor=\"end\" stroke=\"#fff\" stroke-width=\"2.5\" "
              "paint-order=\"stroke\">\n",
              radius);
  walk_restart(walk);
  while (walk_on(walk))
    text_printf(svg->out, "<text x=\"%.0f\" y=\"%.0f\">%zu</text>\n", walk->stop.x - 0.6 * radius,
                walk->stop.y + 1.6 * radius, walk->step);
  text_add_string(svg->out, "</g>\n");
}

static void draw_in_detail(struct svg *svg) {
  struct walk walk = {.route = svg->route};
  count_visits(&walk);
  draw_line(svg, &walk);
  draw_arrowheads(svg, &walk);
  double radius = svg_at_least(svg, 0.11 * SQUARE, LEAST_CHIP_PIXELS);
  if (radius <= 0.16 * SQUARE) draw_chips(svg, &walk, radius);
  if (radius <= 0.12 * SQUARE) number_steps(svg, &walk, radius);
}

// A very long route keeps every so many of its points.
static void draw_in_outline(struct svg *svg) {
  const struct route *route = svg->route;
  size_t stride = route->steps / MOST_POINTS + 1;
  struct state state = route_whole(route).from;
  open_line(svg, svg_at_least(svg, 20, 2.5));
  for (size_t step = 0; step <= route->steps; step++) {
    if (step % stride == 0 || step == route->steps)
      text_printf(svg->out, "%d,%d ", state.at.x * SQUARE + SQUARE / 2,
                  state.at.y * SQUARE + SQUARE / 2);
    if (step < route->steps) state = route_step(route, state, step);
  }
  text_add_string(svg->out, "\"/>\n");
}

void svg_draw_route(struct svg *svg) {
  const struct grid *grid = &svg->route->c->grid;
  if (!svg->route->steps) return;
  if (MAX(grid->width, grid->height) <= MOST_DETAILED_SIDE)
    draw_in_detail(svg);
  else
    draw_in_outline(svg);
}
