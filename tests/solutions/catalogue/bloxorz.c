// Bloxorz (POJ 3322) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(start_along_a_row_stands, "rule 30") \
  X(start_along_a_column_stands, "rule 30") \
  X(start_squares_are_void, "rule 36") \
  X(stands_on_fragile, "rule 42") \
  X(cannot_lie_on_fragile, "rule 42") \
  X(cannot_lie_across_target, "rule 36") \
  X(may_end_lying, "rule 25") \
  X(second_half_is_not_checked, "rule 25") \
  X(seen_lacks_the_axis, "state 36") \
  X(infinity_10000, "number large") \
  X(queue_of_250000, "array large") \
  X(ring_of_512, "array large") \
  X(seen_not_cleared, "leftover 50") \
  X(queue_not_emptied, "leftover 56")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 500, PITCH = SIDE + 2, UNREACHABLE = -1, QUEUE = 1 << 20 };
enum { STANDING, ALONG_ROW, ALONG_COLUMN, POSES };

// The place of a block is that of its top or left half.
struct node {
  int x, y, pose, rolls;
};

// What a roll north, east, south and west does to each pose.
static const struct {
  int dx, dy, pose;
} ROLLS[POSES][4] = {
    {{0, -2, ALONG_COLUMN}, {1, 0, ALONG_ROW}, {0, 1, ALONG_COLUMN}, {-2, 0, ALONG_ROW}},
    {{0, -1, ALONG_ROW}, {2, 0, STANDING}, {0, 1, ALONG_ROW}, {-1, 0, STANDING}},
    {{0, -1, STANDING}, {1, 0, ALONG_COLUMN}, {0, 2, STANDING}, {-1, 0, ALONG_COLUMN}},
};

static int width, height;
static char grid[PITCH][PITCH];
static bool seen[PITCH][PITCH][POSES];
static struct node queue[QUEUE];
static int head, tail;

static bool is_void(int x, int y) {
  if (x < 0 || x >= width || y < 0 || y >= height) return true;
  return grid[y][x] == '#' || (fault == start_squares_are_void && grid[y][x] == 'X');
}

static bool covers(struct node node, char letter) {
  return grid[node.y][node.x] == letter ||
         grid[node.y + (node.pose == ALONG_COLUMN)][node.x + (node.pose == ALONG_ROW)] == letter;
}

static bool can_rest(struct node node) {
  if (is_void(node.x, node.y)) return false;
  if (node.pose == STANDING) return !covers(node, 'E') || fault == stands_on_fragile;
  if (fault == cannot_lie_on_fragile && covers(node, 'E')) return false;
  if (fault == cannot_lie_across_target && covers(node, 'O')) return false;
  return fault == second_half_is_not_checked ||
         !is_void(node.x + (node.pose == ALONG_ROW), node.y + (node.pose == ALONG_COLUMN));
}

static void push(struct node node) {
  int pose = fault == seen_lacks_the_axis ? node.pose != STANDING : node.pose;
  if (seen[node.y][node.x][pose]) return;
  seen[node.y][node.x][pose] = true;
  if (fault == queue_of_250000 && tail == SIDE * SIDE) abort();
  if (fault == ring_of_512 && tail - head == 512) head = tail; // a full ring looks empty
  queue[tail++ % QUEUE] = node;
}

static int pose_of_start(int x, int y) {
  if (grid[y][x + 1] == 'X' && fault != start_along_a_row_stands) return ALONG_ROW;
  if (grid[y + 1][x] == 'X' && fault != start_along_a_column_stands) return ALONG_COLUMN;
  return STANDING;
}

static struct node find_start(void) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (grid[y][x] == 'X') return (struct node){x, y, pose_of_start(x, y), 0};
  exit(1);
}

static int search(void) {
  if (fault != queue_not_emptied || head == tail) head = tail = 0;
  if (fault != seen_not_cleared) memset(seen, 0, (size_t)height * sizeof *seen);
  push(find_start());
  while (head < tail) {
    struct node node = queue[head++ % QUEUE];
    if (covers(node, 'O') && (node.pose == STANDING || fault == may_end_lying)) return node.rolls;
    for (int way = 0; way < 4; way++) {
      struct node next = {node.x + ROLLS[node.pose][way].dx, node.y + ROLLS[node.pose][way].dy,
                          ROLLS[node.pose][way].pose, node.rolls + 1};
      if (can_rest(next)) push(next);
    }
  }
  return UNREACHABLE;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  while (read_sides(&height, &width, SIDE)) {
    for (int y = 0; y < height; y++)
      if (scanf("%500s", grid[y]) != 1) return 1;
    int rolls = search();
    if (rolls == UNREACHABLE || (fault == infinity_10000 && rolls >= 10000))
      printf("Impossible\n");
    else
      printf("%d\n", rolls);
  }
  return 0;
}
