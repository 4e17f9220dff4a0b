"""A grid of speed-ups, coloured alike in the page and in the exported figure."""

import math

import matplotlib
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from hotloop_tools.report.figures.canvas import INK, finish, label
from hotloop_tools.report.page import Cell, Chart, Grid

SCALE = (0.25, 0.5, 1, 2, 4)
_MOST_ROWS = 40  # in one figure
_REACH = 2.6  # in doublings; beyond the scale's ends, so that its darkest colours are not used
_COLOURS = matplotlib.colormaps["RdBu"]


def colours_of(cell: Cell) -> tuple[str, str]:
    """The background and the text. Only a confirmed difference gets a colour of the scale."""
    if cell.failed:
        return INK, "#ffffff"
    if cell.verdict == "inconclusive":
        return "#fff1b8", "#5c4a00"
    if cell.verdict == "same":
        return "#dcdfe3", "#000000"
    if cell.speedup is None or cell.verdict is None:
        return "#fafafa", "#555555"
    doublings = max(-2.0, min(math.log2(cell.speedup), 2.0))
    background = _COLOURS(0.5 + 0.5 * doublings / _REACH)
    return to_hex(background), "#ffffff" if abs(doublings) > 1.6 else "#000000"


def _draw(columns: list[str], rows: dict[str, list[Cell]], title: str) -> Figure:
    figure = Figure(figsize=(5.2 + 0.85 * len(columns), 2.2 + 0.3 * len(rows)))
    axes = figure.add_subplot()
    for y, cells in enumerate(rows.values()):
        for x, cell in enumerate(cells):
            background, ink = colours_of(cell)
            tile = Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=background, edgecolor="white")
            axes.add_artist(tile).set_in_layout(False)
            style = {"ha": "center", "va": "center", "size": 7.5 if len(cell.text) > 8 else 9}
            axes.text(x, y, label(cell.text, 14), style, color=ink, in_layout=False)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    names = [label(name, 32) for name in columns]
    axes.set_xticks(range(len(columns)), names, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), [label(name, 64) for name in rows])
    axes.tick_params(length=0)
    axes.grid(visible=False)
    scale = ScalarMappable(Normalize(-_REACH, _REACH), _COLOURS)
    bar = figure.colorbar(scale, ax=axes, label="Speed-up (×)", fraction=0.05, aspect=15)
    bar.set_ticks([math.log2(ratio) for ratio in SCALE], labels=[f"{ratio:g}" for ratio in SCALE])
    bar.ax.set_ylim(-2, 2)
    figure.suptitle(label(title, 90), fontsize=9.5)
    return figure


def heat_map_charts(grid: Grid, base: str) -> list[Chart]:
    rows = list(grid.rows.items())
    title = f"Speed-up over {base}. Grey =: the same. Yellow ?: inconclusive."
    return [
        finish(
            _draw(grid.columns, dict(rows[start : start + _MOST_ROWS]), title), "heat-map", title
        )
        for start in range(0, len(rows), _MOST_ROWS)
    ]
