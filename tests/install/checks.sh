# shellcheck shell=bash
# What the scripts that test installations, toolchains and Slurm share.

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect PATTERN COMMAND... needs the command to succeed, and to print a line that matches.
expect() { expect_status 0 "$@"; }

# expect_status STATUS PATTERN COMMAND...
expect_status() {
  local wanted=$1 pattern=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  ((status == wanted)) || fail "\`$*\` exited with $status, not $wanted:"$'\n'"$output"
  grep -qE -- "$pattern" <<<"$output" || fail "\`$*\` did not print /$pattern/:"$'\n'"$output"
}

# skip TEST CAUSE ends a test that this machine cannot run. CI must run them all.
skip() {
  [[ ${CI:-} != true ]] || fail "$1 cannot run: $2"
  echo "SKIPPED ($2): $1"
  exit 77
}

# commit_copy CHECKOUT REPOSITORY makes a git repository of the files that git tracks, as they are now.
# Of a source tree that is no clone, it takes those that git would not ignore.
commit_copy() {
  local list=(git -C "$1" ls-files)
  git init --quiet --initial-branch=main "$2"
  if ! "${list[@]}" --error-unmatch README.md &>/dev/null; then
    list=(git -C "$1" --git-dir="$(realpath "$2")/.git" --work-tree=. ls-files --others --exclude-standard)
  fi
  "${list[@]}" -z | tar -C "$1" --null --files-from=- --ignore-failed-read -c | tar -C "$2" --no-same-owner -x
  git -C "$2" add --force .
  git -C "$2" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --no-verify --message "The working files"
}
