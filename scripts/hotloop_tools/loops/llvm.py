"""Which LLVM is used."""

import os
import re
import shutil
from functools import cache
from pathlib import Path

from hotloop_tools.loops.tools import run_tool
from hotloop_tools.support.errors import Refusal

CHOICE = "HOTLOOP_LLVM_MCA"


@cache
def describe(program: str) -> tuple[int, str, str]:
    """Its major version, its whole version and its name for this machine's processor."""
    output = run_tool([program, "--version"]).stdout
    version = re.search(r"LLVM version ((\d+)[.\d]*)", output)
    if not version:
        raise Refusal(f"{program} is not llvm-mca")
    host = re.search(r"Host CPU: (\S+)", output)
    return int(version[2]), version[1], host[1] if host else "(unknown)"


def _newest() -> str:
    numbered = [
        (int(path.name.rpartition("-")[2]), str(path))
        for folder in os.get_exec_path()
        for path in Path(folder).glob("llvm-mca-[0-9][0-9]")
    ]
    plain = shutil.which("llvm-mca")
    if plain and os.path.realpath(plain) not in {os.path.realpath(path) for _, path in numbered}:
        numbered.append((describe(plain)[0], plain))
    if not numbered:
        raise Refusal(
            "llvm-mca is not on PATH. Install llvm (Debian) or llvm-tools (conda-forge), or name"
            " it in HOTLOOP_LLVM_MCA"
        )
    return max(numbered)[1]


def find_mca() -> str:
    return os.environ.get(CHOICE) or _newest()


def find_mc() -> str:
    """The assembler and disassembler of the same LLVM, whose spelling llvm-mca then knows."""
    mca = Path(shutil.which(find_mca()) or find_mca())
    places = (
        one.with_name(one.name.replace("llvm-mca", "llvm-mc")) for one in (mca.resolve(), mca)
    )
    found = next((one for one in places if one.name != mca.name and one.exists()), None)
    if found is None or "llvm-mca" in found.name:
        raise Refusal(f"AArch64 code needs LLVM's llvm-mc, and there is none beside {mca}")
    return str(found)
