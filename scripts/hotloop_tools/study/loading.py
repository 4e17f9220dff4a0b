"""Puts a toolchain's library into the fixed harness, with one OpenMP and one C++ runtime.

Two OpenMP runtimes would each have their own threads, and the harness would count and bind the
wrong ones.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.harness import harness_environment
from hotloop_tools.support.installation import program

_OPENMP = re.compile(r"lib(gomp|omp|iomp5)\.so")
_SANITIZER = re.compile(r"lib[at]san\.so|libclang_rt\.")
_CXX_RUNTIME = ("libstdc++.so.6", "libgcc_s.so.1")
_LDD_SECONDS = 300

Libraries = dict[str, Path]  # by the name that the loader looks for


@dataclass(frozen=True)
class Loaded:
    links: Path  # a folder with a plain path
    library: Path | None  # in it. A study of users' code alone has none
    modules: list[Path]  # users' libraries, which a worker loads by itself
    environment: dict[str, str]
    files: list[Path]  # every other library in the process
    own_runtimes: list[Path]  # those of them that the harness would not load by itself

    def link_to(self, file: Path) -> Path:
        link = self.links / file.name
        if not link.is_symlink():
            link.symlink_to(file)
        return link

    def environment_with(self, other_link: Path) -> dict[str, str]:
        """In which another link of the same objects takes the library's place."""
        link = self.link_to(other_link)
        preloads = self.environment["LD_PRELOAD"].replace(str(self.library), str(link))
        return self.environment | {"LD_PRELOAD": preloads}

    @property
    def without_library(self) -> dict[str, str]:
        """The environment with the runtimes alone."""
        kept = [
            one for one in self.environment["LD_PRELOAD"].split(":") if one != str(self.library)
        ]
        return self.environment | {"LD_PRELOAD": ":".join(kept)}

    def without_links(self, text: str) -> str:
        """Their folder is gone once the study ends."""
        return text.replace(f"{self.links}/", "")


def undefined_symbols(path: Path, environment: Mapping[str, str], folder: Path) -> list[str]:
    """Also the libraries that cannot be found."""
    listing = run_checked(["ldd", "-r", path], environment, folder, _LDD_SECONDS).output
    found = re.findall(r"^\t(\S+) => not found|undefined symbol: ([^\s,]+)", listing, re.MULTILINE)
    return [library or symbol for library, symbol in found]


def _dependencies(path: Path, environment: Mapping[str, str], folder: Path) -> Libraries:
    listing = run_checked(["ldd", path], environment, folder, _LDD_SECONDS).output
    found = re.findall(r"^\t(?:(\S+) => )?(.*/.+) \(0x[0-9a-f]+\)$", listing, re.MULTILINE)
    return {name or file: (folder / file).resolve() for name, file in found}


def _matching(pattern: re.Pattern[str], libraries: Libraries) -> Libraries:
    return {name: path for name, path in libraries.items() if pattern.match(name)}


def _openmp_runtime(own: Libraries, harness: Libraries) -> Libraries:
    """One file under every name that either needs. LLVM's can stand in for GNU's, but not back."""
    ours, theirs = _matching(_OPENMP, own), _matching(_OPENMP, harness)
    files = [*ours.values(), *theirs.values()]
    files.sort(key=lambda path: path.name.startswith("libgomp"))
    return {name: files[0] for name in [*ours, *theirs]}


def _cxx_runtime(own: Libraries, harness: Libraries) -> Libraries:
    """The newer libstdc++ serves both, and needs its own libgcc."""

    def version(libraries: Libraries) -> list[int]:
        return [
            int(part) for part in re.findall(r"\d+", libraries.get(_CXX_RUNTIME[0], Path()).name)
        ]

    newer = max(harness, own, key=version)
    return {name: newer[name] for name in _CXX_RUNTIME if name in newer}


@contextmanager
def loaded(
    library: Path | None, modules: Sequence[Path], environment: Mapping[str, str], folder: Path
) -> Iterator[Loaded]:
    """`environment` is the toolchain's, and `folder` is where the harness will run."""
    preloaded = {library.name: library} if library else {}
    harness = _dependencies(program(), os.environ, folder)
    own: Libraries = {}
    for file in [*preloaded.values(), *modules]:
        own |= _dependencies(file, environment, folder)
    runtimes = (
        _matching(_SANITIZER, own) | _openmp_runtime(own, harness) | _cxx_runtime(own, harness)
    )
    in_process = _dependencies(program(), environment, folder) | own | runtimes
    in_process = {name: path for name, path in in_process.items() if name not in preloaded}
    needed = dict.fromkeys((runtimes | own | runtimes).values())
    own_runtimes = [path for path in needed if path not in harness.values()]
    # LD_PRELOAD cannot quote a space or a colon, so it gets links that have a plain path.
    parent = (
        tempfile.gettempdir()
        if re.fullmatch(r"[\w/.-]+", tempfile.gettempdir(), re.ASCII)
        else "/tmp"
    )
    with tempfile.TemporaryDirectory(prefix="hotloop-", dir=parent) as links:
        preloads = []
        for name, target in (runtimes | preloaded).items():
            Path(links, name).symlink_to(target)
            preloads.append(f"{links}/{name}")
        result = harness_environment(environment)
        # On the search path too, so that the harness's own OpenMP runtime is never even loaded:
        # under OMP_PROC_BIND it would pin the first thread, and the other would see one CPU.
        for variable, first in (("LD_PRELOAD", preloads), ("LD_LIBRARY_PATH", [links])):
            result[variable] = ":".join(filter(None, [*first, result.get(variable)]))
        link, files = library and Path(links, library.name), list(in_process.values())
        yield Loaded(Path(links), link, list(modules), result, files, own_runtimes)
