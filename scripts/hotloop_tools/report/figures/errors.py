"""Errors: against rate, and by kernel."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from hotloop_tools.report.figures.canvas import (
    ALARM,
    Styles,
    add_legend,
    finish,
    key,
    panels,
    plain_ticks,
    rows_figure,
)
from hotloop_tools.report.figures.series import hollow_key, keys_of, style_of, title_of
from hotloop_tools.report.page import Chart, listed
from hotloop_tools.report.points import Point, grouped, variant_order
from hotloop_tools.results.documents import Json

_LEAST_ERROR_SHOWN = 1e-3  # percent
_LIMIT: dict[str, Any] = {"color": ALARM, "linewidth": 1.2}


def _draw_errors(axes: Axes, points: list[Point], styles: Styles) -> None:
    errors = [max(100 * (point.error_share or 0), _LEAST_ERROR_SHOWN) for point in points]
    for error, point in zip(errors, points, strict=True):
        style = style_of(styles, point) | {"markersize": 7, "alpha": 0.9}
        if point.case.precision == "f32":
            style |= {"markerfacecolor": "none", "markeredgewidth": 1.3}
        axes.plot(error, point.rate, **style)
    axes.axvline(100, **_LIMIT)
    axes.set_xscale("log")
    axes.set_xlim(min(min(errors) / 2, 0.8), 160)
    axes.set_ylim(0, 1.12 * max(point.rate for point in points))
    plain_ticks(axes.xaxis)
    case = points[0].case
    axes.set_title(
        f"{title_of(case.kernel, points[0].build_variant)}\n{title_of(case.extra, case.scale)}"
    )
    axes.set(xlabel="Error (% of its limit)", ylabel="Rate (GFLOP/s)")


def speed_against_error(points: Sequence[Point], styles: Styles) -> list[Chart]:
    groups = []
    measured = [point for point in points if point.error_share is not None]
    for group in grouped(measured, lambda point: (point.case.kernel, point.build_variant)).values():
        cases = grouped(
            group, lambda p: (-p.case.size, p.case.threads, p.case.extra, p.case.placement)
        )
        groups.append(cases[min(cases)])
    if not groups:
        return []
    figure, every_axes = panels(len(groups), height=2.7)
    for axes, group in zip(every_axes, groups, strict=True):
        _draw_errors(axes, group, styles)
    shown = [point for group in groups for point in group]
    keys = keys_of(styles, shown, linestyle="") | {"limit": key(**_LIMIT)}
    if any(point.case.precision == "f32" for point in shown):
        keys["hollow: f32"] = hollow_key()
    add_legend(figure, keys)
    caption = (
        "Rate against the worst error of the timed answers, at each kernel's largest size. Limits"
        f" scale with the precision. Errors under {_LEAST_ERROR_SHOWN:g} % are drawn there; a wrong"
        " answer has no rate, and is not drawn."
    )
    return [finish(figure, "speed-against-error", caption)]


def errors_by_kernel(
    results: Sequence[Json], shares: Sequence[float], styles: Styles
) -> list[Chart]:
    """Of `validate`'s results, each with its worst error's share of the limit."""
    rows = grouped(
        zip(results, shares, strict=True), lambda pair: "{kernel}, {precision}".format_map(pair[0])
    )
    if not rows:
        return []
    variants = sorted({str(result["variant"]) for result in results}, key=variant_order)
    figure, axes = rows_figure(list(rows))
    figure.set_figheight(0.4 * len(rows) + 1.2)
    least, most = 0.01, 1e4
    for y, of_row in enumerate(rows.values()):
        for result, share in of_row:
            aside = 0.6 * ((variants.index(result["variant"]) + 0.5) / len(variants) - 0.5)
            axes.plot(max(least, min(100 * share, most)), y + aside, **styles.of(result["variant"]))
    axes.axvline(100, **_LIMIT)
    axes.set(xscale="log", xlabel="Worst error (% of its limit)")
    axes.set_xlim(min(axes.dataLim.x0 / 1.5, 8), 1.5 * max(axes.dataLim.x1, 100))
    plain_ticks(axes.xaxis)
    keys: dict[str, Artist] = {
        name: key(**styles.of(name) | {"linestyle": ""}) for name in variants
    }
    add_legend(figure, keys | {"limit": key(**_LIMIT)})
    caption = (
        f"The worst error of {listed(variants, most=8)}. Values under {least:g} % are drawn there,"
        f" and those over {most:,.0f} % or not finite at that end."
    )
    return [finish(figure, "errors", caption)]
