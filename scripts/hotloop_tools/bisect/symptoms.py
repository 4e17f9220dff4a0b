"""What is wrong with the bad toolchain, by a study of the two."""

from hotloop_tools.bisect.trials import SLOWER, Symptom
from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import format_number
from hotloop_tools.support.errors import Refusal

# The first make the best search, since they show at once and beyond doubt.
_FAILURES = ("compiler_crash", "wrong_answer", "run_crash", "build_error", "timeout")


def _failed_case(bad: Json) -> Symptom | None:
    for case in bad["validation"]["failures"]:
        subject = "{kernel}/{variant}/".format_map(case)
        cells = [cell["name"] for cell in bad["benchmarks"] if cell["name"].startswith(subject)]
        if cells:
            message = f"{case['precision']} {case['case']}: {case['message']}"
            return Symptom("wrong_answer", cells[0], message, case)
    return None


def find_symptom(summary: Json) -> Symptom | None:
    """One at a time, since two may have different causes. Refuses what cannot be searched."""
    good, bad = summary["toolchains"]
    pairs = zip(good["benchmarks"], bad["benchmarks"], strict=True)
    cells = [cell for sound, cell in pairs if sound["status"] == "ok"]
    if not cells or good["validation"]["failed"]:
        raise Refusal(f"{good['name']} is not good: {good['status']}: {good['message']}")
    for status in _FAILURES:
        for cell in cells:
            if cell["status"] == status:
                return Symptom(status, cell["name"], cell["message"])
    if symptom := _failed_case(bad):
        return symptom
    if slower := [cell for cell in cells if cell["verdict"] == SLOWER]:
        cell = min(slower, key=lambda one: one["high"])
        message = f"it takes {format_number(1 / cell['speedup'])} times as long"
        return Symptom(SLOWER, cell["name"], message)
    if bad["status"] != "ok":
        raise Refusal(f"{bad['name']} cannot be searched: {bad['status']}: {bad['message']}")
    return None
