# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the other files
# The timed runs. Programs take turns, a run each, so that a machine whose speed drifts treats them
# alike. Times are lists of seconds with commas: `start_ups`, `times` and `baseline_times`.
# The last are those of program 0 on another program's cases.

# A slow program stops early, though not before this many runs. On fewer microseconds of work than
# the last, program 0 cannot be timed well.
readonly LEAST_RUNS=2 START_UP_RUNS=9 LEAST_TO_TIME=5000

# hyperfine_median RUNS COMMAND FOLDER FILES: sets `seconds`, to nothing if a run failed.
# hyperfine 1.15 cannot redirect input without a shell of its own, whose cost it would only estimate.
hyperfine_median() {
  seconds=
  BENCH_COMMAND=$2 BENCH_FOLDER=$3 BENCH_FILES=$4 BENCH_OUTPUTS='' limited $(($1 * time_limit)) \
    hyperfine --shell none --style none --runs "$1" --command-name timed \
    --export-csv "$work/timing.csv" "sh -c '$LAUNCHER'" >/dev/null 2>"$work/errors"
  ((exit_status)) || { read -r _ && IFS=, read -r _ _ _ seconds _; } <"$work/timing.csv"
}

to_microseconds() { LC_ALL=C awk -v seconds="$1" 'BEGIN { printf "%d", seconds * 1e6 }'; }

# Start-up is the time for an input of no cases. A program that fails on that has none on record.
# Nor has any if the puzzle limits the cases in a file, for then starting is part of the job.
time_start_ups() {
  local i empty=$work/empty
  start_ups=() start_up_times=()
  mkdir -p "$empty"
  "$HELPER" cases --puzzle "$PUZZLE" --count 0 </dev/null >"$empty/1.in"
  hyperfine_median $START_UP_RUNS : "$empty" 1
  [[ $seconds ]] || fail "$BAD_ENVIRONMENT" "hyperfine does not work: $(first_complaint)"
  shell_seconds=$seconds
  for i in "${!names[@]}"; do
    seconds=
    [[ $most_cases != 0 || ${kinds[i]} == sweep ]] || hyperfine_median 1 "${commands[i]}" "$empty" 1
    [[ -z $seconds ]] || hyperfine_median $START_UP_RUNS "${commands[i]}" "$empty" 1
    start_ups[i]=$seconds start_up_times[i]=$(to_microseconds "$seconds")
  done
}

# Few cases may be easier or harder than the rest, so program 0 is timed on the same few.
needs_first_on_own_cases() {
  [[ ${statuses[0]} == ok && ${kinds[$1]} != floor ]] && ((counts[$1] < counts[0])) &&
    can_time_first_on "${counts[$1]}"
}

# time_once PROGRAM
time_once() {
  cut_corpus "${counts[$1]}"
  hyperfine_median 1 "${commands[$1]}" "$part" "$part_files"
  if ((timed_out)); then
    limits[$1]=$time_limit
    mark "$1" timeout "over $time_limit s in a timed run"
  elif [[ -z $seconds ]]; then
    mark "$1" crashed 'failed in a timed run, though not in the trial'
  else
    times[$1]+=${times[$1]:+,}$seconds
    needs_first_on_own_cases "$1" || return 0
    hyperfine_median 1 "${commands[0]}" "$part" "$part_files"
    [[ -z $seconds ]] || baseline_times[$1]+=${baseline_times[$1]:+,}$seconds
  fi
}

# has_turn PROGRAM ROUND
has_turn() {
  [[ ${statuses[$1]} == ok ]] || return 1
  [[ ${#revisions[@]} == 0 || ${kinds[$1]} != engine ]] || return 0
  local planned=$((runs * budget))
  # Every figure of a full run with --baseline rests on the baseline's time.
  [[ $quick || ${kinds[$1]} != @(baseline|sweep) ]] || planned=$((BASELINE_BUDGETS * planned / 2))
  (($2 < LEAST_RUNS || $2 * trial_times[$1] < 3 * planned))
}

# Every other round goes backwards, so that no program always follows the same one.
time_programs() {
  local round turn i last=$((${#names[@]} - 1))
  times=() baseline_times=()
  for ((round = 0; round < runs; round++)); do
    for ((turn = 0; turn <= last; turn++)); do
      i=$((round % 2 ? last - turn : turn))
      if has_turn $i $round; then time_once $i; fi
    done
  done
}
