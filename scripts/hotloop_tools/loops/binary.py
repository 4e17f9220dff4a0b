"""The functions of an ELF file."""

import bisect
import ctypes
import io
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from elftools.common.exceptions import DWARFError, ELFError
from elftools.construct import ConstructError
from elftools.dwarf.callframe import FDE
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from hotloop_tools.loops.architectures import Architecture, architecture_of
from hotloop_tools.loops.instructions import Instruction, Relocations
from hotloop_tools.support.errors import Refusal

ELF_MAGIC = b"\x7fELF"
# A damaged file fails wherever the damage happens to be read.
_DAMAGE = (
    *(ELFError, DWARFError, ConstructError, struct.error),
    *(ValueError, LookupError, ArithmeticError, AssertionError, AttributeError, MemoryError),
)
_MACHINES = {"EM_X86_64": "x86_64", "EM_AARCH64": "aarch64"}
_OUTLINED = re.compile(r"_omp_fn|omp_outlined|\.extracted")


@cache
def _demangler() -> Callable[..., Any] | None:
    try:
        function = ctypes.CDLL("libstdc++.so.6")["__cxa_demangle"]
    except OSError:
        return None
    function.restype = ctypes.c_char_p
    return function


def demangle(symbol: str) -> str:
    """A clone keeps its suffix, such as `._omp_fn.0`."""
    stem, dot, clone = symbol.partition(".")
    demangler = _demangler()
    plain = demangler(stem.encode(), None, None, None) if demangler and stem[:2] == "_Z" else None
    return f"{plain.decode(errors='replace')}{dot}{clone}" if plain else symbol


def _without(brackets: str, text: str) -> str:
    innermost = re.compile(r"\{0}[^\{0}\{1}]*\{1}".format(*brackets))
    while innermost.search(text):
        text = innermost.sub("", text)
    return text


def short_name(name: str) -> str:
    """Without return type, template arguments and parameters."""
    bare = _without("<>", _without("()", name.replace("(anonymous namespace)::", "")))
    return "".join(re.sub(r" const\b", "", bare).split()[-1:]) or name


@dataclass(eq=False)
class Function:
    symbol: str
    address: int
    code: bytes
    section: str
    architecture: Architecture
    relocations: Relocations = field(default_factory=dict)
    # What a listing says of the instruction at each address.
    printed_addresses: dict[int, int] = field(default_factory=dict)
    places: dict[int, tuple[str, int]] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        return demangle(self.symbol)

    @cached_property
    def instructions(self) -> list[Instruction]:
        where = short_name(self.name)
        return self.architecture.decode(self.code, self.address, where, self.relocations)

    def part(self, symbol: str, instructions: list[Instruction]) -> "Function":
        code = b"".join(one.code for one in instructions)
        part = replace(self, symbol=symbol, address=instructions[0].address, code=code)
        part.instructions = instructions
        return part

    def printed(self, address: int) -> str:
        return hex(self.printed_addresses.get(address, address))

    def holds(self, address: int) -> bool:
        return 0 <= address - self.address < len(self.code)

    def answers_to(self, wanted: str) -> bool:
        """By symbol, address or any end of its C++ name. Clones answer to the original's."""
        if wanted in (self.symbol, self.symbol.partition(".")[0], self.printed(self.address)):
            return True
        wanted = demangle(wanted)  # a listing may have only C++ names
        wanted = re.sub(r"(?<=operator)\(\)$", "", wanted)  # which go with the parameters
        if re.sub(r"\W.*", "", wanted) not in self.name:
            return False
        name = demangle(self.symbol.partition(".")[0]).replace("(anonymous namespace)::", "")
        forms = (name, _without("()", name).removesuffix(" const"), short_name(name))
        ending = re.compile(r"(^|[ :*&])" + re.escape(wanted) + "$")
        return wanted == self.name or any(ending.search(form) for form in forms)


class Binary:
    """`label` is what messages call the file."""

    def __init__(self, path: Path, label: str, contents: bytes | None = None) -> None:
        self.path = path
        self.label = label
        try:
            contents = contents or path.read_bytes()
        except OSError as error:
            raise Refusal(f"cannot read {label}: {error.strerror}") from error
        try:
            self._read(ELFFile(io.BytesIO(contents)))
        except _DAMAGE as error:
            raise Refusal(f"{label} is not a sound ELF file: {error}") from error

    def _read(self, elf: Any) -> None:
        if elf["e_machine"] not in _MACHINES or not elf.little_endian:
            kind = elf.get_machine_arch() if elf.little_endian else "a big-endian processor"
            raise Refusal(f"{self.label} is for {kind}, not for x86-64 or AArch64")
        self.architecture = architecture_of(_MACHINES[elf["e_machine"]])
        sections = list(elf.iter_sections())
        self.is_object: bool = elf["e_type"] == "ET_REL"
        self._is_fixed = elf["e_type"] == "ET_EXEC"  # at its address, so that code can spell it out
        self.has_line_table = any(one.name.endswith("debug_line") for one in sections)
        self.load_address: int = min(
            (one["p_vaddr"] - one["p_offset"] for one in elf.iter_segments("PT_LOAD")), default=0
        )
        tables = {one["sh_type"]: one for one in sections}
        table = tables.get("SHT_SYMTAB", tables.get("SHT_DYNSYM"))
        symbols = [] if table is None else list(table.iter_symbols())
        self.defined_labels: dict[str, int] = {
            one.name: one["st_value"] for one in symbols if one["st_shndx"] != "SHN_UNDEF"
        }
        frames = [] if "SHT_SYMTAB" in tables or self.is_object else list(_frames(elf))
        self.code_sections: list[Function] = []
        functions: list[Function] = []
        by_section: dict[object, list[Any]] = {}
        for symbol in symbols:
            by_section.setdefault(symbol["st_shndx"], []).append(symbol)
        relocations = {one["sh_info"]: one for one in sections if one["sh_type"] == "SHT_RELA"}
        for index, section in enumerate(sections):
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and section["sh_type"] != "SHT_NOBITS":
                name, start = section.name, section["sh_addr"]
                whole = Function(name, start, section.data(), name, self.architecture)
                if self.is_object and index in relocations:
                    whole.relocations = _relocations(relocations[index], symbols)
                self.code_sections.append(whole)
                functions += self._functions_in(whole, by_section.get(index, []), frames)
        self._set_functions(functions)

    def _functions_in(
        self, section: Function, symbols: Sequence[Any], frames: Sequence[tuple[int, int]]
    ) -> list[Function]:
        return list(_split(section, symbols, frames))

    def _set_functions(self, functions: list[Function]) -> None:
        self.functions = sorted(functions, key=lambda function: function.address)
        self._starts = [function.address for function in self.functions]

    def function_at(self, address: int) -> Function | None:
        """Not for object files, where every section starts at 0."""
        index = bisect.bisect_right(self._starts, address) - 1
        found = self.functions[index] if index >= 0 else None
        return found if found and found.holds(address) else None

    def name_at(self, section: str, address: int) -> str | None:
        """Of a function that starts there, as the code in `section` sees it."""
        return next((one.name for one in self._starting_at(section, address)), None)

    def _starting_at(self, section: str, address: int) -> list[Function]:
        first = bisect.bisect_left(self._starts, address)
        found = self.functions[first : bisect.bisect_right(self._starts, address)]
        return [one for one in found if not self.is_object or one.section == section]

    def functions_named(self, wanted: str) -> list[Function]:
        """Every overload and clone, and the parallel regions that were moved out of them."""
        found = [function for function in self.functions if function.answers_to(wanted)]
        if not found:
            alike = sorted({short_name(f.name) for f in self.functions if wanted in f.name})
            hint = f"; it has {', '.join(alike[:4])}" if alike else ""
            raise Refusal(f"{self.label} defines no function '{wanted}'{hint}")
        return self.reached_from(found, lambda function: bool(_OUTLINED.search(function.symbol)))

    def reached_from(
        self, roots: Sequence[Function], follows: Callable[[Function], bool]
    ) -> list[Function]:
        """`roots`, and the functions that they call or take the address of."""
        reached = list({(one.section, one.address): one for one in roots}.values())
        for function in reached:
            for other in self._mentioned_by(function):
                if other not in reached and follows(other):
                    reached.append(other)
        return reached

    def _mentioned_by(self, function: Function) -> Iterator[Function]:
        for one in function.instructions:
            if one.symbol:
                yield from (other for other in self.functions if other.symbol == one.symbol)
                continue
            address = one.address_taken(is_fixed=self._is_fixed) or one.target
            if address is not None and not function.holds(address):
                yield from self._starting_at(function.section, address)


def _frames(elf: Any) -> Iterator[tuple[int, int]]:
    """Where functions start and how long they are, which even a stripped file has to tell."""
    if elf.get_section_by_name(".eh_frame") is not None:
        for entry in elf.get_dwarf_info(follow_links=False).EH_CFI_entries():
            if isinstance(entry, FDE):
                yield entry["initial_location"], entry["address_range"]


def _relocations(section: Any, symbols: Sequence[Any]) -> Relocations:
    found = {}
    for one in section.iter_relocations():
        symbol = symbols[one["r_info_sym"]]
        found[one["r_offset"]] = symbol.name or f"section{symbol['st_shndx']}", one["r_addend"]
    return found


def is_function(symbol: Any) -> bool:
    """Assembly language often gives a function neither a type nor a size."""
    kind, binding = symbol["st_info"]["type"], symbol["st_info"]["bind"]
    return kind in ("STT_FUNC", "STT_LOOS") or (kind == "STT_NOTYPE" and binding != "STB_LOCAL")


def _split(
    section: Function, symbols: Sequence[Any], frames: Sequence[tuple[int, int]]
) -> Iterator[Function]:
    spans = [(one["st_value"], one["st_size"], one.name) for one in symbols if is_function(one)]
    named = {start for start, _, _ in spans}
    spans += [(start, size, hex(start)) for start, size in frames if start not in named]
    bounds = sorted({start for start, _, _ in spans} | {section.address + len(section.code)})
    for start, size, name in spans:
        if section.holds(start):
            length = size or bounds[bisect.bisect_right(bounds, start)] - start
            code = section.code[start - section.address : start - section.address + length]
            yield replace(section, symbol=name, address=start, code=code)
