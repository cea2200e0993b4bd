// The monkey (Baekjoon 1600) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(no_leap_down_two_left_one, "rule 20") \
  X(no_leap_up_two_left_one, "rule 40") \
  X(no_leap_up_one_right_two, "rule 20") \
  X(leap_needs_a_free_first_step, "rule 16") \
  X(one_leap_too_many, "rule 16") \
  X(one_leap_when_k_is_0, "rule 12") \
  X(must_use_every_leap, "rule 4") \
  X(sides_swapped, "rule 16") \
  X(start_is_never_the_goal, "shape 1") \
  X(seen_lacks_leaps, "state 24") \
  X(seen_has_only_whether_it_leapt, "state 36") \
  X(infinity_10000, "number large") \
  X(crash_when_k_is_30, "array 1") \
  X(thirtieth_leap_lost, "array large") \
  X(queue_of_40000, "array large")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 200, MOST_LEAPS = 30, UNREACHABLE = -1, QUEUE = SIDE * SIDE * (MOST_LEAPS + 1) };
enum { STEPS = 4, MOVES = 12 };

struct node {
  int x, y, leaps, moves;
};

// The steps come first, then the leaps.
static const int DX[MOVES] = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};
static const int DY[MOVES] = {-1, 0, 1, 0, -2, -1, 1, 2, 2, 1, -1, -2};

static int width, height, allowed_leaps;
static int grid[SIDE][SIDE];
static bool seen[SIDE][SIDE][MOST_LEAPS + 2]; // with room for one leap too many
static struct node queue[QUEUE + SIDE * SIDE];
static int head, tail;

static bool is_free(int x, int y) {
  return x >= 0 && x < width && y >= 0 && y < height && !grid[y][x];
}

static bool can_leap(struct node node, int dx, int dy) {
  if (fault == one_leap_too_many) return node.leaps <= allowed_leaps;
  if (fault == one_leap_when_k_is_0 && node.leaps == 0) return true;
  if (node.leaps >= allowed_leaps) return false;
  switch (fault) {
  case no_leap_down_two_left_one: return dx != -1 || dy != 2;
  case no_leap_up_two_left_one: return dx != -1 || dy != -2;
  case no_leap_up_one_right_two: return dx != 2 || dy != -1;
  case leap_needs_a_free_first_step: return is_free(node.x + dx / 2, node.y + dy / 2);
  case thirtieth_leap_lost: return node.leaps + 1 < MOST_LEAPS;
  default: return true;
  }
}

static void push(struct node node) {
  int leaps = fault == seen_has_only_whether_it_leapt ? node.leaps > 0 : node.leaps;
  bool *mark = &seen[node.y][node.x][fault == seen_lacks_leaps ? 0 : leaps];
  if (*mark) return;
  *mark = true;
  if (fault == queue_of_40000 && tail == SIDE * SIDE) abort();
  queue[tail++] = node;
}

static bool is_finished(struct node node) {
  if (fault == must_use_every_leap && node.leaps < allowed_leaps) return false;
  if (fault == start_is_never_the_goal && node.moves == 0) return false;
  return node.x == width - 1 && node.y == height - 1;
}

static int search(void) {
  push((struct node){0});
  while (head < tail) {
    struct node node = queue[head++];
    if (is_finished(node)) return node.moves;
    for (int move = 0; move < MOVES; move++) {
      bool leaps = move >= STEPS;
      struct node next = {node.x + DX[move], node.y + DY[move], node.leaps + leaps, node.moves + 1};
      if (is_free(next.x, next.y) && (!leaps || can_leap(node, DX[move], DY[move]))) push(next);
    }
  }
  return UNREACHABLE;
}

static bool read_case(void) {
  if (scanf("%d", &allowed_leaps) != 1 || allowed_leaps > MOST_LEAPS) return false;
  bool swaps = fault == sides_swapped;
  if (!read_sides(swaps ? &height : &width, swaps ? &width : &height, SIDE)) return false;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (scanf("%d", &grid[y][x]) != 1) return false;
  return true;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  if (!read_case()) return 1;
  if (fault == crash_when_k_is_30 && allowed_leaps == MOST_LEAPS) abort();
  int moves = search();
  printf("%d\n", fault == infinity_10000 && moves >= 10000 ? UNREACHABLE : moves);
  return 0;
}
