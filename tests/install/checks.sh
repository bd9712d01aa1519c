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

# commit_copy CHECKOUT REPOSITORY makes a git repository of the working files, committed or not.
commit_copy() {
  mkdir "$2"
  (cd "$1" && cp -r CMakeLists.txt CMakePresets.json arena bots cmake configs scripts sdk "$2")
  git -C "$2" init --quiet --initial-branch=main
  git -C "$2" add .
  git -C "$2" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --no-verify --message "The working files"
}
