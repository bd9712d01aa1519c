# shellcheck shell=bash disable=SC2034  # the lists are read by the scripts that source this one
# The Debian packages that the project needs, and a way to install those that are missing.

program_packages=(g++ cmake ninja-build pkg-config libarchive-dev libboost-dev
  libboost-filesystem-dev libcctz-dev libcli11-dev libeigen3-dev libfmt-dev libhwy-dev libicu-dev
  libpython3-dev libseccomp-dev libsqlite3-dev libutf8proc-dev libyaml-cpp-dev nettle-dev nlohmann-json3-dev)

build_packages=("${program_packages[@]}" doctest-dev)

# The arena builds without these, but refuses what needs them.
runtime_packages=(tzdata)

# Gradescope's compiler is g++-11. The nearest that Debian 13 has is g++-12.
old_compiler=g++-11
if grep -qsx VERSION_CODENAME=trixie /etc/os-release; then old_compiler=g++-12; fi

test_packages=(python3)

# A test that needs one of these is skipped without it.
optional_test_packages=(chromium clang "$old_compiler" gdb git libxml2-utils nodejs npm python3-numpy sqlite3 unzip)

fresh_packages=(ca-certificates debian-archive-keyring debootstrap git)

fuzz_packages=(clang libclang-rt-dev)

# Older versions of clang-tidy take twice as long, as they check the system's headers too.
lint_packages=(clang-format clang-tidy-22 flake8 git mypy nodejs npm shellcheck)

deb_packages=(dpkg-dev file)

toolchain_packages=(clang "$old_compiler" unzip)

# Its test unpacks nginx itself.
nginx_packages=(curl openssl python3)

slurm_packages=(munge slurm-client slurmctld slurmd sqlite3)

need_packages() {
  if ! has_apt; then
    list_missing_elsewhere "$@"
    return
  fi
  local missing
  mapfile -t missing < <(missing_packages "$@")
  if ((${#missing[@]} == 0)); then return; fi
  if ! { prepare_apt "${missing[@]}" && install_packages "${missing[@]}"; }; then
    echo "Cannot go on without packages. Ask an administrator to run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}

# Installs those that can be had, and names the rest. CI may go without none.
want_packages() {
  if [[ ${CI:-} == true ]] || ! has_apt; then
    need_packages "$@"
    return
  fi
  local package missing
  mapfile -t missing < <(missing_packages "$@")
  if ((${#missing[@]} == 0)); then return; fi
  if prepare_apt "${missing[@]}" && ! install_packages "${missing[@]}" && ((${#missing[@]} > 1)); then
    # One package that apt does not know stops them all.
    for package in "${missing[@]}"; do install_packages "$package" || true; done
  fi
  mapfile -t missing < <(missing_packages "$@")
  if ((${#missing[@]} > 0)); then echo "Going on without: ${missing[*]}" >&2; fi
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

missing_packages() {
  local package
  for package in "$@"; do
    if ! is_installed "$package"; then echo "$package"; fi
  done
}

as_root() {
  if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# prepare_apt PACKAGE... fails if this user may not install.
prepare_apt() {
  echo "Installing: $*" >&2
  if ! as_root true 2>/dev/null; then
    echo "That needs root, and sudo is missing or has refused." >&2
    return 1
  fi
  if [[ -v apt_is_updated ]]; then return; fi
  apt_is_updated=yes
  as_root apt-get update -qq || echo "apt-get update failed; trying the package lists that are here." >&2
}

install_packages() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >&2
}

# The npm packages of the report page's test and linters, installed anew when their lock file changes.
need_node_modules() {
  local installed=tests/output/report/node_modules/.installed-lock.json
  if cmp -s tests/output/report/package-lock.json "$installed"; then return; fi
  (cd tests/output/report && npm ci --ignore-scripts --no-audit --no-fund >&2) &&
    cp tests/output/report/package-lock.json "$installed"
}

want_node_modules() {
  if need_node_modules; then return; fi
  if [[ ${CI:-} == true ]]; then
    echo "Cannot go on without the npm packages." >&2
    exit 1
  fi
  echo "Going on without the npm packages of the report page's test." >&2
}

is_installed() {
  # Node.js often comes from outside apt, and Debian's packages would then clash with it.
  if [[ $1 == nodejs || $1 == npm ]] && command -v npm >/dev/null; then return; fi
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Without apt, the compiler is asked for a header of each library, and the shell for each program.
list_missing_elsewhere() {
  local -A headers=([doctest-dev]=doctest/doctest.h [libarchive-dev]=archive.h [libboost-dev]=boost/version.hpp
    [libboost-filesystem-dev]=boost/filesystem.hpp [libcctz-dev]=cctz/time_zone.h [libcli11-dev]=CLI/CLI.hpp
    [libeigen3-dev]=eigen3/Eigen/Core [libfmt-dev]=fmt/core.h [libhwy-dev]=hwy/highway.h
    [libicu-dev]=unicode/ucnv.h
    [libseccomp-dev]=seccomp.h [libsqlite3-dev]=sqlite3.h [libutf8proc-dev]=utf8proc.h
    [libyaml-cpp-dev]=yaml-cpp/yaml.h [nettle-dev]=nettle/sha2.h [nlohmann-json3-dev]=nlohmann/json.hpp)
  local -A programs=([g++]=c++ [ninja-build]=ninja [libxml2-utils]=xmllint [nodejs]=node
    [dpkg-dev]=dpkg-shlibdeps [slurm-client]=sbatch [libclang-rt-dev]=clang)
  local package missing=()
  for package in "$@"; do
    if [[ -v headers[$package] ]]; then
      printf '#if !__has_include(<%s>)\n#error\n#endif\n' "${headers[$package]}" |
        c++ -E -x c++ - &>/dev/null || missing+=("$package")
    elif [[ $package == libpython3-dev ]]; then
      pkg-config --exists 'python3 >= 3.10' 2>/dev/null || missing+=("$package")
    elif [[ $package == tzdata ]]; then
      [[ -e ${TZDIR:-/usr/share/zoneinfo}/UTC ]] || missing+=("$package")
    else
      command -v "${programs[$package]:-$package}" >/dev/null || missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    echo "This system has no apt, and seems to lack its equivalents of these Debian packages:" >&2
    printf '  %s\n' "${missing[@]}" >&2
  fi
}
