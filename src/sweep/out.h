// The folder that --out names: its lock, and the files of each finding.
#pragma once

#include "os/folder.h"
#include "sweep/report.h"

struct out {
  struct path path;
  int lock; // an open descriptor, or 0
};

// Makes the folder if need be, or for NULL a new one under rollmaze-out, and keeps other sweeps
// out of it.
rollmaze_status out_open(struct out *out, const char *folder, struct rollmaze_error *error);
void out_close(struct out *out);

// The report that the folder holds, as report_load gives it. Findings without one are refused.
rollmaze_status out_load(const struct out *out, struct report *report,
                         struct rollmaze_error *error);

// The path of the `number`th finding's folder.
struct path out_finding_path(const struct out *out, size_t number);

// These put a finding's folder in place whole or not at all: from evidence, whose answers the
// oracle gives, or as a copy of another.
rollmaze_status out_save_finding(const char *folder, struct evidence *evidence,
                                 struct rollmaze_error *error);
rollmaze_status out_copy_finding(const char *folder, const char *from,
                                 struct rollmaze_error *error);

// The case of evidence->smallest that a person should look at.
size_t evidence_focus(const struct evidence *evidence);
