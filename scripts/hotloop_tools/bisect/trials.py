"""Builds toolchains for a search, and tells whether each shows the bad one's symptom."""

import math
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from hotloop_tools.compare.paired import Strata, undisturbed_seconds
from hotloop_tools.results.documents import Json
from hotloop_tools.study.build import build_toolchain
from hotloop_tools.study.built import Built
from hotloop_tools.study.checks import Checks, obstacles
from hotloop_tools.study.contestant import Contestant, entered
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.engine import Answer, run_round
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session, user_of
from hotloop_tools.study.validation import check_calls, run_suite
from hotloop_tools.study.workshop import Detour
from hotloop_tools.support.errors import Refusal

SLOWER = "slower"
# A build is slow if it has most of the bad one's loss, and mended if it has little of it.
MOST_OF_THE_LOSS, LITTLE_OF_THE_LOSS = 0.7, 0.3
VERDICT_WORDS = {True: "bad", False: "good", None: "fails in another way"}
_RISK = 0.02  # of each timed trial. The answer is confirmed by fresh ones
_LEAST_ROUNDS, _MOST_ROUNDS = 4, 64


@dataclass(frozen=True)
class Symptom:
    kind: str  # slower, or a toolchain's status
    benchmark: str
    message: str
    case: Json | None = None  # of the validation, if only that shows it


def narrowed(study: Study, session: Session, benchmark: str) -> tuple[Study, Session]:
    """To what it takes to build and run one benchmark."""
    code = [one for one in study.user_code if one.name == user_of(benchmark)]
    return replace(study, user_code=code), replace(session, benchmarks=[benchmark])


class Trials:
    def __init__(
        self, study: Study, session: Session, folder: Folder, jobs: int, symptom: Symptom
    ) -> None:
        self.study, self.session = narrowed(study, session, symptom.benchmark)
        self.study = replace(self.study, reduce=None)
        self.folder, self.jobs, self.symptom = folder, jobs, symptom
        self.ends: list[Contestant] = []  # the good and the bad one, if they are timed
        self.count = 0
        self._by_code: dict[tuple[str | None, float], bool | None] = {}

    def build(self, toolchain: Toolchain, name: str, detour: Detour | None = None) -> Built:
        shutil.rmtree(self.folder.build(name), ignore_errors=True)
        named, detour = replace(toolchain, name=name), detour or (lambda _unit, _by, same: same)
        built = build_toolchain(
            self.study, named, self.session, self.folder, self.jobs, detour=detour
        )
        if built.build.status == "pending":
            raise Refusal(str(built.build.message))
        return built

    @contextmanager
    def between(self, good: Toolchain, bad: Toolchain) -> Iterator[None]:
        """A slow build is measured against both, in the same turns."""
        with ExitStack() as stack:
            for name, toolchain in (("good", good), ("bad", bad)) * (self.symptom.kind == SLOWER):
                self.ends.append(
                    stack.enter_context(entered(self.study, self.build(toolchain, name)))
                )
            yield

    def _round(self, number: int, contestants: Sequence[Contestant]) -> list[Answer]:
        with ExitStack() as files:
            entrants = [
                replace(
                    one.entrant(one.offset(number), self.session.benchmarks, files),
                    wants_context=False,
                )
                for one in contestants
            ]
            return run_round(self.study, self.session, entrants)

    def _failure(self, trial: Contestant) -> str:
        """The status that the symptom's own check gives it."""
        if case := self.symptom.case:
            user = user_of(self.symptom.benchmark)
            who = (
                f"--user-variant={trial.built.modules[user]}"
                if user
                else f"--variant={case['variant']}"
            )
            flags = [who, *(f"--{key}={case[key]}" for key in ("kernel", "precision", "case"))]
            return (
                "wrong_answer"
                if run_suite(self.study, trial, [(user or "", flags)])["failed"]
                else "ok"
            )
        for status, _ in filter(None, check_calls(self.study, self.session, trial).values()):
            return status
        return self._round(1, [trial])[0].verdict(trial.name)[0]

    def _is_slow(self, trial: Contestant, share: float) -> bool | None:
        """Whether it has more than that share of the loss, over the placements of its code."""
        contestants, excesses = [*self.ends, trial], []
        offsets = max(one.built.build.code_offsets for one in contestants)
        for number in range(1, _MOST_ROUNDS + 1):
            answers = self._round(number, contestants)
            if any(answer.verdict(trial.name)[0] != "ok" for answer in answers):
                return None
            times = [time for one in answers if (time := undisturbed_seconds(one.rows))]
            if len(times) == len(answers):
                good, bad, own = map(math.log, times)
                excesses.append((number, own - good - share * (bad - good)))
            strata = Strata.of(excesses, offsets)
            if len(excesses) >= _LEAST_ROUNDS and abs(strata.mean) > strata.margin(_RISK):
                break
        if not excesses:
            raise Refusal("other work disturbed every round: try again on a quieter machine")
        return strata.mean > 0

    def _judge(self, built: Built, share: float) -> bool | None:
        barred = obstacles(self.session, built.build, Checks(built.build.key))
        status: str = next((one.status for one in barred.values()), "ok")
        if status == "ok" and self.symptom.kind in (SLOWER, "wrong_answer", "run_crash", "timeout"):
            with entered(self.study, built) as trial:
                try:
                    if self.symptom.kind == SLOWER:
                        return self._is_slow(trial, share)
                    status = self._failure(trial)
                except Failure as failure:
                    status = failure.status
        return True if status == self.symptom.kind else False if status == "ok" else None

    def shows_symptom(
        self,
        toolchain: Toolchain,
        detour: Detour | None = None,
        *,
        share: float = MOST_OF_THE_LOSS,
        afresh: bool = False,
    ) -> bool | None:
        """None if it fails in another way. Unless `afresh`, known machine code is not run again."""
        self.count += 1
        built = self.build(toolchain, "trial", detour)
        key = built.build.machine_code, share
        if built.build.status != "ok":
            return self._judge(built, share)
        if afresh or key not in self._by_code:
            self._by_code[key] = self._judge(built, share)
        return self._by_code[key]
