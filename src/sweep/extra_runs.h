// The runs of a sweep besides those of its numbered cases. Once those have passed come each extreme
// case alone, the same under the sanitizers, and a whole file at once, as a judge would run it. A
// program that gets through few cases also has some that expose mistakes. A failure among any of
// them is recorded like any other.
#pragma once

#include "sweep/case_stream.h"
#include "sweep/extreme_cases.h"
#include "sweep/recorder.h"

// Set the first two fields and the rest to 0, and free the tester. It must last as long as the
// history, whose cases point to the options in `extremes`.
struct extra_runs {
  struct sweep *sweep;
  struct recorder *recorder;
  struct tester tester;

  struct extreme_cases extremes;
  struct gen_options exposing; // its family is NULL until those cases have been run
  bool has_cases_left;         // a finding stopped it among the extreme cases
};

// Call it before the numbered cases. If even the smallest case is slow, the exposing ones come now.
enum status extra_runs_open(struct extra_runs *runs, struct batch_sizer sizer);

// Makes the runs that the plan calls for, and sets sweep->timing. The cause of a failure is in
// sweep->error.
enum status extra_runs_close(struct extra_runs *runs, struct batch_sizer sizer,
                             struct case_stream *stream);

// Records each verdict of the history that no finding accounts for.
enum status extra_runs_review_history(struct extra_runs *runs, struct batch_sizer sizer);
