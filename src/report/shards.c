#include "report/shards.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/folder.h"

PRINTF_LIKE(2, 3) static void note(const struct shards *shards, const char *format, ...) {
  char message[2 * PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  shards->note(message);
}

// Adds to one of the summary's lists. False when memory runs out.
static bool list(struct shards *shards, const char *key, json_t *item) {
  shards->is_whole = false;
  return json_array_append_new(json_object_get(shards->summary, key), item) == 0;
}

// An unsharded sweep is the one shard of itself.
static uint64_t number_of(const struct part *part) { return MAX(part->report.shard.number, 1); }

static bool belongs(const struct shards *shards, const struct part *part) {
  if (!shards->count) return true;
  const char *field = report_difference(&shards->parts[0].report, &part->report);
  if (field)
    note(shards, "%s is mismatched: it differs from %s in its %s", part->folder,
         shards->parts[0].folder, field);
  for (size_t i = 0; i < shards->count && !field; i++) {
    if (number_of(&shards->parts[i]) != number_of(part)) continue;
    note(shards, "%s is mismatched: it repeats shard %" PRIu64 ", which is in %s", part->folder,
         number_of(part), shards->parts[i].folder);
    return false;
  }
  return !field;
}

static rollmaze_status load_part(struct shards *shards, const char *folder,
                                 struct rollmaze_error *error) {
  struct part part = {.folder = folder};
  rollmaze_status status = report_load(&part.report, folder, error);
  if (status == ROLLMAZE_END) {
    note(shards, "%s holds no report", folder);
    return ROLLMAZE_OK;
  }
  if (status == ROLLMAZE_BAD_INPUT)
    note(shards, "%s", error->message);
  else if (status)
    return status;

  if (!status && !part.report.is_merged && belongs(shards, &part)) {
    shards->parts[shards->count++] = part;
    return ROLLMAZE_OK;
  }
  bool is_merged = part.report.is_merged; // a wildcard easily takes in the last merge
  report_free(&part.report);
  if (is_merged) note(shards, "%s holds a merged report, and is left out", folder);
  shards->has_mismatch |= !is_merged;
  return is_merged || list(shards, "mismatched", json_text(folder)) ? ROLLMAZE_OK
                                                                    : error_no_memory(error);
}

// Shards from `first` up to, but not including, `end`.
static bool list_missing(struct shards *shards, uint64_t first, uint64_t end, uint64_t of) {
  if (end == first + 1) note(shards, "shard %" PRIu64 "/%" PRIu64 " is missing", first, of);
  if (end > first + 1)
    note(shards, "shards %" PRIu64 "/%" PRIu64 " to %" PRIu64 "/%" PRIu64 " are missing", first, of,
         end - 1, of);
  for (; first < end; first++)
    if (!list(shards, "missing", json_integer((json_int_t)first))) return false;
  return true;
}

static bool list_unfinished(struct shards *shards, const struct part *part, uint64_t of) {
  if (part->report.complete) return true;
  note(shards,
       "shard %" PRIu64 "/%" PRIu64 " in %s is unfinished: it has checked %" PRIu64 " cases",
       number_of(part), of, part->folder, part->report.cases);
  return list(shards, "unfinished", json_integer((json_int_t)number_of(part)));
}

static int by_number(const void *a, const void *b) {
  return (number_of(a) > number_of(b)) - (number_of(a) < number_of(b));
}

static bool list_gaps(struct shards *shards) {
  uint64_t of = MAX(shards->parts[0].report.shard.count, 1), next = 1;
  qsort(shards->parts, shards->count, sizeof *shards->parts, by_number);
  for (const struct part *part = shards->parts; part < shards->parts + shards->count; part++) {
    if (!list_missing(shards, next, number_of(part), of) || !list_unfinished(shards, part, of))
      return false;
    next = number_of(part) + 1;
  }
  return list_missing(shards, next, of + 1, of) &&
         json_object_set_new(shards->summary, "shards", json_integer((json_int_t)of)) == 0;
}

rollmaze_status shards_load(struct shards *shards, char *const *folders,
                            struct rollmaze_error *error) {
  size_t count = 0;
  while (folders[count]) count++;
  shards->is_whole = true;
  shards->parts = calloc(count + 1, sizeof *shards->parts);
  shards->summary = json_pack("{sns[]s[]s[]}", "shards", "missing", "unfinished", "mismatched");
  if (!shards->parts || !shards->summary) return error_no_memory(error);
  for (size_t i = 0; i < count; i++) {
    rollmaze_status status = load_part(shards, folders[i], error);
    if (status) return status;
  }
  if (!shards->count) return error_set(error, ROLLMAZE_BAD_INPUT, "there is no report to merge");
  return list_gaps(shards) ? ROLLMAZE_OK : error_no_memory(error);
}

void shards_free(struct shards *shards) {
  for (size_t i = 0; i < shards->count; i++) report_free(&shards->parts[i].report);
  free(shards->parts);
  json_decref(shards->summary);
}
