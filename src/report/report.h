// report.json, in format 1. docs/reports.md describes it.
#pragma once

#include <jansson.h>

#include "judge/costliest.h"
#include "report/plan.h"

#define REPORT_FILE "report.json"
#define FAILURE_STEM "failure-" // and a number make the name of a finding's folder

// Start from {0}. Saving copies the last three fields into the JSON.
struct report {
  json_t *json, *failures; // the second is part of the first
  struct range range;      // of the whole sweep
  struct shard shard;
  bool is_merged;

  uint64_t cases; // how many cases have been checked, from the start of its range
  double seconds;
  bool complete;
};

// One of the failures. Its string belongs to the report.
struct report_entry {
  enum verdict verdict;
  uint64_t number;
  const char *dir; // a plain name, or NULL
  bool is_shrunk;
};

void report_new(struct report *report, const struct plan *plan);

// Anything but a sound report is STATUS_BAD_INPUT, and a folder that has none is STATUS_END.
enum status report_parse(struct report *report, const char *bytes, size_t size,
                         struct rollmaze_error *error);
enum status report_load(struct report *report, const char *folder, struct rollmaze_error *error);

void report_write(struct report *report, struct text *out);
enum status report_save(struct report *report, const char *folder, struct rollmaze_error *error);
void report_free(struct report *report);

// Of the release that wrote it.
const char *report_version(const struct report *report);

static inline bool is_same_release(const struct report *a, const struct report *b) {
  return strcmp(report_version(a), report_version(b)) == 0;
}

// The first field that shows two reports to be of different sweeps, or NULL. Shards of one sweep
// do not differ.
const char *report_difference(const struct report *a, const struct report *b);

static inline size_t report_entry_count(const struct report *report) {
  return json_array_size(report->failures);
}
struct report_entry report_entry(const struct report *report, size_t index);

// NULL for a failure of one of the sweep's numbered cases.
const char *report_entry_family(const struct report *report, size_t index);

// Whether it has a failure of the same case, with the same verdict.
bool report_lists(const struct report *report, const struct finding *finding);

// These add a failure: a new one, or a copy of another report's. `folder` is the path of its files,
// which its command will read, or NULL if it has none. The first returns its index.
size_t report_add(struct report *report, const struct plan *plan, const struct finding *finding,
                  const char *folder);
void report_adopt(struct report *report, const struct report *from, size_t index,
                  const char *folder);

// A presentation error stays the last of the failures. This removes it, if it has no folder.
void report_drop_listed_spacing(struct report *report);

// Makes a new report take the place of another release's in `folder`, and keep all that it says.
void report_succeed(struct report *report, const struct report *earlier, const char *folder);

static inline const char *costliest_file_name(enum resource resource) {
  return resource == TIME ? "slowest.in" : "most-memory.in";
}

// What the costliest case has taken, or 0; and the name of its file, or NULL if it has none.
double report_most_used(const struct report *report, enum resource resource);
const char *report_costliest_file(const struct report *report, enum resource resource);
void report_set_costliest(struct report *report, enum resource resource, double amount,
                          bool has_file);

// What the sanitizers say of a program whose answers are right.
void report_set_warning(struct report *report, const char *warning);

// Null for NULL; bytes that are not UTF-8 are replaced.
json_t *json_text(const char *text);

// Empty if the object has no such field.
static inline const char *string_in(const json_t *object, const char *key) {
  const char *string = json_string_value(json_object_get(object, key));
  return string ? string : "";
}

// Appends it with a line break, by Jansson's flags. Those of JSON_FILE are for every file of
// rollmaze's.
#define JSON_FILE(digits) (JSON_INDENT(2) | JSON_REAL_PRECISION(digits))
void write_json(const json_t *json, size_t flags, struct text *out);
