# Turns the runs of all programs on one corpus into its entry in results.json. Times are in seconds.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;

def deviation: (add / length) as $mean | (map(. - $mean | . * .) | add) / (length - 1) | sqrt;

def hypotenuse($other): . * . + $other * $other | sqrt;

# What the cases took a run and how much that varied, or null if it is too little to tell from what
# starting took.
def solving($starting):
  (median - $starting) as $time
  | if $time > $starting / 2 then {$time, spread: (deviation / $time)} else null end;

def starting_time: .empty_run // $shell;

def add_figures:
  . + {median: null, per_case: null, spread: null, at_most: null, at_least: null}
  | if .status == "timeout" then .at_least = ([.limit - starting_time, 0] | max) / .cases
    elif .status != "ok" then .
    else starting_time as $starting | (.times | solving($starting)) as $solving
      | .median = (.times | median)
      | if $solving then .per_case = $solving.time / .cases | .spread = $solving.spread
        else .at_most = .median / .cases end
    end
  | .start_up = (if .empty_run then [.empty_run - $shell, 0] | max else null end);

def add_ratio($first):
  (if (.baseline_times | length) < 2 then null
     else .baseline_times | solving($first | starting_time) end) as $same
  | (if $same then {per_case: ($same.time / .cases), spread: $same.spread} else $first end) as $base
  | if .per_case and $base.per_case
    then .ratio = .per_case / $base.per_case
      | .ratio_spread = (if .name == $first.name then 0 else .spread | hypotenuse($base.spread) end)
    else . + {ratio: null, ratio_spread: null} end
  | .ratio_on_own_cases = (.ratio != null and $same != null);

# Two programs that had different cases are compared by way of the first row.
def add_speed_up($baseline):
  if $baseline == null then .
  elif .per_case and $baseline.per_case and .cases == $baseline.cases
  then .speed_up = $baseline.per_case / .per_case
    | .speed_up_spread = (.spread | hypotenuse($baseline.spread))
  elif .ratio and $baseline.ratio
  then .speed_up = $baseline.ratio / .ratio
    | .speed_up_spread = (.ratio_spread | hypotenuse($baseline.ratio_spread))
  else . + {speed_up: null, speed_up_spread: null} end;

# A sign test on the rounds, at odds of about 1,000 to 1 against chance. A change under 3% is never
# called one: where a build happens to lie in memory can do as much. Finding no change means
# little if either side's runs vary by more than 10%.
def compare_with($old):
  [[.times, $old.times] | transpose[] | .[0] / .[1]] as $ratios
  | ($ratios | length) as $rounds
  | ($ratios | map(select(. < 1)) | length) as $wins
  | (($ratios | median) - 1) as $change
  | (3.29 * ($rounds | sqrt) / 2 + 0.5) as $margin
  | {against: $old.name, $change, $rounds, $wins,
     verdict: (if $change < -0.03 and $wins >= $rounds / 2 + $margin then "faster"
               elif $change > 0.03 and $wins <= $rounds / 2 - $margin then "slower"
               elif any(., $old; .spread // (.times | deviation / median) | . > 0.1)
               then "too noisy to tell"
               else "within the noise" end)};

def add_comparison($all):
  if .rival and .status == "ok" and $all[.rival].status == "ok"
  then .comparison = compare_with($all[.rival])
  else . end;

map(add_figures) | .[0] as $first | map(add_ratio($first)) as $all
| ($all | map(select(.kind == "baseline"))[0]) as $baseline
| {$puzzle, $corpus, $cases, side: (if $squares > 0 then $squares | sqrt else null end),
   results: ($all | map(add_speed_up($baseline) | add_comparison($all)
                        | del(.rival, .empty_run, .limit)))}
