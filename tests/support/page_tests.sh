#!/usr/bin/env bash
# Runs the tests of the pages on the arena that $ARENA names, where their tools work.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/../install/checks.sh"
cd "$(dirname "$0")/../output/report"

node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 100 + +minor < 1818 ? 1 : 0)' \
  2>/dev/null || skip output/report "Node.js 18.18 or later is not installed"
[[ -d node_modules/playwright-core ]] || skip output/report "the npm packages are not installed"

# Ubuntu's is a snap, or a script that asks for one. A snap cannot open the tests' files.
for name in chromium chromium-browser google-chrome; do
  CHROMIUM=$(command -v $name) || continue
  if version=$("$CHROMIUM" --version 2>/dev/null) && [[ $version != *snap* ]]; then
    export CHROMIUM
    exec node --test ./*_test.js
  fi
done
skip output/report "Chromium is not installed, or only as a snap"
