"""Loop analysis for other commands. docs/loops.md describes every field of an analysis.

An analysis has `format_version`, `subject`, `cpu`, `measurement`, `notes` (sentences) and `loops`,
hottest first and possibly empty. A loop has `function`, `address`, `source` ("file:line" or None),
`instructions`, `flops`, `cycles`, `bottleneck`, `vector_bits`, `vectorization_ratio`, `spills`,
`measured` (None, or `share` from 0 to 1, `cycles`, `verdict` and `reasons`), `remarks` (each with
`source` and `message`), `contradictions` (sentences) and `listing`. A line of the listing has
`address`, `text`, `source`, `notes` (words), `on_path`, `latency`, `ports` and `samples`.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hotloop_tools.loops.analysis import analyse
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.case import Case, ask_hotloop, environment_for, source_file
from hotloop_tools.loops.difference import describe_difference
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.remarks import remark_flags
from hotloop_tools.loops.subjects import KERNEL_LOOPS_SHOWN, find_in_kernel
from hotloop_tools.support.errors import Refusal

__all__ = ["analyse_kernel", "describe_difference", "remark_flags", "source_file"]


def analyse_kernel(
    library: Path,
    kernel: str,
    variant: str,
    precision: str,
    size: int,
    *,
    environment: Mapping[str, str] | None = None,
    remarks: str | None = None,
    timeout: float = 600,
) -> dict[str, Any]:
    """What `hotloop loops --kernel ... --json` prints, for this build of libhotloop.so.

    `size` is the matrix order, or the cells per edge of a CoMD kernel. `environment` is the whole
    environment in which `hotloop bench` runs that library; the library is added to its LD_PRELOAD
    if it is not there. The kernel runs on one thread, for a few calls or a fraction of a second,
    whichever is longer; `timeout` is the most seconds for each of its two processes.

    `remarks` is what the compiler printed for `source_file(kernel, variant)`, as compiled for this
    variant with `remark_flags`. Nothing is compiled here.

    Where the system forbids ptrace, `measurement` is None and the order of the loops is a guess.
    Raises Refusal if llvm-mca is missing, or the kernel crashes, hangs or gives a wrong answer.
    """
    simulator = Simulator()
    binary = Binary(library, library.name)
    environment = environment_for(library, environment)
    if variant == "best":
        variant = ask_hotloop(["machine"], environment, timeout)["variants"][-1]
    case = Case(kernel, variant, precision, size, environment, timeout)
    try:
        findings = find_in_kernel(case, binary)
    except OSError as error:
        raise Refusal(f"cannot watch the kernel: {error.strerror}") from error
    findings.remarks = remarks
    return analyse(findings, simulator, top=KERNEL_LOOPS_SHOWN, with_timeline=False)
