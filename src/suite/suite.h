// A suite is a few files of solved cases, each with its purpose. suite/choose.h makes one.
#pragma once

#include "cases/batch.h"
#include "judge/subject.h"
#include "model/mistake.h"
#include "os/string_list.h"

enum { MAX_SUITE_FILES = 40, MAX_PURPOSE = 2 * MAX_SENTENCE };

struct suite_file {
  struct batch cases; // never empty, and never more than a file of the puzzle may hold
  // A phrase such as "the largest board". It may quote the puzzle's own text, in any bytes.
  char purpose[MAX_PURPOSE];
  bool is_example; // the puzzle's own, which contestants may see
  bool is_spare;   // the other files meet every requirement that it does
};

// Start from {0}.
struct suite {
  const struct puzzle *puzzle;
  struct suite_file files[MAX_SUITE_FILES];
  int count;
  int displaced; // files that were not spare, and made way for a solution's own

  struct strings unexposed; // the sentence of each mistake that no file exposes
};

// Adds a file with copies of the cases, or of as many as a file may hold. It does nothing if the
// suite is full, if there are no cases, or if the suite has that file already.
void suite_add(struct suite *suite, struct slice cases, const char *purpose);

// Whether the file has just these cases.
bool suite_file_holds(const struct suite_file *file, struct slice cases);

// The time that a program may take on a file: the limit for a whole file if there is one, and else
// the limit for a case, once for each of the judge's largest boards that the cases would fill.
double suite_file_seconds(const struct suite_file *file, struct limits limits);

void suite_free(struct suite *suite);
