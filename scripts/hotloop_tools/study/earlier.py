"""No timing is ever deleted. Before one leaves the study, it is set aside in work/earlier/.

Each numbered folder there is a copy of the published study as it stood, with a result of its own,
NAME@ROUND.json, for any round that was never published.
"""

import itertools
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.folder import Folder, read_record
from hotloop_tools.support.files import to_json, write_file
from hotloop_tools.support.text import say

Timing = tuple[str, int, float]  # a row's name, iterations and time


def _timings(results: Iterable[Json | None]) -> set[Timing]:
    return {
        (row["name"], row["iterations"], row["real_time"])
        for result in results
        for row in lookup(result, "benchmarks") or ()
        if row.get("run_type") == "iteration" and row.get("real_time")
    }


def _result_of_round(path: Path) -> Json | None:
    return (read_record(path) or {}).get("result")


def _published(folder: Folder, names: Iterable[str]) -> set[Timing]:
    return _timings(read_record(folder.result(name)) for name in names)


def _not_set_aside(folder: Folder, timings: set[Timing]) -> set[Timing]:
    files = folder.earlier.glob("[0-9]*/*.json") if timings else ()
    return timings - _timings(map(read_record, files))


def _copy_published(folder: Folder, names: Iterable[str], target: Path) -> None:
    for path in [folder.summary, *(one for name in names for one in folder.published_paths(name))]:
        for file in filter(Path.is_file, [path, *path.rglob("*")]):
            copy = target / file.relative_to(folder.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_file(copy, file.read_bytes())


def _set_aside(folder: Folder, names: Iterable[str], rounds: Mapping[str, Json | None]) -> None:
    """The folder gets its number only once it is whole."""
    folder.earlier.mkdir(exist_ok=True)
    places = (folder.earlier / str(number) for number in itertools.count(1))
    place = next(place for place in places if not place.exists())
    with tempfile.TemporaryDirectory(dir=folder.earlier, prefix=".") as scratch:
        copy = Path(scratch, "study")
        copy.mkdir()
        _copy_published(folder, names, copy)
        for file, result in rounds.items():
            write_file(copy / file, to_json(result))
        shutil.move(copy, place)
    say(f"the earlier timings are kept in {place}")


def has_timings(folder: Folder) -> bool:
    return any(_timings([_result_of_round(path)]) for path in folder.rounds.glob("*/*.json"))


def retire_rounds(folder: Folder, paths: Sequence[Path]) -> None:
    """Takes these records out of the study."""
    results = {f"{path.parent.name}@{path.name}": _result_of_round(path) for path in paths}
    if leaving := _not_set_aside(folder, _timings(results.values())):
        names = folder.published_names()
        unseen = leaving - _published(folder, names)
        _set_aside(
            folder, names, {k: one for k, one in results.items() if _timings([one]) & unseen}
        )
    for path in paths:
        path.unlink()


def keep_published(folder: Folder, names: Sequence[str], successors: Iterable[Json]) -> None:
    """Comes before these toolchains' published results are removed, or replaced by others."""
    if _not_set_aside(folder, _published(folder, names) - _timings(successors)):
        _set_aside(folder, names, {})
