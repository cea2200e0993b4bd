// A greedy set cover. A real program's mistake is seldom exactly one of the list, so once all are
// exposed, the cover goes round again with other cases.
#include "cases/exposing.h"

#include "gen/mistakes.h"
#include "os/memory.h"

enum { CANDIDATES = 96, CHOSEN = 12, MOST_STATES = 4000 };

struct cover {
  struct mistake_list mistakes;
  bool exposes[CANDIDATES][MAX_MISTAKES];
  int times_exposed[MAX_MISTAKES];
};

static double gain_of(const struct cover *cover, size_t candidate) {
  double gain = 0;
  for (int i = 0; i < cover->mistakes.count; i++)
    if (cover->exposes[candidate][i]) gain += 1.0 / (double)(1ULL << 5 * cover->times_exposed[i]);
  return gain;
}

static void try_mistakes(struct cover *cover, struct sampler *sampler, struct slice candidates) {
  const struct mistake_options options = {.most_states = MOST_STATES};
  for (size_t i = 0; i < candidates.count; i++)
    for (int j = 0; j < cover->mistakes.count; j++) {
      const struct test_case *test = &candidates.cases[i];
      int64_t cost = sampler_search(sampler, &cover->mistakes.items[j], &test->c, options);
      cover->exposes[i][j] = cost >= ROLLMAZE_UNREACHABLE && cost != test->cost;
    }
}

void choose_exposing_cases(struct sampler *sampler, const struct gen_options *options,
                           struct batch *chosen) {
  struct cover *cover = allocate(1, sizeof *cover);
  SCOPED(batch) candidates = {0};
  sampler->status = list_mistakes(sampler->puzzle, &cover->mistakes, sampler->error);
  sample_generated(sampler, (struct sample){.options = options, .count = CANDIDATES}, &candidates);
  try_mistakes(cover, sampler, slice_of(&candidates));
  for (int count = 0; count < CHOSEN && candidates.count; count++) {
    size_t best = 0;
    for (size_t i = 1; i < candidates.count; i++)
      if (gain_of(cover, i) > gain_of(cover, best)) best = i;
    if (gain_of(cover, best) <= 0) break;
    batch_add(chosen, (struct slice){&candidates.cases[best], 1});
    for (int i = 0; i < cover->mistakes.count; i++) {
      cover->times_exposed[i] += cover->exposes[best][i];
      cover->exposes[best][i] = false;
    }
  }
  free(cover);
}
