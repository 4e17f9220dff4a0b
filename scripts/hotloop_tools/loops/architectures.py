"""All that differs between x86-64 and AArch64. Each has a folder, which is loaded on demand."""

import platform
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hotloop_tools.loops.cores import Core
from hotloop_tools.loops.instructions import Instruction, Relocations
from hotloop_tools.support.errors import Refusal

if TYPE_CHECKING:
    from hotloop_tools.loops.dialect import Dialect
    from hotloop_tools.loops.tracing import Tracing


@dataclass(frozen=True)
class Architecture:
    name: str
    machine: str  # as uname has it
    # Of code at an address. The string is what messages call it.
    decode: Callable[[bytes, int, str, Relocations], list[Instruction]]
    core_named: Callable[[str], Core[Any]]
    # By LLVM's major version: a processor that it models, and that has every usual instruction.
    usual_cpu: Callable[[int], str]
    example_cpus: str
    dialect: "Dialect"
    tracing: "Tracing"
    # Makes it quicker to decode many functions of this code afterwards.
    read_ahead: Callable[[bytes], None] = lambda code: None

    @property
    def triple(self) -> str:
        return f"{self.machine}-linux-gnu"

    @property
    def is_hosts(self) -> bool:
        return self.machine == platform.machine()


def architecture_of(machine: str) -> Architecture:
    if machine == "aarch64":
        from hotloop_tools.loops.aarch64.architecture import AARCH64

        return AARCH64
    if machine != "x86_64":
        raise Refusal(f"only x86-64 and AArch64 code can be analysed, not {machine}")
    try:
        from hotloop_tools.loops.x86.architecture import X86_64
    except ModuleNotFoundError as missing:  # it has no wheel for other hosts
        raise Refusal(
            "x86-64 code needs the Python package iced-x86, which is installed only on x86-64;"
            " name a Python that has it in HOTLOOP_PYTHON"
        ) from missing
    return X86_64


def host_architecture() -> Architecture:
    return architecture_of(platform.machine())
