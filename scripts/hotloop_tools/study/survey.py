"""What a study times on this node. For users' code, that takes a build without optimization."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hotloop_tools.study.built import Build, module_path
from hotloop_tools.study.calls import Caller
from hotloop_tools.study.compiler import Compiler, find_compiler
from hotloop_tools.study.definition import Study
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session, parts_of, survey_this_node
from hotloop_tools.study.loading import loaded
from hotloop_tools.study.modules import ModuleBuilder
from hotloop_tools.study.user_tables import SOURCE, UserCode, UserKernel
from hotloop_tools.study.workshop import Workshop
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.numerics import import_without_threads
from hotloop_tools.support.text import say
from hotloop_tools.user_code.glue import MISFIT

_STRICT = ["-O0", "-fno-fast-math", "-ffp-contract=off"]
_COPIES_IN_MEMORY = 16  # while the tolerance is worked out
_PREFIX = "oracle-"


def strictly(compiler: Compiler, openmp: str) -> Compiler:
    """None of a toolchain's flags but the one for OpenMP, whose functions the source may call."""
    return compiler.with_flags(
        lambda one: [*one.words(openmp), *_STRICT, *["-fp-model=precise"] * (one.family == "icpx")]
    )


class _Surveyor:
    def __init__(self, study: Study, session: Session, place: Path, jobs: int) -> None:
        self.study, self.session, self.place, self.jobs = study, session, place, jobs

    def _build_plainly(self, code: UserCode) -> dict[str, str]:
        """By the baseline's compiler, or else the first that can. Returns its environment."""
        study, failures = self.study, []
        for toolchain in sorted(study.toolchains, key=lambda one: one.name != study.baseline):
            build = Build("", "", study.settings.timeout)
            shutil.rmtree(self.place / "crash", ignore_errors=True)
            try:
                compiler = strictly(find_compiler(study, toolchain, build.log), toolchain.openmp)
                with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
                    shop = Workshop(compiler, build, self.place, scratch)
                    ModuleBuilder(shop, code, is_oracle=True).make()
                return compiler.environment
            except Failure as failure:
                if misfit := re.search(f'{MISFIT}[^"]*', failure.message):
                    raise Refusal(misfit[0]) from None
                failures.append(failure)
        raise min(failures, key=lambda one: one.status in ("missing", "unsupported"))

    @contextmanager
    def _caller(self, code: UserCode) -> Iterator[Caller]:
        environment, here = self._build_plainly(code), self.study.path.parent
        library = module_path(self.place, code.name)
        with loaded(None, [library], environment, here) as runtimes:
            yield Caller(library, runtimes.environment, here, self.study.settings.timeout)

    def _fail(self, benchmarks: list[str], failure: Failure) -> None:
        why = f"even without optimization or the toolchain's flags, {failure.message}"
        why += ". Flags that it needs belong in its own 'flags'" * ("error: " in failure.message)
        self.session.failures.update(dict.fromkeys(benchmarks, [failure.status, why]))

    def _require_memory(self, name: str, kernel: UserKernel, size: int) -> None:
        needed = _COPIES_IN_MEMORY * kernel.signature.lay_out(size)["bytes"]
        available = self.session.machine["topology"]["available_memory"]
        if needed > available:
            raise Refusal(
                f"{name} at size {size} needs {needed / 2**30:.3g} GiB to be judged, and"
                f" {available / 2**30:.3g} GiB are available"
            )

    def add_kernel(self, code: UserCode, kernel: UserKernel) -> list[str]:
        oracle = import_without_threads("hotloop_tools.study.oracle").Oracle
        signature, settings = kernel.signature, self.study.settings
        by_size = {
            size: [
                f"{code.name}/{SOURCE}/{signature.precision}/n:{size}/threads:{threads}"
                for threads in sorted(settings.threads)
            ]
            for size in kernel.sizes_among(settings.sizes)
        }
        self._require_memory(code.name, kernel, max(by_size))
        for name in signature.assumed:
            value = (
                "takes the size" if name in signature.sized else f"is {signature.values[name]:g}"
            )
            say(f"{code.name}: {name} has no value, so it {value}")
        say(f"{code.name}: asking the oracle")
        benchmarks = [name for names in by_size.values() for name in names]
        try:
            with self._caller(code) as caller:
                for size, names in by_size.items():
                    folder = self.place / f"{code.name}@{size}"
                    try:
                        problem = oracle(code.name, kernel, size, folder, caller).prepare(self.jobs)
                        self.session.problems.append(problem)
                    except Failure as failure:
                        self._fail(names, failure)
        except Failure as failure:
            self._fail(benchmarks, failure)
        return benchmarks

    def add_variant(self, code: UserCode, cases: list[str]) -> list[str]:
        """`cases` are benchmarks' names with {} for the variant."""
        benchmarks = [case.format(code.name) for case in cases]
        try:
            with self._caller(code) as caller:
                offers = caller.offers()
            if not offers["validated"]:
                why = 'such as hotloop_cholesky_f64 or dpotrf_, which in C++ need extern "C"'
                raise Failure(
                    "build_error", f"it defines no function of hotloop.h or LAPACK, {why}"
                )
            parts = {name: parts_of(name) for name in benchmarks}
            timed = [
                b
                for b, one in parts.items()
                if [one["kernel"], one["precision"]] in offers["timed"]
            ]
            if not timed:
                say(f"{code.name} is only validated, since this study times none of its functions")
            return timed
        except Failure as failure:
            self._fail(benchmarks[:1], failure)
            return benchmarks[:1]


def _case_of(benchmark: str) -> str:
    kernel, _, rest = benchmark.split("/", 2)
    return f"{kernel}/{{}}/{rest}"


@contextmanager
def surveyed(study: Study, folder: Folder, jobs: int, is_alone: bool = True) -> Iterator[Session]:
    """Refuses what cannot run or be judged here. Unless `is_alone`, others use the folder too."""
    session, settings = survey_this_node(study.settings), study.settings
    for stale in folder.work.glob(f"{_PREFIX}*") if is_alone else ():
        shutil.rmtree(stale, ignore_errors=True)
    for name in study.left_out:
        say(f"{name} is left out, since `kernels` or `variants` does not name it")
    listed = session.benchmarks if settings.own_kernels else []
    cases = list(dict.fromkeys(map(_case_of, listed)))
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder.work) as place:
        surveyor, of_kernels, of_variants = _Surveyor(study, session, Path(place), jobs), [], []
        for code in study.user_code:
            if code.kernel:
                of_kernels += surveyor.add_kernel(code, code.kernel)
            elif cases:
                of_variants += surveyor.add_variant(code, cases)
        ours = listed if settings.own_variants else []
        if not study.gives_kernels and any(not code.kernel for code in study.user_code):
            rivalled = {parts_of(name)["kernel"] for name in of_variants}
            ours = [name for name in ours if parts_of(name)["kernel"] in rivalled]
        in_order = sorted(ours + of_variants, key=lambda name: cases.index(_case_of(name)))
        if not of_kernels + in_order:
            raise Refusal(
                "this study has nothing to time: name something in `kernels` and `variants`"
            )
        yield replace(session, benchmarks=of_kernels + in_order)
