#include "gen/gen.h"

#include <inttypes.h>
#include <limits.h>

#include "gen/climb.h"
#include "model/edit.h"
#include "os/memory.h"

struct generator {
  const struct family *family;
  struct size_range sizes;
  bool solvable;
  int max_attempts;
  struct gen_state state;
};

const char *gen_family_name(size_t i) { return i < FAMILY_COUNT ? families[i]->name : NULL; }
const char *gen_family_summary(size_t i) { return families[i]->summary; }

// Returns NULL if no family has the name that was asked for.
static const struct family *family_for(const struct gen_options *options,
                                       struct rollmaze_error *error) {
  if (!options->family && options->map) return &map_family;
  if (!options->family && options->density != ANY_DENSITY) return &scatter_family;
  if (!options->family) return &mix_family;
  for (size_t i = 0; i < FAMILY_COUNT; i++)
    if (strcmp(families[i]->name, options->family) == 0) return families[i];
  SCOPED(text) names = {0};
  for (size_t i = 0; i < FAMILY_COUNT; i++)
    text_printf(&names, "%s%s", i ? ", " : "", families[i]->name);
  error_set(error, STATUS_UNSUPPORTED, "there is no family '%.40s'; there are %s", options->family,
            names.bytes);
  return NULL;
}

static enum status check_options(const struct family *family, const struct puzzle *puzzle,
                                 const struct gen_options *options, struct rollmaze_error *error) {
  if (options->density != ANY_DENSITY && puzzle->wall == NO_SQUARE)
    return error_set(error, STATUS_UNSUPPORTED,
                     "--density needs walls, and the puzzle '%s' has none", puzzle->name);
  if (options->density < ANY_DENSITY || options->density > 100)
    return error_set(error, STATUS_UNSUPPORTED, "--density must be from 0 to 100");
  const char *unwanted = NULL;
  if (options->map && family != &map_family) unwanted = "--map";
  if (options->density != ANY_DENSITY && !family->takes_density) unwanted = "--density";
  if (options->solvable && family->solvability == NEVER_SOLVABLE) unwanted = "--solvable";
  if (!unwanted) return STATUS_OK;
  return error_set(error, STATUS_UNSUPPORTED, "the family '%s' does not go with %s", family->name,
                   unwanted);
}

// Narrows the range to the sizes that a file can have. Only a side that it states, or that varies,
// can go beyond the judge's limit.
static struct size_range possible_sizes(const struct layout *layout, struct size_range range) {
  struct point low = {MAX(range.smallest.x, layout->smallest.x),
                      MAX(range.smallest.y, layout->smallest.y)};
  struct point high = range.largest;
  if (!layout->states_columns && layout->smallest.x == layout->largest.x)
    high.x = MIN(high.x, layout->largest.x);
  if (!layout->states_rows && layout->smallest.y == layout->largest.y)
    high.y = MIN(high.y, layout->largest.y);
  if (layout->is_square) {
    low.x = low.y = MAX(low.x, low.y);
    high.x = high.y = MIN(high.x, high.y);
  }
  return (struct size_range){low, high};
}

static enum status set_size_range(struct generator *generator, const struct gen_options *options,
                                  struct rollmaze_error *error) {
  const struct puzzle *puzzle = generator->state.puzzle;
  struct point low = options->smallest, high = options->largest;
  if (!low.x && !low.y && !high.x && !high.y) {
    high = puzzle->layout.largest;
    low = generator->family->defaults_to_largest ? high : puzzle->layout.smallest;
  }
  if (MIN(low.x, low.y) < 1 || low.x > high.x || low.y > high.y || MAX(high.x, high.y) > MAX_SIDE)
    return error_set(error, STATUS_UNSUPPORTED, "--size must rise, within 1 to %d", MAX_SIDE);
  const struct layout *layout = &puzzle->layout;
  struct size_range range = possible_sizes(layout, (struct size_range){low, high});
  if (range.smallest.x > range.largest.x || range.smallest.y > range.largest.y)
    return error_set(error, STATUS_UNSUPPORTED,
                     "the grids of the puzzle '%s' are %s%dx%d to %dx%d, and --size allows none",
                     puzzle->name, layout->is_square ? "square, from " : "", layout->smallest.x,
                     layout->smallest.y, layout->largest.x, layout->largest.y);
  if (size_area(high) < least_area(puzzle))
    return error_set(error, STATUS_UNSUPPORTED, "the %s needs %d squares, and %dx%d has %d",
                     puzzle->name, least_area(puzzle), high.x, high.y, size_area(high));
  if (!has_room(puzzle, range.largest))
    return error_set(error, STATUS_UNSUPPORTED,
                     "%dx%d has no room for all that a case of the puzzle '%s' must have",
                     range.largest.x, range.largest.y, puzzle->name);
  generator->state.sizes = range;
  return STATUS_OK;
}

struct generator *generator_new(const struct puzzle *puzzle, const struct gen_options *options,
                                struct rollmaze_error *error) {
  const struct family *family = family_for(options, error);
  if (!family || family_suits(family, puzzle, error) ||
      check_options(family, puzzle, options, error))
    return NULL;
  struct generator *generator = allocate(1, sizeof *generator);
  generator->family = family;
  generator->solvable = options->solvable;
  generator->max_attempts = INT_MAX;
  struct gen_state *gen = &generator->state;
  gen->puzzle = puzzle;
  gen->seed = options->seed;
  gen->density = options->density;
  if (set_size_range(generator, options, error) ||
      (family->prepare && family->prepare(gen, options, error))) {
    generator_free(generator);
    return NULL;
  }
  generator->sizes = gen->sizes;
  return generator;
}

void generator_free(struct generator *generator) {
  if (generator) gen_state_free(&generator->state);
  free(generator);
}

const char *generator_family(const struct generator *generator) { return generator->family->name; }

struct size_range generator_sizes(const struct generator *generator) {
  return generator->sizes;
}

void generator_limit_attempts(struct generator *generator, int attempts) {
  generator->max_attempts = attempts;
}

enum { SLOW_ATTEMPTS = 3, FEW_ATTEMPTS = 12, LEAST_ATTEMPTS = 64 };

// Attempts are counted, not timed, so that every machine gives up at the same one. An attempt is
// taken to cost one unit of the budget for each square, plus a fixed overhead.
static int attempts_for(const struct gen_state *gen, int budget, int least) {
  return MAX(budget / (size_area(gen->sizes.largest) + 64), least);
}

static bool make_any(struct gen_state *gen, const struct family *family, int attempts) {
  if (family->is_slow) attempts = MIN(attempts, SLOW_ATTEMPTS);
  for (; attempts && !gen_failed(gen); attempts--)
    if (family->make(gen)) return true;
  return false;
}

// Keeps as much of the family's character as it can. It first makes new cases of the family, then
// keeps their terrain but plants the marks along a walk, and at last uses the planted family.
static bool make_solvable(struct gen_state *gen, const struct family *family, int attempts) {
  if (family->solvability == ALWAYS_SOLVABLE) return make_any(gen, family, attempts);
  int attempts_before_planting = attempts_for(gen, 1 << 13, 1);
  int own_attempts = family->fixed_terrain ? attempts : 2 * attempts_before_planting;
  if (family->is_slow) own_attempts = MIN(own_attempts, SLOW_ATTEMPTS);
  if (family->solvability == NEVER_SOLVABLE) own_attempts = 0;
  for (int attempt = 0; attempt < own_attempts && !gen_failed(gen); attempt++) {
    if (!family->make(gen)) continue;
    if (gen_is_solvable(gen)) return true;
    if (attempt + 1 < attempts_before_planting || !is_packed(gen->c)) continue;
    for (int walks = clamp(case_area(gen->c) / 16, 1, 256); walks; walks--)
      if (plant_marks(gen)) return true;
  }
  return !family->fixed_terrain && make_any(gen, &planted_family, attempts);
}

static bool needs_route(const struct generator *generator) {
  return generator->solvable || promises_route(generator->state.puzzle);
}

static bool make_with_family(struct generator *generator, const struct family *family,
                             int attempts) {
  return (needs_route(generator) ? make_solvable : make_any)(&generator->state, family, attempts);
}

// Where chance gives no case, the puzzle's author may have: by a function, or by an example.
static bool make_from_puzzle(struct generator *generator, const struct family *failed) {
  struct gen_state *gen = &generator->state;
  if (failed == &extreme_family) gen->sizes.smallest = gen->sizes.largest;
  int own_attempts = gen->puzzle->description->make_board ? FEW_ATTEMPTS : 0;
  for (int i = 0; i < own_attempts + SLOW_ATTEMPTS && !gen_failed(gen); i++)
    if ((i < own_attempts ? own_family : examples_family).make(gen) &&
        (!needs_route(generator) || gen_is_solvable(gen)))
      return true;
  return false;
}

// A recipe of the mix may not suit the puzzle, or its sizes may be too small. Then the sizes widen.
static bool make_mixed(struct generator *generator) {
  static const int widened_sides[] = {16, MAX_SIDE};
  struct gen_state *gen = &generator->state;
  const struct family *family = generator->family->choose(gen);
  if (make_with_family(generator, family, FEW_ATTEMPTS)) return true;
  for (size_t i = 0;; i++) {
    if (make_with_family(generator, &scatter_family, FEW_ATTEMPTS)) return true;
    if (make_from_puzzle(generator, family)) return true;
    if (i == COUNT_OF(widened_sides)) return false;
    gen->sizes = generator->sizes;
    narrow_sides(gen, 1, widened_sides[i]);
  }
}

// Whether chance may fail for want of a pattern, and another board would break no word of the
// options.
static bool may_take_from_puzzle(const struct generator *generator) {
  const struct family *family = generator->family;
  const struct gen_state *gen = &generator->state;
  return (gen->puzzle->description->broken_promise || promises_route(gen->puzzle)) &&
         (family->solvability == SOMETIMES_SOLVABLE || family == &planted_family) &&
         !family->fixed_terrain && family != &own_family && gen->density == ANY_DENSITY;
}

static bool make_case(struct generator *generator) {
  enum { BUDGET = 1 << 22 };
  struct gen_state *gen = &generator->state;
  const struct family *family = generator->family;
  int attempts = MIN(attempts_for(gen, BUDGET, LEAST_ATTEMPTS), generator->max_attempts);
  if (family->choose) {
    if (make_mixed(generator)) return true;
    family = &scatter_family;
  } else if (may_take_from_puzzle(generator) && attempts >= LEAST_ATTEMPTS) {
    if (make_with_family(generator, family, LEAST_ATTEMPTS)) return true;
    if (make_from_puzzle(generator, family)) return true;
    attempts -= LEAST_ATTEMPTS;
  }
  gen->sizes = generator->sizes;
  return attempts && make_with_family(generator, family, attempts);
}

static struct gen_state *begin_case(struct generator *generator, uint64_t number,
                                    struct rollmaze_case *c) {
  struct gen_state *gen = &generator->state;
  c->puzzle = gen->puzzle;
  gen->c = c;
  gen->number = number;
  gen->ordinal = number - 1;
  gen->random = random_stream(gen->seed, number);
  gen->error.status = STATUS_OK;
  gen->sizes = generator->sizes;
  return gen;
}

enum status generator_expose(struct generator *generator, const struct mistake *mistake,
                             uint64_t number, struct rollmaze_case *c,
                             struct rollmaze_error *error) {
  struct gen_state *gen = begin_case(generator, number, c);
  bool is_made = climb_against(gen, mistake, number, CLIMB_WORK);
  if (gen_failed(gen)) return error_copy(error, &gen->error);
  return is_made ? STATUS_OK : error_set(error, STATUS_UNSUPPORTED, "found no case");
}

enum status generator_make(struct generator *generator, uint64_t number, struct rollmaze_case *c,
                           struct rollmaze_error *error) {
  struct gen_state *gen = begin_case(generator, number, c);
  bool is_made = make_case(generator);
  // The first of these cases that can be made takes the place of any that cannot. So either no case
  // fails, or the very first ones do, which means that the options cannot be met.
  enum { REPLACEMENTS = 4 };
  bool may_replace = generator->max_attempts == INT_MAX;
  for (uint64_t other = 1; other <= REPLACEMENTS && may_replace && !is_made && !gen_failed(gen);
       other++) {
    begin_case(generator, other, c);
    is_made = other != number && make_case(generator);
  }
  if (gen_failed(gen)) return error_copy(error, &gen->error);
  if (is_made) return STATUS_OK;
  return error_set(error, STATUS_UNSUPPORTED,
                   "case %" PRIu64 ": found no %s%s board of the family '%s' up to %dx%d; "
                   "try a larger --size, or another --family",
                   number, generator->solvable ? "solvable " : "", c->puzzle->name,
                   generator->family->name, generator->sizes.largest.x, generator->sizes.largest.y);
}
