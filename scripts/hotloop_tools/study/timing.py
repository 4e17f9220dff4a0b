"""Step 2: time the toolchains' libraries by turns on this node, until every verdict is settled."""

import secrets
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path

from hotloop_tools.compare.paired import undisturbed_seconds
from hotloop_tools.compare.statistics import CONFIDENCE
from hotloop_tools.results.units import counted
from hotloop_tools.study.checks import obstacles, stored_checks
from hotloop_tools.study.conditions import conditions_of
from hotloop_tools.study.contestant import Contestant
from hotloop_tools.study.definition import Study
from hotloop_tools.study.earlier import retire_rounds
from hotloop_tools.study.engine import Answer, run_round
from hotloop_tools.study.exhaustion import MachineFailure
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder, digest, write_record
from hotloop_tools.study.harness import Session
from hotloop_tools.study.rounds import Round, digest_of_timed, read_round, stored_rounds
from hotloop_tools.study.settling import Aim, Entries, Evidence, choose_baseline, next_entries
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.text import say

_SECONDS_BETWEEN_LINES = 10  # of progress, while the same toolchains run


class Timer:
    def __init__(
        self,
        study: Study,
        session: Session,
        folder: Folder,
        contestants: Sequence[Contestant],
        allowed: float | None,
        jobs: int,
    ) -> None:
        """`allowed` is the share of more time that --fail-on-regression allows."""
        self.study, self.session, self.folder, self.jobs = study, session, folder, jobs
        self.contestants = {contestant.name: contestant for contestant in contestants}
        for contestant in contestants:
            contestant.conditions = self._conditions(contestant)
        self.lineup = digest(sorted((one.name, one.built.build.key) for one in contestants))
        comparisons = max((len(contestants) - 1) * len(session.benchmarks), 1)
        settings = study.settings
        risk = (1 - CONFIDENCE) / comparisons
        self.aim = Aim(settings.rounds, settings.resolution_share, allowed, risk)
        self.seconds_by_turns: dict[str, float] = {}
        self.stalled: dict[str, str] = {}
        self._last_progress = "", 0.0

    def _conditions(self, contestant: Contestant) -> str:
        return conditions_of(self.session, contestant.built.toolchain, contestant.loaded)

    def _outdated_rounds(self, contestant: Contestant) -> list[Path]:
        name, files = contestant.name, self.folder.round_files(contestant.name)
        rounds = {path: read_round(self.study, contestant.built.build, path) for path in files}
        outdated = [
            path
            for path, one in rounds.items()
            if not one or one.conditions != contestant.conditions
        ]
        if len(outdated) == len(files):
            self.folder.analyses(name).unlink(missing_ok=True)  # they were measured too
        if outdated and len(outdated) == len(files):
            what = "the node, hotloop, a runtime or its environment"
            if not any(rounds.values()):
                what = "its machine code or what the study asks for"
            say(f"{name}: timing it again, since {what} has changed")
        return outdated

    def retire_outdated_rounds(self) -> None:
        outdated = [
            path for one in self.contestants.values() for path in self._outdated_rounds(one)
        ]
        retire_rounds(self.folder, outdated)

    def _note(self, contestant: Contestant, one: Round) -> None:
        for benchmark, cell in contestant.cells.items():
            cell.add(benchmark, one)
        if one.lineup == self.lineup:
            self.seconds_by_turns[one.turns] = one.seconds

    @property
    def baseline(self) -> str:
        sound = {
            name: sum(not cell.has_failed for cell in contestant.cells.values())
            for name, contestant in self.contestants.items()
        }
        return choose_baseline(sound, self.study.baseline)

    def _plan(self) -> tuple[Contestant | None, dict[str, Entries]]:
        """The baseline, unless it cannot run, and the entries of each benchmark that has any."""
        contestants, benchmarks, name = self.contestants, self.session.benchmarks, self.baseline
        base = None if name in self.stalled else contestants.get(name)
        twins = [
            one.name
            for one in contestants.values()
            if base
            and one is not base
            and one.built.build.machine_code == base.built.build.machine_code
            and one.conditions == base.conditions
        ]
        has_budget = sum(self.seconds_by_turns.values()) < self.study.budget(len(benchmarks))
        present = [one for one in contestants.values() if one.name not in self.stalled]
        entries = {
            benchmark: next_entries(
                {one.name: one.cells[benchmark] for one in present},
                name,
                twins,
                self.aim,
                has_budget,
            )
            for benchmark in benchmarks
        }
        return base, {benchmark: one for benchmark, one in entries.items() if one.toolchains}

    def _store(self, contestant: Contestant, one: Round) -> None:
        name = contestant.name
        if self._conditions(contestant) != contestant.conditions:
            raise Refusal(f"hotloop or a runtime of {name} changed during the study: run it again")
        if self.folder.round(name, one.number).exists():  # on a file system without locks
            raise Refusal(f"another study is running in {self.folder.root}")
        write_record(self.folder.round(name, one.number), asdict(one))
        self._note(contestant, one)
        if one.message:
            say(f"{name}: {one.status}: {one.message}")

    def _own_record(self, contestant: Contestant, shared: Round) -> Round:
        return replace(
            shared,
            subject=digest_of_timed(self.study, contestant.built.build),
            conditions=contestant.conditions,
            runtimes=[str(path) for path in contestant.loaded.own_runtimes],
        )

    def _stall(self, contestant: Contestant, failure: MachineFailure) -> None:
        self.stalled[contestant.name] = contestant.loaded.without_links(str(failure))
        say(f"{contestant.name}: pending: {self.stalled[contestant.name]}")

    def _link(self, wanted: Sequence[tuple[Contestant, int]], blank: Round) -> bool:
        """Each toolchain at an offset. False if any could not be linked."""
        with ThreadPoolExecutor(self.jobs) as pool:
            links = {(one.name, at): (one, at) for one, at in wanted}.values()
            jobs = [(one, pool.submit(one.link_at, at)) for one, at in links]
        failed = {one.name: (one, error) for one, job in jobs if (error := job.exception())}
        for contestant, error in failed.values():
            if isinstance(error, MachineFailure):
                self._stall(contestant, error)
            elif isinstance(error, Failure):
                message = error.message
                record = replace(blank, status=error.status, message=message, log=f"{message}\n")
                self._store(contestant, self._own_record(contestant, record))
            else:
                raise error
        return not failed

    def _keep(self, contestant: Contestant, answer: Answer, shared: Round) -> None:
        try:
            status, message = answer.verdict(contestant.name)
        except MachineFailure as failure:
            return self._stall(contestant, failure)
        contestant.context = contestant.context or answer.context
        clean = contestant.loaded.without_links
        marks = {
            "turns": shared.turns,
            "code_offset": contestant.offset(shared.number),
            "code_offsets": contestant.built.build.code_offsets,
        }
        rows = [row | marks for row in answer.rows]
        for row in filter(lambda row: row.get("error_occurred"), rows):
            row["error_message"] = clean(row["error_message"])
        said = "".join(f"{line}\n" for line in [*answer.output.splitlines(), message] if line)
        record = replace(
            self._own_record(contestant, shared),
            status=status,
            message=message and clean(message),
            log=clean(f"# round {shared.number}\n{said}") if said else "",
            result=contestant.context and {"context": contestant.context, "benchmarks": rows},
            turns="" if answer.failure else shared.turns,
        )
        self._store(contestant, record)

    def _show_progress(self, number: int, entries: str) -> None:
        last_entries, last_time = self._last_progress
        if entries != last_entries or time.monotonic() - last_time > _SECONDS_BETWEEN_LINES:
            say(f"round {number}, {entries}")
            self._last_progress = entries, time.monotonic()

    def _run_round(self, number: int, base: Contestant | None, plan: Mapping[str, Entries]) -> None:
        benchmarks = defaultdict(list)
        for benchmark, entries in plan.items():
            for name in entries.toolchains:
                benchmarks[name].append(benchmark)
        contestants = [one for one in self.contestants.values() if one.name in benchmarks]
        anchored = [benchmark for benchmark, entries in plan.items() if entries.with_anchor]
        anchor = base if anchored else None
        shared = Round(number, "", "", self.study.settings.timeout, "ok", None, "", None)
        placed = [(one, one.offset(number)) for one in contestants]
        if not self._link(placed + ([(anchor, 0)] if anchor else []), shared):
            return
        self._show_progress(number, f"{counted(len(plan), 'benchmark')}: {' '.join(benchmarks)}")
        with ExitStack() as files:
            entrants = [one.entrant(at, benchmarks[one.name], files) for one, at in placed]
            if anchor:
                entrants.append(replace(anchor.entrant(0, anchored, files), wants_context=False))
            start = time.monotonic()
            answers = run_round(self.study, self.session, entrants)
            seconds = time.monotonic() - start
        shared = replace(shared, turns=secrets.token_hex(5), seconds=seconds, lineup=self.lineup)
        if anchor:
            own = answers[contestants.index(anchor)]
            shared = replace(
                shared,
                anchor=anchor.built.build.key,
                anchor_seconds=_times_of_anchor(answers.pop(), own),
            )
        for contestant, answer in zip(contestants, answers, strict=True):
            self._keep(contestant, answer, shared)

    def run_lacking_rounds(self) -> dict[str, str]:
        """Returns, by toolchain, why this machine could not run them all."""
        for contestant in self.contestants.values():
            name, build = contestant.name, contestant.built.build
            barred = obstacles(self.session, build, stored_checks(self.folder, name, build))
            contestant.cells = {
                benchmark: Evidence(build.code_offsets, has_failed=benchmark in barred)
                for benchmark in self.session.benchmarks
            }
            for one in stored_rounds(self.study, self.folder, name, build):
                self._note(contestant, one)
        files = (path for name in self.contestants for path in self.folder.round_files(name))
        number = max((int(path.stem) for path in files), default=0)
        while self.contestants and (plan := self._plan())[1]:
            number += 1
            self._run_round(number, *plan)
        return self.stalled


def _times_of_anchor(anchor: Answer, baseline: Answer) -> dict[str, float]:
    """The anchor is the baseline's code, so its failures are added to the baseline's rows."""
    by_name = defaultdict(list)
    for row in anchor.rows:
        by_name[row["name"].removesuffix("/manual_time")].append(row)
    seconds = {}
    for benchmark, rows in by_name.items():
        if rows[0].get("error_occurred"):
            baseline.rows.extend(rows[:1] if not baseline.failure else [])
        elif time_of_call := undisturbed_seconds(rows):
            seconds[benchmark] = time_of_call
    return seconds
