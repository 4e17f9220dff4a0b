"""A row that other work disturbed is never taken for a fact."""

import json
import os
import subprocess
import sys

import pytest
from formats.schemas import check


@pytest.fixture
def on_a_busy_cpu():
    """The options that confine a run to a CPU on which another process spins."""
    cpu = {min(os.sched_getaffinity(0))}
    options = {"preexec_fn": lambda: os.sched_setaffinity(0, cpu)}
    with subprocess.Popen([sys.executable, "-c", "while True: pass"], **options) as rival:
        yield options
        rival.kill()


def test_a_long_call_stays_disturbed_and_feeds_no_verdict(
    bench, hotloop, peer, on_a_busy_cpu, tmp_path
):
    lengthy = peer(
        "p", "clock_t end = clock() + 30000; while (clock() < end)", "-include", "time.h"
    )
    words = "--variant scalar --size 130 --threads 1 --benchmark_repetitions=3"
    ran, rows = bench(words, lengthy, **on_a_busy_cpu)
    assert ran.returncode == 0
    assert rows["p", 130, 1]["disturbed"] is True and "lead" not in rows["scalar", 130, 1]
    assert "  disturbed by other work, at " in ran.stdout
    assert "Disturbed by other work, and so in no speed-up: " in ran.stdout
    check("bench", json.loads((tmp_path / "run.json").read_text()))

    gate = hotloop("compare", "run.json", "run.json", "--json", "--fail-on-regression", 1000)
    (row,) = [one for one in json.loads(gate.stdout)["comparisons"] if "/p/" in one["name"]]
    assert (gate.returncode, row["verdict"], row["low"]) == (1, "inconclusive", None)
    assert "disturbed" in hotloop("report", "run.json", "--out", "r.html", "--no-files").stdout


def test_a_row_has_its_clock_and_the_run_says_what_it_lacks(bench, tmp_path):
    ran, rows = bench("--variant scalar --size 20 --threads 1 --benchmark_repetitions=1")
    (row,) = rows.values()
    assert row["clock_ghz"] > 0
    assert row["cycles"] == pytest.approx(row["clock_ghz"] * row["real_time"], rel=0.5)
    lacking = json.loads((tmp_path / "run.json").read_text())["context"]["hotloop"]["unmeasured"]
    assert ("joules" in row) != ("energy" in (lacking or ""))
    assert "instructions" not in row or "instructions" not in (lacking or "")
    assert ran.stdout.count("Not measured: ") == bool(lacking)
