#!/usr/bin/env bash
# Submits a tournament or a grading to Slurm: for each round, an array of shards, and a job that merges them when all
# have finished.
set -euo pipefail

refuse() {
  printf '%s\n' "$@" >&2
  exit 2
}

usage() {
  refuse "usage: $0 CONFIG SHARDS DIR [SBATCH_OPTION...]" \
    "       $0 grade RUBRIC SUBMISSIONS SHARDS DIR [SBATCH_OPTION...] [-- GRADE_OPTION...]" \
    "example: $0 class.yaml 20 runs/class --cpus-per-task=4 --time=2:00:00"
}

absolute() {
  [[ -e $1 ]] || refuse "$1: no such file"
  realpath --no-symlinks -- "$1"
}

(($# >= 3)) || usage
if [[ $1 == grade && ! -f $1 ]]; then
  (($# >= 5)) || usage
  rubric=$(absolute "$2")
  submissions=$(absolute "$3")
  words=(grade "$rubric" "$submissions") table=grades whole=grading
  shift 3
else
  config=$(absolute "$1")
  words=(run "$config" --resume) table=standings whole=run
  shift
fi
shards=$1 folder=$2
shift 2
options=()
while (($# > 0)) && [[ $1 != -- ]]; do
  options+=("$1")
  shift
done
words+=("${@:2}")
[[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS must be a whole number from 1, but is \"$shards\""
[[ ! -e $folder/merged/run.db ]] || refuse "$folder/merged already holds a run; move it away to merge again"
arena=$(command -v "${ARENA:-arena}") || refuse "${ARENA:-arena} was not found; put arena on PATH, or its path in ARENA"
command -v sbatch >/dev/null || refuse "sbatch was not found; run this on the cluster's login node"

scripts=$(dirname "$(realpath "$0")")
arena=$(realpath "$arena")
umask 077 # the logs and the table have names and output, as the merged folder does
mkdir -p -- "$folder/logs"
folder=$(realpath -- "$folder")
logs=${folder//%/%%}/logs # sbatch expands % in a log's name

rounds=1
if [[ $whole == run ]]; then rounds=$("$arena" run "$config" --count-rounds); fi

earlier='' merge=''
for ((round = 1; round <= rounds; ++round)); do
  part=$folder prefix=''
  if ((rounds > 1)); then part=$folder/round-$round prefix=round-$round-; fi
  out=$part
  if ((round == rounds)); then out=$folder; fi
  if [[ ! -e $out/merged/run.db ]]; then
    # With several clusters, sbatch prints ID;CLUSTER.
    array=$(sbatch "${options[@]}" --parsable --array="1-$shards" --output="$logs/${prefix}shard-%a.log" \
      ${merge:+"--dependency=afterok:$merge" --kill-on-invalid-dep=yes} \
      "$scripts/shard.sbatch" "$shards" "$part" "$arena" "${words[@]}" ${earlier:+--after "$earlier"})
    array=${array%%;*}
    merge=$(sbatch "${options[@]}" --parsable --dependency="afterok:$array" --output="$logs/${prefix}merge.log" \
      "$scripts/merge.sbatch" "$arena" "$shards" "$part" "$out" "$table")
    merge=${merge%%;*}
    echo "Job $array plays the shards${prefix:+ of round $round}, and job $merge merges them."
  fi
  earlier=$out/merged
done
echo "The $table will be in $folder/$table.txt, and the $whole in $folder/merged."
