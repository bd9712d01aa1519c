#!/usr/bin/env bash
# usage: bare_system.sh RELEASE ROOT
# Makes a minimal Debian in ROOT, and runs the README's commands and the container's set-up there.
# run.sh gives it namespaces of its own.
set -euo pipefail
release=$1 root=$2
(($$ == 1)) || { echo "This mounts file systems; start it with ./dev test-fresh." >&2 && exit 2; }
trap 'exit 130' INT TERM
umask 022

# The new system reaches packages as this one does. Where this one has no Debian mirror, debootstrap knows one.
# shellcheck disable=SC2016  # apt fills in the field
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | awk '/^https?:/ && !found++')
eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
export http_proxy https_proxy
certificates=/etc/ssl/outer-certificates.crt
environment=(HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "NODE_EXTRA_CA_CERTS=$certificates")
if command -v npm >/dev/null; then environment+=("npm_config_registry=$(npm config get registry)"); fi
for name in http_proxy https_proxy no_proxy; do
  if [[ -n ${!name:-} ]]; then environment+=("$name=${!name}"); fi
done

debootstrap --variant=minbase "$release" "$root" ${mirror:+"$mirror"}
cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc"
install -D --mode=644 "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" "$root$certificates"
echo "Acquire::https::CaInfo \"$certificates\";" >"$root/etc/apt/apt.conf.d/outer-certificates"
# The system is thrown away, so dpkg need not wait for the disk after each file.
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
git clone --quiet --no-local . "$root/root/arena"

# Nothing of this system is bound into the new one, whose devices debootstrap has made.
mount -t proc proc "$root/proc"
mount -t sysfs -o ro sysfs "$root/sys"
mount -t devpts -o ptmxmode=666 devpts "$root/dev/pts"
mount -t tmpfs tmpfs "$root/dev/shm"
env -i "${environment[@]}" chroot "$root" bash -ec 'cd ~/arena; ./dev run; .devcontainer/setup.sh; ./dev test'
