"""Tells the machine's failures from a toolchain's. They leave it pending, for the next run."""

import re
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.programs import Outcome, run

# Sent for a limit, or by whatever kills a process when memory runs out.
_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGXCPU, signal.SIGXFSZ)

# Not in an indented line, where GCC and Clang quote the source.
_SIGN = re.compile(
    r"^(?!\s).*("
    r"No space left on device|Disk quota exceeded|File too large|Read-only file system"
    r"|Input/output error|Stale file handle|Too many open files|Resource temporarily unavailable"
    r"|Cannot allocate memory|[Oo]ut of memory|memory exhausted|bad_alloc|failed to map segment"
    r"|(File size|CPU time) limit exceeded|\b(Killed|Terminated)\b"
    r").*",
    re.MULTILINE,
)


class MachineFailure(Refusal):
    def __init__(self, what: str, cause: str) -> None:
        super().__init__(f"this machine could not run {what}: {cause}")


def blame_machine(what: str, complaint: str) -> None:
    """Raises MachineFailure if that is what a failed command's output tells of."""
    if found := _SIGN.search(complaint):
        raise MachineFailure(what, found[0].removeprefix("hotloop: "))


def run_checked(
    command: Sequence[str | Path],
    environment: Mapping[str, str],
    folder: Path,
    timeout: float,
    stdout: Literal["merged", "dropped"] = "merged",
    text: str = "",
) -> Outcome:
    """Raises MachineFailure, so that the machine's failure is not taken for the command's."""
    outcome = run(
        command, text, environment=environment, folder=folder, timeout=timeout, stdout=stdout
    )
    if outcome.failed and not outcome.timed_out:
        blame_machine(outcome.command[0], outcome.output)
        # A wrapper script passes on a signal as 128 and its number.
        if -outcome.returncode in _SIGNALS or outcome.returncode - 128 in _SIGNALS:
            raise MachineFailure(outcome.command[0], outcome.ending)
    return outcome
