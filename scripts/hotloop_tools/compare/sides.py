"""What the arguments of `compare` stand for: results, and the folders of studies."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hotloop_tools.compare.comparison import Side
from hotloop_tools.results.documents import check_format_version, read_document, reading
from hotloop_tools.results.runs import Run, load_run
from hotloop_tools.support.errors import Refusal

_SUMMARY = "study.json"


def _of_files(argument: str) -> Side:
    names = [argument] if Path(argument).exists() else argument.split(",")
    paths = [Path(name) for name in names if name]
    if not paths:
        raise Refusal(f"'{argument}' names no file")
    if len({path.resolve() for path in paths}) < len(paths):
        raise Refusal(f"{argument} names a file twice, but each must be a run of its own")
    runs = [load_run(path) for path in paths]
    for run in runs:
        if not run.benchmarks and not run.skipped:
            cause = "its filter matched none" if run.complete else "the run did not finish"
            raise Refusal(f"{run.path} has no benchmark: perhaps {cause}")
    return Side(argument, runs)


def sides_of_study(folder: Path) -> list[Side]:
    """A side for each toolchain, from the baseline on."""
    path = folder / _SUMMARY
    if not path.is_file():
        raise Refusal(f"{folder} is not a study's folder, for it has no {_SUMMARY}")
    summary = read_document(path)
    check_format_version(path, summary)
    with reading(path):
        toolchains = sorted(summary["toolchains"], key=lambda t: t["name"] != summary["baseline"])
        return [Side(one["name"], [load_run(folder / one["results"])]) for one in toolchains]


def _as_one(label: str, toolchains: Sequence[Side]) -> Side:
    """Each benchmark's name begins with its toolchain's."""

    def renamed(toolchain: str, run: Run) -> Run:
        benchmarks = {
            f"{toolchain}/{key}": replace(one, name=f"{toolchain}/{one.name}")
            for key, one in run.benchmarks.items()
        }
        return replace(run, benchmarks=benchmarks)

    runs = [renamed(side.label, side.runs[0]) for side in toolchains]
    whole = {key: one for run in runs for key, one in run.benchmarks.items()}
    first = next((run for run in runs if not run.complete), runs[0])
    context = first.context | {"hotloop": first.ours | {"study": None}}
    return Side(label, [replace(first, context=context, benchmarks=whole)])


def load_sides(arguments: Sequence[str]) -> list[Side]:
    """The base first. Among several studies, each toolchain is set beside its namesake."""
    are_folders = [Path(argument).is_dir() for argument in arguments]
    if len(arguments) > 1 and all(are_folders):
        return [_as_one(argument, sides_of_study(Path(argument))) for argument in arguments]
    sides = []
    for argument, is_folder in zip(arguments, are_folders, strict=True):
        sides += sides_of_study(Path(argument)) if is_folder else [_of_files(argument)]
    if len(sides) < 2:
        what = "has only one toolchain" if are_folders[0] else "is only one result"
        raise Refusal(f"{arguments[0]} {what}: name another to compare with it")
    return sides
