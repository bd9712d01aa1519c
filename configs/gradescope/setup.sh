#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/packages.sh
source ./packages.sh

# Submissions run as another user, who must not reach the rubric or the bundled bots.
chmod 700 .
need_packages "${build_packages[@]}"

# The programs in the zip serve if they run here; on another distribution, they are built anew.
chmod +x arena/bin/arena arena/libexec/arena/arena-host
if [[ -n ${ARENA_FROM_SOURCE:-} ]] || ! arena/bin/arena match builtin:perfect builtin:random &>/dev/null; then
  rm -rf arena source
  mkdir source
  tar -xzf arena-source.tar.gz -C source
  cmake -S source -B source/build -G Ninja -DARENA_TESTS=OFF -DCMAKE_INSTALL_PREFIX="$PWD/arena"
  # One file at a time for each GiB of memory: a grader's container is small.
  jobs=$(awk -v cores="$(nproc)" '/MemAvailable/ { n = int($2 / 1048576); print (n < 1 ? 1 : n > cores ? cores : n) }' /proc/meminfo)
  cmake --build source/build --parallel "$jobs" --target install
  rm -rf source
fi
arena/bin/arena doctor
