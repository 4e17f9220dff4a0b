"""Nodes are not lost in a pool, and --by host follows each through a series."""

import pytest
from check.checking import made_up_host, write_check
from formats.schemas import check
from results.result_files import repetitions, steady

from hotloop_tools.support.errors import Refusal


def cluster(slow=(), order=None, time=lambda number: 100):
    return [
        row
        for rank, number in enumerate(order or range(200))
        for row in steady(
            "lu", time(number) / (0.6 if number in slow else 1), rank=rank, host=f"cn{number:03}"
        )
    ]


def test_a_few_slow_nodes_make_the_benchmark_slower(compare):
    (row,) = compare(cluster(), cluster(slow=range(20, 36)), "--json").json["comparisons"]
    assert (row["verdict"], row["speedup"]) == ("slower", pytest.approx(0.6))
    assert "16 of 200 ranks, on cn[020-035]" in row["note"]


def test_a_node_that_may_be_slow_keeps_it_from_being_the_same(compare):
    erratic = repetitions("lu", [100, 101, 170, 180, 400], rank=199, host="cn199")
    done = compare(cluster(), cluster(order=range(199)) + erratic)
    assert "1 inconclusive" in done.out and "may be slower for 1 of 200 ranks, on cn199" in done.out


@pytest.mark.parametrize("flags", [[], ["--by", "host"]])
def test_unequal_nodes_that_changed_their_ranks_are_the_same(compare, flags):
    def time(number):
        return 100 + 100 * (number < 10)

    sides = cluster(time=time), cluster(order=range(199, -1, -1), time=time)
    done = compare(*sides, *flags, "--json", "--fail-on-regression", "10")
    assert {row["verdict"] for row in done.json["comparisons"]} == {"same"} and done.status == 0


@pytest.fixture
def series(tmp_path):
    wrong = made_up_host("cn4")
    finding = {"kind": "wrong", "subject": "", "unit": "", "value": 0, "expected": 0, "cpus": [1]}
    wrong["findings"] = [finding | {"message": "CPU 1 gave 2 wrong answers"}]
    months = {
        "may": [made_up_host(f"cn{number}") for number in (1, 2, 3, 4)],
        "june": [made_up_host(f"cn{number}") for number in (5, 4, 3, 2, 1)],
        "july": [*(made_up_host(f"cn{n}", 0.6, bios="2.4") for n in (1, 2, 5)), wrong],
    }
    return [write_check(tmp_path / name, hosts).name for name, hosts in months.items()]


def test_a_series_of_checks_says_what_changed_and_when(compare, series):
    result = check("compare", compare(*series, "--by", "host", "--json").json)
    assert {
        (row["host"], row["base"], row["other"], row["verdict"])
        for row in result["comparisons"]
        if row["verdict"] != "same"
    } == {
        ("cn1", "may", "july", "slower"),
        ("cn2", "may", "july", "slower"),
        ("cn4", "may", "july", "failed"),
        ("cn5", "june", "july", "slower"),
    }
    change = {"host": "cn1", "result": "july", "what": "bios", "before": "2.3", "after": "2.4"}
    assert result["changes"][0] == change and result["absent_hosts"] == {"july": ["cn3"]}

    lines = [" ".join(line.split()) for line in compare(*series, "--by", "host").out.splitlines()]
    assert "lu/best/f64/n:448 slower cn[1-2,5] 0.600x" in lines
    assert {"cn[1-2,5]: bios changed from 2.3 to 2.4.", "cn3: not in this result."} <= set(lines)


def test_the_gate_names_each_host(compare, series):
    flags = ["--by", "host", "--fail-on-regression", "10", "--json"]
    assert compare(*series[:2], *flags).status == 0
    objections = compare(series[0], series[2], *flags).json["objections"]
    causes = {one["host"]: one["cause"] for one in objections}
    assert causes == {"cn1": "slower", "cn2": "slower", "cn3": "missing", "cn4": "failed"}


def test_a_node_that_has_gone_keeps_it_from_being_the_same(compare):
    assert "lu lacks 1 rank of the base" in compare(cluster(), cluster(order=range(199))).out


@pytest.mark.parametrize("findings", [[], ["throttling"]])
def test_a_slow_last_hour_counts_though_it_is_one_period(compare, tmp_path, findings):
    host = made_up_host("a") | {"times": [1, 2, 4, 8, 16, 32, 64, 128, 3600, 7200]}
    write_check(tmp_path / "before", [host])
    host["rates"][0]["over_time"][-1] *= 0.6
    figures = {"subject": "", "unit": "", "value": 0, "expected": 0, "cpus": [], "message": ""}
    host["findings"] = [figures | {"kind": kind} for kind in findings]
    write_check(tmp_path / "after", [host])
    done = compare("before", "after", "--by", "host", "--fail-on-regression", "10", "--json")
    assert done.status == 1 and done.json["comparisons"][0]["verdict"] != "same"


def test_results_without_a_common_host_are_refused(compare):
    with pytest.raises(Refusal, match="no host is in more than one"):
        compare(cluster(order=[1]), cluster(order=[2]), "--by", "host")
