#include "show/show.h"

#include "base/memory.h"
#include "show/layers.h"
#include "show/svg.h"
#include "show/terminal.h"

enum status show_picture(const struct picture *picture, struct text *out, bool *finishes,
                         struct rollmaze_error *error) {
  SCOPED(rules) rules = {0};
  rules_open(&rules, picture->c);
  struct board board;
  board_survey(&board, picture->c);
  SCOPED(reach) reach = {0};
  const bool shows_reach = !picture->path || (floods(picture->c->puzzle) && !picture->is_checked);
  if (shows_reach) reach_search(&reach, &rules, &board);

  struct route route;
  route_replay(&route, &rules, &board, picture, shows_reach ? &reach : NULL);
  SCOPED(flattened) flat = {0};
  if (has_layers(&picture->c->puzzle->layout)) flatten_layers(&route, &flat);
  if (picture->medium == ANIMATED_SVG)
    draw_svg(&route, picture->id_prefix ? picture->id_prefix : "", out);
  else
    draw_for_terminal(&route, picture->medium == COLOURED_TEXT, out);
  if (finishes) *finishes = route.finishes;
  return rules.error.status ? error_copy(error, &rules.error) : STATUS_OK;
}

static void show_whole(const struct picture *picture, struct text *out) {
  if (show_picture(picture, out, NULL, &(struct rollmaze_error){0}) == STATUS_NO_MEMORY)
    allocation_failed();
}

void show_text(const struct rollmaze_case *c, const char *path, bool colour, struct text *out) {
  struct picture picture = {.c = c, .medium = colour ? COLOURED_TEXT : PLAIN_TEXT, .path = path};
  show_whole(&picture, out);
}

void show_svg(const struct rollmaze_case *c, const char *path, struct text *out) {
  struct picture picture = {.c = c, .medium = ANIMATED_SVG, .path = path};
  show_whole(&picture, out);
}
