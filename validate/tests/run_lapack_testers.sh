#!/usr/bin/env bash
# Usage: run_lapack_testers.sh HOTLOOP_PROGRAM PRELOAD [VARIANT]
# Runs LAPACK's own test programs (Debian's liblapack-test) with our library preloaded, in every
# variant that runs here unless one is named.
set -euo pipefail
folder=/usr/lib/$(uname -m)-linux-gnu
[[ -x $folder/lapack/xlintstd ]] || exit 77
bindings=$(mktemp -d)
trap 'rm -r "$bindings"' EXIT

# run_tester LARGEST_SIZE PATH...
run_tester() {
  local sizes="0 1 2 3 5 17 50 $1"
  printf '%s\n' title 8 "$sizes" 8 "$sizes" 3 '1 3 15' 1 1 1 1 50 30.0 T T T "${@:2}" |
    HOTLOOP_VARIANT=$variant LD_LIBRARY_PATH=$folder/lapack:$folder/blas LD_PRELOAD=$preload \
      LD_DEBUG=bindings LD_DEBUG_OUTPUT=$bindings/log "$folder/lapack/xlintst$letter"
}

preload=$2
for variant in ${3:-$("$1" machine | sed -n 's/^Variants *//p' | tr -d ,)}; do
  for letter in s d; do
    # At 132, the triangular path gives LAPACK's own ?latrs3 too little workspace.
    report=$(run_tester 132 "${letter^}GE 11" "${letter^}PO 9" && run_tester 61 "${letter^}TR 18")
    # The program exits with 0 even when it fails.
    if [[ $(grep -c passed <<<"$report") -ne 10 ]] || grep -qE 'failed|error messages' <<<"$report"; then
      printf '%s, variant %s:\n%s\n' "xlintst$letter" "$variant" "$report"
      exit 1
    fi
    for routine in potrf potrs posv potri getrf getrs gesv getri trtrs; do
      grep -q "to .*libhotloop_lapack.*$letter${routine}_" "$bindings"/log.*
    done
    rm "$bindings"/log.*
    echo "xlintst$letter passes with $variant"
  done
done
