// Runs of a subject that close in on the case at fault.
#pragma once

#include "judge/batch_sizer.h"
#include "judge/history.h"

struct prober {
  struct subject *subject;
  struct pace pace;
  const atomic_bool *cancelled; // optional
  struct history *history;      // optional; it is told of every run
  double deadline;              // by clock_seconds, or 0; later runs are CALLED_OFF
  bool is_hasty;                // a lone case too gets only as long as it is likely to need

  struct outcome last;   // of the latest run
  struct outcome failed; // of the latest failure that was kept
  bool saw_loose_line_ends;
  struct rollmaze_error error;
};

// These run the subject, and leave the outcome in prober->last.
rollmaze_status probe(struct prober *prober, struct span span);
rollmaze_status probe_for(struct prober *prober, struct span span, double seconds);

static inline bool probe_showed(const struct prober *prober, unsigned verdicts) {
  return prober->last.verdicts & verdicts;
}

static inline void probe_keep(struct prober *prober) {
  outcome_swap(&prober->last, &prober->failed);
}

// Positions are in the span that was narrowed.
struct lead {
  size_t start, end;     // the smallest part seen to fail; prober->failed is its outcome
  size_t suspect;        // all before it have passed; it may not have been run alone
  double passed_seconds; // what the pieces of the part that passed took
};

// Once the latest run, of `span`, has shown one of `verdicts`, finds the first suspect: by the
// output if that blames one, and else by halving. The span is made of groups of `group` cases, and
// the suspect is the start of one.
rollmaze_status probe_narrow(struct prober *prober, struct span span, size_t group,
                             unsigned verdicts, struct lead *lead);

void prober_free(struct prober *prober);
