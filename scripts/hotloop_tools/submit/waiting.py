"""--wait: shows the jobs' progress until they end."""

import time
from collections.abc import Iterator
from pathlib import Path

from hotloop_tools.submit import slurm
from hotloop_tools.submit.jobs import Desk
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.text import say

_LONGEST_PAUSE = 15
_MOST_UNANSWERED = 20


def _new_lines(path: Path, shown: dict[Path, int]) -> Iterator[str]:
    lines = path.read_text(errors="replace").split("\n")[:-1] if path.exists() else []
    yield from lines[shown.get(path, 0) :]
    shown[path] = len(lines)


def wait_for(job: slurm.Job, desk: Desk) -> None:
    """Not `sbatch --wait`, which shows nothing meanwhile."""
    started, unanswered = time.monotonic(), 0
    state: str | None = "pending"
    shown: dict[Path, int] = {}
    while state:
        before = state
        # A controller serves everybody, so the longer the wait, the rarer the question.
        time.sleep(min(0.5 + (time.monotonic() - started) / 20, _LONGEST_PAUSE))
        try:
            state, unanswered = slurm.state_of(job), 0
        except Refusal:
            unanswered += 1
            if unanswered == _MOST_UNANSWERED:
                raise
        if state and state != before:
            say(f"job {job.number} is {state}")
        for step in ("build", "time"):
            for line in _new_lines(desk.log(step), shown):
                say(line)
