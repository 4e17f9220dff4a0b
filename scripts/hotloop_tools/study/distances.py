"""How far each toolchain's answers are from the baseline's."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from hotloop_tools.study.contestant import Contestant
from hotloop_tools.study.definition import Study
from hotloop_tools.study.harness import Session
from hotloop_tools.support.numerics import import_without_threads


def _units_apart(base: Path, other: Path) -> int | None:
    numpy = import_without_threads("numpy")
    units_apart = import_without_threads("hotloop_tools.user_code.tolerance").units_apart
    outputs = (
        (numpy.fromfile(folder / file.name, file.suffix[1:]) for folder in (base, other))
        for file in base.iterdir()
    )
    return max((units_apart(*pair) for pair in outputs), default=None)


def measure_distances(
    study: Study, session: Session, base: Contestant, benchmark: str, others: Sequence[Contestant]
) -> Mapping[str, int | None]:
    """By toolchain, in units in the last place. None where there is no answer."""
    distances: dict[str, int | None] = dict.fromkeys(one.name for one in others)
    with tempfile.TemporaryDirectory(prefix="placed-", dir=base.built.place) as scratch:
        (first := Path(scratch, "base")).mkdir()
        (second := Path(scratch, "other")).mkdir()
        if not base.answer(study, session, benchmark, first).failed:
            for one in others:
                if not one.answer(study, session, benchmark, second).failed:
                    distances[one.name] = _units_apart(first, second)
    return distances
