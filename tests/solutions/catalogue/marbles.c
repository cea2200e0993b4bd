// Two marbles (Baekjoon 13460) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(dropping_both_wins, "rule 25") \
  X(dropping_blue_ends_the_search, "rule 36") \
  X(blue_rolls_over_the_hole, "rule 30") \
  X(hole_counts_only_at_a_stop, "rule 30") \
  X(marbles_share_a_square, "rule 36") \
  X(red_always_slides_first, "rule 36") \
  X(red_must_move, "rule 36") \
  X(seen_lacks_blue, "state 36") \
  X(at_most_9_moves, "number 72") \
  X(at_most_11_moves, "number 81") \
  X(no_limit_on_moves, "number 64")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 10, PITCH = SIDE + 1, SQUARES = SIDE * PITCH, UNREACHABLE = -1 };
enum { GONE }; // the top-left square is a wall, so its index is free to mean a dropped marble

struct node {
  int red, blue, moves;
};

static const int OFFSETS[] = {-PITCH, 1, PITCH, -1};

static char grid[SQUARES];
static bool seen[SQUARES][SQUARES];
static struct node queue[SQUARES * SQUARES], start;
static int head, tail;

static int slide(int marble, int other, int offset, bool can_drop) {
  if (fault == marbles_share_a_square) other = GONE;
  while (grid[marble + offset] != '#' && marble + offset != other) {
    marble += offset;
    if (can_drop && grid[marble] == 'O' && fault != hole_counts_only_at_a_stop) return GONE;
  }
  return can_drop && grid[marble] == 'O' ? GONE : marble;
}

// The marble in front slides first, so that it has stopped when the other reaches it.
static struct node tilted(struct node node, int offset) {
  bool red_first = (node.red > node.blue) == (offset > 0) || fault == red_always_slides_first;
  if (red_first) node.red = slide(node.red, node.blue, offset, true);
  node.blue = slide(node.blue, node.red, offset, fault != blue_rolls_over_the_hole);
  if (!red_first) node.red = slide(node.red, node.blue, offset, true);
  node.moves++;
  return node;
}

static void push(struct node node) {
  bool *mark = &seen[node.red][fault == seen_lacks_blue ? 0 : node.blue];
  if (*mark) return;
  *mark = true;
  queue[tail++] = node;
}

static int most_moves(void) {
  switch (fault) {
  case at_most_9_moves: return 9;
  case at_most_11_moves: return 11;
  case no_limit_on_moves: return SQUARES * SQUARES;
  default: return 10;
  }
}

static int search(void) {
  push(start);
  while (head < tail && queue[head].moves < most_moves()) {
    struct node node = queue[head++];
    for (int way = 0; way < 4; way++) {
      if (fault == red_must_move && grid[node.red + OFFSETS[way]] == '#') continue;
      struct node next = tilted(node, OFFSETS[way]);
      if (next.red == GONE && (next.blue != GONE || fault == dropping_both_wins)) return next.moves;
      if (next.blue == GONE && fault == dropping_blue_ends_the_search) return UNREACHABLE;
      if (next.blue != GONE) push(next);
    }
  }
  return UNREACHABLE;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int width, height;
  if (!read_sides(&height, &width, SIDE)) return 1;
  for (int y = 0; y < height; y++)
    if (scanf("%10s", &grid[y * PITCH]) != 1) return 1;
  for (int square = 0; square < SQUARES; square++) {
    if (grid[square] == 'R') start.red = square;
    if (grid[square] == 'B') start.blue = square;
  }
  printf("%d\n", search());
  return 0;
}
