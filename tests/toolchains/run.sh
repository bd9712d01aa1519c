#!/usr/bin/env bash
# Builds the arena with clang, with an older g++ and against a current Boost, and uses each build.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/jobs.sh
source scripts/packages.sh
source tests/install/checks.sh
checkout=$PWD
builds=$checkout/build/toolchains
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Only portability is in question, so nothing is optimised.
export CMAKE_BUILD_TYPE=None CXXFLAGS=-Werror

# try_out NAME PREFIX COMPILER
try_out() {
  mkdir "$scratch/desk-$1"
  (cd "$scratch/desk-$1" && ARENA_CXX=$3 "$checkout/tests/install/use.sh" "$2")
  echo "PASSED: $1"
}

# with_clang NAME CMAKE_OPTION...
with_clang() {
  local name=$1
  shift
  CXX=clang++ cmake -S . -B "$builds/clang" -G Ninja --log-level=WARNING -U 'Boost_*' -U 'boost_*' -DARENA_TESTS=OFF \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
  cmake --build "$builds/clang" --parallel "$(build_jobs)" -- -k 0
  cmake --install "$builds/clang" --prefix "$scratch/$name" >/dev/null
  try_out "$name" "$scratch/$name" clang++
}

# This build is the one that an autograder's setup.sh makes, where the zip's own programs do not run.
with_old_gcc() {
  "$scratch/clang/bin/arena" gradescope configs/rubrics/cakes.yaml -o "$scratch/autograder.zip"
  unzip -q "$scratch/autograder.zip" -d "$scratch/autograder"
  CXX=$old_compiler ARENA_FROM_SOURCE=1 bash "$scratch/autograder/setup.sh"
  try_out "$old_compiler" "$scratch/autograder/arena" "$old_compiler"
}

# Few files include Boost, so the clang build is used again.
with_current_boost() {
  command -v micromamba >/dev/null ||
    fail "a current Boost was not tried. It comes from conda-forge: install micromamba, and run this again."
  rm -rf "$builds/boost"
  micromamba create --yes --quiet --prefix "$builds/boost" --override-channels --channel conda-forge libboost-devel
  local packages=("$builds"/boost/lib/cmake/Boost-*)
  # That Boost needs the newer libstdc++ that comes with it.
  with_clang "${packages[0]##*/}" -DBoost_DIR="${packages[0]}" \
    -DCMAKE_EXE_LINKER_FLAGS="-L'$builds/boost/lib' -Wl,-rpath,'$builds/boost/lib'"
}

ARENA_TEST_OLD_COMPILER=1 CMAKE_BUILD_TYPE='' CXXFLAGS='' ./dev test -R sdk/precompiled
with_clang clang -DCMAKE_EXE_LINKER_FLAGS=
with_old_gcc
with_current_boost
