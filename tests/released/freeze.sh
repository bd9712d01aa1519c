#!/usr/bin/env bash
# freeze.sh BUILD_FOLDER FOLDER
# Keeps what users can make with a release, for released_test.cpp. Run it once, with that release's build,
# on a new folder that holds the last one's sources, YAML and CSV files, and its class/.
set -euo pipefail
build=$(realpath "$1")
cd "$2"
cp -r "$build/include" .
PATH=$build/bin:$PATH
ARENA_CACHE=$(mktemp -d)
export ARENA_CACHE
trap 'rm -rf "$ARENA_CACHE"' EXIT
mkdir expected

for game in cakes castles rpg; do
  g++ -O2 -s -shared -fPIC -Iinclude "$game.cpp" -o "$game.so"
  arena match "$game.so" builtin:random --seed 1 --format json >"expected/$game-match.json"
  arena check "$game.cpp" --rubric "$game-rubric.yaml" --format json >"expected/$game-check.json" || (($? == 1))
done

for run in cakes castles rpg gauntlet; do
  arena run "$run.yaml" --out "stored/$run" --format json >"expected/$run.json"
  id=$(grep -om1 '"game_id": [0-9]*' "expected/$run.json" | cut -d' ' -f2)
  arena replay "stored/$run" "$id" --format json >"expected/$run-game.json"
done
for game in cakes castles rpg; do
  token=$(grep -om1 '"case": "[^"]*' "expected/$game.json" | cut -d'"' -f4)
  arena replay --bot "$game.cpp" --case "$token" --format json >"expected/$game-token.json"
done

for shard in 1 2; do arena run castles.yaml --shard "$shard/2" --out "stored/shard-$shard" >/dev/null; done

arena run unfinished.yaml --out "$ARENA_CACHE/whole" --format json >expected/unfinished.json
timeout --signal INT 1 arena run unfinished.yaml --jobs 1 --out stored/unfinished || (($? == 124))

arena grade cakes-rubric.yaml class --gradebook canvas.csv --out stored/grades >/dev/null
find . -name .lock -delete
