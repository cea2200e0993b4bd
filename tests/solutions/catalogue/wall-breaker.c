// Breaking a wall (Baekjoon 2206) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(must_break_a_wall, "rule 4") \
  X(breaks_only_if_it_must, "rule 20") \
  X(breaks_through_thick_walls, "rule 9") \
  X(start_is_never_the_goal, "shape 1") \
  X(seen_lacks_the_break, "state 16") \
  X(length_in_a_short, "number large") \
  X(infinity_100000, "number large") \
  X(queue_of_a_million, "array large") \
  X(ring_of_1024, "array large") \
  X(last_row_lost, "array large")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 1000, PITCH = SIDE + 2, UNREACHABLE = -1, QUEUE = 2 * SIDE * SIDE };

struct node {
  int x, y, broken;
};

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

static int width, height;
static char grid[PITCH][PITCH];     // a border of NULs surrounds the squares
static int length[PITCH][PITCH][2]; // 0 until it is reached
static struct node queue[QUEUE];
static int head, tail;

static void push(struct node node, int squares) {
  int *here = length[node.y][node.x];
  if (here[node.broken] || (fault == seen_lacks_the_break && here[!node.broken])) return;
  here[node.broken] = squares;
  if (fault == queue_of_a_million && tail == SIDE * SIDE) abort();
  if (fault == ring_of_1024 && tail - head == 1024) head = tail; // a full ring looks empty
  queue[tail++] = node;
}

static void search(void) {
  push((struct node){1, 1, 0}, 1);
  while (head < tail) {
    struct node node = queue[head++];
    bool in_thick_wall = fault == breaks_through_thick_walls && grid[node.y][node.x] == '1';
    for (int way = 0; way < 4; way++) {
      struct node next = {node.x + DX[way], node.y + DY[way], node.broken};
      char square = grid[next.y][next.x];
      if (!square || (fault == last_row_lost && next.y == SIDE)) continue;
      if (square == '1' && !in_thick_wall) next.broken++;
      if (next.broken <= 1) push(next, length[node.y][node.x][node.broken] + 1);
    }
  }
}

static int shortest(void) {
  int whole = length[height][width][0], broken = length[height][width][1];
  if (fault == must_break_a_wall) whole = 0;
  if (fault == breaks_only_if_it_must && whole) return whole;
  if (whole && (!broken || whole < broken)) return whole;
  return broken ? broken : UNREACHABLE;
}

static int solve(void) {
  search();
  int squares = shortest();
  switch (fault) {
  case start_is_never_the_goal: return squares == 1 ? UNREACHABLE : squares;
  case length_in_a_short: return squares < 32768 ? squares : (squares + 32768) % 65536 - 32768;
  case infinity_100000: return squares < 100000 ? squares : UNREACHABLE;
  default: return squares;
  }
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  if (!read_sides(&height, &width, SIDE)) return 1;
  for (int y = 1; y <= height; y++)
    if (scanf("%1000s", &grid[y][1]) != 1) return 1;
  printf("%d\n", solve());
  return 0;
}
