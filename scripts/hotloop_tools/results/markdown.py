"""Markdown as GitHub reads it, in which users' text stays text."""

import re
from collections.abc import Sequence

from hotloop_tools.support.text import printable


def escaped(text: str) -> str:
    """An underscore within a word is no markup, and names are full of them."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))


def table_lines(rows: Sequence[Sequence[str]], left_aligned: int) -> list[str]:
    """A header and rows, escaped already: `left_aligned` columns of words, then numbers."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return [header, "|---" * left_aligned + "|--:" * (len(rows[0]) - left_aligned) + "|", *body]
