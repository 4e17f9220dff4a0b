"""Other programs choose their own names, for benchmarks and for counters."""

import json

import pytest
from results.result_files import aggregates, steady, write_result

from hotloop_tools.support.errors import Refusal

FIELDS_THAT_ARE_READ = (
    "name run_name run_type aggregate_name time_unit real_time repetitions threads family_index"
    " per_family_instance_index error_occurred error_message skipped skip_message round rank host"
    " kernel spread binding threads_granted error_ratio error_limit"
).split()


def with_counter(rows, counter):
    """As Google Benchmark writes one: after its own fields, even if one has that name."""
    rows = [{"family_index": 0, "per_family_instance_index": 0, **row} for row in rows]
    lines = (f'{json.dumps(row)[:-1]}, "{counter}": {n + 1}.0}}' for n, row in enumerate(rows))
    return f'{{"context": {{}}, "benchmarks": [{",".join(lines)}]}}'


@pytest.mark.parametrize("counter", FIELDS_THAT_ARE_READ)
@pytest.mark.parametrize(
    "rows_of",
    [lambda time: steady("a", time), lambda t: aggregates("a", 6, mean=t, median=t, stddev=1)],
    ids=["repetitions", "aggregates"],
)
def test_a_counters_name_changes_nothing(compare, tmp_path, counter, rows_of):
    def result_with(name):
        for file, time in (("old", 100), ("new", 200)):
            (tmp_path / file).write_text(with_counter(rows_of(time), name))
        return compare("old", "new", "--json", "--fail-on-regression", "10")

    result = result_with(counter)
    assert result == result_with("plain")
    assert (result.status, result.json["comparisons"][0]["verdict"]) == (1, "slower")


@pytest.mark.parametrize("index", ["family_index", "per_family_instance_index"])
def test_namesakes_are_matched_in_the_order_of_their_registration(compare, index):
    before = steady("push", 100, **{index: 0}) + steady("push", 200, **{index: 1})
    after = steady("push", 200, **{index: 7}) + steady("push", 200, **{index: 4})
    result = compare(before, after, "--json", "--fail-on-regression", "10")
    found = [(row["name"], row["verdict"]) for row in result.json["comparisons"]]
    assert (found, result.status) == ([("push/#1", "slower"), ("push/#2", "same")], 1)


def test_a_namesake_does_not_stand_in_for_one_that_is_gone(compare):
    before = (
        steady("a", 1) + steady("push", 900, family_index=1) + steady("push", 9, family_index=2)
    )
    after = steady("a", 1) + steady("push", 90, family_index=1)
    assert compare(before, after, "--fail-on-regression", "10").status == 1


def test_two_lists_of_rows_in_one_file_are_refused(compare, tmp_path):
    rows = json.dumps(steady("a", 1))
    (tmp_path / "both").write_text(f'{{"benchmarks": {rows}, "benchmarks": {rows}}}')
    with pytest.raises(Refusal, match="'benchmarks' twice"):
        compare("both", "both")


def test_our_row_whose_error_is_over_its_limit_has_failed(compare, tmp_path):
    write_result(tmp_path / "run", steady("a", 1, kernel="lu", error_ratio=99, error_limit=30))
    (row,) = compare("run", "run", "--json").json["comparisons"]
    assert row["verdict"] == "failed" and "99 (limit 30)" in row["note"]
