// The mix for any puzzle.
#include "gen/family.h"

static bool make_mix2(struct gen_state *gen) {
  struct point low = gen->smallest, high = gen->largest;
  int most = gen->number % 64 == 0 ? MAX_SIDE : gen->number % 8 == 0 ? 24 : 8;
  gen->largest = grow_to_fit_marks(
      gen, (struct point){clamp(most, low.x, high.x), clamp(most, low.y, high.y)});
  bool is_made = scatter_family.make(gen);
  gen->largest = high;
  return is_made;
}

const struct family mix2_family = {
    .name = "mix2",
    .summary = "for any puzzle: small boards, extremes, and cases found by search",
    .make = make_mix2,
};
