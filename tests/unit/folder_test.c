#include "os/folder.h"

#include <errno.h>
#include <unistd.h>

#include "os/file.h"
#include "support.h"

// Its first PATH_MAX - 1 bytes would name the file "a".
static void a_path_that_is_too_long_names_no_other_file(void **unused) {
  (void)unused;
  SCOPED(workspace) folder = {0};
  assert_int_equal(workspace_make(&folder, &(struct rollmaze_error){0}), STATUS_OK);
  assert_int_equal(file_create_in(folder.path, "a", "kept"), 0);
  SCOPED(text) padded = {0}, contents = {0};
  text_add_string(&padded, folder.path);
  while (padded.size < PATH_MAX - strlen("/a") - 1) text_add_string(&padded, "/");

  const struct path longest = path_in(padded.bytes, "a"), longer = path_in(padded.bytes, "abc");
  assert_true(path_fits(&longest));
  assert_false(path_fits(&longer));
  assert_int_equal(file_load(longer.text, 100, &contents), ENAMETOOLONG);
  assert_int_equal(file_save(longer.text, &padded), ENAMETOOLONG);
  assert_int_equal(folder_make(longer.text), ENAMETOOLONG);
  remove_tree(longer.text);
  assert_int_equal(file_load(longest.text, 100, &contents), 0);
  assert_string_equal(contents.bytes, "kept");
}

static void every_temporary_folder_goes_when_the_process_must_end(void **unused) {
  (void)unused;
  static struct workspace folders[40];
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    assert_int_equal(workspace_make(&folders[i], &(struct rollmaze_error){0}), STATUS_OK);
  remove_temporary_folders();
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    assert_int_equal(access(folders[i].path, F_OK), -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_path_that_is_too_long_names_no_other_file),
      cmocka_unit_test(every_temporary_folder_goes_when_the_process_must_end),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
