#!/usr/bin/env bash
# No test case stands where ctest would not run it, and no golden file outlives the test that names it.
set -euo pipefail
cd "$(dirname "$0")/.."

status=0
while read -r file; do
  echo "tests/$file has a test case, so its name must end in _test.cpp." >&2
  status=1
done < <(grep -rlE '^ *TEST_CASE(_[A-Z]+)?\((.*[^\\])?$' --include='*.[ch]pp' --exclude='*_test.cpp' --exclude-dir=node_modules -- *)

while read -r file; do
  subject=$(dirname "${file/\/golden\///}")
  if ! grep -qsF "olden(\"$(basename "$file" .txt)\")" "${subject}_test.cpp"; then
    echo "No test names tests/$file: delete it." >&2
    status=1
  fi
done < <(find -- * -name node_modules -prune -o -path '*/golden/*' -type f -print)
exit "$status"
