"""All that decides a time besides the library. Rounds are pooled only where it is the same."""

import os
import re
from functools import cache
from pathlib import Path

from hotloop_tools.study.definition import Toolchain
from hotloop_tools.study.folder import digest, digest_of_file
from hotloop_tools.study.harness import Session
from hotloop_tools.study.loading import Loaded
from hotloop_tools.support.installation import program

# What the runtimes read. The study's file decides the number of threads.
_STEERING = re.compile(
    r"(OMP|GOMP|KMP|LIBOMP|HWLOC|MALLOC|HUGETLB)_(?!NUM_THREADS).*"
    r"|GLIBC_TUNABLES|LD_(AUDIT|BIND_NOW|BIND_NOT)|[A-Z]+SAN_OPTIONS"
)


@cache
def _digest_of_version(path: Path, *_version: int) -> str:
    return digest_of_file(path)


def _contents(path: Path) -> str:
    """Read again only once the file has changed, since this is asked in every round."""
    status = path.stat()
    return _digest_of_version(path, status.st_ino, status.st_size, status.st_ctime_ns)


def _variables(loaded: Loaded) -> dict[str, str]:
    """Not all that a set-up exports: a job's own scratch folder must not keep it from resuming."""
    library = b"".join(path.read_bytes() for path in [loaded.library, *loaded.modules] if path)
    return {
        name: value
        for name, value in loaded.environment.items()
        if _STEERING.fullmatch(name)
        # A mangled name may end in "_", which is also where a shell keeps its last command.
        or (name != "_" and value != os.environ.get(name) and os.fsencode(f"{name}\0") in library)
    }


def conditions_of(session: Session, toolchain: Toolchain, loaded: Loaded) -> str:
    topology = session.machine["topology"]
    share = [topology[key] for key in ("cores", "hardware_threads", "cpu_quota")]
    node = [session.node, session.processor, session.machine["processor"], share]
    code = sorted(map(_contents, {program(), *loaded.files}))
    inputs = [problem["digest"] for problem in session.problems]
    return digest(node, code, toolchain.setup, toolchain.env, _variables(loaded), *inputs)
