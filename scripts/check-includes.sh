#!/usr/bin/env bash
# usage: check-includes.sh [FOLDER]
# Prints each #include under FOLDER, by default arena/, that goes against the order of its CMakeLists.txt.
set -euo pipefail
cd "${1:-$(dirname "$0")/../arena}"

# The host is a program of its own, whose protocol any module may include.
declare -A rank=([host]=0)
while read -r folder; do
  rank[$folder]=${#rank[@]}
done < <(sed -n 's/^arena_module(\([^ )]*\).*/\1/p' CMakeLists.txt)

# find_module FILE: sets `module` to the nearest listed folder around the file, or to nothing.
find_module() {
  module=$1
  while [[ $module == */* ]]; do
    module=${module%/*}
    if [[ -v rank[$module] ]]; then return; fi
  done
  module=
}

# judge FILE HEADER: sets `objection`, to nothing if the file may include the header.
judge() {
  local file=$1 header=$2 own other
  find_module "$file" && own=$module
  find_module "$header" && other=$module
  objection=
  if [[ -z $own || -z $other ]]; then
    objection="one of the two is in no module of CMakeLists.txt"
  elif [[ $own == host && $other != host ]]; then
    objection="the host may include only itself and the SDK"
  elif ((${rank[$other]} > ${rank[$own]})); then
    objection="$other comes after $own in CMakeLists.txt"
  elif [[ $header == games/* && $file != games/* && $header != games/registry.hpp ]]; then
    objection="outside games/, only games/registry.hpp may be included"
  elif [[ $file == games/*/* && $header =~ ^games/[^/]+/ && $file != "${BASH_REMATCH[0]}"* ]]; then
    objection="no game may include another"
  elif [[ $header =~ ^players/runtimes/[^/]+/ && $file != "${BASH_REMATCH[0]}"* && $file != players/runtimes/runtime.cpp ]]; then
    objection="a language's folder is its own: ask its Runtime"
  fi
}

status=0
while IFS=: read -r file line directive; do
  header=${directive#*[\"<]}
  if [[ $header == *./* ]]; then
    objection="name it by its path from arena/"
  elif [[ $header == ranges ]]; then
    objection="Debian 12's clang cannot compile its views"
  elif [[ -f $header && $file != main.cpp ]]; then
    judge "$file" "$header"
  elif [[ $header == */* && $directive == *\"* && -f ${file%/*}/$header ]]; then
    judge "$file" "${file%/*}/$header"
  else
    continue # a library's, the SDK's, or one in the same folder
  fi
  if [[ -n $objection ]]; then
    echo "$file:$line: includes $header: $objection"
    status=1
  fi
done < <(grep -rnoE --include='*.[ch]pp' --include='*.h' '^\s*#\s*include\s*["<][^">]+')
exit "$status"
