// The examples family varies the puzzle's examples. Some promises, and some routes, need a pattern
// that chance hardly ever gives, but an example has it. So a change is kept only if the case is
// still valid, and still has a route if the example had one.
//
// An example is changed at its own size, where that is cheap. It is then brought to the wanted
// size, by taking out lines or repeating them, and changed again.
#include "gen/family.h"
#include "model/edit.h"

enum { LEAST_WORK = 10000, MOST_WORK = 300000, WORK_PER_SQUARE = 100 };
enum { LINE_TRIES = 16, MOST_REPEATED = 8, STRETCH_TRIES = 4 };

struct variation {
  struct gen_state *gen;
  struct rollmaze_case *kept;
  struct grid *route; // the squares of the kept case's route are open in it
  int64_t cost;       // of that route, or ROLLMAZE_UNREACHABLE
  int64_t least_cost; // that a case must have: 0 for any route, or ROLLMAZE_UNREACHABLE
  int64_t work_left;  // in squares checked and moves tried
};

// The cost of the case that is being made. It is below ROLLMAZE_UNREACHABLE if the case breaks a
// promise, or has far more states than squares.
static int64_t find_cost(struct variation *v) {
  struct gen_state *gen = v->gen;
  v->work_left -= case_area(gen->c) + 32;
  if (!gen_is_valid(gen)) return SEARCH_FAILED;
  int64_t cost = gen_search_rightly(gen, MAX(1 << 19, 4 * case_area(gen->c)));
  v->work_left -= gen->search.moves_tried;
  return cost;
}

static bool keep_if_it_costs(struct variation *v, int64_t least) {
  const struct gen_state *gen = v->gen;
  int64_t cost = find_cost(v);
  if (cost < least) return false;
  v->cost = cost;
  case_copy(v->kept, gen->c);
  grid_reset(v->route, gen->c->grid.width, gen->c->grid.height, false);
  for (size_t i = 0; cost >= 0 && i <= gen->search.path.size; i++)
    grid_set(v->route, gen->search.route[i].at, true);
  return true;
}

// Exchanges pairs of squares off the route, which keeps any promise on counts. It may leave out the
// outermost lines, since those often have promises of their own.
static void exchange_squares(struct variation *v, int pairs) {
  struct rollmaze_case *c = v->gen->c;
  struct point size = case_size(c);
  int margin = random_between(&v->gen->random, 0, MIN(2, (MIN(size.x, size.y) - 1) / 2));
  struct point low = {margin, margin}, high = opposite_square(size, low);
  for (; pairs; pairs--) {
    struct point a = pick_point(v->gen, low, high);
    struct point b = pick_point(v->gen, low, high);
    int at_a = case_square(c, a), at_b = case_square(c, b);
    if (!grid_is_open(v->route, a) && !grid_is_open(v->route, b) && !has_count(c, a) &&
        may_stand(c, a, at_b) && put_square(c, b, at_a))
      case_set_square(c, a, at_b);
  }
}

// The changes grow while they succeed, since a large board can be searched only a few times.
static void vary(struct variation *v, bool climbs) {
  struct gen_state *gen = v->gen;
  int area = case_area(v->kept), pairs = area / 2;
  v->work_left = MIN(LEAST_WORK + WORK_PER_SQUARE * (int64_t)area, MOST_WORK);
  while (v->work_left > 0 && !gen_failed(gen)) {
    case_copy(gen->c, v->kept);
    bool is_edit = !pairs || (area < 1000 && random_percent(&gen->random, 50));
    if (is_edit)
      edit_at_random(gen->c, &gen->random);
    else
      exchange_squares(v, pairs);
    bool is_kept = keep_if_it_costs(v, climbs ? v->cost : v->least_cost);
    if (!is_edit || !pairs) pairs = is_kept ? MIN(2 * pairs + 1, area / 2) : pairs / 2;
  }
}

static int side_along(struct point size, enum axis axis) {
  return axis == COLUMNS ? size.x : size.y;
}

static void take_out_lines(struct variation *v, enum axis axis, int side) {
  for (int failures = 0; line_count(v->kept, axis) > side && failures < LINE_TRIES;) {
    struct splice splice = {axis, random_below(&v->gen->random, line_count(v->kept, axis)), -1};
    if (!splice_fits(v->kept, splice)) return;
    edit_splice(v->gen->c, v->kept, splice);
    failures += !keep_if_it_costs(v, v->least_cost);
  }
}

// Puts copies of a line after it, with floor for the squares that have a count.
static void repeat_line(struct rollmaze_case *to, const struct rollmaze_case *from, enum axis axis,
                        int line, int copies) {
  edit_splice(to, from, (struct splice){axis, line + 1, copies});
  bool is_square = to->puzzle->layout.is_square;
  for (struct point p = {0, 0}; p.y < to->grid.height; p.y++)
    for (p.x = 0; p.x < to->grid.width; p.x++) {
      struct point original = p;
      if ((axis == COLUMNS || is_square) && p.x > line && p.x <= line + copies) original.x = line;
      if ((axis == ROWS || is_square) && p.y > line && p.y <= line + copies) original.y = line;
      if (!same_point(original, p) && !has_count(to, original))
        put_square(to, p, case_square(to, original));
    }
}

// Shares the lines that the kept case lacks among some that can be repeated once.
static void share_copies(struct variation *v, enum axis axis, int lacking, int *copies) {
  int lines[MOST_REPEATED], count = 0;
  for (int try = 0; lacking > 0 && try < LINE_TRIES && count < MOST_REPEATED; try++) {
    lines[count] = random_below(&v->gen->random, line_count(v->kept, axis));
    repeat_line(v->gen->c, v->kept, axis, lines[count], 1);
    count += find_cost(v) >= v->least_cost;
  }
  for (; count && lacking > 0; lacking--) copies[lines[random_below(&v->gen->random, count)]]++;
}

static bool stretch(struct variation *v, struct point size) {
  struct gen_state *gen = v->gen;
  const struct point old = case_size(v->kept);
  int *copies[LAYERS];
  for (enum axis axis = 0; axis < LAYERS; axis++) {
    copies[axis] = allocate((size_t)side_along(old, axis), sizeof(int));
    if (axis == COLUMNS || !gen->puzzle->layout.is_square)
      share_copies(v, axis, side_along(size, axis) - side_along(old, axis), copies[axis]);
  }
  struct rollmaze_case before = {0};
  case_copy(gen->c, v->kept);
  for (enum axis axis = 0; axis < LAYERS; axis++) {
    for (int line = side_along(old, axis) - 1; line >= 0; line--) {
      if (!copies[axis][line]) continue;
      case_copy(&before, gen->c);
      repeat_line(gen->c, &before, axis, line, copies[axis][line]);
    }
    free(copies[axis]);
  }
  case_free(&before);
  return keep_if_it_costs(v, v->least_cost);
}

// Starts from the first case of an example, and from one that has a route if it finds one.
static bool start_from_example(struct variation *v) {
  const struct puzzle *puzzle = v->gen->puzzle;
  const struct rm_example *examples = puzzle->description->examples;
  const int count = COUNT_OF(puzzle->description->examples),
            first = random_below(&v->gen->random, count);
  for (v->least_cost = 0; v->least_cost >= ROLLMAZE_UNREACHABLE; v->least_cost--)
    for (int i = 0; i < count; i++) {
      const char *text = examples[(first + i) % count].input;
      if (text && read_stored_case(puzzle, text, v->gen->c) && keep_if_it_costs(v, v->least_cost))
        return true;
    }
  return false;
}

static bool make_variation(struct gen_state *gen) {
  struct variation v = {.gen = gen, .kept = &gen->example, .route = &gen->spare};
  struct point size = pick_size(gen), low = gen->sizes.smallest, high = gen->sizes.largest;
  bool climbs = random_percent(&gen->random, 50);
  if (!start_from_example(&v)) return false;
  const bool is_flat = !has_layers(&gen->puzzle->layout);
  for (enum axis axis = 0; axis < LAYERS; axis++) take_out_lines(&v, axis, side_along(size, axis));
  if (v.kept->grid.width > high.x || layer_size(v.kept).y > high.y) return false;
  vary(&v, climbs);
  for (int try = 0; is_flat && try < STRETCH_TRIES && !stretch(&v, size);) try++;
  if (v.kept->grid.width < low.x || layer_size(v.kept).y < low.y) return false;
  vary(&v, climbs);
  case_copy(gen->c, v.kept);
  return true;
}

const struct family examples_family = {
    .name = "examples",
    .summary = "the puzzle's examples, stretched and changed",
    .make = make_variation,
    .is_slow = true,
};
