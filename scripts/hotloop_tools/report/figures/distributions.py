"""Figures with one row per benchmark, and rates over a cluster's ranks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hotloop_tools.report.figures.canvas import (
    ALARM,
    GREY,
    INK,
    WIDTH,
    Styles,
    add_legend,
    finish,
    key,
    label,
    plain_ticks,
    rows_figure,
)
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import grouped, variant_order
from hotloop_tools.results.rows import SECONDS
from hotloop_tools.results.runs import Benchmark

MOST_ROWS = 30
_MOST_DOTS = 64  # more ranks than this are drawn as quartiles, or as an image
_SLOW: dict[str, Any] = {"color": ALARM, "marker": "v", "markersize": 7, "linestyle": ""}
_THRESHOLD: dict[str, Any] = {"color": ALARM, "linestyle": "--", "linewidth": 1}
_RELATIVE_AXIS = "Rate (% of the typical rank of its kind)"


@dataclass
class RankRates:
    """One benchmark on one kind of rank."""

    name: str
    variant: str
    relative: dict[int, float]  # by rank, in percent of the typical rate
    slow: list[int]  # slowest first


def _draw_ranks(axes: Axes, y: int, row: RankRates, colour: str) -> None:
    values = list(row.relative.values())
    axes.plot([min(values), max(values)], [y, y], color=colour, linewidth=1)
    if len(values) > _MOST_DOTS:
        lower, _, upper = quantiles(values, n=4)
        axes.plot([lower, upper], [y, y], color=colour, linewidth=8, solid_capstyle="butt")
    else:
        axes.plot(values, [y] * len(values), "o", color=colour, alpha=0.6)
    slow = [row.relative[rank] for rank in row.slow[:_MOST_DOTS]]
    axes.plot(slow, [y] * len(slow), **_SLOW)


def ranks_by_benchmark(
    rows: Sequence[RankRates], hosts: Mapping[int, str], threshold: float, styles: Styles
) -> Chart:
    widest = sorted(rows, key=lambda row: (not row.slow, min(row.relative.values())))[:MOST_ROWS]
    shown = [row for row in rows if any(row is other for other in widest)]
    figure, axes = rows_figure([row.name for row in shown])
    for y, row in enumerate(shown):
        _draw_ranks(axes, y, row, styles.of(row.variant)["color"])
        if row.slow:
            more = f" and {len(row.slow) - 1:,} more" if row.slow[1:] else ""
            text = f"{label(hosts[row.slow[0]], 24)}, rank {row.slow[0]}{more}"
            place = axes.get_yaxis_transform()
            axes.text(1.01, y, text, transform=place, va="center", color=ALARM, size=8)
    axes.axvline(100 * (1 - threshold), **_THRESHOLD)
    axes.set_xlabel(_RELATIVE_AXIS)
    keys: dict[str, Artist] = {
        variant: key(color=styles.of(variant)["color"], linewidth=6)
        for variant in sorted({row.variant for row in shown}, key=variant_order)
    }
    add_legend(figure, keys | {"slow rank": key(**_SLOW), "threshold": key(**_THRESHOLD)})
    many = any(len(row.relative) > _MOST_DOTS for row in shown)
    caption = "Ranks by benchmark, with the slowest slow rank named. "
    caption += "A box holds the middle half of the ranks." if many else "A dot is a rank's median."
    if len(shown) < len(rows):
        caption += f" These are the {len(shown)} of {len(rows)} with the slowest ranks."
    return finish(figure, "ranks-by-benchmark", caption)


def _name_outliers(axes: Axes, places: Mapping[int, float], hosts: Mapping[int, str]) -> None:
    """In the order given, each one that there is still room for."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    taken: list[tuple[float, float, float]] = []
    for rank, value in places.items():
        lines = [label(hosts[rank], 24), f"rank {rank}"]
        side = 1 if value < 40 else -1
        # The label's middle and half its width, as shares of the axes.
        x, y = (rank - left) / (right - left), (value - bottom) / (top - bottom) + 0.09 * side
        reach = 0.0042 * max(map(len, lines))
        if all(abs(x - u) > reach + room or abs(y - v) > 0.12 for u, v, room in taken):
            taken.append((x, y, reach))
            style: dict[str, Any] = {"ha": "center", "va": "center", "color": ALARM, "size": 8}
            axes.text(x, y, "\n".join(lines), transform=axes.transAxes, **style)


def rates_by_rank(
    rows: Sequence[RankRates],
    hosts: Mapping[int, str],
    slow: Mapping[int, float],
    broken: Sequence[int],
    threshold: float,
) -> Chart:
    """`slow` has each slow rank's lowest rate in percent. `broken` ranks were wrong or failed."""
    pairs = grouped((pair for row in rows for pair in row.relative.items()), lambda pair: pair[0])
    typical = {rank: median(value for _, value in values) for rank, values in pairs.items()}
    figure = Figure(figsize=(WIDTH, 3.6))
    axes = figure.add_subplot()
    many = len(hosts) > _MOST_DOTS
    dots: dict[str, Any] = {"color": GREY, "marker": "o", "linestyle": ""}
    crosses: dict[str, Any] = {"color": INK, "marker": "x", "markersize": 7, "linestyle": ""}
    size = 1.5 if len(hosts) > 1000 else 3 if many else 6
    axes.plot(list(typical), list(typical.values()), **dots, markersize=size, rasterized=many)
    axes.plot(list(slow), list(slow.values()), **_SLOW, rasterized=len(slow) > _MOST_DOTS)
    axes.plot(broken, [0] * len(broken), **crosses, rasterized=len(broken) > _MOST_DOTS)
    axes.axhline(100 * (1 - threshold), **_THRESHOLD)
    axes.set_ylim(-5, 1.1 * max([100, *typical.values()]))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5]))
    axes.set(xlabel="Rank (number)", ylabel="Rate (% of typical)")
    _name_outliers(axes, {**dict.fromkeys(broken, 0.0), **slow}, hosts)
    keys: dict[str, Artist] = {"median over benchmarks": key(**dots)}
    if slow:
        keys["slow rank, at its worst"] = key(**_SLOW)
    if broken:
        keys["wrong or failed"] = key(**crosses)
    add_legend(figure, keys | {"threshold": key(**_THRESHOLD)})
    return finish(
        figure,
        "ranks",
        "Each rank against the typical rank of its kind. Outliers are named where there is room.",
    )


def times_by_benchmark(benchmarks: Mapping[str, Benchmark]) -> list[Chart]:
    shown = dict(list(benchmarks.items())[:MOST_ROWS])
    if not shown:
        return []
    least = min(benchmark.median_seconds for benchmark in shown.values())
    unit = next((unit for unit, size in SECONDS.items() if least < 1000 * size), "s")
    figure, axes = rows_figure(list(shown))
    for y, benchmark in enumerate(shown.values()):
        values = [seconds / SECONDS[unit] for seconds in benchmark.seconds]
        axes.plot([min(values), max(values)], [y, y], color=GREY, linewidth=3, alpha=0.5)
        axes.plot(median(values), y, "o", color=INK)
    if axes.dataLim.x1 > 30 * axes.dataLim.x0:
        axes.set_xscale("log")
        plain_ticks(axes.xaxis)
    else:
        axes.set_xlim(0, 1.05 * axes.dataLim.x1)
    axes.set_xlabel(f"Wall time ({unit})")
    caption = "The median and the range of the repetitions."
    if len(shown) < len(benchmarks):
        caption += f" These are the first {len(shown)} of {len(benchmarks):,} benchmarks."
    return [finish(figure, "times", caption)]
