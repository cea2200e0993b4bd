// From a batch that failed to the case at fault, and the earlier ones that the fault needs.
#pragma once

#include "judge/tester.h"

// Positions are in the span that was narrowed.
struct lead {
  size_t start, end;     // the smallest part seen to fail; prober->failed is its outcome
  size_t suspect;        // all before it have passed; it may not have been run alone
  double passed_seconds; // what the pieces of the part that passed took
};

// Once the latest run, of `span`, has shown one of `verdicts`, finds the first suspect: by the
// output if that blames one, and else by halving. The span is made of groups of `group` cases, and
// the suspect is the start of one.
enum status probe_narrow(struct prober *prober, struct span span, size_t group, unsigned verdicts,
                         struct lead *lead);

// Positions are in the batch.
struct isolation {
  bool is_fault;     // if not, the batch was only too big, and all before `end` has passed
  size_t start, end; // the input that failed; prober->failed is its outcome
  size_t culprit;
  bool is_flaky; // it failed once, and then passed
};

// Call when the latest run, of `span`, has shown one of `verdicts`.
enum status isolate(struct prober *prober, struct span span, unsigned verdicts,
                    struct isolation *found);

// Call when `span`, whose cases have passed in smaller batches, has run out of `seconds`. It is a
// fault only if one more case adds over the time limit to the run of those before it.
enum status isolate_hang(struct prober *prober, struct span span, double seconds,
                         struct isolation *found);
