// Checks a run of cases against the subject, in batches, and lists what it finds.
#pragma once

#include "sweep/finding.h"
#include "sweep/probe.h"

// Findings beyond this many are listed without evidence, which spares two runs for each.
enum { MAX_DOCUMENTED = 250 };

// What all the checks of a sweep share.
struct policy {
  bool keep_going;
  bool confirms_answers; // the oracle is asked before a program is blamed
  double deadline;       // by clock_seconds, or 0

  atomic_uint reported; // the slight verdicts that need no second report
  atomic_int documented;
  atomic_bool has_grave_finding;
};

// Cases in a row, and what came of them.
struct chunk {
  struct chunk *next;
  struct range range;
  uint64_t checked; // fewer than all after a grave finding, an interrupt or the deadline
  struct finding *findings;
};

// `span` holds the cases of the chunk.
rollmaze_status check_chunk(struct prober *prober, struct policy *policy, struct span span,
                            struct chunk *chunk);

// The same in one run, as a judge would do it. Finds at most one grave fault.
rollmaze_status check_at_once(struct prober *prober, struct policy *policy, struct span span,
                              double seconds, struct chunk *chunk);
