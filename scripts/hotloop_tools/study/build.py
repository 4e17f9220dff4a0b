"""Step 1: build our kernels and the users' code with one toolchain.

Every run builds afresh. Nothing short of that tells whether a compiler, with all that it reads,
still makes the code that was timed.
"""

import re
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

from elftools.common.exceptions import ELFError

from hotloop_tools.study import profiles
from hotloop_tools.study.built import RECORD, Build, Built
from hotloop_tools.study.compiler import Compiler, find_compiler, target_cpu
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.exhaustion import MachineFailure
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder, digest, write_record
from hotloop_tools.study.harness import Session, user_of
from hotloop_tools.study.library import LibraryBuilder
from hotloop_tools.study.modules import build_module
from hotloop_tools.study.reduction import reduce_crash
from hotloop_tools.study.workshop import Detour, Workshop


def _clear(place: Path) -> None:
    """All but the profile that -fprofile-generate has left beside the objects."""
    place.mkdir(parents=True, exist_ok=True)
    (place / RECORD).unlink(missing_ok=True)
    for folder in [place / "crash", *place.glob("placed-*")]:
        shutil.rmtree(folder, ignore_errors=True)
    for path in place.iterdir():
        if path.is_file() and path.suffix != ".gcda":
            path.unlink()


def _make(shop: Workshop, study: Study, session: Session, jobs: int, plain: Compiler) -> None:
    """Code that no benchmark runs has no profile, and gets the `plain` compiler. Raises Failure."""
    timed = set(map(user_of, session.benchmarks))
    build, settings = shop.build, study.settings
    build.build_seconds, build.code_bytes, build.code_offsets = None, None, 1
    try:
        for code in study.user_code:
            if build.modules.get(code.name, {"status": "ok"})["status"] == "ok":
                build.modules[code.name] = build_module(
                    shop.anew(None if code.name in timed else plain), code
                )
        if kernels := [name for name in settings.kernels if name in session.ours("kernel")]:
            return LibraryBuilder(shop.anew()).make(
                kernels, session, max(settings.threads) > 1, jobs
            )
    except ELFError as error:
        raise Failure("build_error", f"the library cannot be read: {error}") from error
    shop.sign(library_code=None)
    if all(module["status"] != "ok" for module in build.modules.values()):
        first = next(iter(build.modules.values()))
        raise Failure(first["status"], str(first["message"]))


def build_toolchain(
    study: Study,
    toolchain: Toolchain,
    session: Session,
    folder: Folder,
    jobs: int,
    ready: Build | None = None,
    detour: Detour | None = None,
) -> Built:
    """With `ready`, a build that this run has just made on another node, only the set-up runs."""
    place = folder.build(toolchain.name)
    build = Build(digest(toolchain.by_key()), key="", timeout=study.settings.timeout)
    environment: dict[str, str] = {}
    try:
        compiler = find_compiler(study, toolchain, build.log)
        environment, build.compiler_version = compiler.environment, compiler.version or None
        if ready:
            return Built(toolchain, ready, environment, place)
        _clear(place)
        build.target_cpu = target_cpu(compiler, build.timeout)
        if any(re.fullmatch(r"-m(arch|cpu)=native|-xHost", flag) for flag in compiler.flags):
            build.native_cpu = build.target_cpu
        # Not in the output folder, since a % in TMPDIR keeps Clang from reporting a crash.
        with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
            shop = Workshop(compiler, build, place, scratch, detour)
            if toolchain.pgo:
                _make(shop.anew(profiles.instrumenting(compiler)), study, session, jobs, compiler)
                trained = Built(toolchain, build, environment, place)
                shop = shop.anew(profiles.train(study, session, trained, compiler))
            _make(shop, study, session, jobs, compiler)
    except Failure as failure:
        build.status, build.message = failure.status, failure.message
        build.build_seconds = build.code_bytes = None
    except MachineFailure as failure:
        build.status, build.message = "pending", str(failure)
    if build.crash and study.reduce:
        reduce_crash(build, place / "crash", compiler, study.reduce, jobs)
    write_record(place / RECORD, asdict(build))
    return Built(toolchain, build, environment, place)
