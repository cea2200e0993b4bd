// Each pass depends only on the focus and the effort, so a fault shrinks the same way on every
// machine that is given enough time.
#include "shrink/passes.h"

#include "cases/sampler.h"
#include "gen/gen.h"
#include "gen/state.h"

static void copy_focus(struct shrinker *s) { case_copy(&s->proposal.c, &focus_of(s)->c); }

// Lengths are halved, and then every length from 5 down is tried. A cube's faces repeat after 4
// squares and a monocycle's colours after 5, so such cuts often keep a route valid.
static int next_length(int length) { return length > 10 ? length / 2 : MIN(length - 1, 5); }

// Proposes the focus with these lines cut. False ends the pass.
typedef bool cut_proposer(struct shrinker *s, struct splice cut);

static bool propose_each_cut(struct shrinker *s, cut_proposer *propose_cut) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  for (int length = MAX(c->grid.width, c->grid.height) - 1; length; length = next_length(length))
    for (enum axis axis = 0; axis < axis_count(c->puzzle); axis++) {
      int last = line_count(c, axis) - length, stride = MAX(length / 4, MAX(last / 64, 1));
      for (int start = 0; start < last + stride; start += stride) {
        struct splice cut = {axis, MIN(start, last), -length};
        if (last < 1 || !splice_fits(c, cut)) break;
        if (!propose_cut(s, cut)) return false;
      }
    }
  return true;
}

static bool propose_lone_cut(struct shrinker *s, struct splice cut) {
  edit_splice(&s->proposal.c, &focus_of(s)->c, cut);
  return propose(s, false);
}

void cut_lines(struct shrinker *s) { propose_each_cut(s, propose_lone_cut); }

void clear_squares(struct shrinker *s) {
  const struct grid *grid = &focus_of(s)->c.grid;
  for (struct point size = {grid->width, grid->height};;) {
    for (struct point p = {0, 0}; p.y < grid->height; p.y += size.y)
      for (p.x = 0; p.x < grid->width; p.x += size.x) {
        copy_focus(s);
        edit_fill(&s->proposal.c, p, size, s->proposal.c.puzzle->floor);
        if (!propose(s, false)) return;
      }
    int *longer = size.x > size.y ? &size.x : &size.y;
    if (*longer == 1) return;
    *longer = (*longer + 1) / 2;
  }
}

static bool propose_square(struct shrinker *s, struct point p, int square) {
  copy_focus(s);
  case_set_square(&s->proposal.c, p, square);
  return propose(s, false);
}

// A square is the plainer, the earlier the puzzle lists it. One that has a count can only go.
void simplify_squares(struct shrinker *s) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  const struct puzzle *puzzle = c->puzzle;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      const struct square *old = puzzle_square(puzzle, case_square(c, p));
      const struct rm_squares *kind = square_kind(puzzle, old->value);
      if (old->counter >= 0 && kind->least != kind->most && !propose_square(s, p, puzzle->floor))
        return;
      int index = old->counter >= 0 ? 0 : (int)(old - puzzle->squares);
      for (int fall = index - 1; fall > 0; fall /= 2) {
        const struct square *plainer = old - fall;
        if (plainer->counter < 0 && !propose_square(s, p, plainer->value)) return;
      }
    }
}

// Lowers each number, moves each point north or west, and takes an earlier word for each choice.
void lower_fields(struct shrinker *s) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  const struct layout *layout = &c->puzzle->layout;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    if (!field_is_variable(field)) continue;
    int value = case_field(c, field), least = field_range(layout, field, layer_size(c)).least;
    for (int fall = value - least; fall > 0; fall /= 2) {
      copy_focus(s);
      case_set_field(&s->proposal.c, field, value - fall);
      edit_repair(&s->proposal.c);
      if (!propose(s, false)) return;
    }
  }
}

// Moves the order toward the one in which the layout lists its letters.
void sort_order(struct shrinker *s) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  for (int i = 0; i < order_length(c->puzzle); i++)
    for (int j = order_length(c->puzzle) - 1; j > i; j--) {
      if (c->order[i] < c->order[j]) continue;
      copy_focus(s);
      edit_swap_order(&s->proposal.c, i, j);
      if (!propose(s, false)) return;
    }
}

static bool propose_nearer_corner(struct shrinker *s, struct point p) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  struct point nearer[] = {
      {p.x / 2, p.y / 2}, {p.x / 2, p.y}, {p.x, p.y / 2}, {p.x - 1, p.y}, {p.x, p.y - 1}};
  for (size_t i = 0; i < COUNT_OF(nearer); i++) {
    if (!grid_contains(&c->grid, nearer[i]) || has_count(c, nearer[i])) continue;
    copy_focus(s);
    if (edit_move(&s->proposal.c, p, nearer[i]) && !propose(s, false)) return false;
  }
  return true;
}

// Moves the squares that have a count toward the north-west corner, which leaves lines to cut.
void gather_squares(struct shrinker *s) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (has_count(c, p) && !propose_nearer_corner(s, p)) return;
}

// Proposes the generator's case `number`, which is in s->proposal.c. False ends the pass.
typedef bool board_proposer(struct shrinker *s, int number);

static bool propose_lone_board(struct shrinker *s, int number) {
  (void)number;
  return propose(s, false);
}

// The size nearest to that of a board with this much room inside its border, if it has one.
static struct point size_for_room(const struct puzzle *puzzle, struct point room) {
  const struct layout *layout = &puzzle->layout;
  int border = 2 * border_width(puzzle);
  if (layout->is_square) room.x = room.y = (room.x + room.y) / 2;
  return within_judge(layout, (struct point){room.x + border, room.y + border});
}

// Boards with room up to `size`, and at most `most` squares. False ends the pass.
static bool propose_family(struct shrinker *s, const char *family, struct point size, int most,
                           int effort, board_proposer *propose_board) {
  const struct puzzle *puzzle = focus_of(s)->c.puzzle;
  struct rollmaze_error error;
  struct gen_options options = {
      .seed = (uint64_t)effort << 16 | (uint64_t)(size.x << 8 | size.y),
      .family = family,
      .smallest = size_for_room(puzzle, (struct point){(size.x + 1) / 2, (size.y + 1) / 2}),
      .largest = size_for_room(puzzle, size),
      .density = ANY_DENSITY};
  // Boards are dear to generate, so a range in which most would be too large is passed over.
  if (!effort || options.largest.x * options.largest.y >= 2 * most + 4 ||
      options.smallest.x * options.smallest.y > most)
    return true;
  struct generator *generator = generator_new(puzzle, &options, &error);
  if (!generator) return true;
  bool should_continue = true;
  for (int number = 1; number <= effort && should_continue; number++) {
    enum status status = generator_make(generator, (uint64_t)number, &s->proposal.c, &error);
    should_continue = shrinker_has_time(s);
    if (!status && case_area(&s->proposal.c) <= most) should_continue = propose_board(s, number);
  }
  generator_free(generator);
  return should_continue;
}

// The mix of a packed puzzle is quick. That of any other spends most of its time on searches, so
// after its first boards plain families take over.
static bool propose_generated(struct shrinker *s, struct point size, int most, int effort,
                              board_proposer *propose_board) {
  enum { MOST_FROM_SLOW_MIX = 32 };
  int mixed = is_packed(&focus_of(s)->c) ? effort : MIN(effort, MOST_FROM_SLOW_MIX);
  return propose_family(s, NULL, size, most, mixed, propose_board) &&
         propose_family(s, "scatter", size, most, (effort - mixed) / 2, propose_board) &&
         propose_family(s, "planted", size, most, (effort - mixed) / 2, propose_board);
}

static void propose_small_boards(struct shrinker *s, int most, board_proposer *propose_board) {
  static const struct point sizes[] = {{2, 2}, {3, 3}, {2, 6}, {6, 2}, {3, 4}, {4, 3}, {4, 4},
                                       {3, 8}, {8, 3}, {5, 5}, {5, 6}, {6, 5}, {8, 8}};
  for (const struct point *size = sizes; size < sizes + COUNT_OF(sizes); size++)
    if (!propose_generated(s, *size, most, s->effort / (int)COUNT_OF(sizes) + 1, propose_board))
      return;
}

void generated_boards(struct shrinker *s) {
  propose_small_boards(s, case_area(&focus_of(s)->c), propose_lone_board);
}

void smaller_generated_boards(struct shrinker *s) {
  propose_small_boards(s, case_area(&focus_of(s)->c) - 1, propose_lone_board);
}

void smaller_extreme_boards(struct shrinker *s) {
  enum { FIRST_SIDE = 12 };
  int most = case_area(&focus_of(s)->c) / 2;
  for (int side = FIRST_SIDE; side * side <= most; side += side / 4)
    if (!propose_family(s, "extreme", (struct point){side, side}, most, s->effort,
                        propose_lone_board))
      return;
}

static struct splice random_splice(struct random *random, const struct rollmaze_case *c,
                                   enum axis axis, int change) {
  int places = line_count(c, axis) + MIN(change, 0) + 1;
  return (struct splice){axis, random_below(random, MAX(places, 1)), change};
}

static int cut_length(struct random *random) {
  return random_percent(random, 70) ? 1 : random_between(random, 2, 5);
}

// Cuts some lines, now and then after adding one the other way, which changes the shape.
static bool cut_at_random(struct shrinker *s, struct random *random) {
  const struct rollmaze_case *c = &focus_of(s)->c;
  enum axis axis = (enum axis)random_below(random, (int)axis_count(c->puzzle));
  int length = cut_length(random);
  struct splice growth = random_splice(random, c, axis == ROWS ? COLUMNS : ROWS, 1);
  if (random_percent(random, 25) && splice_fits(c, growth)) {
    edit_splice(&s->spare, c, growth);
    c = &s->spare;
  }
  struct splice cut = random_splice(random, c, axis, -length);
  if (!splice_fits(c, cut)) return false;
  edit_splice(&s->proposal.c, c, cut);
  return case_area(&s->proposal.c) < case_area(&focus_of(s)->c);
}

// Most changes to a tight board leave it with no route. Our engine weeds those out far faster than
// the subject could.
static bool propose_changed(struct shrinker *s, struct random *random, int changes) {
  while (changes--) edit_at_random(&s->proposal.c, random);
  return propose(s, focus_of(s)->cost != ROLLMAZE_UNREACHABLE);
}

static struct random random_for_pass(const struct shrinker *s) {
  return random_stream(random_for_case(&focus_of(s)->c).state, (uint64_t)s->effort);
}

void random_cuts(struct shrinker *s) {
  struct random random = random_for_pass(s);
  for (int i = 0; i < s->effort && shrinker_has_time(s); i++)
    if (cut_at_random(s, &random) && !propose_changed(s, &random, random_below(&random, 4))) return;
}

void random_walk(struct shrinker *s) {
  struct random random = random_for_pass(s);
  for (int i = 0; i < s->effort; i++) {
    copy_focus(s);
    if (!propose_changed(s, &random, random_between(&random, 2, 6))) return;
  }
}

// Half of the time every case gets the same changes, so that equal boards stay equal.
static bool propose_joint_changed(struct shrinker *s, struct random *random) {
  bool is_uniform = random_percent(random, 50);
  struct random shared = {random_next(random)};
  for (size_t i = 0; i < s->joint.count; i++) {
    struct random own = is_uniform ? shared : (struct random){random_next(random)};
    for (int changes = random_below(&own, 4); changes; changes--)
      edit_at_random(&s->joint.cases[i].c, &own);
  }
  return propose_joint(s);
}

static bool propose_board_for_all(struct shrinker *s, int number) {
  struct random random = random_stream(random_for_case(&s->proposal.c).state, (uint64_t)number);
  for (s->joint.count = 0; s->joint.count < s->best.count;)
    batch_add(&s->joint, (struct slice){&s->proposal, 1});
  return propose_joint_changed(s, &random);
}

void generated_boards_together(struct shrinker *s) {
  int most = (total_area(s) - 1) / (int)MAX(s->best.count, 1);
  propose_small_boards(s, most, propose_board_for_all);
}

// Makes s->joint by cutting each case that has room for it; with `only_alike`, only if it has as
// many of those lines as the focus. Returns whether it cut several.
static bool cut_jointly(struct shrinker *s, struct splice cut, bool only_alike) {
  size_t count = 0;
  s->joint.count = 0;
  batch_add(&s->joint, slice_of(&s->best));
  for (size_t i = 0; i < s->best.count; i++) {
    const struct rollmaze_case *c = &s->best.cases[i].c;
    if (only_alike && line_count(c, cut.axis) != line_count(&focus_of(s)->c, cut.axis)) continue;
    if (!splice_fits(c, cut)) continue;
    edit_splice(&s->joint.cases[i].c, c, cut);
    count++;
  }
  return count > 1;
}

static bool propose_joint_cut(struct shrinker *s, struct splice cut) {
  return cut_jointly(s, cut, true) ? propose_joint(s) : shrinker_has_time(s);
}

void cut_lines_together(struct shrinker *s) {
  size_t focus = s->focus;
  for (s->focus = s->best.count - 1; s->focus > 0; s->focus--)
    if (!propose_each_cut(s, propose_joint_cut)) break;
  s->focus = focus;
}

void random_cuts_together(struct shrinker *s) {
  struct random random = random_for_pass(s);
  for (int i = 0; i < s->effort && shrinker_has_time(s); i++) {
    enum axis axis = (enum axis)random_below(&random, (int)axis_count(focus_of(s)->c.puzzle));
    struct splice cut = random_splice(&random, &focus_of(s)->c, axis, -cut_length(&random));
    if (cut_jointly(s, cut, random_percent(&random, 50)) && !propose_joint_changed(s, &random))
      return;
  }
}
