"""Finding and running outside programs, and reading what they print."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.programs import Outcome, run


def plain_text(contents: bytes) -> str:
    """Without the colours of a terminal, or the spaces and line ends of a web page."""
    text = contents.decode("utf-8-sig", errors="replace").replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"\x1b\[[\d;]*[mK]", "", re.sub("\r\n?", "\n", text))


def require(name: str, package: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise Refusal(f"{name} is not on PATH; it comes with {package}")
    return found


def run_tool(
    command: Sequence[str | Path],
    text: str = "",
    *,
    environment: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> Outcome:
    """With `text` as its input, and its messages in English."""
    english = {**(os.environ if environment is None else environment), "LC_ALL": "C"}
    done = run(command, text, environment=english, timeout=timeout)
    if not done.started:
        raise Refusal(done.stderr)
    if done.timed_out:
        raise Refusal(f"{Path(command[0]).name} did not finish in {timeout:g} seconds")
    return done


def complaint(done: Outcome) -> str:
    """The line of a failed program's messages that is likeliest to say why."""
    if done.returncode < 0:
        return f"it was killed by signal {-done.returncode}"
    lines = [line for line in done.stderr.splitlines() if line.strip()]
    errors = [line for line in lines if re.search("error", line, re.IGNORECASE)]
    return (errors or lines[-1:] or [f"its status was {done.returncode}"])[0].strip()
