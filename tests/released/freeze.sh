#!/usr/bin/env bash
# freeze.sh BUILD_FOLDER FOLDER
# Keeps what users can make with a release, for the tests beside this file. Run it once, with that release's
# build, on a new folder that holds all of the last one's but include/, ready/, stored/ and expected/.
set -euo pipefail
build=$(realpath "$1")
frozen=$(realpath "$2")
PATH=$build/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ARENA_CACHE=$scratch/cache
cp -r "$frozen" "$scratch/course"
cd "$scratch/course"
cp -r "$build/include" .
mkdir expected ready

g++ -std=c++20 -O2 -s -shared -fPIC -fvisibility=hidden -Iinclude bluff/game.cpp -o ready/game.so
g++ -O2 -s -shared -fPIC -Iinclude -Ibluff bots/bold.cpp -o ready/bold.so
cp bluff/bluff.hpp ready
arena match ready/bold.so bots/mixed.py --game ready --repeat 10 --seed 1 --format json >expected/match.json

for run in swiss knockout; do
  arena run "$run.yaml" --out "stored/$run" --format json >"expected/$run.json"
  arena games "stored/$run" --format json >"expected/$run-games.json"
done
for bot in mixed.py bold.cpp; do
  token=$(arena games stored/swiss --bot "${bot%.*}" --format json | grep -o '"case": "[^"]*' | tail -1 | cut -d'"' -f4)
  echo "$token" >"expected/${bot%.*}-token.txt"
  arena replay --bot "bots/$bot" --case "$token" --format json >"expected/${bot%.*}-token.json"
done

grade() { arena grade "$1/rubric.yaml" "$1/$2" --gradebook "$1/$3" --out "stored/$1" >/dev/null; }
grade canvas first gradebook.csv
cp canvas/adjustments.yaml stored/canvas
grade canvas first gradebook.csv
grade canvas second gradebook.csv
mkdir stored/moodle
cp moodle/adjustments.yaml stored/moodle
grade moodle class worksheet.csv

for night in 1 2 3; do
  cp -r "league/night-$night" league/download
  arena league league/contest.yaml --out stored/league --format json >"expected/league-$night.json"
  arena games "stored/league/editions/$night" --format json >"expected/league-$night-games.json"
  rm -r league/download
done

find . -name .lock -delete
cp -r include ready stored expected "$frozen"
