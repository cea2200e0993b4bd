// The map family copies a window of a map file, and puts the marks on its passable squares.
#include "gen/family.h"
#include "gen/map.h"
#include "gen/populate.h"
#include "model/edit.h"

static void copy_window(struct grid *to, const struct grid *map, struct point corner) {
  for (int y = 0; y < to->height; y++)
    for (int x = 0; x < to->width; x++)
      grid_set(to, (struct point){x, y},
               grid_is_open(map, (struct point){corner.x + x, corner.y + y}));
}

// Much of a map may be impassable, so the window is placed round a passable square.
static bool make_map(struct gen_state *gen) {
  const struct grid *map = &gen->map;
  struct point size = pick_size(gen);
  struct point anchor =
      pick_point(gen, (struct point){0, 0}, (struct point){map->width - 1, map->height - 1});
  if (!gen_begin_board(gen, size, false) || !find_open_square(map, &anchor)) return false;
  size = gen_board_size(gen);
  struct point corner = pick_point(
      gen, (struct point){MAX(anchor.x - size.x + 1, 0), MAX(anchor.y - size.y + 1, 0)},
      (struct point){MIN(anchor.x, map->width - size.x), MIN(anchor.y, map->height - size.y)});
  copy_window(gen->terrain, map, corner);
  return grid_count_open(gen->terrain) >= least_area(gen->puzzle) &&
         populate(gen, &(struct contents){.items = FEW_ITEMS});
}

static enum status prepare_map(struct gen_state *gen, const struct gen_options *options,
                               struct rollmaze_error *error) {
  const struct puzzle *puzzle = gen->puzzle;
  const struct grid *map = &gen->map;
  if (!options->map) return error_set(error, STATUS_UNSUPPORTED, "the family 'map' needs --map");
  TRY(map_load(options->map, &gen->map, error));
  if (grid_count_open(map) < least_area(puzzle))
    return error_set(error, STATUS_BAD_INPUT, "the %s needs %d passable squares; the map has %d",
                     puzzle->name, least_area(puzzle), grid_count_open(map));
  struct point whole = {map->width + 2 * border_width(puzzle),
                        map->height + 2 * border_width(puzzle)};
  if (puzzle->layout.is_square) whole.x = whole.y = MIN(whole.x, whole.y);
  gen->sizes.largest =
      (struct point){MIN(gen->sizes.largest.x, whole.x), MIN(gen->sizes.largest.y, whole.y)};
  if (!options->largest.x) gen->sizes.smallest = gen->sizes.largest;
  if (MAX(gen->sizes.smallest.x, puzzle->layout.smallest.x) > whole.x ||
      MAX(gen->sizes.smallest.y, puzzle->layout.smallest.y) > whole.y ||
      !has_room(puzzle, gen->sizes.largest))
    return error_set(error, STATUS_UNSUPPORTED, "no board of this --size fits in the %dx%d map",
                     map->width, map->height);
  return STATUS_OK;
}

const struct family map_family = {
    .name = "map",
    .summary = "windows onto the terrain of --map",
    .make = make_map,
    .needs_wall = true,
    .prepare = prepare_map,
    .defaults_to_largest = true,
    .fixed_terrain = true,
};
