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

folders=() commands=()
for ((shard = 1; shard <= shards; shard++)); do
  folders+=("$out/shard-$shard")
  command=(rollmaze diff --jobs 1 --shard "$shard/$shards" --out "$out/shard-$shard" "$@")
  commands+=("${command[*]@Q}")
done

# A shard that finds a fault or dies is no reason to stop: merge says what became of each.
printf '%s\n' "${commands[@]}" |
  PARALLEL_SHELL=bash parallel --workdir . --joblog "$out/jobs.log" >"$out/shards.log" || true
exec rollmaze merge --out "$out/merged" -- "${folders[@]}"
