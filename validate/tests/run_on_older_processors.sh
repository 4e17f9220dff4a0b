#!/usr/bin/env bash
# Usage: run_on_older_processors.sh HOTLOOP_PROGRAM LIBHOTLOOP
# Under qemu, which has only the instructions that it is told to have, the library must choose the
# widest variant that runs, and pass. The cases are few, because emulated arithmetic is slow.
set -euo pipefail
program=$1 library=$2
command -v qemu-x86_64 >/dev/null || exit 77
cases=known_factors/n:7/,known_factors/n:46/,largest_growth,subnormal_pivots/n:2/,semidefinite
cases+=,invalid_argument/,ragged/species:2,atoms:43

emulated() { qemu-x86_64 -cpu "$cpu" -E "LD_PRELOAD=$library" "$program" "$@"; }

# expect CPU VARIANTS MISSING REASON
expect() {
  cpu=$1
  [[ $(emulated machine | sed -n 's/^Variants *//p') == "$2" ]]
  emulated validate --threads 1 --case "$cases" 2>/dev/null | tail -n 12
  emulated validate --threads 2 --variant best --precision f32 --case known_factors/n:199/ 2>/dev/null |
    tail -n 12
  local status=0 message
  message=$(emulated validate --variant "$3" 2>&1) || status=$?
  [[ $status -eq 2 && $message == *"$4"* ]]
}

trap 'echo "failed as $cpu: $BASH_COMMAND"' ERR
set -o errtrace
haswell=Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid
expect Nehalem "reference, scalar" avx2 "the processor lacks AVX2"
expect "$haswell" "reference, scalar, avx2" avx512 "the processor lacks AVX-512"
cpu=$haswell,-xsave
[[ $(emulated machine 2>/dev/null | sed -n 's/^Variants *//p') == "reference, scalar" ]]
