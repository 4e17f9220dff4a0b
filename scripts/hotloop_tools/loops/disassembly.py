"""What a disassembler prints: objdump, llvm-objdump, gdb or MAQAO.

A row has an instruction's text, and may have its address and its bytes. Where it has bytes, they
are taken. Of the other lines, only headings, relocations and source positions mean anything.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import iced_x86 as iced

from hotloop_tools.loops.assembly import (
    DATA_SECTION,
    Assembly,
    Mark,
    Unreadable,
    in_gnu_dialect,
    syntax_of,
)
from hotloop_tools.loops.demangled import past_brackets

_HEX = "[0-9a-f]{1,16}"
_FORMAT = re.compile(r".*:\s+file format (\S+)")
_SECTION = re.compile(r"Disassembly of section (.*):")
_HEADING = re.compile(rf"(?:{_HEX} )?<(.+)>(?: \(File Offset: \w+\))?:|Dump of .* function (.*):")
_PLACE = re.compile(r"(?:; )?(.*[./][\w+]+):(\d{1,9})(?: \(discriminator \d+\))?")
_RELOCATION = re.compile(rf"(?:^|\s)(?:({_HEX}): +)?R_X86_64_(\w+)\s+([^\t]*)")
_ADDRESS = re.compile(
    rf"\s*(?:(?:=> |\(\d+\)\s*)?0x({_HEX}):?|({_HEX}):|([0-9a-f]{{16}})(?= <))(?=\s)", re.I
)
# After the address: the arrows of --visualize-jumps, the bytes, and the text.
_REST = re.compile(r":?(?:[-|/\\>+,X\s]*\s)?((?:[0-9a-f]{2}(?:\s+|$))*)([a-zA-Z({<].*|)")
_PADDING_PREFIXES = re.compile(r"^((data16|addr32|rex[\w.]*|[cd]s|bnd|notrack)\s+)+")
_PREFIX = re.compile(r"lock|rep\w*|data16|addr32|rex[\w.]*|[c-gs]s|notrack")
_BRANCH = re.compile(
    rf"(j\w+|call\w*|loop\w*|xbegin)\s+(?:(?:0x)?({_HEX})\b)?\s*(?:<(.*)>.*)?", re.I
)
_INSTRUCTION = re.compile(
    r"\s*(\w+:\s+([0-9a-f]{2}\s+)*)?[a-z]\w+\s+[-$%\w(,* ]*?"
    r'(%[re]([a-d]x|[sd]i|[sb]p|\d+)\b|[xyz]mm\d+,)[^;"]*$'
)
_LABEL = re.compile(r"L\d+")  # of --symbolize-operands
_PLACEHOLDER = re.compile(r"[\s,*](0x0)?\(%rip\)|\[rip(\+0x0)?\]")
_STREAM_NUMBER = re.compile(r"(?<!ptr)(?<![\s,])\s+\[\d+\]$", re.I)  # of MAQAO
_LONGEST_INSTRUCTION = 15


@dataclass
class _Row:
    line: int
    address: int | None
    code: bytes
    text: str
    labels: list[str]
    place: tuple[str, int] | None = None
    function: int = 0  # each numbers its labels afresh
    length: int = 0  # 0 is unknown
    relocation: re.Match[str] | None = None


@dataclass
class _Section:
    rows: list[_Row] = field(default_factory=list)
    index: dict[object, int] = field(default_factory=dict)  # by address, and by label


def _split(at: int, line: str) -> _Row | None:
    """If the line could be a row."""
    address, labels, end = None, [], 0
    if found := _ADDRESS.match(line):
        address, end = int(found[found.lastindex or 0], 16), found.end()
        if not found[2] and line.startswith(" <", end):  # --prefix-addresses has no headings
            end = past_brackets(line, end + 1)
            labels = re.findall(r"^ <(?!.*\+\w+>$)(.*)>$", line[found.end() : end])
    elif not line[:1].isspace():
        return None
    rest = _REST.fullmatch(line, end)
    if not rest or not rest[1] + rest[2] or _HEADING.fullmatch(line) or _RELOCATION.match(rest[2]):
        return None
    return _Row(at, address, bytes.fromhex(rest[1]), rest[2], labels)


def is_disassembly(lines: Sequence[str]) -> bool:
    """Assembly language has numeric labels, so an address such as `10:` does not tell alone."""
    if any(_SECTION.fullmatch(line) or _HEADING.fullmatch(line) for line in lines):
        return True
    rows = [row for at, line in enumerate(lines) if (row := _split(at, line))]
    for row in rows:
        has_address = row.address is not None and not re.match(r"\s*\d+:", lines[row.line])
        if row.code and row.text or re.match(r"j\w+\s+\w*\s*<", row.text):
            return True
        if has_address and not re.match(r"\s*[a-f]\w*:", lines[row.line]):
            return True
    addressed = [row for row in rows if row.address is not None]
    is_source = any(re.search(r";|\s\d+[bf]$", row.text) for row in rows)
    return 1 < len(addressed) == sum(map(bool, lines)) and not is_source


def _rows_by_line(lines: Sequence[str]) -> dict[int, _Row]:
    """All rows have one form. Source lines may look a little like one, as `10 continue` does."""
    rows = [row for at, line in enumerate(lines) if (row := _split(at, line))]
    addressed = [row for row in rows if row.address is not None and not row.text.endswith(";")]
    if 2 * len(addressed) > sum(bool(row.code) for row in rows):
        rows = addressed
    with_bytes = [row for row in rows if row.code]
    if 4 * len(with_bytes) > len(rows):
        rows = [row for row in with_bytes if "\t" in lines[row.line]] or with_bytes
    by_line = {row.line: row for row in rows}
    for at, line in enumerate(lines):
        if at not in by_line and _INSTRUCTION.match(line):
            raise Unreadable(at, "it is an instruction, but not in the form of the other rows")
    return by_line


def _sections(lines: Sequence[str]) -> Iterator[_Section]:
    rows, section = _rows_by_line(lines), _Section()
    labels: list[str] = []
    place, function = None, 0
    is_code = not any(map(_SECTION.fullmatch, lines))
    for at, line in enumerate(lines):
        if is_code and (row := rows.get(at)):
            if not row.text and section.rows:  # the bytes that did not fit on the line before
                section.rows[-1].code += row.code
                continue
            if row.address is not None and row.address in section.index:  # of another file
                yield section
                section = _Section()
            row.labels, row.place = row.labels + labels, place
            function += any(not _LABEL.fullmatch(name) for name in row.labels)
            row.function = function
            keys = [row.address, *((function, name) for name in row.labels)]
            section.index.update(dict.fromkeys(keys, len(section.rows)))
            section.rows.append(row)
            labels, place = [], None
        elif found := _FORMAT.fullmatch(line):
            if not re.search("x86[-_]64", found[1]):
                raise Unreadable(at, "only x86-64 code can be analysed")
        elif found := _SECTION.fullmatch(line):
            yield section
            section, labels = _Section(), []
            is_code = not DATA_SECTION.fullmatch(found[1]) and not found[1].startswith(".plt")
        elif found := _HEADING.fullmatch(line):
            labels.append(found[1] or found[2])
        elif found := _PLACE.fullmatch(line):
            place = found[1], int(found[2])
        if is_code and section.rows and (found := _RELOCATION.search(line)):
            section.rows[-1].relocation = section.rows[-1].relocation or found
    yield section


def _lay_out(section: _Section) -> None:
    """Gives rows their lengths, and the addresses that follow from bytes."""
    end = 0
    for at, row in enumerate(section.rows):
        row.length = len(row.code)
        if row.address is None and row.code:
            row.address, end = end, end + row.length
            section.index[row.address] = at
    for row, after in pairwise(section.rows):
        if not row.code and row.address is not None and after.address is not None:
            gap = after.address - row.address
            row.length = gap if 0 < gap <= _LONGEST_INSTRUCTION else 0


def _name_and_offset(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"(.*?)(?:@+\w[\w.]*)?([-+]0x{_HEX})?", text.strip())
    return (found[1], int(found[2] or "0", 16)) if found else (text, 0)


def _symbol_of(row: _Row) -> tuple[str, int] | None:
    if row.relocation:
        position, kind, target = row.relocation.groups()
        name, offset = _name_and_offset(target)
        if re.search("PC|PLT|TLS[GL]D|GOTTPOFF", kind):  # from the end of the instruction
            is_known = position and row.address is not None and row.length
            offset += (row.address or 0) + row.length - int(position, 16) if is_known else 4
        return name, offset
    if _PLACEHOLDER.search(row.text):  # whose comment names only the next instruction
        return None
    found = re.search(r"\s<(.*)>", row.text)
    return _name_and_offset(found[1]) if found and not _BRANCH.fullmatch(_bare(row)) else None


def _bare(row: _Row) -> str:
    text = _PADDING_PREFIXES.sub("", _RELOCATION.sub("", row.text)).strip()
    return _STREAM_NUMBER.sub("", text)


def _branch_of(row: _Row) -> tuple[str, object, str] | None:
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
    is_to_label = not _name_and_offset(name)[1] and (not found[2] or mnemonic.startswith("jmp"))
    if is_to_label or mnemonic.startswith("call"):
        return mnemonic, (row.function, name), name
    raise Unreadable(
        row.line,
        "without addresses or bytes, nothing tells where it leads; print one of them too, or in"
        " Compiler Explorer show the assembly and not the binary",
    )


def _plain_instruction(row: _Row) -> str:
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


def _rewrite(section: _Section, assembly: Assembly, shows_relocations: bool) -> None:
    has_frame = False
    for at, row in enumerate(section.rows):
        for name in row.labels:
            if not _LABEL.fullmatch(name):
                assembly.label(row.line, _name_and_offset(name)[0])
                has_frame = False
        assembly.add(row.line, f".L{row.line}:")
        assembly.mark(row.line, Mark(row.address, row.place, _symbol_of(row), row.length))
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
        if index is not None:
            destination = f".L{section.rows[index].line}"
        elif name and not _name_and_offset(name)[1] or not isinstance(target, int):
            destination = assembly.alias(_name_and_offset(name)[0])
        else:
            destination = assembly.alias(hex(target))
        assembly.add(row.line, f"{mnemonic.removesuffix('q')} {destination}")


def rewrite_disassembly(lines: Sequence[str], assembly: Assembly) -> None:
    sections = [one for one in _sections(lines) if one.rows]
    rows = [row for section in sections for row in section.rows]
    assembly.add(0, syntax_of(re.sub("[<#].*", "", row.text) for row in rows))
    shows_relocations = any(row.relocation for row in rows)
    for number, section in enumerate(sections):
        _lay_out(section)
        assembly.enter(section.rows[0].line, number)
        _rewrite(section, assembly, shows_relocations)
