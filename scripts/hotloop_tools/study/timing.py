"""Step 2: time every toolchain's library on this node, in fresh processes that take turns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.build import Built, library_path
from hotloop_tools.study.conditions import conditions_of
from hotloop_tools.study.definition import Study
from hotloop_tools.study.earlier import retire_rounds
from hotloop_tools.study.exhaustion import MachineFailure, blame_machine, run_checked
from hotloop_tools.study.failures import Status, last_words
from hotloop_tools.study.folder import Folder, read_record, write_record
from hotloop_tools.study.harness import Session, bench_arguments
from hotloop_tools.study.loading import Loaded
from hotloop_tools.study.rounds import Round, digest_of_timed, read_round, stored_rounds
from hotloop_tools.support.errors import FAILURE_FOUND, REFUSED, SUCCESS, Refusal
from hotloop_tools.support.installation import program
from hotloop_tools.support.programs import Outcome
from hotloop_tools.support.text import say

_PROGRESS = re.compile(r"^\[\d+/\d+\] (.*)\n", re.MULTILINE)
_WARNING = re.compile(r"^hotloop: warning: .*\n", re.MULTILINE)
_REFUSAL = re.compile(r"^hotloop: (?!warning: )(.*)", re.MULTILINE)


def _verdict(
    outcome: Outcome, result: Json | None, benchmarks: Sequence[str]
) -> tuple[Status, str | None]:
    begun = _PROGRESS.findall(outcome.output)
    where = f" in {begun[-1]}" if begun else ""
    if outcome.timed_out:
        return "timeout", f"the run reached the time limit{where}"
    rows = lookup(result, "benchmarks") or []
    names = [row["name"].removesuffix("/manual_time") for row in rows]
    wrong = [
        f"{name}: {row['error_message']}"
        for name, row in zip(names, rows, strict=True)
        if row.get("error_occurred")
    ]
    is_complete = lookup(result, "context", "hotloop", "complete")
    if not is_complete or outcome.returncode != (FAILURE_FOUND if wrong else SUCCESS):
        said = _WARNING.sub("", _PROGRESS.sub("", outcome.output))
        ending = last_words(replace(outcome, stderr=said))
        return "run_crash", f"the run broke off{where}: {ending}"
    if left_out := [name for name in benchmarks if name not in names]:
        return "run_crash", f"the run left out {left_out[0]}"
    return ("wrong_answer", wrong[0]) if wrong else ("ok", None)


@dataclass(frozen=True)
class Timer:
    """Times the builds that succeeded."""

    study: Study
    session: Session
    folder: Folder
    builds: Sequence[Built]
    libraries: Mapping[str, Loaded]

    def _conditions(self, built: Built) -> str:
        return conditions_of(self.session, built.toolchain, self.libraries[built.toolchain.name])

    def _outdated_rounds(self, built: Built) -> list[Path]:
        name, conditions = built.toolchain.name, self._conditions(built)
        files = self.folder.round_files(name)
        rounds = {path: read_round(self.study, built.build, path) for path in files}
        outdated = [path for path, one in rounds.items() if not one or one.conditions != conditions]
        if len(outdated) == len(files):
            self.folder.analyses(name).unlink(missing_ok=True)  # they were measured too
        if outdated and len(outdated) == len(files):
            what = "the node, hotloop, a runtime or its environment"
            if not any(rounds.values()):
                what = "its machine code or what the study asks for"
            say(f"{name}: timing it again, since {what} has changed")
        return outdated

    def retire_outdated_rounds(self) -> None:
        outdated = [path for built in self.builds for path in self._outdated_rounds(built)]
        retire_rounds(self.folder, outdated)

    def _run_round(self, built: Built, number: int, conditions: str) -> Round:
        study, name = self.study, built.toolchain.name
        loaded, timeout = self.libraries[name], study.settings.timeout
        out = library_path(self.folder, name).with_name("round.json")
        out.unlink(missing_ok=True)
        command = [str(program()), *bench_arguments(study.settings), "--out", str(out)]
        outcome = run_checked(command, loaded.environment, study.path.parent, timeout, "dropped")
        # Such as for want of memory or threads, which says nothing of the library.
        if outcome.returncode == REFUSED and (refusal := _REFUSAL.search(outcome.output)):
            raise MachineFailure(f"the benchmarks of {name}", loaded.without_links(refusal[1]))
        result = read_record(out)
        status, message = _verdict(outcome, result, self.session.benchmarks)
        # The loader only warns of a library that it cannot preload, and runs the harness's own.
        version = lookup(result, "context", "hotloop", "machine", "build", "version")
        if result is not None and version != built.build.library_version:
            blame_machine(f"the benchmarks of {name}", loaded.without_links(outcome.output))
            status, message, result = "run_crash", "the harness did not load this library", None
        transcript = outcome.transcript if outcome.failed else _PROGRESS.sub("", outcome.transcript)
        log = f"# round {number}, with LD_PRELOAD={loaded.environment['LD_PRELOAD']}\n{transcript}"
        if message:
            message = loaded.without_links(message)
            log += f"{message}\n"
        timed, log = digest_of_timed(study, built.build), loaded.without_links(log)
        runtimes = [str(path) for path in loaded.own_runtimes]
        return Round(number, timed, conditions, timeout, status, message, log, result, runtimes)

    def _add_round(self, built: Built, number: int, conditions: str) -> Round:
        name = built.toolchain.name
        say(f"round {number} of {self.study.settings.rounds}: {name}")
        result = self._run_round(built, number, conditions)
        if self._conditions(built) != conditions:
            raise Refusal(f"hotloop or a runtime of {name} changed during the study: run it again")
        if self.folder.round(name, number).exists():  # on a file system without locks
            raise Refusal(f"another study is running in {self.folder.root}")
        write_record(self.folder.round(name, number), asdict(result))
        if result.message:
            say(f"{name}: {result.status}: {result.message}")
        return result

    def run_lacking_rounds(self) -> dict[str, str]:
        """Returns, by toolchain, why this machine could not run them all."""
        builds = {built.toolchain.name: built for built in self.builds}
        conditions = {name: self._conditions(built) for name, built in builds.items()}
        done = {
            name: stored_rounds(self.study, self.folder, name, built.build)
            for name, built in builds.items()
        }
        names = list(builds)
        stalled = {}
        for number in range(1, self.study.settings.rounds + 1):
            # Each round starts with the next toolchain, so that none always follows the same pause.
            first = (number - 1) % max(len(names), 1)
            for name in [*names[first:], *names[:first]]:
                is_done = any(one.number == number or one.ends_toolchain for one in done[name])
                if is_done or name in stalled:
                    continue
                try:
                    done[name].append(self._add_round(builds[name], number, conditions[name]))
                except MachineFailure as failure:
                    stalled[name] = str(failure)
                    say(f"{name}: pending: {failure}")
        return stalled
