#include "cli/answers.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "format/writer.h"

bool answer_style_init(struct answer_style *style, const struct solve_settings *settings,
                       const char *file) {
  *style = (struct answer_style){.settings = settings};
  if (!settings->json) return true;
  struct text name = {0};
  text_add_utf8(&name, file, strlen(file));
  json_t *string = name.failed ? NULL : json_string(name.size ? name.bytes : "");
  if (string) style->file_as_json = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
  json_decref(string);
  text_free(&name);
  return style->file_as_json != NULL;
}

void answer_style_free(struct answer_style *style) { free(style->file_as_json); }

// Only the file's name can need escaping, and that is done once.
static void write_json(const struct answer_style *style, uint64_t number, int64_t steps,
                       const char *path, struct text *out) {
  char *end = text_room(out, strlen(style->file_as_json) + (path ? strlen(path) : 0) + 128);
  if (!end) return;
  end = put_string(put_string(end, "{\"file\":"), style->file_as_json);
  end = put_string(put_number(put_string(end, ",\"case\":"), number), ",\"steps\":");
  end = steps < 0 ? put_string(end, "null") : put_number(end, (uint64_t)steps);
  if (path)
    end = put_string(put_string(put_string(end, ",\"path\":\""), path), "\"");
  else if (style->settings->path)
    end = put_string(end, ",\"path\":null");
  text_end(out, put_string(end, "}\n"));
}

static bool blame_case(struct rollmaze_error *error, uint64_t number) {
  struct rollmaze_error cause = *error;
  error_set(error, cause.status, "case %" PRIu64 ": %s", number, cause.message);
  return false;
}

bool write_answers(const struct answer_style *style, struct solver *solver,
                   const struct rollmaze_case *cases, size_t count, uint64_t number,
                   struct text *out) {
  const struct solve_settings *settings = style->settings;
  struct method method;
  if (!count) return true;
  if (method_named(cases->puzzle, settings->engine, settings->isa, &method, &solver->error))
    return false;

  for (const struct rollmaze_case *c = cases; c < cases + count; c++, number++) {
    int64_t steps;
    const char *path = NULL;
    if (solver_run(solver, method, c, &steps, settings->path ? &path : NULL) != ROLLMAZE_OK)
      return blame_case(&solver->error, number);
    if (settings->json) {
      write_json(style, number, steps, path, out);
    } else {
      case_write_answer(c, number, steps, out);
      if (path) text_printf(out, "%s\n", path);
    }
  }
  return true;
}
