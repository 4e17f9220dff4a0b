import pytest
from report.pages import DATA, Report, fixture, write


def test_wrong_and_slow_ranks_lead_the_page_and_are_named_in_the_figure(tmp_path):
    report = Report(tmp_path, DATA / "nodes.json")
    (first, wrong), (second, slow), *_ = report.findings
    assert first == "failure" and "1 of 4 ranks gave a wrong answer: rank 3 on node2" in wrong
    assert second == "outlier" and "1 of 4 ranks ran slowly: rank 1 on node1" in slow
    assert {"rank 1", "node1", "rank 3", "node2"} <= set(report.labels("ranks"))
    assert "mpirun -n 4 hotloop-mpi bench" in report.text

    summary = fixture("nodes.json")["summary"]
    lowest = float(report.table("every-rank")[1]["Lowest (% of typical)"])
    assert lowest == pytest.approx(100 * summary["slow_ranks"][0]["relative_rate"], rel=1e-3)
    # Other medians are below the threshold too, but the summary's rule is the one that counts.
    assert sum(float(row["Lowest (% of typical)"]) < 85 for row in report.table("every-rank")) > 1
    assert [row["Rank"] for row in report.table("slow-ranks")] == ["1"]


def test_thousands_of_ranks_make_a_small_page_and_whole_tables(tmp_path):
    nodes, count = fixture("nodes.json"), 3000
    ours, summary = nodes["context"]["hotloop"], nodes["summary"]
    ours["ranks"] = [{**ours["ranks"][0], "rank": n, "host": f"n{n}"} for n in range(count)]
    ours["kinds"][0]["ceilings"] = []
    nodes["benchmarks"] = [{**nodes["benchmarks"][0], "rank": rank} for rank in range(count)]
    summary["slow_ranks"] = [
        {"rank": n, "host": f"n{n}", "benchmarks": 1, "relative_rate": 0.5} for n in range(1000)
    ]
    summary["benchmarks"] = [{**summary["benchmarks"][0], "slow_ranks": summary["slow_ranks"]}]
    report = Report(tmp_path, write(tmp_path / "nodes.json", nodes))
    assert "1,000 of 3,000 ranks ran slowly: rank 0 on n0" in report.text
    assert len(report.html) < 300_000
    assert (len(report.table("every-rank")), len(report.table("slow-ranks"))) == (count, 1000)


def test_a_job_killed_before_its_first_benchmark_still_has_a_report(tmp_path):
    nodes = fixture("nodes.json")
    nodes["benchmarks"], nodes["context"]["hotloop"]["complete"] = [], False
    nodes["summary"].update(benchmarks=[], slow_ranks=[], wrong_ranks=[], passed=True)
    report = Report(tmp_path, write(tmp_path / "nodes.json", nodes))
    assert report.findings[0] == ("failure", "The job ended early, after 0 benchmarks.")
    assert "right" not in str(report.findings)


def test_a_validation_that_passes(hotloop, tmp_path):
    flags = "--quick --json --kernel advance_position --variant scalar --precision f64 --threads 1"
    (tmp_path / "valid.json").write_text(hotloop("validate", *flags.split()).stdout)
    report = Report(tmp_path, tmp_path / "valid.json")
    (row,) = report.table("validation")
    assert report.findings[0][1].startswith(f"All {row['Runs']} runs passed.")
    assert "advance_position, f64" in report.labels("errors")
