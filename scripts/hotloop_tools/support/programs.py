"""The one way to run an outside program, and the words for how it ended."""

import os
import selectors
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_MOST_MESSAGE_BYTES = 16 << 20
_NOT_STARTED = 127  # as a shell has it

_signalled, _stopping = threading.Event(), threading.Event()


@dataclass(frozen=True)
class Outcome:
    command: list[str]
    returncode: int  # negative for a signal
    stdout: str = ""
    stderr: str = ""
    started: bool = True  # or else `stderr` says why not
    timed_out: bool = False
    cpu_seconds: float = 0

    @property
    def failed(self) -> bool:
        return self.returncode != 0

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @property
    def ending(self) -> str:
        if self.timed_out:
            return "stopped at the time limit"
        if self.returncode < 0:
            return f"ended by signal {-self.returncode} ({signal.strsignal(-self.returncode)})"
        return f"exit status {self.returncode}"

    @property
    def transcript(self) -> str:
        lines = [f"$ {shlex.join(self.command)}", *self.output.splitlines()]
        return "".join(f"{line}\n" for line in lines + [f"[{self.ending}]"] * self.failed)


def stop_on_signals() -> None:
    """From now on, a scheduler's signal is like Ctrl-C, and both end every thread's program."""

    def stop(_number: int, _frame: object) -> None:
        if not _signalled.is_set():
            _signalled.set()
            _stopping.set()
            raise KeyboardInterrupt

    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def wind_up() -> None:
    """After a stop, lets programs run again, to save what there is. Signals stay ignored."""
    _stopping.clear()


class _Child:
    """Its output comes through pipes. On a full disk, a file would lose the news of that."""

    def __init__(self, process: "subprocess.Popen[bytes]", text: str, has_session: bool) -> None:
        self.process, self.kill = process, os.killpg if has_session else os.kill
        self.unsent = memoryview(text.encode(errors="replace"))
        self.stdout, self.stderr, self.cpu_seconds = bytearray(), bytearray(), 0.0
        self.pipes = selectors.PollSelector()
        if process.stdin:
            os.set_blocking(process.stdin.fileno(), False)
            self.pipes.register(process.stdin, selectors.EVENT_WRITE)
        for pipe, received in ((process.stdout, self.stdout), (process.stderr, self.stderr)):
            if pipe:
                self.pipes.register(pipe, selectors.EVENT_READ, received)

    def _exchange(self, seconds: float) -> None:
        for pipe, _ in self.pipes.select(seconds):
            is_open = False
            if pipe.data is not None:
                is_open = bool(chunk := os.read(pipe.fd, 1 << 20))
                pipe.data.extend(chunk)
            else:
                with suppress(BrokenPipeError):
                    self.unsent = self.unsent[os.write(pipe.fd, self.unsent) :]
                    is_open = bool(self.unsent)
            if not is_open:
                self.pipes.unregister(pipe.fileobj).fileobj.close()  # type: ignore[union-attr]
        del self.stderr[_MOST_MESSAGE_BYTES // 2 : -_MOST_MESSAGE_BYTES // 2]

    def _has_ended(self) -> bool:
        ended, status, usage = os.wait4(self.process.pid, os.WNOHANG)
        if ended:
            self.process.returncode = os.waitstatus_to_exitcode(status)
            self.cpu_seconds = usage.ru_utime + usage.ru_stime
        return bool(ended)

    def wait(self, timeout: float) -> bool:
        """False if it had to be stopped."""
        deadline = time.monotonic() + timeout
        try:
            # Not until the pipes close, since a daemon that it started may hold them.
            while not self._has_ended():
                left = deadline - time.monotonic()
                if left <= 0 or _stopping.is_set():
                    return False
                self._exchange(min(left, 0.5 if self.pipes.get_map() else 0.002))
            return True
        finally:
            if self.process.returncode is None:
                with suppress(ProcessLookupError):
                    self.kill(self.process.pid, signal.SIGKILL)
            self._exchange(0)


def run(
    command: Sequence[str | Path],
    text: str = "",
    *,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
    timeout: float | None = None,
    stdout: Literal["apart", "merged", "dropped", "shown"] = "apart",
) -> Outcome:
    """`text` is its input. At the time limit it is ended, with all that it has started.

    Its standard output may be merged into its messages, of which the middle is cut beyond 16 MiB.
    A program that is `shown` has our input, and prints on our standard error.
    """
    words = [str(word) for word in command]
    streams = {
        "apart": (subprocess.PIPE, subprocess.PIPE, subprocess.PIPE),
        "merged": (subprocess.PIPE, subprocess.PIPE, subprocess.STDOUT),
        "dropped": (subprocess.PIPE, subprocess.DEVNULL, subprocess.PIPE),
        "shown": (None, sys.stderr, None),
    }[stdout]
    try:
        process = subprocess.Popen(
            words,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            env=environment,
            cwd=folder,
            start_new_session=timeout is not None,
        )
    except OSError as error:
        why = f"cannot run {words[0]}: {error.strerror}"
        return Outcome(words, _NOT_STARTED, stderr=why, started=False)
    if stdout == "merged":
        process.stdout, process.stderr = None, process.stdout
    with process:
        child = _Child(process, text, has_session=timeout is not None)
        in_time = child.wait(float("inf") if timeout is None else timeout)
    output, messages = (data.decode(errors="replace") for data in (child.stdout, child.stderr))
    # Slurm signals every process of a job, and may reach the child before it reaches us.
    was_signalled = -process.returncode in _STOP_SIGNALS or "Terminated" in messages[-2000:]
    if _stopping.wait(2 if process.returncode != 0 and was_signalled else 0):
        raise KeyboardInterrupt
    timed_out = not in_time and process.returncode != 0
    return Outcome(words, process.returncode, output, messages, True, timed_out, child.cpu_seconds)
