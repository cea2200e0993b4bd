# shellcheck shell=bash disable=SC2153,SC2154 # variables are shared with the other files
# The reports: results.json, and from it the terminal's table, results.md and the charts.

processor_name() {
  local name
  name=$(LC_ALL=C lscpu 2>/dev/null | sed -n 's/^Model name: *//p' | head -n 1) || true
  echo "${name:-$(uname -m)}"
}

make_out_folder() {
  local number=1
  if [[ $out ]]; then
    mkdir -p -- "$out"
    return
  fi
  mkdir -p rollmaze-out
  while [[ -e rollmaze-out/bench-$number ]]; do number=$((number + 1)); done
  out=rollmaze-out/bench-$number
  mkdir "$out"
}

# render FILTER: applies a filter of tables.jq or charts.jq to the results.
render() { jq -r -L "$LIB" "include \"tables\"; include \"charts\"; $1" <"$out/results.json"; }

# save FILE COMMAND...: replaces a file of the out folder in one step.
save() {
  "${@:2}" >"$out/$1.part"
  mv -f -- "$out/$1.part" "$out/$1"
}

# save_results IS_COMPLETE
save_results() {
  # shellcheck disable=SC2016 # a variable of jq
  save results.json jq --slurp --argjson complete "$1" \
    '.[0] + {complete: $complete, corpora: .[1:]}' "$work/report"
  save results.md render markdown
}

# Charts of an earlier run in the same folder would pass for this one's.
remove_old_charts() {
  local puzzle
  [[ -e $out/results.json ]] || return 0
  for puzzle in $(list_puzzles && jq -r '.corpora[].puzzle' <"$out/results.json" 2>/dev/null); do
    [[ $puzzle == *[!a-z0-9-]* ]] || rm -f -- "$out/$puzzle"{,-bars}.svg
  done
}

begin_report() {
  make_out_folder
  remove_old_charts
  jq -n --arg version "$("$ROLLMAZE" --version)" --arg hyperfine "$(hyperfine --version)" \
    --arg processor "$(processor_name)" --argjson processors "$(nproc)" \
    --arg system "$(uname -sm)" --arg date "$(date -u +%F)" \
    '{format: 1, $version, $hyperfine, $processor, $processors, $system, $date}' >"$work/report"
  save_results false
  render machine
}

describe_program() {
  files_for "${counts[$1]}"
  jq -n --arg name "${names[$1]}" --arg kind "${kinds[$1]}" --arg command "${commands[$1]}" \
    --arg status "${statuses[$1]}" --arg detail "${details[$1]}" --argjson cases "${counts[$1]}" \
    --argjson files "$part_files" --argjson limit "${limits[$1]}" \
    --argjson peak_kib "${peaks[$1]:-null}" --argjson rival "${rivals[$1]:-null}" \
    --argjson empty_run "${start_ups[$1]:-null}" --argjson times "[${times[$1]-}]" \
    --argjson baseline_times "[${baseline_times[$1]-}]" '$ARGS.named'
}

# The files are written after each corpus, so that an interrupted run loses only the last.
report_corpus() {
  local i
  for i in "${!names[@]}"; do describe_program "$i"; done |
    jq --slurp --from-file "$LIB/results.jq" --arg puzzle "$puzzle_name" --arg corpus "$1" \
      --argjson cases "$case_count" --argjson squares "$((squares / case_count))" \
      --argjson shell "$shell_seconds" >>"$work/report"
  save_results false
  render '.corpora[-1] | terminal'
}

# draw_chart STYLE PUZZLE: gnuplot reads its table from the scratch folder, so no user's text enters
# its script. A puzzle's name has only letters, digits and dashes.
draw_chart() (
  render "$1_data(\"$2\")" >"$work/chart.tsv"
  cd "$work" || exit
  gnuplot -e "puzzle = '$2'" "$LIB/$1.gp"
)

finish_report() {
  local file style puzzle
  save_results true
  render 'charts | "\(.file) \(.style) \(.puzzle)"' >"$work/charts"
  while read -r file style puzzle; do
    save "$file" draw_chart "$style" "$puzzle"
  done <"$work/charts"
  render 'speed_ups_for_terminal'
  tell "the results are in $out"
  [[ $(render has_finding) == false ]] || exit "$FINDING"
}
