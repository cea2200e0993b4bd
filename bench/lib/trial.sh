# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the other files
# Trial runs, which check a program's answers, measure its memory and choose how many cases it gets.
# They fill `statuses`, `details`, `counts`, `peaks`, `limits` and `trial_times`. Times are in
# microseconds, but for the limits, which are in seconds.

readonly SPARE_OUTPUT_KIB=65536 KILLED_FOR_FILE_SIZE=153 LONGEST_PAUSE=1000000

# The baseline is so slow that it needs several budgets to see a fair sample of the cases.
readonly BASELINE_BUDGETS=6 FAIR_SAMPLE=64

# This script runs a command on each numbered file of a folder, in trials and timed runs alike. The
# outputs go to files of the same numbers, if there is a folder for them. Handing the texts over in
# the environment spares them a second layer of quotes.
# shellcheck disable=SC2016
readonly LAUNCHER='
  launch() {
    exec <"$BENCH_FOLDER/$number.in"
    [ -z "$BENCH_OUTPUTS" ] || exec >"$BENCH_OUTPUTS/$number"
    eval "$BENCH_COMMAND"
  }
  number=0
  while [ $((number += 1)) -lt "$BENCH_FILES" ]; do (launch) || exit; done
  launch'

GNU_TIME=$(type -P gtime time | head -n 1 || true)
"${GNU_TIME:-false}" -f %M -o /dev/null true 2>/dev/null || GNU_TIME=

# limited SECONDS COMMAND...: sets `exit_status`, `elapsed` and `timed_out`. timeout gives the
# command a process group, which is ended afterwards, whatever the command has left in it.
limited() {
  local start=${EPOCHREALTIME/[.,]/}
  (
    ulimit -Sc 0
    [[ -z ${output_kib-} ]] || ulimit -Sf "$output_kib" 2>/dev/null || true
    exec timeout --signal KILL "$@"
  ) </dev/null &
  group=$! exit_status=0
  wait "$group" 2>/dev/null || exit_status=$?
  elapsed=$((${EPOCHREALTIME/[.,]/} - start))
  timed_out=$((exit_status != 0 && elapsed >= $1 * 1000000))
  end_group
}

prints_routes() { [[ ${kinds[$1]} == engine && "${commands[$1]} " == *' --path '* ]]; }

# run_once PROGRAM, on the part. A route may be several times as long as its board has squares.
run_once() {
  local measure=() outputs=$work/outputs output_kib=$((SPARE_OUTPUT_KIB + case_count / 4))
  ! prints_routes "$1" || output_kib=$((output_kib + squares / 64))
  [[ ${kinds[$1]} != floor ]] || outputs=
  [[ -z $GNU_TIME ]] || measure=("$GNU_TIME" -f %M -o "$work/peak")
  BENCH_COMMAND=${commands[$1]} BENCH_FOLDER=$part BENCH_FILES=$part_files BENCH_OUTPUTS=$outputs \
    limited "${limits[$1]}" "${measure[@]}" sh -c "$LAUNCHER" >/dev/null 2>"$work/errors"
}

# rollmaze is not left to judge its own answers: they must be the recorded ones, byte for byte.
has_right_answers() {
  local number check=("$HELPER" cases --puzzle "$PUZZLE")
  [[ ${kinds[$1]} != @(floor|sweep) ]] || return 0
  ! prints_routes "$1" || check+=(--path)
  for ((number = 1; number <= part_files; number++)); do
    if ! prints_routes "$1"; then
      cmp -s "$work/outputs/$number" "$part/$number.ans" && continue
      [[ ${kinds[$1]} != engine ]] || return 1
    fi
    "${check[@]}" --check "$work/outputs/$number" "$part/$number.in" 2>/dev/null || return 1
  done
}

first_complaint() { head -c 160 "$work/errors" | head -n 1 | LC_ALL=C tr -cd '[:print:]'; }

# mark PROGRAM STATUS DETAIL
mark() { statuses[$1]=$2 details[$1]=$3; }

# Marks the program if its last run, on `counts[PROGRAM]` cases, went wrong.
judge_run() {
  local where="on the first ${counts[$1]} cases" complaint
  ((counts[$1] > 1)) || where='on the first case'
  if ((timed_out)); then
    mark "$1" timeout "over ${limits[$1]} s $where"
  elif ((exit_status == KILLED_FOR_FILE_SIZE)); then
    mark "$1" wrong "endless output $where"
  elif ((exit_status == BAD_USAGE)) && [[ ${kinds[$1]} == engine ]]; then
    complaint=$(first_complaint)
    mark "$1" refused "${complaint##*: }"
  elif ((exit_status)); then
    complaint=$(first_complaint)
    mark "$1" crashed "exit status $exit_status $where${complaint:+: $complaint}"
  elif ! has_right_answers "$1"; then
    mark "$1" wrong "answers differ $where"
  fi
}

# try_count PROGRAM COUNT
try_count() {
  counts[$1]=$2
  cut_corpus "$2"
  run_once "$1"
  trial_times[$1]=$elapsed
  judge_run "$1"
  [[ -z $GNU_TIME || ${statuses[$1]} != ok ]] || read -r "peaks[$1]" <"$work/peak"
}

# can_time_first_on COUNT: whether program 0 would take long enough on so many cases.
can_time_first_on() { (((trial_times[0] - start_up_times[0]) * $1 / counts[0] >= LEAST_TO_TIME)); }

# A ratio to the baseline on very few cases is fair only if program 0 can be timed on them too.
needs_fairer_sample() {
  [[ ${kinds[$1]} == baseline ]] && ! can_time_first_on "${counts[$1]}" &&
    ((counts[$1] < FAIR_SAMPLE && 4 * elapsed < limits[$1] * 1000000))
}

# confirm_time PROGRAM WANTED: a pause of the machine's can make a few cases look like enough, so
# such a trial is repeated, and the shorter time counts.
confirm_time() {
  local first=$elapsed solving=$((elapsed - start_up_times[$1]))
  [[ ${statuses[$1]} == ok ]] || return 0
  ((counts[$1] < FAIR_SAMPLE && 3 * solving >= 2 * $2 && solving < $2 + LONGEST_PAUSE)) || return 0
  try_count "$1" "${counts[$1]}"
  ((elapsed < first)) || elapsed=$first trial_times[$1]=$first
}

# Gives the program more and more cases, until they take it long enough to time. It grows in small
# strides, since the first cases may be easier than the rest.
try_program() {
  local count=$fewest_cases start_up=${start_up_times[$1]:-0} solving
  local wanted=$((budget > start_up ? budget : start_up))
  case ${kinds[$1]}:${names[$1]} in
  floor:*) count=$case_count ;;
  baseline:*) wanted=$((BASELINE_BUDGETS * budget)) ;;
  sweep:*) count=${counts[$1 - 1]} wanted=0 ;;
  engine:'auto -j'*) count=${counts[0]} ;; # threads need as much work to share as one of them had
  esac
  while true; do
    try_count "$1" "$count"
    ((count == case_count)) || confirm_time "$1" "$wanted"
    solving=$((elapsed - start_up))
    [[ ${statuses[$1]} == ok ]] && ((count < case_count)) || return 0
    ((3 * solving < 2 * wanted)) || needs_fairer_sample "$1" || return 0
    count=$((count * (4 * solving < wanted ? 4 : 2)))
    ((3 * count < 2 * case_count)) || count=$case_count
  done
}

# set_limit PROGRAM
set_limit() {
  limits[$1]=$time_limit
  case ${kinds[$1]}:${names[$1]} in
  engine:auto | engine:'auto @'* | engine:'solve '*) ;;
  engine:*) limits[$1]=$brief_limit ;;
  baseline:*) limits[$1]=$((3 * brief_limit < time_limit ? 3 * brief_limit : time_limit)) ;;
  esac
}

# A user's program is checked on the whole corpus too, if that should take it little time.
check_remaining_cases() {
  local count=${counts[$1]} trial_time=${trial_times[$1]} peak=${peaks[$1]-}
  local solving=$((trial_time - start_up_times[$1]))
  [[ ${kinds[$1]} == program && ${statuses[$1]} == ok ]] || return 0
  ((count < case_count && solving * case_count / count < time_limit * 1000000 / 4)) || return 0
  try_count "$1" "$case_count"
  # Slower cases further on are no fault of the program's.
  [[ ${statuses[$1]} != timeout ]] || mark "$1" ok ''
  [[ ${statuses[$1]} != ok ]] || counts[$1]=$count trial_times[$1]=$trial_time peaks[$1]=$peak
}

# An engine gets the same cases in both revisions.
try_programs() {
  local i
  statuses=() details=() counts=() peaks=() limits=() trial_times=()
  mkdir -p "$work/outputs"
  for i in "${!names[@]}"; do
    mark "$i" ok ''
    set_limit "$i"
    if [[ ${rivals[i]-} && ${statuses[rivals[i]]} == ok ]]; then
      try_count "$i" "${counts[rivals[i]]}"
    else
      try_program "$i"
      check_remaining_cases "$i"
    fi
  done
}
