// Writing comes first in this file, and then reading. The reader trusts nothing in a stored report,
// and keeps the fields that it does not know.
#include "report/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/phrase.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/folder.h"

json_t *json_text(const char *text) {
  if (!text) return json_null();
  SCOPED(text) valid = {0};
  text_add_utf8(&valid, text, strlen(text));
  return json_string(text_string(&valid));
}

static json_t *json_count(uint64_t count) {
  return count ? json_integer((json_int_t)count) : json_null();
}

static json_t *json_range(struct range range) {
  return json_pack("{sIso}", "first", (json_int_t)range.first, "last",
                   json_count(range.count ? range.first + range.count - 1 : 0));
}

static json_t *json_digest(uint64_t digest) {
  return json_text(digest ? digest_as_text(digest).text : NULL);
}

static json_t *json_seed(const struct plan *plan) {
  return json_text(plan->input ? NULL : phrase("%" PRIu64, plan->gen.seed).text);
}

// As --size takes it, or empty if there is none.
static struct phrase size_name(const struct gen_options *gen) {
  if (!gen || !gen->largest.x) return (struct phrase){""};
  return phrase("%dx%d..%dx%d", gen->smallest.x, gen->smallest.y, gen->largest.x, gen->largest.y);
}

static json_t *json_size(const struct gen_options *gen) {
  return gen->largest.x ? json_text(size_name(gen).text) : json_null();
}

static json_t *json_generator(const struct plan *plan) {
  const struct gen_options *gen = &plan->gen;
  if (plan->input) return json_null();
  return json_pack("{sosososbso}", "family", json_text(gen->family), "size", json_size(gen),
                   "density",
                   gen->density == ANY_DENSITY ? json_null() : json_integer(gen->density),
                   "solvable", gen->solvable, "map", json_text(gen->map));
}

static json_t *json_file(const char *path, uint64_t digest) {
  if (!path) return json_null();
  return json_pack("{soso}", "file", json_text(path), "digest", json_digest(digest));
}

static json_t *json_shard(const struct plan *plan) {
  if (!plan->shard.count) return json_null();
  return json_pack("{sososo}", "number", json_count(plan->shard.number), "of",
                   json_count(plan->shard.count), "range",
                   json_range(shard_range(plan->range, plan->shard)));
}

static json_t *json_command(const struct program_choice *program) {
  if (program->source) return json_pack("[o]", json_text(program->source));
  if (!program->command) return json_null();
  json_t *words = json_array();
  for (char *const *word = program->command; *word; word++)
    json_array_append_new(words, json_text(*word));
  return words;
}

static json_t *json_program(const struct plan *plan) {
  if (!plan_has_program(plan)) return json_null();
  return json_pack("{sbsosbsoso*}", "source", plan->program.source != NULL, "flags",
                   json_text(plan->program.flags), "sanitize", plan->program.sanitize, "digest",
                   json_digest(plan->program_digest), "sandbox",
                   plan->program.sandbox ? json_true() : NULL);
}

static json_t *json_limits(struct limits limits) {
  return json_pack("{sfsssososo*}", "seconds", limits.seconds, "spacing",
                   spacing_name(limits.spacing), "memory_mib", json_count(limits.memory_mib),
                   "batch", json_count(limits.batch), "file_seconds",
                   limits.file_seconds > 0 ? json_real(limits.file_seconds) : NULL);
}

static void set(json_t *object, const char *key, json_t *value) {
  json_object_set_new(object, key, value);
}

static void set_progress(const struct report *report) {
  double milliseconds = (double)(int64_t)(report->seconds * 1000);
  set(report->json, "cases", json_integer((json_int_t)report->cases));
  set(report->json, "seconds", json_real(milliseconds / 1000));
  set(report->json, "complete", json_boolean(report->complete));
}

void report_new(struct report *report, const struct plan *plan) {
  json_t *json = json_object();
  *report = (struct report){.json = json, .range = plan->range, .shard = plan->shard};
  set(json, "format", json_integer(1));
  set(json, "version", json_text(rollmaze_version()));
  set(json, "puzzle", json_text(plan->puzzle->name));
  set(json, "puzzle_file", json_file(plan->puzzle->file, plan->puzzle->digest));
  set(json, "seed", json_seed(plan));
  set(json, "generator", json_generator(plan));
  set(json, "input", json_file(plan->input, plan->input_digest));
  set(json, "range", json_range(plan->range));
  set(json, "shard", json_shard(plan));
  set(json, "command", json_command(&plan->program));
  set(json, "program", json_program(plan));
  if (plan->is_guided) set(json, "guided", json_true());
  if (plan->engine) set(json, "engine", json_text(plan->engine->name));
  set(json, "limits", json_limits(plan->limits));
  set_progress(report);
  set(json, "failures", report->failures = json_array());
}

const char *report_entry_family(const struct report *report, size_t index) {
  const char *family = string_in(json_array_get(report->failures, index), "family");
  return *family ? family : NULL;
}

// Another release may have generated another case under the same number.
bool report_lists(const struct report *report, const struct finding *finding) {
  bool has_input = json_is_object(json_object_get(report->json, "input"));
  const char *family = finding->gen ? finding->gen->family : "";
  for (size_t i = 0; i < report_entry_count(report); i++) {
    const json_t *json = json_array_get(report->failures, i);
    struct report_entry entry = report_entry(report, i);
    if (entry.number == finding->number && entry.verdict == finding->verdict &&
        (has_input || !*string_in(json, "version")) &&
        strcmp(string_in(json, "family"), family) == 0 &&
        strcmp(string_in(json, "size"), size_name(finding->gen).text) == 0)
      return true;
  }
  return false;
}

static json_t *json_boards(struct slice slice) {
  json_t *boards = json_array();
  for (size_t i = 0; i < slice.count; i++) {
    struct point size = case_size(&slice.cases[i].c);
    json_array_append_new(boards, json_pack("{sisi}", "width", size.x, "height", size.y));
  }
  return boards;
}

static void set_evidence(json_t *entry, const struct plan *plan, const struct finding *finding,
                         const char *folder) {
  const struct evidence *evidence = finding->evidence;
  set(entry, "answers_right", json_boolean(finding->verdict & NON_FATAL));
  set(entry, "needs_earlier", json_boolean(needs_earlier_cases(finding)));
  set(entry, "flaky", json_boolean(evidence->is_flaky));
  set(entry, "shrunk", json_boolean(evidence->is_shrunk));
  set(entry, "boards", json_boards(slice_of(&evidence->smallest)));
  set(entry, "detail", json_text(evidence->outcome.detail));
  if (!folder) return;
  SCOPED(text) command = {0};
  plan_write_file_command(plan, finding, path_in(folder, "original.in").text,
                          evidence->original.count, &command);
  set(entry, "reproduce", json_text(command.bytes));
}

static bool ends_with_spacing(const struct report *report) {
  size_t count = report_entry_count(report);
  return count && report_entry(report, count - 1).verdict == SPACING;
}

void report_drop_listed_spacing(struct report *report) {
  size_t last = report_entry_count(report) - 1;
  if (ends_with_spacing(report) && !report_entry(report, last).dir)
    json_array_remove(report->failures, last);
}

size_t report_add(struct report *report, const struct plan *plan, const struct finding *finding,
                  const char *folder) {
  const struct evidence *evidence = finding->evidence;
  json_t *entry = json_object();
  set(entry, "verdict", json_text(verdict_code(finding->verdict)));
  set(entry, "case", json_count(finding->number));
  set(entry, "batch", json_range(finding->batch));
  set(entry, "dir", json_text(folder ? path_name(folder) : NULL));
  if (finding->gen) {
    set(entry, "family", json_text(finding->gen->family));
    set(entry, "size", json_size(finding->gen));
  }
  if (finding->is_whole_file) set(entry, "whole_file", json_true());
  if (finding->sanitized) set(entry, "needs_sanitizers", json_true());
  if (finding->is_unnumbered) set(entry, "from_shrinking", json_true());
  if (evidence) set_evidence(entry, plan, finding, folder);
  bool has_mistake = evidence && is_explained(&evidence->explanation);
  set(entry, "mistake", json_text(has_mistake ? evidence->explanation.sentence : NULL));
  if (has_mistake) set(entry, "mistake_cases", json_integer(evidence->explanation.cases));
  size_t index = report_entry_count(report) - ends_with_spacing(report);
  json_array_insert_new(report->failures, index, entry);
  return index;
}

const char *report_version(const struct report *report) {
  return string_in(report->json, "version");
}

void report_adopt(struct report *report, const struct report *from, size_t index,
                  const char *folder) {
  json_t *entry = json_deep_copy(json_array_get(from->failures, index));
  const char *old_command = string_in(json_array_get(from->failures, index), "reproduce");
  if (folder) set(entry, "dir", json_text(path_name(folder)));
  if (folder && *old_command) {
    SCOPED(text) command = {0};
    write_command_for_file(old_command, path_in(folder, "original.in").text, &command);
    set(entry, "reproduce", json_text(command.bytes));
  }
  if (!is_same_release(report, from) && !json_object_get(entry, "version"))
    set(entry, "version", json_text(report_version(from)));
  json_array_append_new(report->failures, entry);
}

void report_succeed(struct report *report, const struct report *earlier, const char *folder) {
  for (size_t i = 0; i < report_entry_count(earlier); i++) {
    const char *dir = report_entry(earlier, i).dir;
    report_adopt(report, earlier, i, dir ? path_in(folder, dir).text : NULL);
  }
  json_t *summary = json_copy(earlier->json);
  json_object_del(summary, "failures");
  set(report->json, "earlier", summary);
}

static const struct {
  const char *field, *unit;
  double per_unit;
} costliest[RESOURCES] = {{"slowest", "seconds", 1}, {"most_memory", "mib", 1 << 20}};

double report_most_used(const struct report *report, enum resource resource) {
  const json_t *entry = json_object_get(report->json, costliest[resource].field);
  return json_number_value(json_object_get(entry, costliest[resource].unit)) *
         costliest[resource].per_unit;
}

const char *report_costliest_file(const struct report *report, enum resource resource) {
  const json_t *entry = json_object_get(report->json, costliest[resource].field);
  const char *file = string_in(entry, "file");
  return strcmp(file, costliest_file_name(resource)) == 0 ? file : NULL;
}

void report_set_costliest(struct report *report, enum resource resource, double amount,
                          bool has_file) {
  const double rounded = (double)(int64_t)(amount / costliest[resource].per_unit * 1e6) / 1e6;
  if (amount <= 0)
    json_object_del(report->json, costliest[resource].field);
  else
    set(report->json, costliest[resource].field,
        json_pack("{sfss?}", costliest[resource].unit, rounded, "file",
                  has_file ? costliest_file_name(resource) : NULL));
}

void report_set_warning(struct report *report, const char *warning) {
  set(report->json, "sanitizer_warning", json_text(warning));
}

static int add_bytes(const char *bytes, size_t size, void *out) {
  text_add(out, bytes, size);
  return 0;
}

void write_json(const json_t *json, size_t flags, struct text *out) {
  json_dump_callback(json, add_bytes, out, flags);
  text_add_string(out, "\n");
}

void report_write(struct report *report, struct text *out) {
  set_progress(report);
  write_json(report->json, JSON_FILE(15), out);
}

enum status report_save(struct report *report, const char *folder, struct rollmaze_error *error) {
  SCOPED(text) text = {0};
  report_write(report, &text);
  return save_text(path_in(folder, REPORT_FILE).text, &text, error);
}

void report_free(struct report *report) {
  json_decref(report->json);
  *report = (struct report){0};
}

enum { MAX_REPORT_BYTES = 1 << 30 };

// 0 unless the field is a positive integer.
static uint64_t count_in(const json_t *object, const char *key) {
  return (uint64_t)MAX(json_integer_value(json_object_get(object, key)), 0);
}

static bool read_range(const json_t *json, struct range *range) {
  uint64_t first = count_in(json, "first"), last = count_in(json, "last");
  *range = (struct range){first, last ? last - first + 1 : 0};
  return first && (last >= first || json_is_null(json_object_get(json, "last")));
}

static bool read_shard(const json_t *json, struct report *report) {
  struct shard shard = report->shard =
      (struct shard){count_in(json, "number"), count_in(json, "of")};
  return json_is_null(json) || (shard.number && shard.number <= shard.count &&
                                shard.count <= MIN(report->range.count, MAX_SHARDS));
}

static bool read_progress(const json_t *json, struct report *report) {
  const json_t *cases = json_object_get(json, "cases");
  uint64_t planned = shard_range(report->range, report->shard).count;
  report->cases = (uint64_t)json_integer_value(cases);
  return json_is_integer(cases) && report->cases <= (planned ? planned : INT64_MAX);
}

// Merging copies from these folders, so a report must not be able to name any other.
static bool is_failure_dir(const char *name) {
  return name && skip_prefix(&name, FAILURE_STEM) && *name && !name[strspn(name, "0123456789")];
}

struct report_entry report_entry(const struct report *report, size_t index) {
  const json_t *json = json_array_get(report->failures, index);
  bool is_non_fatal = json_is_true(json_object_get(json, "answers_right"));
  return (struct report_entry){.verdict =
                                   verdict_from_code(string_in(json, "verdict"), is_non_fatal),
                               .number = count_in(json, "case"),
                               .dir = json_string_value(json_object_get(json, "dir")),
                               .is_shrunk = json_is_true(json_object_get(json, "shrunk"))};
}

static bool read_failures(struct report *report) {
  report->failures = json_object_get(report->json, "failures");
  for (size_t i = 0; i < report_entry_count(report); i++) {
    struct report_entry entry = report_entry(report, i);
    if (!entry.verdict || !entry.number || (entry.dir && !is_failure_dir(entry.dir))) return false;
  }
  return json_is_array(report->failures);
}

// The field that is missing or unsound, or NULL.
static const char *read_fields(struct report *report) {
  const json_t *json = report->json, *seconds = json_object_get(json, "seconds");
  const json_t *complete = json_object_get(json, "complete");
  report->is_merged = json_object_get(json, "merged") != NULL;
  report->seconds = json_number_value(seconds);
  report->complete = json_is_true(complete);
  if (!json_is_string(json_object_get(json, "puzzle"))) return "puzzle";
  if (!read_range(json_object_get(json, "range"), &report->range)) return "range";
  if (!read_shard(json_object_get(json, "shard"), report)) return "shard";
  if (!read_progress(json, report)) return "cases";
  if (!json_is_number(seconds) || report->seconds < 0 || report->seconds > 1e11) return "seconds";
  uint64_t planned = shard_range(report->range, report->shard).count;
  if (!json_is_boolean(complete) || (report->complete && report->cases < planned))
    return "complete";
  return read_failures(report) ? NULL : "failures";
}

enum status report_parse(struct report *report, const char *bytes, size_t size,
                         struct rollmaze_error *error) {
  json_error_t fault;

  *report = (struct report){.json = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault)};

  if (!report->json) {
    error_set(error, STATUS_BAD_INPUT, "%s", fault.text);
    error->place = (struct place){(uint64_t)MAX(fault.line, 1), (uint64_t)MAX(fault.column, 1)};
    return error->status;
  }
  uint64_t format = count_in(report->json, "format");
  if (format > 1) return error_set(error, STATUS_BAD_INPUT, "it is in a later version's format");
  const char *field = format ? read_fields(report) : "format";
  if (!field) return STATUS_OK;
  return error_set(error, STATUS_BAD_INPUT, "its field \"%s\" is missing or makes no sense", field);
}

static enum status name_the_file(const char *path, struct rollmaze_error *error) {
  struct rollmaze_error inner = *error;
  if (!inner.place.line)
    return error_set(error, inner.status, "%.150s: %.100s", path, inner.message);
  return error_set(error, inner.status, "%.130s:%d:%d: %.100s", path, (int)inner.place.line,
                   (int)inner.place.column, inner.message);
}

// What a power cut leaves of a file that had not reached the disk: nothing, or zeros.
static bool is_blank(const struct text *text) {
  for (size_t i = 0; i < text->size; i++)
    if (text->bytes[i]) return false;
  return true;
}

enum status report_load(struct report *report, const char *folder, struct rollmaze_error *error) {
  const struct path path = path_in(folder, REPORT_FILE);
  SCOPED(text) text = {0};
  int errnum = file_load(path.text, MAX_REPORT_BYTES, &text);
  if (errnum == ENOENT || errnum == ENOTDIR || (!errnum && is_blank(&text))) return STATUS_END;
  TRY(status_from_errno(errnum, "read", path.text, error));
  enum status status = report_parse(report, text.bytes, text.size, error);
  if (status) report_free(report);
  return status == STATUS_BAD_INPUT ? name_the_file(path.text, error) : status;
}

// Releases name their default family differently.
static bool is_mix(const json_t *family) {
  return json_is_string(family) && starts_with(json_string_value(family), "mix");
}

// `part` is a field within the field, or NULL for the whole of it.
static bool agree_in(const struct report *a, const struct report *b, const char *field,
                     const char *part) {
  json_t *x = json_object_get(a->json, field), *y = json_object_get(b->json, field);
  if (part) x = json_object_get(x, part), y = json_object_get(y, part);
  if (part && strcmp(part, "family") == 0 && is_mix(x) && is_mix(y)) return true;
  return x == y || json_equal(x, y);
}

// A puzzle's file may have another path on each machine, so only its digest is compared. Releases
// have their own default limits, sandboxes and digests of a puzzle, which users cannot match.
const char *report_difference(const struct report *a, const struct report *b) {
  static const struct {
    const char *field, *part;
    bool depends_on_release;
  } fields[] = {{"puzzle_file", "digest", true}, {"puzzle", NULL, false},
                {"input", NULL, false},          {"seed", NULL, false},
                {"generator", "family", false},  {"generator", "size", false},
                {"generator", "density", false}, {"generator", "solvable", false},
                {"generator", "map", false},     {"range", NULL, false},
                {"command", NULL, false},        {"program", "digest", false},
                {"program", "flags", false},     {"program", "sanitize", false},
                {"guided", NULL, false},         {"program", NULL, true},
                {"engine", NULL, false},         {"limits", NULL, true}};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    if ((!fields[i].depends_on_release || is_same_release(a, b)) &&
        !agree_in(a, b, fields[i].field, fields[i].part))
      return i ? fields[i].field : "puzzle file";
  return a->shard.count == b->shard.count ? NULL : "number of shards";
}
