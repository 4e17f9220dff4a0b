"""The sections that any set of our timings gets."""

from collections.abc import Sequence

from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.errors import speed_against_error
from hotloop_tools.report.figures.rates import rate_against_size
from hotloop_tools.report.figures.roofline import roofline
from hotloop_tools.report.figures.scaling import thread_scaling
from hotloop_tools.report.page import Chapter, Table
from hotloop_tools.report.points import Point, Step, sweeps_of
from hotloop_tools.results.documents import Json


def _identity(point: Point) -> dict[str, object]:
    case = point.case
    return {
        **({"Toolchain": point.toolchain} if point.toolchain else {}),
        "Kernel": case.kernel,
        "Variant": point.variant,
        "Precision": case.precision,
        "Options": case.extra,
        "Placement": case.placement,
        "Size": case.size,
        "Threads": case.threads,
    }


def _timings_table(points: Sequence[Point]) -> Table:
    records = [
        _identity(point)
        | {
            "Time (µs)": 1e6 * point.seconds,
            "Rate (GFLOP/s)": point.rate or None,
            "Lowest (GFLOP/s)": point.rate_range[0] or None,
            "Highest (GFLOP/s)": point.rate_range[1] or None,
            "Traffic (GB/s)": point.bytes / point.seconds / 1e9,
            "Of ceiling (%)": point.ceiling and 100 * point.rate / point.ceiling,
            "Error (% of limit)": point.error_share and 100 * point.error_share,
        }
        | ({"Clock (GHz)": point.clock_ghz} if point.clock_ghz else {})
        | ({"Transfers (µs)": 1e6 * point.transfer_seconds} if point.transfer_seconds else {})
        | ({"Remark": "disturbed"} if point.is_disturbed else {})
        for point in points
    ]
    return Table.of("timings", "Every timing", records).fold()


def _scaling_table(sweeps: Sequence[list[Step]]) -> Table:
    records = [
        _identity(step.point)
        | {
            "Against threads": step.base.case.threads,
            "Speed-up (×)": step.speedup,
            "Efficiency (%)": 100 * step.efficiency,
        }
        for sweep in sweeps
        for step in sweep[1:]
    ]
    return Table.of("scaling", "Speed-up and efficiency at every size", records).fold()


def add_timings(
    chapter: Chapter, points: Sequence[Point], ceilings: Sequence[Json], styles: Styles, note: str
) -> None:
    """`note` says what a point and its line stand for."""
    if not points:
        return
    table = _timings_table(points)
    points = [point for point in points if not point.is_disturbed]
    sweeps = sweeps_of(points)
    points = [point for point in points if point.flops]  # a user's kernel need not count them
    if not points:
        chapter.add("Rate against size", [table, _scaling_table(sweeps)])
        return
    if any(point.ceiling for point in points):
        note += (
            " The ceiling is what the measured peak, or the bandwidth of the cache that holds the"
            " data, allows at that size."
        )
    if any(point.is_on_gpu for point in points):
        note += " A GPU's rates leave out the transfers, which the table has."
    chapter.add("Rate against size", [note, *rate_against_size(points, styles), table])
    chapter.add("Roofline", roofline([p for p in points if not p.is_on_gpu], ceilings, styles))
    chapter.add("Thread scaling", [*thread_scaling(sweeps, styles), _scaling_table(sweeps)])
    chapter.add("Speed against error", speed_against_error(points, styles))
