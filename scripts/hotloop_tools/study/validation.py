"""The commands with which a user validates a toolchain's library that gave a wrong answer."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from hotloop_tools.results.documents import lookup
from hotloop_tools.study.build import library_path, stored_build
from hotloop_tools.study.definition import Study
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.rounds import stored_rounds
from hotloop_tools.support.installation import program


def _command(library: Path, runtimes: Sequence[str], kernel: str, variant: str) -> str:
    validate = shlex.join([str(program()), "validate", "--kernel", kernel, "--variant", variant])
    before = "".join(f"{shlex.quote(path)}:" for path in runtimes)
    if not re.search("[ :$]", str(library)):
        return f"LD_PRELOAD={before}{shlex.quote(str(library))} {validate}"
    # LD_PRELOAD cannot quote these. The link stays, for the commands that validate prints in turn.
    link = f'link=$(mktemp -d)/{library.name} && ln -s {shlex.quote(str(library))} "$link"'
    return f"({link} && LD_PRELOAD={before}$link {validate})"


def validation_commands(study: Study, folder: Folder) -> dict[str, list[str]]:
    """By toolchain: one for each kernel and variant that was wrong."""
    commands = {}
    for toolchain in study.toolchains:
        name, build = toolchain.name, stored_build(folder, toolchain)
        wrong = (
            _command(library_path(folder, name), one.runtimes, row["kernel"], row["variant"])
            for one in (stored_rounds(study, folder, name, build) if build else ())
            for row in lookup(one.result, "benchmarks") or ()
            if row.get("error_occurred") and row.get("failure", "wrong_answer") == "wrong_answer"
        )
        commands[name] = list(dict.fromkeys(wrong))
    return commands
