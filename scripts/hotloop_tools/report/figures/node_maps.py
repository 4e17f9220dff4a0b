"""The figures of a check: a map of nodes and cores, and rates over time."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from hotloop_tools.report.figures.canvas import (
    ALARM,
    INK,
    WIDTH,
    add_legend,
    finish,
    key,
    label,
    panels,
)
from hotloop_tools.report.page import Chart
from hotloop_tools.results.checks import MEMORY, kinds_found
from hotloop_tools.results.documents import Json

Numbers = NDArray[np.float64]

_MOST_ROWS = 250
_MOST_LINES = 12
_MOST_PANELS = 9
_BLUE, _UNKNOWN = "#0072B2", "#d9d9d9"


def _is_timed(host: Json) -> bool:
    return bool(host["rates"]) and "not_checked" not in kinds_found(host)


def shares_by_cpu(hosts: Sequence[Json]) -> Numbers:
    """Each CPU's lowest rate, in percent of the median CPU like it on the nodes that passed."""
    width = 1 + max((max(host["cpus"]["number"], default=0) for host in hosts), default=0)
    shares = np.full((len(hosts), width), np.nan)
    alike = defaultdict(list)
    for row, host in enumerate(hosts):
        if not _is_timed(host):
            continue
        numbers, kinds = np.array(host["cpus"]["number"]), np.array(host["cpus"]["kind"])
        for rate in host["rates"]:
            for number, kind in enumerate(host["core_kinds"] if rate["name"] != MEMORY else []):
                own = kinds == number
                group = host["inventory"]["processor"], kind, rate["name"]
                alike[group].append((row, numbers[own], np.array(rate["by_cpu"], float)[own]))
    for members in alike.values():
        sound = [rates for row, _, rates in members if hosts[row]["passed"]]
        all_rates = np.concatenate(sound or [rates for _, _, rates in members])
        typical = np.median(all_rates) if sound else np.quantile(all_rates, 0.75, method="higher")
        for row, columns, rates in members:
            relative = np.where(rates > 0, 100 * rates / (typical or 1), np.nan)
            shares[row, columns] = np.fmin(shares[row, columns], relative)
    return shares


def core_map(hosts: Sequence[Json], shares: Numbers) -> Chart:
    # A row that stands for several nodes shows their worst, so that no slow core is averaged away.
    step = math.ceil(len(hosts) / _MOST_ROWS)
    rows = np.fmin.reduceat(shares, np.arange(0, len(hosts), step))
    figure = Figure(figsize=(WIDTH, min(1.7 + 0.22 * len(rows), 8)))
    axes = figure.add_subplot()
    colours = matplotlib.colormaps["RdBu"].with_extremes(bad=_UNKNOWN)
    image = axes.imshow(rows, colours, vmin=50, vmax=150, aspect="auto", interpolation="none")
    bar = figure.colorbar(image, label="Rate (% of typical)", fraction=0.04, extend="min")
    bar.ax.set_ylim(50, 115)
    wrong = {(cpu, row // step) for row, host in enumerate(hosts) for cpu in host["wrong_cpus"]}
    keys = {"not timed, or not there": Patch(color=_UNKNOWN)}
    marks = {"marker": "X", "color": INK, "markeredgecolor": "white", "linestyle": "none"}
    if wrong:
        xs, ys = zip(*sorted(wrong), strict=True)
        axes.plot(xs, ys, markersize=9, rasterized=len(wrong) > 2000, **marks)  # type: ignore[arg-type]
    shown = range(0, len(rows), math.ceil(len(rows) / 30))
    axes.set_yticks(shown, [label(hosts[row * step]["host"], 28) for row in shown])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="CPU (number)")
    axes.grid(visible=False)
    add_legend(figure, {**keys, **({"wrong answer": key(markersize=9, **marks)} if wrong else {})})
    caption = (
        "Each CPU's rate in its slowest kernel, beside those like it on the nodes that passed."
    )
    if step > 1:
        caption += f" A row has the lowest of {step} nodes."
    return finish(figure, "cores", caption)


def _draw_rate(axes: Axes, name: str, series: Sequence[tuple[Json, list[float]]]) -> None:
    def plot(times: Sequence[float], rates: Sequence[float], **style: object) -> None:
        axes.plot(times, [rate or math.nan for rate in rates], **style)  # type: ignore[arg-type]

    periods = range(max(len(rates) for _, rates in series))
    columns = [[rates[t] for _, rates in series if t < len(rates) and rates[t]] for t in periods]
    times = max((host["times"] for host, _ in series), key=len)
    low, middle, high = (
        [pick(column or [math.nan]) for column in columns] for pick in (min, median, max)
    )
    axes.fill_between(times, low, high, color=_BLUE, alpha=0.18, linewidth=0)
    plot(times, middle, color=_BLUE)
    failed = [(host, rates) for host, rates in series if not host["passed"] and len(series) > 1]
    for host, rates in sorted(failed, key=lambda one: one[1][-1])[:_MOST_LINES]:
        plot(host["times"], rates, color=ALARM, linewidth=0.8)
    axes.set_ylim(bottom=0, top=1.1 * max(max(column, default=1) for column in columns))
    axes.set_xlim(left=0)
    axes.set_title(label(name))
    axes.set(xlabel="Time (s)", ylabel=f"Rate ({'GB/s' if name == MEMORY else 'GFLOP/s'})")


def rates_over_time(hosts: Sequence[Json]) -> list[Chart]:
    by_name = defaultdict(list)
    for host in filter(_is_timed, hosts):
        for rate in host["rates"]:
            by_name[rate["name"]].append((host, rate["over_time"]))
    names = list(by_name)
    charts = []
    for start in range(0, len(names), _MOST_PANELS):
        shown = names[start : start + _MOST_PANELS]
        figure, every_axes = panels(len(shown), height=2.3)
        for axes, name in zip(every_axes, shown, strict=True):
            _draw_rate(axes, name, by_name[name])
        if len(hosts) > 1:
            keys = {"median node": key(color=_BLUE), "all nodes": Patch(color=_BLUE, alpha=0.18)}
            add_legend(figure, keys | {"the slowest that failed": key(color=ALARM, linewidth=0.8)})
        charts.append(finish(figure, "over-time", "The rates of whole nodes during the check."))
    return charts
