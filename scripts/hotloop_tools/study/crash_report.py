"""Keeps what a compiler's maintainers ask for: the message, the source and the command."""

import re
import shlex
import shutil
from pathlib import Path

from hotloop_tools.study.compiler import Compiler
from hotloop_tools.support.files import write_file
from hotloop_tools.support.programs import Outcome

_PREPROCESSED = {".cpp": ".ii", ".c": ".i"}


def _without_files(options: list[str]) -> list[str]:
    """For a source that has them in it already, and that is compiled elsewhere."""
    previous = ["", *options]
    return [
        word
        for before, word in zip(previous, options, strict=False)
        if not {before, word} & {"-include", "-J"}
    ]


def _take_clangs_own(outcome: Outcome, folder: Path) -> dict[str, str] | None:
    """Clang writes a source and a script. They exist even where -E would crash too."""
    named = re.findall(r"note: diagnostic msg: (/.*\.(?:c|cpp|sh))$", outcome.output, re.MULTILINE)
    found = (Path(name) for name in named if Path(name).is_file())
    files = {"command" if path.suffix == ".sh" else "source": path for path in found}
    if len(files) != 2:
        return None
    for path in files.values():
        shutil.move(path, folder / path.name)
    return {part: files[part].name for part in ("source", "command")}


def _preprocess(
    compiler: Compiler, outcome: Outcome, folder: Path, timeout: float
) -> dict[str, str]:
    command, files = outcome.command, {"command": "command.sh"}
    if "-c" in command:
        options, source = command[1:-4], command[-3]  # it ends with -c SOURCE -o OBJECT
        suffix = Path(source).suffix
        kept = folder / f"source{_PREPROCESSED.get(suffix, suffix.lower())}"
        if suffix in _PREPROCESSED or suffix != suffix.lower():
            if compiler.run([*options, "-E", source, "-o", str(kept)], timeout).failed:
                kept.unlink(missing_ok=True)
        else:
            shutil.copyfile(compiler.folder / source, kept)
        if kept.exists():
            command = [compiler.path, *_without_files(options), "-c", kept.name, "-o", "source.o"]
            files["source"] = kept.name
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
