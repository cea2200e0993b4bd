#include "judge/forking.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// Most faulty programs fail within the first few cases, and where one failure is, more follow.
enum { ORDINARY_AT_FIRST = 10, ORDINARY_AFTER_FAILURE = 4 };

// Copies share their server's addresses and Python's seed for hashes, on which a fault may depend.
// So an ordinary run comes after this many, and then a new server.
enum { COPIES_PER_SERVER = 250 };

// Fewer cases do not repay the build of a hook.
enum { FEWEST_CASES = 200 };

bool forking_pays(const struct puzzle *puzzle, struct limits limits, uint64_t count) {
  return cases_per_file(puzzle, limits.batch) == 1 && (!count || count >= FEWEST_CASES);
}

struct fork_policy forking_start(struct forking *shared, uint64_t memory_limit) {
  return (struct fork_policy){.shared = shared,
                              .memory_limit = memory_limit ? memory_limit : UINT64_MAX,
                              .ordinary_left = ORDINARY_AT_FIRST,
                              .least_seconds = INFINITY,
                              .least_bytes = UINT64_MAX};
}

// The extreme cases are few and come closest to the limits, so only numbered ones are forked.
bool forking_is_next(struct fork_policy *policy, struct slice slice) {
  struct origin origin = slice.cases->origin;
  if (policy->shared->is_over || policy->ordinary_left || !policy->forked_left || origin.gen ||
      !origin.number)
    return false;
  policy->forked_left--;
  return true;
}

// An ordinary process would have needed time and memory to start as well.
bool forking_accepts(const struct fork_policy *policy, struct run_request request,
                     const struct outcome *forked) {
  return !forking_unconfirmed(policy, forked) &&
         forked->seconds + policy->least_seconds <= request.seconds &&
         forked->peak_bytes + policy->least_bytes <= policy->memory_limit;
}

// If nothing was suspected, the program is so near a limit that most cases might run twice.
void forking_note_rerun(struct forking *shared, struct run_request request, unsigned suspected,
                        const struct outcome *ordinary) {
  unsigned lost = forking_unrepeated(suspected, ordinary);
  if (lost || !suspected) shared->is_over = true;
  if (!lost || atomic_exchange(&shared->has_doubt, true)) return;
  snprintf(shared->doubt, sizeof shared->doubt,
           "case %" PRIu64 " failed in a forked process (%s) but not in ordinary ones, which the "
           "sweep used from then on; the program may be flaky, so look for uninitialised memory, "
           "randomness or a run near a limit",
           request.slice.cases->origin.number, verdict_name(lost));
}

void forking_note_ordinary(struct fork_policy *policy, const struct outcome *outcome) {
  policy->confirmed |= outcome->verdicts & NON_FATAL;
  policy->forked_left = COPIES_PER_SERVER;
  if (outcome->verdicts & FATAL) {
    policy->ordinary_left = MAX(policy->ordinary_left, ORDINARY_AFTER_FAILURE);
    return;
  }
  if (policy->ordinary_left) policy->ordinary_left--;
  policy->least_seconds = MIN(policy->least_seconds, outcome->seconds);
  policy->least_bytes = MIN(policy->least_bytes, outcome->peak_bytes);
}
