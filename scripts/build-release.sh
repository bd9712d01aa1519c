#!/usr/bin/env bash
# Builds the last release in build/released, once, for the benchmarks to be judged against.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/jobs.sh
source scripts/jobs.sh

release=43e543e
folder=build/released
if [[ $(cat $folder/commit 2>/dev/null) == "$release" ]]; then exit; fi
git cat-file -e "$release^{commit}" || { echo "The benchmarks need a clone that has the commit $release." >&2 && exit 1; }
rm -rf $folder
mkdir -p $folder
git archive $release | tar -x -C $folder
# That release lacks an include which g++ 14 needs.
(cd $folder && cmake --preset default -DARENA_TESTS=OFF -DARENA_WERROR=OFF -DCMAKE_CXX_FLAGS='-include cstdint' --log-level=WARNING >/dev/null)
cmake --build $folder/build --parallel "$(build_jobs)" --target arena
echo $release >$folder/commit
