"""How stored runs are judged against the targets, and how the tables say so."""

import json
import re
from dataclasses import replace

import pytest
from formats.schemas import FROZEN, ROOT, read

from hotloop_tools.publishing.measuring import measurements_for
from hotloop_tools.publishing.scores import score_of
from hotloop_tools.publishing.shelf import Shelf
from hotloop_tools.publishing.survey import Survey
from hotloop_tools.publishing.tables import format_lead, manual_pages, targets_table
from hotloop_tools.publishing.targets import PRECISIONS, TARGETS, Band, Target
from hotloop_tools.support.errors import Refusal

LU = Target("lu", Band((8, 64)), 1.8, 0.95)


def rows(kernel, size, times, precision="f64", threads=1, extra="", **fields):
    """A median for each contender, in nanoseconds."""
    case = f"{precision}/n:{size}/threads:{threads}{extra and '/'}{extra}"
    shared = {"kernel": kernel, "precision": precision, "n": size, "threads": threads, "case": case}
    shared |= {"aggregate_name": "median", "flops": 45, "bytes": 8, **fields}
    return [
        {"name": f"{kernel}/{name}/{case}", "variant": name, "real_time": time, **shared}
        for name, time in times.items()
    ]


@pytest.fixture
def survey(tmp_path):
    def load(*groups, complete=True):
        run = read(FROZEN / "bench.json") | {"benchmarks": sum(groups, [])}
        run["context"]["hotloop"]["complete"] = complete
        run["context"]["hotloop"]["machine"]["threads"] = 2
        (tmp_path / "run.json").write_text(json.dumps(run))
        return Survey.load(tmp_path)

    return load


def cells(survey, target):
    return targets_table({"here": survey}, [target]).splitlines()[2].strip("| ").split(" | ")[3:]


def test_a_band_is_the_geometric_mean_over_the_fastest_peer_at_each_size(survey):
    stored = survey(
        rows("lu", 8, {"avx2": 1, "mkl": 1, "eigen": 9, "scalar": 0.5}),
        rows("lu", 64, {"avx2": 1, "mkl": 9, "eigen": 4}),
        rows("lu", 65, {"avx2": 9, "mkl": 1}),
        rows("lu", 8, {"avx2": 2, "mkl": 1}, threads=2),
        rows("lu", 8, {"avx2": 4, "mkl": 1}, extra="nrhs:16"),
        rows("lu", 8, {"avx2": 1, "mkl": 3}, precision="f32"),
        rows("cholesky", 8, {"avx2": 9, "mkl": 1}),
    )
    assert cells(stored, LU) == ["2.00", "3.00 (1)"]
    assert score_of(stored, LU, "f64").is_met
    assert score_of(stored, replace(LU, all_threads=True), "f64").figures == {(8, ""): 0.5}
    assert score_of(stored, replace(LU, extra="nrhs:16"), "f64").figures == {(8, "nrhs:16"): 0.25}
    assert (
        cells(stored, replace(LU, extra="nrhs:1,16"))[0] == "**1.00**, **0.250 at 8, nrhs:16** (3)"
    )
    assert cells(stored, replace(LU, mean_in_f32=3.5)) == ["2.00", "**3.00** (1)"]


@pytest.mark.parametrize(
    ("leads", "cell"),
    [
        ({8: 1.799, 64: 1.799}, "**1.79**"),
        ({8: 10, 64: 0.9}, "3.00, **0.900 at 64**"),
        ({8: 3, 32: 3}, "3.00 (2)"),
        ({65: 3}, "not timed"),
    ],
)
def test_what_is_short_or_not_timed_is_not_met(survey, leads, cell):
    stored = survey(*(rows("lu", size, {"avx2": 1, "mkl": lead}) for size, lead in leads.items()))
    assert cells(stored, LU) == [cell, "not timed"]
    assert not score_of(stored, LU, "f64").is_met


def test_a_near_miss_is_not_rounded_up():
    assert [format_lead(2.499, 2.5), format_lead(0.9499, 0.95)] == ["2.49", "0.949"]
    assert [format_lead(0.99999), format_lead(2.5, 2.5)] == ["0.999", "2.50"]


def test_the_times_of_a_pair_of_kernels_are_added(survey):
    stored = survey(
        rows("a", 8, {"avx2": 1, "mkl": 1, "eigen": 5}),
        rows("b", 8, {"avx2": 3, "mkl": 9, "eigen": 7}),
        rows("a", 64, {"avx2": 1, "mkl": 9}),
    )
    assert score_of(stored, replace(LU, kernels="a,b"), "f64").figures == pytest.approx(
        {(8, ""): 2}
    )


def test_a_target_meets_the_rival_that_it_names(survey):
    stored = survey(
        rows("lu", 8, {"avx2": 12, "mkl": 1}),
        rows("gaussian", 8, {"avx2": 10, "native": 30, "eigen": 20}),
    )
    for over, lead in ("lu", 1.2), ("native", 3):
        target = replace(LU, kernels="gaussian", over=over)
        assert score_of(stored, target, "f64").figures == pytest.approx({(8, ""): lead})


def test_a_peak_from_a_slow_spell_does_not_raise_a_share(survey):
    stored = survey(
        rows("lu", 4000, {"avx2": 1, "mkl": 2}, peak_share=45 / 50),
        rows("cholesky", 8, {"avx2": 1}, peak_share=45 / 60),
        rows("cholesky", 8, {"avx2": 1}, threads=2, peak_share=45 / 120),
        rows("cholesky", 8, {"avx2": 1}, precision="f32", peak_share=45 / 120),
    )
    assert cells(stored, Target("lu", Band((4000,)), least=0.8, over="peak"))[0] == "**0.750**"


def test_wrong_answers_and_unfinished_runs_are_refused(survey):
    with pytest.raises(Refusal, match="lu/mkl/.* failed: NaN"):
        survey(rows("lu", 8, {"mkl": 0}, error_occurred=True, error_message="NaN"))
    with pytest.raises(Refusal, match="not a finished run"):
        survey(rows("lu", 8, {"avx2": 1, "mkl": 1}), complete=False)


def test_each_target_has_a_run_of_its_own_benchmarks(hotloop):
    measurements = measurements_for(TARGETS)
    assert len({one.name for one in measurements}) == len(measurements)
    for target, measurement in zip(TARGETS, measurements[-len(TARGETS) :], strict=True):
        flags = measurement.flags.format(libraries="eigen", threads=1).split()
        listed = hotloop("bench", *flags, "--benchmark_list_tests")
        found = re.findall(r"(?m)^(\w+)/\w+/(\w+)/\w+:(\d+)/threads:1/?(\w+:\w+)?", listed.stdout)
        assert set(found) == {
            (kernel, precision, str(size), extra)
            for kernel in target.kernels.split(",")
            for precision in PRECISIONS
            for size in target.band.sizes
            for extra in target.extras
        }, listed.stderr


def test_the_manuals_tables_are_what_the_stored_results_give():
    pages = manual_pages(ROOT, Shelf(ROOT / "results").surveys())
    assert len(pages) == 2
    for path, text in pages.items():
        assert path.read_text() == text, "run scripts/publish-results --report-only"
