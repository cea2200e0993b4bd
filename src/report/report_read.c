// Reads stored reports, and trusts nothing in them. Fields that it does not know are kept.
#include "os/file.h"
#include "os/folder.h"
#include "report/report.h"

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
  static const char stem[] = FAILURE_STEM;
  if (!name || strncmp(name, stem, sizeof stem - 1) != 0) return false;
  const char *number = name + sizeof stem - 1;
  return *number && !number[strspn(number, "0123456789")];
}

struct entry report_entry(const struct report *report, size_t index) {
  const json_t *json = json_array_get(report->failures, index);
  const char *code = json_string_value(json_object_get(json, "verdict"));
  const char *detail = json_string_value(json_object_get(json, "detail"));
  bool is_slight = json_is_true(json_object_get(json, "answers_right"));
  return (struct entry){code ? verdict_coded(code, is_slight) : 0, count_in(json, "case"),
                        json_string_value(json_object_get(json, "dir")), detail ? detail : "",
                        json_is_true(json_object_get(json, "shrunk"))};
}

static bool read_failures(struct report *report) {
  report->failures = json_object_get(report->json, "failures");
  for (size_t i = 0; i < report_entry_count(report); i++) {
    struct entry entry = report_entry(report, i);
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

rollmaze_status report_parse(struct report *report, const char *bytes, size_t size,
                             struct rollmaze_error *error) {
  json_error_t fault;
  errno = 0; // Jansson names a lack of memory only here and there
  *report = (struct report){.json = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault)};
  if (errno == ENOMEM) return error_no_memory(error);
  if (!report->json) {
    error_set(error, ROLLMAZE_BAD_INPUT, "%s", fault.text);
    error->place = (struct place){(uint64_t)MAX(fault.line, 1), (uint64_t)MAX(fault.column, 1)};
    return error->status;
  }
  uint64_t format = count_in(report->json, "format");
  if (format > 1) return error_set(error, ROLLMAZE_BAD_INPUT, "it is in a later version's format");
  const char *field = format ? read_fields(report) : "format";
  if (!field) return ROLLMAZE_OK;
  return error_set(error, ROLLMAZE_BAD_INPUT, "its field \"%s\" is missing or makes no sense",
                   field);
}

static rollmaze_status name_the_file(const char *path, struct rollmaze_error *error) {
  struct rollmaze_error cause = *error;
  if (!cause.place.line)
    return error_set(error, cause.status, "%.150s: %.100s", path, cause.message);
  return error_set(error, cause.status, "%.130s:%d:%d: %.100s", path, (int)cause.place.line,
                   (int)cause.place.column, cause.message);
}

// What a power cut leaves of a file that had not reached the disk: nothing, or zeros.
static bool is_blank(const struct text *text) {
  for (size_t i = 0; i < text->size; i++)
    if (text->bytes[i]) return false;
  return true;
}

rollmaze_status report_load(struct report *report, const char *folder,
                            struct rollmaze_error *error) {
  struct path path;
  struct text text = {0};
  int cause = path_format(&path, "%s/" REPORT_FILE, folder);
  if (!cause) cause = file_load(path.text, MAX_REPORT_BYTES, &text);
  rollmaze_status status = cause == ENOENT || cause == ENOTDIR || (!cause && is_blank(&text))
                               ? ROLLMAZE_END
                               : status_of(cause, "read", path.text, error);
  if (!status) status = report_parse(report, text.bytes, text.size, error);
  text_free(&text);
  if (status) report_free(report);
  return status == ROLLMAZE_BAD_INPUT ? name_the_file(path.text, error) : status;
}

const char *report_difference(const struct report *a, const struct report *b) {
  static const char *const fields[] = {"puzzle", "input",   "seed",    "generator",
                                       "range",  "command", "program", "limits"};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    json_t *ours = json_object_get(a->json, fields[i]),
           *theirs = json_object_get(b->json, fields[i]);
    if (ours != theirs && !json_equal(ours, theirs)) return fields[i];
  }
  return a->shard.count == b->shard.count ? NULL : "number of shards";
}
