"""Rates against arithmetic intensity, under the measured ceilings."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from hotloop_tools.report.figures.canvas import (
    GREY,
    INK,
    MARKERS,
    Styles,
    add_legend,
    finish,
    key,
    label,
    panels,
    plain_ticks,
)
from hotloop_tools.report.figures.rates import at_extreme_threads
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import Point, grouped, variant_order
from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import format_number


def bandwidths_of(ceiling: Json) -> dict[str, float]:
    return {
        str(level["level"]): max(level["read_gbyte_per_second"], level["update_gbyte_per_second"])
        for level in ceiling["bandwidth"]
    }


def _draw_roofs(axes: Axes, ceiling: Json, points: list[Point]) -> None:
    precision = points[0].case.precision
    peak = max(rates[precision] for rates in ceiling["peak_gflop_per_second"].values())
    bandwidths = bandwidths_of(ceiling)
    intensities = [point.flops / point.bytes for point in points]
    left = min(*intensities, peak / max(bandwidths.values())) / 2
    right = max(*intensities, 4 * peak / min(bandwidths.values())) * 2
    for bandwidth in bandwidths.values():
        axes.plot([left, peak / bandwidth], [left * bandwidth, peak], color=GREY, linewidth=0.9)
    axes.plot([peak / max(bandwidths.values()), right], [peak, peak], color=INK, linewidth=1.3)
    axes.text(right, peak * 1.08, f"peak {format_number(peak)} GFLOP/s", ha="right", va="bottom")
    levels = ", ".join(f"{label(name)}: {format_number(rate)}" for name, rate in bandwidths.items())
    axes.text(0.99, 0.02, f"{levels} GB/s", transform=axes.transAxes, ha="right", size=8, c="#555")
    rates = [point.rate for point in points]
    lowest = min(*rates, left * min(bandwidths.values()))
    axes.set(xscale="log", yscale="log", xlim=(left, right))
    axes.set_ylim(lowest / 2.5, 2.5 * max(*rates, peak))
    plain_ticks(axes.xaxis)
    plain_ticks(axes.yaxis)


def roofline(points: Sequence[Point], ceilings: Sequence[Json], styles: Styles) -> list[Chart]:
    of_team = {(ceiling["threads"], ceiling["placement"]): ceiling for ceiling in ceilings}
    shown = [
        point
        for point in at_extreme_threads(points)
        if (point.case.threads, point.case.placement) in of_team and point.flops and point.bytes
    ]
    if not shown:
        return []
    kernels = sorted({point.case.kernel for point in shown})
    markers = {kernel: MARKERS[index % len(MARKERS)] for index, kernel in enumerate(kernels)}
    groups = grouped(shown, lambda p: (p.case.precision, p.case.threads, p.case.placement))
    figure, every_axes = panels(len(groups), height=3.3)
    for axes, (_, group) in zip(every_axes, sorted(groups.items()), strict=True):
        case = group[0].case
        _draw_roofs(axes, of_team[case.threads, case.placement], group)
        for (variant, kernel), dots in grouped(group, lambda p: (p.variant, p.case.kernel)).items():
            at = [point.flops / point.bytes for point in dots], [point.rate for point in dots]
            colour = styles.of(variant)["color"]
            axes.plot(*at, markers[kernel], color=colour, markersize=4.5, alpha=0.8)
        axes.set_title(label(f"{case.precision}, {case.team}"))
        axes.set(xlabel="Arithmetic intensity (flop/byte)", ylabel="Rate (GFLOP/s)")
    keys: dict[str, Artist] = {
        variant: key(color=styles.of(variant)["color"], linewidth=6)
        for variant in sorted({point.variant for point in shown}, key=variant_order)
    }
    for kernel, marker in markers.items():
        keys[kernel] = key(color=INK, marker=marker, markerfacecolor="none", linestyle="")
    add_legend(figure, keys)
    caption = (
        "Each benchmark under the measured multiply-add peak, and the bandwidths of the caches and"
        " of memory (the slopes, from the top). Intensity counts the least traffic a kernel needs."
    )
    return [finish(figure, "roofline", caption)]
