"""Child processes that end, with all of their own children, at a time limit or an interruption."""

import os
import select
import shlex
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.study import exhaustion

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_MOST_OUTPUT_BYTES = 16 << 20

_stopping = threading.Event()
_running: set[int] = set()


@dataclass(frozen=True)
class Outcome:
    command: list[str]
    status: int  # negative for a signal
    output: str
    timed_out: bool = False
    cpu_seconds: float = 0

    @property
    def failed(self) -> bool:
        return self.status != 0

    @property
    def ending(self) -> str:
        if self.timed_out:
            return "stopped at the time limit"
        if self.status < 0:
            return f"ended by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"

    @property
    def transcript(self) -> str:
        lines = [f"$ {shlex.join(self.command)}", *self.output.splitlines()]
        return "".join(f"{line}\n" for line in lines + [f"[{self.ending}]"] * self.failed)


def _kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)


def stop_on_signals() -> None:
    """From now on, a scheduler's or a terminal's signal is like Ctrl-C."""

    def stop(_number: int, _frame: object) -> None:
        if _stopping.is_set():
            return
        _stopping.set()
        for pid in list(_running):
            _kill(pid)
        raise KeyboardInterrupt

    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def _wait(process: "subprocess.Popen[bytes]", timeout: float) -> tuple[bool, float]:
    """Whether it ran out of time, and its CPU seconds."""
    late = threading.Event()

    def expire() -> None:
        late.set()
        _kill(process.pid)

    timer = threading.Timer(timeout, expire)
    timer.daemon = True
    _running.add(process.pid)
    try:
        timer.start()
        if _stopping.is_set():
            _kill(process.pid)
        _, status, usage = os.wait4(process.pid, 0)
    finally:
        timer.cancel()
        _running.discard(process.pid)
    process.returncode = os.waitstatus_to_exitcode(status)
    return late.is_set() and process.returncode != 0, usage.ru_utime + usage.ru_stime


@contextmanager
def _captured() -> Iterator[tuple[int, bytearray]]:
    """A pipe, and what came through it. On a full disk, a file would lose the news of that."""
    (reading, writing), (ended, ending) = os.pipe(), os.pipe()
    data = bytearray()

    def collect() -> None:
        # Not until the pipe is closed, since a daemon that the child started may hold it.
        while reading in select.select([reading, ended], [], [])[0]:
            data.extend(os.read(reading, 1 << 16))
            del data[_MOST_OUTPUT_BYTES // 2 : -_MOST_OUTPUT_BYTES // 2]

    collector = threading.Thread(target=collect, daemon=True)
    collector.start()
    try:
        yield writing, data
    finally:
        os.close(ending)
        collector.join()
        for descriptor in (reading, writing, ended):
            os.close(descriptor)


def _unless_the_machine_failed(outcome: Outcome) -> Outcome:
    if outcome.failed and not outcome.timed_out:
        exhaustion.blame_machine(outcome.command[0], outcome.output)
        # A wrapper script passes on a signal as 128 and its number.
        if -outcome.status in exhaustion.SIGNALS or outcome.status - 128 in exhaustion.SIGNALS:
            raise exhaustion.MachineFailure(outcome.command[0], outcome.ending)
    return outcome


def run(
    command: Sequence[str | Path],
    environment: Mapping[str, str],
    folder: Path,
    timeout: float,
    *,
    errors_only: bool = False,
) -> Outcome:
    """Raises KeyboardInterrupt or MachineFailure, so that neither is taken for the command's."""
    words = [str(word) for word in command]
    with _captured() as (capture, data):
        try:
            process = subprocess.Popen(
                words,
                env=environment,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if errors_only else capture,
                stderr=capture,
                start_new_session=True,
            )
        except OSError as error:
            complaint = f"cannot run {words[0]}: {error.strerror}"
            return _unless_the_machine_failed(Outcome(words, 127, complaint))
        timed_out, seconds = _wait(process, timeout)
    output = data.decode(errors="replace")
    # Slurm signals every process of a job, and may reach the child before it reaches us.
    was_signalled = -process.returncode in _STOP_SIGNALS or "Terminated" in output[-2000:]
    if _stopping.wait(2 if process.returncode != 0 and was_signalled else 0):
        raise KeyboardInterrupt
    outcome = Outcome(words, process.returncode, output, timed_out, seconds)
    return _unless_the_machine_failed(outcome)
