"""Step 2: time every toolchain's library on this node, in fresh processes that take turns."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study import processes
from hotloop_tools.study.build import Built, library_path
from hotloop_tools.study.builder import Build
from hotloop_tools.study.definition import Study
from hotloop_tools.study.failures import Status, last_words
from hotloop_tools.study.folder import (
    Folder,
    digest,
    digest_of_file,
    from_record,
    read_record,
    write_record,
)
from hotloop_tools.study.harness import Session, bench_arguments
from hotloop_tools.study.loading import Loaded
from hotloop_tools.support.installation import program

_PROGRESS = re.compile(r"^\[\d+/\d+\] (.*)\n", re.MULTILINE)
_WARNING = re.compile(r"^hotloop: warning: .*\n", re.MULTILINE)


@dataclass(frozen=True)
class Round:
    number: int
    subject: str  # a digest of the build and the benchmarks
    conditions: str  # a digest of the node, the harness and OpenMP's settings
    timeout: float
    status: Status
    message: str | None
    log: str
    result: Json | None  # as far as the harness got

    @property
    def ends_toolchain(self) -> bool:
        """A wrong answer does not, since the other benchmarks are still worth timing."""
        return self.status in ("run_crash", "timeout")


def _subject(study: Study, build: Build) -> str:
    return digest(build.key, bench_arguments(study.settings))


def stored_rounds(study: Study, folder: Folder, name: str, build: Build) -> list[Round]:
    """From the first, up to one that is absent, out of date, or the toolchain's last."""
    rounds: list[Round] = []
    while len(rounds) < study.settings.rounds and not (rounds and rounds[-1].ends_toolchain):
        stored = from_record(Round, read_record(folder.round(name, len(rounds) + 1)))
        if stored is None or stored.subject != _subject(study, build):
            break
        if stored.status == "timeout" and stored.timeout < study.settings.timeout:
            break
        rounds.append(stored)
    return rounds


def are_all_rounds(study: Study, rounds: Sequence[Round]) -> bool:
    return len(rounds) == study.settings.rounds or any(one.ends_toolchain for one in rounds)


def _conditions(session: Session, built: Built) -> str:
    steering = re.compile(r"(OMP|GOMP|KMP|HWLOC)_(?!NUM_THREADS)")
    variables = {name: value for name, value in built.environment.items() if steering.match(name)}
    return digest(session.node, digest_of_file(program()), variables)


def _verdict(outcome: processes.Outcome, result: Json | None) -> tuple[Status, str | None]:
    begun = _PROGRESS.findall(outcome.output)
    where = f" in {begun[-1]}" if begun else ""
    if outcome.timed_out:
        return "timeout", f"the run reached the time limit{where}"
    if (
        result is None
        or not lookup(result, "context", "hotloop", "complete")
        or outcome.status not in (0, 1)
    ):
        said = _WARNING.sub("", _PROGRESS.sub("", outcome.output))
        ending = last_words(processes.Outcome(outcome.command, outcome.status, said))
        return "run_crash", f"the run broke off{where}: {ending}"
    for row in result["benchmarks"]:
        if row.get("error_occurred"):
            name = row["name"].removesuffix("/manual_time")
            return "wrong_answer", f"{name}: {row['error_message']}"
    return "ok", None


def _run_round(
    study: Study, folder: Folder, built: Built, loaded: Loaded, number: int, conditions: str
) -> Round:
    out = library_path(folder, built.toolchain.name).with_name("round.json")
    out.unlink(missing_ok=True)
    command = [str(program()), *bench_arguments(study.settings), "--out", str(out)]
    timeout = study.settings.timeout
    outcome = processes.run(
        command, loaded.environment, study.path.parent, timeout, errors_only=True
    )
    result = read_record(out)
    status, message = _verdict(outcome, result)
    # The loader only warns of a library that it cannot preload, and then runs the harness's own.
    version = lookup(result, "context", "hotloop", "machine", "build", "version")
    if result is not None and version != built.build.library_version:
        status, message, result = "run_crash", "the harness did not load this library", None
    transcript = outcome.transcript if outcome.failed else _PROGRESS.sub("", outcome.transcript)
    log = f"# round {number}, with LD_PRELOAD={loaded.environment['LD_PRELOAD']}\n{transcript}"
    if message:
        message = loaded.without_links(message)
        log += f"{message}\n"
    subject = _subject(study, built.build)
    return Round(
        number, subject, conditions, timeout, status, message, loaded.without_links(log), result
    )


def time_toolchains(
    study: Study,
    session: Session,
    folder: Folder,
    builds: Sequence[Built],
    libraries: Mapping[str, Loaded],
    say: Callable[[str], None],
) -> None:
    """Runs the rounds that are still lacking, for builds that succeeded."""
    conditions = {built.toolchain.name: _conditions(session, built) for built in builds}
    done = {}
    for built in builds:
        name = built.toolchain.name
        rounds = stored_rounds(study, folder, name, built.build)
        if any(one.conditions != conditions[name] for one in rounds):
            say(f"{name}: timing it again, since the node, harness or OpenMP settings have changed")
            rounds = []
        for path in (folder.rounds / name).glob("[0-9]*.json"):
            record = read_record(path) or {}
            if record.get("conditions") != conditions[name]:
                path.unlink()
        done[name] = rounds

    for number in range(1, study.settings.rounds + 1):
        # Each round starts with the next toolchain, so that none always follows the same pause.
        first = (number - 1) % max(len(builds), 1)
        for built in [*builds[first:], *builds[:first]]:
            name = built.toolchain.name
            if len(done[name]) >= number or are_all_rounds(study, done[name]):
                continue
            say(f"round {number} of {study.settings.rounds}: {name}")
            result = _run_round(study, folder, built, libraries[name], number, conditions[name])
            write_record(folder.round(name, number), asdict(result))
            done[name].append(result)
            if result.message:
                say(f"{name}: {result.status}: {result.message}")
