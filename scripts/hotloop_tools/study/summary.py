"""The entries of study.json, which schemas/study.schema.json describes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from hotloop_tools.compare.comparison import Side, compare, paired_estimate
from hotloop_tools.compare.paired import log_speedups
from hotloop_tools.compare.statistics import CONFIDENCE
from hotloop_tools.loops.api import describe_difference
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import parse_run, seconds_of
from hotloop_tools.study.built import Build
from hotloop_tools.study.checks import Checks
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Status
from hotloop_tools.study.harness import user_of
from hotloop_tools.study.rounds import Round
from hotloop_tools.study.rows import Cell
from hotloop_tools.study.settling import Evidence, choose_baseline
from hotloop_tools.support.manifest import read_manifest

_HOT_LOOP = "function source instructions flops cycles bottleneck vector_bits spills".split()
_ESTIMATE = ("speedup", "low", "high", "verdict")


@dataclass(frozen=True)
class Contender:
    entry: Json  # in study.json
    result: Json  # NAME.json
    analyses: dict[str, Json]  # by benchmark
    ulps_from: str  # the toolchain whose answers its own were compared with

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def cells(self) -> dict[str, Json]:
        return {cell["name"]: cell for cell in self.entry["benchmarks"]}

    def side(self) -> Side:
        return Side(self.name, [parse_run(Path(self.entry["results"]), self.result)])


def _most(rows: Sequence[Json], key: str) -> float | None:
    return max((row[key] for row in rows if row.get(key) is not None), default=None)


def _status(
    study: Study, build: Build, rounds: Sequence[Round], cells: Mapping[str, Cell]
) -> tuple[Status, str | None]:
    if build.status != "ok":
        return build.status, build.message
    if failed := [one for one in rounds if one.status != "ok"]:
        return failed[-1].status, failed[-1].message
    if any(cell.lacks_rounds for cell in cells.values()):
        return "pending", f"{len(rounds)} of {study.settings.rounds} rounds have run"
    for benchmark, cell in cells.items():
        if cell.status != "ok":
            return cell.status, f"{benchmark}: {cell.message}"
    for name, module in build.modules.items():  # a variant that is only validated has no cell
        if module["status"] != "ok":
            return module["status"], f"{name}: {module['message']}"
    return "ok", None


def describe_toolchain(
    study: Study,
    toolchain: Toolchain,
    build: Build,
    rounds: Sequence[Round],
    cells: Mapping[str, Cell],
    result: Json,
) -> Json:
    status, message = _status(study, build, rounds, cells)
    has_run = any(one.result for one in rounds)
    machine = result["context"]["hotloop"]["machine"] if has_run else {}
    facts = "compiler compiler_version target_cpu native_cpu commands build_seconds code_bytes"
    return {
        "name": toolchain.name,
        "status": status,
        "message": message,
        **dict.fromkeys(["log", "results"]),
        **asdict(toolchain),
        **{fact: getattr(build, fact) for fact in facts.split()},
        "machine_code": build.machine_code,
        "rounds": sum(not one.ends_toolchain for one in rounds),
        "threads_used": _most(result["benchmarks"], "threads_used"),
        "openmp_runtime": lookup(machine, "openmp", "runtime"),
        "flush_to_zero": machine.get("flush_to_zero"),
        "warnings": build.warnings + machine.get("warnings", []),
        **dict.fromkeys(["crash", "geometric_mean", "identical_to"]),
        "benchmarks": [],
    }


def add_validation(entry: Json, checks: Checks, is_due: bool) -> None:
    """A study that an earlier release finished has none, and none `is_due`."""
    entry["validation"] = validation = checks.validation
    if entry["status"] != "ok":
        return
    if failed := validation["failed"]:
        entry["status"] = "wrong_answer"
        entry["message"] = (
            f"it fails {failed} of {failed + validation['passed']} validation cases, such as"
            " {kernel}/{variant}/{precision} {case}: {message}".format_map(
                validation["failures"][0]
            )
        )
    elif not checks.suite and is_due:
        entry["status"], entry["message"] = "pending", "it has not been validated yet"


def describe_beside(study: Study, benchmark: str, evidence: Mapping[str, Evidence]) -> list[Json]:
    """The speed-ups of a user's variant over ours, as the same toolchain builds them."""
    kernel, _, case = benchmark.split("/", 2)
    own, beside = evidence[benchmark], []
    for variant in read_manifest().variants if user_of(benchmark) and not own.has_failed else ():
        ours = evidence.get(f"{kernel}/{variant}/{case}")
        if ours and not ours.has_failed and (strata := log_speedups(ours.rounds, own.rounds)):
            estimate = paired_estimate(strata, 1 - CONFIDENCE, study.settings.resolution_share)
            beside.append({"variant": variant} | {key: getattr(estimate, key) for key in _ESTIMATE})
    return beside


def describe_cell(cell: Cell, rows: Sequence[Json], analysis: Json | str | None) -> Json:
    """`rows` are its joined ones."""
    medians = [row for row in rows if row.get("aggregate_name") == "median"]
    typical = (medians or rows)[0] if cell.status == "ok" else {}
    loops = analysis["loops"] if isinstance(analysis, dict) else []
    return {
        "status": cell.status,
        "message": cell.message,
        "seconds": seconds_of(typical) if typical else None,
        "disturbed": bool(typical.get("disturbed")),
        "rounds": len({row["round"] for row in cell.rows}),
        "gflop_per_second": typical.get("gflop_per_second") or None,
        **{key: _most(cell.rows, key) for key in ("error_ratio", "error_limit", "threads_used")},
        **dict.fromkeys([*_ESTIMATE, "assembly", "llvm_ir", "analysis"]),
        "hot_loop": {key: loops[0][key] for key in _HOT_LOOP} if loops else None,
        "analysis_error": analysis if isinstance(analysis, str) else None,
        "difference": None,
    }


def describe_placement(study: Study, cell: Json, evidence: Evidence) -> Json | None:
    """If placement alone moves the cell's time by more than the resolution."""
    effect = evidence.placement_effect(study.settings.resolution_share)
    if cell["status"] != "ok" or effect is None:
        return None
    manifest, source = read_manifest(), user_of(cell["name"])
    if not source:
        unit = manifest.kernel_unit(cell["kernel"], cell["variant"])
        source = str(unit.source.relative_to(manifest.root))
    loop = f"the kernel in {source}"
    if hot := cell["hot_loop"]:
        loop = " at ".join(filter(None, [f"the loop of {hot['function']}", hot["source"]]))
    return {"effect": effect, "code_offsets": evidence.code_offsets, "loop": loop}


def _name_twins(contenders: Sequence[Contender]) -> None:
    first: dict[str, str] = {}
    for one in contenders:
        identity = lookup(one.result, "context", "hotloop", "study", "identity")
        if identity and first.setdefault(identity, one.name) != one.name:
            one.entry["identical_to"] = first[identity]


def add_comparisons(contenders: Sequence[Contender], named_baseline: str | None) -> str:
    """Fills in what takes more than one toolchain to know. Returns the baseline's name."""
    timed = {one.name: sum(c["status"] == "ok" for c in one.cells.values()) for one in contenders}
    baseline = choose_baseline(timed, named_baseline)
    base = next(one for one in contenders if one.name == baseline)
    for cell in base.cells.values():
        if cell["status"] == "ok":
            cell["speedup"] = base.entry["geometric_mean"] = 1.0
    others = [contender for contender in contenders if contender is not base]
    for one in filter(lambda one: one.ulps_from != baseline or one is base, contenders):
        for cell in one.cells.values():
            cell["ulps"] = None
    _name_twins([base, *others])
    comparisons = compare(base.side(), [other.side() for other in others]) if others else []
    for other, comparison in zip(others, comparisons, strict=True):
        other.entry["geometric_mean"] = comparison.geometric_mean
        cells = other.cells
        for row in comparison.rows:
            cells[row.key].update({key: getattr(row.estimate, key) for key in _ESTIMATE})
        for name in other.analyses.keys() & base.analyses.keys():
            cells[name]["difference"] = describe_difference(
                other.name, other.analyses[name], base.name, base.analyses[name]
            )
    return base.name
