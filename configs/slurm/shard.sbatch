#!/usr/bin/env bash
# One task of the array that submit.sh starts: shard.sbatch ARENA CONFIG SHARDS DIR [EARLIER_ROUNDS]
#SBATCH --job-name=arena-shard
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
arena=$1 config=$2 shards=$3 folder=$4 earlier=${5:-}
shard=${SLURM_ARRAY_TASK_ID:?this must run as a task of a job array}

# --resume starts afresh in an empty folder, and goes on after a requeue.
# With exec, Slurm's SIGTERM reaches the arena, which stores what it has finished.
exec "$arena" run "$config" --shard "$shard/$shards" --out "$folder/shard-$shard" --resume \
  ${earlier:+--after "$earlier"} --jobs "${SLURM_CPUS_PER_TASK:-1}"
