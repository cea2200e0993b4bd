# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the other files
# Trial runs, which check a program's answers, measure its memory and choose how many cases it gets.
# They fill `statuses`, `details`, `counts`, `peaks` and `trial_times`. Times are in microseconds.

readonly SPARE_OUTPUT_KIB=65536 KILLED_FOR_FILE_SIZE=153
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
  ) <&0 &
  group=$! exit_status=0
  wait "$group" 2>/dev/null || exit_status=$?
  elapsed=$((${EPOCHREALTIME/[.,]/} - start))
  timed_out=$((exit_status != 0 && elapsed >= $1 * 1000000))
  end_group
}

# run_once PROGRAM FILE
run_once() {
  local measure=() output_kib=$((SPARE_OUTPUT_KIB + case_count / 4))
  [[ -z $GNU_TIME ]] || measure=("$GNU_TIME" -f %M -o "$work/peak")
  limited "$time_limit" "${measure[@]}" sh -c "${commands[$1]}" <"$2" >"${3:-$work/output}" \
    2>"$work/errors"
}

words() { LC_ALL=C tr -s ' \t\r\n' '\n' <"$1" | LC_ALL=C grep -a .; }

has_right_answers() {
  cmp -s "$work/output" "$part.ans" || cmp -s <(words "$work/output") <(words "$part.ans")
}

first_complaint() { head -c 160 "$work/errors" | head -n 1 | LC_ALL=C tr -cd '[:print:]'; }

# mark PROGRAM STATUS DETAIL
mark() { statuses[$1]=$2 details[$1]=$3; }

# Marks the program if its last run, on `counts[PROGRAM]` cases, went wrong.
judge_run() {
  local where="on the first ${counts[$1]} cases" complaint
  ((counts[$1] > 1)) || where='on the first case'
  if ((timed_out)); then
    mark "$1" timeout "over $time_limit s $where"
  elif ((exit_status == KILLED_FOR_FILE_SIZE)); then
    mark "$1" wrong "endless output $where"
  elif ((exit_status == BAD_USAGE)) && [[ ${kinds[$1]} == engine ]]; then
    complaint=$(first_complaint)
    mark "$1" refused "${complaint##*: }"
  elif ((exit_status)); then
    complaint=$(first_complaint)
    mark "$1" crashed "exit status $exit_status $where${complaint:+: $complaint}"
  elif [[ ${kinds[$1]} != floor ]] && ! has_right_answers; then
    mark "$1" wrong "answers differ $where"
  fi
}

# try_count PROGRAM COUNT
try_count() {
  local output=
  [[ ${kinds[$1]} != floor ]] || output=/dev/null
  counts[$1]=$2
  cut_corpus "$2"
  run_once "$1" "$part.in" "$output"
  trial_times[$1]=$elapsed
  judge_run "$1"
  [[ -z $GNU_TIME || ${statuses[$1]} != ok ]] || peaks[$1]=$(tail -n 1 "$work/peak")
}

# Gives the program more and more cases, until they take it long enough to time. It grows in small
# strides, since the first cases may be easier than the rest.
try_program() {
  local count=$fewest_cases start_up=${start_up_times[$1]:-0} solving
  local wanted=$((budget > start_up ? budget : start_up))
  [[ ${kinds[$1]} != floor ]] || count=$case_count
  # Threads need work to share: at least as much as one of them had.
  [[ ${kinds[$1]} != engine || ${names[$1]} != 'auto -j'* ]] || count=${counts[0]}
  while true; do
    try_count "$1" "$count"
    solving=$((elapsed - start_up))
    [[ ${statuses[$1]} == ok ]] && ((count < case_count && 3 * solving < 2 * wanted)) || return 0
    count=$((count * (4 * solving < wanted ? 4 : 2)))
    ((3 * count < 2 * case_count)) || count=$case_count
  done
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
  statuses=() details=() counts=() peaks=() trial_times=()
  for i in "${!names[@]}"; do
    mark "$i" ok ''
    if [[ ${rivals[i]-} && ${statuses[rivals[i]]} == ok ]]; then
      try_count "$i" "${counts[rivals[i]]}"
    else
      try_program "$i"
      check_remaining_cases "$i"
    fi
  done
}
