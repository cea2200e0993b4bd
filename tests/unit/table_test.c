#include "show/table.h"

#include "support.h"

// Each of the two Korean letters takes two columns, and the escape is spelt out in four.
static void columns_line_up_whatever_the_cells_hold(void **unused) {
  (void)unused;
  SCOPED(table) table = {.columns = 3, .first_number = 1, .last_number = 1, .indent = 1};
  SCOPED(text) out = {0};
  strings_add_each(&table.cells, "\uc9c0\uc218", "7", "x", "a\033", "100", "", "b", "", "y", NULL);
  table_write(&table, &out);
  assert_string_equal(out.bytes, " \uc9c0\uc218     7  x\n"
                                 " a\\x1b  100\n"
                                 " b           y\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(columns_line_up_whatever_the_cells_hold)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
