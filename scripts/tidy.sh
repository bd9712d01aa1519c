#!/usr/bin/env bash
# usage: tidy.sh FILE...
# Runs clang-tidy on the given C++ files. A header is checked through one source that includes it.
set -euo pipefail
cd -P "$(dirname "$0")/.."
# shellcheck source=scripts/jobs.sh
source scripts/jobs.sh

declare -A wanted=()
for file in "$@"; do
  if [[ $file == *.cpp ]]; then wanted[$file]=1; fi
done

# The project's files that include the header, by its path from an include root or from its own folder.
includers() {
  local path=${1#sdk/include/}
  if [[ $path == "$1" ]]; then path=${1#*/}; fi
  grep -rlF --include='*.[ch]pp' -e "#include \"$path\"" -e "#include <$path>" \
    --exclude-dir=node_modules --exclude-dir='[0-9]*' arena bots sdk tests | sort || true
  grep -lsF "#include \"${1##*/}\"" "${1%/*}"/*.[ch]pp || true
}

# Prefers a source that is wanted anyway, then the header's own. Fails if no source includes the header.
want_source_for() {
  local files file
  mapfile -t files < <(includers "$1")
  for file in "${files[@]}"; do
    if [[ -v wanted[$file] ]]; then return; fi
  done
  for file in "${1%.*}.cpp" "${files[@]}"; do
    if [[ $file == *.cpp && -f $file ]]; then
      wanted[$file]=1
      return
    fi
  done
  for file in "${files[@]}"; do
    if want_source_for "$file"; then return; fi
  done
  return 1
}

for file in "$@"; do
  if [[ $file != *.cpp ]]; then want_source_for "$file" || echo "No source includes $file." >&2; fi
done

# clang-tidy cannot read GCC's precompiled headers, so it has a build folder without them.
cmake --preset default -B build/lint -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON --log-level=WARNING >/dev/null
database=build/lint/unified/compile_commands.json
mkdir -p "${database%/*}"
sed 's/unity_\([0-9]*_cxx\.cxx\)/UnifiedSource_\1/g' build/lint/compile_commands.json >"$database"

# The wanted sources of a module are checked as one file, so that their headers are read once. The static
# analyzer looks into included sources only if that file's name has "UnifiedSource" in it.
units=()
declare -A built=()
while read -r unit; do
  if [[ $unit == */UnifiedSource_* ]]; then
    : >"$unit"
    while read -r file; do
      if [[ -v wanted[${file#"$PWD/"}] ]]; then echo "#include \"$file\"" >>"$unit"; fi
      built[${file#"$PWD/"}]=1
    done < <(sed -n 's/^#include "\(.*\)"$/\1/p' "${unit/UnifiedSource_/unity_}")
    if [[ -s $unit ]]; then units+=("$unit"); fi
  elif [[ -v wanted[${unit#"$PWD/"}] ]]; then
    units+=("$unit")
    built[${unit#"$PWD/"}]=1
  fi
done < <(sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$database" | sort -u)

tidy=(clang-tidy-22 --quiet --config-file=.clang-tidy --extra-arg=-Wno-unknown-warning-option
  --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=20000)
status=0
for unit in "${units[@]}"; do
  printf '%s\0' "$unit"
done | xargs -0 -r -n 1 -P "$(build_jobs)" "${tidy[@]}" -p "${database%/*}" || status=1

# Starters and fixtures are compiled by the arena, not by the build.
game_headers=(sdk/examples/* sdk/starters/game build/lint)
PYTHONPATH=arena/host/python:sdk/python:sdk/examples/trails python3 -B >build/lint/trails.hpp <<'END'
from arena_host.python_games import annotations, header
from trails import Position
print(header.header_for("trails", *(kind.description for kind in annotations.types_of(Position)), True))
END
for file in "${!wanted[@]}"; do
  if [[ ! -v built[$file] ]]; then printf '%s\0' "$file"; fi
done | xargs -0 -r -P "$(build_jobs)" -I FILE "${tidy[@]}" FILE -- -std=c++20 -Isdk/include -Iarena -Itests \
  "${game_headers[@]/#/-I}" || status=1
exit "$status"
