#!/usr/bin/env bash
# The arena's includes keep their direction, and the check refuses each way of breaking it.
set -euo pipefail
check=$(realpath "$(dirname "$0")/../../scripts/check-includes.sh")
"$check"

tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"
printf 'arena_module(%s)\n' base 'games some::library' players run/store run >CMakeLists.txt
mkdir -p base games/{go/deep,golf} run/{store,formats} players/runtimes/{go,java} host stray
touch {base,games/go,games/golf,run,run/store,run/formats,host}/a.hpp games/registry.hpp players/runtimes/go/a.hpp

# expect VERDICT FILE HEADER
expect() {
  local said
  echo "#include $3" >"$2"
  if said=$("$check" "$tree"); then said=allowed; fi
  rm "$2"
  if [[ $said != *"$1"* ]]; then
    echo "$2 includes $3: expected \"$1\", but got: $said" >&2
    exit 1
  fi
}

expect allowed run/b.cpp '"games/registry.hpp"'
expect clang run/b.cpp '<ranges>'
expect allowed run/formats/b.cpp '"run/a.hpp"'
expect allowed games/go/deep/b.cpp '"games/go/a.hpp"'
expect allowed games/registry.cpp '"games/go/a.hpp"'
expect allowed base/b.cpp '"host/a.hpp"'
expect allowed host/b.cpp '<arena/abi.h>'
expect 'base/b.hpp:1: includes run/a.hpp: run comes after base' base/b.hpp '"run/a.hpp"'
expect 'run comes after base' base/b.cpp '<run/a.hpp>'
expect 'run comes after run/store' run/store/b.cpp '"run/formats/a.hpp"'
expect 'by its path' base/b.cpp '"../run/a.hpp"'
expect 'no game may include another' games/golf/b.cpp '"games/go/a.hpp"'
expect 'only games/registry.hpp' run/b.cpp '"games/go/a.hpp"'
expect allowed players/runtimes/runtime.cpp '"players/runtimes/go/a.hpp"'
expect allowed players/runtimes/go/b.cpp '"players/runtimes/go/a.hpp"'
expect 'ask its Runtime' players/runtimes/java/b.cpp '"players/runtimes/go/a.hpp"'
expect 'ask its Runtime' run/b.cpp '"players/runtimes/go/a.hpp"'
expect 'only itself and the SDK' host/b.cpp '"base/a.hpp"'
expect 'in no module' stray/b.cpp '"base/a.hpp"'
