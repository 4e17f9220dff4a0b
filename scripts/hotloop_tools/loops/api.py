"""Loop analysis for other commands. schemas/loops.schema.json has every field of an analysis."""

from pathlib import Path
from typing import Any

from hotloop_tools.loops.analysis import analyse
from hotloop_tools.loops.benchmark import Watchable
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.difference import describe_difference
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.remarks import remark_flags
from hotloop_tools.loops.subjects import find_in_kernel
from hotloop_tools.support.errors import Refusal

__all__ = ["analyse_benchmark", "describe_difference", "remark_flags"]

_MOST_LOOPS = 12  # a vectorized loop alone may have four copies


def analyse_benchmark(
    benchmark: Watchable, library: Path, remarks: str | None = None
) -> dict[str, Any]:
    """What `hotloop loops --kernel ... --json` prints, for the library that has its code.

    It runs on one thread, for a few calls or a fraction of a second, whichever is longer.

    `remarks` is what the compiler printed for the kernel's source, as compiled for this variant
    with `remark_flags`. Nothing is compiled here.

    Where the system forbids ptrace, `measurement` is None and the order of the loops is a guess.
    Raises Refusal if llvm-mca is missing, or the kernel crashes, hangs or gives a wrong answer.
    """
    binary = Binary(library, library.name)
    simulator = Simulator(binary.architecture)
    try:
        findings = find_in_kernel(benchmark, binary)
    except OSError as error:
        raise Refusal(f"cannot watch the kernel: {error.strerror}") from error
    findings.remarks = remarks
    return analyse(findings, simulator, top=_MOST_LOOPS, with_timeline=False)
