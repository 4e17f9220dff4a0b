from pathlib import Path

import numpy as np
import pytest
from results.result_files import aggregates, repetitions
from scipy import stats

from hotloop_tools.compare.comparison import Side, compare, sample_of
from hotloop_tools.compare.statistics import Sample, estimate_speedups
from hotloop_tools.results.runs import parse_run

SEEDS = range(100)


def side(times, ours=False):
    """Of rows by repetitions, or rows by rounds by repetitions."""
    rows = [
        row
        for name, rounds in enumerate(times)
        for number, seconds in enumerate(np.atleast_2d(rounds))
        for row in repetitions(str(name), seconds, round=number, threads=1)
    ]
    context = {"hotloop": {"format_version": 1}} if ours else {}
    return Side("side", [parse_run(Path("side"), {"context": context, "benchmarks": rows})])


def estimates(base, other, ours=False):
    return [row.estimate for row in compare(side(base, ours), [side(other, ours)])[0].rows]


def count(found, *verdicts):
    return sum(estimate.verdict in verdicts for estimate in found)


def noise(random, *shape, deviation=0.03):
    return 1 + deviation * random.standard_normal(shape)


def verdict(base, other, are_rounds=False, **options):
    pair = tuple(Sample.of(times, are_rounds=are_rounds) for times in (base, other))
    return estimate_speedups([pair], **options)[0].verdict


@pytest.mark.parametrize("ours", [False, True])
def test_known_truth_meets_the_targets_on_every_seed(ours):
    alarms, found, misses = [], [], 0
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        base, same, slow = noise(random, 3, 100, 10)
        unchanged = estimates(base, same, ours)
        alarms.append(count(unchanged, "faster", "slower"))
        found.append(count(estimates(base, 1.15 * slow, ours), "slower"))
        misses += any(not estimate.low <= 1 <= estimate.high for estimate in unchanged)
    assert max(alarms) <= 2
    assert min(found) >= 95
    assert misses <= 10  # 5 are expected, and more than 10 has a chance of 1 %


def test_intervals_are_scipys_at_the_corrected_level():
    base, other = noise(np.random.default_rng(1), 2, 10, deviation=0.1)
    pair = Sample.of(base, are_rounds=True), Sample.of(other * 2, are_rounds=True)
    estimate = estimate_speedups([pair] * 20)[0]
    test = stats.ttest_ind(np.log(base), np.log(other * 2), equal_var=False, trim=0.1)
    assert [estimate.low, estimate.high] == pytest.approx(
        np.exp(test.confidence_interval(1 - 0.05 / 20))
    )


@pytest.mark.parametrize(
    ("rounds", "luck", "spread"), [(1, 0.015, 0.003), (1, 0.12, 0.15), (5, 0.1, 0.003)]
)
def test_the_luck_of_a_process_is_no_difference(rounds, luck, spread):
    random = np.random.default_rng(2)
    base, other = np.exp(
        random.normal(0, luck, (2, 100, rounds, 1)) + random.normal(0, spread, (2, 100, rounds, 20))
    )
    naive = stats.ttest_ind(base.reshape(100, -1), other.reshape(100, -1), axis=1)
    assert np.sum(naive.pvalue < 0.05 / 100) > 20
    assert count(estimates(base, other), "faster", "slower") <= 2


def test_same_needs_evidence():
    tight, loose = [1, 1.001, 1.002], [0.5, 1, 2]
    assert verdict(tight, tight) == "same"
    assert verdict([1, 1, 1], [1, 1, 1]) == "same"
    assert verdict(loose, loose) == "inconclusive"
    assert verdict([1, 1], tight) == "inconclusive"
    assert verdict([1], [9]) == "inconclusive"


def test_the_threshold_follows_the_evidence_unless_it_is_given():
    base = np.array([1, 1.001, 1.002])
    assert verdict(base, base * 1.06) == "same"
    assert verdict(base, base * 1.06, are_rounds=True) == "slower"
    assert verdict(base * 1.06, base, threshold=0.02) == "faster"


def test_one_interrupted_repetition_hides_nothing():
    base, other = noise(np.random.default_rng(3), 2, 10)
    base[0] *= 20
    assert verdict(base, other * 1.15) == "slower"


@pytest.mark.parametrize(("slowdown", "expected"), [(1.7, "inconclusive"), (2.5, "slower")])
def test_a_spell_may_be_deeper_than_the_part_that_one_benchmark_saw(slowdown, expected):
    base, other = noise(np.random.default_rng(4), 2, 20, 5, deviation=0.005)
    other[0, 2:] *= 1.35
    other[1] *= slowdown
    assert estimates(base, other, ours=True)[1].verdict == expected


def only_benchmark(rows):
    return list(parse_run(Path("side"), {"benchmarks": rows}).benchmarks.values())


def test_a_studys_aggregates_are_not_one_more_round():
    rows = [row for number in (1, 2) for row in repetitions("a", [10, 12], round=number)]
    sample = sample_of(only_benchmark(rows + aggregates("a", 4, mean=11, median=11)))
    assert (sample.count, sample.are_rounds) == (4, False)


def test_a_lone_median_is_judged_by_its_spread():
    (median,) = aggregates("a", 5, median=100)
    median["kernel"] = "lu"
    sample = sample_of(only_benchmark([median | {"spread": 0.1}]))
    assert (sample.count, sample.seconds) == (5, pytest.approx(100e-9))
    assert sample.variance == pytest.approx(0.1**2 / 5, rel=0.01)
    assert sample_of(only_benchmark([median | {"spread": None}])).count == 1
