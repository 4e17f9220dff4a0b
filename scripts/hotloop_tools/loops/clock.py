"""The rate at which this core really runs, which is seldom the one that it is sold by."""

import ctypes
import mmap
import timeit

from hotloop_tools.loops.tracee import Untraceable

_MULTIPLY_LATENCY = 3  # of 32-bit integers, on Intel's cores since Core 2 and on every Zen
_MULTIPLIES = 24
_LOOP = b"\x0f\xaf\xc0" * _MULTIPLIES + b"\xff\xcf"  # imul %eax,%eax ...; dec %edi
_CODE = _LOOP + bytes([0x75, 254 - len(_LOOP), 0xC3])  # jne to the start; ret
_ITERATIONS = 10_000
_REPETITIONS = 40


def cycles_per_second() -> float:
    """From the fastest of several short runs of a chain of multiplications."""
    try:
        page = mmap.mmap(-1, mmap.PAGESIZE, prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
    except OSError as error:
        raise Untraceable(f"cannot run code to time the clock: {error.strerror}") from error
    page.write(_CODE)
    chain = ctypes.CFUNCTYPE(None, ctypes.c_int)(ctypes.addressof(ctypes.c_char.from_buffer(page)))
    times = timeit.repeat(lambda: chain(_ITERATIONS), number=1, repeat=_REPETITIONS)
    return _ITERATIONS * _MULTIPLIES * _MULTIPLY_LATENCY / min(times)
