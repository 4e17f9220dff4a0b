"""Speed-up or efficiency against ranks, and where the time goes."""

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from hotloop_tools.report.figures.canvas import add_legend, finish, key, label, panels, plain_ticks
from hotloop_tools.report.figures.series import DOTTED
from hotloop_tools.report.page import Chart
from hotloop_tools.results.spread import Series

_COMPUTING, _COMMUNICATING = "#0072B2", "#E69F00"


def _draw_gain(axes: Axes, series: Series) -> None:
    is_strong = series.scaling == "strong"
    gain = series.speedup if is_strong else lambda run: 100 * series.efficiency(run)
    ranks = [stage.typical.ranks for stage in series.stages]
    axes.plot(ranks, [gain(stage.typical) for stage in series.stages], "o-", color=_COMPUTING)
    slowest, fastest = ([gain(stage.runs[end]) for stage in series.stages] for end in (0, -1))
    axes.vlines(ranks, slowest, fastest, color=_COMPUTING)
    axes.plot(ranks, [count / ranks[0] if is_strong else 100 for count in ranks], **DOTTED)
    axes.set_xscale("log")
    plain_ticks(axes.xaxis, ranks)
    if is_strong:
        axes.set_yscale("log")
        plain_ticks(axes.yaxis)
    else:
        axes.set_ylim(bottom=0)
    axes.set(xlabel="Ranks (count)", ylabel="Speed-up (×)" if is_strong else "Efficiency (%)")


def _draw_split(axes: Axes, series: Series) -> None:
    runs = [stage.typical for stage in series.stages]
    waiting = [100 * run.communicating / run.seconds for run in runs]
    working = [100 - share for share in waiting]
    names = [str(run.ranks) for run in runs]
    axes.bar(names, working, color=_COMPUTING)
    axes.bar(names, waiting, bottom=working, color=_COMMUNICATING)
    axes.set(xlabel="Ranks (count)", ylabel="Share of the time (%)", ylim=(0, 100))


def rank_scaling(series: Series) -> Chart:
    figure, (gain, split) = panels(2, height=2.6)
    _draw_gain(gain, series)
    _draw_split(split, series)
    gain.set_title(label(series.name, 60))
    keys = {"computing": Patch(color=_COMPUTING), "communicating": Patch(color=_COMMUNICATING)}
    add_legend(figure, {"ideal": key(**DOTTED), **keys})
    caption = f"{series.scaling.capitalize()} scaling of {series.name}."
    if any(len(stage.runs) > 1 for stage in series.stages):
        caption += " A point is the median run, and its bar spans all."
    return finish(figure, f"{series.scaling}-scaling-figure", caption)
