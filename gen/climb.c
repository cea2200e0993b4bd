// A climb starts from the best of some random cases, and keeps each small change that does not
// lower the score. Its work is counted in the moves that its searches try, and never timed.
#include "gen/climb.h"

#include <stdlib.h>

#include "gen/mistakes.h"
#include "gen/mutate.h"
#include "model/edit.h"

enum { WORK = 150000, MOST_STATES = 4000, ORDERS_TO_FOOL = 3 };

// A score has three tiers, each worth more than all that lie below it.
enum { NO_SCORE = -1, STATE_BITS = 20, COST_BITS = 32 };
static const int64_t ROUTE_DIFFERS = INT64_C(1) << (STATE_BITS + COST_BITS), EXPOSED = INT64_MAX;

struct climb {
  struct gen_state *gen;
  int64_t (*score)(struct climb *climb);
  int64_t work_left, best_score;

  // What is to be exposed, if anything.
  const struct mistake *mistake;
  struct mistake_options options;
  bool pins_number; // the number that is misread stays at the end of its range
};

static int64_t search(struct climb *climb, const struct mistake *mistake,
                      struct mistake_options options) {
  options.most_states = MOST_STATES;
  int64_t cost = gen_search(climb->gen, mistake, options);
  climb->work_left -= climb->gen->search.moves_tried;
  return cost;
}

static int64_t search_rightly(struct climb *climb) {
  return search(climb, &(struct mistake){0}, (struct mistake_options){0});
}

// Without a route, reaching more states is the way to find one.
static int64_t score_of_cost(const struct climb *climb, int64_t cost) {
  if (cost < ROLLMAZE_UNREACHABLE) return NO_SCORE;
  return cost < 0 ? climb->gen->search.state_count : (cost + 1) << STATE_BITS;
}

static int64_t score_dearest(struct climb *climb) {
  return score_of_cost(climb, search_rightly(climb));
}

static int64_t score_widest(struct climb *climb) {
  int64_t cost = search_rightly(climb);
  return cost < 0 ? score_of_cost(climb, cost)
                  : (int64_t)climb->gen->search.widest_frontier << STATE_BITS;
}

static uint64_t hash_of_path(const struct text *path) {
  uint64_t hash = 0;
  for (size_t i = 0; i < path->size; i++) hash = (hash ^ (uint8_t)path->bytes[i]) * 0x100000001b3;
  return hash;
}

// Long routes leave the most room for a mistake to matter. A case on which the mistake takes
// another route of the same cost is nearer still. If the order of the moves matters, the case
// should fool several orders, since a program's own is not known.
static int64_t score_exposure(struct climb *climb) {
  const struct text *path = &climb->gen->search.path;
  int64_t right = search_rightly(climb), score = score_of_cost(climb, right);
  if (score == NO_SCORE || (right < 0 && promises_route(climb->gen->c->puzzle))) return score;
  uint64_t right_path = hash_of_path(path);
  struct mistake_options options = climb->options;
  bool has_orders = depends_on_move_order(climb->mistake);
  for (int order = 0; order < (has_orders ? ORDERS_TO_FOOL : 1); order++, options.move_order++) {
    int64_t wrong = search(climb, climb->mistake, options);
    if (wrong < ROLLMAZE_UNREACHABLE) return score;
    if (wrong != right) continue;
    return score + ROUTE_DIFFERS * (has_orders ? order : hash_of_path(path) != right_path);
  }
  return EXPOSED;
}

// Scores the case, and keeps it if it is no worse than the best.
static void consider(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  struct rollmaze_case *c = gen->c;
  if (climb->pins_number) {
    const struct field *field = &c->puzzle->layout.fields[climb->mistake->field];
    struct interval range = field_range(&c->puzzle->layout, field, case_size(c));
    case_set_field(c, field, climb->mistake->change > 0 ? range.least : range.most);
  }
  if (!case_is_valid(c)) return;
  int64_t score = MAX(climb->score(climb), 0);
  if (score >= climb->best_score && gen_note_allocation(gen, case_copy(&gen->best, c)))
    climb->best_score = score;
}

// Charges for making and checking one more case. Returns false if the climb is over.
static bool goes_on(struct climb *climb, int64_t reserve) {
  if (climb->work_left <= reserve || climb->best_score == EXPOSED || gen_failed(climb->gen))
    return false;
  climb->work_left -= size_area(climb->gen->largest) + 32;
  return true;
}

static bool make_start(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  if (random_percent(&gen->random, 50)) return family_make(&scatter_family, gen);
  climb->work_left -= 4 * (int64_t)size_area(gen->largest); // for its walk and its search
  if (is_packed(gen->c)) return family_make(&planted_family, gen);
  bool lacks_move = climb->mistake && climb->mistake->kind == LACKS_MOVE;
  return plant_route(gen, lacks_move ? climb->mistake->move : ANY_MOVE);
}

static bool run(struct climb *climb) {
  struct gen_state *gen = climb->gen;
  climb->work_left = WORK;
  climb->best_score = NO_SCORE;
  while (goes_on(climb, WORK * 2 / 3))
    if (make_start(climb)) consider(climb);
  if (climb->best_score == NO_SCORE) return false;
  for (;;) {
    if (!gen_note_allocation(gen, case_copy(gen->c, &gen->best))) return false;
    if (!goes_on(climb, 0)) return true;
    for (int changes = random_between(&gen->random, 1, 3); changes; changes--) mutate(gen);
    consider(climb);
  }
}

static bool make_dearest(struct gen_state *gen) {
  return run(&(struct climb){.gen = gen, .score = score_dearest});
}

static bool make_widest(struct gen_state *gen) {
  return run(&(struct climb){.gen = gen, .score = score_widest});
}

// Returns how many of the puzzle's mistakes mix2 knows, or 0 on failure.
static int count_mistakes(struct gen_state *gen) {
  if (!gen->mistakes) {
    if (!gen_note_allocation(gen, (gen->mistakes = malloc(sizeof *gen->mistakes)))) return 0;
    if (list_mistakes(gen->c->puzzle, gen->mistakes, &gen->error) != ROLLMAZE_OK) {
      free(gen->mistakes);
      gen->mistakes = NULL;
      return 0;
    }
  }
  int count = 0;
  while (count < gen->mistakes->count && gen->mistakes->items[count].kind < LATER_MISTAKES) count++;
  return count;
}

// Each pass over the mistakes has them made in another direction, as a program may make them.
static bool make_exposing(struct gen_state *gen) {
  uint64_t count = (uint64_t)count_mistakes(gen);
  if (!count) return false;
  const struct mistake *mistake = &gen->mistakes->items[gen->ordinal % count];
  uint64_t pass = gen->ordinal / count;
  struct climb climb = {.gen = gen, .score = score_exposure, .mistake = mistake};
  if (__builtin_popcount(mistake->directions) > 1)
    climb.options.directions = 1U << (pass + gen->seed) % DIRECTIONS;
  if (depends_on_move_order(mistake) && pass % 2)
    climb.options.move_order = random_below(&gen->random, 100);
  climb.pins_number = mistake->kind == MISREADS_NUMBER && pass % 2 == 0;
  return run(&climb);
}

const struct family dearest_family = {.make = make_dearest};
const struct family widest_family = {.make = make_widest};
const struct family exposing_family = {.make = make_exposing};
