// A number on the command line is taken exactly when the C library reads all of it as one in
// range, and then has the same value.
#include <errno.h>

#include "cli/option_values.h"
#include "fuzz/fuzz.h"
#include "model/puzzle.h"
#include "os/folder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct text word = {0};
  text_add(&word, data, size);
  const char *text = word.bytes;

  errno = 0;
  unsigned long long expected = strtoull(text, NULL, 10);
  bool is_whole = !errno && expected > 0 && !text[strspn(text, "0123456789")];
  uint64_t count = 0;
  int jobs = 0;
  REQUIRE(!parse_count(text, &count) == (is_whole && expected <= INT64_MAX));
  REQUIRE(!parse_jobs(text, &jobs) == (is_whole && expected <= MAX_JOBS));
  REQUIRE((!count || count == expected) && (!jobs || (unsigned)jobs == expected));

  double seconds = 0;
  bool is_seconds = !parse_seconds(text, &seconds);
  REQUIRE(is_seconds == (seconds > 0));
  if (is_whole && expected <= 1000000000) REQUIRE(seconds == (double)expected);

  // A word that names a C file would be built and loaded.
  const struct puzzle *puzzle = NULL;
  if (!has_extension_in(text, ".c ") && !parse_puzzle(text, &puzzle))
    REQUIRE(strcmp(puzzle->name, text) == 0);
  text_free(&word);
  return 0;
}
