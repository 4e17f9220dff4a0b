"""Profile-guided optimization: between a toolchain's two builds, the first runs each benchmark."""

import tempfile
from pathlib import Path

from hotloop_tools.study.built import Built
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.contestant import entered
from hotloop_tools.study.definition import Study
from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.failures import Failure, last_words
from hotloop_tools.study.harness import Session, user_of

_MERGED = "profile.profdata"


def instrumenting(compiler: Compiler) -> Compiler:
    return compiler.with_flags(
        lambda one: [*one.flags, "-fprofile-generate", "-fprofile-update=atomic"]
    )


def _run_benchmarks(study: Study, session: Session, built: Built, scratch: Path) -> None:
    with entered(study, built) as contestant:
        for benchmark in session.benchmarks:
            user = user_of(benchmark)
            if benchmark in session.failures or (user and user not in built.modules):
                continue
            raw = str(scratch / "%m.profraw")
            outcome = contestant.answer(study, session, benchmark, scratch, LLVM_PROFILE_FILE=raw)
            built.build.log.append(f"# trained on {benchmark}\n{outcome.stderr}")
            if outcome.failed:
                why = f"training on {benchmark}: {last_words(outcome)}"
                failure = Failure("timeout" if outcome.timed_out else "run_crash", why)
                if not user:
                    raise failure
                module = built.build.modules[user]
                module["status"], module["message"] = failure.status, failure.message


def train(study: Study, session: Session, built: Built, compiler: Compiler) -> Compiler:
    """Returns the compiler that uses the profile. Raises Failure."""
    merged, timeout = built.place / _MERGED, study.settings.timeout
    for earlier in built.place.glob("*.gcda"):  # GCC would add to it
        earlier.unlink()
    with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
        _run_benchmarks(study, session, built, Path(scratch))
        if raw := sorted(Path(scratch).glob("*.profraw")):
            command: list[str | Path] = [
                compiler.tool("llvm-profdata", timeout),
                "merge",
                "-o",
                merged,
                *raw,
            ]
            outcome = run_checked(command, compiler.environment, compiler.folder, timeout)
            built.build.log.append(outcome.transcript)
            if outcome.failed:
                why = f"the profile was not merged: {last_words(outcome)}"
                raise Failure("build_error" if outcome.started else "missing", why)
    return compiler.with_flags(
        lambda one: [*one.flags, "-fprofile-use" + f"={merged}" * (one.family != "gcc")]
    )
