#!/usr/bin/env bash
# Runs ESLint on all JavaScript, and type-checks the script of the report page.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

need_node_modules
tools=tests/page/node_modules/.bin
"$tools/eslint" --config tests/page/eslint.config.js --max-warnings 0 arena/page tests/page
"$tools/tsc" --project tests/page
