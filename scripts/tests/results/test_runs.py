import math

import pytest
from results.result_files import aggregates, failure, repetitions, write_result

from hotloop_tools.results.runs import load_run
from hotloop_tools.results.units import format_seconds
from hotloop_tools.support.errors import Refusal


@pytest.fixture
def load(tmp_path):
    return lambda rows, **context: load_run(write_result(tmp_path / "run.json", rows, **context))


def test_reads_what_bench_writes(hotloop, tmp_path):
    flags = "--kernel lu --variant scalar --size 8 --precision f64 --threads 1 --no-ceilings"
    assert hotloop("bench", *flags.split(), "--out", "run.json").returncode == 0
    run = load_run(tmp_path / "run.json")
    benchmark = run.benchmarks["lu/scalar/f64/n:8/threads:1"]
    assert run.complete and len(benchmark.seconds) == 5
    assert benchmark.median_seconds == pytest.approx(
        benchmark.aggregate("median")[0]["real_time"] * 1e-9
    )


def test_interleaved_rows_in_any_unit_are_gathered_in_seconds(load):
    rows = repetitions("a", [2], "ms") + repetitions("b", [1], "s") + repetitions("a", [3], "us")
    assert load(rows).benchmarks["a"].seconds == pytest.approx([2e-3, 3e-6])


def test_names_lose_their_timing_parts_unless_those_tell_them_apart(load):
    names = [
        "A/8/min_time:0.010/repeats:2/manual_time",
        "B/process_time/real_time/threads:2",
        "C/iterations:3",
        "C/iterations:9",
        "D/real_time_clock",
        "rolling_mean",
    ]
    run = load([row for name in names for row in repetitions(name, [1])])
    assert list(run.benchmarks) == ["A/8", "B/threads:2", *names[2:]]


def test_aggregates_are_not_repetitions_and_fits_are_not_benchmarks(load):
    summary = aggregates("a", 2, mean=2, median=2, stddev=1.4, cv=math.nan)
    fit = {"name": "a_BigO", "run_type": "aggregate", "aggregate_name": "BigO", "big_o": "N"}
    old = [{"name": name, "real_time": 7} for name in ("b", "b_mean", "b_stddev")]
    run = load([*repetitions("a", [1, 3], counter=math.inf), *summary, fit, *old])
    assert {name: len(each.seconds) for name, each in run.benchmarks.items()} == {"a": 2, "b": 1}
    assert load(summary).benchmarks["a"].seconds == [2e-9]


def test_errors_unusable_times_and_skips_are_told_apart(load):
    skip = repetitions("d", [0], skipped=True, skip_message="no GPU")
    rows = repetitions("a", [1]) + failure("a", "wrong") + repetitions("b", [math.nan]) + skip
    run = load(rows)
    assert {name: each.error for name, each in run.benchmarks.items()} == {
        "a": "wrong",
        "b": "its time is nan",
    }
    assert run.skipped == {"d": "no GPU"}


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "is empty"),
        (b"name,real_time\na,1\n", "not JSON"),
        (b"\x7fELF\xff\xfe\xfd", "not text"),
        (b"[1]", "no JSON object"),
        (b'{"a": 1,, "b": {}}', "not valid JSON at line 1, column 9"),
        (b'{"name": "package"}', "no list 'benchmarks'"),
        (b'{"benchmarks": [3]}', "row 1 has no name"),
        (b'{"benchmarks": [{"name": "a"}]}', "lacks the field 'real_time'"),
        (b'{"benchmarks": [{"name": "a", "real_time": "1"}]}', "not a number"),
        (b'{"benchmarks": [{"name": "a", "real_time": 1, "time_unit": "h"}]}', "time unit 'h'"),
        (b'{"context": {"hotloop": {"format_version": 2}}, "benchmarks": []}', "version 2"),
    ],
)
def test_a_foreign_file_is_refused_with_its_cause(tmp_path, contents, cause):
    (tmp_path / "run.json").write_bytes(contents)
    with pytest.raises(Refusal, match=cause):
        load_run(tmp_path / "run.json")


def test_a_file_cut_anywhere_is_called_cut_off(tmp_path):
    path = write_result(tmp_path / "run.json", failure("a}", "b") + repetitions("c", [1.5e-7]))
    whole = path.read_bytes()
    for length in range(1, len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(Refusal, match="cut off"):
            load_run(path)


def test_times_are_shown_to_three_digits():
    times = [1.5e-9, 9.996e-7, 0.12345, 4321]
    assert list(map(format_seconds, times)) == ["1.50 ns", "1.00 us", "123 ms", "4,321 s"]
