#!/usr/bin/env bash
# Usage: run_lapack_testers.sh HOTLOOP_PROGRAM PRELOAD [VARIANT]
# Runs LAPACK's own test programs (Debian's liblapack-test) with our library preloaded, in every
# variant that runs here unless one is named.
set -euo pipefail
folder=/usr/lib/$(uname -m)-linux-gnu
[[ -x $folder/lapack/xlintstd ]] || exit 77
bindings=$(mktemp -d)
trap 'rm -r "$bindings"' EXIT

sizes='0 1 2 3 5 17 50 132'
for variant in ${3:-$("$1" machine | sed -n 's/^Variants *//p' | tr -d ,)}; do
  for letter in s d; do
    report=$(printf '%s\n' title 8 "$sizes" 8 "$sizes" 3 '1 3 15' 1 1 1 1 50 30.0 T T T \
      "${letter^}GE 11" "${letter^}PO 9" |
      HOTLOOP_VARIANT=$variant LD_LIBRARY_PATH=$folder/lapack:$folder/blas LD_PRELOAD=$2 \
        LD_DEBUG=bindings LD_DEBUG_OUTPUT=$bindings/log "$folder/lapack/xlintst$letter")
    # The program exits with 0 even when it fails.
    if [[ $(grep -c passed <<<"$report") -ne 8 ]] || grep -qE 'failed|error messages' <<<"$report"; then
      printf '%s, variant %s:\n%s\n' "xlintst$letter" "$variant" "$report"
      exit 1
    fi
    for routine in potrf potrs getrf getrs; do
      grep -q "to .*libhotloop_lapack.*$letter${routine}_" "$bindings"/log.*
    done
    rm "$bindings"/log.*
    echo "xlintst$letter passes with $variant"
  done
done
