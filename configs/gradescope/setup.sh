#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/packages.sh
source ./packages.sh
# shellcheck source=scripts/jobs.sh
source ./jobs.sh
# shellcheck source=configs/gradescope/runtime.sh
source ./runtime.sh

language_packages=(@PACKAGES@)

# Compiling a module as one file is quicker, but takes more memory than a small container has.
build_from_source() {
  local jobs unity=ON
  jobs=$(build_jobs)
  if (($(usable_bytes "") < bytes_per_job)); then unity=OFF; fi
  rm -rf arena source
  mkdir source
  tar -xzf arena-source.tar.gz -C source
  cmake -S source -B source/build -G Ninja -DARENA_TESTS=OFF -DCMAKE_INSTALL_PREFIX="$PWD/arena" \
    -DCMAKE_UNITY_BUILD=$unity -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  cmake --build source/build --parallel "$jobs" --target install
  rm -rf source
}

# Submissions run as another user, who must not reach the rubric or the bundled bots.
chmod 700 .
need_packages "${language_packages[@]}" "${runtime_packages[@]}"

# The programs bring all their libraries, so only a zip from another kind of processor needs its source.
if [[ -d arena/runtime ]]; then (
  cd arena
  renew_runtime
  write_starters
); fi
if [[ -n ${ARENA_FROM_SOURCE:-} ]] || ! arena/bin/arena match builtin:perfect builtin:random >/dev/null; then
  need_packages "${program_packages[@]}"
  build_from_source
fi
if [[ -e arena/runtime/python3 ]]; then export ARENA_PYTHON=$PWD/arena/runtime/python3; fi
arena/bin/arena doctor
