"""The rules that Python asks of the program. tests/report has the clusters' and validations'."""

import json
from itertools import groupby

import pytest

from hotloop_tools.study.rows import Cell, joined_rows
from hotloop_tools.support.rules import ask

FIGURES = ("gflop_per_second", "gbyte_per_second", "spread", "speedup", "efficiency")


def name_on(threads):
    return f"lu/reference/f64/n:8/threads:{threads}"


def cell_on(threads, times, status="ok", message=None):
    """Every round brings the figures that it has made of itself alone."""
    name = f"{name_on(threads)}/manual_time"
    shared = {"name": name, "run_name": name, "run_type": "iteration", "time_unit": "ns"}
    shared |= {"threads": threads, "threads_granted": threads, "flops": 1200, "bytes": 600}
    shared |= {"baseline_threads": 1, **dict.fromkeys(FIGURES, 99)}
    rows = [
        shared | {"round": number, "real_time": time, "cpu_time": time}
        for number, time in enumerate(times, start=1)
    ]
    return {name_on(threads): Cell(status, message, rows)}


def test_aggregates_have_their_own_speedup_and_efficiency():
    rows = joined_rows(cell_on(1, [100, 120, 500]) | cell_on(4, [200, 60, 40]))[name_on(4)]
    *repetitions, mean, median, deviation, variation = rows
    assert [row["speedup"] for row in repetitions] == pytest.approx([0.6, 2, 3])
    assert [mean[key] for key in ("speedup", "efficiency")] == pytest.approx([1.2, 0.3])
    assert [median[key] for key in ("speedup", "efficiency")] == pytest.approx([2, 0.5])
    assert [median[key] for key in FIGURES[:3]] == pytest.approx([20, 10, 7600**0.5 / 100])
    assert not {*FIGURES, "round", "baseline_threads"} & {*deviation, *variation}


def test_a_failure_voids_every_round_and_is_no_baseline():
    cells = cell_on(1, [10, 10], "wrong_answer", "no") | cell_on(2, [], "timeout", "late")
    wrong, (unrun,), (right,) = joined_rows(cells | cell_on(4, [50])).values()
    assert [(row["real_time"], row["error_message"]) for row in wrong] == [(0, "no")] * 2
    assert not set(FIGURES) & {*wrong[0], *unrun}
    assert (unrun["error_message"], unrun["threads"], unrun["n"]) == ("timeout: late", 2, 8)
    assert (right["baseline_threads"], right["speedup"], right["spread"]) == (4, 1, None)


def test_joined_repetitions_are_the_rows_that_bench_gives(hotloop):
    flags = "--kernel lu --variant reference --precision f64 --size 20 --threads 1,2 --no-ceilings"
    brief = "--benchmark_repetitions=4", "--benchmark_min_time=0.001"
    rows = json.loads(hotloop("bench", *flags.split(), *brief, "--json").stdout)["benchmarks"]
    rows = [{key: row[key] for key in row if not key.startswith("over_")} for row in rows]
    repetitions = [
        {key: value for key, value in row.items() if key not in FIGURES}
        for row in rows
        if row["run_type"] == "iteration"
    ]
    cells = {
        name_on(threads): Cell("ok", None, list(own))
        for threads, own in groupby(repetitions, lambda row: row["threads"])
    }
    joined = [row for own in joined_rows(cells).values() for row in own]
    assert len(joined) == 2 * (4 + 4)
    for ours, theirs in zip(joined, rows, strict=True):
        assert ours.pop("binding") == theirs.pop("binding")
        assert ours == pytest.approx(theirs)


@pytest.fixture
def redact(monkeypatch):
    monkeypatch.setenv("USER", "add")
    monkeypatch.setenv("LOGNAME", "home")
    folders = {"/h/add": "$HOME", "/h/add/a b'é\"\\": "$OUT", "/h/\udce9x": "$OLD", "/": "$ROOT"}
    settings = {"label": "lab", "hosts": ["cn7.example"], "folders": folders}
    return lambda value, kind="text": ask("redact", settings | {"kind": kind}, [value])[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-I/h/add/x /h/add. /usr/bin/g++", "-I$HOME/x $HOME. /usr/bin/g++"),
        ("/h/adds /h/add.d /h/add-2", "/h/adds /h/user.d /h/user-2"),
        ("CN7.example, cn7 and cn70: add", "lab, lab and cn70: user"),
        ("/h/add/a b'é\"\\/f", "$OUT/f"),
        ("'/h/add/a b'\"'\"'é\"\\/f'", "'$OUT/f'"),
        (r'''"/h/add/a b'\303\251\"\\/f"''', '"$OUT/f"'),
        (r'''"/h/add/a b'\C3\A9\22\5C/f"''', '"$OUT/f"'),
        (r"/h/add/a\ b\'??\"\\/f", "$OUT/f"),
        ("/h/\udce9x /h/\ufffdx /h/\\351x \udcff", "$OLD $OLD $OLD \udcff"),
    ],
)
def test_folders_and_names_go_however_they_are_spelled(redact, text, expected):
    assert redact(text) == expected


def test_in_code_a_name_goes_only_from_a_path(redact):
    listing = {"add": ["add %rax", "/srv/add/k.cpp", 1.5]}
    assert redact(listing, "code") == {"add": ["add %rax", "/srv/user/k.cpp", 1.5]}


def test_what_a_rule_cannot_take_is_the_callers_fault():
    with pytest.raises(ValueError, match="not found"):
        ask("judge-validation", {}, [{"ranks": [], "results": [{}]}])


def test_the_rules_are_no_command_for_people(hotloop):
    assert "--rule" not in hotloop("--help").stdout
    assert hotloop("--rule", "other", input="{}").returncode == 2
