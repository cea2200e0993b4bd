// The reports that a merge is given, sorted into those that count and those that do not.
#pragma once

#include "report/report.h"

struct part {
  const char *folder;
  struct report report;
};

// Set `note`, and the rest to 0.
struct shards {
  void (*note)(const char *message);
  struct part *parts; // of one sweep, in order, each shard once
  size_t count;
  json_t *summary; // the "merged" field of a report
  bool is_whole, has_mismatch;
};

// `folders` ends with NULL. The first report sets the sweep; it is an error if there is none.
rollmaze_status shards_load(struct shards *shards, char *const *folders,
                            struct rollmaze_error *error);
void shards_free(struct shards *shards);
