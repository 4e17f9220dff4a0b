"""study.json sums up the toolchains' files. Where the two disagree, it is not believed."""

from collections.abc import Mapping

from hotloop_tools.results.documents import Json
from hotloop_tools.results.runs import Benchmark, Run

# Only the page has this status.
ALTERED = "altered"
_ROUNDING = 1e-4  # a published study keeps five digits
_JUDGEMENTS = ("speedup", "low", "high", "verdict", "difference")


def _is_among(seconds: float, times: list[float]) -> bool:
    return min(times) * (1 - _ROUNDING) <= seconds <= max(times) * (1 + _ROUNDING)


def _check_cell(cell: Json, benchmark: Benchmark | None) -> None:
    if benchmark and benchmark.errors:
        cell.update(status="wrong_answer", message=benchmark.error)
    elif not benchmark or not _is_among(cell["seconds"], benchmark.seconds):
        message = f"{cell['name']} differs. Run the study again to remake both from its work"
        cell.update(status=ALTERED, message=message)


def _check_toolchain(toolchain: Json, run: Run | None) -> None:
    cells = toolchain.get("benchmarks") or []
    for cell in cells:
        if run and cell["status"] == "ok":
            _check_cell(cell, run.benchmarks.get(cell["name"]))
    if toolchain["status"] != "ok":
        return
    faults = [(cell["status"], cell.get("message")) for cell in cells if cell["status"] != "ok"]
    if (toolchain.get("validation") or {}).get("failed"):
        faults.append(("wrong_answer", "it fails validation cases"))
    if run:
        faults += [("wrong_answer", one.error) for one in run.benchmarks.values() if one.errors]
        if not run.complete:
            faults.append((ALTERED, "its run did not finish. Run the study again"))
    if faults:
        toolchain["status"], toolchain["message"] = faults[0]
        toolchain["geometric_mean"] = None


def check_study(study: Json, runs: Mapping[str, Run]) -> None:
    """Corrects its statuses, and removes the speed-ups that rest on a cell that is not `ok`."""
    toolchains = study["toolchains"]
    for toolchain in toolchains:
        _check_toolchain(toolchain, runs.get(toolchain["name"]))
    cells = [(each, cell) for each in toolchains for cell in each.get("benchmarks") or []]
    unfounded = {
        cell["name"]
        for toolchain, cell in cells
        if toolchain["name"] == study.get("baseline") and cell["status"] != "ok"
    }
    for toolchain, cell in cells:
        if cell.get("speedup") and (cell["status"] != "ok" or cell["name"] in unfounded):
            cell.update(dict.fromkeys(_JUDGEMENTS))
            toolchain["geometric_mean"] = None
