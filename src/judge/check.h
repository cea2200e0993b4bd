// Checks a chunk of cases against the subject, in batches, and lists what it finds.
#pragma once

#include "judge/finding.h"
#include "judge/tester.h"

// Findings beyond this many are listed without evidence, which saves two runs for each.
enum { MAX_WITH_EVIDENCE = 250 };

// What all the checks of a sweep share.
struct check_policy {
  bool keep_going;
  bool confirms_answers;   // the plainest engine is asked before a program is blamed
  double deadline;         // by clock_seconds, or 0
  struct history *history; // for every tester of the sweep

  atomic_uint reported; // the non-fatal verdicts that need no second report
  atomic_int evidence_count;
  atomic_bool has_fatal_finding, has_time_limit_finding;
};

// Consecutive cases that one worker checks, and the findings among them.
struct chunk {
  struct chunk *next;
  struct range range;
  uint64_t checked; // fewer than all after a fatal finding, an interrupt or the deadline
  struct finding *findings;
};

// `slice` holds the cases of the chunk.
enum status check_chunk(struct tester *tester, struct check_policy *policy, struct slice slice,
                        struct chunk *chunk);

// A run of a whole file, whose cases have passed in smaller batches.
struct file_run {
  struct slice slice;
  double seconds;
  bool is_judged_on_time; // to run out of `seconds` is a fault, though no one case is slow

  bool has_passed; // with the right answers, in `taken` seconds
  double taken;
};

// Finds at most one fatal fault.
enum status check_at_once(struct tester *tester, struct check_policy *policy, struct file_run *run,
                          struct chunk *chunk);

// Makes a finding of a verdict that an earlier run has shown.
enum status check_failed_run(struct tester *tester, struct check_policy *policy,
                             const struct failed_run *run, enum verdict verdict,
                             struct chunk *chunk);
