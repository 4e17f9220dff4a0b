"""What a disassembler prints: objdump, llvm-objdump, gdb or MAQAO.

A row has an instruction's text, and may have its address and its bytes. Where it has bytes, they
are taken. Of the other lines, only headings, relocations and source positions mean anything.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hotloop_tools.loops.assembly import DATA_SECTION, Assembly, Mark, Unreadable
from hotloop_tools.loops.demangled import past_brackets
from hotloop_tools.loops.dialect import Dialect

HEX = "[0-9a-f]{1,16}"
_FORMAT = re.compile(r".*:\s+file format (\S+)")
_SECTION = re.compile(r"Disassembly of section (.*):")
_HEADING = re.compile(rf"(?:{HEX} )?<(.+)>(?: \(File Offset: \w+\))?:|Dump of .* function (.*):")
_PLACE = re.compile(r"(?:; )?(.*[./][\w+]+):(\d{1,9})(?: \(discriminator \d+\))?")
RELOCATION = re.compile(rf"(?:^|\s)(?:({HEX}): +)?R_(?:X86_64|AARCH64)_(\w+)\s+([^\t]*)")
_ADDRESS = re.compile(
    rf"\s*(?:(?:=> |\(\d+\)\s*)?0x({HEX}):?|({HEX}):|([0-9a-f]{{16}})(?= <))(?=\s)", re.I
)
_ARROWS = r":?(?:[-|/\\>+,X\s]*\s)?"  # of --visualize-jumps, after the address
LABEL = re.compile(r"L\d+")  # of --symbolize-operands
_NAMED_TARGET = re.compile(r"[\w.]+\s+([\w#]+, )*\w*\s*<")
_LONGEST_INSTRUCTION = 15
LEADS_NOWHERE = (
    "without addresses or bytes, nothing tells where it leads; print one of them too, or in"
    " Compiler Explorer show the assembly and not the binary"
)


@dataclass
class Row:
    line: int
    address: int | None
    code: bytes
    text: str
    labels: list[str]
    place: tuple[str, int] | None = None
    function: int = 0  # each numbers its labels afresh
    length: int = 0  # 0 is unknown
    relocation: re.Match[str] | None = None

    @property
    def label(self) -> str:
        """In the rewritten listing."""
        return f".L{self.line}"

    @property
    def names(self) -> list[str]:
        return [name for name in self.labels if not LABEL.fullmatch(name)]


@dataclass
class Section:
    rows: list[Row] = field(default_factory=list)
    index: dict[object, int] = field(default_factory=dict)  # by address, and by label


def _split(at: int, line: str, dialect: Dialect) -> Row | None:
    """If the line could be a row."""
    address, labels, end = None, [], 0
    if found := _ADDRESS.match(line):
        address, end = int(found[found.lastindex or 0], 16), found.end()
        if not found[2] and line.startswith(" <", end):  # --prefix-addresses has no headings
            end = past_brackets(line, end + 1)
            labels = re.findall(r"^ <(?!.*\+\w+>$)(.*)>$", line[found.end() : end])
    elif not line[:1].isspace():
        return None
    rest = re.compile(_ARROWS + dialect.BYTES_AND_TEXT).fullmatch(line, end)
    if not rest or not rest[1] + rest[2] or _HEADING.fullmatch(line) or RELOCATION.match(rest[2]):
        return None
    return Row(at, address, dialect.code_of(rest[1]), rest[2], labels)


def is_disassembly(lines: Sequence[str], dialect: Dialect) -> bool:
    """Assembly language has numeric labels, so an address such as `10:` does not tell alone."""
    if any(_SECTION.fullmatch(line) or _HEADING.fullmatch(line) for line in lines):
        return True
    rows = [row for at, line in enumerate(lines) if (row := _split(at, line, dialect))]
    for row in rows:
        has_address = row.address is not None and not re.match(r"\s*\d+:", lines[row.line])
        if row.code and row.text or dialect.JUMP.match(row.text) and _NAMED_TARGET.match(row.text):
            return True
        if has_address and not re.match(r"\s*[a-f]\w*:", lines[row.line]):
            return True
    addressed = [row for row in rows if row.address is not None]
    is_source = any(re.search(r";|\s\d+[bf]$", row.text) for row in rows)
    return 1 < len(addressed) == sum(map(bool, lines)) and not is_source


def _rows_by_line(lines: Sequence[str], dialect: Dialect) -> dict[int, Row]:
    """All rows have one form. Source lines may look a little like one, as `10 continue` does."""
    rows = [row for at, line in enumerate(lines) if (row := _split(at, line, dialect))]
    addressed = [row for row in rows if row.address is not None and not row.text.endswith(";")]
    if 2 * len(addressed) > sum(bool(row.code) for row in rows):
        rows = addressed
    with_bytes = [row for row in rows if row.code]
    if 4 * len(with_bytes) > len(rows):
        rows = [row for row in with_bytes if "\t" in lines[row.line]] or with_bytes
    by_line = {row.line: row for row in rows}
    for at, line in enumerate(lines):
        if at not in by_line and dialect.INSTRUCTION_LINE.match(line):
            raise Unreadable(at, "it is an instruction, but not in the form of the other rows")
    return by_line


def _sections(lines: Sequence[str], dialect: Dialect) -> Iterator[Section]:
    rows, section = _rows_by_line(lines, dialect), Section()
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
                section = Section()
            row.labels, row.place = row.labels + labels, place
            function += bool(row.names)
            row.function = function
            keys = [row.address, *((function, name) for name in row.labels)]
            section.index.update(dict.fromkeys(keys, len(section.rows)))
            section.rows.append(row)
            labels, place = [], None
        elif found := _FORMAT.fullmatch(line):
            if not dialect.FILE_FORMAT.search(found[1]):
                raise Unreadable(
                    at, "only x86-64 or AArch64 code can be analysed, and one at a time"
                )
        elif found := _SECTION.fullmatch(line):
            yield section
            section, labels = Section(), []
            is_code = not DATA_SECTION.fullmatch(found[1]) and not found[1].startswith(".plt")
        elif found := _HEADING.fullmatch(line):
            labels.append(found[1] or found[2])
        elif found := _PLACE.fullmatch(line):
            place = found[1], int(found[2])
        if is_code and section.rows and (found := RELOCATION.search(line)):
            section.rows[-1].relocation = section.rows[-1].relocation or found
    yield section


def _lay_out(section: Section) -> None:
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


def name_and_offset(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"(.*?)(?:@+\w[\w.]*)?([-+]0x{HEX})?", text.strip())
    return (found[1], int(found[2] or "0", 16)) if found else (text, 0)


def destination_of(target: object, name: str, assembly: Assembly) -> str:
    """For a branch to an address or a name that the listing lacks."""
    is_named = name and not name_and_offset(name)[1] or not isinstance(target, int)
    return assembly.alias(name_and_offset(name)[0] if is_named else f"{target:#x}")


def start_row(row: Row, symbol: tuple[str, int] | None, assembly: Assembly) -> None:
    """Adds what comes before its instruction."""
    for name in row.names:
        assembly.label(row.line, name_and_offset(name)[0])
    assembly.add(row.line, f"{row.label}:")
    assembly.mark(row.line, Mark(row.address, row.place, symbol, row.length))


def rewrite_disassembly(lines: Sequence[str], assembly: Assembly) -> None:
    sections = [one for one in _sections(lines, assembly.dialect) if one.rows]
    assembly.open_with(re.sub("[<#].*", "", row.text) for one in sections for row in one.rows)
    for section in sections:
        _lay_out(section)
    assembly.dialect.rewrite(sections, assembly)
