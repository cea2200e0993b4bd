# Turns the runs of all programs on one corpus into its entry in results.json. Times are in seconds.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;

def deviation: (add / length) as $mean | (map(. - $mean | . * .) | add) / (length - 1) | sqrt;

# What the cases took, or null if it is too little to tell from the start-up.
def solving_time($empty_run):
  (median - ($empty_run // $shell)) | if . > ($empty_run // $shell) / 2 then . else null end;

def add_figures:
  if .status != "ok" then . + {median: null, per_case: null, spread: null}
  else . as $program | (.times | solving_time($program.empty_run)) as $solving
    | .median = (.times | median)
    | .per_case = (if $solving then $solving / .cases else null end)
    | .spread = (if $solving then (.times | deviation) / $solving else null end)
  end
  | .start_up = (if .empty_run then [.empty_run - $shell, 0] | max else null end);

def add_ratio($baseline):
  (if .baseline_times == [] then null else .baseline_times | solving_time($baseline.empty_run) end)
    as $on_same_cases
  | (if $on_same_cases then $on_same_cases / .cases else $baseline.per_case end) as $base
  | .ratio = (if .per_case and $base then .per_case / $base else null end)
  | .ratio_on_own_cases = (.ratio != null and $on_same_cases != null);

# A sign test on the rounds, at odds of about 1,000 to 1 against chance. A change under 3% is never
# called one: where a build happens to lie in memory can do as much.
def compare_with($old):
  [[.times, $old.times] | transpose[] | .[0] / .[1]] as $ratios
  | ($ratios | length) as $rounds
  | ($ratios | map(select(. < 1)) | length) as $wins
  | (($ratios | median) - 1) as $change
  | (3.29 * ($rounds | sqrt) / 2 + 0.5) as $margin
  | {against: $old.name, $change, $rounds, $wins,
     verdict: (if $change < -0.03 and $wins >= $rounds / 2 + $margin then "faster"
               elif $change > 0.03 and $wins <= $rounds / 2 - $margin then "slower"
               else "within the noise" end)};

def add_comparison($all):
  if .rival and .status == "ok" and $all[.rival].status == "ok"
  then .comparison = compare_with($all[.rival])
  else . end;

map(add_figures) as $all
| {$puzzle, $corpus, $cases, side: (if $squares > 0 then $squares | sqrt else null end),
   results: ($all | map(add_ratio($all[0]) | add_comparison($all) | del(.rival, .empty_run)))}
