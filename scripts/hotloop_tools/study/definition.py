"""The TOML file that defines a study."""

import difflib
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NoReturn

from hotloop_tools.results.documents import check_format_version
from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# A name becomes a file's name.
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,79}")
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MOST_SECONDS = 1_000_000
_USUAL_RESOLUTION = 2
_USUAL_SECONDS_PER_VERDICT, _LEAST_USUAL_BUDGET = 10, 20


@dataclass(frozen=True)
class Toolchain:
    name: str
    cxx: str
    flags: str = ""
    link_flags: str = ""
    openmp: str = "-fopenmp"
    env: dict[str, str] = field(default_factory=dict)
    setup: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Settings:
    kernels: list[str]
    variants: list[str]
    precisions: list[str]
    parameters: dict[str, list[Any]]  # by key: every size, and any other that the file gives
    threads: list[int]
    rounds: int
    repetitions: int
    min_time: float
    timeout: float
    loops: bool
    resolution: float | None  # in percent. These two are None unless the file gives them
    budget: float | None

    @property
    def resolution_share(self) -> float:
        return (self.resolution or _USUAL_RESOLUTION) / 100

    def by_key(self) -> dict[str, Any]:
        """As a file would give them."""
        values: dict[str, Any] = {}
        for key, value in asdict(self).items():
            values |= value if key == "parameters" else {key: value}
        return {key: value for key, value in values.items() if value is not None}


@dataclass(frozen=True)
class Study:
    path: Path  # absolute; commands run in its folder
    text: str
    settings: Settings
    toolchains: list[Toolchain]
    baseline: str | None
    asks_for_loops: bool  # without the key, they are analysed where they can be
    gives_repetitions: bool

    def budget(self, benchmarks: int) -> float:
        """Seconds of timing, after which only the least number of rounds is still run."""
        verdicts = (len(self.toolchains) - 1) * benchmarks
        usual = max(_USUAL_SECONDS_PER_VERDICT * verdicts, _LEAST_USUAL_BUDGET)
        return usual if self.settings.budget is None else self.settings.budget

    def as_first_released(self) -> "Study":
        """With the default under which 1.0.0 stored its rounds."""
        repetitions = self.settings.repetitions if self.gives_repetitions else 3
        return replace(self, settings=replace(self.settings, repetitions=repetitions))


def _keys_of(kind: type) -> list[str]:
    return [member.name for member in fields(kind)]


def _setting_keys() -> list[str]:
    keys = _keys_of(Settings)
    at = keys.index("parameters")
    return [*keys[:at], *(one.study_key for one in catalogue.parameters()), *keys[at + 1 :]]


def _hint(word: str, choices: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, choices, n=1)
    return f"did you mean '{close[0]}'?" if close else f"the choices are {', '.join(choices)}"


class _Table:
    """Reads typed values, and names the key of any that is wrong."""

    def __init__(self, values: dict[str, Any], place: str, keys: Sequence[str]) -> None:
        self.values, self.place = values, place
        for key in values:
            if key in keys:
                continue
            if key in _setting_keys():
                self.refuse(key, "must stand above the first [[table]]")
            self.refuse(key, f"is not a known key; {_hint(key, keys)}")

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

    def _list(self, key: str, default: list[Any], kind: type, what: str) -> list[Any]:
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

    def counts(self, key: str, default: list[int], low: int, high: int) -> list[int]:
        values = self._list(key, default, int, "whole numbers")
        for value in values:
            self._within(key, value, low, high)
        return values

    def words(self, key: str, default: list[str], choices: Sequence[str]) -> list[str]:
        words = self._list(key, default, str, "strings")
        for word in words:
            if word not in choices:
                self.refuse(key, f"cannot have '{word}'; {_hint(word, choices)}")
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

    def tables(self, key: str, keys: Sequence[str]) -> list["_Table"]:
        what = f"tables, each headed [[{key}]]"
        return [
            _Table(self._typed(key, values, [dict], what), f"{self.place}, {key} {number}", keys)
            for number, values in enumerate(self._get(key, [], [list], what), start=1)
        ]


def _read_settings(top: _Table) -> Settings:
    kernels, variants = list(catalogue.kernels()), read_manifest().variants
    return Settings(
        kernels=top.words("kernels", kernels, kernels),
        variants=top.words("variants", ["reference", "best"], [*variants, "best"]),
        precisions=top.words("precisions", ["f64"], ["f32", "f64"]),
        parameters={
            one.study_key: top.parameter(one)
            for one in catalogue.parameters()
            if one.is_size or one.study_key in top.values
        },
        threads=top.counts("threads", [1], 1, 4096),
        rounds=top.count("rounds", 5),
        repetitions=top.count("repetitions", 1),
        min_time=top.seconds("min_time", 0.02, least=0),
        timeout=top.seconds("timeout", 600, least=0.001),
        loops=top.switch("loops", True),
        resolution=top.percent("resolution") if "resolution" in top.values else None,
        budget=top.seconds("budget", 0, least=0) if "budget" in top.values else None,
    )


def _read_toolchain(table: _Table) -> Toolchain:
    name, cxx = table.name(), table.text("cxx")
    if not cxx.strip():
        table.refuse("cxx", "is empty")
    return Toolchain(
        name,
        cxx,
        table.flags("flags"),
        table.flags("link_flags"),
        table.flags("openmp", Toolchain.openmp),
        table.variables("env"),
        table.commands("setup"),
    )


def _read_toolchains(top: _Table) -> list[Toolchain]:
    toolchains = [_read_toolchain(table) for table in top.tables("toolchain", _keys_of(Toolchain))]
    compilers = [_read_toolchain(table) for table in top.tables("compiler", _keys_of(Toolchain))]
    sets = [(t.name(), t.flags("flags")) for t in top.tables("flag_set", ["name", "flags"])]
    if bool(compilers) != bool(sets):
        top.refuse("flag_set" if compilers else "compiler", "is missing: crossing needs both")
    toolchains += [
        replace(compiler, name=f"{compiler.name}-{name}", flags=f"{compiler.flags} {flags}".strip())
        for compiler in compilers
        for name, flags in sets
    ]
    if not toolchains:
        top.refuse("toolchain", "is missing: add a [[toolchain]], or [[compiler]] and [[flag_set]]")
    # Some file systems ignore case.
    names = [toolchain.name.lower() for toolchain in toolchains]
    for toolchain, name in zip(toolchains, names, strict=True):
        if name == "study":
            top.refuse("name", f"cannot be '{toolchain.name}', because study.json is the summary")
        if names.count(name) > 1:
            top.refuse("name", f"is '{toolchain.name}' for more than one toolchain")
    return toolchains


def read_study(path: Path, copy: Path | None = None) -> Study:
    """With `copy`, the text comes from there, and `path` only gives its name and folder."""
    try:
        text = (copy or path).read_text(encoding="utf-8-sig")
        values = tomllib.loads(text)
    except OSError as error:
        raise Refusal(f"cannot read {copy or path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text, as TOML must be") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}") from error
    check_format_version(path, values)
    keys = [*_setting_keys(), "format_version", "baseline", "toolchain", "compiler", "flag_set"]
    top = _Table(values, str(path), keys)
    settings, toolchains = _read_settings(top), _read_toolchains(top)
    names = [toolchain.name for toolchain in toolchains]
    baseline = top.text("baseline") if "baseline" in values else None
    if baseline is not None and baseline not in names:
        top.refuse("baseline", f"names no toolchain; {_hint(baseline, names)}")
    place = path.parent.resolve() / path.name
    asks_for_loops = values.get("loops", False)
    return Study(
        place, text, settings, toolchains, baseline, asks_for_loops, "repetitions" in values
    )
