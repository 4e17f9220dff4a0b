"""Where a running kernel spends its time, and how often its hot loops go round."""

import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from hotloop_tools.loops.benchmark import Timing, Watchable
from hotloop_tools.loops.binary import Binary, Function
from hotloop_tools.loops.counters import Counters, Trips, trips_of
from hotloop_tools.loops.flow import Loop, inner_loops
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.tracee import Registers, Tracee, traced
from hotloop_tools.support.errors import Refusal

_SAMPLES = 1000
_SHORTEST_INTERVAL = 1e-4
_LOADING_TURNS = 2000
_STACK_BYTES = 2048
_ADDRESS_MASK = (1 << 48) - 1  # Arm may sign a return address in the bits above
_FOREIGN_FRAME_WORDS = 4  # the kernels call little but leaves, such as memset


@dataclass
class Profile:
    timing: Timing
    samples: int = 0  # all that fell in calls of the kernel
    by_loop: Counter[Loop] = field(default_factory=Counter)
    by_address: Counter[int] = field(default_factory=Counter)
    trips: dict[Loop, Trips | None] = field(default_factory=dict)


class _Locator:
    """Decodes only the functions that samples fall in."""

    def __init__(self, library: Binary) -> None:
        self._library = library
        self._loops_by_address = cache(self._index_loops)
        self._calls_by_return = cache(self._index_calls)

    @staticmethod
    def _index_loops(function: Function) -> dict[int, Loop]:
        return {one.address: loop for loop in inner_loops(function) for one in loop.instructions}

    @staticmethod
    def _index_calls(function: Function) -> dict[int, Instruction]:
        return {one.end: one for one in function.instructions if one.is_call}

    def loop_at(self, address: int) -> Loop | None:
        function = self._library.function_at(address)
        return self._loops_by_address(function).get(address) if function else None

    def has_loops(self, address: int) -> bool:
        function = self._library.function_at(address)
        return function is not None and bool(self._loops_by_address(function))

    def frames(self, address: int, stack: Iterator[int]) -> Iterator[int]:
        """The address, then the calls that led there; nothing if it is not the library's doing.

        A word on the stack is a return address if it follows a call of the function below it.
        """
        callee = self._library.function_at(address)
        if callee:
            yield address
        for depth, word in enumerate(stack):
            if callee is None and depth >= _FOREIGN_FRAME_WORDS:
                return
            caller = self._library.function_at(word)
            call = self._calls_by_return(caller).get(word) if caller else None
            if call and self._library.function_at(call.target or 0) is callee:
                yield call.address
                callee = caller


def _wait_for_library(tracee: Tracee, library: Binary) -> int:
    """What the process adds to the library's addresses."""
    path = str(library.path.resolve())
    for _ in range(_LOADING_TURNS):
        regions = tracee.regions()
        starts = [one.start for one in regions if one.path == path and one.offset == 0]
        # The loader is done with it once it has gone on to the C library.
        if starts and any("/libc.so" in one.path or "/libc-" in one.path for one in regions):
            return starts[0] - library.load_address
        tracee.run(0.001)
    raise Refusal(f"hotloop does not load {library.label}; see whether LD_PRELOAD names another")


def _return_addresses(tracee: Tracee, registers: Registers) -> Iterator[int]:
    """Among other words, the latest first."""
    if tracee.tracing.link_register:
        yield registers[tracee.tracing.link_register] & _ADDRESS_MASK
    data = tracee.read(registers[tracee.tracing.stack_pointer], _STACK_BYTES)
    yield from (
        word & _ADDRESS_MASK for (word,) in struct.iter_unpack("<Q", data[: len(data) // 8 * 8])
    )


def _sample(tracee: Tracee, base: int, entry: int, locator: _Locator, profile: Profile) -> None:
    """From the start of one call to the start of another, so that no phase is left out."""
    interval = max(_SHORTEST_INTERVAL, profile.timing.seconds / _SAMPLES)
    previous: Registers = {}
    tracing, turns, is_ending = tracee.tracing, 0, False
    while not tracee.run(interval):
        registers = tracee.registers()
        if registers == previous:
            continue  # it was not given the processor
        previous, turns = registers, turns + 1
        stack = (word - base for word in _return_addresses(tracee, registers))
        here = registers[tracing.program_counter] - base
        for depth, address in enumerate(locator.frames(here, stack)):
            profile.samples += depth == 0
            if loop := locator.loop_at(address):
                profile.by_loop[loop] += 1
                profile.by_address[address] += 1
            if locator.has_loops(address):
                break  # a loop that calls this function is not an inner one
        if not is_ending and (profile.samples >= _SAMPLES or turns >= 10 * _SAMPLES):
            tracee.set_breakpoint(entry)
            is_ending = True


def profile_kernel(benchmark: Watchable, library: Binary) -> Profile:
    """Times the kernel in an undisturbed process. Samples it, and then counts, in another."""
    if benchmark.entry_symbol not in library.defined_labels:
        raise Refusal(f"{library.label} does not define {benchmark.entry_symbol}")
    profile = Profile(benchmark.time())
    with traced(benchmark.endless_command, benchmark.environment, benchmark.timeout) as tracee:
        base = _wait_for_library(tracee, library)
        entry = base + library.defined_labels[benchmark.entry_symbol]
        tracee.set_breakpoint(entry)
        tracee.run()
        _sample(tracee, base, entry, _Locator(library), profile)

        counters = Counters(tracee, base, list(profile.by_loop))
        tracee.step()
        tracee.set_breakpoint(entry)
        tracee.run()
        counts = counters.read()
    for loop in profile.by_loop:
        profile.trips[loop] = trips = trips_of(loop, counts)
        loop.edge_counts = trips.edges if trips else {}
    return profile
