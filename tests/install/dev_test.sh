#!/usr/bin/env bash
# `./dev test` on machines that lack packages, rights or memory. Its PATH has only mocks and plain tools.
# shellcheck disable=SC2016  # the mocks fill these in
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/install/checks.sh
source "$checkout/tests/install/checks.sh"
# shellcheck source=scripts/jobs.sh
source "$checkout/scripts/jobs.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset CI CMAKE_BUILD_PARALLEL_LEVEL

mkdir -p bin project/tests/{output/report,install,support}
cp -r "$checkout"/{dev,scripts} project
for file in install/checks.sh support/page_tests.sh; do cp "$checkout/tests/$file" "project/tests/$file"; done
for tool in awk bash cat cmp cp dirname env grep mkdir rm sed sort true; do ln -s "$(type -P $tool)" bin; done

# mock NAME takes the script from its input.
mock() {
  { echo '#!/usr/bin/env bash' && cat; } >"bin/$1"
  chmod +x "bin/$1"
}
mock nproc <<<'echo 100000'
mock cmake <<<'echo "cmake $*"'
mock id <<<'echo 1000'
mock dpkg-query <<'SH'
grep -qxF -- "${!#}" "$HOME/missing" || echo installed
SH
mock apt-get <<'SH'
if [[ " $* " == *" chromium "* ]]; then echo "E: Package 'chromium' has no installation candidate" && exit 100; fi
for word in "$@"; do sed -i "/^$word\$/d" "$HOME/missing"; done
SH
mock ctest <<'SH'
mkdir -p build/Testing/Temporary
status=0
tests/support/page_tests.sh &>build/Testing/Temporary/LastTest.log || status=$?
echo "ctest ran"
((status == 0 || status == 77))
SH

on_mocks() { env PATH="$scratch/bin" HOME="$scratch" "$@"; }

# test_without PACKAGE...
test_without() {
  printf '%s\n' "$@" >missing
  on_mocks project/dev test
}

# There is no sudo, and then one that refuses.
for _ in 1 2; do
  expect 'Going on without: chromium gdb$' test_without chromium gdb
  expect '^SKIPPED \(Node.js .* is not installed\): output/report$' test_without nodejs npm
  expect_status 1 'Ask an administrator to run: apt-get install libfmt-dev$' test_without libfmt-dev gdb
  mock sudo <<<'exit 1'
done

mock sudo <<<'exec "$@"'
expect 'Going on without: chromium$' test_without chromium gdb libfmt-dev tzdata unzip
expect '^chromium$' paste -sd, missing
CI=true expect_status 1 'apt-get install chromium$' test_without chromium

mock npm <<<'exit 1'
mock node <<<'echo "node in $CHROMIUM"'
expect '^SKIPPED \(the npm packages are not installed\): output/report$' test_without
CI=true expect_status 1 'Cannot go on without the npm' test_without

page_tests=project/tests/support/page_tests.sh
mkdir -p project/tests/output/report/node_modules/playwright-core
mock chromium-browser <<<'echo "Please install the snap" >&2; exit 1'
mock chromium <<<'echo "Chromium 140 snap"'
expect_status 77 '^SKIPPED \(Chromium is not installed' on_mocks $page_tests
CI=true expect_status 1 'output/report cannot run: Chromium' on_mocks $page_tests
mock chromium <<<'echo "Chromium 140"'
expect "^node in $scratch/bin/chromium$" on_mocks $page_tests
mock node <<<'[[ $1 == -e ]]'
expect_status 1 '^ctest ran$' test_without

expect_status 1 '--parallel [0-9]{1,4} --target all' test_without

# jobs_with CORES GIBIBYTES CGROUP_LINE [FILE=LIMIT...]
jobs_with() {
  local limit
  rm -rf machine
  mock nproc <<<"echo $1"
  install -D /dev/stdin machine/proc/meminfo <<<"MemAvailable: $(($2 << 20)) kB"
  install -D /dev/stdin machine/proc/self/cgroup <<<"$3"
  for limit in "${@:4}"; do install -D /dev/stdin "machine/sys/fs/cgroup/${limit%=*}" <<<"${limit#*=}"; done
  PATH=$scratch/bin build_jobs machine
}
expect '^4$' jobs_with 4 64 0::/ memory.max=max
expect '^5$' jobs_with 32 8 0::/
expect '^1$' jobs_with 32 1 0::/
expect '^2$' jobs_with 32 64 0::/ memory.max=$((4 << 30))
expect '^4$' jobs_with 32 64 0::/user/job user/memory.max=$((6 << 30)) user/job/memory.max=max
expect '^2$' jobs_with 32 64 4:memory:/docker/1 memory/memory.limit_in_bytes=$((3 << 30))
expect '^32$' jobs_with 32 64 4:memory:/ memory/memory.limit_in_bytes=9223372036854771712
