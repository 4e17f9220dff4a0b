"""Has the hotloop program run one round: drivers/commands/internal.cpp has the other side."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from hotloop_tools.results.documents import Json
from hotloop_tools.study.definition import Study
from hotloop_tools.study.exhaustion import MachineFailure, blame_machine
from hotloop_tools.study.failures import Status, last_words
from hotloop_tools.study.harness import Session, bench_arguments, harness_environment
from hotloop_tools.study.rounds import status_of_failure
from hotloop_tools.support.installation import program
from hotloop_tools.support.programs import run


@dataclass(frozen=True)
class Entrant:
    environment: Mapping[str, str]  # which preloads its library
    version: str  # that the library must have
    modules: Mapping[str, str]  # the file of each of the users' kernels and variants
    benchmarks: Sequence[str]
    wants_context: bool


@dataclass(frozen=True)
class Answer:
    rows: list[Json]
    output: str
    context: Json | None = None
    failure: Json | None = None  # of loading the library

    def verdict(self, toolchain: str) -> tuple[Status, str | None]:
        """Raises MachineFailure for one that says nothing of the library."""
        failures = [(self.failure["kind"], self.failure["message"])] if self.failure else []
        failures += [
            (row["failure"], f"{row['name'].removesuffix('/manual_time')}: {row['error_message']}")
            for row in self.rows
            if row.get("error_occurred")
        ]
        for kind, message in failures:
            if kind == "cannot_run":
                raise MachineFailure(f"the benchmarks of {toolchain}", message)
            if kind == "crash":
                blame_machine(f"the benchmarks of {toolchain}", message)
        return (status_of_failure(failures[0][0]), failures[0][1]) if failures else ("ok", None)


def _cast(problems: Sequence[Json], **rest: object) -> str:
    return json.dumps({"problems": problems, **rest}, ensure_ascii=False)


def solo_command(
    study: Study, session: Session, modules: Mapping[str, str], benchmark: str
) -> list[str]:
    """Runs it untimed, in the command's own process: for ever, or once with --answer FOLDER."""
    toolchain = asdict(Entrant({}, "", modules, [benchmark], wants_context=False))
    cast = _cast(session.problems_of(benchmark), toolchain=toolchain)
    return [str(program()), "internal-solo", *bench_arguments(study.settings)[1:], "--cast", cast]


def run_round(study: Study, session: Session, entrants: Sequence[Entrant]) -> list[Answer]:
    """Raises MachineFailure: no toolchain's code runs in the program itself."""
    settings = study.settings
    flags = [*bench_arguments(settings)[1:], f"--timeout={settings.timeout}"]
    outcome = run(
        [program(), "internal-round", *flags],
        _cast(session.problems, toolchains=[asdict(one) for one in entrants]),
        environment=harness_environment(os.environ),
        folder=study.path.parent,
    )
    if outcome.failed:
        raise MachineFailure("a round", re.sub(".*hotloop: ", "", last_words(outcome)))
    return [Answer(**one) for one in json.loads(outcome.stdout)]
