"""Validates a toolchain's build, on harder cases than those that are timed."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.study.built import library_path, module_path, stored_build
from hotloop_tools.study.calls import Caller
from hotloop_tools.study.checks import Checks, obstacles, stored_checks
from hotloop_tools.study.contestant import Contestant
from hotloop_tools.study.definition import Study
from hotloop_tools.study.exhaustion import MachineFailure, run_checked
from hotloop_tools.study.failures import Failure, last_words
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session, parts_of
from hotloop_tools.study.rounds import stored_rounds
from hotloop_tools.support import catalogue
from hotloop_tools.support.installation import program
from hotloop_tools.support.manifest import read_manifest

_FAILURES_KEPT = 50
_LEAST_SECONDS = 3600  # `validate` has its own limit for each call


def _caller(study: Study, contestant: Contestant, library: Path) -> Caller:
    return Caller(library, contestant.loaded.environment, study.path.parent, study.settings.timeout)


def check_calls(study: Study, session: Session, contestant: Contestant) -> dict[str, list[str]]:
    """Calls each of the users' kernels with a guard page after its arrays, and then before."""
    build, calls = contestant.built.build, {}
    barred = obstacles(session, build, Checks(build.key))
    for benchmark in session.benchmarks:
        for problem in session.problems_of(benchmark) if benchmark not in barred else ():
            caller = _caller(study, contestant, contestant.built.modules[problem["kernel"]])
            threads = parts_of(benchmark)["threads"]
            calls[benchmark] = list[str]()
            try:
                for place in ("at_end", "at_start"):
                    caller.call(problem, place=place, threads=threads)
            except Failure as failure:
                calls[benchmark] = [
                    failure.status,
                    contestant.loaded.without_links(failure.message),
                ]
    return calls


def suite_flags(
    study: Study, session: Session, contestant: Contestant
) -> Iterator[tuple[str, list[str]]]:
    """For each run of `validate`: the user's variant that it is about, if any, and its flags."""
    settings = study.settings
    if contestant.loaded.library:
        lists = [session.ours("kernel"), session.ours("variant"), settings.precisions]
        names = ("kernel", "variant", "precision")
        yield "", [f"--{name}={','.join(words)}" for name, words in zip(names, lists, strict=True)]
    for name, library in contestant.built.modules.items():
        if any(code.name == name and code.kernel for code in study.user_code):
            continue
        # This build's own, since a flag may bring in more functions than the source has without.
        offers = _caller(study, contestant, library).offers()["validated"]
        for precision in ("f32", "f64"):
            if kernels := [kernel for kernel, its in offers if its == precision]:
                chosen = [f"--kernel={','.join(kernels)}", f"--precision={precision}"]
                yield name, [f"--user-variant={library}", *chosen]


def run_suite(study: Study, contestant: Contestant, runs: Sequence[tuple[str, list[str]]]) -> Json:
    """The quick validation. Raises MachineFailure."""
    suite: Json = {"passed": 0, "failed": 0, "failures": []}
    threads = f"--threads={','.join(map(str, study.settings.threads))}"
    # An instrumented build's profile is to be of the benchmarks alone.
    aside = str(contestant.loaded.links)
    unwanted = {"GCOV_PREFIX": aside, "LLVM_PROFILE_FILE": f"{aside}/unwanted"}
    for variant, flags in runs:
        # A user's solve may need the factors of our own, whole library.
        own = contestant.loaded.without_library if variant else contestant.loaded.environment
        environment = own | unwanted
        # To a file, since the library may print.
        (out := contestant.loaded.links / "validation.json").unlink(missing_ok=True)
        command = [str(program()), "validate", "--quick", threads, *flags, f"--out={out}"]
        timeout = max(study.settings.timeout, _LEAST_SECONDS)
        outcome = run_checked(command, environment, study.path.parent, timeout, "dropped")
        if outcome.returncode == 2:
            raise MachineFailure(f"the validation of {contestant.name}", last_words(outcome))
        if outcome.returncode not in (0, 1) or not out.exists():
            raise Failure("run_crash", f"its validation did not finish: {last_words(outcome)}")
        result = json.loads(contestant.loaded.without_links(out.read_text(encoding="utf-8")))
        suite["failed"] += (failed := sum(row["failures"] for row in result["results"]))
        suite["passed"] += sum(row["runs"] for row in result["results"]) - failed
        for one in result["failures"]:
            one["variant"] = variant or one["variant"]
            kept = {key: one[key] for key in ("kernel", "variant", "precision", "case", "message")}
            suite["failures"] += [kept] * (kept not in suite["failures"])
    del suite["failures"][_FAILURES_KEPT:]
    return suite


def fresh_checks(study: Study, session: Session, folder: Folder, contestant: Contestant) -> Checks:
    """Keeps what was found of the same code under the same conditions."""
    checks = stored_checks(folder, contestant.name, contestant.built.build)
    if checks.conditions != contestant.conditions:
        checks = Checks(checks.build, contestant.conditions)
    return replace(checks, calls=check_calls(study, session, contestant))


def _command(place: Path, runtimes: Sequence[str], kernel: str, variant: str) -> str:
    validate, library = [str(program()), "validate", "--kernel", kernel], library_path(place)
    before = "".join(f"{shlex.quote(path)}:" for path in runtimes)
    if variant not in read_manifest().variants:
        preload = f"LD_PRELOAD={before[:-1]} " * bool(before)
        return preload + shlex.join([*validate, "--user-variant", str(module_path(place, variant))])
    command = shlex.join([*validate, "--variant", variant])
    if not re.search("[ :$]", str(library)):
        return f"LD_PRELOAD={before}{shlex.quote(str(library))} {command}"
    # LD_PRELOAD cannot quote these. The link stays, for the commands that validate prints in turn.
    link = f'link=$(mktemp -d)/{library.name} && ln -s {shlex.quote(str(library))} "$link"'
    return f"({link} && LD_PRELOAD={before}$link {command})"


def validation_commands(study: Study, folder: Folder, summary: Json) -> dict[str, list[str]]:
    """By toolchain: one for each of our kernels and each variant that was wrong."""
    commands = {}
    for toolchain, entry in zip(study.toolchains, summary["toolchains"], strict=True):
        name, build = toolchain.name, stored_build(folder, toolchain)
        rounds = stored_rounds(study, folder, name, build) if build else []
        wrong = [cell for cell in entry["benchmarks"] if cell["status"] == "wrong_answer"]
        commands[name] = list(
            dict.fromkeys(
                _command(folder.build(name), rounds[0].runtimes, one["kernel"], one["variant"])
                for one in wrong + entry["validation"]["failures"]
                if rounds and one["kernel"] in catalogue.kernels()
            )
        )
    return commands
