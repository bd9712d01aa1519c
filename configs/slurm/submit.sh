#!/usr/bin/env bash
# Submits a tournament to Slurm: for each round, an array of shards, and a job that merges them when all have finished.
set -euo pipefail

refuse() {
  printf '%s\n' "$@" >&2
  exit 2
}

(($# >= 3)) || refuse "usage: $0 CONFIG SHARDS DIR [SBATCH_OPTION...]" \
  "example: $0 class.yaml 20 runs/class --cpus-per-task=4 --time=2:00:00"
config=$1 shards=$2 folder=$3
shift 3
[[ -f $config ]] || refuse "$config: no such file"
[[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS must be a whole number from 1, but is \"$shards\""
[[ ! -e $folder/merged/run.db ]] || refuse "$folder/merged already holds a run; move it away to merge again"
arena=$(command -v "${ARENA:-arena}") || refuse "${ARENA:-arena} was not found; put arena on PATH, or its path in ARENA"
command -v sbatch >/dev/null || refuse "sbatch was not found; run this on the cluster's login node"

scripts=$(dirname "$(realpath "$0")")
arena=$(realpath "$arena")
umask 077 # the logs and the standings have names and output, as the run does
mkdir -p -- "$folder/logs"
folder=$(realpath -- "$folder")
config=$(realpath --no-symlinks -- "$config")
logs=${folder//%/%%}/logs # sbatch expands % in a log's name

rounds=$("$arena" run "$config" --count-rounds)

earlier='' merge=''
for ((round = 1; round <= rounds; ++round)); do
  part=$folder prefix=''
  if ((rounds > 1)); then part=$folder/round-$round prefix=round-$round-; fi
  out=$part
  if ((round == rounds)); then out=$folder; fi
  if [[ ! -e $out/merged/run.db ]]; then
    # With several clusters, sbatch prints ID;CLUSTER.
    array=$(sbatch "$@" --parsable --array="1-$shards" --output="$logs/${prefix}shard-%a.log" \
      ${merge:+"--dependency=afterok:$merge" --kill-on-invalid-dep=yes} \
      "$scripts/shard.sbatch" "$arena" "$config" "$shards" "$part" ${earlier:+"$earlier"})
    array=${array%%;*}
    merge=$(sbatch "$@" --parsable --dependency="afterok:$array" --output="$logs/${prefix}merge.log" \
      "$scripts/merge.sbatch" "$arena" "$shards" "$part" "$out")
    merge=${merge%%;*}
    echo "Job $array plays the shards${prefix:+ of round $round}, and job $merge merges them."
  fi
  earlier=$out/merged
done
echo "The standings will be in $folder/standings.txt, and the run in $folder/merged."
