#!/usr/bin/env bash
# usage: demo-site.sh [OPTION...]
# Runs the demonstration site in build/site, and shows its links. The options go to `arena serve`.
set -euo pipefail
cd "$(dirname "$0")/.."

links=build/site/links.csv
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
exec build/bin/arena serve configs/site/rubric.yaml --roster configs/site/roster.csv --ladder configs/site/ladder.yaml \
  --out build/site "$@"
