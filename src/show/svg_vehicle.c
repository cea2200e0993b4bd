// The moving part of the SVG picture: a large chip that travels the route and shows the state. It
// uses SMIL, which runs inside an <img> too, and stays hidden in a viewer that has none.
#include "show/svg.h"

enum { MOST_FRAMES = 4000, RESTING_FRAMES = 3, LEAST_RADIUS_PIXELS = 11 };

static const double SECONDS_A_STEP = 0.6, MOST_SECONDS = 90;

// Frames are evenly spaced in time. A very long route has one for every `stride` steps.
struct film {
  struct svg *svg;
  size_t stride, frames;
  char glyph; // of the chip that is being animated
};

typedef void value_writer(const struct film *film, const struct state *state);

static struct label label_of(const struct film *film, const struct state *state) {
  return film->svg->route->c->puzzle->label(state);
}

static void write_place(const struct film *film, const struct state *state) {
  text_printf(film->svg->out, "%d %d", state->at.x * SQUARE + SQUARE / 2,
              state->at.y * SQUARE + SQUARE / 2);
}

static void write_angle(const struct film *film, const struct state *state) {
  text_printf(film->svg->out, "%d", 90 * label_of(film, state).heading);
}

static void write_opacity(const struct film *film, const struct state *state) {
  text_printf(film->svg->out, "%d", label_of(film, state).glyph == film->glyph);
}

// A smooth animation takes one more value, for the end of its last frame. A discrete one runs half
// a frame early, so that the chip changes as it crosses into a square.
static void animate(const struct film *film, const char *opening, bool is_smooth,
                    value_writer *write) {
  const struct route *route = film->svg->route;
  struct text *out = film->svg->out;
  double frames = (double)film->frames, seconds = MIN(frames * SECONDS_A_STEP, MOST_SECONDS);
  text_printf(out, "<%s dur=\"%gs\" repeatCount=\"indefinite\"", opening, seconds);
  if (!is_smooth) text_printf(out, " calcMode=\"discrete\" begin=\"-%gs\"", seconds / frames / 2);
  text_add_string(out, " values=\"");
  struct state state = route_whole(route).from;
  for (size_t frame = 0, step = 0; frame < film->frames + is_smooth; frame++) {
    size_t moves = frame ? (frame - 1) * film->stride : 0; // it rests for the first frame
    while (step < MIN(moves, route->steps)) state = route_step(route, state, step++);
    if (frame) text_add_string(out, ";");
    write(film, &state);
  }
  text_add_string(out, "\"/>");
}

void svg_draw_vehicle(struct svg *svg) {
  const struct route *route = svg->route;
  if (!route->steps) return;
  struct film film = {.svg = svg, .stride = route->steps / MOST_FRAMES + 1};
  film.frames = route->steps / film.stride + 1 + RESTING_FRAMES;

  text_add_string(svg->out, "<g id=\"vehicle\" visibility=\"hidden\">"
                            "<set attributeName=\"visibility\" to=\"visible\"/>\n");
  animate(&film, "animateTransform attributeName=\"transform\" type=\"translate\"", true,
          write_place);
  text_printf(svg->out, "\n<g transform=\"scale(%g)\">\n",
              svg_at_least(svg, 0.24 * SQUARE, LEAST_RADIUS_PIXELS) / CHIP_RADIUS);
  struct state start = route_whole(route).from;
  if (label_of(&film, &start).heading != NO_HEADING) {
    text_add_string(svg->out, "<path d=\"M0-18l8 12h-16z\">");
    animate(&film, "animateTransform attributeName=\"transform\" type=\"rotate\"", false,
            write_angle);
    text_add_string(svg->out, "</path>\n");
  }
  text_printf(svg->out, "<circle r=\"%d\"/>\n", CHIP_RADIUS + 2);
  for (const char *glyph = svg->glyphs; (film.glyph = *glyph); glyph++) {
    text_printf(svg->out, "<use href=\"#s%d\">", *glyph);
    animate(&film, "animate attributeName=\"opacity\"", false, write_opacity);
    text_add_string(svg->out, "</use>\n");
  }
  text_add_string(svg->out, "</g></g>\n");
}
