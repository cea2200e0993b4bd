#include <rollmaze.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char *input = "4 2\nrwc#\nymbg\ngbmyrc\n0 0\n";
  rollmaze_reader *reader = rollmaze_reader_from_memory(input, strlen(input), NULL);
  rollmaze_solver *solver = rollmaze_solver_new(NULL, NULL);
  rollmaze_status status = reader && solver ? ROLLMAZE_OK : ROLLMAZE_NO_MEMORY;

  while (status == ROLLMAZE_OK) {
    const rollmaze_case *c;
    int64_t steps;
    const char *path;
    status = rollmaze_read(reader, &c);
    if (status == ROLLMAZE_OK) status = rollmaze_solve(solver, c, &steps, &path);
    if (status == ROLLMAZE_OK) printf("%lld %s\n", (long long)steps, path ? path : "no route");
  }
  if (status == ROLLMAZE_BAD_INPUT)
    fprintf(stderr, "%s\n", rollmaze_error_message(rollmaze_reader_error(reader)));

  rollmaze_solver_free(solver);
  rollmaze_reader_free(reader);
  return status != ROLLMAZE_END;
}
