#!/usr/bin/env bash
# Checks that conda-forge's newest g++ accepts the sources. It is installed once, in build/current-gcc.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$PWD/build/current-gcc
compiler=$folder/toolchain/bin/$(uname -m)-conda-linux-gnu-g++
if [[ ! -e $folder/complete ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "A current g++ comes from conda-forge: install micromamba, and run this again." >&2
    exit 1
  fi
  platform=$(uname -m)
  micromamba create --yes --quiet --root-prefix "$folder" --prefix "$folder/toolchain" \
    --override-channels --channel conda-forge "gxx_impl_linux-${platform/x86_64/64}"
  touch "$folder/complete"
fi

# Only the compiler and its standard library are new: the other headers are this system's.
scripts/check-syntax.sh "$compiler" -Wno-dangling-reference --sysroot=/ -idirafter "/usr/include/$(c++ -print-multiarch)"
