#include "cli/output.h"

#include <errno.h>
#include <unistd.h>

#include "cli/message.h"
#include "os/file.h"

int print_text(struct text *text) {
  if (text->failed) return complain_of_memory();
  int cause = write_all(STDOUT_FILENO, text->bytes, text->size);
  text_clear(text);
  if (!cause) return STATUS_OK;
  if (cause == EPIPE) return STATUS_ENVIRONMENT;
  return complain(STATUS_ENVIRONMENT, "cannot write the output: %s", strerror(cause));
}
