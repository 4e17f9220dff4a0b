"""--fail-on-regression gives 0 only if every benchmark of the base is shown to be fast enough."""

import math
import random

import pytest
from results.result_files import failure, repetitions, steady, write_result

from hotloop_tools.support.errors import Refusal


@pytest.fixture
def gate(compare):
    def run(*arguments, allowed="10"):
        result = compare(*arguments, "--json", "--fail-on-regression", allowed)
        result.causes = {each["name"]: each["cause"] for each in result.json["objections"]}
        assert result.status == bool(result.causes) == bool(result.json["regressions"])
        assert all(name in result.err for name in result.causes if name)
        return result

    return run


def skip(name):
    return repetitions(name, [0], skipped=True, skip_message="no GPU")


@pytest.mark.parametrize(
    ("time", "allowed", "status"),
    [(115, "10", 1), (115, "20", 0), (104, "3", 1), (104, "5", 0), (50, "0", 0), (109.9, "10", 1)],
)
def test_the_whole_interval_must_be_within_the_allowance(gate, time, allowed, status):
    assert gate(steady("a", 100), steady("a", time), allowed=allowed).status == status


def test_a_wide_threshold_does_not_widen_the_gate(gate):
    result = gate(steady("a", 100), steady("a", 130), "--threshold", "50")
    assert result.json["comparisons"][0]["verdict"] == "same" and result.causes == {"a": "slower"}


@pytest.mark.parametrize(
    ("rest", "cause", "remedy"),
    [
        ([], "missing", "make the base again without it"),
        (skip("sort"), "skipped", "(no GPU). Let it run"),
        (skip("sort") + steady("sort", 100), "skipped", "Let it run"),
        (repetitions("sort", [1000]), "undecided", "9.98 times as long, but 5 against 1"),
        (repetitions("sort", [100, 100]), "undecided", "--benchmark_repetitions=3"),
        (repetitions("sort", [70, 100, 140]), "undecided", "5 or more rounds of each side"),
        (repetitions("sort", [100, 100, math.nan]), "failed", "its time is nan"),
        (steady("sort", 0.2, unit="us"), "slower", "2.00 times as long"),
        (steady("sort", 200, cpu_time=100), "slower", "2.00 times as long"),
    ],
)
def test_what_is_not_shown_is_named_with_its_remedy(gate, rest, cause, remedy):
    result = gate(steady("a", 100) + steady("sort", 100), steady("a", 100) + rest)
    assert result.causes == {"sort": cause} and remedy in result.err


@pytest.mark.parametrize("form", ["terminal", "csv", "markdown"])
def test_the_only_benchmark_may_skip_itself(compare, form):
    result = compare(steady("a", 1), skip("a"), "--fail-on-regression", "10", "--format", form)
    assert result.status == 1 and "a skipped itself" in result.err
    assert ("### Not passed" in result.out) == (form == "markdown")


def test_what_the_base_has_no_time_for_cannot_regress(gate):
    base = steady("a", 100) + skip("now")
    other = steady("a", 100) + steady("now", 1) + steady("new", 1)
    assert gate(base, other).status == 0


def test_what_skips_itself_on_both_sides_has_not_been_checked(gate):
    both = steady("a", 100) + skip("never")
    assert gate(both, both).causes == {"never": "skipped"}


def test_every_other_result_must_pass(gate):
    both = steady("a", 100) + steady("b", 100)
    (objection,) = gate(both, both, steady("a", 100)).json["objections"]
    assert (objection["result"], objection["name"]) == ("2.json", "b")


@pytest.mark.parametrize("sides", [("cut.json", "whole.json"), ("whole.json", "cut.json")])
def test_an_unfinished_run_does_not_pass(gate, tmp_path, sides):
    for name, complete in (("whole.json", True), ("cut.json", False)):
        write_result(tmp_path / name, steady("a", 100), hotloop={"complete": complete})
    result = gate(*sides)
    assert result.causes == {None: "unfinished"} and "cut.json: the run did not" in result.err


def test_a_run_that_a_failure_cut_short_is_not_just_to_be_repeated(gate, tmp_path):
    write_result(tmp_path / "whole.json", steady("a", 100))
    write_result(tmp_path / "cut.json", failure("a", "wrong"), hotloop={"complete": False})
    result = gate("whole.json", "cut.json")
    assert result.causes == {None: "unfinished", "a": "failed"}
    assert "did not finish, and has failures to mend first" in result.err


def test_a_benchmark_may_not_vanish_from_one_round(gate, tmp_path):
    write_result(tmp_path / "both", steady("a", 100) + steady("b", 100))
    write_result(tmp_path / "one", steady("a", 100))
    result = gate("both", "both,one")
    assert result.causes == {"b": "missing"} and "missing from one" in result.err


def test_a_round_whose_filter_matched_nothing_is_refused(gate, tmp_path):
    write_result(tmp_path / "full", steady("a", 100))
    write_result(tmp_path / "empty", [])
    with pytest.raises(Refusal, match="empty has no benchmark: perhaps its filter"):
        gate("full", "full,empty")


@pytest.mark.parametrize("flag", ["--fail-on-regression", "--threshold", "--confidence"])
@pytest.mark.parametrize("value", ["nan", "-5", "inf", ""])
def test_a_percentage_that_is_none_is_refused(compare, flag, value):
    with pytest.raises(SystemExit) as ending:
        compare(steady("a", 1), steady("a", 9), f"{flag}={value}")
    assert ending.value.code == 2


def cluster(times):
    ours = {"kernel": "lu"}
    return [
        row
        for rank, time in enumerate(times)
        for row in steady("lu", time, rank=rank, host=f"n{rank}", **ours)
    ]


def test_a_slow_rank_does_not_hide_in_the_pool(gate):
    result = gate(cluster([100] * 20), cluster([100] * 19 + [1000]))
    assert result.causes == {"lu": "slower"}
    assert "1 of 20 ranks. On rank 19 it takes 10.0 times as long" in result.err
    assert gate(cluster([100] * 20), cluster([100] * 19)).causes == {"lu": "missing"}
    assert gate(cluster([100] * 20), cluster([100] * 20 + [200])).causes == {"lu": "slower"}


def test_a_cluster_of_unlike_nodes_can_pass(gate):
    assert gate(cluster([100, 300]), cluster([101, 301])).status == 0


@pytest.mark.parametrize(("rounds", "allowed"), [(1, "10"), (8, "5")])
def test_two_quiet_runs_of_one_program_pass(gate, tmp_path, rounds, allowed):
    """Simulated: 50 benchmarks, with 1 % of noise between processes, and between repetitions."""
    noise = random.Random(1)

    def process(name):
        means = {f"b{number}": 100 * noise.gauss(1, 0.01) for number in range(50)}
        times = {
            key: [mean * noise.gauss(1, 0.01) for _ in range(5)] for key, mean in means.items()
        }
        rows = [row for key, values in times.items() for row in repetitions(key, values)]
        return write_result(tmp_path / name, rows).name

    sides = [",".join(process(f"{side}{n}") for n in range(rounds)) for side in ("old", "new")]
    assert gate(*sides, allowed=allowed).status == 0
