#!/usr/bin/env bash
# usage: system.sh PACKAGE.deb
# Installs the package, and then a clone, under /usr. An ordinary user tries each, and each is removed.
set -euo pipefail
package=$(realpath "$1")
cd "$(dirname "$0")/../.."
source scripts/jobs.sh
source tests/install/checks.sh
checkout=$PWD

((EUID == 0)) || fail "this installs under /usr, so run it as root, best in a container"
if dpkg --status arena &>/dev/null; then fail "the package arena is installed already; remove it first"; fi
scratch=$(mktemp -d)
prefix=$(mktemp -d /usr/local/arena-test.XXXXXX)
trap 'dpkg --purge arena &>/dev/null; rm -rf "$scratch" "$prefix"' EXIT
umask 022
chmod 755 "$scratch" "$prefix"
cp -r tests/install "$scratch/scripts"
chmod -R a+rX "$scratch/scripts"

try_as_user() {
  local desk script
  desk=$(mktemp -d "$scratch/desk.XXXXXX")
  chown nobody "$desk"
  for script in use.sh secrets.sh completion.sh; do
    (cd "$desk" && setpriv --reuid=nobody --regid=nogroup --clear-groups \
      env -i HOME="$desk" PATH=/usr/bin:/bin "$scratch/scripts/$script" "$1")
  done
}

expect 'libseccomp2.*libsqlite3' dpkg-deb --field "$package" Depends
for needed in 'g\+\+' tzdata; do expect "(^| )$needed(,|$)" dpkg-deb --field "$package" Depends; done
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$package"
# The package was built here, so the checkout is closed to that user meanwhile.
mode=$(stat --format=%a "$checkout")
(
  trap 'chmod "$mode" "$checkout"' EXIT
  chmod 700 "$checkout"
  try_as_user /usr
)
dpkg --purge arena
for left in /usr/{bin,include,libexec,share}/arena; do
  [[ ! -e $left ]] || fail "removing the package left $left"
done
echo "PASSED: the package"

commit_copy "$checkout" "$scratch/repository"
git clone --quiet "file://$scratch/repository" "$scratch/clone"
(
  cd "$scratch/clone"
  cmake --preset default --log-level=WARNING -DARENA_TESTS=OFF -DCMAKE_BUILD_TYPE=None
  cmake --build build --parallel "$(build_jobs)"
  cmake --install build --prefix "$prefix" >/dev/null
)
rm -rf "$scratch/repository" "$scratch/clone"
try_as_user "$prefix"
echo "PASSED: the clone"
