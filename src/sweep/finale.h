// The last step for a program that has passed: one run of a whole file, as a judge would make it.
#pragma once

#include "sweep/record.h"

// These set sweep->timing, unless the run would take long.

// Times the first hard boards among the sweep's cases.
rollmaze_status time_hard_cases(struct sweep *sweep, struct pace pace);

// Runs the start of the user's input in one piece. The sweep's batches may have parted a case from
// the earlier one that its fault needs, so this can still give a finding.
rollmaze_status run_input_whole(struct recorder *recorder, struct pace pace, struct batch *head);
