"""Step 3: what is found out once the times are taken, each build's validation first."""

from hotloop_tools.study.analyses import analyse_cells
from hotloop_tools.study.checks import stored_checks
from hotloop_tools.study.contestant import Contestant
from hotloop_tools.study.distances import measure_distances
from hotloop_tools.study.exhaustion import MachineFailure
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import digest
from hotloop_tools.study.rounds import stored_rounds
from hotloop_tools.study.rows import gather_cells
from hotloop_tools.study.timing import Timer
from hotloop_tools.study.validation import run_suite, suite_flags
from hotloop_tools.support.text import say


class Inquiry:
    def __init__(self, timer: Timer) -> None:
        self.timer, self.study, self.session = timer, timer.study, timer.session
        self.checks, self.statuses, self.runnable = {}, {}, []
        for name, one in timer.contestants.items():
            build = one.built.build
            rounds = stored_rounds(self.study, timer.folder, name, build)
            self.checks[name] = checks = stored_checks(timer.folder, name, build)
            cells = gather_cells(self.study, self.session, build, rounds, checks)
            self.statuses[name] = {benchmark: cell.status for benchmark, cell in cells.items()}
            if name not in timer.stalled and not any(each.ends_toolchain for each in rounds):
                self.runnable.append(one)

    def _with_status(self, one: Contestant, *statuses: str) -> list[str]:
        return [name for name, status in self.statuses[one.name].items() if status in statuses]

    def _validate(self, one: Contestant) -> None:
        checks, settings = self.checks[one.name], self.study.settings
        subject = digest(
            settings.threads,
            settings.precisions,
            self.session.ours("kernel"),
            self.session.ours("variant"),
        )
        if checks.suite and checks.suite_of == subject:
            return
        checks.suite = None
        checks.store(self.timer.folder, one.name)
        try:
            if runs := list(suite_flags(self.study, self.session, one)):
                say(f"validating {one.name}")
            checks.suite, checks.suite_of = run_suite(self.study, one, runs), subject
        except Failure as failure:
            whole = dict.fromkeys(["kernel", "variant", "precision", "case"], "all")
            failures = [whole | {"message": one.loaded.without_links(failure.message)}]
            checks.suite, checks.suite_of = {"passed": 0, "failed": 1, "failures": failures}, ""
        checks.store(self.timer.folder, one.name)

    def _measure_distances(self, base: Contestant) -> None:
        others = [one for one in self.runnable if one is not base]
        identity = digest(base.built.build.key, base.conditions)
        for checks in (self.checks[one.name] for one in others):
            if (checks.ulps_from, checks.baseline) != (identity, base.name):
                checks.ulps, checks.ulps_from, checks.baseline = {}, identity, base.name
        for benchmark in self._with_status(base, "ok"):
            lacking = [
                one
                for one in others
                if benchmark in self._with_status(one, "ok", "wrong_answer")
                and benchmark not in self.checks[one.name].ulps
            ]
            found = (
                measure_distances(self.study, self.session, base, benchmark, lacking)
                if lacking
                else {}
            )
            for name, ulps in found.items():
                self.checks[name].ulps[benchmark] = ulps
        for one in others:
            self.checks[one.name].store(self.timer.folder, one.name)

    def _analyse(self, one: Contestant) -> None:
        if self.study.settings.loops:
            timed = self._with_status(one, "ok")
            analyse_cells(self.study, self.session, self.timer.folder, one, timed)

    def complete(self) -> bool:
        """False if this machine could not do all of it."""
        base = [one for one in self.runnable if one.name == self.timer.baseline]
        is_whole = True
        for step, contestants in (
            (self._validate, self.runnable),
            (self._measure_distances, base),
            (self._analyse, self.runnable),
        ):
            for one in contestants:
                try:
                    step(one)
                except MachineFailure as failure:
                    say(str(failure))
                    is_whole = False
        return is_whole
