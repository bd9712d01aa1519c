#!/usr/bin/env bash
# usage: run.sh ARENA
# Plays a tournament on a real Slurm, requeues a task midway, and compares with an unsharded run.
set -euo pipefail
ARENA=$(realpath "$1")
cd "$(dirname "$0")/../.."
source tests/install/checks.sh
source tests/slurm/cluster.sh
submit=$PWD/configs/slurm/submit.sh

((EUID == 0)) || fail "slurmd needs root, so run this as root, best in a container"
scratch=$(mktemp -d)
clean_up() {
  local status=$?
  if ((status != 0)); then tail --lines=15 "$scratch"/*.log "$scratch"/*/logs/* >&2 || true; fi
  stop_cluster
  rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"
export ARENA ARENA_CACHE=$scratch/cache

# Each game takes a while, so that there is a middle of the run to requeue in.
cat >dawdler.cpp <<'CPP'
#include <arena/sdk.hpp>
#include <thread>
struct Dawdler : arena::cakes::Player {
  bool firstmove(int) override {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return arena::rng()() % 2 == 0;
  }
  int move(int, int last) override { return last == 1 ? 2 : 1; }
};
ARENA_BOT(Dawdler)
CPP
{
  printf 'game: cakes\nseed: 7\nrules: {cakes: [11, 12]}\nlimits: {move: 10s}\nbots:\n'
  printf '  - builtin:%s\n' perfect random
  printf '  - {name: dawdler %s, path: dawdler.cpp}\n' {1..10}
} >class.yaml
"$ARENA" run class.yaml --out whole --format csv >whole.csv

query() { sqlite3 -readonly -cmd '.timeout 2000' "the run/$1/run.db" "$2" 2>/dev/null; }
first_shard_has_begun() { (($(query shard-1 'SELECT count(*) FROM pairings' || echo 0) > 0)); }

start_cluster "$scratch"
array=$("$submit" class.yaml 3 "the run" --time=10 | awk 'NR == 1 { print $2 }')
eventually "the first shard has stored a pairing" first_shard_has_begun
scontrol requeue "${array}_1"
eventually "the first shard is interrupted" grep -q Interrupted "the run/logs/shard-1.log"
kept=$(query shard-1 'SELECT count(*) FROM pairings')
eventually "all jobs have ended" queue_is_empty

expect 'Restarts=1' scontrol show job "${array}_1"
all=$(query shard-1 'SELECT count(*) FROM pairings')
((kept < all)) || fail "the shard had finished before it was requeued"
expect '^2$' query shard-1 'SELECT count(*) FROM sittings'
expect 'perfect' cat "the run/standings.txt"
# Resuming a finished run plays nothing, and prints its standings.
expect '^66$' query merged 'SELECT count(*) FROM pairings'
"$ARENA" run class.yaml --out "the run/merged" --resume --format csv >merged.csv
diff whole.csv merged.csv || fail "the merged standings differ from the unsharded ones"
echo "PASSED: a shard requeued after $kept of $all pairings resumed, and the standings are the same"

for format in swiss knockout; do
  { echo "format: $format" && head --lines=10 class.yaml; } >"$format.yaml"
  "$ARENA" run "$format.yaml" --out "whole-$format" >"$format.txt"
  "$submit" "$format.yaml" 2 "$format" --time=10 >/dev/null
  eventually "all rounds of the $format have ended" queue_is_empty
  diff "$format.txt" "$format/standings.txt" || fail "the $format differs from the unsharded one"
  echo "PASSED: a $format played round by round has the same standings"
done
