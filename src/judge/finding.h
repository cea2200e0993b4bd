// A finding is a failure of the subject. Its evidence is the input and the output that show it.
#pragma once

#include "base/buffer.h"
#include "base/phrase.h"
#include "gen/gen.h"
#include "judge/batch_sizer.h"
#include "model/mistake.h"

// Cases by their numbers, which count from 1.
struct range {
  uint64_t first, count;
};

// A mistake that fits the program, as explain/ finds it. Start from {0}. The texts quote the
// puzzle's own, which may hold any bytes.
struct explanation {
  char sentence[MAX_SENTENCE]; // the mistake's, with no full stop; empty if none fits
  int cases; // on which the mistake gives a wrong answer, or the habit shows; they all fit

  struct text caption; // a whole sentence on the route below
  struct text parting; // perhaps another, on where its states part from the true ones
  struct text path;
  struct buffer waypoints; // only for a route that breaks the rules
  enum { NO_ROUTE, NO_PICTURE, BEST_ROUTE, MISTAKEN_ROUTE, OWN_ROUTE } route;
};

static inline bool is_explained(const struct explanation *explanation) {
  return *explanation->sentence;
}

static inline bool has_route_to_show(const struct explanation *explanation) {
  return explanation->route == OWN_ROUTE ||
         (is_explained(explanation) && explanation->route != NO_PICTURE);
}

void explanation_free(struct explanation *explanation);

struct evidence {
  struct batch original, smallest;
  struct outcome outcome;   // on `smallest`
  struct batch_sizer sizer; // as it was at the time
  bool is_flaky, is_shrunk;
  struct explanation explanation; // of the case at fault in `smallest`
};

// The case of evidence->smallest that a person should look at, and its index.
size_t evidence_focus(const struct evidence *evidence);
static inline const struct test_case *evidence_case(const struct evidence *evidence) {
  return &evidence->smallest.cases[evidence_focus(evidence)];
}

struct finding {
  struct finding *next;
  enum verdict verdict;
  uint64_t number;           // of the case at fault
  struct range batch;        // the input that failed
  struct evidence *evidence; // NULL for a finding that is only listed
  // The options that made the case, or NULL if it is one of the sweep's numbered cases.
  const struct gen_options *gen;
  bool is_unnumbered;        // the shrinker made the case, and `number` is its place in the input
  struct subject *sanitized; // the subject that alone shows it, or NULL for the program as it is
  bool is_whole_file;        // the cases broke the file's time limit together
};

// How a message names the case at fault, as in "case 7".
struct phrase finding_case_name(const struct finding *finding);

// Whether the fault shows only after other cases. A spacing error does not count, since it takes
// two answers to have a gap between them.
static inline bool needs_earlier_cases(const struct finding *finding) {
  const struct evidence *evidence = finding->evidence;
  return evidence->smallest.count > 1 && !evidence->is_flaky && finding->verdict != SPACING &&
         !finding->is_whole_file;
}

// Gives the finding copies of the cases, and takes the outcome.
void finding_attach(struct finding *finding, struct slice slice, struct outcome *outcome,
                    const struct batch_sizer *sizer);

// Frees the whole list.
void findings_free(struct finding *first);
