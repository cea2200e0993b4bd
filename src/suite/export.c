#include "suite/export.h"

#include <inttypes.h>

#include "base/random.h"
#include "base/utf8.h"
#include "os/file.h"
#include "suite/standalone.h"
#include "suite/statement.h"

// The default limit on a submission's size, in KiB.
enum { USUAL_CODE_LIMIT = 128 };

// ---- The tests ----

static void write_purpose(const struct suite_file *file, struct text *out) {
  const struct test_case *test = file->cases.cases;
  struct point size = case_size(&test->c);
  write_printable(out, file->purpose);
  if (file->cases.count > 1)
    text_printf(out, " (%zu cases)", file->cases.count);
  else if (test->cost == ROLLMAZE_UNREACHABLE)
    text_printf(out, " (%dx%d, no route)", size.x, size.y);
  else
    text_printf(out, " (%dx%d, cost %" PRId64 ")", size.x, size.y, test->cost);
}

void write_purposes(const struct suite *suite, struct text *out) {
  for (int i = 0; i < suite->count; i++) {
    text_printf(out, "%02d  ", i + 1);
    write_purpose(&suite->files[i], out);
    text_add_string(out, "\n");
  }
}

// Appends `key: "value"` for a value that is printable UTF-8, and empties the value. YAML takes
// some characters above ASCII for line breaks and refuses others, so all of those are escaped.
static void write_yaml_string(const char *key, struct text *value, struct text *out) {
  text_printf(out, "%s: \"", key);
  for (size_t at = 0, length; at < value->size; at += MAX(length, 1)) {
    uint32_t character;
    length = utf8_decode(value->bytes + at, value->size - at, &character);
    if (character > '~')
      text_printf(out, character > 0xffff ? "\\U%08" PRIx32 : "\\u%04" PRIx32, character);
    else
      text_printf(out, character == '"' || character == '\\' ? "\\%c" : "%c", (char)character);
  }
  text_add_string(out, "\"\n");
  text_free(value);
}

static void add_test(const struct export *export, int index, struct bundle *bundle) {
  const struct suite_file *file = &export->suite->files[index];
  const char *folder = export->fitting->format == PLAIN_FILES ? ""
                       : file->is_example                     ? "data/sample/"
                                                              : "data/secret/";
  slice_write(slice_of(&file->cases), bundle_add(bundle, "%s%02d.in", folder, index + 1));
  slice_write_answers(slice_of(&file->cases), bundle_add(bundle, "%s%02d.ans", folder, index + 1));
  if (export->fitting->format == ICPC_LEGACY) {
    struct text *out = bundle_add(bundle, "%s%02d.desc", folder, index + 1);
    write_purpose(file, out);
    text_add_string(out, "\n");
  } else if (export->fitting->format == ICPC_2025) {
    struct text purpose = {0};
    write_purpose(file, &purpose);
    write_yaml_string("description", &purpose,
                      bundle_add(bundle, "%s%02d.yaml", folder, index + 1));
  }
}

// ---- The submissions ----

static void add_submission(const struct result *result, struct bundle *bundle) {
  const struct portable *copy = &result->copy;
  for (const struct bundle_file *file = copy->files.first; file; file = file->next)
    text_add(bundle_add(bundle, "submissions/%s/%s%s%s", result->folder, portable_name(copy).text,
                        copy->is_folder ? "/" : "", copy->is_folder ? file->path.text : ""),
             file->text.bytes, file->text.size);
}

// A solution was spared the files after its first time-out, so nothing is promised about them.
static void add_submission_settings(const struct fitting *fitting, struct bundle *bundle) {
  struct text settings = {0};
  bool has_slow_one = false;
  FOR_EACH (result, fitting->results) {
    if (!result->folder) continue;
    has_slow_one |= strcmp(result->folder, "time_limit_exceeded") == 0;
    if (*result->copy.entry_point.text)
      text_printf(&settings, "%s/%s:\n  entrypoint: \"%s\"\n", result->folder,
                  portable_name(&result->copy).text, result->copy.entry_point.text);
  }
  if (has_slow_one)
    text_add_string(&settings,
                    "time_limit_exceeded:\n  permitted: [AC, WA, TLE, RTE]\n  required: [TLE]\n");
  if (settings.size) *bundle_add(bundle, "submissions/submissions.yaml") = settings;
}

// ---- The rest of a package ----

// It is a UUID of version 8, and stays the same for as long as the puzzle's name and title do.
static void write_uuid(const struct puzzle *puzzle, struct text *out) {
  uint64_t digest = 0;
  digest_string(puzzle->name, &digest);
  digest_bytes(puzzle->title, strlen(puzzle->title), &digest);
  struct random random = {digest};
  text_add_string(out, "uuid: ");
  for (const char *form = "xxxxxxxx-xxxx-8xxx-axxx-xxxxxxxxxxxx\n"; *form; form++)
    text_add(out, *form == 'x' ? &"0123456789abcdef"[random_below(&random, 16)] : form, 1);
}

static size_t largest_solution_kib(const struct export *export, const struct bundle *bundle) {
  size_t most = 0;
  for (const struct bundle_file *file = bundle->first; file; file = file->next)
    if (path_below(file->path.text, OWN_SOLUTION)) most += file->text.size;
  FOR_EACH (result, export->fitting->results) {
    size_t bytes = 0;
    for (const struct bundle_file *file = result->copy.files.first; file; file = file->next)
      bytes += file->text.size;
    if (result->folder) most = MAX(most, bytes);
  }
  return most / 1024 + 1;
}

// The format has no field for them, but a judge such as DOMjudge has a setting.
static void write_allowances(const struct limits *stated, struct text *out) {
  for (size_t i = 0; i < COUNT_OF(stated->judge->allowances); i++) {
    struct limits more = limits_for_language(*stated, stated->judge->allowances[i].language);
    if (more.language)
      text_printf(out, "  # The puzzle's own judge allows %s %g s and %" PRIu64 " MiB.\n",
                  more.language, more.seconds, more.memory_mib);
  }
}

// A legacy package has no time limit: problemtools derives one with the margins, and DOMjudge reads
// a file of its own. BAPCtools refuses that file in the later version, where the limit must be a
// multiple of the resolution, which is one second by default.
static void add_limits(const struct export *export, struct text *out, struct bundle *bundle) {
  double seconds = MAX(export->limits.seconds, 0.001);
  size_t code = largest_solution_kib(export, bundle);
  text_printf(out, "limits:\n  memory: %" PRIu64 "\n", export->limits.memory_mib);
  if (code > USUAL_CODE_LIMIT) text_printf(out, "  code: %zu\n", code);
  if (export->fitting->format == ICPC_LEGACY) {
    text_printf(out, "  time_multiplier: %g\n  time_safety_margin: %g\n", ACCEPTED_MARGIN,
                TOO_SLOW_MARGIN);
    text_printf(bundle_add(bundle, ".timelimit"), "%.3f\n", seconds);
  } else {
    text_printf(out, "  time_limit: %.3f\n", seconds);
    if (seconds > (double)(int64_t)seconds) text_add_string(out, "  time_resolution: 0.001\n");
  }
  write_allowances(&export->fitting->plan->limits, out);
}

static void add_settings(const struct export *export, struct bundle *bundle) {
  static const char *const groups[] = {"sample", "secret"};
  bool is_legacy = export->fitting->format == ICPC_LEGACY;
  bool is_exact = export->limits.spacing == EXACT_SPACING;
  struct text *out = bundle_add(bundle, "problem.yaml"), title = {0};
  write_title(export->suite->puzzle, &title);
  if (!is_legacy) text_add_string(out, "problem_format_version: 2025-09\ntype: pass-fail\n");
  write_yaml_string("name", &title, out);
  write_uuid(export->suite->puzzle, out);
  if (is_legacy && export->suite->puzzle->prints_route)
    text_add_string(out, "validation: custom\n");
  if (is_legacy)
    text_printf(out, "validator_flags: case_sensitive%s\n",
                is_exact ? " space_change_sensitive" : "");
  add_limits(export, out, bundle);
  for (size_t i = 0; i < COUNT_OF(groups) && !is_legacy; i++)
    text_printf(bundle_add(bundle, "data/%s/test_group.yaml", groups[i]),
                "output_validator_args: [case_sensitive%s]\n",
                is_exact ? ", space_change_sensitive" : "");
  if (!is_legacy) add_submission_settings(export->fitting, bundle);
  text_add(bundle_add(bundle, "%s/problem.en.tex", is_legacy ? "problem_statement" : "statement"),
           export->statement.bytes, export->statement.size);
}

enum status export_suite(const struct export *export, struct bundle *bundle,
                         struct rollmaze_error *error) {
  const struct puzzle *puzzle = export->suite->puzzle;
  const struct fitting *fitting = export->fitting;
  for (int i = 0; i < export->suite->count; i++) add_test(export, i, bundle);
  if (fitting->format == PLAIN_FILES) {
    write_purposes(export->suite, bundle_add(bundle, "purposes.txt"));
    return STATUS_OK;
  }
  TRY(add_standalone(bundle, "input_validators/rollmaze", "validator.c", puzzle, error));
  if (puzzle->prints_route)
    TRY(add_standalone(
        bundle, fitting->format == ICPC_LEGACY ? "output_validators/rollmaze" : "output_validator",
        "output_validator.c", puzzle, error));
  if (!has_accepted_solution(fitting))
    TRY(add_standalone(bundle, OWN_SOLUTION, "solution.c", puzzle, error));
  FOR_EACH (result, fitting->results)
    if (result->folder) add_submission(result, bundle);
  add_settings(export, bundle);
  return STATUS_OK;
}
