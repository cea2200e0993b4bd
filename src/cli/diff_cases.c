#include "cli/diff_cases.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "cli/message.h"
#include "os/interrupt.h"
#include "report/out_folder.h"

enum { PATIENCE_MILLISECONDS = 50 };

// A pipe may stay silent for ever. Once the sweep is ending, its next read is made to fail.
static void await_input(struct input *input) {
  const struct cases *cases = input->context;
  struct pollfd ready = {.fd = input->descriptor, .events = POLLIN};
  while (poll(&ready, 1, PATIENCE_MILLISECONDS) <= 0) {
    if (!interrupted() && !*cases->is_ending) continue;
    if (input->descriptor > STDIN_FILENO) close(input->descriptor);
    input->descriptor = -1;
    return;
  }
}

static ptrdiff_t read_again(void *context, void *buffer, size_t size) {
  const struct input *input = context;
  return read(input->descriptor, buffer, size);
}

// A file is read through first, so that a bad one is refused before anything runs. The second
// reading repeats no warning.
static int survey_file(struct input *input, struct plan *plan) {
  off_t start = lseek(input->descriptor, 0, SEEK_CUR);
  struct rollmaze_case *c = reader_own_case(input->reader);
  rollmaze_status status;
  while (!(status = reader_next(input->reader, c))) plan->range.count++, plan->puzzle = c->puzzle;
  if (status != ROLLMAZE_END) return input_complain(input);
  if (!plan->range.count) return complain(STATUS_BAD_INPUT, "%s holds no case", input->name);

  int cause = lseek(input->descriptor, start, SEEK_SET) < 0 ? errno : 0;
  if (!cause) cause = digest_descriptor(input->descriptor, &plan->input_digest);
  if (!cause && lseek(input->descriptor, start, SEEK_SET) < 0) cause = errno;
  if (cause)
    return complain(STATUS_ENVIRONMENT, "cannot read %s: %s", input->name, strerror(cause));
  reader_free(input->reader);
  input->reader = reader_new(
      &(struct reader_options){.puzzle = plan->puzzle, .read = read_again, .context = input});
  return input->reader ? STATUS_OK : complain_of_memory();
}

// The first case of a pipe tells the puzzle. It is kept for the sweep.
static int peek_pipe(struct input *input, struct plan *plan) {
  struct rollmaze_case *c = reader_own_case(input->reader);
  rollmaze_status status = reader_next(input->reader, c);
  if (status == ROLLMAZE_END) return complain(STATUS_BAD_INPUT, "%s holds no case", input->name);
  if (status) return input_complain(input);
  plan->puzzle = c->puzzle;
  return STATUS_OK;
}

static int open_input(struct cases *cases, struct plan *plan) {
  struct input *input = &cases->input;
  *input = (struct input){.puzzle = plan->puzzle, .context = cases};
  int status = input_open(input, plan->input);
  if (status) return status;
  out_spare(&input->file);
  if (!input->may_wait) return survey_file(input, plan);
  status = peek_pipe(input, plan);
  cases->peeked = reader_own_case(input->reader);
  input->on_idle = await_input;
  return status;
}

static int try_generator(struct cases *cases, struct plan *plan) {
  struct rollmaze_error error;
  cases->generator = generator_new(plan->puzzle, &plan->gen, &error);
  if (!cases->generator) return complain_of(&error, error.place.line ? plan->gen.map : NULL);
  plan->gen.family = generator_family(cases->generator);
  return STATUS_OK;
}

// The sweep only reads this file, if there is one of that name.
static int spare(const char *path) {
  struct stat file;
  if (!path || stat(path, &file) != 0) return STATUS_OK;
  out_spare(&file);
  return output_is_input(NULL, &file) ? complain_of_overwriting(path) : STATUS_OK;
}

static int spare_other_inputs(const struct plan *plan) {
  struct stat file;
  for (char *const *word = plan->program.command; word && *word; word++)
    if (stat(*word, &file) == 0) out_spare(&file);
  int status = spare(plan->gen.map);
  return status ? status : spare(plan->program.source);
}

int cases_open(struct cases *cases, struct plan *plan) {
  int status = plan->input ? open_input(cases, plan) : try_generator(cases, plan);
  if (!status) status = spare_other_inputs(plan);
  if (status || plan->shard.count <= plan->range.count) return status;
  if (!plan->range.count)
    return complain(STATUS_BAD_INPUT,
                    "--shard needs --count, or an --input that is a regular file");
  return complain(STATUS_BAD_INPUT, "%" PRIu64 " cases are too few for %" PRIu64 " shards",
                  plan->range.count, plan->shard.count);
}

void cases_close(struct cases *cases) {
  if (cases->generator) generator_free(cases->generator);
  input_close(&cases->input);
}
