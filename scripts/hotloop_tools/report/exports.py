"""Each figure and table as a file of its own."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hotloop_tools.report.page import Chapter, Chart, HeatMap, Table
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import write_file
from hotloop_tools.support.text import format_csv

_INDEX = "index.csv"
_INDEX_COLUMNS = ["File", "Part of the report", "Caption"]
_OUR_FILE = re.compile(r"[\w-]+\.(svg|png|csv)", re.ASCII)


def _exportable(chapter: Chapter) -> Iterator[Chart | Table]:
    for section in chapter.sections:
        for block in section.blocks:
            if isinstance(block, HeatMap):
                yield from block.charts
            elif isinstance(block, Chart | Table):
                yield block


def assign_file_names(chapters: Sequence[Chapter]) -> None:
    """Safe and distinct, whatever names the results hold."""
    taken = {"index"}
    for chapter in chapters:
        prefix = chapter.title.removesuffix(".json")[:40] if len(chapters) > 1 else ""
        for block in _exportable(chapter):
            stem = "-".join(re.findall(r"\w+", f"{prefix} {block.name[:80]}".lower(), re.ASCII))
            block.name, number = stem, 1
            while block.name in taken:
                number += 1
                block.name = f"{stem}-{number}"
            taken.add(block.name)


def _not_a_reports(path: Path) -> Refusal:
    return Refusal(f"{path} is not a report's: choose another folder with --files")


def _earlier_files(folder: Path) -> set[str]:
    """What an earlier report wrote here, and so may be removed."""
    if not (folder / _INDEX).exists():
        return set()
    with open(folder / _INDEX, encoding="utf-8", errors="replace", newline="") as file:
        if file.readline().strip() != ",".join(_INDEX_COLUMNS):
            raise _not_a_reports(folder / _INDEX)
        return {row[0] for row in csv.reader(file) if row and _OUR_FILE.fullmatch(row[0])}


def write_exports(chapters: Sequence[Chapter], folder: Path) -> int:
    """Returns how many files there are. Writes none if one would replace somebody else's."""
    files: dict[str, str | bytes] = {}
    index = []
    for chapter in chapters:
        for block in _exportable(chapter):
            forms: dict[str, str | bytes] = (
                {"svg": block.svg, "png": block.png}
                if isinstance(block, Chart)
                else {"csv": block.csv}
            )
            for ending, contents in forms.items():
                files[f"{block.name}.{ending}"] = contents
                index.append([f"{block.name}.{ending}", chapter.title, block.caption])
    earlier = _earlier_files(folder)
    for name in files:
        if name not in earlier and os.path.lexists(folder / name):
            raise _not_a_reports(folder / name)
    folder.mkdir(parents=True, exist_ok=True)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    # First, so that what an interrupted report leaves is known to be ours.
    write_file(folder / _INDEX, format_csv([_INDEX_COLUMNS, *index]))
    for name, contents in files.items():
        write_file(folder / name, contents)
    return len(files)
