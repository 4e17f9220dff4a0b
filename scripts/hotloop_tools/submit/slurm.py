"""Slurm's own commands."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.programs import Outcome, run
from hotloop_tools.support.text import warn

# These would filter the queue, make the timing job an array, or keep sbatch from returning.
_MEDDLING = ("SQUEUE_", "SCANCEL_", "SBATCH_ARRAY_INX", "SBATCH_WAIT")
_ENDED = (
    "BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED TIMEOUT"
).split()


@dataclass(frozen=True)
class Job:
    number: str
    cluster: str = ""  # if it went to another than the default one

    @property
    def selector(self) -> list[str]:
        return [f"--clusters={self.cluster}"] if self.cluster else []


def _run(command: Sequence[str]) -> Outcome:
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(_MEDDLING)
    }
    result = run(command, environment=environment)
    if not result.started:
        raise Refusal(f"there is no {command[0]} here; without Slurm, use hotloop study")
    return result


def _complaint(result: Outcome) -> str:
    return "; ".join(result.stderr.strip().splitlines()) or result.ending


def has_option(arguments: Sequence[str], long: str, shortest: str, letter: str = "") -> bool:
    """sbatch takes an option cut short, down to the `shortest` form that is no other's."""
    options = (word.partition("=")[0] if word[:2] == "--" else word[:2] for word in arguments)
    return any(
        (long.startswith(option) and option.startswith(shortest)) or (letter and option == letter)
        for option in options
    )


def chooses_memory(arguments: Sequence[str]) -> bool:
    """sbatch refuses a second kind of request beside the first."""
    options = [
        ("--mem", "--mem"),
        ("--mem-per-cpu", "--mem-per-c"),
        ("--mem-per-gpu", "--mem-per-g"),
    ]
    is_given = any(has_option(arguments, *option) for option in options)
    return is_given or any(name.startswith("SBATCH_MEM_PER_") for name in os.environ)


def output_option(path: Path) -> str:
    """Slurm expands % in this path, unless it has a backslash, which then quotes."""
    text = str(path)
    return "--output=" + (text.replace("\\", "\\\\") if "\\" in text else text.replace("%", "%%"))


def submit(command: Sequence[str]) -> Job:
    """`command` is sbatch's, with --parsable."""
    result = _run(command)
    if result.failed:
        raise Refusal(f"Slurm refused the job: {_complaint(result)}")
    for line in result.stderr.splitlines():
        warn(line)
    # A site's filter may print a notice first.
    number, _, cluster = (result.stdout.split() or [""])[-1].partition(";")
    if not number.isdecimal():
        raise Refusal(f"sbatch gave no job number: {shlex.join(command)}")
    return Job(number, cluster)


def cancel(job: Job) -> None:
    _run(["scancel", *job.selector, job.number])


def state_of(job: Job) -> str | None:
    """Such as "pending (Resources)"; None once it has ended. Raises Refusal without an answer."""
    # Unasked, squeue promises only the jobs that are pending, running or completing.
    options = ["--noheader", "--states=all", "--format=%F %T %r", f"--jobs={job.number}"]
    result = _run(["squeue", *job.selector, *options])
    if result.failed and "Invalid job id" not in result.stderr:
        raise Refusal(f"cannot ask Slurm about job {job.number}: {_complaint(result)}")
    for state, reason in re.findall(rf"^{job.number} (\S+) (.*)", result.stdout, re.MULTILINE):
        if state not in _ENDED:
            return str(state).lower() + ("" if reason == "None" else f" ({reason})")
    return None
