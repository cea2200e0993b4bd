#!/usr/bin/env bash
# Runs a sweep in shards under GNU parallel, and merges them into DIR/merged. Run it again to finish
# what was killed. Options for parallel itself go in $PARALLEL.
#
#   sweep-parallel.sh 4 big-sweep cube --count 10000000 mine.cpp
set -euo pipefail
if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ${0##*/} SHARDS DIR PUZZLE --count N [OPTION...] [PROGRAM]" >&2
  exit 2
fi
shards=$1 out=$2
shift 2
mkdir -p -- "$out"

# Each shard that ends with status 0 or 1 leaves a file of its number here.
marks=$(mktemp -d -- "$out/run-XXXXXX")
trap 'rm -rf -- "$marks"' EXIT
touch -- "$marks/start"

commands=()
for ((shard = 1; shard <= shards; shard++)); do
  command=(rollmaze diff --jobs 1 --shard "$shard/$shards" --out "$out/shard-$shard" "$@")
  commands+=("${command[*]@Q}; status=\$?; ((status > 1)) || touch -- ${marks@Q}/$shard; exit \$status")
done

# A shard that finds a fault or dies is no reason to stop: merge says what became of each.
printf '%s\n' "${commands[@]}" |
  PARALLEL_SHELL=bash parallel --workdir . --joblog "$out/jobs.log" >"$out/shards.log" || true

# A shard that refused to run, or never started, may have an earlier run's report, which is left out.
folders=()
for ((shard = 1; shard <= shards; shard++)); do
  if [[ -e $marks/$shard || $out/shard-$shard/report.json -nt $marks/start ]]; then
    folders+=("$out/shard-$shard")
  else
    echo "${0##*/}: shard $shard/$shards refused to run or never started" >&2
  fi
done
if ((${#folders[@]} == 0)); then
  echo "${0##*/}: no shard ran, so anything in $out is from an earlier run" >&2
  if [[ -e $out/merged/report.json ]]; then # it must not be taken for this run's result
    earlier=$(mktemp -d -- "$out/earlier-XXXXXX")
    mv -- "$out/merged" "$earlier"
    echo "${0##*/}: the earlier result is now in $earlier/merged" >&2
  fi
  exit 2
fi
rollmaze merge --out "$out/merged" -- "${folders[@]}"
