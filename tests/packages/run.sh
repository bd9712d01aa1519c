#!/usr/bin/env bash
# usage: run.sh BUILD_FOLDER
# Grades bots with sklearn and torch under conda-forge's Python, and plays the misbehaving bots with those packages.
# ARENA_PYTHON may name another Python that has them.
set -euo pipefail
build=$(realpath "$1")
tests=$(dirname "$(realpath "$0")")
work=$(mktemp -d -p /var/tmp)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work" # under root, bots run as another user

if [[ -z ${ARENA_PYTHON:-} ]]; then
  micromamba create --yes --quiet --root-prefix "$work/mamba" --prefix "$work/python" \
    --override-channels --channel conda-forge python numpy scipy scikit-learn pytorch-cpu
  export ARENA_PYTHON=$work/python/bin/python
fi

mkdir -m 700 "$work/course"
cd "$work/course"
cp -r "$tests/class" "$tests/rubric.yaml" .
"$ARENA_PYTHON" "$tests/train.py"
"$build/bin/arena" grade rubric.yaml class --out marks --format csv | tee grades.csv
for student in learner network; do
  grep -q "^$student,$student,graded,10," grades.csv
  "$build/bin/arena" autograde rubric.yaml "class/$student" --output results.json
  "$ARENA_PYTHON" -c 'import json; assert json.load(open("results.json"))["score"] == 10'
done

ctest --test-dir "$build" --output-on-failure -R python/packages
ARENA_TEST_PACKAGES=sklearn,torch "$build/tests/test_sandbox" --test-case='Python:*' --test-case-exclude='*an interpreter gets*'
