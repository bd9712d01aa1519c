#!/usr/bin/env bash
# All that the Containerfile does: as root on a bare Debian, installs the arena and adds the user `student`.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

need_packages bash-completion ca-certificates gdb git python3 python3-numpy "${runtime_packages[@]}"
./dev build
cmake --install build --prefix /usr/local >/dev/null

id student &>/dev/null || useradd --create-home --shell /bin/bash student
install --directory --owner=student /work

# An image in which a student's first commands fail should not be made.
# shellcheck disable=SC2016  # the student's shell fills these in
runuser --login student --command '
  set -e
  cd "$(mktemp -d)"
  for language in cpp python; do arena new cakes bot --language $language; done
  arena match bot.cpp bot.py --format json | grep -F "\"fault_examples\": []"
  rm -r "$PWD"' >/dev/null
