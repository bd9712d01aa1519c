#!/usr/bin/env bash
# usage: check-syntax.sh COMPILER [OPTION...]
# Gives the compiler every source, with the build's own options and this system's libraries. It makes no code.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/jobs.sh
source scripts/jobs.sh

# Precompiled headers would hide a missing include.
folder=build/syntax
cmake --preset default -B $folder -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DARENA_WERROR=OFF --log-level=WARNING >/dev/null

# A line for each unit: its options and its file, quoted for the shell.
units=$(ninja -C $folder -t commands all test_mutants | sed -n 's/^[^ ]* \(.*\) -MD -MT .* -c \(.*\)/\1 \2/p')
[[ -n $units ]] || { echo "Ninja listed no source to compile." >&2 && exit 1; }
for starter in sdk/starters/*.cpp; do units+=$'\n'"-std=c++17 -Isdk/include -Isdk/starters/game $starter"; done

echo "$("$1" --version | sed -n 1p): $(wc -l <<<"$units") units"
# shellcheck disable=SC2016  # the inner shell fills these in
xargs -d '\n' -P "$(build_jobs)" -I UNIT bash -c 'eval "\"\$@\" -fsyntax-only $0"' UNIT "$@" <<<"$units"
