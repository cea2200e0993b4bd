#include "report/merge.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/file.h"
#include "os/memory.h"

struct shard_report {
  const char *folder;
  struct report report;
};

// Set `merge`, and the rest to 0.
struct merger {
  struct merge *merge;
  struct shard_report *parts; // those that count: of one sweep, in order, each shard once
  size_t count;
  json_t *summary; // of the rest, for the "merged" field of the report
  bool has_gap;

  json_t *groups; // as merge->groups
  size_t folders;
  unsigned non_fatal_seen;
};

PRINTF_LIKE(2, 3) static void note(const struct merger *merger, const char *format, ...) {
  char message[2 * PATH_MAX];
  FORMAT_INTO(message, sizeof message, format);
  merger->merge->note(message);
}

// Adds to one of the summary's lists.
static void list(struct merger *merger, const char *key, json_t *item) {
  merger->has_gap = true;
  json_array_append_new(json_object_get(merger->summary, key), item);
}

// A sweep that was not split counts as shard 1 of 1.
static uint64_t number_of(const struct shard_report *part) {
  return MAX(part->report.shard.number, 1);
}

static bool belongs(const struct merger *merger, const struct shard_report *part) {
  if (!merger->count) return true;
  const char *field = report_difference(&merger->parts[0].report, &part->report);
  if (field)
    note(merger, "%s is mismatched: it differs from %s in its %s", part->folder,
         merger->parts[0].folder, field);
  for (size_t i = 0; i < merger->count && !field; i++) {
    if (number_of(&merger->parts[i]) != number_of(part)) continue;
    note(merger, "%s is mismatched: it repeats shard %" PRIu64 ", which is in %s", part->folder,
         number_of(part), merger->parts[i].folder);
    return false;
  }
  return !field;
}

static enum status load_part(struct merger *merger, const char *folder) {
  struct rollmaze_error *error = &merger->merge->error;
  struct shard_report part = {.folder = folder};
  enum status status = report_load(&part.report, folder, error);
  if (status == STATUS_END) {
    note(merger, "%s holds no report", folder);
    return STATUS_OK;
  }
  if (status == STATUS_BAD_INPUT)
    note(merger, "%s", error->message);
  else if (status)
    return status;

  if (!status && !part.report.is_merged && belongs(merger, &part)) {
    merger->parts[merger->count++] = part;
    return STATUS_OK;
  }
  if (part.report.is_merged) { // a wildcard easily takes in the last merge
    note(merger, "%s holds a merged report, and is left out", folder);
  } else {
    merger->merge->has_mismatch = true;
    list(merger, "mismatched", json_text(folder));
  }
  report_free(&part.report);
  return STATUS_OK;
}

// Shards from `first` up to, but not including, `end`.
static void list_missing(struct merger *merger, uint64_t first, uint64_t end, uint64_t of) {
  if (end == first + 1) note(merger, "shard %" PRIu64 "/%" PRIu64 " is missing", first, of);
  if (end > first + 1)
    note(merger, "shards %" PRIu64 "/%" PRIu64 " to %" PRIu64 "/%" PRIu64 " are missing", first, of,
         end - 1, of);
  for (; first < end; first++) list(merger, "missing", json_integer((json_int_t)first));
}

static void list_unfinished(struct merger *merger, const struct shard_report *part, uint64_t of) {
  if (part->report.complete) return;
  note(merger,
       "shard %" PRIu64 "/%" PRIu64 " in %s is unfinished: it has checked %" PRIu64 " case%s",
       number_of(part), of, part->folder, part->report.cases, plural(part->report.cases));
  list(merger, "unfinished", json_integer((json_int_t)number_of(part)));
}

static int by_number(const void *a, const void *b) {
  return (number_of(a) > number_of(b)) - (number_of(a) < number_of(b));
}

static void list_gaps(struct merger *merger) {
  uint64_t of = MAX(merger->parts[0].report.shard.count, 1), next = 1;
  qsort(merger->parts, merger->count, sizeof *merger->parts, by_number);
  for (const struct shard_report *part = merger->parts; part < merger->parts + merger->count;
       part++) {
    list_missing(merger, next, number_of(part), of);
    list_unfinished(merger, part, of);
    next = number_of(part) + 1;
  }
  list_missing(merger, next, of + 1, of);
  json_object_set_new(merger->summary, "shards", json_integer((json_int_t)of));
}

// The first report sets the sweep; it is an error if there is none.
static enum status load_parts(struct merger *merger) {
  char *const *folders = merger->merge->folders;
  size_t count = 0;
  while (folders[count]) count++;
  merger->parts = allocate(count, sizeof *merger->parts);
  merger->summary = json_pack("{sns[]s[]s[]}", "shards", "missing", "unfinished", "mismatched");

  for (size_t i = 0; i < count; i++) {
    enum status status = load_part(merger, folders[i]);
    if (status) return status;
  }
  if (!merger->count)
    return error_set(&merger->merge->error, STATUS_BAD_INPUT, "there is no report to merge");
  list_gaps(merger);
  return STATUS_OK;
}

// The head of the first shard's report, with the totals of them all.
static void start_report(struct merger *merger) {
  struct report *report = &merger->merge->report;
  const struct report *first = &merger->parts[0].report;
  json_t *json = json_copy(first->json);
  *report = (struct report){.json = json, .range = first->range, .is_merged = true};
  report->complete = !merger->has_gap;
  for (size_t i = 0; i < merger->count; i++) {
    report->cases += merger->parts[i].report.cases;
    report->seconds += merger->parts[i].report.seconds;
  }
  for (enum resource resource = 0; resource < RESOURCES; resource++)
    report_set_costliest(report, resource, 0, false);
  json_object_set_new(json, "version", json_text(rollmaze_version()));
  json_object_set_new(json, "shard", json_null());
  json_object_set_new(json, "failures", report->failures = json_array());
  json_object_set(json, "merged", merger->summary);
  json_object_set_new(json, "groups", merger->groups = json_array());
}

static void add_group(struct merger *merger, struct report_entry entry, uint64_t digest) {
  struct merge *merge = merger->merge;
  merge->groups = reallocate(merge->groups, merge->group_count + 1, sizeof *merge->groups);
  merge->groups[merge->group_count++] = (struct failure_group){.first = entry, .digest = digest};
  json_array_append_new(merger->groups,
                        json_pack("{sssosbs[]}", "verdict", verdict_code(entry.verdict), "dir",
                                  json_text(entry.dir), "shrunk", entry.is_shrunk, "cases"));
}

static enum status add_to_group(struct merger *merger, struct report_entry entry) {
  struct merge *merge = merger->merge;
  uint64_t digest = 0;
  if (entry.is_shrunk && entry.dir) {
    struct path input;
    path_format(&input, "%s/%s/min.in", merge->out.path.text, entry.dir);
    enum status status =
        status_from_errno(digest_file(input.text, &digest), "read", input.text, &merge->error);
    if (status) return status;
  }
  size_t i = 0;
  while (i < merge->group_count &&
         (merge->groups[i].first.verdict != entry.verdict || merge->groups[i].digest != digest))
    i++;
  if (i == merge->group_count) add_group(merger, entry, digest);
  json_array_append_new(json_object_get(json_array_get(merger->groups, i), "cases"),
                        json_integer((json_int_t)entry.number));
  merge->groups[i].count++;
  return STATUS_OK;
}

// Each shard reports a non-fatal verdict once. Only the first is kept, as in a sweep that was not
// split.
static enum status join_failure(struct merger *merger, const struct shard_report *part,
                                size_t index) {
  struct merge *merge = merger->merge;
  struct report *report = &merge->report;
  struct report_entry entry = report_entry(&part->report, index);
  if (entry.verdict & merger->non_fatal_seen) return STATUS_OK;
  merger->non_fatal_seen |= entry.verdict & NON_FATAL;

  struct path from, to;
  if (entry.dir) {
    to = out_finding_path(&merge->out, ++merger->folders);
    enum status status = status_from_errno(path_format(&from, "%s/%s", part->folder, entry.dir),
                                           "read", part->folder, &merge->error);
    if (!status) status = out_copy_finding(to.text, from.text, &merge->error);
    if (status) return status;
  }
  report_adopt(report, &part->report, index, entry.dir ? to.text : NULL);
  return add_to_group(merger, report_entry(report, report_entry_count(report) - 1));
}

static bool is_among_inputs(const struct merge *merge) {
  struct stat out, input;
  if (stat(merge->out.path.text, &out) != 0) return false;
  for (char *const *folder = merge->folders; *folder; folder++)
    if (stat(*folder, &input) == 0 && is_same_file(&out, &input)) return true;
  return false;
}

// An input whose report is empty is a shard that has yet to be run again.
static enum status load_earlier_merge(struct merge *merge, struct report *earlier) {
  enum status status = out_load(&merge->out, earlier, &merge->error);
  if (status && status != STATUS_END) return status;
  if (status ? merge->out.may_have_leftovers && is_among_inputs(merge) : !earlier->is_merged)
    return error_set(&merge->error, STATUS_BAD_INPUT,
                     "%.180s holds a sweep; give --out another folder", merge->out.path.text);
  return STATUS_OK;
}

// An empty, incomplete report stands in meanwhile, so that none ever names the wrong files.
static enum status clear_earlier_merge(struct merge *merge) {
  struct report earlier = {0};
  bool is_complete = merge->report.complete;
  merge->report.complete = false;
  enum status status = load_earlier_merge(merge, &earlier);
  if (!status) status = report_save(&merge->report, merge->out.path.text, &merge->error);
  if (!status) out_remove_findings(&merge->out, &earlier);
  merge->report.complete = is_complete;
  report_free(&earlier);
  return status;
}

static enum status join_failures(struct merger *merger, unsigned verdicts) {
  enum status status = STATUS_OK;
  for (const struct shard_report *part = merger->parts; part < merger->parts + merger->count;
       part++)
    for (size_t i = 0; i < report_entry_count(&part->report) && !status; i++)
      if (report_entry(&part->report, i).verdict & verdicts) status = join_failure(merger, part, i);
  return status;
}

static enum status join_costliest(const struct merger *merger, enum resource resource) {
  struct merge *merge = merger->merge;
  const struct shard_report *best = merger->parts;
  for (const struct shard_report *part = best; part < merger->parts + merger->count; part++)
    if (report_most_used(&part->report, resource) > report_most_used(&best->report, resource))
      best = part;
  const double amount = report_most_used(&best->report, resource);
  const char *name = report_costliest_file(&best->report, resource);
  struct path path;
  struct text input = {0};
  enum status status = STATUS_OK;
  if (name && !path_format(&path, "%s/%s", best->folder, name) &&
      !file_load(path.text, INT32_MAX, &input))
    status =
        out_save_costliest(&merge->out, &merge->report, resource, amount, &input, &merge->error);
  else
    report_set_costliest(&merge->report, resource, amount, false);
  text_free(&input);
  return status;
}

static enum status join(struct merger *merger) {
  struct merge *merge = merger->merge;
  start_report(merger);
  enum status status = clear_earlier_merge(merge);
  if (!status) status = join_failures(merger, ~(unsigned)SPACING);
  if (!status) status = join_failures(merger, SPACING);
  for (enum resource resource = 0; resource < RESOURCES && !status; resource++)
    status = join_costliest(merger, resource);
  return status ? status : report_save(&merge->report, merge->out.path.text, &merge->error);
}

enum status merge_run(struct merge *merge, const char *folder) {
  struct merger merger = {.merge = merge};
  enum status status = load_parts(&merger);
  if (!status) status = out_open(&merge->out, folder, &merge->error);
  if (!status) status = join(&merger);
  for (size_t i = 0; i < merger.count; i++) report_free(&merger.parts[i].report);
  free(merger.parts);
  json_decref(merger.summary);
  return status;
}

void merge_close(struct merge *merge) {
  free(merge->groups);
  report_free(&merge->report);
  out_close(&merge->out);
}
