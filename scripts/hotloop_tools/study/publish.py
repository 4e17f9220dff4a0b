"""Step 4: merge what is in work/ into the study's files. Needs no compiler, and runs no kernel."""

import json
import lzma
import shlex
from collections.abc import Mapping
from pathlib import Path

from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.runs import result_text
from hotloop_tools.study.analyses import stem_of, stored_analyses, subject_of
from hotloop_tools.study.built import Build, stored_build
from hotloop_tools.study.checks import Checks, stored_checks
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.earlier import keep_published
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session, parts_of, user_of
from hotloop_tools.study.machine_code import in_precisions
from hotloop_tools.study.redaction import Redactor
from hotloop_tools.study.rounds import Round, stored_rounds
from hotloop_tools.study.rows import (
    Cell,
    gather_cells,
    joined_context,
    joined_rows,
    void_idle_teams,
)
from hotloop_tools.study.settling import Evidence
from hotloop_tools.study.summary import (
    Contender,
    add_comparisons,
    add_validation,
    describe_beside,
    describe_cell,
    describe_placement,
    describe_toolchain,
)
from hotloop_tools.support.files import to_json, write_file

_MOST_PLAIN_BYTES = 32 << 10
_FREE_TEXT = ("message", "cxx", "fc", "flags", "link_flags", "openmp", "env", "setup", "compiler")


class _Publisher:
    def __init__(
        self, study: Study, session: Session, folder: Folder, label: str | None, is_complete: bool
    ) -> None:
        self.is_complete = is_complete
        self.study, self.session, self.folder = study, session, folder
        self.redactor = Redactor(label, study, folder, session.node)
        self.host_name = label or session.node
        self.listings: dict[Path, str] = {}
        self.files: dict[Path, str | bytes] = {}

    def _add(self, path: str, contents: str | bytes) -> str:
        self.files[self.folder.root / path] = contents
        return path

    def _read_code(self, path: Path, is_ours: bool = False) -> bytes:
        text = path.read_text(encoding="utf-8", errors="surrogateescape")
        if is_ours and path.suffix == ".s":
            text = in_precisions(text, self.study.settings.precisions)
        return self.redactor.clean(text, "code").encode(errors="surrogateescape")

    def _listing(self, name: str, file: str, is_ours: bool) -> str | None:
        source = self.folder.build(name) / file
        if source not in self.listings and source.exists():
            data, path = self._read_code(source, is_ours), f"code/{name}/{file}"
            if len(data) > _MOST_PLAIN_BYTES:
                data, path = lzma.compress(data), f"{path}.xz"
            self.listings[source] = self._add(path, data)
        return self.listings.get(source)

    def _crash(self, name: str, build: Build) -> Json | None:
        if build.crash is None:
            return None
        paths: Json = {"source": None}
        for part, file in build.crash.items():
            data = self._read_code(self.folder.build(name) / "crash" / file)
            text = (
                data
                if part in ("source", "reduced")
                else self.redactor.clean(data.decode(errors="replace"))
            )
            paths[part] = self._add(f"crashes/{name}/{file}", text)
        return paths

    def _attach_code(self, name: str, cell: Json, analysis: Json | str | None) -> None:
        stem, is_ours = stem_of(cell["name"]), not user_of(cell["name"])
        cell["assembly"] = self._listing(name, f"{stem}.s", is_ours)
        cell["llvm_ir"] = self._listing(name, f"{stem}.ll", is_ours)
        if isinstance(analysis, dict):
            text = json.dumps(analysis, separators=(",", ":"), allow_nan=False)
            cell["analysis"] = self._add(f"code/{name}/{subject_of(cell['name'])}.json", text)

    def _result(self, name: str, result: Json) -> str:
        result["context"]["host_name"] = self.host_name
        ours = result["context"]["hotloop"]
        ours["toolchain"] = name
        ours["machine"] = self.redactor.clean(ours["machine"], "machine")
        self.redactor.fields(result["benchmarks"], "error_message")
        return self._add(f"{name}.json", result_text(result))

    def contenders(self) -> list[Contender]:
        study, unbuilt = self.study, Build("", "", 0, "pending", "not built yet")
        builds = [stored_build(self.folder, one) or unbuilt for one in study.toolchains]
        rounds = [
            stored_rounds(study, self.folder, one.name, build)
            for one, build in zip(study.toolchains, builds, strict=True)
        ]
        checks = [
            stored_checks(self.folder, one.name, build)
            for one, build in zip(study.toolchains, builds, strict=True)
        ]
        cells = void_idle_teams(
            [
                gather_cells(study, self.session, *own)
                for own in zip(builds, rounds, checks, strict=True)
            ]
        )
        return list(map(self._contender, study.toolchains, builds, rounds, checks, cells))

    def _contender(
        self,
        toolchain: Toolchain,
        build: Build,
        rounds: list[Round],
        checks: Checks,
        cells: dict[str, Cell],
    ) -> Contender:
        study, name = self.study, toolchain.name
        rows = joined_rows(cells)
        result = {
            "context": joined_context(study, toolchain, self.session, build, rounds, cells),
            "benchmarks": [row for own in rows.values() for row in own],
        }
        log = [*build.log, *(f"{text}\n" for text in [build.message, *build.warnings] if text)]
        # What a library prints, it tends to print in every round.
        log += {one.log.partition("\n")[2]: one.log for one in rounds}.values()

        entry = describe_toolchain(study, toolchain, build, rounds, cells, result)
        add_validation(entry, checks, is_due=not self.is_complete)
        self.redactor.fields(entry["validation"]["failures"], "message")
        entry["log"] = self._add(f"logs/{name}.log", self.redactor.clean("".join(log)))
        entry["results"] = self._result(name, result)
        entry["crash"] = self._crash(name, build)
        self.redactor.fields([entry], *_FREE_TEXT, "compiler_version", "commands", "warnings")

        stored = stored_analyses(self.folder, name, build) if study.settings.loops else {}
        made = {key: one for key, one in stored.items() if isinstance(one, dict)}
        stored |= self.redactor.clean(made, "code")
        analyses = {}
        evidence = {one: Evidence.of(one, build.code_offsets, rounds) for one in cells}
        for benchmark, cell in cells.items():
            analysis = stored.get(subject_of(benchmark)) if cell.status == "ok" else None
            described = {"name": benchmark, **parts_of(benchmark)}
            described |= describe_cell(cell, rows[benchmark], analysis)
            described["ulps"] = checks.ulps.get(benchmark)
            described["placement"] = describe_placement(study, described, evidence[benchmark])
            described["beside"] = describe_beside(study, benchmark, evidence)
            if build.status == "ok":
                self._attach_code(name, described, analysis)
            entry["benchmarks"].append(described)
            if isinstance(analysis, dict):
                analyses[benchmark] = analysis
        self.redactor.fields(entry["benchmarks"], "message", "analysis_error")
        return Contender(entry, result, analyses, checks.baseline)


def _replace_published(folder: Folder, names: list[str], files: dict[Path, str | bytes]) -> None:
    """File by file, so that a full disk leaves each of them whole, whether old or new."""
    old = [one for name in names for path in folder.published_paths(name) for one in _within(path)]
    for path in filter(Path.is_symlink, old):
        path.unlink()
    for path, contents in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, contents)
    for path in reversed(old):
        if path.is_file() and path not in files:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _within(path: Path) -> list[Path]:
    """Itself first."""
    return [path] if path.is_symlink() else [path, *sorted(path.rglob("*"))]


def publish(
    study: Study,
    session: Session,
    folder: Folder,
    label: str | None,
    *,
    complete: bool,
    stalled: Mapping[str, str] | None = None,
) -> Json:
    """Returns what it wrote to study.json. `stalled` says why toolchains lack rounds."""
    publisher = _Publisher(study, session, folder, label, complete)
    contenders = publisher.contenders()
    for entry in (contender.entry for contender in contenders):
        if entry["status"] == "pending" and (why := (stalled or {}).get(entry["name"])):
            entry["message"] += f": {publisher.redactor.clean(why)}"
    command = ["hotloop", "study", str(study.path), "--out", str(folder.root)]
    if label:
        file, out = (publisher.redactor.clean(path.name) for path in (study.path, folder.root))
        command = ["hotloop", "study", file, "--out", out, "--host-label", label]
    summary = {
        "format_version": FORMAT_VERSION,
        "complete": complete,
        "command": shlex.join(command),
        "definition": publisher.redactor.clean(study.text),
        "settings": study.settings.by_key()
        | {
            "resolution": 100 * study.settings.resolution_share,
            "budget": study.budget(len(session.benchmarks)),
        },
        "host_name": publisher.host_name,
        "machine": publisher.redactor.clean(session.machine, "machine"),
        "baseline": add_comparisons(contenders, study.baseline),
        "toolchains": [contender.entry for contender in contenders],
    }
    names = [*folder.published_names(), *(toolchain.name for toolchain in study.toolchains)]
    names = list(dict.fromkeys(names))
    keep_published(folder, names, [contender.result for contender in contenders])
    _replace_published(folder, names, publisher.files | {folder.summary: to_json(summary)})
    return summary
