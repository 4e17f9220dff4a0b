"""One table of a study's TOML file."""

import difflib
import re
import shlex
from collections.abc import Sequence
from typing import Any, NoReturn

from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal

# A name becomes a file's name.
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,79}")
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MOST_SECONDS = 1_000_000


def hint(word: str, choices: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, choices, n=1)
    return f"did you mean '{close[0]}'?" if close else f"the choices are {', '.join(choices)}"


class Table:
    """Reads typed values, and names the key of any that is wrong."""

    def __init__(
        self, values: dict[str, Any], place: str, keys: Sequence[str], above: Sequence[str] = ()
    ) -> None:
        """`above` are the keys of the table that holds it."""
        self.values, self.place, self.keys = values, place, keys
        for key in values:
            if key in keys:
                continue
            if key in above:
                self.refuse(key, "must stand above the first [[table]]")
            self.refuse(key, f"is not a known key; {hint(key, keys)}")

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise Refusal(f"{self.place}: '{key}' {problem}")

    def _typed(self, key: str, value: Any, kinds: Sequence[type], what: str) -> Any:
        if value is None:
            self.refuse(key, "is missing")
        if type(value) not in kinds:
            self.refuse(key, f"must be {what}, not {value!r}")
        if isinstance(value, str) and "\0" in value:
            self.refuse(key, "cannot hold a null character")
        return value

    def _get(self, key: str, default: Any, kinds: Sequence[type], what: str) -> Any:
        return self._typed(key, self.values.get(key, default), kinds, what)

    def _list(self, key: str, default: list[Any] | None, kind: type, what: str) -> list[Any]:
        items = self._get(key, default, [list], f"a list of {what}")
        if not items:
            self.refuse(key, "is empty")
        return list(dict.fromkeys(self._typed(key, i, [kind], f"a list of {what}") for i in items))

    def _within(self, key: str, value: float, low: float, high: float) -> None:
        if not low <= value <= high:
            self.refuse(key, f"must be from {low} to {high}, not {value}")

    def text(self, key: str, default: str | None = None) -> str:
        return str(self._get(key, default, [str], "a string"))

    def switch(self, key: str, default: bool) -> bool:
        return bool(self._get(key, default, [bool], "true or false"))

    def count(self, key: str, default: int) -> int:
        value: int = self._get(key, default, [int], "a whole number")
        self._within(key, value, 1, 10_000)
        return value

    def seconds(self, key: str, default: float, least: float) -> float:
        value: float = self._get(key, default, [int, float], "a number of seconds")
        self._within(key, value, least, _MOST_SECONDS)
        return value

    def percent(self, key: str) -> float:
        value: float = self._get(key, None, [int, float], "a number, in percent")
        self._within(key, value, 0.001, 100)
        return value

    def share(self, key: str) -> float:
        value: float = self._get(key, None, [int, float], "a number")
        self._within(key, value, 0, 0.5)
        return value

    def numbers(self, key: str) -> dict[str, float]:
        given = self._get(key, {}, [dict], "a table")
        return {
            name: self._typed(f"{key}.{name}", value, [int, float], "a number")
            for name, value in given.items()
        }

    def texts(self, key: str) -> list[str]:
        return self._list(key, None, str, "strings")

    def counts(self, key: str, default: list[int], low: int, high: int) -> list[int]:
        values = self._list(key, default, int, "whole numbers")
        for value in values:
            self._within(key, value, low, high)
        return values

    def words(self, key: str, default: list[str], choices: Sequence[str]) -> list[str]:
        words = self._list(key, default, str, "strings")
        for word in words:
            if word not in choices:
                self.refuse(key, f"cannot have '{word}'; {hint(word, choices)}")
        return words

    def parameter(self, parameter: catalogue.Parameter) -> list[Any]:
        key, default = parameter.study_key, list[Any](parameter.study_defaults)
        if parameter.range:
            return self.counts(key, default, *parameter.range)
        return self.words(key, default, parameter.words)

    def name(self) -> str:
        name = self.text("name")
        if not _NAME.fullmatch(name):
            self.refuse(
                "name", f"must be 1 to 80 ASCII letters, digits and _.+- (not first), not '{name}'"
            )
        return name

    def flags(self, key: str, default: str = "") -> str:
        text = self.text(key, default)
        try:
            shlex.split(text)
        except ValueError as error:
            self.refuse(key, f"cannot be split into words: {str(error).lower()}")
        return text

    def commands(self, key: str) -> list[str]:
        given = self._get(key, [], [str, list], "a command or a list of commands")
        commands = [given] if isinstance(given, str) else given
        return [self._typed(key, command, [str], "a list of commands") for command in commands]

    def variables(self, key: str) -> dict[str, str]:
        variables = {}
        for name, value in self._get(key, {}, [dict], "a table").items():
            if not _VARIABLE.fullmatch(name):
                self.refuse(f"{key}.{name}", "is not the name of an environment variable")
            variables[name] = str(self._typed(f"{key}.{name}", value, [str, int], "a string"))
        return variables

    def tables(self, key: str, keys: Sequence[str]) -> list["Table"]:
        what = f"tables, each headed [[{key}]]"
        return [
            Table(
                self._typed(key, values, [dict], what),
                f"{self.place}, {key} {number}",
                keys,
                self.keys,
            )
            for number, values in enumerate(self._get(key, [], [list], what), start=1)
        ]
