"""Finds the fewest flags that turn the good toolchain into the bad one."""

from collections.abc import Sequence
from dataclasses import dataclass

from hotloop_tools.bisect.changes import Change, Way
from hotloop_tools.bisect.search import fewest
from hotloop_tools.bisect.trials import LITTLE_OF_THE_LOSS, MOST_OF_THE_LOSS, VERDICT_WORDS, Trials
from hotloop_tools.bisect.umbrellas import parts_of
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.definition import Toolchain
from hotloop_tools.support.text import say


@dataclass(frozen=True)
class Blame:
    changes: list[Change]  # none, if the good flags are as bad with that compiler
    causes_it: bool  # the good flags show the symptom with them
    cures_it: bool | None  # the bad flags do not without them; None if they fail otherwise


def _in_words(changes: Sequence[Change]) -> str:
    words = [str(one) if one.added else f"without {one}" for one in changes]
    listed = words if len(words) < 5 else [*words[:2], f"and {len(words) - 2} more"]
    return " ".join(listed) or "the good flags"


class FlagSearch:
    def __init__(self, way: Way, trials: Trials, compiler: Compiler) -> None:
        self.way, self.trials, self.compiler = way, trials, compiler
        self._known: dict[frozenset[Change], bool] = {}

    def _is_bad(self, changes: list[Change]) -> bool:
        if (key := frozenset(changes)) not in self._known:
            verdict = self.trials.shows_symptom(self.way.with_changes(changes))
            say(f"trial {self.trials.count}, {_in_words(changes)}: {VERDICT_WORDS[verdict]}")
            self._known[key] = bool(verdict)
        return self._known[key]

    def _flags(self, changes: Sequence[Change]) -> list[str]:
        return self.compiler.words(self.way.with_changes(changes).flags)

    def _look_inside(self, change: Change, needed: list[Change]) -> list[Change]:
        """`needed`, with some of its parts in the place of `change` if they do as well."""
        others, timeout = (
            [one for one in needed if one != change],
            self.trials.study.settings.timeout,
        )
        if not change.added or change.key != "flags":
            return needed
        parts = parts_of(change, self.compiler, self._flags(others), self._flags(needed), timeout)
        if not parts or not self._is_bad(others + parts):
            return needed
        return fewest(others + parts, self._is_bad)

    def _confirm(self, what: str, toolchain: Toolchain, expected: bool) -> bool | None:
        share = MOST_OF_THE_LOSS if expected else LITTLE_OF_THE_LOSS
        verdict = self.trials.shows_symptom(toolchain, share=share, afresh=True)
        say(f"confirming {what}: {VERDICT_WORDS[verdict]}")
        return None if verdict is None else verdict is expected

    def blame(self) -> Blame:
        needed, opened = fewest(self.way.changes, self._is_bad), set[object]()
        stages = [needed]
        while change := next((one for one in needed if one.added not in opened), None):
            opened.add(change.added)
            if (finer := self._look_inside(change, needed)) != needed:
                stages.append(needed := finer)
        # Two parts of one flag may each be enough, and then the flag as a whole is the cause.
        for changes in reversed(stages):
            words = _in_words(changes)
            causes = self._confirm(words, self.way.with_changes(changes), True)
            mended = self.way.without(changes)
            cures = causes and bool(changes) and self._confirm(f"all but {words}", mended, False)
            if cures:
                break
        return Blame(changes, bool(causes), cures)
