"""Slurm's own commands."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.text import warn


@dataclass(frozen=True)
class Job:
    number: str
    cluster: str = ""  # if it went to another than the default one

    @property
    def selector(self) -> list[str]:
        return [f"--clusters={self.cluster}"] if self.cluster else []


def _run(command: Sequence[str]) -> "subprocess.CompletedProcess[str]":
    # These would filter the queue, or change how it is printed.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("SQUEUE_")
    }
    try:
        return subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            check=False,
        )
    except FileNotFoundError as error:
        raise Refusal(f"there is no {command[0]} here; without Slurm, use hotloop study") from error


def _complaint(result: "subprocess.CompletedProcess[str]") -> str:
    return "; ".join(result.stderr.strip().splitlines()) or f"exit status {result.returncode}"


def output_option(path: Path) -> str:
    """Slurm expands % in this path, unless it has a backslash, which then quotes."""
    text = str(path)
    return "--output=" + (text.replace("\\", "\\\\") if "\\" in text else text.replace("%", "%%"))


def submit(command: Sequence[str]) -> Job:
    """`command` is sbatch's, with --parsable."""
    result = _run(command)
    if result.returncode != 0:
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
    options = ["--noheader", "--format=%F %T %r", f"--jobs={job.number}"]
    result = _run(["squeue", *job.selector, *options])
    if result.returncode != 0 and "Invalid job id" not in result.stderr:
        raise Refusal(f"cannot ask Slurm about job {job.number}: {_complaint(result)}")
    found = re.search(rf"^{job.number} (\S+) (.*)", result.stdout, re.MULTILINE)
    if found is None:
        return None
    return found[1].lower() + ("" if found[2] == "None" else f" ({found[2]})")
