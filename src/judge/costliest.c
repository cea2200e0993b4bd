#include "judge/costliest.h"

#include "base/list.h"
#include "os/clock.h"

// A part is not worth halving for a smaller gain than this, which is within the noise.
static const double LEAST_GAIN = 1.1;

void costly_runs_add(struct costly_runs *runs, struct slice slice, double amount) {
  int cheapest = 0;
  for (int i = 1; i < KEPT_RUNS; i++)
    if (runs->amounts[i] < runs->amounts[cheapest]) cheapest = i;
  if (amount <= runs->amounts[cheapest]) return;
  runs->amounts[cheapest] = amount;
  batch_clear(&runs->inputs[cheapest]);
  batch_add(&runs->inputs[cheapest], slice);
}

void costly_runs_free(struct costly_runs *runs) {
  for (int i = 0; i < KEPT_RUNS; i++) batch_free(&runs->inputs[i]);
}

struct part {
  struct slice slice;
  double amount;
  bool is_measured; // here, with nothing else running
};

struct halving {
  struct costliest_search *search;
  LIST_OF(struct part) parts;
  struct outcome outcome;
  enum status status;
  struct rollmaze_error *error;
};

static struct part measure(struct halving *halving, struct slice slice) {
  const struct costliest_search *search = halving->search;
  struct run_request request = {.slice = slice, .seconds = search->run_seconds};
  if (!halving->status)
    halving->status = subject_run(search->subject, request, &halving->outcome, halving->error);
  return (struct part){slice, amount_used(&halving->outcome, search->resource), true};
}

// Follows the costlier half down to one case, and leaves the other halves for later.
static void descend(struct halving *halving, struct part part) {
  while (part.slice.count > 1 && !halving->status) {
    const size_t middle = part.slice.count / 2;
    struct part first = measure(halving, subslice(part.slice, 0, middle));
    struct part second = measure(halving, subslice(part.slice, middle, part.slice.count));
    LIST_ADD(halving->parts, first.amount < second.amount ? first : second);
    part = first.amount < second.amount ? second : first;
  }
  if (!part.is_measured && halving->search->least_amount <= 0) part = measure(halving, part.slice);
  if (halving->status || part.amount <= halving->search->amount) return;
  halving->search->found = part.slice.cases;
  halving->search->amount = part.amount;
}

// When time is up, only single cases are taken, since each needs one run at most.
static bool take_costliest(struct halving *halving, bool is_late, struct part *taken) {
  struct part *best = NULL;
  FOR_EACH (part, halving->parts)
    if (part->amount > LEAST_GAIN * halving->search->amount &&
        (part->slice.count == 1 || (!is_late && part->amount > halving->search->least_amount)) &&
        (!best || part->amount > best->amount))
      best = part;
  if (!best) return false;
  *taken = *best;
  *best = halving->parts.items[--halving->parts.count];
  return true;
}

enum status find_costliest(struct costliest_search *search, const struct costly_runs *runs,
                           struct rollmaze_error *error) {
  struct halving halving = {.search = search, .error = error};
  const double deadline = clock_seconds() + search->seconds;
  for (int i = 0; i < KEPT_RUNS; i++)
    if (runs->inputs[i].count)
      LIST_ADD(halving.parts, (struct part){slice_of(&runs->inputs[i]), runs->amounts[i], false});
  for (struct part part;
       !halving.status &&
       take_costliest(&halving, search->found && clock_seconds() > deadline, &part);)
    descend(&halving, part);
  outcome_free(&halving.outcome);
  LIST_FREE(halving.parts);
  return halving.status;
}
