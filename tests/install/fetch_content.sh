#!/usr/bin/env bash
# usage: fetch_content.sh BUILD_FOLDER
# An outside project fetches the SDK from a git URL, and builds its bot and nothing else.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/install/checks.sh
source "$here/checks.sh"
command -v git >/dev/null || skip install_fetch_content "git is not installed"
arena=$(realpath "$1")/bin/arena
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

commit_copy "$here/../.." "$scratch/repository"
# Looking for a disabled package with REQUIRED is an error.
expect 'Build files' cmake -S "$here/fetch_content" -B outside -G Ninja -DARENA_URL="file://$scratch/repository" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,PkgConfig,fmt}=ON
expect 'ada\.so' cmake --build outside
(($(find outside -name '*.o' | wc -l) == 1)) || fail "more than the bot was compiled"
expect '^1,perfect,' "$arena" match outside/ada.so builtin:perfect --format csv
