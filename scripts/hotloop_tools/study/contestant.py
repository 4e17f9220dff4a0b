"""A toolchain that was built, ready to run."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.study.built import Built
from hotloop_tools.study.definition import Study
from hotloop_tools.study.engine import Entrant, solo_command
from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.harness import Session, user_of
from hotloop_tools.study.loading import Loaded
from hotloop_tools.study.placements import Linker, offset_in_round
from hotloop_tools.study.settling import Evidence
from hotloop_tools.support.programs import Outcome


@dataclass
class Contestant:
    built: Built
    loaded: Loaded
    linkers: dict[str | None, Linker]  # of each of the users' libraries, and of our kernels'
    conditions: str = ""
    cells: dict[str, Evidence] = field(default_factory=dict)  # what its rounds have found
    context: Json | None = None  # of its results, once this run has asked for it

    @property
    def name(self) -> str:
        return self.built.toolchain.name

    @property
    def modules(self) -> dict[str, str]:
        return {name: str(path) for name, path in self.built.modules.items()}

    def offset(self, number: int) -> int:
        return offset_in_round(number, self.built.build.code_offsets)

    def link_at(self, offset: int) -> None:
        """Raises Failure."""
        for linker in self.linkers.values():
            linker.library_at(offset)

    def entrant(self, offset: int, benchmarks: Sequence[str], files: ExitStack) -> Entrant:
        def fresh_copy(name: str | None) -> Path:
            return files.enter_context(self.linkers[name].fresh_copy(offset))

        environment, version = self.loaded.environment, ""
        if None in self.linkers:
            environment = self.loaded.environment_with(fresh_copy(None))
            version = self.built.build.library_version
        modules = {name: str(fresh_copy(name)) for name in set(map(user_of, benchmarks)) if name}
        return Entrant(environment, version, modules, benchmarks, not self.context)

    def answer(
        self, study: Study, session: Session, benchmark: str, into: Path, **variables: str
    ) -> Outcome:
        """Runs it once, and leaves each output in a file NUMBER.TYPE."""
        command = [*solo_command(study, session, self.modules, benchmark), "--answer", str(into)]
        environment = self.loaded.environment | variables
        here, timeout = study.path.parent, study.settings.timeout
        return run_checked(command, environment, here, timeout, stdout="dropped")


@contextmanager
def entered(study: Study, built: Built) -> Iterator[Contestant]:
    build = built.build
    commands = {None: (build.link_command, build.kernel_objects)} | {
        name: (module["link_command"], module["objects"]) for name, module in build.modules.items()
    }
    # Beside the build, since /tmp may not let code run.
    with (
        built.loaded(study) as loaded,
        tempfile.TemporaryDirectory("", "placed-", built.place) as place,
    ):
        linkers = {}
        for number, (name, (command, objects)) in enumerate(commands.items()):
            if command:
                (own := Path(place, str(number))).mkdir()
                here, timeout = study.path.parent, study.settings.timeout
                linkers[name] = Linker(command, objects, built.environment, here, timeout, own)
        yield Contestant(built, loaded, linkers)
