#include "gen/gen.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "gen/family.h"

const struct family *const families[FAMILY_COUNT] = {FAMILIES(ADDRESS_OF)};

struct generator {
  const struct puzzle *puzzle;
  const struct family *family;
  struct point smallest, largest;
  bool solvable;
  int max_attempts;
  struct draft draft;
};

const char *gen_family_name(size_t i) { return i < FAMILY_COUNT ? families[i]->name : NULL; }
const char *gen_family_summary(size_t i) { return families[i]->summary; }

static rollmaze_status refuse_family(const char *name, struct rollmaze_error *error) {
  char names[sizeof error->message / 2], *end = names;
  for (size_t i = 0; i < FAMILY_COUNT; i++)
    end = put_string(put_string(end, i ? ", " : ""), families[i]->name);
  *end = '\0';
  return error_set(error, ROLLMAZE_UNSUPPORTED, "there is no family '%.40s'; there are %s", name,
                   names);
}

// NULL if there is none of the name that was asked for.
static const struct family *family_for(const struct gen_options *options) {
  if (!options->family && options->map) return &map_family;
  if (!options->family) return options->density == ANY_DENSITY ? &mix1_family : &scatter_family;
  for (size_t i = 0; i < FAMILY_COUNT; i++)
    if (strcmp(families[i]->name, options->family) == 0) return families[i];
  return NULL;
}

static rollmaze_status check_family(const struct family *family, const struct gen_options *options,
                                    struct rollmaze_error *error) {
  if (options->density < ANY_DENSITY || options->density > 100)
    return error_set(error, ROLLMAZE_UNSUPPORTED, "--density must be from 0 to 100");
  const char *unwanted = NULL;
  if (options->map && family != &map_family) unwanted = "--map";
  if (options->density != ANY_DENSITY && !family->takes_density) unwanted = "--density";
  if (options->solvable && family->outcome == NEVER_SOLVABLE) unwanted = "--solvable";
  if (!unwanted) return ROLLMAZE_OK;
  return error_set(error, ROLLMAZE_UNSUPPORTED, "the family '%s' does not go with %s", family->name,
                   unwanted);
}

static rollmaze_status settle_sizes(struct generator *generator, const struct gen_options *options,
                                    struct rollmaze_error *error) {
  const struct puzzle *puzzle = generator->puzzle;
  struct point low = options->smallest, high = options->largest;
  if (!low.x && !low.y && !high.x && !high.y) {
    high = (struct point){puzzle->judge_side, puzzle->judge_side};
    low = generator->family->fills_judge ? high : (struct point){1, 1};
  }
  if (MIN(low.x, low.y) < 1 || low.x > high.x || low.y > high.y || MAX(high.x, high.y) > MAX_SIDE)
    return error_set(error, ROLLMAZE_UNSUPPORTED, "--size must rise, within 1 to %d", MAX_SIDE);
  if (area_of(high) < puzzle->mark_count)
    return error_set(error, ROLLMAZE_UNSUPPORTED, "the %s needs %d squares, and %dx%d has %d",
                     puzzle->name, puzzle->mark_count, high.x, high.y, area_of(high));
  generator->draft.smallest = low;
  generator->draft.largest = high;
  return ROLLMAZE_OK;
}

static rollmaze_status prepare(struct generator *generator, const struct gen_options *options,
                               struct rollmaze_error *error) {
  const struct family *family = generator->family = family_for(options);
  if (!family) return refuse_family(options->family, error);
  struct draft *draft = &generator->draft;
  struct rollmaze_case blank = {.puzzle = generator->puzzle};
  *draft = (struct draft){.c = &blank, .seed = options->seed, .density = options->density};
  rollmaze_status status = check_family(family, options, error);
  if (status == ROLLMAZE_OK) status = settle_sizes(generator, options, error);
  if (status == ROLLMAZE_OK && family->prepare) status = family->prepare(draft, options, error);
  draft->c = NULL;
  generator->smallest = draft->smallest;
  generator->largest = draft->largest;
  return status;
}

struct generator *generator_new(const struct puzzle *puzzle, const struct gen_options *options,
                                struct rollmaze_error *error) {
  struct generator *generator = malloc(sizeof *generator);
  if (!generator) {
    error_no_memory(error);
    return NULL;
  }
  *generator =
      (struct generator){.puzzle = puzzle, .solvable = options->solvable, .max_attempts = INT_MAX};
  if (prepare(generator, options, error) == ROLLMAZE_OK) return generator;
  generator_free(generator);
  return NULL;
}

void generator_free(struct generator *generator) {
  if (generator) draft_free(&generator->draft);
  free(generator);
}

const char *generator_family(const struct generator *generator) { return generator->family->name; }

void generator_limit_attempts(struct generator *generator, int attempts) {
  generator->max_attempts = attempts;
}

// Attempts are counted, not timed, so that every machine gives up at the same one. Each costs
// about its squares, and a little.
static int attempts_for(const struct draft *draft, int budget, int least) {
  return MAX(budget / (area_of(draft->largest) + 64), least);
}

static bool paint_any(struct draft *draft, const struct family *family, int attempts) {
  for (; attempts && !draft->out_of_memory; attempts--)
    if (family->paint(draft)) return true;
  return false;
}

// Gives up as little of the family as it can: first nothing, then the places of the marks, and
// last the terrain.
static bool paint_solvable(struct draft *draft, const struct family *family, int attempts) {
  if (family->outcome == ALWAYS_SOLVABLE) return paint_any(draft, family, attempts);
  int patience = attempts_for(draft, 1 << 13, 1);
  int own_attempts = family->fixed_terrain ? attempts : 2 * patience;
  if (family->outcome == NEVER_SOLVABLE) own_attempts = 0;
  for (int attempt = 0; attempt < own_attempts && !draft->out_of_memory; attempt++) {
    if (!family->paint(draft)) continue;
    if (draft_is_solvable(draft)) return true;
    if (attempt + 1 < patience) continue;
    for (int rides = clamp(area_of(draft_size(draft)) / 16, 1, 256); rides; rides--)
      if (plant_marks(draft)) return true;
  }
  return !family->fixed_terrain && paint_any(draft, &planted_family, attempts);
}

static bool paint(struct generator *generator, const struct family *family, int attempts) {
  return (generator->solvable ? paint_solvable : paint_any)(&generator->draft, family, attempts);
}

static void restore_sizes(struct generator *generator) {
  generator->draft.smallest = generator->smallest;
  generator->draft.largest = generator->largest;
}

// A mix never fails for the sake of one recipe that does not suit the sizes.
static bool paint_case(struct generator *generator) {
  enum { RECIPE_ATTEMPTS = 12, BUDGET = 1 << 22, LEAST_ATTEMPTS = 64 };
  struct draft *draft = &generator->draft;
  const struct family *family = generator->family;
  restore_sizes(generator);
  if (family->choose) {
    if (paint(generator, family->choose(draft), RECIPE_ATTEMPTS)) return true;
    family = &scatter_family;
    if (paint(generator, family, RECIPE_ATTEMPTS)) return true;
    restore_sizes(generator);
  }
  int attempts = attempts_for(draft, BUDGET, LEAST_ATTEMPTS);
  return paint(generator, family, MIN(attempts, generator->max_attempts));
}

rollmaze_status generator_make(struct generator *generator, uint64_t number,
                               struct rollmaze_case *c, struct rollmaze_error *error) {
  struct draft *draft = &generator->draft;
  c->puzzle = generator->puzzle;
  draft->c = c;
  draft->number = number;
  draft->random = random_stream(draft->seed, number);
  draft->out_of_memory = false;
  bool painted = paint_case(generator);
  if (draft->out_of_memory) return error_no_memory(error);
  if (painted) return ROLLMAZE_OK;
  return error_set(error, ROLLMAZE_UNSUPPORTED,
                   "case %" PRIu64 ": found no %s%s board of the family '%s' up to %dx%d; "
                   "try a roomier --size",
                   number, generator->solvable ? "solvable " : "", c->puzzle->name,
                   generator->family->name, generator->largest.x, generator->largest.y);
}
