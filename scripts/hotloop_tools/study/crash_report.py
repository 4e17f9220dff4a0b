"""Keeps what a compiler's maintainers ask for: the message, the source and the command."""

import re
import shlex
import shutil
from pathlib import Path

from hotloop_tools.study.compiler import Compiler
from hotloop_tools.support.files import write_file
from hotloop_tools.support.programs import Outcome


def _take_clangs_own(outcome: Outcome, folder: Path) -> dict[str, str] | None:
    """Clang writes a source and a script. They exist even where -E would crash too."""
    named = re.findall(r"note: diagnostic msg: (/.*\.(?:cpp|sh))$", outcome.output, re.MULTILINE)
    files = {Path(name).suffix: Path(name) for name in named if Path(name).is_file()}
    if len(files) != 2:
        return None
    for path in files.values():
        shutil.move(path, folder / path.name)
    return {"source": files[".cpp"].name, "command": files[".sh"].name}


def _preprocess(
    compiler: Compiler, outcome: Outcome, folder: Path, timeout: float
) -> dict[str, str]:
    command, files = outcome.command, {"command": "command.sh"}
    if "-c" in command:
        options, source = command[1:-4], command[-3]  # it ends with -c SOURCE -o OBJECT
        arguments = [*options, "-E", source, "-o", str(folder / "source.ii")]
        if not compiler.run(arguments, timeout).failed and (folder / "source.ii").exists():
            command = [compiler.path, *options, "-c", "source.ii", "-o", "source.o"]
            files["source"] = "source.ii"
    write_file(folder / "command.sh", f"{shlex.join(command)}\n")
    return files


def keep_crash(
    compiler: Compiler, outcome: Outcome, folder: Path, timeout: float
) -> dict[str, str]:
    """The names of the files that it puts in `folder`. A crash while linking has no source."""
    folder.mkdir()
    write_file(folder / "message.txt", f"{compiler.version}\n\n{outcome.transcript}")
    files = _take_clangs_own(outcome, folder) or _preprocess(compiler, outcome, folder, timeout)
    return {"message": "message.txt", **files}
