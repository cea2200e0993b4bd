// The twirling robot (AOJ 1156) by Bellman-Ford with a queue, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(no_about_turn, "rule 9") \
  X(starts_facing_any_way, "rule 6") \
  X(halt_is_read_as_straight, "rule 6") \
  X(start_is_not_entered_again, "rule 9") \
  X(sides_swapped, "rule 9") \
  X(best_lacks_heading, "state 9") \
  X(breadth_first_search, "greedy 9") \
  X(stops_at_first_arrival, "greedy 9") \
  X(total_in_a_byte, "number large") \
  X(infinity_500, "number large") \
  X(ring_of_256, "array large") \
  X(last_column_lost, "array 60") \
  X(old_answer_remains, "leftover 12")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 30, ABOUT_TURN = 2, INFINITE = 1000000 };
enum { NORTH, EAST, SOUTH, WEST, HEADINGS };
enum { QUEUE = SIDE * SIDE * HEADINGS + 1 }; // a ring, which holds no node twice

struct node {
  int x, y, heading;
};

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

static int width, height;
static int grid[SIDE][SIDE], costs[HEADINGS];
static int best[SIDE][SIDE][HEADINGS];
static bool queued[SIDE][SIDE][HEADINGS];
static struct node queue[QUEUE];
static int head, tail;

static int infinity(void) { return fault == infinity_500 ? 500 : INFINITE; }

static int *best_of(struct node node) {
  return &best[node.y][node.x][fault == best_lacks_heading ? 0 : node.heading];
}

static void relax(struct node node, int total) {
  if (total >= *best_of(node)) return;
  if (fault == breadth_first_search && *best_of(node) != infinity()) return;
  *best_of(node) = total;
  if (queued[node.y][node.x][node.heading]) return;
  queued[node.y][node.x][node.heading] = true;
  if (fault == ring_of_256 && (tail - head + QUEUE) % QUEUE == 256) head = tail; // it looks empty
  queue[tail] = node;
  tail = (tail + 1) % QUEUE;
}

static bool can_enter(struct node node) {
  if (fault == start_is_not_entered_again && node.x == 0 && node.y == 0) return false;
  if (fault == last_column_lost && node.x == SIDE - 1) return false;
  return node.x >= 0 && node.x < width && node.y >= 0 && node.y < height;
}

static struct node moved(struct node node, int quarters) {
  int heading = (node.heading + quarters) % HEADINGS;
  return (struct node){node.x + DX[heading], node.y + DY[heading], heading};
}

static void relax_moves(struct node node) {
  int order = grid[node.y][node.x], total = *best_of(node);
  if (fault == halt_is_read_as_straight) order %= HEADINGS;
  for (int quarters = 0; quarters < HEADINGS; quarters++) {
    if (fault == no_about_turn && quarters == ABOUT_TURN) continue;
    struct node next = moved(node, quarters);
    if (can_enter(next)) relax(next, total + (quarters == order ? 0 : costs[quarters]));
  }
}

static void clear(void) {
  head = tail = 0;
  memset(queued, 0, sizeof queued);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      for (int heading = 0; heading < HEADINGS; heading++) best[y][x][heading] = infinity();
}

static int search(void) {
  for (int heading = 0; heading < HEADINGS; heading++)
    if (heading == EAST || fault == starts_facing_any_way) relax((struct node){0, 0, heading}, 0);
  int least = infinity();
  while (head != tail) {
    struct node node = queue[head];
    head = (head + 1) % QUEUE;
    queued[node.y][node.x][node.heading] = false;
    if (node.x == width - 1 && node.y == height - 1) {
      if (*best_of(node) < least) least = *best_of(node);
      if (fault == stops_at_first_arrival) break;
    }
    relax_moves(node);
  }
  return least;
}

static bool read_case(void) {
  bool swaps = fault == sides_swapped;
  if (!read_sides(swaps ? &height : &width, swaps ? &width : &height, SIDE)) return false;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (scanf("%d", &grid[y][x]) != 1) return false;
  return scanf("%d %d %d %d", &costs[0], &costs[1], &costs[2], &costs[3]) == 4;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int least = INFINITE;
  while (read_case()) {
    clear();
    int total = search();
    if (fault != old_answer_remains || total < least) least = total;
    printf("%d\n", fault == total_in_a_byte ? least % 256 : least);
  }
  return 0;
}
