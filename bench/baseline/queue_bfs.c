// The baseline that rollmaze's speed is measured against: a tight breadth-first search over dense
// states, as a strong contestant would write it. It shares no code with rollmaze, takes grids of up
// to 4096 x 4096, and trusts its input.
//
// Usage: queue_bfs cube|monocycle <cases.in
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NO_ROUTE = -1, BAD_INPUT = 2, NO_MEMORY = 3 };
enum { DIRECTIONS = 4 }; // north, east, south and west
enum { ORIENTATIONS = 24, STAGES = 6, WHEEL_COLOURS = 5 };
enum { TOP, BOTTOM, NORTH, SOUTH, EAST, WEST, FACES };

// The grid has a border of walls. The cube has a copy of it for each stage, which is the number of
// colours entered so far. A place is an index into those copies.
static char *grid;
static size_t squares;
static size_t step[DIRECTIONS];

// A state is a place and a mode: the cube's orientation, or the wheel's colour and heading.
enum { MODE_BITS = 5, MODE_MASK = 31 };
static uint32_t *seen; // for each place, a bit for each mode
static uint32_t *layer, *next_layer;
static size_t layer_capacity;

static char faces[ORIENTATIONS][FACES];
static uint8_t rolled[ORIENTATIONS][DIRECTIONS];

static void *or_exit(void *memory) {
  if (!memory) exit(NO_MEMORY);
  return memory;
}

static void list_orientations(void) {
  static const int ahead[DIRECTIONS] = {NORTH, EAST, SOUTH, WEST};
  int count = 1;
  memcpy(faces[0], (char[]){'r', 'c', 'g', 'm', 'b', 'y'}, FACES);
  for (int from = 0; from < count; from++)
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      int front = ahead[direction], back = ahead[(direction + 2) % DIRECTIONS], to = 0;
      char after[FACES];
      memcpy(after, faces[from], FACES);
      after[front] = faces[from][TOP];
      after[BOTTOM] = faces[from][front];
      after[back] = faces[from][BOTTOM];
      after[TOP] = faces[from][back];
      while (to < count && memcmp(faces[to], after, FACES) != 0) to++;
      if (to == count) memcpy(faces[count++], after, FACES);
      rolled[from][direction] = (uint8_t)to;
    }
}

static void reserve_layers(size_t states) {
  if (states <= layer_capacity) return;
  layer_capacity = 2 * states;
  layer = or_exit(realloc(layer, layer_capacity * sizeof *layer));
  next_layer = or_exit(realloc(next_layer, layer_capacity * sizeof *next_layer));
}

static void swap_layers(void) {
  uint32_t *done = layer;
  layer = next_layer;
  next_layer = done;
}

static void start_at(size_t place) {
  layer[0] = (uint32_t)place << MODE_BITS;
  seen[place] = 1;
}

static inline void visit(size_t place, unsigned mode, size_t *next_count) {
  if (seen[place] >> mode & 1) return;
  seen[place] |= 1u << mode;
  next_layer[(*next_count)++] = (uint32_t)(place << MODE_BITS | mode);
}

static long search_cube(size_t start, const char *order) {
  for (size_t stage = 1; stage < STAGES; stage++) memcpy(grid + stage * squares, grid, squares);
  start_at(start);
  for (size_t count = 1, time = 1; count; time++) {
    size_t next_count = 0;
    reserve_layers(DIRECTIONS * count);
    for (size_t i = 0; i < count; i++)
      for (int direction = 0; direction < DIRECTIONS; direction++) {
        size_t place = (layer[i] >> MODE_BITS) + step[direction];
        unsigned orientation = rolled[layer[i] & MODE_MASK][direction];
        if (grid[place] != 'w') {
          if (grid[place] != faces[orientation][TOP] || grid[place] != order[place / squares])
            continue;
          if (place / squares == STAGES - 1) return (long)time;
          place += squares;
        }
        visit(place, orientation, &next_count);
      }
    swap_layers();
    count = next_count;
  }
  return NO_ROUTE;
}

static long search_monocycle(size_t start, size_t target) {
  start_at(start);
  for (size_t count = 1, time = 1; count; time++) {
    size_t next_count = 0;
    reserve_layers(3 * count);
    for (size_t i = 0; i < count; i++) {
      size_t place = layer[i] >> MODE_BITS;
      unsigned heading = layer[i] & 3, colour = layer[i] >> 2 & 7;
      visit(place, colour << 2 | ((heading + 1) & 3), &next_count);
      visit(place, colour << 2 | ((heading + 3) & 3), &next_count);
      place += step[heading];
      colour = colour == WHEEL_COLOURS - 1 ? 0 : colour + 1;
      if (grid[place] == '#') continue;
      if (place == target && colour == 0) return (long)time;
      visit(place, colour << 2 | heading, &next_count);
    }
    swap_layers();
    count = next_count;
  }
  return NO_ROUTE;
}

// The steps north and west rely on unsigned sums wrapping round.
static void read_grid(size_t width, size_t height, char wall, size_t copies) {
  size_t pitch = width + 2;
  squares = pitch * (height + 2);
  grid = memset(or_exit(malloc(copies * squares)), wall, squares);
  seen = or_exit(calloc(copies * squares, sizeof *seen));
  memcpy(step, (size_t[]){-pitch, 1, pitch, SIZE_MAX}, sizeof step);
  for (size_t y = 1; y <= height; y++) {
    if (scanf("%s", grid + y * pitch + 1) != 1) exit(BAD_INPUT);
    grid[y * pitch + width + 1] = wall;
  }
}

static size_t place_of(char mark) { return (size_t)((char *)memchr(grid, mark, squares) - grid); }

static void answer_cube(size_t width, size_t height) {
  char order[8];
  read_grid(width, height, 'k', STAGES);
  if (scanf("%7s", order) != 1) exit(BAD_INPUT);
  size_t start = place_of('#');
  grid[start] = 'w';
  long steps = search_cube(start, order);
  if (steps == NO_ROUTE)
    puts("unreachable");
  else
    printf("%ld\n", steps);
}

static void answer_monocycle(size_t height, size_t width, int number) {
  read_grid(width, height, '#', 1);
  long seconds = search_monocycle(place_of('S'), place_of('T'));
  printf("%sCase #%d\n", number > 1 ? "\n" : "", number);
  if (seconds == NO_ROUTE)
    puts("destination not reachable");
  else
    printf("minimum time = %ld sec\n", seconds);
}

int main(int argc, char **argv) {
  bool is_cube = argc == 2 && strcmp(argv[1], "cube") == 0;
  if (!is_cube && (argc != 2 || strcmp(argv[1], "monocycle") != 0)) {
    fputs("usage: queue_bfs cube|monocycle <cases.in\n", stderr);
    return BAD_INPUT;
  }
  list_orientations();
  reserve_layers(64);
  size_t first, second;
  for (int number = 1; scanf("%zu %zu", &first, &second) == 2 && first && second; number++) {
    if (is_cube)
      answer_cube(first, second);
    else
      answer_monocycle(first, second, number);
    free(grid);
    free(seen);
  }
  return 0;
}
