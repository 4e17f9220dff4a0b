import pytest
from report.pages import DATA, Report, fixture, write

from hotloop_tools.report.chapters.cluster_summary import summarize
from hotloop_tools.results.runs import load_run


def test_wrong_and_slow_ranks_lead_the_page_and_are_named_in_the_figure(tmp_path):
    report = Report(tmp_path, DATA / "nodes.json")
    (first, wrong), (second, slow), *_ = report.findings
    assert first == "failure" and "1 of 4 ranks gave a wrong answer: rank 3 on node2" in wrong
    assert second == "outlier" and "1 of 4 ranks ran slowly: rank 1 on node1" in slow
    assert {"rank 1", "node1", "rank 3", "node2"} <= set(report.labels("ranks"))
    assert "mpirun -n 4 hotloop-mpi bench" in report.text and "made again" not in report.text

    summary = fixture("nodes.json")["summary"]
    lowest = float(report.table("every-rank")[1]["Lowest (% of typical)"])
    assert lowest == pytest.approx(100 * summary["slow_ranks"][0]["relative_rate"], rel=1e-3)
    # Other medians are below the threshold too, but the summary's rule is the one that counts.
    assert sum(float(row["Lowest (% of typical)"]) < 85 for row in report.table("every-rank")) > 1
    assert [row["Rank"] for row in report.table("slow-ranks")] == ["1"]


def test_a_summary_that_is_made_again_agrees_with_hotloop_mpis():
    recorded = fixture("nodes.json")["summary"]
    _, summary = summarize(load_run(DATA / "nodes.json"), None)
    assert summary["wrong_ranks"] == recorded["wrong_ranks"]
    (slow,) = recorded["slow_ranks"]
    rate = pytest.approx(slow["relative_rate"], rel=1e-3)
    assert summary["slow_ranks"] == [slow | {"relative_rate": rate}]
    for ours, theirs in zip(summary["benchmarks"], recorded["benchmarks"], strict=True):
        assert ours["gflop_per_second"] == pytest.approx(theirs["gflop_per_second"], rel=1e-3)


@pytest.mark.parametrize("keeps_context", [True, False])
def test_rows_that_were_merged_in_are_judged_too(tmp_path, keeps_context):
    nodes = fixture("nodes.json")
    nodes["benchmarks"] += [
        {**row, "rank": 4, "host": "late", "real_time": 1000 * row["real_time"]}
        for row in nodes["benchmarks"]
        if row["rank"] == 0
    ]
    nodes["context"]["hotloop"]["kinds"][0]["ceilings"] = []
    merged = nodes if keeps_context else {"benchmarks": nodes["benchmarks"]}
    report = Report(tmp_path, write(tmp_path / "nodes.json", merged))
    assert report.table("slow-ranks")[0]["Host"] == "late" and "made again" in report.text


def test_thousands_of_ranks_make_a_small_page_and_whole_tables(tmp_path):
    nodes, count = fixture("nodes.json"), 3000
    ours = nodes["context"]["hotloop"]
    ours["ranks"] = [{**ours["ranks"][0], "rank": n, "host": f"n{n}"} for n in range(count)]
    ours["kinds"][0]["ceilings"] = []
    first = nodes["benchmarks"][0]
    nodes["benchmarks"] = [{**first, "rank": n, "host": f"n{n}"} for n in range(count)]
    for row in nodes["benchmarks"][:1000]:
        row["real_time"] *= 2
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


def test_a_clusters_validation_names_the_wrong_rank_and_adds_up_the_ranks(tmp_path):
    report = Report(tmp_path, DATA / "validation.json")
    (_, wrong), (_, count) = report.findings
    assert wrong.startswith("1 of 2 ranks gave a wrong answer: rank 1 on node1.")
    assert count == "3 of 658 runs failed, in cholesky/avx2/f64."
    assert fixture("validation.json")["failures"][0]["rerun"] in report.text
    (worst,) = report.table("validation")
    assert (worst["Rank"], worst["Worst case"]) == ("1", "known_factors/n:7/nrhs:1")
