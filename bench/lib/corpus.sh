# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # variables are shared with the other files
# Corpora: making them from the manifest, and cutting them down for slow programs.
#
# An open corpus is `cases_file`, `answers_file`, `case_count`, the mean `squares` of its grids, and
# the `fewest_cases` that it can be cut to.

manifest=$TOP/corpus/manifest

# Digits are never squares, so in these puzzles a line of two numbers starts a case or ends the file.
readonly HEADER='^[ \t]*[0-9]+[ \t]+[0-9]+[ \t\r]*$'

# The manifest's lines for a puzzle, as NAME OPTION...; the first line of a name wins.
manifest_lines() {
  awk -v puzzle="$1" '!/^#/ && ($2 == puzzle || $2 == "*") && !seen[$1]++ { $2 = ""; print }' \
    <"$manifest"
}

# corpus_names PUZZLE PATTERN...
corpus_names() {
  local name
  while read -r name _; do
    if matches "$name" "${@:2}"; then echo "$name"; fi
  done < <(manifest_lines "$1")
}

corpus_options() { manifest_lines "$PUZZLE" | awk -v name="$1" '$1 == name { $1 = ""; print }'; }

names_for_all_puzzles() {
  local puzzle
  for puzzle in "${puzzles[@]}"; do corpus_names "$puzzle" "$1"; done | awk '!seen[$0]++' |
    paste -sd ' '
}

check_corpus_patterns() {
  local pattern
  [[ -f $manifest && -r $manifest ]] || fail "$BAD_USAGE" "cannot read $manifest"
  [[ $(names_for_all_puzzles '*') != *[!A-Za-z0-9_\ -]* ]] ||
    fail "$BAD_USAGE" "$manifest: the name of a corpus holds only letters, digits, - and _"
  for pattern in "${corpus_patterns[@]}"; do
    [[ $(names_for_all_puzzles "$pattern") ]] ||
      fail "$BAD_USAGE" "there is no corpus '$pattern'; there are: $(names_for_all_puzzles '*')"
  done
}

# generate NAME FOLDER
generate() {
  local options stem=$2/$PUZZLE-$1
  read -ra options < <(corpus_options "$1")
  tell "$PUZZLE, $1: generating"
  "$ROLLMAZE" gen "$PUZZLE" "${options[@]}" >"$stem.in" || exit
  "$ROLLMAZE" solve --puzzle "$PUZZLE" "$stem.in" >"$stem.ans" || exit
}

# A stamp beside the files says what they were made from. With no sums to go by, they are made anew.
make_corpus() {
  local folder=$CACHE/corpus sums stamp
  local stem=$folder/$PUZZLE-$1
  sums=$(grep -sF "  $PUZZLE-$1." "$manifest.sha256" || true)
  stamp="$(corpus_options "$1") $sums"
  [[ $sums && -f $stem.in && -f $stem.ans && -f $stem.stamp && $(<"$stem.stamp") == "$stamp" &&
    ! $stem.in -nt $stem.stamp && ! $stem.ans -nt $stem.stamp ]] && return

  mkdir -p "$folder"
  rm -f "$stem.stamp"
  generate "$1" "$folder"
  if [[ -z $sums ]]; then
    tell "warning: $manifest.sha256 has no sums for $PUZZLE-$1"
  elif ! (cd "$folder" && sha256sum --check --quiet <<<"$sums" >&2); then
    rm -f "$stem".{in,ans}
    fail "$FINDING" "$PUZZLE-$1 is not what $manifest.sha256 records"
  fi
  echo "$stamp" >"$stem.stamp"
}

# Sets `headers` and `squares`.
survey_headers() {
  read -r headers squares < <(awk -v header="$HEADER" '
    $0 ~ header { if ($1 + 0 == 0) exit; count++; sum += $1 * $2 }
    END { printf "%d %d\n", count, count ? sum / count : 0 }' <"$cases_file")
}

open_named_corpus() {
  make_corpus "$1"
  cases_file=$CACHE/corpus/$PUZZLE-$1.in answers_file=$CACHE/corpus/$PUZZLE-$1.ans
  survey_headers
  case_count=$headers fewest_cases=1
}

# Sets `puzzles` to the one that `input` is of.
recognise_input() {
  local puzzle
  "$ROLLMAZE" solve -- "$input" >"$answers_file" || exit
  for puzzle in "${puzzles[@]}"; do
    "$ROLLMAZE" solve --puzzle "$puzzle" -- "$input" 2>/dev/null | cmp -s - "$answers_file" || continue
    puzzles=("$puzzle")
    return
  done
  fail "$BAD_USAGE" "$input is of none of these puzzles: ${puzzles[*]}"
}

open_input() {
  [[ -f $input ]] || fail "$BAD_USAGE" "cannot read $input: --input takes a regular file"
  cases_file=$input answers_file=$work/input.ans
  if ((${#puzzles[@]} > 1)); then
    recognise_input
  else
    "$ROLLMAZE" solve --puzzle "${puzzles[0]}" -- "$input" >"$answers_file" || exit
  fi
  case_count=$("$ROLLMAZE" solve --puzzle "${puzzles[0]}" --json -- "$input" 2>/dev/null | wc -l)
  ((case_count)) || fail "$BAD_USAGE" "$input holds no case"
  survey_headers
  fewest_cases=1
  ((headers != case_count)) || return 0
  tell "warning: not every header of $input has a line of its own, so all programs get all cases"
  fewest_cases=$case_count squares=0
}

# Sets `part` to a stem whose .in holds the first COUNT cases, and whose .ans holds their answers.
cut_corpus() {
  part=$work/part-$1
  [[ ! -e $part.in ]] || return 0
  if (($1 == case_count)); then
    ln -s "$(readlink -f -- "$cases_file")" "$part.in"
    ln -s "$(readlink -f -- "$answers_file")" "$part.ans"
    return
  fi
  awk -v header="$HEADER" -v count="$1" '$0 ~ header && ++seen > count { print "0 0"; exit } 1' \
    <"$cases_file" >"$part.in"
  local lines
  lines=$("$ROLLMAZE" solve --puzzle "$PUZZLE" "$part.in" 2>/dev/null | wc -l)
  head -n "$lines" <"$answers_file" >"$part.ans"
}

close_corpus() { rm -f "$work"/part-*; }
