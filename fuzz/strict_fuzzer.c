// `validate` accepts exactly the files that rollmaze itself would write.
#include "fuzz/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  const struct puzzle *puzzle = consume_puzzle_line(&provider);
  require_strict_means_exact(puzzle, provider.data, provider.size);
  return 0;
}
