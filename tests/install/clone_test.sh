#!/usr/bin/env bash
# The copy from which the installation tests clone has what git tracks, and no more.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
command -v git >/dev/null || skip setup_clone "git is not installed"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git init --quiet checkout
mkdir "checkout/new folder"
touch checkout/{README.md,deleted,"new folder/file"}
git -C checkout add .
echo edited >checkout/README.md
rm checkout/deleted
touch checkout/untracked

commit_copy checkout copy
git clone --quiet copy clone
expect '^README.md,new folder/file$' paste -sd, <(git -C clone ls-files)
expect '^edited$' cat clone/README.md

rm -rf checkout/.git
echo untracked >checkout/.gitignore
commit_copy checkout unpacked
expect '^.gitignore,README.md,new folder/file$' paste -sd, <(git -C unpacked ls-files)
