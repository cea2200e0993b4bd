#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "cli/output.h"
#include "loader/catalogue.h"
#include "os/file.h"
#include "os/interrupt.h"

enum { IDLE_MILLISECONDS = 10, FOREVER = -1 };

static bool await_bytes(int descriptor, int milliseconds) {
  return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) != 0;
}

static ptrdiff_t read_bytes(void *context, void *buffer, size_t size) {
  struct input *input = context;
  if (input->may_wait && input->on_idle && !await_bytes(input->descriptor, IDLE_MILLISECONDS))
    input->on_idle(input);
  for (;;) {
    ssize_t got = read(input->descriptor, buffer, size);
    if (got >= 0) return got;
    if (errno == EAGAIN) {
      await_bytes(input->descriptor, FOREVER);
    } else if (errno != EINTR) {
      input->read_errno = errno;
      return -1;
    }
  }
}

static void note(void *context, struct place place, const char *message) {
  struct input *input = context;
  if (input->on_violation)
    input->on_violation(input, place, message);
  else
    print_message_at(input->name, place, "warning: %s", message);
}

static bool has_route(void *context, const struct rollmaze_case *c, struct rollmaze_error *error) {
  struct input *input = context;
  int64_t cost = ROLLMAZE_UNREACHABLE;
  solve_with(auto_method(c->puzzle), &input->solver, c, &cost, NULL, error);
  return cost >= 0;
}

// A name that leads to no readable file is bad input. Any other failure is the environment's.
static int print_file_error(const struct input *input, int errnum) {
  bool is_bad_name = errnum == ENOENT || errnum == ENOTDIR || errnum == EISDIR ||
                     errnum == EACCES || errnum == ELOOP || errnum == ENAMETOOLONG;
  return fail_with(is_bad_name ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT, "cannot read %s: %s",
                   input->name, strerror(errnum));
}

bool output_is_input(const char *path, const struct stat *input) {
  struct stat output;
  return (path ? stat(path, &output) : fstat(STDOUT_FILENO, &output)) == 0 &&
         S_ISREG(output.st_mode) && is_same_file(&output, input);
}

int print_overwrite_error(const char *input) {
  return fail_with(EXIT_BAD_INPUT, "the output is the same file as the input, %s", input);
}

int input_open(struct input *input, const char *path) {
  bool is_standard = !path || strcmp(path, "-") == 0;
  input->name = is_standard ? "<stdin>" : path;
  input->descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (input->descriptor < 0) return print_file_error(input, errno);

  if (fstat(input->descriptor, &input->file) != 0) input->file = (struct stat){0};
  if (output_is_input(NULL, &input->file)) return print_overwrite_error(input->name);
  input->may_wait = !S_ISREG(input->file.st_mode);
  input->reader = reader_new(&(struct reader_options){
      .puzzle = input->puzzle,
      .puzzles = input->puzzle ? NULL : recognised_puzzles(),
      .has_route = input->checks_routes ? NULL : has_route,
      .read = read_bytes,
      .note = note,
      .context = input,
      .strict = input->on_violation != NULL,
      .interactive = !input->on_violation && isatty(input->descriptor),
      .isa = input->isa,
  });
  return EXIT_OK;
}

int input_print_error(const struct input *input) {
  const struct rollmaze_error *error = reader_error(input->reader);
  if (error->status == STATUS_SYSTEM_FAILED) return print_file_error(input, input->read_errno);
  return print_failure(error, input->name);
}

int input_read_case(struct input *input, uint64_t number, uint64_t last, struct rollmaze_case *c) {
  enum status status = reader_next(input->reader, c);
  if (status != STATUS_END) return status ? input_print_error(input) : EXIT_OK;
  return fail_with(EXIT_BAD_INPUT, "there is no case %" PRIu64 ": %s holds %" PRIu64, last,
                   input->name, number - 1);
}

int input_solve_all(struct input *input, struct batch *batch) {
  for (; !interrupted(); batch->count++) {
    struct test_case *test = batch_reserve(batch);
    struct rollmaze_error error;
    enum status status = reader_next(input->reader, &test->c);
    if (status == STATUS_END)
      return batch->count ? EXIT_OK : fail_with(EXIT_BAD_INPUT, "%s holds no case", input->name);
    if (status) return input_print_error(input);
    if (test_case_solve(test, &input->solver, &error)) return print_failure(&error, input->name);
  }
  return EXIT_ENVIRONMENT;
}

int read_solved_cases(const struct puzzle *puzzle, const char *path, struct batch *batch) {
  SCOPED(input) input = {.puzzle = puzzle};
  TRY(input_open(&input, path));
  return input_solve_all(&input, batch);
}

void input_free(struct input *input) {
  reader_free(input->reader);
  solver_free(&input->solver);
  if (input->descriptor > STDIN_FILENO) close(input->descriptor);
}
