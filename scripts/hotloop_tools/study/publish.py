"""Step 3: merge what is in work/ into the study's files. Needs no compiler, and runs no kernel."""

import copy
import json
import lzma
import shlex
import shutil
from dataclasses import asdict
from pathlib import Path

from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.runs import result_text
from hotloop_tools.study.analyses import stored_analyses, subject_of
from hotloop_tools.study.build import stored_build
from hotloop_tools.study.builder import Build
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session, parts_of
from hotloop_tools.study.machine_code import in_precisions
from hotloop_tools.study.redaction import Redactor
from hotloop_tools.study.rows import gather_cell, joined_result
from hotloop_tools.study.summary import (
    Contender,
    add_comparisons,
    describe_cell,
    describe_toolchain,
)
from hotloop_tools.study.timing import stored_rounds
from hotloop_tools.support.files import to_json, write_file
from hotloop_tools.support.manifest import read_manifest

_MOST_PLAIN_BYTES = 32 << 10
_FREE_TEXT = ("message", "cxx", "flags", "link_flags", "openmp", "env", "setup", "compiler")


class _Publisher:
    def __init__(self, study: Study, session: Session, folder: Folder, label: str | None) -> None:
        self.study, self.session, self.folder = study, session, folder
        self.redactor = Redactor(label, study, folder, [session.node])
        self.host_name = label or session.node
        self.listings: dict[Path, str] = {}

    def _write(self, path: str, contents: str | bytes) -> str:
        target = self.folder.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_symlink():
            target.unlink()
        write_file(target, contents)
        return path

    def _read_code(self, path: Path) -> bytes:
        text = path.read_text(encoding="utf-8", errors="surrogateescape")
        if path.suffix == ".s":
            text = in_precisions(text, self.study.settings.precisions)
        return self.redactor.code(text).encode(errors="surrogateescape")

    def _listing(self, name: str, file: str) -> str | None:
        source = self.folder.build(name) / file
        if source not in self.listings and source.exists():
            data, path = self._read_code(source), f"code/{name}/{file}"
            if len(data) > _MOST_PLAIN_BYTES:
                data, path = lzma.compress(data), f"{path}.xz"
            self.listings[source] = self._write(path, data)
        return self.listings.get(source)

    def _crash(self, name: str, build: Build) -> Json | None:
        if build.crash is None:
            return None
        paths: Json = {"source": None}
        for part, file in build.crash.items():
            data = self._read_code(self.folder.build(name) / "crash" / file)
            text = data if part == "source" else self.redactor.text(data.decode(errors="replace"))
            paths[part] = self._write(f"crashes/{name}/{file}", text)
        return paths

    def _attach_code(self, name: str, cell: Json, analysis: Json | str | None) -> None:
        unit = read_manifest().kernel_unit(cell["kernel"], cell["variant"])
        cell["assembly"] = self._listing(name, f"{unit.name}.s")
        cell["llvm_ir"] = self._listing(name, f"{unit.name}.ll")
        if isinstance(analysis, dict):
            text = json.dumps(analysis, separators=(",", ":"), allow_nan=False)
            cell["analysis"] = self._write(f"code/{name}/{subject_of(cell['name'])}.json", text)

    def _result(self, name: str, result: Json) -> str:
        result["context"]["host_name"] = self.host_name
        result["context"]["hotloop"]["toolchain"] = name
        self.redactor.machine(result["context"]["hotloop"]["machine"])
        for row in result["benchmarks"]:
            self.redactor.fields(row, "error_message")
        return self._write(f"{name}.json", result_text(result))

    def toolchain(self, toolchain: Toolchain) -> Contender:
        study, name = self.study, toolchain.name
        build = stored_build(self.folder, toolchain) or Build("", "", 0, "pending", "not built yet")
        rounds = stored_rounds(study, self.folder, name, build) if build.status == "ok" else []
        cells = {one: gather_cell(one, build, rounds) for one in self.session.benchmarks}
        result = joined_result(study, toolchain, self.session, build, rounds, cells.values())
        log = [*build.log, *(f"{text}\n" for text in [build.message, *build.warnings] if text)]
        log += [one.log for one in rounds]

        entry = describe_toolchain(study, toolchain, build, rounds, result)
        entry["log"] = self._write(f"logs/{name}.log", self.redactor.text("".join(log)))
        entry["results"] = self._result(name, result)
        entry["crash"] = self._crash(name, build)
        self.redactor.fields(entry, *_FREE_TEXT, "compiler_version", "commands", "warnings")

        stored = stored_analyses(self.folder, name, build) if study.settings.loops else {}
        analyses = {}
        for benchmark, cell in cells.items():
            analysis = stored.get(subject_of(benchmark)) if cell.status == "ok" else None
            analysis = self.redactor.strings(analysis, is_code=isinstance(analysis, dict))
            described = {"name": benchmark, **parts_of(benchmark), **describe_cell(cell, analysis)}
            self.redactor.fields(described, "message")
            if build.status == "ok":
                self._attach_code(name, described, analysis)
            entry["benchmarks"].append(described)
            if isinstance(analysis, dict):
                analyses[benchmark] = analysis
        return Contender(entry, result, analyses)


def _remove_published(folder: Folder, names: list[str]) -> None:
    """Whatever is still true is written again, and work/ keeps what a dropped toolchain had."""
    for name in names:
        for path in folder.published_paths(name):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def publish(
    study: Study, session: Session, folder: Folder, label: str | None, *, complete: bool
) -> Json:
    """Returns what it wrote to study.json."""
    names = [toolchain.name for toolchain in study.toolchains]
    _remove_published(folder, folder.published_names() + names)
    publisher = _Publisher(study, session, folder, label)
    contenders = [publisher.toolchain(toolchain) for toolchain in study.toolchains]
    machine = copy.deepcopy(session.machine)
    publisher.redactor.machine(machine)
    command = ["hotloop", "study", str(study.path), "--out", str(folder.root)]
    if label:
        file, out = (publisher.redactor.text(path.name) for path in (study.path, folder.root))
        command = ["hotloop", "study", file, "--out", out, "--host-label", label]
    summary = {
        "format_version": FORMAT_VERSION,
        "complete": complete,
        "command": shlex.join(command),
        "definition": publisher.redactor.text(study.text),
        "settings": asdict(study.settings),
        "host_name": publisher.host_name,
        "machine": machine,
        "baseline": add_comparisons(contenders, study.baseline),
        "toolchains": [contender.entry for contender in contenders],
    }
    write_file(folder.summary, to_json(summary))
    return summary
