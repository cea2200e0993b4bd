#include "suite/extremes.h"

#include "cases/records.h"
#include "gen/populate.h"

// Limits on the search for records, in each family.
enum { MOST_CANDIDATES = 48, CANDIDATE_SQUARES = 1 << 19, RECORD_WORK = 1500000 };

// Classes of the judge's largest board.
enum { SMALL_AREA = 256, HUGE_AREA = 1 << 17 };

static void add_cases(struct suite *suite, struct batch *cases, const char *purpose) {
  suite_add(suite, slice_of(cases), purpose);
  batch_clear(cases);
}

// Where the largest board is not large, more candidates can be afforded.
static uint64_t affordable_candidates(const struct puzzle *puzzle) {
  return (uint64_t)MIN(MOST_CANDIDATES, CANDIDATE_SQUARES / largest_area(&puzzle->layout));
}

// ---- Single cases ----

// The longest route leaves marks all over the board, and any that stay will spoil it a second time.
static void add_longest_route(struct suite *suite, const struct test_case *test) {
  const struct test_case twice[] = {*test, *test};
  suite_add(suite, (struct slice){twice, 2},
            cases_per_file(suite->puzzle, 0) > 1
                ? "the longest route, twice for state that is left over"
                : "the longest route");
}

// On large boards only the first two records are measured exactly.
static void add_records(struct suite *suite, const struct records *records) {
  static const char *const purposes[] = {[WIDEST_FRONTIER] = "the widest frontier",
                                         [FULLEST_SEARCH] = "the fullest search",
                                         [FULLEST_FAILED_SEARCH] = "the fullest search that fails",
                                         [FARTHEST_DETOUR] =
                                             "the route that leads farthest from its goal"};
  enum record end =
      largest_area(&suite->puzzle->layout) > MOST_SEARCHED_AREA ? FULLEST_SEARCH : RECORD_COUNT;
  for (enum record record = 0; record < end; record++) {
    const struct test_case *holder = record_holder(records, record);
    if (holder && record == LONGEST_ROUTE)
      add_longest_route(suite, holder);
    else if (holder)
      suite_add(suite, (struct slice){holder, 1}, purposes[record]);
  }
}

static bool is_largest(const struct test_case *test) {
  return case_area(&test->c) == largest_area(&test->c.puzzle->layout);
}

// If even the largest boards are small, the set cover has better ones. If they are huge, one
// winding route is enough.
static void add_built_case(struct suite *suite, const struct test_case *test) {
  int area = largest_area(&suite->puzzle->layout);
  if (!is_largest(test))
    suite_add(suite, (struct slice){test, 1}, "a thin board");
  else if (area > SMALL_AREA && (area < HUGE_AREA || test->cost < area / 8))
    suite_add(suite, (struct slice){test, 1}, "the largest board");
}

static bool has_one_goal(const struct rollmaze_case *c) {
  struct point p = BEFORE_GRID;
  return location_next(c, c->puzzle->goal, &p) && !location_next(c, c->puzzle->goal, &p);
}

// An array that is one too short loses this corner. A goal that is always a corner does not move.
static void add_far_corner(struct sampler *sampler, struct suite *suite, struct slice candidates) {
  struct point largest = suite->puzzle->layout.largest;
  int inset = 1 + border_width(suite->puzzle);
  struct point corner = {largest.x - inset, largest.y * suite->puzzle->layout.layers.most - inset};
  struct test_case moved = {0};
  bool is_found = false;
  for (size_t i = 0; i < candidates.count && !is_found; i++) {
    const struct test_case *test = &candidates.cases[i];
    if (!is_largest(test) || test->cost <= 0 || !has_one_goal(&test->c)) continue;
    case_copy(&moved.c, &test->c);
    is_found = move_goal(&moved.c, corner) && sampler_admits(sampler, &moved) && moved.cost > 0;
  }
  suite_add(suite, (struct slice){&moved, is_found},
            "a route into the last row and column of the largest board");
  case_free(&moved.c);
}

void add_extreme_files(struct sampler *sampler, struct suite *suite) {
  const struct puzzle *puzzle = sampler->puzzle;
  struct records records = {0};
  struct sample sample = {
      .family = "extreme", .sizes = {puzzle->layout.smallest, puzzle->layout.largest}, .count = 1};
  for (; sample.skipped < BUILT_EXTREMES; sample.skipped++)
    records_seek(&records, sampler, sample, RECORD_WORK);
  size_t built = records.candidates.count;

  sample.count = affordable_candidates(puzzle) / 2;
  records_seek(&records, sampler, sample, RECORD_WORK);
  sample = (struct sample){.family = "long",
                           .sizes = only_size(puzzle->layout.largest),
                           .count = affordable_candidates(puzzle)};
  records_seek(&records, sampler, sample, RECORD_WORK);
  static const char *const open_families[] = {"unreachable", "edge"};
  for (size_t i = 0;
       i < COUNT_OF(open_families) && largest_area(&puzzle->layout) <= MOST_SEARCHED_AREA; i++) {
    sample.family = open_families[i];
    records_seek(&records, sampler, sample, RECORD_WORK);
  }
  add_records(suite, &records);
  add_far_corner(sampler, suite, slice_of(&records.candidates));
  for (size_t i = 0; i < built; i++) add_built_case(suite, &records.candidates.cases[i]);
  batch_free(&records.candidates);
}

// ---- Files of several cases ----

// The stored cases are long, so a few go in each file.
static void add_hard_cases(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { BOARDS_IN_A_FILE = 3, VARIATIONS = 24 };
  static const char purpose[] = "stored hard cases, which are too rare for chance";
  const struct puzzle *puzzle = sampler->puzzle;
  int area = 0;
  for (const char *const *text = puzzle->extras.hard_cases; text && *text; text++) {
    sample_text(sampler, *text, cases);
    if (cases->count) area += case_area(&cases->cases[cases->count - 1].c);
    if (text[1] && area < BOARDS_IN_A_FILE * largest_area(&puzzle->layout)) continue;
    add_cases(suite, cases, purpose);
    area = 0;
  }
  sample_generated(
      sampler,
      (struct sample){.family = "tricky", .sizes = sizes_up_to(puzzle, 12), .count = VARIATIONS},
      cases);
  add_cases(suite, cases, "small hard cases, turned and mirrored");
}

static void add_thin_boards(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { THICKNESSES = 3, EACH = 2 };
  const struct layout *layout = &sampler->puzzle->layout;
  for (int lines = 0; lines < THICKNESSES && !layout->is_square; lines++) {
    struct point wide = {layout->largest.x, layout->smallest.y + lines};
    struct point tall = {layout->smallest.x + lines, layout->largest.y};
    struct sample sample = {.family = "edge", .sizes = only_size(wide), .count = EACH};
    sample_generated(sampler, sample, cases);
    sample.sizes = only_size(tall);
    sample_generated(sampler, sample, cases);
  }
  add_cases(suite, cases, "the thinnest boards, in both directions");
}

// Whether a route has to reach this corner: it is the goal, or has a square that stands only once.
static bool needs_corner(const struct test_case *test, int corner) {
  const struct rollmaze_case *c = &test->c;
  struct point p = location_point(c, (struct location){AT_CORNER, corner});
  return test->cost > 0 && !location_contains(c, c->puzzle->start, p) &&
         (location_contains(c, c->puzzle->goal, p) ||
          square_kind(c->puzzle, case_square(c, p))->most == 1);
}

static void add_corners(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { CORNERS = 4 };
  const struct puzzle *puzzle = sampler->puzzle;
  SCOPED(batch) candidates = {0};
  sample_generated(sampler,
                   (struct sample){.family = "edge",
                                   .sizes = only_size(puzzle->layout.largest),
                                   .count = affordable_candidates(puzzle)},
                   &candidates);
  unsigned found = 0;
  for (size_t i = 0; i < candidates.count; i++) {
    unsigned before = found;
    for (int corner = 0; corner < CORNERS; corner++)
      found |= (unsigned)needs_corner(&candidates.cases[i], corner) << corner;
    if (found != before) batch_add(cases, (struct slice){&candidates.cases[i], 1});
  }
  add_cases(suite, cases, "routes into the corners of the largest board");
}

// Cases with a route take turns with cases that may have none, since a search ends in another way
// on each, and the first comes twice.
static void add_one_size(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { SIDE = 6, ROUNDS = 8 };
  static const char *const families[] = {"planted", "unreachable", "barely", "scatter"};
  struct sample sample = {.family = families[0],
                          .sizes = only_size(sizes_up_to(sampler->puzzle, SIDE).largest),
                          .count = 1};
  sample_generated(sampler, sample, cases);
  for (; sample.skipped < ROUNDS; sample.skipped++)
    for (size_t i = 0; i < COUNT_OF(families); i++) {
      sample.family = families[i];
      sample_generated(sampler, sample, cases);
    }
  add_cases(suite, cases, "cases of one size in a row, for state that is left over");
}

// What lies beyond a small board may be old floor or old walls.
static void add_large_then_small(struct sampler *sampler, struct suite *suite,
                                 struct batch *cases) {
  enum { LARGE_SIDE = 12, SMALL_SIDE = 6, PAIRS = 16 };
  const struct puzzle *puzzle = sampler->puzzle;
  for (uint64_t i = 0; i < PAIRS; i++) {
    sample_generated(sampler,
                     (struct sample){.family = i % 2 ? "scatter" : "open",
                                     .sizes = only_size(sizes_up_to(puzzle, LARGE_SIDE).largest),
                                     .skipped = i,
                                     .count = 1},
                     cases);
    sample_generated(sampler,
                     (struct sample){.family = i % 4 < 2 ? "planted" : "near-miss",
                                     .sizes = sizes_up_to(puzzle, SMALL_SIDE),
                                     .skipped = i,
                                     .count = 1},
                     cases);
  }
  add_cases(suite, cases, "large boards before small ones, for state that is left over");
}

// A shortcut that is sound on small boards and on built ones may still fail in between.
static void add_middle_sizes(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { LEAST_SIDE = 12, MOST_SIDE = 48, ROUNDS = 5 };
  static const char *const families[] = {"maze", "scatter", "rooms", "planted", "long", "barely"};
  struct sample sample = {.sizes = {sizes_up_to(sampler->puzzle, LEAST_SIDE).largest,
                                    sizes_up_to(sampler->puzzle, MOST_SIDE).largest},
                          .count = 1};
  for (; sample.skipped < ROUNDS; sample.skipped++)
    for (size_t i = 0; i < COUNT_OF(families); i++) {
      sample.family = families[i];
      sample_generated(sampler, sample, cases);
    }
  add_cases(suite, cases, "mazes, rooms and scattered walls of middle sizes");
}

// There are more of them than a byte can count.
static void add_many_cases(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { SIDE = 4, MANY = 300, MOST = 2000 };
  const struct puzzle *puzzle = sampler->puzzle;
  size_t most = cases_per_file(puzzle, 0);
  sample_generated(sampler,
                   (struct sample){.family = "scatter",
                                   .sizes = sizes_up_to(puzzle, SIDE),
                                   .count = most <= MOST ? most : MANY},
                   cases);
  add_cases(suite, cases,
            cases->count == most ? "as many cases as a file may hold" : "a great many cases");
}

void add_sequence_files(struct sampler *sampler, struct suite *suite) {
  if (cases_per_file(sampler->puzzle, 0) == 1) return;
  SCOPED(batch) cases = {0};
  add_hard_cases(sampler, suite, &cases);
  add_thin_boards(sampler, suite, &cases);
  add_corners(sampler, suite, &cases);
  add_one_size(sampler, suite, &cases);
  add_large_then_small(sampler, suite, &cases);
  add_middle_sizes(sampler, suite, &cases);
  add_many_cases(sampler, suite, &cases);
}
