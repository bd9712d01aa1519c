# shellcheck shell=bash
# How many compilers this machine can run at once.

bytes_per_job=$((1536 << 20))

# usable_bytes ROOT
# A container sees the whole machine in /proc/meminfo, so the limits of its control groups count too.
usable_bytes() {
  local controllers group files
  {
    awk '/^MemAvailable:/ { printf "%.0f\n", $2 * 1024 }' "$1/proc/meminfo"
    while IFS=: read -r _ controllers group; do
      case ,$controllers, in
        ,,) files=(memory.max memory.high) ;;
        *,memory,*) files=(memory.limit_in_bytes) ;;
        *) continue ;;
      esac
      group=${group%/}/
      while [[ -n $group ]]; do
        group=${group%/*}
        (cd "$1/sys/fs/cgroup/$controllers$group" && cat "${files[@]}") || true
      done
    done <"$1/proc/self/cgroup"
  } 2>/dev/null | grep -Ex '[0-9]+' | sort -n | sed -n 1p
}

# build_jobs [ROOT] reads /proc and /sys under ROOT.
# shellcheck disable=SC2120  # only its test gives one
build_jobs() {
  local jobs bytes
  jobs=$(nproc)
  bytes=$(usable_bytes "${1:-}") || true
  if [[ -n $bytes ]] && ((bytes / bytes_per_job < jobs)); then jobs=$((bytes / bytes_per_job)); fi
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 0 ? jobs : 1))}"
}
