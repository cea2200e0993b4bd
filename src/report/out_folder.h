// The folder that --out names: its lock, and the files of each finding.
//
// The folder may hold the user's own files too, even under the name of a finding. Those stay, and
// the finding takes the next free number. Only a folder that holds just what rollmaze writes for a
// finding is ever replaced, and only if the report there shows that rollmaze may have left it.
#pragma once

#include <sys/stat.h>

#include "os/folder.h"
#include "report/report.h"

struct out_folder {
  struct path path;
  int lock; // an open descriptor, or 0

  size_t last_number;      // the highest that a finding's folder has been given
  bool may_have_leftovers; // of a sweep or merge that was killed before it could record them
};

// Makes the folder if need be, or for NULL a new one under rollmaze-out, and keeps other sweeps
// out of it.
enum status out_open(struct out_folder *out, const char *folder, struct rollmaze_error *error);
void out_close(struct out_folder *out);

// The path of something in the folder. An open folder leaves room for any name of rollmaze's own.
static inline struct path out_path(const struct out_folder *out, const char *name) {
  return path_in(out->path.text, name);
}

// Notes a file that this process reads, so that no finding replaces it. Call it before out_load.
void out_protect_input(const struct stat *input);

// The report that the folder holds, as report_load gives it. Findings without one are refused.
enum status out_load(struct out_folder *out, struct report *report, struct rollmaze_error *error);

// Takes a path for the folder of a new finding, the `number`th.
struct path out_finding_path(struct out_folder *out, size_t number);

// Removes the folders of an earlier report's findings, and any leftovers.
void out_remove_findings(struct out_folder *out, const struct report *earlier);

// Saves the costliest case, and notes it in the report. A file of that name stays as it is, unless
// the report shows that it is rollmaze's own, and this process is not reading it.
enum status out_save_costliest(const struct out_folder *out, struct report *report,
                               enum resource resource, double amount, const struct text *input,
                               struct rollmaze_error *error);

// These put a finding's folder in place whole or not at all: from evidence, whose answers the
// oracle gives, or as a copy of all the regular files in another.
enum status out_save_finding(const char *folder, struct evidence *evidence,
                             struct rollmaze_error *error);
enum status out_copy_finding(const char *folder, const char *from, struct rollmaze_error *error);
