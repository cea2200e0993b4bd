#include "fuzz/boards.h"

#include "base/random.h"
#include "loader/catalogue.h"

const struct puzzle *consume_puzzle(struct data_provider *provider) {
  int count = 0;
  while (recognised_puzzles()[count]) count++;
  return recognised_puzzles()[consume_in_range(provider, 0, count - 1)];
}

static struct point consume_size(struct data_provider *provider) {
  static const struct point largest[] = {{6, 6},   {6, 6},   {9, 9},   {9, 9},  {12, 12}, {4, 36},
                                         {36, 4},  {34, 34}, {2, 70},  {70, 2}, {6, 110}, {110, 6},
                                         {90, 90}, {32, 32}, {200, 1}, {16, 16}};
  struct point most = largest[consume_in_range(provider, 0, COUNT_OF(largest) - 1)], size;
  size.x = consume_in_range(provider, 1, most.x);
  size.y = consume_in_range(provider, 1, most.y);
  return size;
}

// Scatters walls at random. Sometimes it adds rows of wall with one gap, which make routes long.
static void consume_terrain(struct data_provider *provider, struct grid *grid) {
  int density = consume_in_range(provider, 0, 45);
  int fence_spacing = consume_in_range(provider, 0, 15);
  struct random random = {consume_byte(provider)};
  for (int y = 0; y < grid->height; y++) {
    bool is_fence = fence_spacing > 1 && fence_spacing < 5 && y % fence_spacing == 1;
    int gap = random_below(&random, grid->width);
    for (int x = 0; x < grid->width; x++)
      grid_set(grid, (struct point){x, y}, is_fence ? x == gap : !random_percent(&random, density));
  }
}

static void consume_marks(struct data_provider *provider, struct rollmaze_case *c) {
  int width = c->grid.width, squares = width * c->grid.height;
  for (int mark = 0; mark < MAX_MARKS; mark++) c->marks[mark] = (struct point){-1, -1};
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) {
    int square = consume_in_range(provider, 0, width - 1);
    square += width * consume_in_range(provider, 0, c->grid.height - 1);
    while (case_mark_at(c, (struct point){square % width, square / width}) != NO_MARK)
      square = (square + 1) % squares;
    c->marks[mark] = (struct point){square % width, square / width};
    grid_set(&c->grid, c->marks[mark], true);
  }
  for (int i = 0; i < order_length(c->puzzle); i++) {
    int other = consume_in_range(provider, 0, i);
    c->order[i] = c->order[other];
    c->order[other] = (uint8_t)(i + 1);
  }
}

void consume_case_of_size(struct data_provider *provider, struct point size,
                          struct rollmaze_case *c) {
  REQUIRE(size.x * size.y >= c->puzzle->mark_count);
  REQUIRE(grid_reset(&c->grid, size.x, size.y, false));
  consume_terrain(provider, &c->grid);
  consume_marks(provider, c);
  REQUIRE(case_is_valid(c));
}

void consume_case(struct data_provider *provider, struct rollmaze_case *c) {
  struct point size = consume_size(provider);
  while (size.x * size.y < c->puzzle->mark_count) size.x++;
  consume_case_of_size(provider, size, c);
}

void consume_wall_flips(struct data_provider *provider, struct rollmaze_case *c) {
  uint8_t bits = 0;
  for (int i = 0; i < c->grid.width * c->grid.height && (bits || provider->size); i++, bits >>= 1) {
    struct point p = {i % c->grid.width, i / c->grid.width};
    if (i % 8 == 0) bits = consume_byte(provider);
    if (bits & 1 && case_mark_at(c, p) == NO_MARK)
      grid_set(&c->grid, p, !grid_is_open(&c->grid, p));
  }
}
