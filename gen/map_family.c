// Terrain from a map: a window onto it, with the marks on its passable squares.
#include "gen/family.h"
#include "gen/map.h"

// Returns how many of the squares are open.
static int copy_window(struct grid *to, const struct grid *map, struct point corner) {
  int floor = 0;
  for (int y = 0; y < to->height; y++)
    for (int x = 0; x < to->width; x++) {
      bool open = grid_is_open(map, (struct point){corner.x + x, corner.y + y});
      grid_set(to, (struct point){x, y}, open);
      floor += open;
    }
  return floor;
}

// Much of a map may be void, so the window is hung round a passable square.
static bool paint_window(struct draft *draft) {
  const struct grid *map = &draft->map;
  struct point size = draw_size(draft);
  struct point anchor =
      draw_point(draft, (struct point){0, 0}, (struct point){map->width - 1, map->height - 1});
  if (!draft_begin(draft, size, false) || !find_floor(map, &anchor)) return false;
  struct point corner = draw_point(
      draft, (struct point){MAX(anchor.x - size.x + 1, 0), MAX(anchor.y - size.y + 1, 0)},
      (struct point){MIN(anchor.x, map->width - size.x), MIN(anchor.y, map->height - size.y)});
  if (copy_window(&draft->c->grid, map, corner) < draft->c->puzzle->mark_count) return false;
  drop_marks(draft);
  return true;
}

static int count_floor(const struct grid *grid) {
  int count = 0;
  for (size_t i = 0; i < grid_words(grid); i++) count += __builtin_popcountll(grid->open[i]);
  return count;
}

static rollmaze_status prepare_window(struct draft *draft, const struct gen_options *options,
                                      struct rollmaze_error *error) {
  const struct puzzle *puzzle = draft->c->puzzle;
  const struct grid *map = &draft->map;
  if (!options->map) return error_set(error, ROLLMAZE_UNSUPPORTED, "the family 'map' needs --map");
  if (map_load(options->map, &draft->map, error) != ROLLMAZE_OK) return error->status;
  if (count_floor(map) < puzzle->mark_count)
    return error_set(error, ROLLMAZE_BAD_INPUT, "the %s needs %d passable squares; the map has %d",
                     puzzle->name, puzzle->mark_count, count_floor(map));
  draft->largest.x = MIN(draft->largest.x, map->width);
  draft->largest.y = MIN(draft->largest.y, map->height);
  if (!options->largest.x) draft->smallest = draft->largest;
  if (draft->smallest.x > map->width || draft->smallest.y > map->height ||
      area_of(draft->largest) < puzzle->mark_count)
    return error_set(error, ROLLMAZE_UNSUPPORTED, "no board of this --size fits in the %dx%d map",
                     map->width, map->height);
  return ROLLMAZE_OK;
}

const struct family map_family = {
    .name = "map",
    .summary = "windows onto the terrain of --map",
    .paint = paint_window,
    .prepare = prepare_window,
    .fills_judge = true,
    .fixed_terrain = true,
};
