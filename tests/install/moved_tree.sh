#!/usr/bin/env bash
# usage: moved_tree.sh BUILD_FOLDER
# Installs, moves the tree, and uses its programs, its CMake package and its completion.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/install/checks.sh
source "$here/checks.sh"
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

prefix="$scratch/moved here"
cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first "$prefix"
# No file names an absolute path.
expect_status 1 '^$' grep -rIlF -e "$scratch/first" -e "$build" "$prefix"
for file in source.tar.gz gradescope/{setup.sh,run_autograder,packages.sh} slurm/{submit.sh,{shard,merge}.sbatch}; do
  [[ -s $prefix/share/arena/$file ]] || fail "share/arena/$file is not installed"
done

"$here/use.sh" "$prefix"
"$here/completion.sh" "$prefix"

expect 'Build files' cmake -S "$here/find_package" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
expect 'ada\.so' cmake --build outside
expect '^1,perfect,' "$prefix/bin/arena" match outside/ada.so builtin:perfect --format csv
