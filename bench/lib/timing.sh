# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the other files
# The timed runs. Programs take turns, a run each, so that a machine whose speed drifts treats them
# alike. Times are lists of seconds with commas: `start_ups`, `times` and `baseline_times`.

# A slow program stops early, though not before this many runs. On fewer microseconds of work than
# the last, the baseline cannot be timed well.
readonly LEAST_RUNS=2 START_UP_RUNS=9 LEAST_TO_TIME=5000

# hyperfine 1.15 cannot redirect input without a shell of its own, whose cost it would only estimate.
# Handing the texts over in the environment spares them a second layer of quotes.
# shellcheck disable=SC2016
readonly LAUNCHER='sh -c '\''exec <"$BENCH_INPUT"; eval "$BENCH_COMMAND"'\'

# hyperfine_median RUNS COMMAND FILE: sets `seconds`, to nothing if a run failed.
hyperfine_median() {
  seconds=
  BENCH_COMMAND=$2 BENCH_INPUT=$3 limited $(($1 * time_limit)) \
    hyperfine --shell none --style none --runs "$1" --command-name timed \
    --export-csv "$work/timing.csv" "$LAUNCHER" >/dev/null 2>"$work/errors"
  ((exit_status)) || { read -r _ && IFS=, read -r _ _ _ seconds _; } <"$work/timing.csv"
}

to_microseconds() { LC_ALL=C awk -v seconds="$1" 'BEGIN { printf "%d", seconds * 1e6 }'; }

# Start-up is the time for an input of no cases. A program that fails on that has none on record.
time_start_ups() {
  local i
  start_ups=() start_up_times=()
  echo '0 0' >"$work/empty.in"
  hyperfine_median $START_UP_RUNS : "$work/empty.in"
  [[ $seconds ]] || fail "$BAD_ENVIRONMENT" "hyperfine does not work: $(first_complaint)"
  shell_seconds=$seconds
  for i in "${!names[@]}"; do
    hyperfine_median 1 "${commands[i]}" "$work/empty.in"
    [[ -z $seconds ]] || hyperfine_median $START_UP_RUNS "${commands[i]}" "$work/empty.in"
    start_ups[i]=$seconds start_up_times[i]=$(to_microseconds "$seconds")
  done
}

# Few cases may be easier or harder than the rest, so the baseline is timed on the same few.
needs_own_baseline() {
  [[ ${statuses[0]} == ok && ${kinds[$1]} != floor ]] && ((counts[$1] < counts[0] &&
    (trial_times[0] - start_up_times[0]) * counts[$1] / counts[0] >= LEAST_TO_TIME))
}

# time_once PROGRAM
time_once() {
  cut_corpus "${counts[$1]}"
  hyperfine_median 1 "${commands[$1]}" "$part.in"
  if ((timed_out)); then
    mark "$1" timeout "over $time_limit s in a timed run"
  elif [[ -z $seconds ]]; then
    mark "$1" crashed 'failed in a timed run, though not in the trial'
  else
    times[$1]+=${times[$1]:+,}$seconds
    needs_own_baseline "$1" || return 0
    hyperfine_median 1 "${commands[0]}" "$part.in"
    [[ -z $seconds ]] || baseline_times[$1]+=${baseline_times[$1]:+,}$seconds
  fi
}

# has_turn PROGRAM ROUND
has_turn() {
  [[ ${statuses[$1]} == ok ]] || return 1
  [[ ${#revisions[@]} != 0 && ${kinds[$1]} == engine ]] ||
    (($2 < LEAST_RUNS || $2 * trial_times[$1] < 3 * runs * budget))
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
