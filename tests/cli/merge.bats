#!/usr/bin/env bats
# Shards, resuming, and merge.
# shellcheck disable=SC2016 # single quotes hold scripts for an inner shell

load common
load sweep

# shard K/N [OPTION...]: a part of a small sweep of the engines, in the folder K.
shard() {
  rollmaze diff monocycle --count 10 --size 3x3 --shard "$1" --out "${1%/*}" "${@:2}"
}

has_progress() { [ -e out/report.json ] && [ "$(report .cases)" -ge "$1" ]; }

@test "shards have no gap and no overlap" {
  rollmaze gen monocycle --first 7 --count 103 --size 1x1..9x9 >all.in
  for k in 1 2 3 4; do
    rollmaze diff monocycle --first 7 --count 103 --size 1x1..9x9 --shard "$k/4" -j1 --out "$k" -- \
      sh -c 'tee -a "$0" | "$1"' "$PWD/seen" "$QUIRKS"
  done
  equals "$(grep -vx '0 0' seen)" "$(grep -vx '0 0' all.in)"
  run -0 rollmaze merge 4 2 3 1 --out out
  equals "$(report '[.cases, .complete, .shard, .range]')" '[103,true,null,{"first":7,"last":109}]'
}

@test "merged shards list the failing cases of one sweep, and group the equal ones" {
  rollmaze gen monocycle --count 400 --size 1x1..9x9 >all.in
  for k in 1 2 3 4; do
    run -1 rollmaze diff monocycle --input all.in --shard "$k/4" --keep-going --out "$k" -- "$QUIRKS" wrong
  done
  run -1 rollmaze merge 1 2 3 4 --out out
  equals "$(report '[.cases, .complete]')" '[400,true]'
  equals "$(report '[.failures[].case]')" "$(odd_cases all.in)"
  equals "$(report '[.groups[].cases[]] | sort')" "$(odd_cases all.in)"
  equals "$(report '[.groups[] | select(.shrunk) | .cases | length > 4]')" '[true]'
  diff -r "4/$(report '.failures[-1].dir' 4)" "out/$(report '.failures[-1].dir')"
}

@test "missing, unfinished and mismatched shards are named, and the sweep is not called clean" {
  shard 1/4
  shard 2/4 --duration 0.000001
  shard 3/4 --seed 2
  cp -r 1 again
  mkdir broken
  head -c 100 1/report.json >broken/report.json
  run -2 rollmaze merge 1 2 3 4 again broken --out out
  contains "$output" "shard 2/4 in 2 is unfinished"
  contains "$output" "3 is mismatched: it differs from 1 in its seed"
  contains "$output" "4 holds no report"
  contains "$output" "repeats shard 1"
  contains "$output" "broken/report.json:"
  equals "$(report '[.complete, .merged]')" \
    '[false,{"shards":4,"missing":[3,4],"unfinished":[2],"mismatched":["3","again","broken"]}]'

  rm -r 3 again broken
  run -2 rollmaze merge 1 2 --out out
  for k in 1 2 3 4; do shard "$k/4"; done
  run -0 rollmaze merge ./* --out out
  equals "$(report '[.complete, .cases]')" '[true,10]'
  run -2 rollmaze merge 1 2 3 4 --out 1
  contains "$output" "holds a sweep"
}

@test "a sweep that is killed redoes only what is unfinished" {
  # Notes its input, and stalls at the eleventh batch while the file `stall` is there.
  script='if [ -e "$0/stall" ] && [ "$(grep -cx "0 0" "$0/seen")" = 10 ]; then sleep 60; fi
          tee -a "$0/seen" | "$1"'
  command=(rollmaze diff monocycle --count 300 --size 1x1..9x9 --batch 20 -j1 --time-limit 60
    --out out -- sh -c "$script" "$PWD" "$QUIRKS")
  touch stall seen
  "${command[@]}" >/dev/null 2>&1 3>&- &
  await has_progress 200
  run -2 "${command[@]}"
  contains "$output" "another rollmaze is writing"
  kill -s KILL $!
  wait $! || true
  equals "$(report '[.cases, .complete]')" '[200,false]'

  rm stall
  run -0 "${command[@]}"
  equals "$(report '[.cases, .complete]')" '[300,true]'
  equals "$(grep -vx '0 0' seen)" "$(rollmaze gen monocycle --count 300 --size 1x1..9x9 | sed '$d')"
}

@test "a resumed sweep keeps its findings, and lists none twice" {
  rollmaze gen monocycle --count 100 --size 1x1..9x9 >all.in
  sweep 1 --input all.in --shrink-time 0.05 -- wrong
  equals "$(report '[.complete, (.failures | length)]')" '[false,1]'
  sweep 1 --input all.in --keep-going --shrink-time 0.05 -- wrong
  equals "$(report '[.failures[].case]')" "$(odd_cases all.in)"
  equals "$(report '[.cases, .complete, .failures[1].dir]')" '[100,true,"failure-2"]'
}

@test "the folder of any other sweep is refused and left alone" {
  cp "$QUIRKS" solver
  partly() { rollmaze diff monocycle --count 50 --duration 0.000001 --out out "$@" -- ./solver; }
  partly --seed 1
  cp out/report.json before
  run -2 partly --seed 2
  contains "$output" "differs in its seed"
  echo >>solver
  run -2 partly
  contains "$output" "differs in its program"
  cmp before out/report.json

  rollmaze diff monocycle --count 3 --out finished
  run -2 rollmaze diff monocycle --count 3 --out finished
  contains "$output" "a finished sweep"
  shard 1/2
  run -2 shard 2/2 --out 1
  contains "$output" "differs in its shard"
}

@test "a shard needs a count that goes round" {
  run -2 rollmaze diff cube --shard 1/2
  contains "$output" "needs --count"
  run -2 shard 1/11
  contains "$output" "too few"
  run -2 shard 3/2
  contains "$output" "--shard takes"
}

@test "reports stored in format 1 can still be merged and resumed" {
  cp -r "$ROOT/tests/reports/format-1/." .
  run -1 rollmaze merge finding --out out
  equals "$(report '.failures | map([.verdict, .dir])')" '[["WA","failure-1"]]'
  diff -r finding/failure-1 out/failure-1
  run -0 rollmaze diff monocycle --count 10 --size 3x3 --shard 2/2 --out unfinished
  contains "$output" "going on after the 2 cases"
  equals "$(report '[.cases, .complete]' unfinished)" '[5,true]'

  jq '.format = 2' finding/report.json >unfinished/report.json
  run -2 rollmaze merge unfinished --out out
  contains "$output" "later version"
  jq '.failures[0].dir = "../finding/failure-1"' finding/report.json >unfinished/report.json
  run -2 rollmaze merge unfinished --out out
  contains "$output" '"failures"'
}
