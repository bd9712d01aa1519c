#!/usr/bin/env bash
# usage: portable.sh ARCHIVE
# The archive plays both languages on its own libraries, and takes up the system's where those are newer.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
archive=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
export ARENA_CACHE=$scratch/cache
unset ARENA_PYTHON

tar -xzf "$archive"
mv arena 'with space'
ln -s "$scratch/with space/bin/arena" link

use() {
  expect 'Score: ' ./link check builtin:perfect --game cakes
  expect perfect ./link match mine.cpp builtin:perfect
  expect greedy ./link match yours.py builtin:greedy --game othello
}
./link new cakes mine >/dev/null
./link new othello yours --language python >/dev/null
use
foreign=$(LD_DEBUG=files ./link --version 2>&1 | tac | sed -n '/calling init: .*runtime\/ld\.so/,$d; s/.*calling init: //p' | sed '\|/runtime/|d')
[[ -z $foreign ]] || fail "these came from the system: $foreign"

echo '{game: cakes, tests: [{name: Loads, check: loads, points: 1}]}' >rubric.yaml
expect Wrote ./link gradescope rubric.yaml
for program in bin/arena libexec/arena/arena-host; do
  unzip -p autograder.zip "arena/$program.program" | cmp - "with space/$program.program"
done

for name in ld.so libc.so.6 libm.so.6 libstdc++.so.6 libgcc_s.so.1; do echo 'GLIBC_2.4 GLIBCXX_3.4.9' >"with space/runtime/$name"; done
rm 'with space/runtime/renewed'
use
echo "The archive works."
