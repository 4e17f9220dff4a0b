"""LaTeX that needs no package, in which users' text stays text."""

import re
from collections.abc import Sequence

from hotloop_tools.support.text import printable

_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*`"},  # which may start an argument
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def escaped(text: str) -> str:
    """Two hyphens, as in a flag, would become a dash."""
    return re.sub("-(?=-)", "-{}", "".join(_SPECIAL.get(one, one) for one in printable(text)))


def table_lines(rows: Sequence[Sequence[str]], left_aligned: int, caption: str) -> list[str]:
    """A header and rows: `left_aligned` columns of words, then numbers."""
    header, *body = (" & ".join(map(escaped, row)) + r" \\" for row in rows)
    columns = "l" * left_aligned + "r" * (len(rows[0]) - left_aligned)
    return [
        r"\begin{table}",
        r"\centering\footnotesize",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\hline",
        header,
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
        rf"\caption{{{escaped(caption)}}}",
        r"\end{table}",
    ]
