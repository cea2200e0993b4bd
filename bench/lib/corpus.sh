# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # variables are shared with the other files
# The corpus in hand, and cutting it down for slow programs.
#
# An open corpus has `case_count` cases with `squares` squares in all. It is either the one file
# `cases_file` with its `answers_file`, or the `corpus_folder` of numbered files. It can be cut to
# any multiple of `fewest_cases`.

# survey FILE...
survey() {
  local file
  for file; do "$HELPER" cases --puzzle "$PUZZLE" -- "$file" 2>/dev/null; done >"$work/survey"
  read -r case_count squares < <(awk '
    { sum[$1] += $2 } END { printf "%.0f %.0f\n", sum["cases"], sum["squares"] }' "$work/survey")
}

open_named_corpus() {
  make_corpus "$1"
  BENCH_GEN_OPTIONS=$(corpus_options "$1")
  if ((most_cases)); then
    corpus_folder=$stem fewest_cases=$most_cases
    survey "$stem"/*.in
    ((fewest_cases <= case_count)) || fewest_cases=$case_count
  else
    corpus_folder='' cases_file=$stem.in answers_file=$stem.ans fewest_cases=1
    survey "$cases_file"
  fi
}

# Leaves in `puzzles` only the one that `input` is of.
recognise_input() {
  local puzzle
  puzzle=$("$HELPER" cases -- "$input" | value_of puzzle) || exit
  [[ $puzzle != unknown ]] || fail "$BAD_USAGE" "$input holds no case"
  matches "$puzzle" "${puzzles[@]}" ||
    fail "$BAD_USAGE" "$input is of none of these puzzles: ${puzzles[*]}"
  puzzles=("$puzzle")
}

open_input() {
  [[ -f $input ]] || fail "$BAD_USAGE" "cannot read $input: --input takes a regular file"
  ((${#puzzles[@]} == 1)) || recognise_input
  open_puzzle "${puzzles[0]}"
  corpus_folder='' cases_file=$input answers_file=$work/input.ans fewest_cases=1
  "$HELPER" solve --puzzle "$PUZZLE" -- "$input" >"$answers_file" || exit
  survey "$input"
  ((case_count)) || fail "$BAD_USAGE" "$input holds no case"
}

# cut_file COUNT STEM
cut_file() {
  local lines
  if (($1 == case_count)); then
    ln -s "$(readlink -f -- "$cases_file")" "$2.in"
    ln -s "$(readlink -f -- "$answers_file")" "$2.ans"
    return
  fi
  "$HELPER" cases --puzzle "$PUZZLE" --count "$1" -- "$cases_file" >"$2.in" 2>/dev/null
  lines=$("$HELPER" solve --puzzle "$PUZZLE" "$2.in" | wc -l)
  head -n "$lines" <"$answers_file" >"$2.ans"
}

# files_for COUNT: sets `part_files`.
files_for() {
  part_files=1
  [[ -z $corpus_folder ]] || part_files=$((($1 - 1) / fewest_cases + 1))
}

# cut_corpus COUNT: the first COUNT cases are then in the files numbered 1 to `part_files` of the
# folder `part`.
cut_corpus() {
  BENCH_CASES=$1 part=${corpus_folder:-$work/part-$1}
  files_for "$1"
  [[ ! -d $part ]] || return 0
  mkdir "$part"
  cut_file "$1" "$part/1"
}

close_corpus() { rm -rf "$work"/part-* "$work"/sweep-*; }
