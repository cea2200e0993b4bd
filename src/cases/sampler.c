#include "cases/sampler.h"

#include "format/reader.h"
#include "gen/state.h"
#include "model/promises.h"
#include "os/interrupt.h"

// A family is given up once this many cases in a row have been left out.
enum { MOST_FAILURES = 4 };

bool sampler_goes_on(struct sampler *sampler) {
  if (!sampler->status && interrupted()) sampler->status = STATUS_CANCELLED;
  return !sampler->status;
}

static bool succeeded(struct sampler *sampler, enum status status) {
  if (status != STATUS_UNSUPPORTED || sampler->is_strict) sampler->status = status;
  return !status;
}

// Returns whether the case has been solved, and has any route that the puzzle promises.
static bool solve(struct sampler *sampler, struct test_case *test) {
  return sampler_goes_on(sampler) &&
         succeeded(sampler, test_case_solve(test, &sampler->solver, sampler->error)) &&
         (test->cost != ROLLMAZE_UNREACHABLE || !promises_route(sampler->puzzle));
}

bool sampler_admits(struct sampler *sampler, struct test_case *test) {
  test->origin = (struct origin){0};
  return case_fits_judge(&test->c) && case_is_valid(&test->c) && solve(sampler, test);
}

struct generator *sampler_open_generator(struct sampler *sampler,
                                         const struct gen_options *options) {
  if (!sampler_goes_on(sampler)) return NULL;
  struct generator *generator = generator_new(sampler->puzzle, options, sampler->error);
  if (!generator) succeeded(sampler, sampler->error->status);
  if (generator && sampler->attempts) generator_limit_attempts(generator, sampler->attempts);
  return generator;
}

struct point within_judge(const struct layout *layout, struct point size) {
  return (struct point){clamp(size.x, layout->smallest.x, layout->largest.x),
                        clamp(size.y, layout->smallest.y, layout->largest.y)};
}

static struct gen_options options_of(const struct sample *sample, const struct layout *layout) {
  if (sample->options) return *sample->options;
  return (struct gen_options){.seed = 1,
                              .family = sample->family,
                              .smallest = within_judge(layout, sample->sizes.smallest),
                              .largest = within_judge(layout, sample->sizes.largest),
                              .density = ANY_DENSITY};
}

static bool generate(struct sampler *sampler, struct generator *generator,
                     const struct mistake *target, struct test_case *test) {
  uint64_t number = test->origin.number;
  enum status status = target
                           ? generator_expose(generator, target, number, &test->c, sampler->error)
                           : generator_make(generator, number, &test->c, sampler->error);
  sampler->unmade_count += status == STATUS_UNSUPPORTED;
  return succeeded(sampler, status);
}

static bool has_enough(const struct sample *sample, size_t kept, size_t bytes) {
  return (sample->most_kept && kept >= sample->most_kept) ||
         (sample->most_bytes && bytes >= sample->most_bytes);
}

void sample_generated(struct sampler *sampler, struct sample sample, struct batch *cases) {
  struct gen_options options = options_of(&sample, &sampler->puzzle->layout);
  struct generator *generator = sampler_open_generator(sampler, &options);
  if (!generator) return;
  size_t first = cases->count, bytes = 0;
  for (uint64_t i = 1, failures = 0; i <= sample.count && failures < MOST_FAILURES; i++) {
    if (!sampler_goes_on(sampler) || has_enough(&sample, cases->count - first, bytes)) break;
    struct test_case *test = batch_reserve(cases);
    test->origin = (struct origin){sample.skipped + i, sample.options};
    bool is_made = generate(sampler, generator, sample.target, test);
    if (is_made) bytes += case_bytes(&test->c);
    if (is_made && sample.suits && !sample.suits(&test->c)) continue;
    failures = is_made && solve(sampler, test) ? 0 : failures + 1;
    cases->count += !failures && (!sample.needs_route || test->cost != ROLLMAZE_UNREACHABLE);
  }
  generator_free(generator);
}

void sample_text(struct sampler *sampler, const char *text, struct batch *cases) {
  struct rollmaze_reader *reader = reader_new(
      &(struct reader_options){.puzzle = sampler->puzzle, .bytes = text, .size = strlen(text)});
  while (!reader_next(reader, &batch_reserve(cases)->c))
    cases->count += sampler_admits(sampler, &cases->cases[cases->count]);
  reader_free(reader);
}

int64_t sampler_search(struct sampler *sampler, const struct mistake *mistake,
                       const struct rollmaze_case *c, struct mistake_options options) {
  if (!sampler_goes_on(sampler)) return SEARCH_GAVE_UP;
  int64_t cost = mistaken_answer(&sampler->search, mistake, c, options);
  sampler->work += sampler->search.moves_tried + case_area(c);
  if (cost == SEARCH_NO_MEMORY) sampler->status = error_no_memory(sampler->error);
  if (cost == SEARCH_FAILED && mistake->kind == NO_MISTAKE)
    succeeded(sampler, error_copy(sampler->error, &sampler->search.error));
  return cost;
}

void sampler_free(struct sampler *sampler) {
  solver_free(&sampler->solver);
  mistaken_search_free(&sampler->search);
}

struct size_range sizes_up_to(const struct puzzle *puzzle, int side) {
  const struct layout *layout = &puzzle->layout;
  for (side += 2 * border_width(puzzle);; side++) {
    struct point size = within_judge(layout, (struct point){side, side});
    if (has_room(puzzle, size) || same_point(size, layout->largest))
      return (struct size_range){layout->smallest, size};
  }
}
