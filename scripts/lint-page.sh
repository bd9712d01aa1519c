#!/usr/bin/env bash
# Runs ESLint on all JavaScript, and type-checks the scripts of the report and the site.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

need_node_modules
tools=tests/output/report/node_modules/.bin
"$tools/eslint" --config tests/output/report/eslint.config.js --max-warnings 0 arena sdk tests/output/report
for project in tests/output/report/tsconfig*.json; do "$tools/tsc" --project "$project"; done
