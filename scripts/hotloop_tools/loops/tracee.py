"""A child process under ptrace, which needs no privileges and no hardware counters."""

import ctypes
import mmap
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hotloop_tools.loops.architectures import host_architecture
from hotloop_tools.support.errors import Refusal

_POKE, _CONTINUE, _STEP, _GET_REGISTERS, _SET_REGISTERS = 4, 7, 9, 0x4204, 0x4205
_SEIZE, _INTERRUPT, _KILL_ON_EXIT = 0x4206, 0x4207, 0x100000
_GENERAL_REGISTERS = 1  # NT_PRSTATUS

Registers = dict[str, int]

_ptrace = ctypes.CDLL(None, use_errno=True).ptrace
_ptrace.argtypes = (ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p)
_ptrace.restype = ctypes.c_long


class Untraceable(Refusal):
    """The system does not let a process be watched."""


class Region(NamedTuple):
    start: int
    end: int
    offset: int
    path: str


class Tracee:
    """Stopped, except while one of its methods runs. Only its first thread is watched."""

    def __init__(self, pid: int, timeout: float) -> None:
        self._pid = pid
        self.tracing = host_architecture().tracing
        self._deadline = time.monotonic() + timeout
        self._breakpoint: tuple[int, bytes] | None = None
        self._request(_SEIZE, data=_KILL_ON_EXIT)
        self._request(_INTERRUPT)
        self._wait()

    def _request(self, request: int, address: int = 0, data: int = 0) -> None:
        if _ptrace(request, self._pid, address, data) == -1:
            raise Untraceable(f"ptrace failed: {os.strerror(ctypes.get_errno())}")

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise Refusal("the kernel did not finish in time")

    def _wait(self, *, patiently: bool = False) -> bool:
        """Until it stops. True if that is at a breakpoint or after a step."""
        while True:
            self._check_deadline()
            pid, status = os.waitpid(self._pid, os.WNOHANG if patiently else 0)
            if pid == 0:
                time.sleep(0.001)
            elif not os.WIFSTOPPED(status):
                code = os.waitstatus_to_exitcode(status)
                how = f"signal {-code}" if code < 0 else f"status {code}"
                raise Refusal(f"the kernel's process ended with {how} while it was watched")
            elif status >> 16:  # an event, not a signal
                return False
            elif os.WSTOPSIG(status) == signal.SIGTRAP:
                return True
            else:
                self._request(_CONTINUE, data=os.WSTOPSIG(status))
                self._request(_INTERRUPT)  # the signal's stop has cancelled any earlier request

    def _transfer(self, request: int, registers: Registers) -> Registers:
        words = (ctypes.c_uint64 * len(registers))(*registers.values())
        span = (ctypes.c_size_t * 2)(ctypes.addressof(words), ctypes.sizeof(words))
        self._request(request, _GENERAL_REGISTERS, ctypes.addressof(span))
        return dict(zip(registers, words, strict=True))

    def registers(self) -> Registers:
        return self._transfer(_GET_REGISTERS, dict.fromkeys(self.tracing.registers, 0))

    def _set_registers(self, registers: Registers) -> None:
        self._transfer(_SET_REGISTERS, registers)

    def read(self, address: int, size: int) -> bytes:
        """Less, if the mapping ends sooner."""
        with open(f"/proc/{self._pid}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)

    def write(self, address: int, data: bytes) -> None:
        """Also to code, of which the process then has a copy of its own."""
        data += self.read(address + len(data), -len(data) % 8)
        for at in range(0, len(data), 8):
            self._request(_POKE, address + at, int.from_bytes(data[at : at + 8], "little"))

    def regions(self) -> list[Region]:
        regions = []
        for line in os.fsdecode(Path(f"/proc/{self._pid}/maps").read_bytes()).splitlines():
            span, _, offset, _, _, *path = line.split(maxsplit=5)
            start, end = (int(bound, 16) for bound in span.split("-"))
            regions.append(Region(start, end, int(offset, 16), "".join(path)))
        return regions

    def step(self) -> None:
        self._request(_STEP)
        while not self._wait():
            self._request(_STEP)

    def set_breakpoint(self, address: int) -> None:
        """It is removed when it is reached."""
        self._breakpoint = (address, self.read(address, len(self.tracing.breakpoint)))
        self.write(address, self.tracing.breakpoint)

    def run(self, seconds: float | None = None) -> bool:
        """Until the breakpoint, or for about that long. True if it is at the breakpoint."""
        while True:
            self._request(_CONTINUE)
            if seconds is not None:
                time.sleep(seconds)
                self._request(_INTERRUPT)
            if self._wait(patiently=seconds is None) and self._breakpoint is not None:
                back = {self.tracing.program_counter: self._breakpoint[0]}
                self._set_registers(self.registers() | back)
                self.write(*self._breakpoint)
                self._breakpoint = None
                return True
            if seconds is not None:
                return False

    def allocate(self, size: int, protection: int, near: int) -> int:
        """Has the process map zeros, in the first gap after `near`."""
        gaps = (a.end for a, b in pairwise(self.regions()) if b.start - a.end >= size)
        place = next((at for at in gaps if at > near), 0)
        tracing, saved, flags = self.tracing, self.registers(), mmap.MAP_PRIVATE | mmap.MAP_ANON
        call = (tracing.mmap_number, place, size, protection, flags, -1, 0)
        here = saved[tracing.program_counter]
        code = self.read(here, len(tracing.system_call))
        self.write(here, tracing.system_call)
        self._set_registers(saved | dict(zip(tracing.call_registers, call, strict=True)))
        self.step()
        address = self.registers()[tracing.result_register]
        self.write(here, code)
        self._set_registers(saved)
        if abs(address - near) >= tracing.reach:
            raise Untraceable("there is no room for counters near the library")
        return address


@contextmanager
def traced(
    command: Sequence[str], environment: Mapping[str, str], timeout: float
) -> Iterator[Tracee]:
    """The process is ended afterwards."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
    ) as child:
        try:
            yield Tracee(child.pid, timeout)
        finally:
            # Not Popen's methods, which would take a stop for the end.
            with suppress(ChildProcessError):
                os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)  # still ours?
                os.kill(child.pid, signal.SIGKILL)
                while os.WIFSTOPPED(os.waitpid(child.pid, 0)[1]):
                    pass
