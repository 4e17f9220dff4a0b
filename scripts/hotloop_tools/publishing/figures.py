"""The figures of a published run. Their white ground keeps them legible on a dark page."""

from dataclasses import replace

import matplotlib
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from hotloop_tools.publishing.measuring import OVERVIEWS
from hotloop_tools.publishing.survey import Survey, processor_of, setting_of, work_of
from hotloop_tools.publishing.targets import HEADLINE_KERNELS, HEADLINE_PRECISION
from hotloop_tools.report.figures import canvas
from hotloop_tools.report.figures.rates import draw_rates
from hotloop_tools.report.figures.series import DOTTED, style_of
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import OUR_VARIANTS, Point, grouped, points_of, variant_order

# GitHub shows a page's figures about this many inches wide.
_WIDTH = 8.6
_SETTINGS = {"font.size": 10, "axes.titlesize": 11, "figure.constrained_layout.w_pad": 0.14}


def _rates(survey: Survey, points: list[Point]) -> Chart:
    """Of one precision and team, with a panel for each kernel."""
    case, styles = points[0].case, canvas.Styles()
    # Each run measures its own peak, and noise only ever lowers one.
    peak = max(point.peak or 0 for point in points) or None
    kernels = grouped((replace(one, ceiling=peak) for one in points), lambda one: one.case.kernel)
    figure = Figure(figsize=(_WIDTH, 3.9))
    for number, (kernel, group) in enumerate(kernels.items(), start=1):
        axes = figure.add_subplot(1, len(kernels), number)
        draw_rates(axes, group, styles, logarithmic=False)
        axes.set_title(canvas.label(kernel), fontweight="bold")
        axes.set_xlabel("Matrix order n")
        for line in axes.lines:
            if line.get_color() == styles.of(survey.variant)["color"]:
                line.set(linewidth=2.4, zorder=3)

    keys: dict[str, Artist] = {}
    for point in sorted(points, key=lambda point: variant_order(point.variant)):
        name = f"hotloop ({point.variant})" if point.variant in OUR_VARIANTS else point.variant
        keys[name] = canvas.key(**style_of(styles, point))
    if peak:
        keys["multiply-add peak"] = canvas.key(**DOTTED)
    figure.legend(keys.values(), map(canvas.label, keys), loc="outside lower center", ncols=5)
    setting = f"{setting_of(case)}, {processor_of(survey.machine)}"
    figure.suptitle(canvas.label(setting, 90), fontsize=11)
    caption = f"Rate of {' and '.join(kernels)} against size: {setting}"
    return canvas.finish(figure, "rates" if case.threads == 1 else "rates-all-threads", caption)


def _leads(survey: Survey) -> Chart:
    rows = grouped(survey.duels, lambda duel: work_of(duel.case))
    settings = sorted({setting_of(duel.case) for duel in survey.duels})
    markers = dict(zip(settings, canvas.MARKERS, strict=False))
    figure, axes = canvas.rows_figure(list(rows))
    figure.set_size_inches(_WIDTH, 0.36 * len(rows) + 1.3)
    ahead = canvas.Styles().of(survey.variant)["color"]
    for row, duels in enumerate(rows.values()):
        for (setting, is_lost), alike in grouped(
            duels, lambda duel: (setting_of(duel.case), duel.lead < 1)
        ).items():
            height = row + 0.7 * ((settings.index(setting) + 0.5) / len(settings) - 0.5)
            at = [duel.lead for duel in alike], [height] * len(alike)
            colour = canvas.ALARM if is_lost else ahead
            axes.plot(*at, markers[setting], color=colour, markersize=4.5, alpha=0.8)
    leads = [duel.lead for duel in survey.duels]
    axes.set(xscale="log", xlim=(min(0.5, min(leads) / 1.2), max(2, 1.2 * max(leads))))
    axes.axvline(1, color=canvas.INK, linewidth=1)
    axes.set_xlabel("Our speed over the fastest peer's; left of 1, we lose")
    canvas.plain_ticks(axes.xaxis)
    keys = {
        setting: canvas.key(color=canvas.INK, marker=marker, linestyle="")
        for setting, marker in markers.items()
    }
    canvas.add_legend(figure, keys)
    return canvas.finish(figure, "leads", "Our lead over the fastest peer in every case")


def draw_figures(survey: Survey) -> list[Chart]:
    """The leads, and then the headline kernels' rates on one thread and on all."""
    sweeps = [run for run in survey.runs if run.path.stem not in OVERVIEWS]
    points = points_of(one for run in sweeps for one in run.benchmarks.values())
    drawn = (one for one in points if one.case.kernel in HEADLINE_KERNELS and not one.case.extra)
    cases = {duel.case for duel in survey.duels if duel.case.precision == HEADLINE_PRECISION}
    teams = grouped((one for one in drawn if one.case in cases), lambda point: point.case.threads)
    with canvas.house_style(), matplotlib.rc_context(_SETTINGS):  # type: ignore[arg-type, unused-ignore]
        return [_leads(survey), *(_rates(survey, teams[threads]) for threads in sorted(teams))]
