#!/usr/bin/env bash
# usage: run.sh ARENA
# Plays tournaments and grades a class on a real Slurm, requeues a task midway, and compares with one machine.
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

for format in swiss knockout ladder; do
  { echo "format: $format" && head --lines=10 class.yaml; } >"$format.yaml"
  "$ARENA" run "$format.yaml" --out "whole-$format" >"$format.txt"
  "$submit" "$format.yaml" 2 "$format" --time=10 >/dev/null
  eventually "all rounds of the $format have ended" queue_is_empty
  diff "$format.txt" "$format/standings.txt" || fail "the $format differs from the unsharded one"
  echo "PASSED: a $format played round by round has the same standings"
done

mkdir class
for draws in 1 2 3 4 5; do
  cat >"class/student$draws.py" <<PYTHON
import random
class Player:
    def firstmove(self, cakes): return cakes % 4 != 1
    def move(self, cakes, last):
        moves = [take for take in (1, 2, 3) if take != last and take <= cakes]
        return min(random.choices(moves, k=$draws), key=lambda take: (cakes - take - 1) % 4)
PYTHON
done
cat >rubric.yaml <<'YAML'
game: cakes
languages: python
rules: {cakes: {from: 1, to: 40}}
limits: {move: 10s}
tests:
  - {name: Share, check: score_share, opponents: builtin:random, share: 90%, points: 50, visibility: hidden}
  - {name: Rank, check: class_rank, points: 50}
YAML
{ echo 'Student,ID,SIS Login ID,Homework (7)' && printf 'S%s,%s,student%s,\n' {1..5}{,,}; } >canvas.csv
"$submit" grade rubric.yaml class 3 "the grading" --time=10 -- --gradebook canvas.csv --reveal >/dev/null
eventually "the grading has ended" queue_is_empty
"$ARENA" grade rubric.yaml class --out one-machine --gradebook canvas.csv --reveal >grades.txt 2>grading.log
diff grades.txt "the grading/grades.txt" || fail "the table of grades differs from one machine's"
for name in grades.csv grades.json gradebook.csv feedback; do
  diff -r "one-machine/$name" "the grading/merged/$name" || fail "$name differs from one machine's"
done
expect 'set-2' ls "the grading"/merged/tournament-*
if grep 'no shard has' "the grading/logs/merge.log"; then fail "the merge played what the shards should have"; fi
echo "PASSED: a class with a class_rank test, graded in shards, has the same grades, feedback and gradebook"
