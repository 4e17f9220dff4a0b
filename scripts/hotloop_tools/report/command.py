"""Turns runs, studies, checks and validations into one HTML page that needs no network.

Each figure is also written as SVG and PNG, and each table as CSV, into a folder beside the page.
"""

import argparse
from pathlib import Path

from hotloop_tools.report.inputs import load_inputs
from hotloop_tools.report.page import Level, listed
from hotloop_tools.results.documents import building_many_objects
from hotloop_tools.results.units import counted
from hotloop_tools.support.errors import SUCCESS, Refusal
from hotloop_tools.support.files import refuse_to_overwrite, write_file
from hotloop_tools.support.text import printable, warn

EXAMPLE = "hotloop report run.json my-study --out report.html"


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="DIR|FILE.json",
        help="a result, a study's folder, or a folder of results",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="the page")
    parser.add_argument("--title", help="the page's heading")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--files", type=Path, metavar="DIR", help="for figures and tables (default: FILE-files)"
    )
    files.add_argument("--no-files", action="store_true", help="write only the page")


def run(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    if out.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"--out must name a page that ends in .html, not {out}")
    with building_many_objects():
        inputs = load_inputs(arguments.inputs)
    results = inputs.results
    refuse_to_overwrite(
        out, [each.path for each in results] + [run.path for each in results for run in each.runs]
    )
    notes = [
        f"{path} is left out: "
        + (
            "name this folder too, to include it."
            if path.is_dir()
            else "it is not a result in JSON."
        )
        for path in inputs.left_out
    ]
    for note in notes:
        warn(note)

    # Matplotlib takes a second to load, which --help and a refusal need not wait for.
    from hotloop_tools.report.chapters.assemble import chapters_of
    from hotloop_tools.report.exports import assign_file_names, write_exports
    from hotloop_tools.report.render import render

    chapters = chapters_of(results)
    assign_file_names(chapters)
    title = arguments.title or f"hotloop report: {listed((each.title for each in results), most=3)}"
    page = render(title, chapters, notes, has_files=not arguments.no_files)
    written = str(out)
    if not arguments.no_files:
        folder = arguments.files or out.with_name(f"{out.stem}-files")
        written += f", and {counted(write_exports(chapters, folder), 'file')} in {folder}"
    out.parent.mkdir(parents=True, exist_ok=True)
    write_file(out, page)
    for chapter in chapters:
        for finding in chapter.findings:
            if finding.level <= Level.OUTLIER:
                print(printable(f"{chapter.title}: {finding.text}"))
    print(printable(f"Wrote {written}."))
    return SUCCESS
