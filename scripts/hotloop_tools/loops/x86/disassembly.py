"""The rows of an x86-64 disassembly, as input for GNU as."""

import re

import iced_x86 as iced

from hotloop_tools.loops.assembly import Assembly, Unreadable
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

_PADDING_PREFIXES = re.compile(r"^((data16|addr32|rex[\w.]*|[cd]s|bnd|notrack)\s+)+")
_PREFIX = re.compile(r"lock|rep\w*|data16|addr32|rex[\w.]*|[c-gs]s|notrack")
_BRANCH = re.compile(
    rf"(j\w+|call\w*|loop\w*|xbegin)\s+(?:(?:0x)?({HEX})\b)?\s*(?:<(.*)>.*)?", re.I
)
_PLACEHOLDER = re.compile(r"[\s,*](0x0)?\(%rip\)|\[rip(\+0x0)?\]")
_STREAM_NUMBER = re.compile(r"(?<!ptr)(?<![\s,])\s+\[\d+\]$", re.I)  # of MAQAO
_VECTOR_INDEX = re.compile(r"\w+ ptr (?=[^,]*\[[^\]]*\b[xyz]mm\d)", re.I)


def in_gnu_dialect(instruction: str) -> str:
    """LLVM gives a gather's memory operand the size of the vector, and GNU as that of a lane."""
    return _VECTOR_INDEX.sub("", instruction)


def _symbol_of(row: Row) -> tuple[str, int] | None:
    if row.relocation:
        position, kind, target = row.relocation.groups()
        name, offset = name_and_offset(target)
        if re.search("PC|PLT|TLS[GL]D|GOTTPOFF", kind):  # from the end of the instruction
            is_known = position and row.address is not None and row.length
            offset += (row.address or 0) + row.length - int(position, 16) if is_known else 4
        return name, offset
    if _PLACEHOLDER.search(row.text):  # whose comment names only the next instruction
        return None
    found = re.search(r"\s<(.*)>", row.text)
    return name_and_offset(found[1]) if found and not _BRANCH.fullmatch(_bare(row)) else None


def _bare(row: Row) -> str:
    text = _PADDING_PREFIXES.sub("", RELOCATION.sub("", row.text)).strip()
    return _STREAM_NUMBER.sub("", text)


def _branch_of(row: Row) -> tuple[str, object, str] | None:
    """Of a direct jump or call: its mnemonic, its target's address or label, and that's name."""
    found = _BRANCH.fullmatch(_bare(row))
    if not found or not (found[2] or found[3]):
        return None
    mnemonic, name = found[1].lower(), found[3] or ""
    if row.code:
        raw = iced.Decoder(64, row.code, ip=row.address or 0).decode()
        if raw.op0_kind != iced.OpKind.NEAR_BRANCH64:
            raise Unreadable(row.line, "its bytes are not those of an x86-64 jump or call")
        return mnemonic, raw.near_branch_target, name
    if row.address is not None and found[2]:
        return mnemonic, int(found[2], 16), name
    is_to_label = not name_and_offset(name)[1] and (not found[2] or mnemonic.startswith("jmp"))
    if is_to_label or mnemonic.startswith("call"):
        return mnemonic, (row.function, name), name
    raise Unreadable(row.line, LEADS_NOWHERE)


def _plain_instruction(row: Row) -> str:
    if row.code:
        # LLVM gives a prefix a row of its own, and GNU joins fwait to what follows it.
        code = row.code.removeprefix(b"\x9b") or row.code
        raw = iced.Decoder(64, code).decode()
        if (raw.is_invalid or raw.len != len(code)) and not _PREFIX.fullmatch(row.text):
            raise Unreadable(row.line, "its bytes are not one x86-64 instruction")
        return ".byte " + ",".join(map(str, row.code))
    text = re.sub(r"\s*(#.*|<.*)", "", _bare(row)).lower()
    if re.match(r"nop[wlq]?\b", text):  # its text does not say which encoding it has
        return f".byte {'0x66,' * (row.length - 1)}0x90"
    # --symbolize-operands leaves out an operand that is relative to the instruction pointer.
    if "<" in row.text and "#" not in row.text.partition("<")[0]:
        text = re.sub(r"ptr(?=\s*(,|$|\{))", "ptr [rip]", text)
        if "ptr" not in text:
            gap = "(%rip)" if "%" in text or not text.startswith("lea") else "[rip]"
            text = re.sub(r"(^\S+\s|^\S+$|,)\s*(\*?)(?=,|$|\{1)", rf"\1 \2{gap}", text, count=1)
    return in_gnu_dialect(re.sub(r"^movsxd(?=.*%)", "movslq", text))


def rewrite_section(section: Section, assembly: Assembly, shows_relocations: bool) -> None:
    has_frame = False
    for at, row in enumerate(section.rows):
        has_frame &= not row.names
        start_row(row, _symbol_of(row), assembly)
        if (branch := _branch_of(row)) is None:
            assembly.add(row.line, _plain_instruction(row))
            if re.match(r"mov\w*\s+(%rsp, ?%rbp|rbp, ?rsp)|leave|pop\w*\s+%?rbp", row.text):
                has_frame = row.text.startswith("mov")
            continue
        mnemonic, target, name = branch
        index = None if row.relocation else section.index.get(target)
        # Until it is linked, a branch to other code seems to lead to the next instruction. Only
        # unoptimized code, in its frame, has a long jump that does.
        if index == at + 1 and row.length != 2 and not shows_relocations:
            if mnemonic.startswith("call") or not has_frame:
                index, name = None, "(not linked)"
        to = destination_of(target, name, assembly) if index is None else section.rows[index].label
        assembly.add(row.line, f"{mnemonic.removesuffix('q')} {to}")
