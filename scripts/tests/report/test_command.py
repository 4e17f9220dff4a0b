import re
from xml.etree import ElementTree

import pytest
from report.pages import DATA, Report, fixture, write
from results.result_files import failure, repetitions, write_result

from hotloop_tools.report.inputs import load_inputs
from hotloop_tools.support.errors import Refusal


def test_the_program_reports_on_a_fresh_run(hotloop, tmp_path):
    flags = "--kernel lu --variant scalar --size 8 --precision f64 --threads 1 --no-ceilings"
    hotloop("bench", *flags.split(), "--benchmark_report_aggregates_only", "--out", "run.json")
    done = hotloop("report", ".", "--out", "new/page.html")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Every answer was right, in 1 benchmark" in (tmp_path / "new/page.html").read_text()
    assert (tmp_path / "new/page-files/rate-lu.svg").exists()


def test_a_file_that_is_cut_off_is_refused_and_the_old_page_stays(hotloop, tmp_path):
    (tmp_path / "run.json").write_text((DATA / "run.json").read_text()[:5000])
    (tmp_path / "page.html").write_text("old")
    done = hotloop("report", "run.json", "--out", "page.html")
    assert done.returncode == 2
    assert re.fullmatch(r"hotloop: run.json is cut off at line \d+\n", done.stderr)
    assert (tmp_path / "page.html").read_text() == "old"


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"name": "package"}, "is not a result of bench"),
        ({"format_version": 2, "toolchains": []}, "format version 2"),
        ({"toolchains": [{"name": "a"}]}, "lacks the field 'status'"),
        ({"passed": True, "results": 3, "failures": []}, "not a usable result"),
    ],
)
def test_what_is_no_result_is_refused(tmp_path, document, cause):
    with pytest.raises(Refusal, match=cause):
        Report(tmp_path, write(tmp_path / "input.json", document))


def test_a_folder_gives_its_results_and_joins_the_parts_of_one_survey(tmp_path):
    with pytest.raises(Refusal, match="holds no result"):
        load_inputs([tmp_path])
    run = fixture("run.json")
    for name, size in (("a", 50), ("b", 150), ("c", 50)):
        rows = [row for row in run["benchmarks"] if row["n"] == size]
        write(tmp_path / f"{name}.json", {**run, "benchmarks": rows})
    write(tmp_path / "other.json", {"comparisons": []})
    write(tmp_path / "flags/study.json", fixture("study/study.json"))
    inputs = load_inputs([tmp_path, tmp_path / "a.json"])
    found = [(each.title, each.kind) for each in inputs.results]
    assert found == [("a.json and 1 more", "bench"), ("c.json", "bench"), ("flags", "study")]
    assert inputs.left_out == [tmp_path / "other.json"]


def test_a_new_report_removes_only_the_old_ones_files(tmp_path):
    Report(tmp_path, write_result(tmp_path / "run.json", failure("a", "wrong")))
    (tmp_path / "page-files/mine.csv").touch()
    report = Report(tmp_path, write_result(tmp_path / "run.json", repetitions("a", [1])))
    names = {path.name for path in report.files.iterdir()}
    assert names == {"index.csv", "mine.csv", "times.svg", "times.png", "timings.csv"}


def test_somebody_elses_file_is_not_replaced_by_a_table(hotloop, tmp_path):
    write_result(tmp_path / "run.json", repetitions("a", [1]))
    (tmp_path / "timings.csv").write_text("mine")
    done = hotloop("report", "run.json", "--out", "page.html", "--files", ".")
    assert done.returncode == 2 and "timings.csv is not a report's" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["run.json", "timings.csv"]
    assert (tmp_path / "timings.csv").read_text() == "mine"


def test_the_page_does_not_replace_an_input(hotloop, tmp_path):
    before = write_result(tmp_path / "run.html", repetitions("a", [1])).read_text()
    done = hotloop("report", "run.html", "--out", "./run.html")
    assert done.returncode == 2 and (tmp_path / "run.html").read_text() == before


def test_users_text_stays_text_in_the_page_figures_and_tables(hostile_report, hostile):
    report, shown = hostile_report, hostile.replace("\x1b", "\\x1b")
    assert "<script" not in report.html and "<img" not in report.html
    assert "\x1b" not in report.html and shown in report.text
    for figure in report.files.glob("*.svg"):
        ElementTree.parse(figure)
    for name in ("study-heat-map", "study-rate-cholesky", "nodes-ranks"):
        assert any(label.startswith("=1+$x_{^$ <") for label in report.labels(name))
    assert report.table("study-toolchains")[1]["Flags"] == f"'{hostile}"
    assert report.table("nodes-slow-ranks")[0]["Host"] == f"'{hostile}"
