#!/usr/bin/env bash
# usage: lint.sh [--all | BASE]
# Lints all files, or those that differ from the commit BASE: by default the upstream, or else the last commit.
set -euo pipefail
cd "$(dirname "$0")/.."

all_files() {
  # What a release made stays as it is.
  find dev .ci .devcontainer arena bots configs scripts sdk tests \
    \( -name node_modules -o -path 'tests/released/[0-9]*' \) -prune -o -type f -print | sort
}

if [[ ${1:-} == --all ]]; then
  mapfile -t files < <(all_files)
else
  base=${1:-$(git rev-parse --verify --quiet '@{upstream}' 2>/dev/null || echo HEAD)}
  base=$(git merge-base "$base" HEAD)
  changed=$(git diff --name-only "$base" -- && git ls-files --others --exclude-standard)
  mapfile -t files < <(all_files | grep -Fx "$changed")
  echo "Files changed since ${base:0:7}: ${#files[@]}. \`./dev lint --all\` lints every file."
fi
if ((${#files[@]} == 0)); then exit; fi

mapfile -t cpp_files < <(printf '%s\n' "${files[@]}" | grep -E '\.(cpp|hpp|h)$')
mapfile -t shell_files < <(grep -lE '^#!.*\b(ba)?sh\b|^# shellcheck shell=' "${files[@]}" | grep -vE '\.(cpp|hpp|md)$')

if ((${#cpp_files[@]} > 0)); then
  echo "clang-format"
  clang-format --dry-run --Werror "${cpp_files[@]}"
fi
if ((${#shell_files[@]} > 0)); then
  echo "shellcheck"
  shellcheck --external-sources "${shell_files[@]}"
fi
if printf '%s\n' "${files[@]}" | grep -E '\.(js|ts)$|^tests/output/report/' >/dev/null; then
  echo "ESLint and tsc"
  scripts/lint-page.sh
fi
if printf '%s\n' "${files[@]}" | grep -E '\.py$' >/dev/null; then
  echo "flake8 and mypy"
  flake8 arena sdk tests/bench tests/python tests/packages tests/fixtures/right
  mypy arena/host/python sdk/python sdk/starters/*.py
  # Each is a program of its own.
  for game in sdk/starters/game/game.py sdk/examples/*/game.py; do mypy "${game%/*}"; done
fi
if ((${#cpp_files[@]} > 0)); then
  echo "clang-tidy"
  scripts/tidy.sh "${cpp_files[@]}"
fi
