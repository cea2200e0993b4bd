// The grading scheme: the tests, limits and options that are the same for every submission.
#pragma once

#include "grade/test_set.h"
#include "judge/subject.h"

struct scheme {
  const struct test_set *tests;
  struct limits limits;
  double build_seconds, shrink_seconds;
  double total_seconds; // for all the tests together
  const char *flags;    // may be NULL
  bool sanitize, sandbox;
};
