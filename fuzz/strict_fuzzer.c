// A strict reader finds nothing to say exactly when the bytes are what rollmaze itself would write
// for the cases in them, and those are within the judge's limits.
#include "fuzz/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct reading tolerant = read_bytes((struct reader_options){0}, data, size, 0);
  struct reading strict = read_bytes((struct reader_options){.strict = true}, data, size, 0);

  text_add_string(&tolerant.cases, "0 0\n");
  bool is_exact = tolerant.cases.size == size && memcmp(tolerant.cases.bytes, data, size) == 0;
  REQUIRE((strict.note_count == 0) == (is_exact && tolerant.fits_judge));

  reading_free(&tolerant);
  reading_free(&strict);
  return 0;
}
