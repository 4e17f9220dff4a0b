"""Reads the linked library, which is what runs, whatever the compiler would print for -S."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from hotloop_tools.loops.binary import is_function
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.exhaustion import run_checked

_TYPES = {"f32": "float", "f64": "double"}
_FUNCTION = re.compile(r"^([0-9a-f]+) <.*>:\n(?:.+\n)*", re.MULTILINE)
# objdump repeats the function's whole name after every jump.
# On Arm, it may also add another spelling of the jump.
_NEAREST_SYMBOL = re.compile(r" <.*[+-]0x[0-9a-f]+>(\s+// .*)?$", re.MULTILINE)
_ADDRESS = re.compile(r"^ *([0-9a-f]+):\t", re.MULTILINE)
_BRANCH_TARGET = re.compile(r"[ ,\t]([0-9a-f]+)$", re.MULTILINE)


def code_bytes(library: Path) -> int:
    with open(library, "rb") as file:
        sections = ELFFile(file).iter_sections()
        return sum(one["sh_size"] for one in sections if one["sh_flags"] & SH_FLAGS.SHF_EXECINSTR)


def code_digest(library: Path) -> str:
    """Of all that the loader maps. The build ID is left out, since it covers debugging data."""
    hashed = hashlib.sha256()
    with open(library, "rb") as file:
        for section in ELFFile(file).iter_sections():
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section.name != ".note.gnu.build-id":
                hashed.update(f"{section.name} {section['sh_addr']}\n".encode() + section.data())
    return hashed.hexdigest()[:16]


def _functions(path: Path) -> Iterator[tuple[str, int]]:
    """None in an object that waits for link-time optimization, or in a stripped library."""
    with open(path, "rb") as file:
        try:
            table = ELFFile(file).get_section_by_name(".symtab")
        except ELFError:
            return
        for symbol in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
            if is_function(symbol) and symbol["st_shndx"] != "SHN_UNDEF":
                yield symbol.name, symbol["st_value"]


def dynamic_symbols(library: Path, pattern: str, defined: bool) -> set[str]:
    with open(library, "rb") as file:
        table = ELFFile(file).get_section_by_name(".dynsym")
        return {
            symbol.name
            for symbol in (table.iter_symbols() if isinstance(table, SymbolTableSection) else ())
            if (symbol["st_shndx"] != "SHN_UNDEF") == defined and re.match(pattern, symbol.name)
        }


def _with_labels_only(listing: str) -> str:
    """Keeps an address only where something jumps to it, so that two builds can be diffed."""
    targets = set(_BRANCH_TARGET.findall(listing))
    return _ADDRESS.sub(lambda found: f"{found[1]}:\n\t" if found[1] in targets else "\t", listing)


def in_precisions(assembly: str, precisions: Sequence[str]) -> str:
    """Without the functions that are instantiated only for another precision."""
    wanted = {_TYPES[precision] for precision in precisions}

    def is_wanted(function: str) -> bool:
        types = set(re.findall(r"\w+", function.partition("\n")[0])) & set(_TYPES.values())
        return not types or bool(types & wanted)

    return "\n\n".join(filter(is_wanted, assembly.split("\n\n")))


def write_assembly(
    compiler: Compiler, library: Path, objects: Sequence[Path], timeout: float
) -> str | None:
    """Beside each object, its functions as they are in the library. Returns why not, if not."""
    objdump = compiler.tool("objdump", timeout)
    command = [objdump, "--disassemble", "--demangle", "--no-show-raw-insn", str(library)]
    environment = {**compiler.environment, "LC_ALL": "C"}
    outcome = run_checked(command, environment, compiler.folder, timeout)
    if outcome.failed:
        return f"no assembly was kept, because objdump failed: {outcome.output.strip()[:200]}"
    listing = _NEAREST_SYMBOL.sub("", outcome.output)
    blocks = {int(found[1], 16): found[0] for found in _FUNCTION.finditer(listing)}
    linked = list(_functions(library))
    for path in objects:
        names = {name for name, _ in _functions(path)}
        addresses = {address for name, address in linked if name in names} & blocks.keys()
        text = "\n".join(blocks[address] for address in sorted(addresses or blocks))
        path.with_suffix(".s").write_text(_with_labels_only(text), encoding="utf-8")
    return None
