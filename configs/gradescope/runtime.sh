# shellcheck shell=bash
# Lets the arena run on the libraries that it brings in runtime/. Each function is for the folder that holds that.

systems_own() { /sbin/ldconfig -p | awk -v name="$1" '$1 == name && $2 ~ /64/ && !found++ { print $NF }'; }
compilers_own() { g++ -print-file-name="$1" 2>/dev/null || systems_own "$1"; }

# is_newer LIBRARY PREFIX compares the symbol versions of that library with those of the one that was brought.
is_newer() {
  local newest
  newest=$(grep -saoHE "$2_[0-9.]+" "runtime/${1##*/}" "$1" | sort --stable -t: -k2Vr | sed -n 1p)
  [[ $newest != runtime/* ]]
}

# Bots are built by the system's compiler and loaded by the arena's host, so the runtime must be the newer one.
# What is compared is copied last, so that a renewal that was cut off is done again.
renew_runtime() {
  if is_newer "$(compilers_own libstdc++.so.6)" GLIBCXX; then
    cp --remove-destination "$(compilers_own libgcc_s.so.1)" "$(compilers_own libstdc++.so.6)" runtime
  fi
  if is_newer "$(systems_own libc.so.6)" GLIBC; then
    cp --remove-destination "$(ldd /bin/sh | grep -oE '/[^ ]*/ld-linux[^ ]*')" runtime/ld.so
    cp --remove-destination "$(systems_own libm.so.6)" "$(systems_own libc.so.6)" runtime
  fi
}

# write_starter PROGRAM WAY_UP
# The arena takes the folder above its loader's for its own, which is why the runtime lies beside bin/.
write_starter() {
  cat >"$1" <<SCRIPT
#!/bin/sh
runtime=\${0%/*}/$2/runtime
exec "\$runtime/ld.so" --library-path "\$runtime" "\$0.program" "\$@"
SCRIPT
  chmod +x "$1"
}

# Each PROGRAM.program gets its usual name back, as a script.
write_starters() {
  chmod +x runtime/ld.so
  write_starter bin/arena ..
  write_starter libexec/arena/arena-host ../..
  # The system's Python loads the arena's host, so it too runs on that runtime.
  ln -sf /usr/bin/python3 runtime/python3.program
  write_starter runtime/python3 ..
}
