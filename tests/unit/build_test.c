// A build is held to its limits, which are lowered here so that the tests are quick.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/unit/support.h"
#include "toolchain/build.h"

// Builds a source that includes a file, which may be the pipe beside it.
static void assert_given_up(const char *included, double seconds, uint64_t memory_mib,
                            const char *message) {
  SCOPED(workspace) folder = {0};
  assert_int_equal(workspace_make(&folder, &(struct rollmaze_error){0}), STATUS_OK);
  const struct path source = path_in(folder.path, "a.c"), pipe = path_in(folder.path, "pipe");
  assert_int_equal(mkfifo(pipe.text, 0600), 0);
  FILE *file = fopen(source.text, "w");
  assert_non_null(file);
  fprintf(file, "#include \"%s\"\n", included);
  fclose(file);

  struct build_options options = {.source = source.text,
                                  .workspace = folder.path,
                                  .seconds = seconds,
                                  .memory_mib = memory_mib};
  struct build build = {0};
  struct rollmaze_error error;
  enum status status = build_source(&options, &build, &error);
  build_free(&build);
  assert_int_equal(status, STATUS_BAD_INPUT);
  assert_non_null(strstr(error.message, message));
}

static void a_build_that_hangs_is_given_up(void **state) {
  (void)state;
  assert_given_up("pipe", 0.3, BUILD_MEMORY_MIB, "within 0.3 s");
}

static void a_build_that_reads_without_end_is_given_up(void **state) {
  (void)state;
  setenv("CC", "gcc", 1); // clang takes a device for an empty file
  assert_given_up("/dev/zero", BUILD_SECONDS, 128, "within 128 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_build_that_hangs_is_given_up),
      cmocka_unit_test(a_build_that_reads_without_end_is_given_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
