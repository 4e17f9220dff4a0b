"""One sentence on how two builds' hottest loops differ.

Loops are compared per flop, because an iteration may do any amount of work.
"""

from collections.abc import Iterator, Mapping
from typing import Any

Record = Mapping[str, Any]

BOTTLENECK_WORDS = {
    "divider": "the divider",
    "dependency_chain": "a dependency chain",
    "ports": "its execution ports",
    "front_end": "the front end",
}
_NOTABLE_RATIO = 1.2
_MOST_CLAUSES = 4
_MOST_OF_THE_TIME = 0.6
_NEARLY_ALL = 0.85
_FEW_ITERATIONS = 4


def _differ(a: float, b: float) -> bool:
    return max(a, b) > _NOTABLE_RATIO * min(a, b)


def _width(loop: Record) -> str:
    return f"{loop['vector_bits']}-bit vectors" if loop["vector_bits"] else "scalar code"


def _fuses(loop: Record) -> bool:
    return bool(loop["operations"]["fma"])


def _chain(loop: Record) -> float:
    return float(loop["bounds"]["dependency_chain"])


def _are_different_levels(a: Record, b: Record) -> bool:
    """Whether one is a short loop that the other build has unrolled into the loop around it."""
    if not all(one["measured"] and one["measured"]["trip_count"] for one in (a, b)):
        return False
    short, long = sorted((a, b), key=lambda one: one["measured"]["trip_count"] * one["flops"])
    trips = short["measured"]["trip_count"]
    return bool(trips <= _FEW_ITERATIONS and trips * short["flops"] <= long["flops"])


def _contrasts_per_flop(a: Record, b: Record) -> Iterator[tuple[str, str]]:
    def per_flop(what: str, x: float, y: float) -> Iterator[tuple[str, str]]:
        x, y = x / a["flops"], y / b["flops"]
        if _differ(x, y):
            yield f"{x:.2g} {what} per flop", f"{y:.2g}"

    if all(one["measured"] and one["measured"]["share"] > _NEARLY_ALL for one in (a, b)):
        x, y = (one["flops"] * (one["measured"]["iterations"] or 0) for one in (a, b))
        if x and y and _differ(x, y):
            yield f"{x:,} flops to do in each call", f"{y:,}"
    yield from per_flop("divides", a["operations"]["div_sqrt"], b["operations"]["div_sqrt"])
    if "dependency_chain" in (a["bottleneck"], b["bottleneck"]):
        yield from per_flop("cycles of dependency chain", _chain(a), _chain(b))
    yield from per_flop("stack accesses", a["spills"], b["spills"])
    if a["vector_bits"] == b["vector_bits"]:
        if _differ(a["flops"], b["flops"]):
            more = "more" if a["flops"] > b["flops"] else "less"
            yield f"{more} unrolling, at {a['flops']} flops per iteration", str(b["flops"])
        yield from per_flop("instructions", a["instructions"], b["instructions"])


def _contrasts(a: Record, b: Record) -> Iterator[tuple[str, str]]:
    """Pairs of phrases that follow "has", the most telling first."""
    if bool(a["calls"]) != bool(b["calls"]):
        yield ("function calls", "none") if a["calls"] else ("no function calls", "some")
    if a["vector_bits"] != b["vector_bits"]:
        yield _width(a), _width(b)
    # A callee's flops are not counted, so there is nothing to divide by.
    if not a["flops"] or not b["flops"] or a["calls"] or b["calls"]:
        if bool(a["spills"]) != bool(b["spills"]):
            yield ("stack accesses", "none") if a["spills"] else ("no stack accesses", "some")
        return
    if _fuses(a) != _fuses(b):
        yield ("FMA", "no FMA") if _fuses(a) else ("no FMA", "FMA")
    if _are_different_levels(a, b):
        runs = [one["measured"]["trip_count"] * one["flops"] for one in (a, b)]
        yield f"{runs[0]:.0f} flops to do each time it is entered", f"{runs[1]:.0f}"
    else:
        yield from _contrasts_per_flop(a, b)


def _limits(name_a: str, a: Record, name_b: str, b: Record) -> str:
    if a["calls"] or b["calls"] or a["bottleneck"] == b["bottleneck"]:
        return ""
    return (
        f"the model has {name_a} bound by {BOTTLENECK_WORDS[a['bottleneck']]}"
        f" and {name_b} by {BOTTLENECK_WORDS[b['bottleneck']]}"
    )


def _coverage(a: Record, b: Record) -> str:
    """A warning, where the loops may not stand for the whole kernel."""
    if not a["measured"] or not b["measured"]:
        return ", going by a guess at which loop is hottest"
    shares = (a["measured"]["share"], b["measured"]["share"])
    if min(shares) >= _MOST_OF_THE_TIME:
        return ""
    return "; these loops take {:.0%} and {:.0%} of their builds' time".format(*shares)


def _instructions(loop: Record) -> list[str]:
    return [line["text"].split()[0] for line in loop["listing"] if line["on_path"]]


def _comparison(name_a: str, a: Record, name_b: str, b: Record) -> str:
    contrasts = list(_contrasts(a, b))[:_MOST_CLAUSES]
    limits = _limits(name_a, a, name_b, b)
    if contrasts:
        phrases = [f"{ours} (against {theirs})" for ours, theirs in contrasts]
        phrases[0] = f"{phrases[0][:-1]} in {name_b})"
        listed = " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
        return "; ".join(filter(None, [f"The hottest loop of {name_a} has {listed}", limits]))
    both = f"The hottest loops of {name_a} and {name_b}"
    if limits:
        return f"{both} are alike, but {limits}"
    if a["calls"]:
        return f"{both} both call functions, which the analysis does not follow"
    if sorted(_instructions(a)) == sorted(_instructions(b)):
        return f"{both} have the same mix of instructions"
    return f"{both} both use {_width(a)}, and differ little in what the analysis counts"


def describe_difference(name_a: str, analysis_a: Record, name_b: str, analysis_b: Record) -> str:
    """How the hottest loops of two analyses of one kernel differ, or that they hardly do."""
    for name, analysis in ((name_a, analysis_a), (name_b, analysis_b)):
        if not analysis["loops"]:
            return f"No hot inner loop was found in {name}, so the loops cannot be compared."
    a, b = analysis_a["loops"][0], analysis_b["loops"][0]
    return f"{_comparison(name_a, a, name_b, b)}{_coverage(a, b)}."
