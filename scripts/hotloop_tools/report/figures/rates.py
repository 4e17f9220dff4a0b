"""Rate against size."""

from collections.abc import Sequence
from dataclasses import replace

from matplotlib.axes import Axes

from hotloop_tools.report.figures.canvas import (
    Styles,
    add_legend,
    finish,
    key,
    label,
    panels,
    plain_ticks,
)
from hotloop_tools.report.figures.series import DOTTED, keys_of, style_of, title_of
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import Point, grouped
from hotloop_tools.support.catalogue import parameters

_MOST_PANELS = 12


def at_extreme_threads(points: Sequence[Point]) -> list[Point]:
    """A sweep's middle is left to the scaling figure."""
    counts = [point.case.threads for point in points]
    ends = (min(counts, default=0), max(counts, default=0))
    return [point for point in points if point.case.threads in ends]


def _is_far_below_ceiling(points: list[Point]) -> bool:
    """So far that a linear axis would press the series together."""
    return max(point.ceiling or 0 for point in points) > 3 * max(point.rate for point in points)


def _ceilings(points: list[Point]) -> dict[int, float]:
    """By size. Where variants have different peaks, the highest."""
    sizes = grouped((point for point in points if point.ceiling), lambda point: point.case.size)
    return {size: max(point.ceiling or 0 for point in sizes[size]) for size in sorted(sizes)}


def _draw_bars(axes: Axes, points: list[Point], styles: Styles) -> None:
    sizes = sorted({point.case.size for point in points})
    names = list(dict.fromkeys(point.series for point in points))
    step = 0.8 / len(names)
    for point in points:
        x = sizes.index(point.case.size) + step * (names.index(point.series) + 0.5) - 0.4
        style = style_of(styles, point)
        axes.bar(x, point.rate, min(0.8 * step, 0.2), color=style["color"], alpha=0.4)
        axes.plot([x, x], point.rate_range, color=style["color"], linewidth=1.2)
        axes.plot(x, point.rate, **style)
    for size, ceiling in _ceilings(points).items():
        axes.plot([sizes.index(size) - 0.45, sizes.index(size) + 0.45], [ceiling] * 2, **DOTTED)
    axes.set_xlim(-0.5, len(sizes) - 0.5)
    axes.set_xticks(range(len(sizes)), [str(size) for size in sizes])
    axes.grid(visible=False, axis="x")
    axes.tick_params(axis="x", length=0)


def _draw_lines(axes: Axes, points: list[Point], styles: Styles) -> None:
    for series in grouped(points, lambda point: point.series).values():
        sizes, style = [point.case.size for point in series], style_of(styles, series[0])
        lows, highs = zip(*(point.rate_range for point in series), strict=True)
        axes.vlines(sizes, lows, highs, color=style["color"], alpha=0.45, linewidth=2.5)
        axes.plot(sizes, [point.rate for point in series], **style)
    ceilings = _ceilings(points)
    axes.plot(list(ceilings), list(ceilings.values()), **DOTTED)
    axes.set_xscale("log")
    plain_ticks(axes.xaxis, [point.case.size for point in points])


def draw_rates(axes: Axes, points: list[Point], styles: Styles, logarithmic: bool) -> None:
    # Toolchains tend to be many and close together, so that their lines would hide each other.
    as_bars = len({point.case.size for point in points}) <= (3 if points[0].toolchain else 1)
    (_draw_bars if as_bars else _draw_lines)(axes, points, styles)
    top = max([*_ceilings(points).values(), *(point.rate_range[1] for point in points)])
    if logarithmic and not as_bars:
        axes.set_yscale("log")
        axes.set_ylim(min(top / 10, *(point.rate / 1.5 for point in points)), 1.3 * top)
        plain_ticks(axes.yaxis)
    else:
        axes.set_ylim(0, 1.07 * top)
    case = points[0].case
    axes.set_title(title_of(points[0].build_variant, case.precision, case.extra, case.team))
    axes.set_ylabel("Rate (GFLOP/s)")


def rate_against_size(points: Sequence[Point], styles: Styles) -> list[Chart]:
    size_axes = {one.name: one.axis for one in parameters()}
    charts = []
    for kernel, of_kernel in grouped(points, lambda point: point.case.kernel).items():
        shown = at_extreme_threads(of_kernel)
        groups = list(grouped(shown, lambda p: (p.build_variant, replace(p.case, size=0))).values())
        for start in range(0, len(groups), _MOST_PANELS):
            part = groups[start : start + _MOST_PANELS]
            figure, every_axes = panels(len(part), height=2.6)
            for axes, group in zip(every_axes, part, strict=True):
                draw_rates(axes, group, styles, any(map(_is_far_below_ceiling, part)))
                size = group[0].case.size_name
                axes.set_xlabel(size_axes.get(size) or label(f"Size ({size})"))
            keys = keys_of(styles, shown)
            if any(point.ceiling for point in shown):
                keys["machine's ceiling"] = key(**DOTTED)
            figure.suptitle(label(kernel), x=0.005, ha="left", fontweight="bold", fontsize=11)
            add_legend(figure, keys)
            charts.append(finish(figure, f"rate-{kernel}", f"Rate of {kernel} against size."))
    return charts
