"""What one iteration does, counted as MAQAO counts it."""

from collections import Counter
from statistics import fmean
from typing import Any

from hotloop_tools.loops.instructions import ARITHMETIC_CLASSES, Instruction

CLASSES = ("all", "load", "store", *ARITHMETIC_CLASSES, "other")
_FULL_VECTOR_BITS = 512


def _uses(body: list[Instruction]) -> dict[str, list[tuple[bool, int]]]:
    """For each class: whether each of its instructions is packed, and the bits that it uses."""
    uses: dict[str, list[tuple[bool, int]]] = {name: [] for name in CLASSES}
    for one in body:
        if not one.is_simd:
            continue
        use = (one.is_packed, one.bits)
        uses["all"].append(use)
        if one.loads:
            uses["load"].append((False, 8 * one.loads[0]) if one.spreads_its_load else use)
        if one.stores:
            uses["store"].append(use)
        if one.arithmetic_class or not one.memory:
            uses[one.arithmetic_class or "other"].append(use)
    return uses


def vector_bits(body: list[Instruction]) -> int:
    """The width at which most of the arithmetic, or else of the traffic, is done. 0 is scalar."""
    work = [one for one in body if one.float_class]
    work = work or [one for one in body if one.is_simd and (one.arithmetic_class or one.memory)]
    totals: Counter[int] = Counter()
    for one in work:
        totals[one.bits if one.is_packed else 0] += one.bits
    return max(totals, key=lambda width: (totals[width], width), default=0)


def count_work(body: list[Instruction]) -> dict[str, Any]:
    uses = _uses(body)

    def percent(values: list[float]) -> float | None:
        return round(100 * fmean(values), 2) if values else None

    return {
        "instructions": len(body),
        "code_bytes": sum(len(one.code) for one in body),
        "loads": sum(len(one.loads) for one in body),
        "stores": sum(len(one.stores) for one in body),
        "bytes_loaded": sum(sum(one.loads) for one in body),
        "bytes_stored": sum(sum(one.stores) for one in body),
        "flops": sum(one.flops for one in body),
        "operations": {
            name: sum(one.lanes for one in body if one.float_class == name)
            for name in ARITHMETIC_CLASSES
        },
        "calls": sum(one.is_call for one in body),
        "vector_bits": vector_bits(body),
        "vectorization_ratio": {
            name: percent([packed for packed, _ in uses[name]]) for name in CLASSES
        },
        "vector_efficiency": {
            name: percent([bits / _FULL_VECTOR_BITS for _, bits in uses[name]]) for name in CLASSES
        },
    }
