// Keys and doors (Baekjoon 1194) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(only_the_first_exit, "rule 9") \
  X(only_the_last_exit, "rule 9") \
  X(only_the_first_key_of_a_letter, "rule 16") \
  X(start_is_blocked, "rule 12") \
  X(door_uses_up_its_key, "rule 16") \
  X(key_is_added_again, "rule 16") \
  X(seen_only_counts_keys, "state 24") \
  X(infinity_2500, "number large") \
  X(crash_with_all_six_keys, "array 25") \
  X(last_column_lost, "array large") \
  X(queue_of_10000, "array large")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 50, PITCH = SIDE + 2, KEY_SETS = 64, UNREACHABLE = -1 };

struct node {
  int x, y, keys, steps;
};

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

static int width, height;
static char grid[PITCH][PITCH]; // a border of NULs surrounds the squares
static bool seen[PITCH][PITCH][KEY_SETS];
static struct node queue[SIDE * SIDE * KEY_SETS], start;
static int head, tail;

static bool is_key(char square) { return square >= 'a' && square <= 'f'; }

static bool is_door(char square) { return square >= 'A' && square <= 'F'; }

static int count_keys(int keys) {
  int count = 0;
  for (; keys; keys /= 2) count += keys % 2;
  return count;
}

static void push(struct node node) {
  if (fault == crash_with_all_six_keys && node.keys == KEY_SETS - 1) abort();
  int keys = fault == seen_only_counts_keys ? count_keys(node.keys) : node.keys;
  if (seen[node.y][node.x][keys]) return;
  seen[node.y][node.x][keys] = true;
  if (fault == queue_of_10000 && tail == 10000) abort();
  queue[tail++] = node;
}

static void enter(struct node node) {
  char square = grid[node.y][node.x];
  if (!square || square == '#' || (fault == start_is_blocked && square == '0')) return;
  if (fault == last_column_lost && node.x == SIDE) return;
  if (is_door(square)) {
    int key = 1 << (square - 'A');
    if (!(node.keys & key)) return;
    if (fault == door_uses_up_its_key) node.keys -= key;
  }
  if (is_key(square)) {
    int key = 1 << (square - 'a');
    node.keys = fault == key_is_added_again ? (node.keys + key) % KEY_SETS : node.keys | key;
  }
  push(node);
}

static int search(void) {
  push(start);
  while (head < tail) {
    struct node node = queue[head++];
    if (grid[node.y][node.x] == '1') return node.steps;
    for (int way = 0; way < 4; way++)
      enter((struct node){node.x + DX[way], node.y + DY[way], node.keys, node.steps + 1});
  }
  return UNREACHABLE;
}

// Some programs keep one place for each letter, and so take its other squares for floor.
static void forget_repeats(char *square) {
  static char *places[256];
  char **place = &places[(unsigned char)*square];
  bool is_exit = *square == '1';
  bool keeps_first = (fault == only_the_first_exit && is_exit) ||
                     (fault == only_the_first_key_of_a_letter && is_key(*square));
  if (*place && keeps_first) *square = '.';
  if (*place && fault == only_the_last_exit && is_exit) **place = '.';
  *place = square;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  if (!read_sides(&height, &width, SIDE)) return 1;
  for (int y = 1; y <= height; y++) {
    if (scanf("%50s", &grid[y][1]) != 1) return 1;
    for (int x = 1; x <= width; x++) {
      if (grid[y][x] == '0') start = (struct node){.x = x, .y = y};
      forget_repeats(&grid[y][x]);
    }
  }
  int steps = search();
  printf("%d\n", fault == infinity_2500 && steps >= SIDE * SIDE ? UNREACHABLE : steps);
  return 0;
}
