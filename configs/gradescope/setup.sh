#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/packages.sh
source ./packages.sh

programs_run() {
  [[ -z ${ARENA_FROM_SOURCE:-} ]] && arena/bin/arena match builtin:perfect builtin:random &>/dev/null
}

# A container sees the whole machine in /proc/meminfo, so its own limit counts too.
usable_mebibytes() {
  {
    awk '/^MemAvailable/ { printf "%.0f\n", $2 * 1024 }' /proc/meminfo
    cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null || true
  } | grep -E '^[0-9]+$' | sort -n | awk 'NR == 1 { printf "%.0f\n", $1 / 1048576 }'
}

# Compiling a module as one file is quicker, but takes more memory than a small container has.
build_from_source() {
  local jobs unity=ON
  jobs=$(($(usable_mebibytes) / 1536))
  if ((jobs < 1)); then jobs=1 unity=OFF; fi
  if ((jobs > $(nproc))); then jobs=$(nproc); fi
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
chmod +x arena/bin/arena arena/libexec/arena/arena-host
need_packages g++

# The zip's programs may only lack their libraries. On another distribution, they are built anew.
programs_run || need_packages "${program_packages[@]}"
programs_run || build_from_source
arena/bin/arena doctor
