"""Listings of any kind, as machine code."""

import re
from pathlib import Path

from hotloop_tools.loops.assembly import Assembly, Listing, Unreadable
from hotloop_tools.loops.compiler_output import rewrite_compiler_output
from hotloop_tools.loops.disassembly import is_disassembly, rewrite_disassembly
from hotloop_tools.loops.tools import plain_text
from hotloop_tools.support.errors import Refusal

_COMPILE_IT = "compile it with -S or -c, and give the result"
_BY_NAME = {
    r"c|cc|cpp|cxx|c\+\+|h|hh|hpp|cu|f|for|f\d\d|rs": f"source code; {_COMPILE_IT}",
    "ll|bc": f"LLVM IR; {_COMPILE_IT}",
    r"ya?ml|opt-record\.json\.gz": "a record of optimizations, not code; give the compiled file",
    "a": "an archive; give one of its objects, or what objdump -d prints of it",
}
# These explain a listing that could not be read.
_BY_CONTENTS = {
    r"^(target triple =|define .*@)": f"LLVM IR; {_COMPILE_IT}",
    r"^#include [<\"](?!.*\.S\b)": f"source code; {_COMPILE_IT}",
    r"\b(ld|st)[rp]\s+[xwbhsdq]\d+,.*\[|aarch64$": "AArch64 code; only x86-64 can be analysed",
    r"\bpushl?\s+%?e[bsd][pix]$": "32-bit code; only x86-64 can be analysed",
}


def read_listing(contents: bytes, label: str, folder: Path) -> Listing:
    """Leaves an object file in `folder`."""
    for suffixes, what in _BY_NAME.items():
        if re.search(rf"\.({suffixes})$", label, re.I):
            raise Refusal(f"{label} is {what}")
    lines = [line.rstrip() for line in plain_text(contents).split("\n")]
    assembly = Assembly(len(lines))
    try:
        (rewrite_disassembly if is_disassembly(lines) else rewrite_compiler_output)(lines, assembly)
        return assembly.assemble(label, folder)
    except Unreadable as fault:
        line = lines[fault.line]
        if "\0" in line:
            raise Refusal(f"{label} is neither an ELF file nor a listing in UTF-8") from fault
        for sign, what in _BY_CONTENTS.items():
            if re.search(sign, "\n".join(lines), re.M):
                raise Refusal(f"{label} is {what}") from fault
        quoted = " ".join(line.split())[:80]
        raise Refusal(
            f"{label}:{fault.line + 1}: cannot read '{quoted}': {fault.reason}"
        ) from fault
