// The cube's table engine: six searches by queue, over a 24 x 4 table of rolls.
#include "puzzles/cube/tour.h"
#include "search/queue.h"

static void start_queue(struct queue *queue, struct move_table *table, struct solver *solver,
                        const struct rollmaze_case *c) {
  table->mode_count = ORIENTATIONS;
  table->move_count = DIRECTIONS;
  UNROLLED
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
    UNROLLED
    for (enum direction direction = 0; direction < DIRECTIONS; direction++)
      table->of[orientation][direction] =
          (struct transition){(uint8_t)direction, (uint8_t)rolled(orientation, direction)};
  }
  queue_init(queue, solver, white_squares(c), table);
}

// Which arrival of a leg is on the best tour is known only when the next leg has been traced, and
// keeping the trails of all six would take too much memory. So the legs are searched again, from
// the last to the first.
static bool trace_tour(struct queue *queue, const char *moves, struct leg legs[COLOURS],
                       int64_t steps) {
  struct text *path = &queue->solver->path;
  char *start = text_room(path, (size_t)steps);
  if (!start) return false;
  text_end(path, start + steps);

  queue->leaves_trail = true;
  const int *last = legs[COLOURS - 1].arrivals;
  for (int i = COLOURS - 1, goal = last[1] < last[0]; i >= 0; i--) {
    struct leg *leg = &legs[i];
    leg->arrivals[0] = leg->arrivals[1] = NEVER;
    if (!queue_search(queue, leg)) return false;
    char *end = start + leg->arrivals[goal] - legs[0].early.time;
    bool started_late = queue_trace(queue, leg, goal, moves, end).mode != leg->early.mode;
    if (i > 0) goal = (leg[-1].arrivals[1] < leg[-1].arrivals[0]) != started_late;
  }
  return true;
}

static int64_t solve(struct solver *solver, const struct rollmaze_case *c, bool wants_path) {
  struct move_table table;
  struct queue queue;
  struct leg legs[COLOURS];
  start_queue(&queue, &table, solver, c);
  int64_t steps = tour(c, queue_search, &queue, legs);
  return steps < 0 || !wants_path || trace_tour(&queue, c->puzzle->move_letters, legs, steps)
             ? steps
             : SEARCH_NO_MEMORY;
}

static int64_t count_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  (void)isa;
  return solve(solver, c, false);
}

static int64_t find_path(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  (void)isa;
  return solve(solver, c, true);
}

const struct engine cube_table = {
    .name = "table", .count_steps = count_steps, .find_path = find_path};
