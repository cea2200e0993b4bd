// A guided search of one program: what `fuzz` runs in place of a sweep's numbered cases.
//
// The build with feedback only raises suspects. A finding must show in the ordinary build, or as a
// write out of bounds under the sanitizers, and is then recorded as in any sweep.
#pragma once

#include "guided/builds.h"
#include "sweep/sweep.h"

// Set the first field, and the rest to 0.
struct campaign {
  const char *corpus; // a folder, or NULL for one beside the report

  struct guided_builds builds;
  struct forking forking;
  struct strings command;
  struct subject **subjects; // of the build with feedback, one for each job
  int subject_count;

  struct path corpus_path;
  size_t unconfirmed;                    // the suspects that were no finding
  struct text unreached;                 // as list_unreached_lines gives them
  struct rollmaze_error unreached_error; // if its status is set, they are not known
};

// It forks, so call it as solution_open is called. Close it after any status.
enum status campaign_open(struct campaign *campaign, struct solution *solution, int jobs,
                          struct rollmaze_error *error);

// As sweep_run.
enum status campaign_run(struct campaign *campaign, struct sweep *sweep);

void campaign_close(struct campaign *campaign);
