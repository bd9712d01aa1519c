#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/packages.sh
source ./packages.sh
# shellcheck source=scripts/jobs.sh
source ./jobs.sh

runtime=arena/runtime
language_packages=(@PACKAGES@)

images_own() { g++ -print-file-name="$1"; }

# image_has_newer LIBRARY PREFIX compares the symbol versions of the image's library and the zip's.
image_has_newer() {
  local newest
  newest=$(grep -aoHE "$2_[0-9.]+" "$runtime/$1" "$(images_own "$1")" | sort --stable -t: -k2Vr | sed -n 1p)
  [[ $newest != "$runtime"/* ]]
}

# Bots are built by the image's compiler and loaded by the zip's host, so the runtime must be the newer one.
renew_runtime() {
  if image_has_newer libstdc++.so.6 GLIBCXX; then
    cp "$(images_own libstdc++.so.6)" "$(images_own libgcc_s.so.1)" $runtime
  fi
  if image_has_newer libc.so.6 GLIBC; then
    cp "$(images_own libc.so.6)" "$(images_own libm.so.6)" $runtime
    cp "$(ldd /bin/sh | grep -oE '/[^ ]*/ld-linux[^ ]*')" $runtime/ld.so
  fi
}

# write_starter PROGRAM WAY_UP
# The arena takes the folder above its loader's for its own, which is why the runtime lies beside bin/.
write_starter() {
  cat >"$1" <<SCRIPT
#!/bin/sh
runtime=\${0%/*}/$2/runtime
exec "\$runtime/ld.so" --library-path "\$runtime" "\$0.program" "\$@"
SCRIPT
  chmod +x "$1"
}

use_the_programs() {
  renew_runtime
  chmod +x $runtime/ld.so
  write_starter arena/bin/arena ..
  write_starter arena/libexec/arena/arena-host ../..
  # The image's Python loads the zip's host, so it too runs on that runtime.
  ln -sf /usr/bin/python3 arena/bin/python3.program
  write_starter arena/bin/python3 ..
}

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
if [[ -d $runtime ]]; then use_the_programs; fi
if [[ -n ${ARENA_FROM_SOURCE:-} ]] || ! arena/bin/arena match builtin:perfect builtin:random >/dev/null; then
  need_packages "${program_packages[@]}"
  build_from_source
fi
if [[ -e arena/bin/python3 ]]; then export ARENA_PYTHON=$PWD/arena/bin/python3; fi
arena/bin/arena doctor
