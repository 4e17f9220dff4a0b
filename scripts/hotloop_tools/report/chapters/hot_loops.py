"""A cell's hot loop: in full, and beside the baseline's."""

from collections.abc import Mapping

from hotloop_tools.loops.difference import BOTTLENECK_WORDS
from hotloop_tools.loops.pairing import Copies, Record, like_loops
from hotloop_tools.loops.render import render
from hotloop_tools.report.page import Block, Code, SideBySide, percent
from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import counted

_MOST_INSTRUCTIONS = 100


def hottest_loop(analysis: Json, file: str) -> Code:
    caption, loops = "Hottest loop", [dict(loop) for loop in analysis["loops"][:1]]
    for loop in loops:
        if len(loop["listing"]) > _MOST_INSTRUCTIONS:
            caption += f": the first {_MOST_INSTRUCTIONS} of {len(loop['listing'])} lines"
            loop["listing"] = loop["listing"][:_MOST_INSTRUCTIONS]
    _, _, untitled = render(analysis | {"loops": loops}).partition("\n")
    caption += f" ({file}, modelled for {analysis['cpu']})"
    return Code(caption, untitled.strip() or "No hot inner loop was found.", wraps=False)


def _remarks(copies: Copies) -> dict[str, str]:
    """By message, since two compilers may put the same one on different lines."""
    return {one["message"]: one["source"] for loop in copies.loops for one in loop["remarks"]}


def _summary(copies: Copies) -> str:
    loop = copies.typical
    time = "Its time was not measured"
    if loop["measured"]:
        several = f" in {len(copies.loops)} copies" * (len(copies.loops) > 1)
        time = f"It takes {percent(min(copies.share, 1))} of the time{several}"
    return (
        f"{time}. An iteration has {counted(loop['instructions'], 'instruction')} and"
        f" {counted(loop['flops'], 'flop')}, and the model gives it {loop['cycles']:.3g} cycles,"
        f" bound by {BOTTLENECK_WORDS[loop['bottleneck']]}."
    )


def _column(name: str, copies: Copies, other: Copies) -> list[Block]:
    loop: Record = copies.typical
    lines = [line["text"] for line in loop["listing"]]
    lines[_MOST_INSTRUCTIONS:] = ["…"] * (len(lines) > _MOST_INSTRUCTIONS)
    theirs = _remarks(other)
    own = [f"{place}: {text}" for text, place in _remarks(copies).items() if text not in theirs]
    return [
        Code(f"{name}: {loop['source'] or loop['function']}", "\n".join(lines), wraps=False),
        _summary(copies),
        Code(f"Remarks that only {name} makes", "\n".join(own) or "None."),
    ]


def side_by_side(analyses: Mapping[str, Json]) -> list[Block]:
    """Of two toolchains: the like loops that differ most in time."""
    (name_a, a), (name_b, b) = analyses.items()
    if not a["loops"] or not b["loops"]:
        return []
    pairs = like_loops(a, b)
    x, y = (pairs[0].a, pairs[0].b) if pairs else (Copies(a["loops"][:1]), Copies(b["loops"][:1]))
    unlike = ["No hot loop is in both builds. These are the hottest of each."] * (not pairs)
    return [*unlike, SideBySide([_column(name_a, x, y), _column(name_b, y, x)])]
