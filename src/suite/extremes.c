#include "suite/extremes.h"

#include <inttypes.h>

// The family named extreme has its most telling cases first.
enum { BUILT_CASES = 11 };

// Limits on the search for records.
enum { MOST_CANDIDATES = 48, CANDIDATE_SQUARES = 1 << 19, RECORD_WORK = 3000000 };
enum { MOST_STATES = 1 << 18, SMALL_AREA = 256 };

static int largest_area(const struct puzzle *puzzle) {
  return puzzle->layout.largest.x * puzzle->layout.largest.y;
}

static struct size_range judges_sizes(const struct puzzle *puzzle) {
  return (struct size_range){puzzle->layout.smallest, puzzle->layout.largest};
}

static void add_case(struct sampler *sampler, struct suite *suite, const struct test_case *test,
                     const char *purpose) {
  struct slice slice = {test, 1};
  struct point size = case_size(&test->c);
  sampler_note_allocation(
      sampler, test->steps < 0
                   ? suite_add(suite, slice, "%s (%dx%d, no route)", purpose, size.x, size.y)
                   : suite_add(suite, slice, "%s (%dx%d, cost %" PRId64 ")", purpose, size.x,
                               size.y, test->steps));
}

// Adds the cases as one file, and empties the batch.
static void add_cases(struct sampler *sampler, struct suite *suite, struct batch *cases,
                      const char *purpose) {
  sampler_note_allocation(sampler, suite_add(suite, slice_of(cases), "%s", purpose));
  batch_clear(cases);
}

enum measure { DEAREST, WIDEST, FULLEST, FULLEST_WITHOUT_ROUTE, MEASURES };

struct records {
  int64_t scores[MEASURES];
  const struct test_case *holders[MEASURES];
};

static void offer(struct records *records, enum measure measure, const struct test_case *test,
                  int64_t score) {
  if (score <= records->scores[measure]) return;
  records->scores[measure] = score;
  records->holders[measure] = test;
}

// Only the cost is known of a search that is too large to follow here.
static void add_records(struct sampler *sampler, struct suite *suite, const struct batch *cases) {
  static const char *const purposes[] = {[DEAREST] = "the longest route",
                                         [WIDEST] = "the widest frontier",
                                         [FULLEST] = "the fullest search",
                                         [FULLEST_WITHOUT_ROUTE] = "the fullest search that fails"};
  struct records records = {0};
  int64_t work_limit = sampler->work + RECORD_WORK;
  bool can_follow = largest_area(sampler->puzzle) < MOST_STATES / 4;
  for (const struct test_case *test = cases->cases; test < cases->cases + cases->count; test++) {
    offer(&records, DEAREST, test, test->steps);
    if (!can_follow || sampler->work > work_limit) continue;
    sampler_search(sampler, &(struct mistake){0}, &test->c,
                   (struct mistake_options){.most_states = MOST_STATES});
    offer(&records, WIDEST, test, sampler->search.widest_frontier);
    offer(&records, test->steps < 0 ? FULLEST_WITHOUT_ROUTE : FULLEST, test,
          sampler->search.state_count);
  }
  for (int i = 0; i < MEASURES; i++)
    if (records.holders[i]) add_case(sampler, suite, records.holders[i], purposes[i]);
}

static bool is_largest(const struct test_case *test) {
  return same_point(case_size(&test->c), test->c.puzzle->layout.largest);
}

void add_extreme_files(struct sampler *sampler, struct suite *suite) {
  const struct puzzle *puzzle = sampler->puzzle;
  struct batch cases = {0};
  struct sample sample = {.family = "extreme", .sizes = judges_sizes(puzzle), .count = BUILT_CASES};
  sample_family(sampler, sample, &cases);
  size_t built = cases.count;

  // Where the largest board is not large, more candidates can be afforded.
  int more = MIN(MOST_CANDIDATES, CANDIDATE_SQUARES / largest_area(puzzle));
  sample.skipped = BUILT_CASES;
  sample.count = more / 2;
  sample_family(sampler, sample, &cases);
  sample_family(
      sampler,
      (struct sample){.family = "long", .sizes = only_size(puzzle->layout.largest), .count = more},
      &cases);
  add_records(sampler, suite, &cases);

  // If even the largest boards are small, the set cover has better ones.
  for (size_t i = 0; i < built; i++)
    if (!is_largest(&cases.cases[i]))
      add_case(sampler, suite, &cases.cases[i], "a thin board");
    else if (largest_area(puzzle) > SMALL_AREA)
      add_case(sampler, suite, &cases.cases[i], "the largest board");
  batch_free(&cases);
}

// The stored cases are long, so a few go in each file.
static void add_hard_cases(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { BOARDS_IN_A_FILE = 3, VARIATIONS = 24 };
  static const char purpose[] = "stored hard cases, which are too rare for chance";
  const struct puzzle *puzzle = sampler->puzzle;
  int area = 0;
  for (const char *const *text = puzzle->extras.hard_cases; text && *text; text++) {
    sample_text(sampler, *text, cases);
    if (cases->count) area += case_area(&cases->cases[cases->count - 1].c);
    if (text[1] && area < BOARDS_IN_A_FILE * largest_area(puzzle)) continue;
    add_cases(sampler, suite, cases, purpose);
    area = 0;
  }
  sample_family(
      sampler,
      (struct sample){.family = "tricky", .sizes = sizes_up_to(puzzle, 12), .count = VARIATIONS},
      cases);
  add_cases(sampler, suite, cases, "small hard cases, turned and mirrored");
}

static void add_thin_boards(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { THICKNESSES = 3, EACH = 2 };
  const struct layout *layout = &sampler->puzzle->layout;
  for (int lines = 0; lines < THICKNESSES && !layout->is_square; lines++) {
    struct point wide = {layout->largest.x, layout->smallest.y + lines};
    struct point tall = {layout->smallest.x + lines, layout->largest.y};
    struct sample sample = {.family = "edge", .sizes = only_size(wide), .count = EACH};
    sample_family(sampler, sample, cases);
    sample.sizes = only_size(tall);
    sample_family(sampler, sample, cases);
  }
  add_cases(sampler, suite, cases, "the thinnest boards, in both directions");
}

// Whether a route has to reach this corner: it is the goal, or has a square that stands only once.
static bool needs_corner(const struct test_case *test, int corner) {
  const struct rollmaze_case *c = &test->c;
  struct point p = location_point(c, (struct location){AT_CORNER, corner});
  return test->steps > 0 && !location_contains(c, c->puzzle->start, p) &&
         (location_contains(c, c->puzzle->goal, p) ||
          square_kind(c->puzzle, case_square(c, p))->most == 1);
}

static void add_corners(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { CORNERS = 4 };
  const struct puzzle *puzzle = sampler->puzzle;
  struct batch candidates = {0};
  sample_family(
      sampler,
      (struct sample){.family = "edge",
                      .sizes = only_size(puzzle->layout.largest),
                      .count = MIN(MOST_CANDIDATES, CANDIDATE_SQUARES / largest_area(puzzle))},
      &candidates);
  unsigned found = 0;
  for (size_t i = 0; i < candidates.count; i++) {
    unsigned before = found;
    for (int corner = 0; corner < CORNERS; corner++)
      found |= (unsigned)needs_corner(&candidates.cases[i], corner) << corner;
    if (found != before)
      sampler_note_allocation(sampler, batch_add(cases, (struct slice){&candidates.cases[i], 1}));
  }
  batch_free(&candidates);
  add_cases(sampler, suite, cases, "routes into the corners of the largest board");
}

// Cases with a route take turns with cases that may have none, since a search ends in another way
// on each, and the first comes twice.
static void add_one_size(struct sampler *sampler, struct suite *suite, struct batch *cases) {
  enum { SIDE = 6, ROUNDS = 8 };
  static const char *const families[] = {"planted", "unreachable", "barely", "scatter"};
  struct sample sample = {.family = families[0],
                          .sizes = only_size(sizes_up_to(sampler->puzzle, SIDE).largest),
                          .count = 1};
  sample_family(sampler, sample, cases);
  for (; sample.skipped < ROUNDS; sample.skipped++)
    for (size_t i = 0; i < COUNT_OF(families); i++) {
      sample.family = families[i];
      sample_family(sampler, sample, cases);
    }
  add_cases(sampler, suite, cases, "cases of one size in a row, for state that is left over");
}

// What lies beyond a small board may be old floor or old walls.
static void add_large_then_small(struct sampler *sampler, struct suite *suite,
                                 struct batch *cases) {
  enum { LARGE_SIDE = 12, SMALL_SIDE = 6, PAIRS = 16 };
  const struct puzzle *puzzle = sampler->puzzle;
  for (int i = 0; i < PAIRS; i++) {
    sample_family(sampler,
                  (struct sample){.family = i % 2 ? "scatter" : "open",
                                  .sizes = only_size(sizes_up_to(puzzle, LARGE_SIDE).largest),
                                  .skipped = i,
                                  .count = 1},
                  cases);
    sample_family(sampler,
                  (struct sample){.family = i % 4 < 2 ? "planted" : "near-miss",
                                  .sizes = sizes_up_to(puzzle, SMALL_SIDE),
                                  .skipped = i,
                                  .count = 1},
                  cases);
  }
  add_cases(sampler, suite, cases, "large boards before small ones, for state that is left over");
}

void add_sequence_files(struct sampler *sampler, struct suite *suite) {
  if (cases_per_file(sampler->puzzle, 0) == 1) return;
  struct batch cases = {0};
  add_hard_cases(sampler, suite, &cases);
  add_thin_boards(sampler, suite, &cases);
  add_corners(sampler, suite, &cases);
  add_one_size(sampler, suite, &cases);
  add_large_then_small(sampler, suite, &cases);
  batch_free(&cases);
}
