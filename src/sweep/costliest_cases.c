#include "sweep/costliest_cases.h"

#include "format/writer.h"

static const double SHARE_OF_SWEEP[RESOURCES] = {[TIME] = 0.2, [MEMORY] = 0.03};

// Where the user has said which cases to run, they are run again only for a cost that matters.
static const double LEAST_AMOUNT[RESOURCES] = {[TIME] = 0.1, [MEMORY] = 32 << 20};

enum status save_costliest_cases(struct sweep *sweep, const struct history *history,
                                 double seconds) {
  const struct plan *plan = sweep->plan;
  for (enum resource resource = 0; resource < RESOURCES; resource++) {
    struct costliest_search search = {.subject = sweep_subject(sweep),
                                      .resource = resource,
                                      .run_seconds = plan->limits.seconds,
                                      .least_amount =
                                          plan->duration > 0 ? 0 : LEAST_AMOUNT[resource],
                                      .seconds = seconds * SHARE_OF_SWEEP[resource]};
    TRY(find_costliest(&search, &history->costly_runs[resource], &sweep->error));
    // A resumed sweep keeps the case of its earlier part, unless it finds a costlier one.
    if (!search.found || search.amount <= report_most_used(&sweep->report, resource)) continue;
    SCOPED(text) input = {0};
    file_write(&search.found->c, &input);
    TRY(out_save_costliest(&sweep->out, &sweep->report, resource, search.amount, &input,
                           &sweep->error));
  }
  return STATUS_OK;
}
