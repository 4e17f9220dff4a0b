"""One sentence on how two builds' hot loops differ.

Loops are compared per flop, because an iteration may do any amount of work.
"""

from collections.abc import Iterator, Sequence

from hotloop_tools.loops.pairing import NEARLY_ALL, Pair, Record, like_loops, share_of

BOTTLENECK_WORDS = {
    "divider": "the divider",
    "dependency_chain": "a dependency chain",
    "ports": "its execution ports",
    "front_end": "the front end",
}
_NOTABLE_RATIO = 1.2
_MOST_CLAUSES = 4
_MOST_OF_THE_TIME = 0.6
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

    if all(one["measured"] and one["measured"]["share"] > NEARLY_ALL for one in (a, b)):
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


def _coverage(pairs: Sequence[Pair]) -> str:
    """Where the loops are, and whether they stand for the whole kernel."""
    if not pairs[0].a.typical["measured"] or not pairs[0].b.typical["measured"]:
        return ", going by a guess at which loop is hottest"
    sides = [one.a for one in pairs], [one.b for one in pairs]
    shares = [sum(share_of(loop) for copies in side for loop in copies.main) for side in sides]
    places = sorted(filter(None, (one.place for one in pairs)), key=lambda text: (len(text), text))
    where = f"at {' and '.join(places)}" if places else "in these loops"
    text = ". They spend {:.0%} and {:.0%} of their time ".format(*(min(x, 1) for x in shares))
    doubt = ", so this leaves much of it unexplained" * (min(shares) < _MOST_OF_THE_TIME)
    return text + where + doubt


def _instructions(loop: Record) -> list[str]:
    return [line["text"].split()[0] for line in loop["listing"] if line["on_path"]]


def _comparison(name_a: str, a: Record, name_b: str, b: Record) -> str:
    contrasts = list(_contrasts(a, b))[:_MOST_CLAUSES]
    limits = _limits(name_a, a, name_b, b)
    if contrasts:
        phrases = [f"{ours} (against {theirs})" for ours, theirs in contrasts]
        phrases[0] = f"{phrases[0][:-1]} in {name_b})"
        listed = " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
        return "; ".join(filter(None, [f"The hot loop of {name_a} has {listed}", limits]))
    both = f"The hot loops of {name_a} and {name_b}"
    if limits:
        return f"{both} are alike, but {limits}"
    if a["calls"]:
        return f"{both} both call functions, which the analysis does not follow"
    if sorted(_instructions(a)) == sorted(_instructions(b)):
        return f"{both} have the same mix of instructions"
    return f"{both} both use {_width(a)}, and differ little in what the analysis counts"


def _whereabouts(name: str, loop: Record) -> str:
    share = f" ({share_of(loop):.0%})" if loop["measured"] else ""
    return f"{name} spends the most time in {loop['source'] or loop['function']}{share}"


def describe_difference(name_a: str, analysis_a: Record, name_b: str, analysis_b: Record) -> str:
    """How like loops in two analyses of one kernel differ, or that they hardly do."""
    sides = (name_a, analysis_a), (name_b, analysis_b)
    for name, analysis in sides:
        if not analysis["loops"]:
            return f"No hot inner loop was found in {name}, so the loops cannot be compared."
    if not (pairs := like_loops(analysis_a, analysis_b)):
        where = ", and ".join(_whereabouts(name, analysis["loops"][0]) for name, analysis in sides)
        return f"{where}. No hot loop is in both, so the difference is unexplained."

    def gist(pair: Pair) -> object:
        return next(_contrasts(pair.a.typical, pair.b.typical), None)

    # The sentence is as true of any other pair that differs chiefly in the same way.
    alike = [pair for pair in pairs if gist(pair) == gist(pairs[0])]
    return (
        f"{_comparison(name_a, pairs[0].a.typical, name_b, pairs[0].b.typical)}{_coverage(alike)}."
    )
