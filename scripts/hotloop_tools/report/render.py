"""Chapters as one HTML page."""

import base64
import re
from collections.abc import Sequence

import jinja2
from markupsafe import Markup

from hotloop_tools.report.figures.heat_map import SCALE, colours_of
from hotloop_tools.report.page import Cell, Chapter, Chart, Finding, Level, Table, format_cell
from hotloop_tools.support.text import printable

_MOST_EMBEDDED_BYTES = 150_000
_PIXELS_PER_POINT = 1.42


def _inline_svg(chart: Chart) -> Markup:
    """Matplotlib has escaped the text. Its ids are made unique within the page."""
    svg = chart.svg[chart.svg.index("<svg") :]
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)

    def rename(tag: re.Match[str]) -> str:
        return re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{chart.name}-", tag[0])

    svg = re.sub(r">\s+<", "><", re.sub(r"<[^>]*>", rename, svg))
    width = float(svg.partition(' width="')[2].partition("pt")[0]) * _PIXELS_PER_POINT
    return Markup(svg.replace("<svg", f'<svg style="max-width:{width:.0f}px"', 1))


def _csv_address(table: Table) -> str:
    data = table.csv.encode(errors="replace")
    if len(data) > _MOST_EMBEDDED_BYTES:
        return ""
    return "data:text/csv;charset=utf-8;base64," + base64.b64encode(data).decode()


def _table_cell(value: object) -> Markup:
    """A line may break between flags, but not at a flag's hyphen."""
    words = str(_visible(format_cell(value))).split(" ")
    whole = Markup('<span class="whole">{}</span>')
    return Markup(" ").join(whole.format(word) if "-" in word else word for word in words)


def _visible(value: object) -> object:
    """Control characters are shown, other than those that lay out a log."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    return re.sub(r"[^\n\t]+", lambda line: printable(line[0]), value)


def render(title: str, chapters: Sequence[Chapter], notes: Sequence[str], has_files: bool) -> str:
    """`notes` are about the page as a whole."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hotloop_tools.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "cell": _table_cell,
        "inline_svg": _inline_svg,
        "csv_address": _csv_address,
        "paint": lambda cell: "background:{};color:{}".format(*colours_of(cell)),
    }
    environment.globals["zip"] = zip
    findings = [
        (number, finding)
        for number, chapter in enumerate(chapters, start=1)
        for finding in (chapter.findings if len(chapters) == 1 else chapter.headlines)
    ]
    findings += [(0, Finding(Level.CAUTION, note)) for note in notes]
    scale = [
        Cell(f"{ratio:g}×", ratio, "faster" if ratio > 1 else "slower")
        for ratio in SCALE
        if ratio != 1
    ]
    scale.insert(len(scale) // 2, Cell("= same", verdict="same"))
    scale.append(Cell("? inconclusive", verdict="inconclusive"))
    page = environment.get_template("page.html").render(
        title=title,
        chapters=chapters,
        findings=sorted(findings, key=lambda pair: pair[1].level),
        scale=scale,
        has_files=has_files,
    )
    return page.lstrip() + "\n"
