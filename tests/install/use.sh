#!/usr/bin/env bash
# usage: use.sh PREFIX
# Uses the arena under PREFIX as a student and an instructor would, in the current folder.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
prefix=$1
export PATH=$prefix/bin:$PATH ARENA_CACHE=$PWD/cache

expect '^sdk,true,' arena doctor --format csv
expect 'ada\.cpp' arena new castles ada
# The starter is legal but weak.
expect_status 1 '"status": ?"graded"' arena check ada.cpp --format json
expect '^[1-3],ada,' arena match ada.cpp builtin:uniform --format csv

printf 'game: castles\nseed: 1\nbots: [ada.cpp, builtin:uniform, builtin:random]\n' >class.yaml
expect '^[1-3],ada,' arena run class.yaml --out run --format csv
expect 'report\.html' arena report run
expect '<html' cat run/report.html
expect '^1,perfect,' arena run "$prefix/share/arena/examples/cakes.yaml" --out example --format csv

mkdir class
cp ada.cpp class
echo 'not C++' >class/bob.cpp
expect 'ada' arena grade "$prefix/share/arena/rubrics/castles.yaml" class --out grades --allow-unprotected
expect '^ada,.*graded' cat grades/grades.csv
expect '^bob,.*build_error' cat grades/grades.csv
