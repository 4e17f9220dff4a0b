"""What a page is made of. All text here is plain; the template escapes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from hotloop_tools.results.units import format_number
from hotloop_tools.support.text import format_csv


class Level(IntEnum):
    """In the order in which findings are shown."""

    FAILURE = 0
    OUTLIER = 1
    RESULT = 2
    CAUTION = 3


@dataclass
class Finding:
    level: Level
    text: str


@dataclass
class Chart:
    name: str  # of its files
    caption: str
    svg: str
    png: bytes


@dataclass
class Table:
    name: str  # of its file
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    folded: bool = False
    most_shown: int = 400  # the file has every row

    @staticmethod
    def of(
        name: str, caption: str, records: Sequence[Mapping[str, object]], fields: Sequence[str] = ()
    ) -> Table:
        """With a column for each of `fields` that some record has; by default, for every field."""
        present = dict.fromkeys(key for record in records for key in record)
        keys = [key for key in fields or present if key in present]
        columns = [key.replace("_", " ").capitalize() if fields else key for key in keys]
        return Table(name, caption, columns, [[each.get(key) for key in keys] for each in records])

    def fold(self, most_shown: int = 400) -> Table:
        return replace(self, folded=True, most_shown=most_shown)

    @property
    def csv(self) -> str:
        return format_csv([self.columns, *self.rows])

    @property
    def numeric(self) -> list[bool]:
        shown = self.rows[: self.most_shown]
        return [
            all(isinstance(row[column], int | float | None) for row in shown)
            for column in range(len(self.columns))
        ]


@dataclass
class Facts(Table):
    """A table of names and values, shown without a header."""


@dataclass
class Code:
    """A command, a log or a listing."""

    caption: str
    text: str
    wraps: bool = True


@dataclass
class SideBySide:
    columns: list[list[Block]]


@dataclass
class Detail:
    """Shown when a heat map's cell is chosen."""

    anchor: str
    title: str
    blocks: list[Block]


@dataclass
class Cell:
    text: str
    speedup: float | None = None
    verdict: str | None = None
    failed: bool = False
    hint: str = ""
    detail: Detail | None = None


@dataclass
class Grid:
    columns: list[str]
    rows: dict[str, list[Cell]]

    @property
    def details(self) -> list[Detail]:
        linked = (cell.detail for cells in self.rows.values() for cell in cells if cell.detail)
        return list({detail.anchor: detail for detail in linked}.values())


@dataclass
class HeatMap:
    """The page shows the grid, whose cells are links; the files have the charts."""

    caption: str
    grid: Grid
    charts: list[Chart]


Block = str | Chart | Table | Code | SideBySide | HeatMap


@dataclass
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass
class Chapter:
    title: str
    subtitle: str
    findings: list[Finding] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def find(self, level: Level, *texts: str) -> None:
        self.findings += [Finding(level, text.rstrip(". ") + ".") for text in texts]

    @property
    def headlines(self) -> list[Finding]:
        """What leads a page that has other chapters too."""
        results = [finding for finding in self.findings if finding.level == Level.RESULT]
        return [finding for finding in self.findings if finding.level < Level.RESULT] + results[:2]

    def add(self, title: str, blocks: Sequence[Block]) -> None:
        """A section, unless the data gave it nothing to show."""
        if kept := [block for block in blocks if not isinstance(block, Table) or block.rows]:
            self.sections.append(Section(title, kept))


def format_cell(value: object) -> str:
    if isinstance(value, float):
        return format_number(value)
    return "–" if value is None else str(value)


def listed(names: Iterable[str], most: int = 4) -> str:
    """As "a, b and c", or "a, b and 7 more"."""
    words = list(dict.fromkeys(names))
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shortened(text: str, most: int) -> str:
    """Without its middle, since names tend to differ at either end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def percent(share: float) -> str:
    return f"{100 * share:{'.0f' if share >= 0.0995 else '.2g'}}\u00a0%"


def times(ratio: float) -> str:
    return f"{format_number(ratio)}×"
