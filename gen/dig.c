#include "gen/dig.h"

// A byte for each square, with a border round them. Its low bits count the open neighbours, and
// its high bits hold the heading on which it was dug, so that going back needs no stack.
enum { DIGGABLE = 1, SETTLED = 8, HEADING_SHIFT = 4 };

struct site {
  uint8_t *cells;
  ptrdiff_t pitch, step[DIRECTIONS];
};

static uint8_t *cell_at(const struct site *site, struct point p) {
  return site->cells + (p.y + 1) * site->pitch + p.x + 1;
}

static bool survey(struct draft *draft, const struct dig_plan *plan, struct site *site) {
  struct point size = draft_size(draft);
  ptrdiff_t pitch = size.x + 2;
  size_t bytes = (size_t)(pitch * (size.y + 2));
  *site = (struct site){buffer_reserve(&draft->scratch, bytes, 0), pitch, {-pitch, 1, pitch, -1}};
  if (!site->cells) return draft_got(draft, false);
  memset(site->cells, SETTLED, bytes);
  for (int y = 0; y < size.y; y++) {
    uint8_t *row = cell_at(site, (struct point){0, y});
    memset(row, 0, (size_t)size.x);
    if (plan->has_posts && (y ^ plan->root.y) & 1)
      for (int x = ~plan->root.x & 1; x < size.x; x += 2) row[x] = SETTLED;
  }
  return true;
}

static void open_cell(const struct site *site, uint8_t *cell, int heading) {
  *cell = (uint8_t)(SETTLED | heading << HEADING_SHIFT);
  for (int way = 0; way < DIRECTIONS; way++) cell[site->step[way]]++;
}

// DIRECTIONS at a dead end.
static int choose_way(const struct site *site, const uint8_t *cell, const struct dig_plan *plan,
                      struct random *random) {
  int ways[DIRECTIONS], count = 0;
  UNROLLED
  for (int way = 0; way < DIRECTIONS; way++) {
    ways[count] = way;
    count += cell[site->step[way]] == DIGGABLE;
  }
  if (count < 2) return count ? ways[0] : DIRECTIONS;
  if (plan->turn_chance && random_percent(random, plan->turn_chance))
    return ways[random_below(random, count)];
  const int *rank = plan->rank[*cell >> HEADING_SHIFT];
  int best = ways[0];
  for (int i = 1; i < count; i++)
    if (rank[ways[i]] < rank[best]) best = ways[i];
  return best;
}

bool dig(struct draft *draft, const struct dig_plan *plan, struct point *deepest) {
  struct site site;
  if (!survey(draft, plan, &site)) return false;
  struct grid *grid = &draft->c->grid;
  struct point at = *deepest = plan->root;
  uint8_t *cell = cell_at(&site, at);
  open_cell(&site, cell, NORTH);
  grid_set(grid, at, true);
  for (int depth = 0, record = 0; depth >= 0;) {
    int way = choose_way(&site, cell, plan, &draft->random);
    bool goes_on = way != DIRECTIONS;
    if (!goes_on) way = ((*cell >> HEADING_SHIFT) + 2) % DIRECTIONS;
    cell += site.step[way];
    at = neighbour(at, (enum direction)way);
    depth += goes_on ? 1 : -1;
    if (!goes_on) continue;
    open_cell(&site, cell, way);
    grid_set(grid, at, true);
    if (depth > record) {
      record = depth;
      *deepest = at;
    }
  }
  return true;
}
