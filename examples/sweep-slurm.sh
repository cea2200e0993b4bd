#!/usr/bin/env bash
# Runs a sweep as a Slurm job array, a shard a task, waits for it, and merges the shards into
# DIR/merged. Run it again to finish what was killed. Every node must see DIR, the program and
# rollmaze. Add what your site asks for below, or in variables such as SBATCH_PARTITION.
# SHARDS must be less than the cluster's MaxArraySize, which is 1001 by default.
#
#   sweep-slurm.sh 100 big-sweep cube --count 1000000000 mine.cpp
#
#SBATCH --job-name=rollmaze
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# This same file is the job's script.
if [[ ${1-} == --task ]]; then
  marks=$2 shards=$3 out=$4 shard=$SLURM_ARRAY_TASK_ID status=0
  rollmaze diff --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    --out "$out/shard-$shard" "${@:5}" || status=$?
  if ((status <= 1)) && [[ -d $marks ]]; then touch -- "$marks/$shard"; fi
  exit $status
fi

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ${0##*/} SHARDS DIR PUZZLE --count N [OPTION...] [PROGRAM]" >&2
  exit 2
fi
shards=$1 out=$2
mkdir -p -- "$out"

# Each shard that ends with status 0 or 1 leaves a file of its number here.
marks=$(mktemp -d -- "$out/run-XXXXXX")
trap 'rm -rf -- "$marks"' EXIT
touch -- "$marks/start"

# A shard that finds a fault or dies is no reason to stop: merge says what became of each.
sbatch --wait --array "1-$shards" --output "${out//%/%%}/shard-%a.log" \
  "$0" --task "$marks" "$@" >&2 || true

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
