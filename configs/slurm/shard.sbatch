#!/usr/bin/env bash
# One task of the array that submit.sh starts: shard.sbatch SHARDS DIR ARENA WORD...
#SBATCH --job-name=arena-shard
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
shards=$1 folder=$2
shift 2
shard=${SLURM_ARRAY_TASK_ID:?this must run as a task of a job array}

# The command starts afresh in an empty folder, and goes on after a requeue.
# With exec, Slurm's SIGTERM reaches the arena, which stores what it has finished.
exec "$@" --shard "$shard/$shards" --out "$folder/shard-$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}"
