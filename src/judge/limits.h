// What a program is held to: the limits that the user gives, and otherwise those of the puzzle's
// judge.
#pragma once

#include "base/phrase.h"
#include "model/puzzle.h"

enum spacing { UNSTATED_SPACING, EXACT_SPACING, ANY_SPACING };

enum limit_origin { LIMIT_GIVEN, LIMIT_OF_JUDGE, LIMIT_DEFAULT };

// The first five fields are 0 until they are given.
struct limits {
  double seconds; // for one case
  uint64_t memory_mib;
  enum spacing spacing;
  uint64_t batch;      // cases to a run; 0 to adapt
  double file_seconds; // for a whole file; 0 for none

  const struct rm_judge *judge;
  enum limit_origin time_origin, memory_origin;
  const char *language; // if it has had its allowance
};

// Fills in what is not given.
struct limits limits_with_defaults(struct limits given, const struct puzzle *puzzle);

// Adds what the judge allows a language, to the limits that are not given. It adds that only once.
struct limits limits_for_language(struct limits limits, const char *language);

// A limit, where it comes from and how to change it, as in "2 s, POJ's limit (see --time-limit)".
struct phrase time_limit_text(const struct limits *limits);
struct phrase memory_limit_text(const struct limits *limits);

static inline enum spacing spacing_of_judge(const struct rm_judge *judge) {
  return judge->exact_spacing ? EXACT_SPACING : ANY_SPACING;
}

// As --spacing takes it.
static inline const char *spacing_name(enum spacing spacing) {
  return spacing == ANY_SPACING ? "any" : "exact";
}

// Appends a line for each thing that the puzzle's judge holds a program to.
void describe_judge(const struct puzzle *puzzle, struct text *out);
