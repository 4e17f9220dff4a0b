"""What a compiler says of its vectorizer, and whether the machine code bears it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.loops.flow import Loop
from hotloop_tools.loops.lines import Place, Sources, place
from hotloop_tools.loops.tools import plain_text
from hotloop_tools.support.errors import Refusal

_REMARK = re.compile(
    r"^(\S.*?):(\d+):\d+: (?:optimized|missed|remark): +(.*?)(?: \[-R\S+\])?\s*$", re.M
)
_GCC_REFUSAL = "couldn't vectorize loop"
_SUCCESS = re.compile(r"loop vectorized|vectorized loop")
_REFUSAL = re.compile(f"{_GCC_REFUSAL}|loop not vectorized")
_INTERNAL_STATEMENT = re.compile(r"(?<=stmt): .*|(?<=supported): .*")  # in GCC's own notation
# With version 5, addr2line 2.40 puts the first included file's lines in the main one.
_LINE_TABLES = "-gdwarf-4"
_LINES_IN_A_BODY = 8
_OF_INTEREST = re.compile(r"vectoriz|interleav")


@dataclass(frozen=True)
class Remark:
    source: Place
    message: str


def remark_flags(family: str) -> list[str]:
    """Compile flags for remarks on standard error and for line tables. They change no code.

    `family` is "gcc", "clang" or "icpx"; any other gets no flags. Put them before the user's
    flags, so that a `-g` among those wins.
    """
    if family == "gcc":
        return [_LINE_TABLES, "-g1", "-fopt-info-vec-optimized-missed"]
    if family in ("clang", "icpx"):
        # icpx's own vectorizer reports only to -qopt-report's files, so it may say nothing here.
        passes = [f"-Rpass{kind}=loop-vectorize" for kind in ("", "-missed", "-analysis")]
        return [_LINE_TABLES, "-gline-tables-only", *passes]
    return []


def read_remarks(name: str) -> str:
    """A file of a compiler's messages, which has at least one on vectorization."""
    text = plain_text(Path(name).read_bytes())
    if not parse_remarks(text):
        is_record = re.search(r"\.(ya?ml|bitstream|json(\.gz)?)$", name, re.I)
        what = "is a record of optimizations" if is_record else "has no remark on vectorization"
        gcc, clang = (" ".join(remark_flags(family)) for family in ("gcc", "clang"))
        raise Refusal(
            f"{name} {what}; --remarks takes the standard error of an optimizing compiler, with"
            f" {gcc} for GCC, or {clang} for Clang"
        )
    return text


def parse_remarks(text: str) -> list[Remark]:
    """GCC's and Clang's. A template repeats its remarks, and only one of each is kept."""
    remarks = []
    refused = None
    for path, line, message in _REMARK.findall(text):
        source = place(path, line)
        # GCC gives its reason next, at the statement and not at the loop.
        if refused and message.startswith("not vectorized"):
            source = refused
        refused = source if message == _GCC_REFUSAL else None
        if _OF_INTEREST.search(message):
            remarks.append(Remark(source, _INTERNAL_STATEMENT.sub("", message)))
    return list(dict.fromkeys(remarks))


def _widest(loop: Loop) -> int:
    """In bits. Register copies do not count, since scalar code makes them whole."""
    work = [one for one in loop.instructions if one.arithmetic_class or one.memory]
    return max((one.bits for one in work if one.is_packed), default=0)


def home_of(loop: Loop, sources: Sources, remarks: Sequence[Remark]) -> Place | None:
    """The line of the test that ends the loop, which is where compilers place their remarks."""
    tests = [
        block[-1]
        for start, block in sorted(loop.blocks.items())
        if block[-1].is_conditional and len(loop.successors[start]) < 2
    ]
    closing = [one for one in tests if loop.header in (one.target, one.end)]
    candidates = [*closing, *tests, *reversed(loop.instructions)]
    frames = next((sources[one] for one in candidates if one in sources), None)
    if frames is None:
        return None
    return _vectorized_line_near(loop, frames, remarks) or frames[0]


def _vectorized_line_near(
    loop: Loop, frames: Sequence[Place], remarks: Sequence[Remark]
) -> Place | None:
    """A vectorizer makes a new test, and gives it the line of the statement before."""
    vectorized = {one.source for one in remarks if _SUCCESS.match(one.message)}
    refused = {one.source for one in remarks if _REFUSAL.fullmatch(one.message)}
    # Where GCC reports refusals too, a scalar loop that has none was one of the vectorizer's.
    if not _widest(loop) and not any(one.message == _GCC_REFUSAL for one in remarks):
        return None
    nearby = (Place(file, line - up) for up in range(_LINES_IN_A_BODY) for file, line in frames)
    nearest = next((one for one in nearby if one in vectorized or one in refused), None)
    return nearest if nearest in vectorized else None


def remarks_on(loop: Loop, sources: Sources, remarks: Sequence[Remark]) -> list[Remark]:
    """Those at its own line, and the reasons that Clang gives at its statements."""
    home = home_of(loop, sources, remarks)
    lines = {sources[one][0] for one in loop.instructions if one in sources}
    found = [
        one
        for one in remarks
        if one.source == home
        or (one.source in lines and one.message.startswith("loop not vectorized:"))
    ]
    if _widest(loop) and any(_SUCCESS.match(one.message) for one in found):
        # The refusals are of other copies of a template, or of a loop around this one.
        return [one for one in found if not re.search("not vectorized|couldn't", one.message)]
    return found


def contradictions(
    loop: Loop, neighbours: Sequence[Loop], sources: Sources, remarks: Sequence[Remark]
) -> list[str]:
    """`neighbours` are all loops of its function, some of which may come from the same line."""
    home = home_of(loop, sources, remarks)
    said = [one.message for one in remarks if one.source == home]
    claims = [message for message in said if _SUCCESS.match(message)]
    is_denied = any(_REFUSAL.match(message) for message in said)
    own = _widest(loop)
    copies = [_widest(one) for one in neighbours if home_of(one, sources, remarks) == home]
    widest = max([own, *copies])
    if not claims:
        if is_denied and own:
            return [
                f"The compiler says that it did not vectorize {home}, but the loop has {own}-bit"
                " vectors. They come from intrinsics, or from vectorizing straight-line code."
            ]
        return []
    says = f"The compiler says that it vectorized {home}"
    promised = max(
        8 * int(size) for size in re.findall(r"(\d+) byte", " ".join(["0 byte", *claims]))
    )
    if widest == 0:
        doubt = " It also says that it did not, so it may mean another copy." if is_denied else ""
        return [f"{says}, but the loop has no packed arithmetic, load or store.{doubt}"]
    if own == 0:
        return [
            f"{says}, but this copy of the loop is scalar: it takes the remainder, or the cases"
            " that fail a check at run time."
        ]
    if widest < promised:
        return [
            f"{says} with {promised}-bit vectors, but the widest in the code has {widest} bits."
        ]
    return []
