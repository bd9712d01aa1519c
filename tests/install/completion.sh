#!/usr/bin/env bash
# usage: completion.sh PREFIX
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
export PATH=$1/bin:$PATH
# shellcheck source=configs/completion/arena.bash
source "$1/share/bash-completion/completions/arena"

# What Tab offers for the last of these words.
offers() {
  COMP_WORDS=(arena "$@") COMP_CWORD=$#
  _arena
  echo "${COMPREPLY[*]}"
}

expect '^grade gradescope$' offers gra
expect '^cakes castles$' offers solve ca
expect '^--boss' offers solve rpg --bos
expect '^--resume$' offers run class.yaml --res
expect '^--jobs$' offers run --j
expect '^table json csv$' offers run class.yaml --format ''
expect '^$' offers run --out ''
expect '^$' offers run ''

# Every option that a command's help lists is offered.
expect '^new .* merge ' offers ''
for name in $(offers ''); do
  offered=" $(offers "$name" --) "
  options=$(arena "$name" --help | grep -E '^ +-' | grep -oE -- '--[a-z-]+' | sort -u)
  for option in $options; do
    [[ $offered == *" $option "* ]] || fail "arena $name does not complete $option"
  done
done
