// The Monocycle by breadth-first search, with the mistakes that people make in it.

// clang-format off
#define FAULTS(X) \
  X(start_is_blocked, "rule") \
  X(target_is_not_crossed, "rule") \
  X(starts_facing_south, "rule") \
  X(turn_changes_colour, "rule") \
  X(about_turn_in_one_second, "rule") \
  X(no_about_turn, "rule") \
  X(no_turn_towards_a_wall, "rule") \
  X(no_turn_on_target, "rule") \
  X(must_end_facing_north, "rule") \
  X(rows_wrap_round, "rule") \
  X(sides_swapped, "rule") \
  X(seen_lacks_heading, "state") \
  X(seen_has_only_the_axis, "state") \
  X(seen_has_four_colours, "state") \
  X(seen_pitch_24, "state") \
  X(square_entered_12_times, "greedy") \
  X(turn_and_move_as_one, "greedy") \
  X(never_strays_from_target, "greedy") \
  X(time_in_a_byte, "number") \
  X(infinity_500, "number") \
  X(infinity_625, "number") \
  X(infinity_750, "number") \
  X(queue_of_12400, "array") \
  X(ring_of_1024, "array") \
  X(last_corner_lost, "array") \
  X(queue_not_emptied, "leftover") \
  X(old_rows_remain, "leftover") \
  X(old_answer_remains, "leftover") \
  X(crash_on_one_row, "shape") \
  X(crash_on_25_by_1, "shape") \
  X(hang_on_boxed_start, "shape") \
  X(blank_line_at_the_end, "output") \
  X(no_blank_line, "output") \
  X(no_blank_line_after_failure, "output")
// clang-format on

#include "fault.h"

enum { SIDE = 25, PITCH = SIDE + 2, COLOURS = 5, UNREACHABLE = -1, QUEUE = 1 << 16 };
enum { NORTH, EAST, SOUTH, WEST, HEADINGS };

struct node {
  int x, y, heading, colour, time;
};

static int width, height;
static char grid[PITCH][PITCH]; // a border of NULs surrounds the squares
static bool seen[PITCH * PITCH][HEADINGS][COLOURS];
static int entries[PITCH * PITCH];
static struct node queue[QUEUE], start, target;
static int head, tail;

static struct node turned(struct node node, int quarters) {
  node.heading = (node.heading + quarters) % HEADINGS;
  if (fault == turn_changes_colour) node.colour = (node.colour + 1) % COLOURS;
  node.time++;
  return node;
}

static struct node moved(struct node node) {
  node.x += (node.heading == EAST) - (node.heading == WEST);
  node.y += (node.heading == SOUTH) - (node.heading == NORTH);
  if (fault == rows_wrap_round && node.x > width) node.x = 1, node.y++;
  node.colour = (node.colour + 1) % COLOURS;
  node.time++;
  return node;
}

static int distance_to_target(struct node node) {
  return abs(node.x - target.x) + abs(node.y - target.y);
}

static bool can_enter(struct node node) {
  char square = grid[node.y][node.x];
  if (!square || square == '#') return false;
  switch (fault) {
  case start_is_blocked: return square != 'S';
  case target_is_not_crossed: return square != 'T' || node.colour == 0;
  case last_corner_lost: return node.x != SIDE || node.y != SIDE;
  case never_strays_from_target: return distance_to_target(node) <= distance_to_target(start) + 12;
  default: return true;
  }
}

static void push(struct node node) {
  int square = node.y * (fault == seen_pitch_24 ? 24 : PITCH) + node.x;
  int heading = fault == seen_has_only_the_axis ? node.heading % 2 : node.heading;
  if (fault == seen_lacks_heading) heading = 0;
  bool *mark = &seen[square][heading][node.colour % (fault == seen_has_four_colours ? 4 : COLOURS)];
  if (*mark || (fault == square_entered_12_times && ++entries[square] > 12)) return;
  *mark = true;
  if (fault == queue_of_12400 && tail == 12400) abort();
  if (fault == ring_of_1024 && tail - head == 1024) head = tail; // a full ring looks empty
  queue[tail++ % QUEUE] = node;
}

static void push_move(struct node node) {
  if (can_enter(moved(node))) push(moved(node));
}

// A queue keeps its order only while every step costs the same; here they cost one to three.
static void push_turns_with_moves(struct node node) {
  push_move(turned(node, 1));
  push_move(turned(node, 3));
  if (fault != no_about_turn) push_move(turned(turned(node, 1), 1));
}

static void push_turns(struct node node) {
  if (fault == no_turn_on_target && grid[node.y][node.x] == 'T') return;
  for (int quarters = 1; quarters < HEADINGS; quarters++) {
    if (quarters == 2 && fault != about_turn_in_one_second) continue;
    if (fault == no_turn_towards_a_wall && !can_enter(moved(turned(node, quarters)))) continue;
    push(turned(node, quarters));
  }
}

static bool is_finished(struct node node) {
  return grid[node.y][node.x] == 'T' && node.colour == 0 &&
         (fault != must_end_facing_north || node.heading == NORTH);
}

static int search(void) {
  push(start);
  while (head < tail) {
    struct node node = queue[head++ % QUEUE];
    if (is_finished(node)) return node.time;
    push_move(node);
    if (fault == turn_and_move_as_one || fault == no_about_turn)
      push_turns_with_moves(node);
    else
      push_turns(node);
  }
  if (fault == hang_on_boxed_start && tail == HEADINGS && width > 2 && height > 2) hang();
  return UNREACHABLE;
}

static int solve(int last_time) {
  if (fault == crash_on_one_row && height == 1) abort();
  if (fault == crash_on_25_by_1 && width == SIDE && height == 1) abort();
  if (fault != queue_not_emptied || head == tail) head = tail = 0;
  memset(seen, 0, sizeof seen);
  memset(entries, 0, sizeof entries);
  int time = search();
  switch (fault) {
  case time_in_a_byte: return time == UNREACHABLE ? time : time % 256;
  case infinity_500: return time < 500 ? time : UNREACHABLE;
  case infinity_625: return time < SIDE * SIDE ? time : UNREACHABLE;
  case infinity_750: return time < 750 ? time : UNREACHABLE;
  case old_answer_remains: return time == UNREACHABLE ? last_time : time;
  default: return time;
  }
}

static bool read_case(void) {
  if (!read_sides(&height, &width, SIDE)) return false;
  if (fault != old_rows_remain) memset(grid, 0, sizeof grid);
  for (int y = 1; y <= height; y++) {
    if (scanf("%25s", &grid[y][1]) != 1) return false;
    for (int x = 1; x <= width; x++) {
      struct node here = {x, y, .heading = fault == starts_facing_south ? SOUTH : NORTH};
      if (grid[y][x] == 'S') start = here;
      if (grid[y][x] == 'T') target = here;
      if (fault == sides_swapped && (x > height || y > width)) grid[y][x] = '#';
    }
  }
  return true;
}

static bool parts_cases(int last_time) {
  if (fault == no_blank_line_after_failure) return last_time != UNREACHABLE;
  return fault != no_blank_line && fault != blank_line_at_the_end;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int time = UNREACHABLE;
  for (int number = 1; read_case(); number++) {
    if (number > 1 && parts_cases(time)) printf("\n");
    printf("Case #%d\n", number);
    time = solve(time);
    if (time == UNREACHABLE)
      printf("destination not reachable\n");
    else
      printf("minimum time = %d sec\n", time);
    if (fault == blank_line_at_the_end) printf("\n");
  }
  return 0;
}
