"""The output of `validate --json`, from one process or from every rank of a job."""

import math
from collections.abc import Hashable, Iterable
from operator import itemgetter

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.chapters.ranks import failed_ranks_table, failure_sentences
from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.errors import errors_by_kernel
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Chapter, Code, Level, Table, listed, percent, shortened
from hotloop_tools.report.points import grouped
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Run
from hotloop_tools.results.units import counted
from hotloop_tools.support.rules import ask

Place = tuple[int, str] | tuple[()]  # a rank and its host; nothing for a plain `validate`

_MOST_EXAMPLES = 4
_IDENTITY = ("kernel", "variant", "precision")
_FAILURE_FIELDS = ("rank", "host", *_IDENTITY, "threads", "message", "rerun")
_OF_RESULT = (*_IDENTITY, "runs", "failures", "error_ratio", "error_limit", "worst_case")
_RESULT_FIELDS = (*_OF_RESULT, "rank")
_FIGURES = itemgetter(*_OF_RESULT)
_RANK_FIELDS = ("rank", "host", "cpus", "processor", "passed")


def _name(row: Json) -> str:
    return "/".join(row[key] for key in _IDENTITY)


def _by_place(entries: Iterable[Json]) -> dict[Place, list[Json]]:
    return grouped(entries, lambda each: (each["rank"], each["host"]) if "rank" in each else ())


def _judge(document: Json) -> tuple[list[Json], Json]:
    """Every rank, and the hotloop program's verdict. Of the file's own summary, only the reasons
    of the failed are taken, which no row holds."""
    known, results, failures = (
        _by_place(document.get(key, [])) for key in ("ranks", "results", "failures")
    )
    gaps = _by_place(lookup(document, "summary", "failed_ranks") or [])
    places = sorted(known | results | failures | gaps)

    def who(place: Place) -> Json:
        return dict(zip(("rank", "host"), place, strict=False))

    def outcome(place: Place) -> Hashable:
        """Thousands of sound ranks have the very same results, which need one look."""
        if place in failures or place in gaps:
            return place
        return tuple(map(_FIGURES, results.get(place, [])))

    items = (
        {
            "ranks": list(map(who, alike)),
            "results": results.get(alike[0], []),
            "failures": failures.get(alike[0], [])[:1],
            "gap": gaps.get(alike[0], [None])[0],
        }
        for alike in grouped(places, outcome).values()
    )
    verdict = ask("judge-validation", {}, items)
    for key in ("wrong_ranks", "failed_ranks"):
        verdict[key] = [each for each in verdict[key] if "rank" in each]
    named = _by_place(verdict["wrong_ranks"] + verdict["failed_ranks"])
    for result in verdict["results"]:
        if result["share_of_limit"] is None:
            result["share_of_limit"] = math.inf
    ranks = [known.get(one, [who(one)])[0] | {"passed": one not in named} for one in places if one]
    return ranks, verdict


def _add_findings(chapter: Chapter, document: Json, verdict: Json, ranks: int) -> None:
    results, failures = verdict["results"], document["failures"]
    total = sum(result["runs"] for result in results)
    runs = counted(total, "run")
    chapter.find(Level.FAILURE, *failure_sentences(verdict, ranks))
    if wrong := [*failures, *(result for result in results if result["is_wrong"])]:
        count = max(sum(result["failures"] for result in results), len(failures), 1)
        text = f"{count:,} of {runs} failed, in {listed(map(_name, wrong))}."
        if failures and not ranks:
            text += f" The first: {shortened(failures[0]['message'], 200)}"
        chapter.find(Level.FAILURE, text)
    # A check that was asked for and could not be made leaves no row, so `passed` may only veto.
    if verdict["passed"] and document["passed"] is True:
        worst = percent(max(result["share_of_limit"] for result in results))
        where = f", on {counted(ranks, 'rank')}" if ranks else ""
        chapter.find(
            Level.RESULT, f"All {runs} passed{where}. The largest error is {worst} of its limit."
        )
    elif not chapter.findings:
        chapter.find(Level.FAILURE, f"The validation did not pass, though none of {runs} failed.")
    if skipped := document.get("skipped"):
        chapter.find(Level.CAUTION, f"Not checked: {listed(each['what'] for each in skipped)}.")


def validation_chapter(source: Input, styles: Styles) -> Chapter:
    document = source.document
    if not isinstance(document["results"], list):
        raise ValueError("its results are not a list")
    ranks, verdict = _judge(document)
    results = verdict["results"]
    described = Run(source.path, {"hotloop": document}, {}, {})
    what = "Quick validation" if document.get("quick") else "Validation"
    chapter = Chapter(source.title, " · ".join(filter(None, [what, machine.origin_of(described)])))
    _add_findings(chapter, document, verdict, len(ranks))
    failures = Table.of("failures", "Failed cases", document["failures"], _FAILURE_FIELDS)
    examples = [
        Code(f"To rerun the first failure of {name}", f"# {first['message']}\n{first['rerun']}")
        for name, (first, *_) in grouped(document["failures"], _name).items()
    ]
    wrong_ranks = failed_ranks_table(verdict)
    chapter.add(
        "Failures", [wrong_ranks, *examples[:_MOST_EXAMPLES], failures.fold(most_shown=100)]
    )
    chapter.add(
        "Errors",
        [
            *errors_by_kernel(results, [each["share_of_limit"] for each in results], styles),
            Table.of("validation", "The worst case of each", results, _RESULT_FIELDS).fold(),
            Table.of("every-rank", "Every rank", ranks, _RANK_FIELDS).fold(most_shown=100),
        ],
    )
    library = document.get("library") or {}
    chapter.add(
        "Machine and build",
        [
            machine.facts("library", "The library checked", library.items()),
            *machine.describe_machine(described),
            *machine.repeat_with([document.get("command")]),
        ],
    )
    return chapter
