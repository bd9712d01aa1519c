#!/usr/bin/env bash
# usage: run.sh [bookworm|trixie]...
# Follows the README on a minimal Debian of each release, in a clone of the last commit.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/install/checks.sh

(($# > 0)) || set -- bookworm trixie
for release in "$@"; do
  [[ $release == bookworm || $release == trixie ]] || fail "the release must be bookworm or trixie, not \"$release\""
done
((EUID == 0)) || fail "debootstrap needs root, so run this as root"

# Only root may enter, as the new system has set-user-id programs.
scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/arena-fresh.XXXXXX")
trap 'rm -rf --one-file-system "$scratch"' EXIT
for release in "$@"; do
  SECONDS=0
  # Every mount and process ends with these namespaces, so the folder is a plain one when it is removed.
  unshare --mount --propagation private --pid --kill-child tests/fresh/bare_system.sh "$release" "$scratch/root" ||
    fail "the README's commands on a bare $release"
  rm -rf --one-file-system "$scratch/root"
  echo "PASSED: $release, in $((SECONDS / 60)) minutes"
done
