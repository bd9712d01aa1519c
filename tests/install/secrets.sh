#!/usr/bin/env bash
# usage: secrets.sh PREFIX
# The compiler may read much of /usr, but a bot must not get at the bundled bots or rubrics there.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
prefix=$1
export PATH=$prefix/bin:$PATH ARENA_CACHE=$PWD/cache

# A bot that reports whether it could open the file, and one that embeds the file.
write_bots() {
  cat >reader.cpp <<CPP
#include <arena/sdk.hpp>
#include <cstdio>
#include <stdexcept>
struct Reader : arena::cakes::Player {
  bool firstmove(int) override { throw std::runtime_error(std::fopen("$1", "r") ? "it opened" : "it was refused"); }
  int move(int, int) override { return 1; }
};
ARENA_BOT(Reader)
CPP
  { cat reader.cpp && echo "#include \"$1\""; } >includer.cpp
  { cat reader.cpp && echo "asm(\".section .rodata; .incbin \\\"$1\\\"; .text\");"; } >embedder.cpp
}

said=$(arena match builtin:perfect builtin:random 2>&1) || fail "$said"
if [[ $said == *'Landlock is unavailable'* ]]; then
  echo "SKIPPED (there is no Landlock): hiding the installed files from bots"
  exit 0
fi
for secret in "$prefix"/{libexec/arena/bots/cakes/perfect.so,share/arena/rubrics/cakes.yaml,share/arena/source.tar.gz}; do
  [[ -r $secret ]] || fail "$secret is not installed"
  write_bots "$secret"
  expect 'it was refused' arena match reader.cpp builtin:random --rules 'cakes: 5'
  expect_status 1 'Permission denied' arena build includer.cpp -o includer.so
  expect_status 1 'file not found|Permission denied' arena build embedder.cpp -o embedder.so
done
