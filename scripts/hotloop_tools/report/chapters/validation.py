"""The output of `validate --json`, from one process or from every rank of a job."""

from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.errors import errors_by_kernel
from hotloop_tools.report.page import Chapter, Level, Table, listed, percent, shortened
from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import counted


def validation_chapter(title: str, document: Json, styles: Styles) -> Chapter:
    results, failures = document["results"], document["failures"]
    chapter = Chapter(title, "Validation")
    runs = counted(sum(result["runs"] for result in results), "run")
    if failures:
        where = listed(
            f"{each['kernel']}/{each['variant']}/{each['precision']}" for each in failures
        )
        count = sum(result["failures"] for result in results)
        message = shortened(failures[0]["message"], 200)
        chapter.find(Level.FAILURE, f"{count:,} of {runs} failed, in {where}. The first: {message}")
    elif not document["passed"]:
        chapter.find(Level.FAILURE, "The validation did not pass.")
    else:
        worst = max((r["worst_ratio"] / r["limit"] for r in results if r["limit"]), default=0)
        chapter.find(
            Level.RESULT, f"All {runs} passed. The largest error is {percent(worst)} of its limit."
        )
    if skipped := document.get("skipped"):
        chapter.find(Level.CAUTION, f"Not checked: {listed(each['what'] for each in skipped)}.")

    keys: tuple[str, ...] = ("kernel", "variant", "precision", "threads", "message", "rerun")
    rows = [[failure.get(key) for key in keys] for failure in failures]
    columns = [key.capitalize() for key in keys]
    chapter.add("Failures", [Table("failures", "Failed cases", columns, rows, most_shown=20)])
    keys = (
        "kernel",
        "variant",
        "precision",
        "runs",
        "failures",
        "worst_ratio",
        "limit",
        "worst_case",
    )
    rows = [[result.get(key) for key in keys] for result in results]
    columns = [key.replace("_", " ").capitalize() for key in keys]
    table = Table("validation", "The worst case of each", columns, rows, folded=True)
    chapter.add("Errors", [*errors_by_kernel(results, styles), table])
    return chapter
