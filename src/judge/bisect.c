#include "judge/bisect.h"

// The limits that a right program can break by the size of its batch.
enum { SIZE_LIMITS = TIME_LIMIT | MEMORY_LIMIT };

enum status bisect(struct tester *tester, struct slice slice, size_t group, unsigned verdicts,
                   struct bisection *bisection) {
  *bisection = (struct bisection){.end = slice.count};
  tester_keep_failure(tester);
  for (size_t blamed; bisection->end - bisection->suspect > group;) {
    if (verdicts != BAD_EXIT && outcome_blames(&tester->failed, &blamed)) {
      bisection->suspect = bisection->start + blamed / group * group;
      break;
    }
    size_t middle = bisection->suspect + (bisection->end - bisection->suspect) / group / 2 * group;
    TRY(tester_run(tester, subslice(slice, bisection->suspect, middle)));
    if (last_run_showed(tester, verdicts)) {
      tester_keep_failure(tester);
      *bisection = (struct bisection){
          .start = bisection->suspect, .end = middle, .suspect = bisection->suspect};
    } else {
      bisection->suspect = middle;
      bisection->passed_seconds += tester->last.seconds;
    }
  }
  return STATUS_OK;
}

// Moves found->end down to the shortest prefix of the input that still fails.
static enum status trim_tail(struct tester *tester, struct slice slice, unsigned verdicts,
                             struct isolation *found) {
  for (size_t passing = found->start, blamed; found->end - passing > 1;) {
    size_t end = passing + (found->end - passing) / 2;
    if (outcome_blames(&tester->failed, &blamed) && found->start + blamed >= passing)
      end = found->start + blamed + 1;
    if (end == found->end) break;
    TRY(tester_run_for(tester, subslice(slice, found->start, end),
                       tester->sizer.limits.seconds + tester->failed.seconds));
    if (last_run_showed(tester, verdicts & ~(unsigned)TIME_LIMIT)) {
      tester_keep_failure(tester);
      found->end = end;
    } else {
      passing = end;
    }
  }
  found->culprit = found->end - 1;
  return STATUS_OK;
}

static void allow_for_slowness(struct tester *tester, struct slice slice) {
  struct batch_sizer *sizer = &tester->sizer;
  sizer_update(sizer, slice, &tester->last);
  sizer->slack = MAX(sizer->slack, tester->last.seconds);
  if (tester->last.seconds > sizer->limits.seconds) sizer_back_off(sizer, slice.count);
}

// Whether cases that once ran beyond the whole time limit have now passed in a fraction of that
// time. The size of the batch does not explain that.
static bool has_hung_once(const struct tester *tester) {
  enum { TIMES_FASTER = 4 };
  const struct outcome *failed = &tester->failed;
  return failed->verdicts == TIME_LIMIT && failed->seconds > tester->sizer.limits.seconds &&
         !last_run_showed(tester, FATAL) && TIMES_FASTER * tester->last.seconds < failed->seconds;
}

// The suspect has passed alone. So the fault needs earlier cases, or it is flaky, or the batch was
// only too large for a limit. Running the failed part again shows which.
static enum status retry_with_earlier_cases(struct tester *tester, struct slice slice,
                                            unsigned verdicts, struct bisection bisection,
                                            struct isolation *found) {
  size_t count = bisection.end - bisection.start;
  *found = (struct isolation){.is_fault = false,
                              .start = bisection.start,
                              .end = bisection.end,
                              .culprit = bisection.suspect};
  if (tester->failed.verdicts == MEMORY_LIMIT && count > MAX_CASES_FOR_MLE) {
    sizer_back_off(&tester->sizer, count);
    return STATUS_OK;
  }
  double pieces = MAX(bisection.passed_seconds + tester->last.seconds, tester->failed.seconds / 4);
  TRY(tester_run_for(tester, subslice(slice, bisection.start, bisection.end),
                     tester->sizer.limits.seconds + 4 * pieces));
  if (last_run_showed(tester, verdicts & MEMORY_LIMIT) && count > MAX_CASES_FOR_MLE) {
    sizer_back_off(&tester->sizer, count);
    found->end = bisection.suspect + 1;
  } else if (last_run_showed(tester, verdicts)) {
    tester_keep_failure(tester);
    found->is_fault = true;
    if (tester->failed.verdicts != TIME_LIMIT) return trim_tail(tester, slice, verdicts, found);
  } else if (tester->failed.verdicts == TIME_LIMIT && !has_hung_once(tester)) {
    allow_for_slowness(tester, subslice(slice, bisection.start, bisection.end));
  } else {
    found->is_fault = found->is_flaky = true;
  }
  return STATUS_OK;
}

enum status isolate(struct tester *tester, struct slice slice, unsigned verdicts,
                    struct isolation *found) {
  struct bisection bisection;
  // A part that is only slow or leaky must not take the place of a wrong answer or a crash.
  unsigned sought =
      last_run_showed(tester, SIZE_LIMITS) ? verdicts : verdicts & ~(unsigned)SIZE_LIMITS;
  TRY(bisect(tester, slice, 1, sought, &bisection));
  *found = fault_at_end(bisection.suspect, bisection.suspect + 1);
  if (bisection.end - bisection.start == 1) return STATUS_OK;

  TRY(tester_run(tester, subslice(slice, found->start, found->end)));
  if (!last_run_showed(tester, verdicts)) {
    if (!(tester->failed.verdicts & SIZE_LIMITS)) verdicts &= ~(unsigned)SIZE_LIMITS;
    return retry_with_earlier_cases(tester, slice, verdicts, bisection, found);
  }
  tester_keep_failure(tester);
  return STATUS_OK;
}

enum status isolate_hang(struct tester *tester, struct slice slice, double seconds,
                         struct isolation *found) {
  size_t passing = 0, end = slice.count;
  double passing_seconds = 0;
  tester_keep_failure(tester);
  while (end - passing > 1) {
    size_t middle = passing + (end - passing) / 2;
    TRY(tester_run_for(tester, subslice(slice, 0, middle), seconds));
    if (last_run_showed(tester, FATAL)) {
      tester_keep_failure(tester);
      end = middle;
    } else {
      passing = middle;
      passing_seconds = tester->last.seconds;
    }
  }
  TRY(tester_run_for(tester, subslice(slice, 0, end),
                     tester->sizer.limits.seconds + 2 * passing_seconds));
  *found = fault_at_end(0, end);
  found->is_flaky = has_hung_once(tester);
  found->is_fault = found->is_flaky || last_run_showed(tester, TIME_LIMIT);
  if (!found->is_flaky) tester_keep_failure(tester);
  return STATUS_OK;
}
