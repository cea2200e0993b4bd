// Fire! (UVa 11624) by two breadth-first searches, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(only_the_first_fire, "rule 16") \
  X(may_arrive_with_the_fire, "rule 16") \
  X(unburnt_squares_are_closed, "rule 12") \
  X(fire_crosses_walls, "rule 30") \
  X(no_exit_on_the_left, "rule 9") \
  X(sides_swapped, "rule 9") \
  X(start_is_never_an_exit, "shape 1") \
  X(crash_without_fire, "shape 1") \
  X(fires_spread_one_after_another, "greedy 20") \
  X(infinity_2000, "number large") \
  X(ring_of_1024, "array large") \
  X(queue_of_100000, "array large") \
  X(old_fire_remains, "leftover 30")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 1000, PITCH = SIDE + 2, UNREACHABLE = -1, NEVER = 1 << 30 };

struct node {
  int x, y, time;
};

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

static int width, height;
static char grid[PITCH][PITCH];
static int burns_at[PITCH][PITCH];
static bool burnt[PITCH][PITCH], seen[PITCH][PITCH];
static struct node queue[SIDE * SIDE], start;
static int head, tail;

static bool is_inside(struct node node) {
  return node.x >= 0 && node.x < width && node.y >= 0 && node.y < height;
}

static struct node moved(struct node node, int way) {
  return (struct node){node.x + DX[way], node.y + DY[way], node.time + 1};
}

static void push(struct node node) {
  if (fault == queue_of_100000 && tail == 100000) abort();
  if (fault == ring_of_1024 && tail - head == 1024) head = tail; // a full ring looks empty
  queue[tail++] = node;
}

static void ignite(struct node node) {
  if (!is_inside(node) || burnt[node.y][node.x]) return;
  if (grid[node.y][node.x] == '#' && fault != fire_crosses_walls) return;
  burnt[node.y][node.x] = true;
  burns_at[node.y][node.x] = node.time;
  push(node);
}

static void spread(void) {
  while (head < tail) {
    struct node node = queue[head++];
    for (int way = 0; way < 4; way++) ignite(moved(node, way));
  }
}

static void burn(void) {
  head = tail = 0;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      if (grid[y][x] != 'F' || (fault == only_the_first_fire && tail > 0)) continue;
      ignite((struct node){x, y, 0});
      if (fault == fires_spread_one_after_another) spread();
    }
  }
  if (fault == crash_without_fire && tail == 0) abort();
  spread();
}

static int deadline(struct node node) {
  if (burnt[node.y][node.x]) return burns_at[node.y][node.x] + (fault == may_arrive_with_the_fire);
  switch (fault) {
  case unburnt_squares_are_closed: return 0;
  case infinity_2000: return 2000;
  default: return NEVER;
  }
}

static bool is_exit(struct node node) {
  if (fault == start_is_never_an_exit && node.time == 0) return false;
  bool swaps = fault == sides_swapped;
  return (node.x == 0 && fault != no_exit_on_the_left) || node.y == 0 ||
         node.x == (swaps ? height : width) - 1 || node.y == (swaps ? width : height) - 1;
}

static int escape(void) {
  head = tail = 0;
  seen[start.y][start.x] = true;
  push(start);
  while (head < tail) {
    struct node node = queue[head++];
    if (is_exit(node)) return node.time + 1;
    for (int way = 0; way < 4; way++) {
      struct node next = moved(node, way);
      if (!is_inside(next) || grid[next.y][next.x] == '#' || seen[next.y][next.x]) continue;
      seen[next.y][next.x] = true;
      if (next.time < deadline(next)) push(next);
    }
  }
  return UNREACHABLE;
}

static bool read_case(void) {
  if (!read_sides(&height, &width, SIDE)) return false;
  for (int y = 0; y < height; y++) {
    if (scanf("%1000s", grid[y]) != 1) return false;
    for (int x = 0; x < width; x++) {
      if (grid[y][x] == 'J') start = (struct node){x, y, 0};
      if (fault != old_fire_remains) burnt[y][x] = false;
      seen[y][x] = false;
    }
  }
  return true;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  while (cases-- > 0 && read_case()) {
    burn();
    int minutes = escape();
    if (minutes == UNREACHABLE)
      printf("IMPOSSIBLE\n");
    else
      printf("%d\n", minutes);
  }
  return 0;
}
