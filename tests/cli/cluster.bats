#!/usr/bin/env bats
# The recipe for GNU parallel; `make test-slurm` runs these tests on the one for Slurm.

load common

recipe() { "$ROOT/examples/${RECIPE:-sweep-parallel.sh}" "$@"; }

# A program that is wrong whenever the answer is 18. Once a file `armed` exists, the run that finds
# ten lines in it sends SIGKILL to the shard that started it.
write_faulty_program() {
  cat >faulty <<'EOF'
#!/bin/bash
armed=${0%/*}/armed
if [[ -e $armed ]] && echo >>"$armed" && (($(wc -l <"$armed") >= 10)) && rm "$armed"; then
  shard=$PPID
  while parent=$(($(ps -o ppid= $shard))) && cmp -s /proc/{$shard,$parent}/cmdline; do shard=$parent; done
  grep -qz -e --shard /proc/$shard/cmdline && kill -KILL $shard
fi
rollmaze solve -j1 --puzzle monocycle | sed 's/= 18 /= 19 /'
EOF
  chmod +x faulty
}

failing_cases() { jq -c '[.failures[].case] | sort' "$1/report.json"; }

@test "four shards check as many cases as one sweep, with the command as it was given" {
  # shellcheck disable=SC2016 # for the program's shell
  run -0 recipe 4 'my sweep' cube --count 1001 -- \
    sh -c 'test "$1" = "{} ::: \$x" && exec rollmaze solve -j1' sh '{} ::: $x'
  equals "$(jq -c '[.cases, .complete, .failures]' 'my sweep/merged/report.json')" '[1001,true,[]]'
}

# bats test_tags=slow
@test "four shards find the failing cases of one sweep, also when one is killed and run again" {
  write_faulty_program
  sweep=(monocycle --family scatter --size 2x2..4x4 --count 300 --batch 10 --keep-going)
  expected=$(rollmaze gen "${sweep[@]:0:7}" | rollmaze solve --engine reference --json |
    jq -cs 'map(select(.steps == 18).case)')
  (($(jq length <<<"$expected") >= 2))
  run -1 rollmaze diff "${sweep[@]}" --out whole -- "$PWD/faulty"
  equals "$(failing_cases whole)" "$expected"

  touch armed
  run ! recipe 4 shards "${sweep[@]}" -- "$PWD/faulty"
  equals "$(jq -c '[.complete, (.merged | .missing + .unfinished | length)]' shards/merged/report.json)" \
    '[false,1]'

  run -1 recipe 4 shards "${sweep[@]}" -- "$PWD/faulty"
  equals "$(jq -c '[.cases, .complete]' shards/merged/report.json)" '[300,true]'
  equals "$(failing_cases shards/merged)" "$expected"
  equals "$({ echo "$output" && find shards -name 'shard-*.log' -exec cat {} +; } |
    grep -c 'finished already')" 3
}

# Runs the tasks of an array one after another, except those that $LOST lists.
write_sbatch() {
  mkdir bin
  cat >bin/sbatch <<'EOF'
#!/bin/bash
[[ $1 == --wait && $2 == --array && $4 == --output ]] || exit 1
for ((task = 1; task <= ${3#1-}; task++)); do
  [[ ${LOST-} == *$task* ]] || SLURM_ARRAY_TASK_ID=$task bash "${@:6}" >>"${5//%a/$task}" 2>&1
done
EOF
  chmod +x bin/sbatch
  PATH=$PWD/bin:$PATH
}

@test "old reports do not pass for a run whose shards refused" {
  write_sbatch
  for name in parallel slurm; do
    sweep=("$ROOT/examples/sweep-$name.sh" 2 "$name's" cube --count 10 -- sh mine.sh)
    echo 'rollmaze solve -j1' >mine.sh
    run -0 "${sweep[@]}"
    run -0 "${sweep[@]}"
    echo 'echo 0' >mine.sh
    run -2 "${sweep[@]}"
    contains "$output" "shard 2/2 refused to run"
    rm -r "$name's/shard-1"
    echo 'rollmaze solve -j1 # changed' >mine.sh
    run -2 "${sweep[@]}"
    equals "$(jq -c '[.complete, .merged.missing]' "$name's/merged/report.json")" '[false,[2]]'
  done
}

@test "old reports do not pass for a run whose shards never started" {
  write_sbatch
  sweep=(2 shards cube --count 10)
  run -0 "$ROOT/examples/sweep-slurm.sh" "${sweep[@]}"
  LOST=2 run -2 "$ROOT/examples/sweep-slurm.sh" "${sweep[@]}"
  contains "$output" "shard 2/2 is missing"
  LOST='1 2' run -2 "$ROOT/examples/sweep-slurm.sh" "${sweep[@]}"
  [ ! -e shards/merged ]
  run -0 "$ROOT/examples/sweep-parallel.sh" "${sweep[@]}"
  PARALLEL=--no-such-option run -2 "$ROOT/examples/sweep-parallel.sh" "${sweep[@]}"
  contains "$output" "no shard ran"
  [ ! -e shards/merged ]
  equals "$(jq -cs 'map(.complete) | sort' shards/earlier-*/merged/report.json)" '[false,true]'
}

@test "a recipe never calls a sweep clean that did not run" {
  run ! recipe 2 shards cube --count 10 -- ./missing
  run -2 recipe many shards cube
  contains "$output" usage
}
