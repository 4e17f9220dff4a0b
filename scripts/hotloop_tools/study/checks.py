"""The record of what a toolchain's build was checked for, beside its timed answers."""

from dataclasses import asdict, dataclass, field
from typing import cast

from hotloop_tools.results.documents import Json
from hotloop_tools.study.built import Build
from hotloop_tools.study.failures import Failure, Status
from hotloop_tools.study.folder import Folder, from_record, read_record, write_record
from hotloop_tools.study.harness import Session, parts_of, user_of


@dataclass
class Checks:
    build: str  # its key
    conditions: str = ""
    # By benchmark of a user's kernel: nothing, or the status and message of its guarded call.
    calls: dict[str, list[str]] = field(default_factory=dict)
    # The quick validation's counts `passed` and `failed`, and some `failures`; and of what.
    suite: Json | None = None
    suite_of: str = ""
    ulps: dict[str, int | None] = field(default_factory=dict)  # by benchmark
    ulps_from: str = ""  # a digest of the baseline
    baseline: str = ""  # its name

    @property
    def validation(self) -> Json:
        suite = self.suite or {"passed": 0, "failed": 0, "failures": []}
        failures = [
            {key: parts_of(name)[key] for key in ("kernel", "variant", "precision")}
            | {"case": name.split("/", 3)[3], "message": failure[1]}
            for name, failure in self.calls.items()
            if failure
        ]
        return {
            "passed": suite["passed"] + len(self.calls) - len(failures),
            "failed": suite["failed"] + len(failures),
            "failures": failures + suite["failures"],
        }

    def store(self, folder: Folder, name: str) -> None:
        write_record(folder.checks(name), asdict(self))


def stored_checks(folder: Folder, name: str, build: Build) -> Checks:
    checks = from_record(Checks, read_record(folder.checks(name)))
    return checks if checks and checks.build == build.key else Checks(build.key)


def obstacles(session: Session, build: Build, checks: Checks) -> dict[str, Failure]:
    """By benchmark: why it is not to be timed at all."""
    found = {}
    for benchmark in session.benchmarks:
        module = build.modules.get(user_of(benchmark) or "")
        causes = [
            [module["status"], str(module["message"])] if module else None,
            [build.status, str(build.message)],
            session.failures.get(benchmark),
            checks.calls.get(benchmark),
        ]
        for status, message in filter(None, causes):
            if status != "ok" and benchmark not in found:
                found[benchmark] = Failure(cast(Status, status), message)
    return found
