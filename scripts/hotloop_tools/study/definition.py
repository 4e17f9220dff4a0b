"""The TOML file that defines a study."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from hotloop_tools.results.documents import check_format_version
from hotloop_tools.study.toml_table import Table, hint
from hotloop_tools.study.user_tables import SOURCE, UserCode, read_user_code, require_sizes
from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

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
    fc: str = ""
    pgo: bool = False

    def by_key(self) -> dict[str, Any]:
        """For digests, which must stay what they were before there were the last two keys."""
        return {key: one for key, one in asdict(self).items() if one or key not in ("fc", "pgo")}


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

    @property
    def sizes(self) -> list[int]:
        """Of a user's kernel."""
        return self.parameters["sizes"]

    @property
    def own_kernels(self) -> list[str]:
        return [name for name in self.kernels if name in catalogue.kernels()]

    @property
    def own_variants(self) -> list[str]:
        return [name for name in self.variants if name in [*read_manifest().variants, "best"]]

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
    gives_kernels: bool
    user_code: list[UserCode]  # all that `kernels` and `variants` name
    left_out: list[str]  # the names of the rest
    reduce: float | None  # the seconds for reducing a crash's source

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


def _read_settings(top: Table, users: Sequence[UserCode]) -> Settings:
    their_kernels = [one.name for one in users if one.kernel]
    their_variants = [one.name for one in users if not one.kernel]
    kernels = [*their_kernels, *catalogue.kernels()]
    usual_kernels = their_kernels if their_kernels and not their_variants else kernels
    variants = [*read_manifest().variants, "best", *their_variants, *[SOURCE] * bool(their_kernels)]
    return Settings(
        kernels=top.words("kernels", usual_kernels, kernels),
        variants=top.words("variants", ["reference", "best", *their_variants], variants),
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


def _read_toolchain(table: Table) -> Toolchain:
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
        table.text("fc", ""),
        table.switch("pgo", False),
    )


def _read_toolchains(top: Table) -> list[Toolchain]:
    toolchains = [_read_toolchain(table) for table in top.tables("toolchain", _keys_of(Toolchain))]
    compilers = [_read_toolchain(table) for table in top.tables("compiler", _keys_of(Toolchain))]
    sets = [
        (table.name(), table.flags("flags"), table.switch("pgo", False))
        for table in top.tables("flag_set", ["name", "flags", "pgo"])
    ]
    if bool(compilers) != bool(sets):
        top.refuse("flag_set" if compilers else "compiler", "is missing: crossing needs both")
    toolchains += [
        replace(
            compiler,
            name=f"{compiler.name}-{name}",
            flags=f"{compiler.flags} {flags}".strip(),
            pgo=compiler.pgo or pgo,
        )
        for compiler in compilers
        for name, flags, pgo in sets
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


def parse_study(path: Path, text: str) -> Study:
    """As if the text were in that file."""
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}") from error
    check_format_version(path, values)
    tables = ["toolchain", "compiler", "flag_set", "kernel", "variant"]
    keys = [*_setting_keys(), "format_version", "baseline", "reduce", *tables]
    top, place = Table(values, str(path), keys), path.parent.resolve() / path.name
    users = read_user_code(top, place.parent)
    settings, toolchains = _read_settings(top, users), _read_toolchains(top)
    chosen = [one for one in users if one.name in settings.kernels + settings.variants]
    require_sizes(top, chosen, settings.sizes)
    names = [toolchain.name for toolchain in toolchains]
    baseline = top.text("baseline") if "baseline" in values else None
    if baseline is not None and baseline not in names:
        top.refuse("baseline", f"names no toolchain; {hint(baseline, names)}")
    return Study(
        place,
        text,
        settings,
        toolchains,
        baseline,
        asks_for_loops=values.get("loops", False),
        gives_repetitions="repetitions" in values,
        gives_kernels="kernels" in values,
        user_code=chosen,
        left_out=[one.name for one in users if one not in chosen],
        reduce=top.seconds("reduce", 0, least=1) if "reduce" in values else None,
    )


def read_study(path: Path, copy: Path | None = None) -> Study:
    """With `copy`, the text comes from there, and `path` only gives its name and folder."""
    try:
        return parse_study(path, (copy or path).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Refusal(f"cannot read {copy or path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text, as TOML must be") from error
