#include "report/merge.h"

#include <inttypes.h>

#include "base/list.h"
#include "os/file.h"
#include "os/memory.h"

struct shard_report {
  const char *folder;
  struct report report;
};

// Set `merge`, and the rest to 0.
struct merger {
  struct merge *merge;
  LIST_OF(struct shard_report) parts; // those that count: of one sweep, in order, each shard once
  json_t *summary;                    // of the rest, for the "merged" field of the report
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
  if (!merger->parts.count) return true;
  const char *field = report_difference(&merger->parts.items->report, &part->report);
  if (field)
    note(merger, "%s is mismatched: it differs from %s in its %s", part->folder,
         merger->parts.items->folder, field);
  FOR_EACH (other, merger->parts) {
    if (field || number_of(other) != number_of(part)) continue;
    note(merger, "%s is mismatched: it repeats shard %" PRIu64 ", which is in %s", part->folder,
         number_of(part), other->folder);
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
    LIST_ADD(merger->parts, part);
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
  uint64_t of = MAX(merger->parts.items->report.shard.count, 1), next = 1;
  LIST_SORT(merger->parts, by_number);
  FOR_EACH (part, merger->parts) {
    list_missing(merger, next, number_of(part), of);
    list_unfinished(merger, part, of);
    next = number_of(part) + 1;
  }
  list_missing(merger, next, of + 1, of);
  json_object_set_new(merger->summary, "shards", json_integer((json_int_t)of));
}

// The first report sets the sweep.
static enum status load_parts(struct merger *merger) {
  merger->summary = json_pack("{sns[]s[]s[]}", "shards", "missing", "unfinished", "mismatched");

  for (char *const *folder = merger->merge->folders; *folder; folder++)
    TRY(load_part(merger, *folder));
  return STATUS_OK;
}

// The head of the first shard's report, with the totals of them all.
static void start_report(struct merger *merger) {
  struct report *report = &merger->merge->report;
  const struct report *first = &merger->parts.items->report;
  json_t *json = json_copy(first->json);
  *report = (struct report){.json = json, .range = first->range, .is_merged = true};
  report->complete = !merger->has_gap;
  FOR_EACH (part, merger->parts) {
    report->cases += part->report.cases;
    report->seconds += part->report.seconds;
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
    const struct path input = path_format("%s/%s/min.in", merge->out.path.text, entry.dir);
    TRY(status_from_errno(digest_file(input.text, &digest), "read", input.text, &merge->error));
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

  struct path to;
  if (entry.dir) {
    to = out_finding_path(&merge->out, ++merger->folders);
    TRY(out_copy_finding(to.text, path_in(part->folder, entry.dir).text, &merge->error));
  }
  report_adopt(report, &part->report, index, entry.dir ? to.text : NULL);
  return add_to_group(merger, report_entry(report, report_entry_count(report) - 1));
}

static bool is_among_inputs(const struct merge *merge) {
  for (char *const *folder = merge->folders; *folder; folder++)
    if (name_same_file(merge->out.path.text, *folder)) return true;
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
  SCOPED(report) earlier = {0};
  struct report stand_in = merge->report;
  stand_in.complete = false;
  TRY(load_earlier_merge(merge, &earlier));
  TRY(report_save(&stand_in, merge->out.path.text, &merge->error));
  out_remove_findings(&merge->out, &earlier);
  return STATUS_OK;
}

static enum status join_failures(struct merger *merger, unsigned verdicts) {
  FOR_EACH (part, merger->parts)
    for (size_t i = 0; i < report_entry_count(&part->report); i++)
      if (report_entry(&part->report, i).verdict & verdicts) TRY(join_failure(merger, part, i));
  return STATUS_OK;
}

static enum status join_costliest(const struct merger *merger, enum resource resource) {
  struct merge *merge = merger->merge;
  const struct shard_report *best = merger->parts.items;
  FOR_EACH (part, merger->parts)
    if (report_most_used(&part->report, resource) > report_most_used(&best->report, resource))
      best = part;
  const double amount = report_most_used(&best->report, resource);
  const char *name = report_costliest_file(&best->report, resource);
  SCOPED(text) input = {0};
  if (name && !file_load(path_in(best->folder, name).text, INT32_MAX, &input))
    return out_save_costliest(&merge->out, &merge->report, resource, amount, &input, &merge->error);
  report_set_costliest(&merge->report, resource, amount, false);
  return STATUS_OK;
}

static void merger_free(struct merger *merger) {
  FOR_EACH (part, merger->parts) report_free(&part->report);
  LIST_FREE(merger->parts);
  json_decref(merger->summary);
}

enum status merge_run(struct merge *merge, const char *folder) {
  SCOPED(merger) merger = {.merge = merge};
  TRY(load_parts(&merger));
  if (!merger.parts.count)
    return error_set(&merge->error, STATUS_BAD_INPUT, "there is no report to merge");
  list_gaps(&merger);
  TRY(out_open(&merge->out, folder, &merge->error));
  start_report(&merger);
  TRY(clear_earlier_merge(merge));
  TRY(join_failures(&merger, ~(unsigned)SPACING));
  TRY(join_failures(&merger, SPACING));
  for (enum resource resource = 0; resource < RESOURCES; resource++)
    TRY(join_costliest(&merger, resource));
  return report_save(&merge->report, merge->out.path.text, &merge->error);
}

void merge_close(struct merge *merge) {
  free(merge->groups);
  report_free(&merge->report);
  out_close(&merge->out);
}
