#!/usr/bin/env bash
# Usage: check_objects.sh ISA OBJECT...
# An instruction set's objects must share no function with other code, and use their own vectors.
set -euo pipefail
isa=$1
shift

# The linker keeps one copy of a weak function, which might be this one, on any processor.
shared=$(nm --demangle --defined-only --format=sysv "$@" | sed -nE 's/\|\w+\| +W +\| +FUNC\|.*//p' |
  grep -viE "::$isa\b|__clang_call_terminate" || true)
if [[ -n $shared ]]; then
  printf 'These could leak out of %s:\n%s\n' "$isa" "$shared"
  exit 1
fi

count() { objdump --disassemble --no-show-raw-insn "${@:2}" | grep -cE "$1" || true; }
for object in "$@"; do
  if [[ $(objdump --section-headers "$object") == *.init_array* ]]; then
    echo "$object has a static initializer, which would run on any processor"
    exit 1
  fi
  case $isa in
    scalar) [[ $(count '\s(add|sub|mul|div|sqrt)p[sd]\s|%[yz]mm' "$object") -eq 0 ]] ;;
    avx2) [[ $(count 'vfn?madd.*%ymm' "$object") -gt 0 && $(count '%zmm' "$object") -eq 0 ]] ;;
    avx512) [[ $(count 'vfn?madd.*%zmm' "$object") -gt 0 ]] ;;
  esac || {
    echo "$object does not have the instructions of $isa"
    exit 1
  }
done
