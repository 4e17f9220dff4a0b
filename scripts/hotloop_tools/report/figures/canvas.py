"""The look that all figures share, and their export."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from hotloop_tools.report.page import Chart, shortened
from hotloop_tools.report.points import OUR_VARIANTS
from hotloop_tools.support.text import printable

WIDTH = 10.0  # inches
INK, GREY, ALARM = "#222222", "#777777", "#B2182B"

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
_VARIANTS = {
    "reference": (GREY, "s"),
    "scalar": ("#E69F00", "^"),
    "avx2": ("#0072B2", "o"),
    "avx512": ("#009E73", "D"),
    "eigen": ("#CC79A7", "v"),
    "mkl": ("#56B4E9", "P"),
    "openblas": ("#D55E00", "X"),
    "native": ("#000000", "<"),
}
# Paul Tol's muted colours, for toolchains and other peers. Markers repeat with another period.
_OTHER_COLOURS = "#332288 #CC6677 #117733 #DDCC77 #882255 #88CCEE #999933 #AA4499 #44AA99".split()
MARKERS = "os^DvPX<"

_SVG_METADATA = ("Creator", "Date", "Format", "Type")
_SETTINGS = {
    "text.parse_math": False,  # users' text may hold a $
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E8E8E8",
    "lines.linewidth": 1.5,
    "lines.markersize": 5,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are drawn within this, which also sets aside the user's matplotlibrc."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)  # type: ignore[arg-type, unused-ignore]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has more fonts
        yield


@dataclass
class Styles:
    """A name has one colour and marker in all figures of a report."""

    _others: dict[str, tuple[str, str]] = field(default_factory=dict)

    def of(self, name: str, is_toolchain: bool = False) -> dict[str, Any]:
        if name in _VARIANTS and not is_toolchain:
            colour, marker = _VARIANTS[name]
        else:
            number = len(self._others)
            fresh = _OTHER_COLOURS[number % len(_OTHER_COLOURS)], MARKERS[number % len(MARKERS)]
            colour, marker = self._others.setdefault(name, fresh)
        is_peer = not is_toolchain and name not in OUR_VARIANTS
        return {"color": colour, "marker": marker, "linestyle": "--" if is_peer else "-"}


def label(text: str, most: int = 44) -> str:
    """Users' text, fit for a figure: XML forbids control characters and two others."""
    return shortened(re.sub("[\ufffe\uffff]", "\ufffd", printable(text)), most)


def panels(count: int, height: float = 2.9) -> tuple[Figure, list[Axes]]:
    columns = 2 if count == 4 else min(count, 3)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(WIDTH if count > 1 else 0.7 * WIDTH, rows * height + 0.4))
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def rows_figure(names: Sequence[str]) -> tuple[Figure, Axes]:
    """With one labelled row per name, from the top down."""
    figure = Figure(figsize=(WIDTH, 0.27 * len(names) + 1.2))
    axes = figure.add_subplot()
    axes.set_yticks(range(len(names)), [label(name, 64) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    return figure, axes


def plain_ticks(axis: Axis, values: Sequence[float] | None = None) -> None:
    """For a logarithmic axis whose limits are set: plain numbers, at `values` where they fit."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())
    if values:
        ordered = sorted(set(values), reverse=True)
        gap = (ordered[0] / ordered[-1]) ** (1 / 8)
        kept = ordered[:1]
        for value in ordered[1:]:
            if value * gap <= kept[-1]:
                kept.append(value)
        axis.set_ticks(kept)
    else:
        low, high = axis.get_view_interval()
        if high < 300 * low:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))


def key(**style: Any) -> Line2D:
    return Line2D([], [], **style)


def add_legend(figure: Figure, keys: Mapping[str, Artist]) -> None:
    names = [label(name, 36) for name in keys]
    width, height = figure.get_size_inches()
    columns = max(int(width / (0.075 * max(map(len, names)) + 0.7)), 1)
    rows = math.ceil(len(names) / columns)
    figure.set_size_inches(width, height + 0.2 * (rows - 1))
    figure.legend(
        list(keys.values()), names, loc="outside lower center", ncols=math.ceil(len(names) / rows)
    )


def finish(figure: Figure, name: str, caption: str) -> Chart:
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    svg, png = io.StringIO(), io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": name, "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)  # or each export would lay it out again
        figure.savefig(svg, format="svg", dpi=150, metadata=dict.fromkeys(_SVG_METADATA))
        figure.savefig(png, format="png", dpi=200)
    return Chart(name, caption, svg.getvalue(), png.getvalue())
