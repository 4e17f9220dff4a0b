"""Measured cycles beside predicted ones, and what could part them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from hotloop_tools.loops.addresses import Iteration
from hotloop_tools.loops.flow import Loop
from hotloop_tools.loops.profile import Profile

METHOD = (
    "Measured cycles are the fastest time of one call on one thread, times the loop's share of"
    " samples of the instruction pointer, times the clock rate, over its iterations in one call."
    " Iterations are counted exactly, in a patched copy of the code. The clock rate is timed on a"
    " chain of multiplications. No hardware counters are used."
)
_TOLERATED_RATIO = 1.25
_FEWEST_SAMPLES = 20
_SHORT_RUN_CYCLES = 300  # beside which a mispredicted exit, or the reorder window, is not small


def _reasons_for_slower(facts: Mapping[str, Any], loop: Loop, profile: Profile) -> Iterator[str]:
    if facts["calls"]:
        yield "it calls functions, whose time is measured but not modelled"
    if any(Iteration(loop.body).reloads()):
        yield "it passes values through memory, which can take longer than the model allows"
    timing = profile.timing
    exceeded = [size for size in timing.cache_bytes if timing.data_bytes > size]
    if exceeded and facts["streams"]["stride_0"] < sum(facts["streams"].values()):
        yield (
            f"the kernel's {timing.data_bytes / 1024:,.0f} KiB of data exceed the"
            f" {exceeded[-1] // 1024:,} KiB of L{len(exceeded)} cache, and the model has every"
            " load hit L1"
        )
    if timing.median_seconds > 1.1 * timing.seconds:
        yield "the repetitions' times vary, so other work may have shared the core"


def _reasons(
    facts: Mapping[str, Any], trips: float | None, is_slower: bool, loop: Loop, profile: Profile
) -> list[str]:
    reasons = list(_reasons_for_slower(facts, loop, profile)) if is_slower else []
    if trips is not None and trips * facts["cycles"] < _SHORT_RUN_CYCLES:
        effect = (
            "its start and a mispredicted end weigh on each"
            if is_slower
            else "the processor overlaps one run of it with the next"
        )
        reasons.append(f"it ends after {trips:.3g} iterations on average, so {effect}")
    if facts["paths"] > 1:
        reasons.append(f"only the commonest of its {facts['paths']} paths is modelled")
    if not reasons and is_slower:
        return ["nothing in the loop shows why; the model has no misaligned access or shared core"]
    return reasons or ["llvm-mca's tables may overstate what these instructions cost"]


def measure_loop(
    facts: Mapping[str, Any], loop: Loop, profile: Profile, *, models_this_machine: bool
) -> dict[str, Any]:
    samples, trips = profile.by_loop[loop], profile.trips[loop]
    share = samples / profile.samples
    per_entry = trips.iterations / trips.entries if trips and trips.entries else None
    measured: dict[str, Any] = {
        "share": round(share, 3),
        "samples": samples,
        "iterations": trips.iterations if trips else None,
        "trip_count": per_entry and round(per_entry, 1),
        "cycles": None,
        "cycles_error": None,
        "verdict": "inconclusive",
        "reasons": [],
    }
    if not trips or not trips.iterations:
        return measured | {"reasons": ["its iterations could not be counted"]}
    cycles = profile.timing.seconds * share * profile.timing.clock / trips.iterations
    error = 2 * cycles * math.sqrt((1 - share) / samples)
    measured |= {"cycles": round(cycles, 2), "cycles_error": round(error, 2)}
    if not models_this_machine:
        return measured | {"reasons": ["the model is of another processor than the one measured"]}
    if samples < _FEWEST_SAMPLES:
        return measured | {"reasons": ["too few samples fell in it"]}
    is_slower = cycles - error > _TOLERATED_RATIO * facts["cycles"]
    if is_slower or _TOLERATED_RATIO * (cycles + error) < facts["cycles"]:
        reasons = _reasons(facts, per_entry, is_slower, loop, profile)
        return measured | {"verdict": "slower" if is_slower else "faster", "reasons": reasons}
    if max(cycles / facts["cycles"], facts["cycles"] / cycles) > _TOLERATED_RATIO:
        return measured | {"reasons": ["the difference may be due to the error of sampling"]}
    return measured | {"verdict": "agrees"}
