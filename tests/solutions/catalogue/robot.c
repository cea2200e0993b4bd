// The robot (UVa 314) by breadth-first search, with the mistakes that people make.
// After each fault come its kind and the most squares that a shrunk failing file should need.

// clang-format off
#define FAULTS(X) \
  X(checks_only_the_landing, "rule 20") \
  X(walks_on_the_border, "rule 20") \
  X(obstacle_blocks_three_corners, "rule 12") \
  X(west_is_read_as_east, "rule 9") \
  X(about_turn_in_one_command, "rule 9") \
  X(start_is_never_the_goal, "shape 4") \
  X(seen_has_only_the_axis, "state 9") \
  X(stops_at_a_seen_corner, "state 64") \
  X(commands_in_a_byte, "number large") \
  X(queue_of_2500, "array large") \
  X(old_obstacles_remain, "leftover 20") \
  X(old_answer_remains, "leftover 16")
// clang-format on

#include "../faulty/fault.h"

enum { SIDE = 50, CORNERS = SIDE + 1, UNREACHABLE = -1 };
enum { NORTH, EAST, SOUTH, WEST, HEADINGS };

struct node {
  int x, y, heading, commands;
};

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

static int width, height;
static bool blocked[CORNERS][CORNERS];
static bool seen[CORNERS][CORNERS][HEADINGS];
static struct node queue[CORNERS * CORNERS * HEADINGS], start, goal;
static int head, tail;

static bool is_inside(struct node node) {
  int margin = fault == walks_on_the_border ? 0 : 1;
  return node.x >= margin && node.x <= width - margin && node.y >= margin &&
         node.y <= height - margin;
}

// False if the node has been seen before.
static bool push(struct node node) {
  bool *mark =
      &seen[node.y][node.x][node.heading % (fault == seen_has_only_the_axis ? 2 : HEADINGS)];
  if (*mark) return false;
  *mark = true;
  if (fault == queue_of_2500 && tail == SIDE * SIDE) abort();
  queue[tail++] = node;
  return true;
}

static void push_turns(struct node node) {
  for (int quarters = 1; quarters < HEADINGS; quarters++)
    if (quarters != 2 || fault == about_turn_in_one_command)
      push((struct node){node.x, node.y, (node.heading + quarters) % HEADINGS, node.commands + 1});
}

static void push_moves(struct node node) {
  node.commands++;
  for (int corners = 1; corners <= 3; corners++) {
    node.x += DX[node.heading];
    node.y += DY[node.heading];
    if (!is_inside(node)) return;
    if (blocked[node.y][node.x] && fault == checks_only_the_landing) continue;
    if (blocked[node.y][node.x]) return;
    if (!push(node) && fault == stops_at_a_seen_corner) return;
  }
}

static bool is_finished(struct node node) {
  if (fault == start_is_never_the_goal && node.commands == 0) return false;
  return node.x == goal.x && node.y == goal.y;
}

static int search(void) {
  head = tail = 0;
  memset(seen, 0, sizeof seen);
  push(start);
  while (head < tail) {
    struct node node = queue[head++];
    if (is_finished(node)) return node.commands;
    push_turns(node);
    push_moves(node);
  }
  return UNREACHABLE;
}

static int heading_of(const char *word) {
  switch (word[0]) {
  case 'n': return NORTH;
  case 's': return SOUTH;
  case 'w': return fault == west_is_read_as_east ? EAST : WEST;
  default: return EAST;
  }
}

static bool read_case(void) {
  if (!read_sides(&height, &width, SIDE)) return false;
  if (fault != old_obstacles_remain) memset(blocked, 0, sizeof blocked);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      int obstacle;
      if (scanf("%d", &obstacle) != 1) return false;
      if (!obstacle) continue;
      blocked[y][x] = blocked[y][x + 1] = blocked[y + 1][x] = true;
      if (fault != obstacle_blocks_three_corners) blocked[y + 1][x + 1] = true;
    }
  }
  char word[8];
  if (scanf("%d %d %d %d %7s", &start.y, &start.x, &goal.y, &goal.x, word) != 5) return false;
  start.heading = heading_of(word);
  return is_inside(start);
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int answer = UNREACHABLE;
  while (read_case()) {
    int commands = search();
    if (commands != UNREACHABLE || fault != old_answer_remains) answer = commands;
    printf("%d\n", fault == commands_in_a_byte ? answer % 256 : answer);
  }
  return 0;
}
