#include "cases/records.h"

enum { WHOLE_SEARCH = 1 << 18, START_OF_SEARCH = 1 << 15 }; // in states

int count_open_squares(const struct rollmaze_case *c) {
  if (is_packed(c)) return grid_count_open(&c->grid);
  int open = 0;
  for (int i = 0; i < case_area(c); i++) open += !square_kind(c->puzzle, c->squares[i])->is_wall;
  return open;
}

static void offer(struct records *records, enum record record, size_t index, int64_t score) {
  if (score <= records->scores[record]) return;
  records->scores[record] = score;
  records->holders[record] = index;
}

// How much farther from its end the route gets than it starts.
static int detour(const struct mistaken_search *search) {
  if (!search->route) return 0;
  struct point end = search->route[search->path.size].at;
  int farthest = 0;
  for (size_t i = 0; i < search->path.size; i++)
    farthest = MAX(farthest, steps_apart(search->route[i].at, end));
  return farthest - steps_apart(search->route->at, end);
}

static void measure_search(struct records *records, struct sampler *sampler, size_t index) {
  const struct test_case *test = &records->candidates.cases[index];
  const struct mistaken_search *search = &sampler->search;
  int most_states = case_area(&test->c) > MOST_SEARCHED_AREA ? START_OF_SEARCH : WHOLE_SEARCH;
  sampler_search(sampler, &(struct mistake){0}, &test->c,
                 (struct mistake_options){.most_states = most_states});
  if (sampler->status) return;
  offer(records, WIDEST_FRONTIER, index, search->widest_frontier);
  offer(records, test->cost < 0 ? FULLEST_FAILED_SEARCH : FULLEST_SEARCH, index,
        ((int64_t)MIN(search->state_count, most_states) << 32) + count_open_squares(&test->c));
  offer(records, FARTHEST_DETOUR, index, detour(search));
}

void records_seek(struct records *records, struct sampler *sampler, struct sample sample,
                  int64_t most_work) {
  size_t index = records->candidates.count;
  sample_generated(sampler, sample, &records->candidates);
  for (int64_t end = sampler->work + most_work; index < records->candidates.count; index++) {
    offer(records, LONGEST_ROUTE, index, records->candidates.cases[index].cost);
    if (sampler->work < end) measure_search(records, sampler, index);
  }
}
