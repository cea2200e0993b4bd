// Traveling Cube by breadth-first search, with the mistakes that people make in it.

// clang-format off
#define FAULTS(X) \
  X(start_is_blocked, "rule") \
  X(start_is_blocked_later, "rule") \
  X(colour_before_roll, "rule") \
  X(blue_and_yellow_swapped, "rule") \
  X(done_squares_turn_white, "rule") \
  X(done_squares_reentered, "rule") \
  X(early_entry, "rule") \
  X(last_colour_unchecked, "rule") \
  X(no_step_back, "rule") \
  X(rows_wrap_round, "rule") \
  X(sides_swapped, "rule") \
  X(seen_lacks_north_face, "state") \
  X(seen_lacks_progress, "state") \
  X(seen_pitch_29, "state") \
  X(first_arrival_only, "greedy") \
  X(arrivals_share_a_time, "greedy") \
  X(late_arrival_lost, "greedy") \
  X(late_fifth_arrival_lost, "greedy") \
  X(waits_30_for_arrival, "greedy") \
  X(waits_255_for_arrival, "greedy") \
  X(steps_in_a_byte, "number") \
  X(infinity_1000, "number") \
  X(infinity_2500, "number") \
  X(infinity_5400, "number") \
  X(leg_infinity_900, "number") \
  X(queue_of_64000, "array") \
  X(ring_of_4096, "array") \
  X(last_corner_lost, "array") \
  X(queue_not_emptied, "leftover") \
  X(old_rows_remain, "leftover") \
  X(seen_not_cleared_after_failure, "leftover") \
  X(crash_on_one_column, "shape") \
  X(crash_on_30_by_2, "shape") \
  X(hang_on_boxed_start, "shape") \
  X(blank_line_between, "output") \
  X(no_final_newline, "output")
// clang-format on

#include "fault.h"

enum { SIDE = 30, PITCH = SIDE + 2, COLOURS = 6, UNREACHABLE = -1, QUEUE = 1 << 18 };
enum { TOP, BOTTOM, NORTH, SOUTH, EAST, WEST };

struct node {
  int x, y, from, done, steps, leg;
  char faces[6];
};

static int width, height;
static char grid[PITCH][PITCH], order[COLOURS + 1]; // a border of NULs surrounds the squares
static int places[256];                             // of each colour in the order
static bool seen[PITCH * PITCH][COLOURS][8][8];
static struct node queue[QUEUE];
static int head, tail;
static int first_arrival[COLOURS + 1], waiting[COLOURS + 1]; // by the count of squares done

static void roll(struct node *node, int front) {
  char *face = node->faces, top = face[TOP];
  int back = front ^ 1;
  face[TOP] = face[back];
  face[back] = face[BOTTOM];
  face[BOTTOM] = face[front];
  face[front] = top;
  node->x += (front == EAST) - (front == WEST);
  node->y += (front == SOUTH) - (front == NORTH);
  node->from = back;
  node->steps++;
  node->leg++;
  if (fault == rows_wrap_round && node->x > width) node->x = 1, node->y++;
}

static int colour_number(char colour) { return places[(unsigned char)colour]; }

// Whether to go on from an arrival at a coloured square. There may be two, in two orientations.
static bool keeps_arrival(struct node *node) {
  int *first = &first_arrival[node->done];
  if (!*first) *first = node->steps;
  int gap = node->steps - *first;
  if (fault == arrivals_share_a_time) node->steps = *first;
  bool is_late = gap && !waiting[node->done]; // the search from the first is over
  switch (fault) {
  case first_arrival_only: return gap == 0;
  case late_arrival_lost: return !is_late;
  case late_fifth_arrival_lost: return !is_late || node->done != 5;
  case waits_30_for_arrival: return gap <= 30;
  case waits_255_for_arrival: return gap <= 255;
  default: return true;
  }
}

static bool enters_colour(struct node *node, char colour, char old_top) {
  int number = colour_number(colour);
  bool matches = colour == (fault == colour_before_roll ? old_top : node->faces[TOP]);
  if (fault == last_colour_unchecked && node->done == COLOURS - 1) matches = true;
  if (number < node->done)
    return fault == done_squares_turn_white || (fault == done_squares_reentered && matches);
  if (number > node->done) return fault == early_entry && matches;
  if (!matches) return false;
  node->done++;
  node->leg = 0;
  return keeps_arrival(node);
}

static bool enters(struct node *node, char old_top) {
  char square = grid[node->y][node->x];
  if (!square || square == 'k') return false;
  if (fault == last_corner_lost && node->x == SIDE && node->y == SIDE) return false;
  if (fault == leg_infinity_900 && node->leg >= 900) return false;
  if (square == '#')
    return fault != start_is_blocked && (fault != start_is_blocked_later || !node->done);
  return square == 'w' || enters_colour(node, square, old_top);
}

static void push(struct node node) {
  int square = node.y * (fault == seen_pitch_29 ? 29 : PITCH) + node.x;
  int north = fault == seen_lacks_north_face ? 0 : colour_number(node.faces[NORTH]);
  int done = fault == seen_lacks_progress ? 0 : node.done;
  bool *mark = &seen[square][done][colour_number(node.faces[TOP])][north];
  if (*mark) return;
  *mark = true;
  if (fault == queue_of_64000 && tail == 64000) abort();
  if (fault == ring_of_4096 && tail - head == 4096) head = tail; // a full ring looks empty
  queue[tail++ % QUEUE] = node;
  waiting[node.done]++;
}

static struct node find_start(void) {
  struct node start = {.faces = {'r', 'c', 'g', 'm', 'b', 'y'}};
  if (fault == blue_and_yellow_swapped) start.faces[EAST] = 'y', start.faces[WEST] = 'b';
  for (int y = 1; y <= height; y++)
    for (int x = 1; x <= width; x++)
      if (grid[y][x] == '#') start.x = x, start.y = y;
  return start;
}

static int search(void) {
  push(find_start());
  while (head < tail) {
    struct node node = queue[head++ % QUEUE];
    for (int front = NORTH; front <= WEST; front++) {
      if (fault == no_step_back && front == node.from) continue;
      struct node next = node;
      roll(&next, front);
      if (!enters(&next, node.faces[TOP])) continue;
      if (next.done == COLOURS) return next.steps;
      push(next);
    }
    waiting[node.done]--;
  }
  if (fault == hang_on_boxed_start && tail == 1 && width > 2 && height > 2) hang();
  return UNREACHABLE;
}

static int solve(bool last_failed) {
  if (fault == crash_on_one_column && width == 1) abort();
  if (fault == crash_on_30_by_2 && width == SIDE && height == 2) abort();
  if (fault != queue_not_emptied || head == tail) head = tail = 0;
  if (fault != seen_not_cleared_after_failure || !last_failed) memset(seen, 0, sizeof seen);
  memset(first_arrival, 0, sizeof first_arrival);
  memset(waiting, 0, sizeof waiting);
  int steps = search();
  switch (fault) {
  case steps_in_a_byte: return steps == UNREACHABLE ? steps : steps % 256;
  case infinity_1000: return steps < 1000 ? steps : UNREACHABLE;
  case infinity_2500: return steps < 2500 ? steps : UNREACHABLE;
  case infinity_5400: return steps < SIDE * SIDE * COLOURS ? steps : UNREACHABLE;
  default: return steps;
  }
}

static bool read_case(void) {
  if (!read_sides(&width, &height, SIDE)) return false;
  if (fault != old_rows_remain) memset(grid, 0, sizeof grid);
  for (int y = 1; y <= height; y++)
    if (scanf("%30s", &grid[y][1]) != 1) return false;
  // Takes the board to be as deep as it is wide.
  for (int y = width + 1; fault == sides_swapped && y <= height; y++) memset(grid[y], 0, PITCH);
  if (scanf("%6s", order) != 1) return false;
  for (int i = 0; order[i]; i++) places[(unsigned char)order[i]] = i;
  return true;
}

int main(int argc, char **argv) {
  choose_fault(argc, argv);
  int steps = 0;
  for (int number = 1; read_case(); number++) {
    steps = solve(steps == UNREACHABLE);
    if (number > 1 && (fault == blank_line_between || fault == no_final_newline)) printf("\n");
    if (steps == UNREACHABLE)
      printf("unreachable");
    else
      printf("%d", steps);
    if (fault != no_final_newline) printf("\n");
  }
  return 0;
}
