// Verdicts, and the result of one run on some cases.
#pragma once

#include "base/text.h"

// Verdicts are the bits of a set. A run has either one fatal verdict or any of the non-fatal ones.
// A fatal verdict stops a sweep, unless it has --keep-going.
enum verdict {
  WRONG_ANSWER = 1,
  CRASH = 2,
  TIME_LIMIT = 4,
  MEMORY_LIMIT = 8,
  OUTPUT_LIMIT = 16,
  SPACING = 32,
  BAD_EXIT = 64, // after all the right answers

  FATAL = WRONG_ANSWER | CRASH | TIME_LIMIT | MEMORY_LIMIT | OUTPUT_LIMIT,
  NON_FATAL = SPACING | BAD_EXIT, // these are reported once, and the sweep goes on
};

enum { VERDICT_COUNT = 7 };

const char *verdict_code(enum verdict verdict); // as in "WA"
const char *verdict_name(enum verdict verdict); // as in "wrong answer"

// 0 if there is none of that code.
enum verdict verdict_from_code(const char *code, bool is_non_fatal);

enum { MAX_DETAIL_BYTES = 320 };

// Start from {0}, and reuse it.
struct outcome {
  unsigned verdicts;
  bool has_trailing_blanks; // CRLF or trailing blanks
  bool blames_puzzle;       // the fault is in the puzzle's description, and not in the subject
  // A byte for each case from the first, as far as the output can be matched with them: 1 for a
  // case at fault, else 0. Empty after a crash, which loses buffered output.
  struct text blame;
  int exit_status;
  double seconds;
  uint64_t peak_bytes;
  char detail[MAX_DETAIL_BYTES]; // may hold any bytes that the program chose
  struct text output, errors;
};

// Adds the next case to the blame.
static inline void outcome_mark(struct outcome *outcome, bool is_at_fault) {
  text_add(&outcome->blame, &(uint8_t){is_at_fault}, 1);
}

// Whether the output blames a case, and if so the first.
bool outcome_blames(const struct outcome *outcome, size_t *index);

// Adds a clause to the detail.
PRINTF_LIKE(2, 3) void outcome_explain(struct outcome *outcome, const char *format, ...);

// Gives it other verdicts, and drops the detail and the blame of the old ones.
void outcome_overrule(struct outcome *outcome, unsigned new_verdicts);

void outcome_copy(struct outcome *to, const struct outcome *from);
void outcome_clear(struct outcome *outcome);
void outcome_free(struct outcome *outcome);
