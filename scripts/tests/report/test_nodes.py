"""Many nodes' files share one chapter."""

import pytest
from report.pages import Report, fixture, write


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nodes")
    for number in range(12):
        run = fixture("run.json")
        run["context"]["host_name"] = f"cn{number:02}"
        run["context"]["hotloop"]["complete"] = number != 9
        for row in run["benchmarks"]:
            row["real_time"] *= 2 if number in (3, 5) else 1
            row["disturbed"] = number == 5
        if number == 7:
            run["benchmarks"][0].update(error_occurred=True, error_message="a wrong entry")
        write(folder / f"files/{number}.json", run)
    return Report(folder, folder / "files")


def test_each_node_that_needs_a_look_is_named(report):
    deeds = {
        "gave a wrong answer": "cn07",
        "did not finish": "cn09",
        "ran slowly": "cn03",
        "had benchmarks that other work disturbed, which are not judged": "cn05",
    }
    for deed, host in deeds.items():
        assert any(f"1 of 12 nodes {deed}: {host}." in text for _, text in report.findings), deed


def test_every_node_has_a_line_and_none_a_chapter(report):
    rows = {row["Node"]: row for row in report.table("nodes")}
    assert len(rows) == 12 and float(rows["cn03"]["Mean rate (% of typical)"]) == pytest.approx(50)
    assert rows["cn05"]["Mean rate (% of typical)"] == "" and rows["cn05"]["Slow benchmarks"] == "0"
    assert "Rate against size" not in report.sections
