"""How far a right answer may be from the oracle's. docs/own-code.md gives the reasoning."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_MARGIN = 8


class Unjudgeable(Exception):
    """Its text goes on from the output's name."""


def require_numbers(given: Array, answer: Array, underflows: bool = False) -> None:
    """A kernel that mostly makes NaN, or underflows, agrees with any other that does."""
    written = answer[answer != given]
    if 2 * (lost := np.count_nonzero(~np.isfinite(written))) > written.size:
        what = "NaN" if np.isnan(written).any() else "infinite"
        raise Unjudgeable(f"is {'all' if lost == written.size else 'mostly'} {what}")
    if underflows and answer.dtype.kind == "f":
        if 2 * np.count_nonzero(np.abs(written) < np.finfo(answer.dtype).tiny) > written.size:
            raise Unjudgeable("underflows to zero")


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0).astype(np.float64)


def _distance(answer: Array, other: Array) -> Array:
    is_same = (answer == other) | (np.isnan(answer) & np.isnan(other))
    apart = np.nan_to_num(np.abs(answer.astype(np.float64) - other), nan=np.inf, posinf=np.inf)
    return np.where(is_same, 0, apart)


def _noise(answer: Array, nudged: Sequence[Array], rounded: Sequence[Array]) -> Array:
    noise: Array = np.spacing(np.abs(_finite(answer)).astype(answer.dtype)).astype(np.float64)
    for other in nudged:
        noise = np.maximum(noise, _distance(answer, other))
    if len(rounded) == 2:
        # A long sum hides its input's last place, though not the errors of its own additions.
        # Those lie between the two directed roundings, and grow as the root of that span, unless
        # they all lean one way, which moves the answer off the span's middle.
        span = np.maximum(*(_distance(answer, other) for other in rounded))
        middle = rounded[0].astype(np.float64) / 2 + rounded[1] / 2
        # The middle itself is off in the second order, which counts in a long sum of floats.
        lean = np.fmax(_distance(answer, middle) - span**2 / np.abs(answer), 0)
        noise = np.maximum(noise, np.maximum(np.sqrt(noise) * np.sqrt(span), lean) / 2)
    return noise


@np.errstate(all="ignore")
def natural_tolerance(
    given: Array, answer: Array, nudged: Sequence[Array], rounded: Sequence[Array]
) -> Array:
    """For each element of one output. Raises Unjudgeable.

    `nudged` are its values when the input moves in the last place, and `rounded` when every
    operation rounds up, and down.
    """
    unstable = "too unstable to judge: when its input or its rounding moves in the last place,"
    if answer.dtype.kind != "f":
        if any((other != answer).any() for other in nudged):
            raise Unjudgeable(f"is {unstable} its whole numbers change")
        return np.zeros_like(answer)
    noise, size = _noise(answer, nudged, rounded), np.abs(_finite(answer))
    # An element may have stayed still by luck, so each gets what the worst did: in absolute terms
    # or in relative ones, whichever is less.
    relative = np.max(noise / size, where=size > 0, initial=0)
    tolerance = _MARGIN * np.maximum(noise, np.minimum(noise.max(), relative * size))
    limits = np.finfo(answer.dtype)
    most, is_written = float(limits.eps) ** 0.25, (answer != given) & (size > 0)
    is_loose = tolerance[is_written] > most * size[is_written]
    if tolerance.max() > most * size.max() + limits.tiny or 2 * is_loose.sum() > is_loose.size:
        typical = np.median(size[is_written]) if is_written.any() else size.max()
        raise Unjudgeable(f"is {unstable} it moves by up to {noise.max():.2g} in {typical:.2g}")
    # A build may flush what is subnormal to zero.
    return np.asarray(np.maximum(tolerance, limits.tiny), dtype=answer.dtype)


@np.errstate(all="ignore")
def given_tolerance(answer: Array, share: float) -> Array:
    """Of each element, or of the typical one if that is larger."""
    size = np.abs(_finite(answer))
    allowed = share * np.maximum(size, np.median(size))
    # An error must stay below it.
    return np.asarray(allowed + (answer.dtype.kind in "iu"), dtype=answer.dtype)


def units_apart(one: Array, other: Array) -> int:
    """The most that any element differs, in units in the last place. 0 means identical bits."""

    def in_order(values: Array) -> Array:
        bits = values.view(f"u{values.itemsize}")
        sign = bits.dtype.type(1 << (8 * values.itemsize - 1))
        if values.dtype.kind == "f":
            return np.where(bits & sign, ~bits, bits | sign)
        return bits ^ sign if values.dtype.kind == "i" else bits

    x, y = in_order(one), in_order(other)
    apart = np.maximum(x, y) - np.minimum(x, y)
    apart = np.where((one != one) & (other != other), np.minimum(apart, 1), apart)
    return int(apart.max(initial=0))
