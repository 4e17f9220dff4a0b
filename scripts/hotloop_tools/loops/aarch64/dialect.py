"""AArch64 listings, as input for llvm-mc."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from hotloop_tools.loops import demangled
from hotloop_tools.loops.aarch64.decoding import llvm_mc
from hotloop_tools.loops.assembly import Assembly, Unreadable
from hotloop_tools.loops.dialect import Dialect
from hotloop_tools.loops.disassembly import (
    HEX,
    LEADS_NOWHERE,
    RELOCATION,
    Row,
    Section,
    destination_of,
    name_and_offset,
    start_row,
)
from hotloop_tools.loops.sums import signed

_JUMP = r"(?:b|bc?\.\w+|b(?:eq|ne|c[sc]|h[si]|l[oste]|mi|pl|v[sc]|g[et])|[ct]bn?z)\b"
# What comes before the address that an instruction ends with.
_BEFORE_ADDRESS = rf"(?:{_JUMP}|bl\b|adrp?\b|ldr(?:sw)?\b|prfm\b)\s*(?:[\w#]+, ?)*"
_NAME = re.compile(
    rf"(\S+ [\w ,]*(\[\w+, )?#?:\w+:|{_BEFORE_ADDRESS})(.+?)((?:\+\d+)?(?(2)\]))", re.I
)
_PRINTED_ADDRESS = re.compile(rf"({_BEFORE_ADDRESS})(?:(?:0x)?({HEX})\b)?\s*(?:<(.*)>[^<>]*)?")


def _bare(row: Row) -> str:
    """Without what the disassembler remarks."""
    return re.sub(r"\s(//|;).*", "", RELOCATION.sub("", row.text)).strip()


def _distance_in(code: bytes) -> int:
    word = int.from_bytes(code, "little")
    if word & 0x7C000000 == 0x14000000:
        return 4 * signed(word, 26)
    return 4 * signed(word >> 5, 14 if word & 0x7E000000 == 0x36000000 else 19)


def _destination(row: Row, found: re.Match[str], section: Section, assembly: Assembly) -> str:
    name = found[3] or ""
    target: object = (row.function, name)
    if row.address is not None and (row.code or found[2]):
        target = row.address + _distance_in(row.code) if row.code else int(found[2], 16)
    elif name_and_offset(name)[1]:
        raise Unreadable(row.line, LEADS_NOWHERE)
    at = None if row.relocation else section.index.get(target)
    if at is None:
        return destination_of(target, name, assembly)
    # Until it is linked, a branch to other code leads to itself, or to 0 under that code's name.
    there, own_name = section.rows[at], "" if name_and_offset(name)[1] else name
    if there is row or own_name and there.labels and own_name not in there.labels:
        return assembly.alias(name_and_offset(own_name)[0] or "(not linked)")
    return there.label


def _instruction(row: Row, section: Section, assembly: Assembly) -> str:
    text = _bare(row)
    if row.code and len(row.code) != 4:
        raise Unreadable(row.line, "its bytes are not one AArch64 instruction")
    found = _PRINTED_ADDRESS.fullmatch(text)
    if found and re.match(rf"{_JUMP}|bl\b", text):
        return f"{found[1]} {_destination(row, found, section, assembly)}"
    if row.code:
        return f".inst {int.from_bytes(row.code, 'little'):#x}"
    if found and text.startswith("adrp") and not int(found[2] or "0", 16):
        return f"{found[1]} #0"  # not linked, whatever name it shows
    if found:
        return f"{found[1]} {assembly.alias(found[2] or found[3] or '')}"
    return ".inst 0" if text == "<unknown>" else text


class ArmDialect(Dialect):
    LINE_COMMENT = r"^[ \t]*#.*"
    JUMP = re.compile(_JUMP, re.I)
    CALL = re.compile("^blr?$", re.I)
    END = re.compile("ret(a[ab])?|br?|brk|udf", re.I)
    REGISTER = re.compile(r"\b[xwsdqvz]\d+\b", re.I)
    # Every extension is allowed anyway. A jump to a global label would be left to the linker.
    IGNORED_DIRECTIVES = (
        ".arch .arch_extension .cpu .variant_pcs .tlsdesccall .global .globl".split()
    )
    FILE_FORMAT = re.compile("littleaarch64|elf64-aarch64$")
    BYTES_AND_TEXT = r"((?:(?:[0-9a-f]{2} ){3}[0-9a-f]{2}\s+|[0-9a-f]{8}\s+)?)([a-zA-Z<.].*)"
    INSTRUCTION_LINE = re.compile(r'\s*(\w+:\s+[0-9a-f ]*\s)?[a-z]\w+\s+[xwsdqvz]\d+[.,][^;"=]*$')

    def assembler(self, target: Path) -> list[str]:
        # A fragment may use local labels that it lacks.
        return llvm_mc("-filetype=obj", "-save-temp-labels", "-o", str(target))

    def faults(self, messages: str) -> Iterator[tuple[int, str]]:
        for line, message in re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", messages):
            yield int(line), message

    def statement(self, mnemonic: str, operands: str, alias: Callable[[str], str]) -> str:
        text = re.sub(r"^uxtw x", "mov w", f"{mnemonic} {operands}")  # as GNU's assembler has it
        text = re.sub(r", mul (?=\d)", ", mul #", text)
        found = _NAME.fullmatch(text)
        if found and demangled.SIGNS.search(found[3]):
            return found[1] + alias(found[3].strip('" ')) + found[4]
        return text

    def code_of(self, digits: str) -> bytes:
        code = bytes.fromhex(digits)
        return code if " " in digits.strip() else code[::-1]  # bytes, or else a word

    def rewrite(self, sections: Sequence[Section], assembly: Assembly) -> None:
        for number, section in enumerate(sections):
            assembly.enter(section.rows[0].line, number)
            for row in section.rows:
                symbol = name_and_offset(row.relocation[3]) if row.relocation else None
                start_row(row, symbol, assembly)
                assembly.add(row.line, _instruction(row, section, assembly))
