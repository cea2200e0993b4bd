// From a batch that failed to the case at fault, and the earlier ones that the fault needs.
#pragma once

#include "judge/tester.h"

// Positions are in the span that was narrowed.
struct bisection {
  size_t start, end;     // the smallest part seen to fail; tester->failed is its outcome
  size_t suspect;        // all before it have passed; it may not have been run alone
  double passed_seconds; // what the pieces of the part that passed took
};

// Once the latest run, of `slice`, has shown one of `verdicts`, finds the first suspect: by the
// output if that blames one, and else by halving. The span is made of groups of `group` cases, and
// the suspect is the start of one.
enum status bisect(struct tester *tester, struct slice slice, size_t group, unsigned verdicts,
                   struct bisection *bisection);

// Positions are in the batch.
struct isolation {
  bool is_fault;     // if not, the batch was only too big, and all before `end` has passed
  size_t start, end; // the input that failed; tester->failed is its outcome
  size_t culprit;
  bool is_flaky; // it failed once, and then passed
};

// Call when the latest run, of `slice`, has shown one of `verdicts`.
enum status isolate(struct tester *tester, struct slice slice, unsigned verdicts,
                    struct isolation *found);

// Call when `slice`, whose cases have passed in smaller batches, has run out of `seconds`. It is a
// fault only if one more case adds over the time limit to the run of those before it.
enum status isolate_hang(struct tester *tester, struct slice slice, double seconds,
                         struct isolation *found);
