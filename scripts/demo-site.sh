#!/usr/bin/env bash
# usage: demo-site.sh [OPTION...]
# Runs the demonstration site in build/demo, and shows its links. The options go to `arena serve`.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p build/demo
cp configs/site/{rubric.yaml,roster.csv,ladder.yaml} build/demo
cd build/demo
links=site/links.csv
rm -f $links
show_links() {
  while [[ ! -e $links ]]; do
    kill -0 $$ 2>/dev/null || return 0
    sleep 0.2
  done
  printf '\nOpen one of these. Ctrl-C stops the site.\n'
  awk -F, 'NR > 1 { printf "  %-15s %s\n", $2, $5 }' $links
}
show_links &
exec ../bin/arena serve rubric.yaml --roster roster.csv --ladder ladder.yaml --out site "$@"
