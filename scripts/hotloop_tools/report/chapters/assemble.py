"""A chapter for each input and one that compares the runs, or one for the runs of many nodes."""

from collections.abc import Sequence

from hotloop_tools.report.chapters.bench import bench_chapter, foreign_chapter
from hotloop_tools.report.chapters.check import check_chapter, with_checks_joined
from hotloop_tools.report.chapters.cluster import cluster_chapter
from hotloop_tools.report.chapters.comparison import comparison_chapters
from hotloop_tools.report.chapters.nodes import host_of, nodes_chapter
from hotloop_tools.report.chapters.spread import spread_chapter, with_spread_joined
from hotloop_tools.report.chapters.study import study_chapter
from hotloop_tools.report.chapters.validation import validation_chapter
from hotloop_tools.report.figures.canvas import Styles, house_style
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Chapter
from hotloop_tools.results.documents import reading

# More runs than this, from more hosts than this, share a chapter. So do many from any hosts.
_MOST_HOSTS, _MOST_RUNS = 8, 24


def _chapter_of(source: Input, number: int, styles: Styles) -> Chapter:
    with reading(source.path):
        match source.kind:
            case "bench":
                return bench_chapter(source.title, source.runs, styles)
            case "foreign":
                return foreign_chapter(source.title, source.runs[0])
            case "cluster":
                summary = source.document.get("summary")
                return cluster_chapter(source.title, source.runs[0], summary, styles)
            case "study":
                return study_chapter(source, f"study-{number}", styles)
            case "validation":
                return validation_chapter(source, styles)
            case "check":
                return check_chapter(source)
            case "spread":
                return spread_chapter(source)


def chapters_of(inputs: Sequence[Input]) -> list[Chapter]:
    styles = Styles()
    runs = [each for each in inputs if each.kind == "bench"]
    first = []
    inputs = with_spread_joined(with_checks_joined(inputs))
    with house_style():
        if len(set(map(host_of, runs))) > _MOST_HOSTS or len(runs) > _MOST_RUNS:
            first, inputs = [nodes_chapter(runs)], [each for each in inputs if each.kind != "bench"]
        chapters = [_chapter_of(each, number, styles) for number, each in enumerate(inputs, 1)]
        plain = [each for each in inputs if each.kind in ("bench", "foreign")]
        return first + comparison_chapters(plain) + chapters
