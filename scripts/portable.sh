#!/usr/bin/env bash
# usage: portable.sh BUILD_FOLDER
# Packs the arena with all its libraries, as BUILD_FOLDER/arena-VERSION-linux-PROCESSOR.tar.gz.
set -euo pipefail
build=$(realpath "$1")
# shellcheck source=configs/gradescope/runtime.sh
source "$(dirname "$0")/../configs/gradescope/runtime.sh"

version=$("$build/bin/arena" --version)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
umask 022
cmake --install "$build" --strip --prefix "$scratch/arena" >/dev/null
cd "$scratch/arena"

mkdir runtime
ldd bin/arena | awk '$2 == "=>" { print $3 }' | xargs cp --dereference --target-directory runtime
cp "$(ldd bin/arena | grep -oE '/[^ ]*/ld-linux[^ ]*')" runtime/ld.so
for program in bin/arena libexec/arena/arena-host; do mv $program $program.program; done
write_starters

# In place of the plain starter, as nothing runs a set-up here.
cat >bin/arena <<'SCRIPT'
#!/bin/sh
top=$(readlink -f "$0")
top=${top%/bin/arena}
if ! [ "$top/runtime/renewed" -nt /etc/ld.so.cache ]; then
  bash -ec 'cd "$0"; . share/arena/gradescope/runtime.sh; renew_runtime; touch runtime/renewed 2>/dev/null || true' "$top" || {
    echo "The arena must take up this system's newer libraries. Run it once as the owner of $top." >&2
    exit 3
  }
fi
if [ -e /usr/bin/python3 ]; then export ARENA_PYTHON="${ARENA_PYTHON:-$top/runtime/python3}"; fi
exec "$top/runtime/ld.so" --library-path "$top/runtime" "$top/bin/arena.program" "$@"
SCRIPT

archive=$build/${version/ /-}-linux-$(uname -m).tar.gz
tar --create --gzip --owner=0 --group=0 --file "$archive" --directory "$scratch" arena
echo "$archive"
