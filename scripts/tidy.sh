#!/usr/bin/env bash
# Runs clang-tidy on all that build/ compiles, and on any other C++ among the given files.
set -euo pipefail
cd "$(dirname "$0")/.."

# Each module is checked as the one file that it is built as, so its headers are read once. The static
# analyzer looks into included sources only if that file's name has "UnifiedSource" in it.
mkdir -p build/tidy
sed 's/unity_0_cxx\.cxx/UnifiedSource.cxx/g' build/compile_commands.json >build/tidy/compile_commands.json
mapfile -t units < <(sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/tidy/compile_commands.json | sort -u)
for unit in "${units[@]}"; do
  if [[ $unit == */UnifiedSource.cxx ]]; then cp "${unit%/*}/unity_0_cxx.cxx" "$unit"; fi
done

options=(--quiet --config-file=.clang-tidy --extra-arg=-Wno-unknown-warning-option
  --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=20000)
status=0
printf '%s\0' "${units[@]}" | xargs -0 -n 1 -P "$(nproc)" clang-tidy "${options[@]}" -p build/tidy || status=1

# Starters and fixtures are compiled by the arena, not by the build.
for file in "$@"; do
  if [[ $file == *.cpp ]] && ! grep -qsF "$PWD/$file" build/tidy/compile_commands.json "${units[@]}"; then printf '%s\0' "$file"; fi
done | xargs -0 -r -P "$(nproc)" -I FILE clang-tidy "${options[@]}" FILE -- -std=c++20 -Isdk/include -Iarena -Itests || status=1
exit "$status"
