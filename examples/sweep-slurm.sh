#!/usr/bin/env bash
# Runs a sweep as a Slurm job array, a shard a task, waits for it, and merges the shards into
# DIR/merged. Run it again to finish what was killed. Every node must see DIR, the program and
# rollmaze. Add what your site asks for below, or in variables such as SBATCH_PARTITION.
#
#   sweep-slurm.sh 100 big-sweep cube --count 1000000000 mine.cpp
#
#SBATCH --job-name=rollmaze
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ${0##*/} SHARDS DIR PUZZLE --count N [OPTION...] [PROGRAM]" >&2
  exit 2
fi
shards=$1 out=$2

# This same file is the job's script.
if [[ ${SLURM_ARRAY_TASK_ID-} ]]; then
  exec rollmaze diff --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --out "$out/shard-$SLURM_ARRAY_TASK_ID" "${@:3}"
fi

# A shard that finds a fault or dies is no reason to stop: merge says what became of each.
mkdir -p -- "$out"
sbatch --wait --array "1-$shards" --output "${out//%/%%}/shard-%a.log" "$0" "$@" >&2 || true

folders=()
for ((shard = 1; shard <= shards; shard++)); do folders+=("$out/shard-$shard"); done
exec rollmaze merge --out "$out/merged" -- "${folders[@]}"
