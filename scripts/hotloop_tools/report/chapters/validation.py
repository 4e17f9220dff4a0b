"""The output of `validate --json`, from one process or from every rank of a job."""

import math
from collections.abc import Iterable, Sequence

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

_MOST_EXAMPLES = 4
_IDENTITY = ("kernel", "variant", "precision")
_FAILURE_FIELDS = ("rank", "host", *_IDENTITY, "threads", "message", "rerun")
_RESULT_FIELDS = (
    *_IDENTITY,
    "runs",
    "failures",
    "error_ratio",
    "error_limit",
    "worst_case",
    "rank",
)
_RANK_FIELDS = ("rank", "host", "cpus", "processor", "passed")


def _name(row: Json) -> str:
    return "/".join(row[key] for key in _IDENTITY)


def _share_of_limit(result: Json) -> float:
    """A ratio that was not finite is null, and a check that has no ratio has no limit."""
    if result["error_ratio"] is None or not result["error_limit"]:
        return math.inf if result["failures"] else 0
    return float(result["error_ratio"] / result["error_limit"])


def _over_all_ranks(results: Sequence[Json]) -> list[Json]:
    """The worst rank's result of each name, with the counts of all."""
    return [
        max(alike, key=_share_of_limit)
        | {count: sum(result[count] for result in alike) for count in ("runs", "failures")}
        for alike in grouped(results, _name).values()
    ]


def _is_wrong(result: Json) -> bool:
    return bool(result["failures"]) or not _share_of_limit(result) <= 1


def _judge_ranks(document: Json) -> tuple[list[Json], Json]:
    """Every rank, and a summary. Of the file's own, only the reasons of the failed are taken."""

    def by_rank(entries: Iterable[Json]) -> dict[tuple[int, str], list[Json]]:
        ranked = (entry for entry in entries if "rank" in entry)
        return grouped(ranked, lambda entry: (entry["rank"], entry["host"]))

    known, results, failures = (
        by_rank(document.get(key, [])) for key in ("ranks", "results", "failures")
    )
    excuses = by_rank(lookup(document, "summary", "failed_ranks") or [])
    ranks: list[Json] = []
    summary: Json = {"wrong_ranks": [], "failed_ranks": []}
    for place in sorted(known | results | failures | excuses):
        who: Json = dict(zip(("rank", "host"), place, strict=True))
        messages = [f"{each['case']}: {each['message']}" for each in failures.get(place, [])]
        messages += [each["worst_case"] for each in results.get(place, []) if _is_wrong(each)]
        if messages:
            summary["wrong_ranks"].append(who | {"failure": "wrong_answer", "message": messages[0]})
        elif place not in results:
            unexplained = who | {"message": "the file has no result of it"}
            summary["failed_ranks"].append(excuses.get(place, [unexplained])[0])
        passed = place in results and not messages
        ranks.append(known.get(place, [who])[0] | {"passed": passed})
    return ranks, summary


def _add_findings(
    chapter: Chapter, document: Json, results: Sequence[Json], ranks: int, summary: Json
) -> None:
    failures = document["failures"]
    total = sum(result["runs"] for result in results)
    runs = counted(total, "run")
    chapter.find(Level.FAILURE, *failure_sentences(summary, ranks))
    if wrong := [*failures, *filter(_is_wrong, results)]:
        count = max(sum(result["failures"] for result in results), len(failures), 1)
        text = f"{count:,} of {runs} failed, in {listed(map(_name, wrong))}."
        if failures and not ranks:
            text += f" The first: {shortened(failures[0]['message'], 200)}"
        chapter.find(Level.FAILURE, text)
    # A check that was asked for and could not be made leaves no row, so `passed` may only veto.
    if not chapter.findings and document["passed"] is True and total:
        worst = percent(max(map(_share_of_limit, results)))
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
    results = _over_all_ranks(document["results"])
    ranks, summary = _judge_ranks(document)
    described = Run(source.path, {"hotloop": document}, {}, {})
    what = "Quick validation" if document.get("quick") else "Validation"
    chapter = Chapter(source.title, " · ".join(filter(None, [what, machine.origin_of(described)])))
    _add_findings(chapter, document, results, len(ranks), summary)
    failures = Table.of("failures", "Failed cases", document["failures"], _FAILURE_FIELDS)
    examples = [
        Code(f"To rerun the first failure of {name}", f"# {first['message']}\n{first['rerun']}")
        for name, (first, *_) in grouped(document["failures"], _name).items()
    ]
    wrong_ranks = failed_ranks_table(summary)
    chapter.add(
        "Failures", [wrong_ranks, *examples[:_MOST_EXAMPLES], failures.fold(most_shown=100)]
    )
    chapter.add(
        "Errors",
        [
            *errors_by_kernel(results, list(map(_share_of_limit, results)), styles),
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
