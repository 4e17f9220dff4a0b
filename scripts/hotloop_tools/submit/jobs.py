"""A study's two jobs: an array that builds, and one that times on a single node and merges."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.study.definition import Study
from hotloop_tools.study.folder import Folder
from hotloop_tools.submit.slurm import Job, chooses_memory, output_option
from hotloop_tools.support.installation import program


@dataclass(frozen=True)
class Desk:
    """The files through which a submission and its jobs talk."""

    folder: Folder

    @property
    def root(self) -> Path:
        return self.folder.work / "slurm"

    @property
    def definition(self) -> Path:
        """A copy, so that editing the original does not change jobs that are still waiting."""
        return self.root / "study.toml"

    @property
    def jobs(self) -> Path:
        return self.root / "jobs.json"

    @property
    def finished(self) -> Path:
        return self.root / "finished"

    @property
    def receipts(self) -> Path:
        """A file for each library that this submission's array has built."""
        return self.root / "built"

    def script(self, step: str) -> Path:
        return self.root / f"{step}.sbatch"

    def log(self, step: str) -> Path:
        return self.root / f"{step}.log"


@dataclass(frozen=True)
class Plan:
    study: Study
    desk: Desk
    host_label: str | None
    exclusive: bool
    node: str | None  # that has timed a part already
    cluster: str  # of that node, if it is not the default one
    sbatch_arguments: Sequence[str]
    allowed: float | None  # by --fail-on-regression, as a share

    def _script(self, step: str, purpose: str, directives: Sequence[str]) -> str:
        """Paths never go on an #SBATCH line, whose quoting is not the shell's."""
        command = [str(program()), "submit", str(self.study.path)]
        command += ["--out", str(self.desk.folder.root), "--step", step]
        if self.host_label:
            command.append(f"--host-label={self.host_label}")
        if self.allowed is not None:
            command.append(f"--fail-on-regression={100 * self.allowed:.12g}")
        common = [f"--job-name=hotloop-{step}", "--nodes=1", "--ntasks=1", "--open-mode=append"]
        lines = [
            "#!/bin/bash",
            f"# {purpose}",
            *(f"#SBATCH {directive}" for directive in [*common, *directives]),
            "",
            "# This Python has its packages already, so the job needs no network.",
            f"export HOTLOOP_PYTHON={shlex.quote(sys.executable)}",
            "unset PYTHONPATH PYTHONHOME",
            f"exec {shlex.join(command)}",
        ]
        return "".join(f"{line}\n" for line in lines)

    def scripts(self) -> dict[str, str]:
        timing = [f"--cpus-per-task={max(self.study.settings.threads)}"]
        timing += ["--exclusive"] * self.exclusive
        # --exclusive grants all of a node's CPUs, but only the default share of its memory.
        timing += ["--mem=0"] * (self.exclusive and not chooses_memory(self.sbatch_arguments))
        timing += [f"--nodelist={self.node}"] * bool(self.node)
        return {
            "build": self._script("build", "Each task builds with one toolchain.", []),
            "time": self._script("time", "Times all toolchains on one node, and merges.", timing),
        }

    def _sbatch(self, step: str, *essential: str) -> list[str]:
        """The user's arguments override the script's, but not what ties the jobs together."""
        ours = ["--parsable", output_option(self.desk.log(step))]
        return ["sbatch", *ours, *self.sbatch_arguments, *essential, str(self.desk.script(step))]

    def build_command(self) -> list[str]:
        cluster = [f"--clusters={self.cluster}"] * bool(self.cluster)
        return self._sbatch("build", *cluster, f"--array=1-{len(self.study.toolchains)}")

    def time_command(self, build: Job) -> list[str]:
        # Given several clusters, each sbatch would choose anew, and a job's number means nothing on
        # another. Not afterok: this job builds whatever the array did not.
        return self._sbatch("time", *build.selector, f"--dependency=afterany:{build.number}")
