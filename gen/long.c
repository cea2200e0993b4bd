// Two families have very long routes, along one corridor with the marks at its ends.
//
// No one corridor suits every puzzle. A wide walker needs a wide one, a leaping walker needs thick
// walls, and a key at the far end doubles a route. So designs compete for the dearest route. The
// family costly goes further than long, and takes longer: it fills the corridor with obstacles
// where plain steps are cheap, and makes the walker fetch one item after another.
#include "gen/design.h"
#include "gen/dig.h"
#include "gen/family.h"
#include "model/edit.h"

// ---- Packed cases, which need no search ----

// In a corridor, the walker's state may depend only on where it stands. A room at the far end lets
// it change that state, so each mark at the near end may cost a journey there and back.
static void place_marks_at_ends(struct gen_state *gen, struct point near, struct point far) {
  struct rollmaze_case *c = gen->c;
  struct point size = gen_board_size(gen);
  struct point corner = {clamp(far.x - 1, 0, size.x - 3), clamp(far.y - 1, 0, size.y - 3)};
  fill_box(&c->grid, corner, (struct point){corner.x + 2, corner.y + 2}, true);
  bool alternates = random_percent(&gen->random, 50);
  for (int position = 1; position < c->puzzle->mark_count; position++) {
    bool is_far = alternates ? position % 2 : position == c->puzzle->mark_count - 1;
    place_mark_in_alcove(gen, nth_mark(c, position), is_far ? far : near);
  }
}

static bool make_packed(struct gen_state *gen) {
  gen_begin_board(gen, pick_size(gen), false);
  struct point near = pick_corner(gen);
  struct point far = random_percent(&gen->random, 80)
                         ? dig_staircases(gen, near)
                         : dig_rows_or_spiral(gen, near, random_below(&gen->random, 3));
  place_mark(gen, START, near);
  if (gen->puzzle->mark_count == 2) return place_mark(gen, nth_mark(gen->c, 1), far);
  place_marks_at_ends(gen, near, far);
  return true;
}

// ---- Any other case ----

enum { FINALISTS = 3 };

struct entry {
  struct design design;
  int64_t cost; // on the model; negative if it has no route
};

struct contest {
  struct gen_state *gen;
  struct point model;
  int64_t work_left;
  struct entry finalists[FINALISTS]; // the dearest first
  int count;
};

// Finds the entry's cost. Returns false if its design breaks a promise.
static bool rate(struct contest *contest, struct entry *entry) {
  contest->work_left -= 2 * size_area(contest->model) + 64;
  entry->cost = SEARCH_FAILED;
  if (!build_design(contest->gen, &entry->design, contest->model)) return false;
  entry->cost = gen_search_rightly(contest->gen, MODEL_STATES);
  contest->work_left -= contest->gen->search.moves_tried;
  return true;
}

// Designs that cost the same are likely to be the same, so only the first is kept.
static void rank(struct contest *contest, const struct entry *entry) {
  struct entry *finalists = contest->finalists;
  int place = 0;
  while (place < contest->count && finalists[place].cost > entry->cost) place++;
  if (place == FINALISTS || (place < contest->count && finalists[place].cost == entry->cost))
    return;
  contest->count = MIN(contest->count + 1, FINALISTS);
  memmove(&finalists[place + 1], &finalists[place],
          (size_t)(contest->count - 1 - place) * sizeof *entry);
  finalists[place] = *entry;
}

// Lists the letters at one position of their kinds, such as a key and its door. Returns how many.
enum { MOST_RELATED = 3 };
static int related_letters(const struct puzzle *puzzle, int position, int letters[MOST_RELATED]) {
  int count = 0;
  for (int i = 1; i < puzzle->square_count && count < MOST_RELATED; i++) {
    const struct square *square = &puzzle->squares[i];
    if (i - letters_of_kind(puzzle, square->kind).least == position &&
        square->value != puzzle->wall && !(square->roles & (IS_START | IS_GOAL)))
      letters[count++] = square->value;
  }
  return count;
}

// The first slot of an end that lies further in than all its items and the goal.
static int next_slot(const struct design *design, int end) {
  int slot = slot_at(end, SLOTS_AT_AN_END - 1);
  while (slot > slot_at(end, 0) && design->items[slot - 1] == NO_SQUARE &&
         design->goal_slot != slot - 1)
    slot--;
  return slot;
}

// Builds a route backwards from its goal. Each group of related letters goes inside those that are
// there, with the start inside it in turn. Of all the ways to share them between the two ends, the
// dearest is kept: with the key at one end, and its door and the start at the other, the route gets
// one more journey.
static void add_journeys(struct contest *contest, struct entry *best) {
  enum { MOST_GROUPS = 10 };
  for (int position = MOST_GROUPS - 1; position >= 0; position--) {
    int letters[MOST_RELATED], count = related_letters(contest->gen->puzzle, position, letters);
    const struct entry before = *best;
    for (int ends = 0; count && ends < 2 << count; ends++) { // a bit for each, and for the start
      struct entry entry = before;
      for (int i = 0; i < count; i++)
        entry.design.items[next_slot(&entry.design, ends >> i & 1)] = letters[i];
      entry.design.start_slot = next_slot(&entry.design, ends >> count);
      if (rate(contest, &entry) && entry.cost > best->cost) *best = entry;
    }
  }
}

// Stray letters could give the walker a key too early, so they go unless they add to the cost.
static void lengthen_winner(struct contest *contest) {
  struct entry entry = contest->finalists[0];
  clear_slots(&entry.design);
  entry.design.start_slot = slot_at(entry.design.goal_slot == 0, 0);
  struct entry bare = entry;
  bare.design.pattern.period = 0;
  bare.design.contents.items = NO_ITEMS;
  rate(contest, &entry);
  if (rate(contest, &bare) && bare.cost >= entry.cost) entry = bare;
  add_journeys(contest, &entry);
  if (entry.cost >= 0) rank(contest, &entry);
}

static bool make_winner(struct gen_state *gen, bool is_costly) {
  if (is_packed(gen->c)) return make_packed(gen);
  struct point size = pick_size(gen), smallest = gen->puzzle->layout.smallest;
  int side = MODEL_SIDE + 2 * border_width(gen->puzzle);
  struct point model = {MIN(size.x, MAX(side, smallest.x)), MIN(size.y, MAX(side, smallest.y))};
  struct contest contest = {.gen = gen,
                            .model = has_room(gen->puzzle, model) ? model : size,
                            .work_left = model_work(size)};
  while (contest.work_left > 0 && !gen_failed(gen)) {
    struct entry entry = {.design = pick_design(gen)};
    if (is_costly && random_percent(&gen->random, 50)) entry.design.pattern = pick_pattern(gen, 80);
    if (rate(&contest, &entry)) rank(&contest, &entry);
  }
  if (is_costly && contest.count) lengthen_winner(&contest);
  // A route on the model may have hung on a parity that the full size does not have.
  for (int i = 0; i < contest.count; i++)
    if (build_design(gen, &contest.finalists[i].design, size) &&
        (i == contest.count - 1 || gen_is_solvable(gen)))
      return true;
  return false;
}

static bool make_long(struct gen_state *gen) { return make_winner(gen, false); }
static bool make_costly(struct gen_state *gen) { return make_winner(gen, true); }

const struct family long_family = {
    .name = "long",
    .summary = "very long routes, along staircases, rows or a spiral",
    .make = make_long,
    .defaults_to_largest = true,
};

const struct family costly_family = {
    .name = "costly",
    .summary = "the dearest routes: long ones with obstacles, and journeys to fetch items",
    .make = make_costly,
    .defaults_to_largest = true,
    .is_slow = true,
};
