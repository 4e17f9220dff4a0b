"""Loop analysis for other commands. schemas/loops.schema.json has every field of an analysis."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hotloop_tools.loops.analysis import analyse
from hotloop_tools.loops.benchmark import Benchmark, environment_for
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.difference import describe_difference
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.remarks import remark_flags
from hotloop_tools.loops.subjects import KERNEL_LOOPS_SHOWN, find_in_kernel
from hotloop_tools.support.errors import Refusal

__all__ = ["analyse_kernel", "describe_difference", "remark_flags"]


def analyse_kernel(
    library: Path,
    name: str,
    *,
    environment: Mapping[str, str] | None = None,
    remarks: str | None = None,
    timeout: float = 600,
) -> dict[str, Any]:
    """What `hotloop loops --kernel ... --json` prints, for this build of libhotloop.so.

    `name` is a benchmark's. `environment` is the whole environment in which `hotloop bench` runs
    that library; the library is added to its LD_PRELOAD if it is not there. The kernel runs on one
    thread, for a few calls or a fraction of a second, whichever is longer; `timeout` is the most
    seconds for each of its two processes.

    `remarks` is what the compiler printed for the kernel's source, as compiled for this variant
    with `remark_flags`. Nothing is compiled here.

    Where the system forbids ptrace, `measurement` is None and the order of the loops is a guess.
    Raises Refusal if llvm-mca is missing, or the kernel crashes, hangs or gives a wrong answer.
    """
    simulator = Simulator()
    binary = Binary(library, library.name)
    benchmark = Benchmark.named(name, environment_for(library, environment), timeout)
    try:
        findings = find_in_kernel(benchmark, binary)
    except OSError as error:
        raise Refusal(f"cannot watch the kernel: {error.strerror}") from error
    findings.remarks = remarks
    return analyse(findings, simulator, top=KERNEL_LOOPS_SHOWN, with_timeline=False)
