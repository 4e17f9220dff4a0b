"""Users' text, made safe for a terminal or a spreadsheet."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Sequence

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """With control characters escaped, so that it cannot break a line or drive a terminal."""
    return _UNPRINTABLE.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    say(f"hotloop: {message}")


def warn(message: str) -> None:
    complain(f"warning: {message}")


def format_table(rows: Sequence[Sequence[str]], left_aligned: int) -> str:
    """Columns as wide as their widest cell: first `left_aligned` of words, then numbers."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(
            cell.ljust(width) if index < left_aligned else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def format_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""

    def defused(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in rows)
    return text.getvalue()
