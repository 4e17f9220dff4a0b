#!/usr/bin/env bash
# Usage: check_libraries.sh imports|instructions FILE...
# What linked files hold, whichever paths the tests happen to take through them.
set -euo pipefail
check=$1
shift

# Nothing that prints, exits or sets OpenMP's state, and no code from another linear algebra library.
# LAPACK's names alone may look into what the host has loaded, and write their one line.
imports() {
  local names='f?puts|f?putc|putchar|f?write|perror|_?exit|abort|omp_set_.*'
  [[ $1 == */libhotloop_lapack.so* ]] || names+='|dlopen|writev'
  nm --dynamic --undefined-only "$1" | grep -E "printf|\b($names)\b|_ZSt4c(out|err)" || true
  objdump --private-headers "$1" | grep -E 'NEEDED.*(blas|lapack|mkl|eigen)' || true
}

# Only a variant's own functions may hold its instructions. Every VEX and EVEX mnemonic starts with v.
instructions() {
  objdump --disassemble --demangle --no-show-raw-insn "$1" | awk -F '\t' '
    /^[0-9a-f]+ </ { name = $0 }
    $2 ~ /^v/ && name !~ /::[aA]vx(2|512)[:,>]/ { print name }
    $2 ~ /%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23][0-9])/ && name !~ /::[aA]vx512[:,>]/ { print name }' | uniq
}

for file in "$@"; do
  if [[ $check == imports ]]; then found=$(imports "$file"); else found=$(instructions "$file"); fi
  if [[ -n $found ]]; then
    printf 'Forbidden %s in %s:\n%s\n' "$check" "$file" "$(head -n 20 <<<"$found")"
    exit 1
  fi
done
