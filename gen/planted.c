// Cases that are solvable by construction. The vehicle rides at random by the puzzle's own rules,
// and a mark is laid on a square that it has never been on, just as it enters: so no mark can
// spoil the ride so far.
#include "gen/family.h"

struct ride {
  struct state state;
  struct grid *trodden;
  int laid;         // marks on the board, the start among them
  int gap, wait;    // new squares between marks: at most, and before the next
  int straightness; // the percentage of moves that repeat the last one to make headway
  int shyness;      // the percentage of moves back onto the trail that are passed over
};

static void swap_turns(struct rollmaze_case *c, int a, int b) {
  uint8_t mark = c->order[a - 1];
  c->order[a - 1] = c->order[b - 1];
  c->order[b - 1] = mark;
}

// Makes the move with a mark at `p`, if the rules allow it for any that is left. The last mark,
// and no other, must finish the puzzle.
static bool move_onto_mark(struct rollmaze_case *c, struct ride *ride, char move, struct point p) {
  const struct puzzle *puzzle = c->puzzle;
  bool is_last = ride->laid == puzzle->mark_count - 1;
  for (int turn = ride->laid; turn < puzzle->mark_count; turn++) {
    swap_turns(c, ride->laid, turn);
    struct point *mark = &c->marks[mark_in_turn(c, ride->laid)], lifted = *mark;
    *mark = p;
    struct state next = ride->state;
    if (puzzle->step(c, &next, move) && puzzle->is_finished(c, &next) == is_last) {
      ride->state = next;
      ride->laid++;
      return true;
    }
    *mark = lifted;
  }
  return false;
}

// Whether the move was made, and took the vehicle to another square.
static bool try_move(struct draft *draft, struct ride *ride, char move) {
  struct state next = ride->state;
  if (!draft->c->puzzle->step(draft->c, &next, move)) return false;
  bool travels = !same_point(next.at, ride->state.at);
  if (grid_is_open(ride->trodden, next.at)) {
    if (travels && random_percent(&draft->random, ride->shyness)) return false;
    ride->state = next;
    return travels;
  }
  grid_set(ride->trodden, next.at, true);
  if (ride->wait-- <= 0 && move_onto_mark(draft->c, ride, move, next.at))
    ride->wait = random_between(&draft->random, 0, ride->gap);
  else
    ride->state = next;
  return true;
}

// Draws the manner of a ride. Its gaps leave room for all the marks.
static struct ride draw_ride(struct draft *draft) {
  struct point size = draft_size(draft);
  int legs = draft->c->puzzle->mark_count - 1;
  struct ride ride = {.state = draft->c->puzzle->start(draft->c), .trodden = &draft->spare};
  ride.laid = 1;
  ride.gap = random_between(&draft->random, 0, MIN(area_of(size) / legs / 2, size.x + size.y));
  if (random_percent(&draft->random, 20)) ride.gap %= 4; // in a maze, a long ride only gets lost
  ride.wait = random_between(&draft->random, 0, ride.gap);
  ride.straightness = random_below(&draft->random, 70);
  ride.shyness = random_below(&draft->random, 90);
  return ride;
}

// Leaves the trail in draft->spare.
bool plant_marks(struct draft *draft) {
  struct rollmaze_case *c = draft->c;
  const struct puzzle *puzzle = c->puzzle;
  if (!draft_got(draft, grid_reset(&draft->spare, c->grid.width, c->grid.height, false)))
    return false;
  lift_marks(draft);
  struct point start = draw_square(draft);
  if (!find_floor(&c->grid, &start)) return false;
  put_mark(draft, START, start);
  grid_set(&draft->spare, start, true);

  struct ride ride = draw_ride(draft);
  int moves = (int)strlen(puzzle->moves), onward = 0;
  for (int tries = (puzzle->mark_count - 1) * (40 + 8 * ride.gap); tries; tries--) {
    int move = onward;
    if (!random_percent(&draft->random, ride.straightness))
      move = random_below(&draft->random, moves);
    if (try_move(draft, &ride, puzzle->moves[move])) onward = move;
    if (ride.laid == puzzle->mark_count) return true;
  }
  return false;
}

static bool paint_planted(struct draft *draft) {
  struct grid *grid = &draft->c->grid;
  if (!draft_begin(draft, draw_size(draft), true)) return false;
  bool is_planted = plant_marks(draft);
  if (draft->out_of_memory) return false;
  int density = draw_density(draft, 45, 130);
  scatter_walls(draft, MIN(density, 100));
  for (size_t i = 0; i < grid_words(grid); i++) grid->open[i] |= draft->spare.open[i];
  if (is_planted) return true;

  // On the smallest boards a ride runs out of new squares, yet chance may do.
  lift_marks(draft);
  drop_marks(draft);
  return draft_is_solvable(draft);
}

const struct family planted_family = {
    .name = "planted",
    .summary = "tight boards, built round a route",
    .paint = paint_planted,
    .outcome = ALWAYS_SOLVABLE,
    .takes_density = true,
};
