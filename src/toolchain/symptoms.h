// Recognises the messages of compilers and runtimes that reveal the cause of a failure.
#pragma once

#include "base/phrase.h"
#include "base/span.h"

struct symptom {
  const char *meaning; // a clause for a person to read
  enum { NOTHING_FULL, STACK_FULL, HEAP_FULL } exhaustion;
  const char *phrases[16];
};

// Whether it holds any of a list that ends with NULL.
bool has_phrase(struct span text, const char *const *phrases);

// These return NULL if the messages show no cause that is known.
const struct symptom *symptom_of_run(const struct text *errors);
const struct symptom *symptom_of_build(const struct text *messages);

// Whether a C or C++ compiler has missed a header of the standard library, and which.
bool lacks_standard_header(const struct text *messages, struct phrase *name);

// Where a program's errors name an exception that ended a thread, up to the end of that line.
// NULL if they do not.
const char *exception_of_thread(const struct text *errors);

// Where AddressSanitizer starts to report a write to memory that the program does not own, or NULL.
const char *report_of_write(const struct text *errors);

// Where the first report of any sanitizer is summed up with its place, up to the end of that line.
// NULL if there is none.
const char *summary_of_report(const char *errors);

bool shows_full_disk(const struct text *messages);

// Whether a program says that the system refused it something, as the light sandbox would.
bool shows_refusal(const struct text *errors);

// Appends the lines of a compiler's messages that are warnings worth reading.
void select_warnings(const struct text *messages, struct text *out);

// Whether a program says that it found no file at a path in the workspace, or at one with "../".
bool tells_of_missing_file(const struct text *errors, const char *workspace);
