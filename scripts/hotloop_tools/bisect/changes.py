"""The steps from one list of flags to another."""

import os
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.definition import Toolchain
from hotloop_tools.study.options import Option, options_in

_LEVEL = re.compile(r"-O(\d*|s|g|z|fast)")


@dataclass(frozen=True)
class Change:
    key: str  # of a toolchain: flags, link_flags or openmp; or pgo, which has no option
    added: Option = ()
    removed: Option = ()
    within: "Change | None" = None  # the flag that implies this one
    undo: Option = ()  # what turns it off again after that flag

    @property
    def root(self) -> "Change":
        return self.within.root if self.within else self

    def __str__(self) -> str:
        if self.key == "pgo":
            return f"pgo = {'true' if self.added else 'false'}"
        return shlex.join(self.added or self.removed)


def _options(toolchain: Toolchain, key: str) -> list[Option]:
    """Only the last level counts, and none is -O0. It comes first, which changes nothing."""
    options = options_in(shlex.split(getattr(toolchain, key)))
    levels = [one for one in options if _LEVEL.fullmatch(one[0])]
    rest = list(dict.fromkeys(one for one in options[::-1] if one not in levels))[::-1]
    return [(levels or [("-O0",)])[-1], *rest] if key == "flags" else options


def as_accepted(toolchain: Toolchain, compiler: Compiler, timeout: float) -> Toolchain:
    """Without the flags that this other compiler rejects."""

    def is_accepted(option: Option) -> bool:
        words = compiler.words(shlex.join(option)) if "${" not in "".join(option) else []
        return not compiler.run([*words, "-fsyntax-only", "-x", "c++", os.devnull], timeout).failed

    kept = filter(is_accepted, options_in(shlex.split(toolchain.flags)))
    return replace(toolchain, flags=shlex.join(word for option in kept for word in option))


class Way:
    """From the good toolchain's flags to the bad one's, with the bad one's compiler."""

    KEYS = ("openmp", "flags", "link_flags")

    def __init__(self, good: Toolchain, bad: Toolchain) -> None:
        self.good, self.bad, self.changes = good, bad, list[Change]()
        for key in self.KEYS:
            before, after = _options(good, key), _options(bad, key)
            if key == "flags":
                old, new = before.pop(0), after.pop(0)
                self.changes += [Change(key, new, old)] * (old != new)
            self.changes += [Change(key, removed=one) for one in before if one not in after]
            self.changes += [Change(key, added=one) for one in after if one not in before]
        if good.pgo != bad.pgo:
            self.changes.append(Change("pgo", ("pgo",) * bad.pgo, ("pgo",) * good.pgo))

    @property
    def has_one_compiler(self) -> bool:
        keys = ("cxx", "fc", "env", "setup")
        return all(getattr(self.good, key) == getattr(self.bad, key) for key in keys)

    def _flags(self, key: str, changes: Sequence[Change]) -> str:
        before, after = _options(self.good, key), _options(self.bad, key)
        own = [one for one in changes if one.key == key]
        gone = [one.removed for one in own]
        # A later flag overrides an earlier one, so the bad toolchain's order is kept.
        words = [one for one in before if one not in after and one not in gone]
        for option in after:
            words += [option] * (option in before)
            words += [one.added for one in own if one.root.added == option]
        return shlex.join(word for option in words for word in option)

    def with_changes(self, changes: Sequence[Change]) -> Toolchain:
        """The good toolchain's flags, after these."""
        pgo = self.bad.pgo if any(one.key == "pgo" for one in changes) else self.good.pgo
        openmp, flags, link_flags = (self._flags(key, changes) for key in self.KEYS)
        return replace(self.bad, openmp=openmp, flags=flags, link_flags=link_flags, pgo=pgo)

    def without(self, changes: Collection[Change]) -> Toolchain:
        """The bad toolchain, as a user would mend it: what a flag implies is turned off."""
        kept = [one for one in self.changes if one not in changes]
        toolchain = self.with_changes(kept)
        undone = [word for one in changes for word in one.undo]
        return replace(toolchain, flags=f"{toolchain.flags} {shlex.join(undone)}".strip())
