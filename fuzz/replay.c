// Runs a fuzz target on saved inputs, under any compiler and without libFuzzer.
// usage: TARGET FILE...
#include <string.h>

#include "fuzz/fuzz.h"
#include "os/file.h"

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    struct text input = {0};
    int errnum = file_load(argv[i], SIZE_MAX / 2, &input);
    if (errnum) {
      fprintf(stderr, "%s: %s\n", argv[i], strerror(errnum));
      text_free(&input);
      return 1;
    }
    // In memory of just its size, so that a sanitizer sees a read past the end.
    uint8_t *exact = malloc(MAX(input.size, 1));
    REQUIRE(exact);
    LLVMFuzzerTestOneInput(memcpy(exact, input.bytes, input.size), input.size);
    free(exact);
    text_free(&input);
  }
  printf("%s: %d inputs replayed\n", argv[0], argc - 1);
  return argc > 1 ? 0 : 1;
}
