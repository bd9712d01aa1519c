#!/usr/bin/env bash
# The job that follows the array: merge.sbatch ARENA SHARDS DIR OUT_DIR TABLE_NAME
#SBATCH --job-name=arena-merge
#SBATCH --ntasks=1
#SBATCH --kill-on-invalid-dep=yes
set -euo pipefail
arena=$1 shards=$2 folder=$3 out=$4 table=$5

umask 077
parts=()
for ((shard = 1; shard <= shards; ++shard)); do parts+=("$folder/shard-$shard"); done
status=0
"$arena" merge "${parts[@]}" --out "$out/merged" --jobs "${SLURM_CPUS_PER_TASK:-1}" >"$out/$table.part" || status=$?
# A grading that has failed for some students still has the table of all.
if [[ -s $out/$table.part ]]; then mv "$out/$table.part" "$out/$table.txt"; fi
exit "$status"
