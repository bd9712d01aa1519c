#!/usr/bin/env bash
# Runs every linter. `./dev lint` installs them and configures build/ first.
set -euo pipefail
cd "$(dirname "$0")/.."

# What a release made stays as it is.
mapfile -t files < <(find dev .ci arena bots configs scripts sdk tests \
  \( -name node_modules -o -path 'tests/released/[0-9]*' \) -prune -o -type f -print | sort)

echo "clang-format"
printf '%s\n' "${files[@]}" | grep -E '\.(cpp|hpp|h)$' | xargs clang-format --dry-run --Werror

echo "shellcheck"
grep -lE '^#!.*\b(ba)?sh\b|^# shellcheck shell=' "${files[@]}" | grep -vE '\.(cpp|hpp|md)$' | xargs shellcheck --external-sources

scripts/lint-page.sh

echo "clang-tidy"
scripts/tidy.sh "${files[@]}"
