"""Speed-up against threads."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from hotloop_tools.report.figures.canvas import (
    Styles,
    add_legend,
    finish,
    key,
    panels,
)
from hotloop_tools.report.figures.series import DOTTED, hollow_key, keys_of, style_of, title_of
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import Step, grouped


def _draw_sweeps(axes: Axes, sweeps: list[list[Step]], styles: Styles) -> None:
    for sweep in sweeps:
        style = style_of(styles, sweep[0].point)
        if sweep[-1].point.case.placement != "compact":
            style |= {"markerfacecolor": "white", "linewidth": 0.8}
        # Scaled so that sweeps from different thread counts share one ideal line.
        speedups = [step.speedup * step.base.case.threads for step in sweep]
        axes.plot([step.point.case.threads for step in sweep], speedups, **style)
    counts = sorted({step.point.case.threads for sweep in sweeps for step in sweep})
    axes.plot(counts, counts, **DOTTED)
    ticks = counts[:1]
    for count in counts[1:]:
        if count - ticks[-1] >= counts[-1] / 12:
            ticks.append(count)
    axes.set_xticks(ticks)
    axes.set_ylim(bottom=0)
    point = sweeps[0][0].point
    axes.set_title(title_of(point.case.kernel, point.build_variant, point.case.extent))
    axes.set(xlabel="Threads (count)", ylabel="Speed-up (×)")


def thread_scaling(sweeps: Sequence[list[Step]], styles: Styles) -> list[Chart]:
    charts = []
    for precision, alike in grouped(sweeps, lambda sweep: sweep[0].point.case.precision).items():
        groups = []
        for group in grouped(
            alike, lambda s: (s[0].point.case.kernel, s[0].point.build_variant)
        ).values():
            cases = grouped(group, lambda s: (-s[0].point.case.size, s[0].point.case.extra))
            groups.append(cases[min(cases)])
        figure, every_axes = panels(len(groups), height=2.6)
        for axes, group in zip(every_axes, groups, strict=True):
            _draw_sweeps(axes, group, styles)
        ends = [sweep[-1].point for group in groups for sweep in group]
        keys = keys_of(styles, ends) | {"ideal": key(**DOTTED)}
        if any(point.case.placement != "compact" for point in ends):
            keys["spread placement"] = hollow_key()
        add_legend(figure, keys)
        caption = f"Speed-up over one thread in {precision}, at each kernel's largest size."
        if any(sweep[0].base.case.threads > 1 for sweep in alike):
            caption += " A sweep that starts above one thread is taken to be ideal up to its start."
        charts.append(finish(figure, f"scaling-{precision}", caption))
    return charts
