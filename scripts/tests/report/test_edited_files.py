"""Findings come from the rows, whatever a file's summary says."""

import shutil

import pytest
from report.pages import DATA, Report, fixture, write
from results.result_files import repetitions, write_result

from hotloop_tools.report.chapters import cluster, study, validation
from hotloop_tools.report.chapters.assemble import chapters_of
from hotloop_tools.report.inputs import load_inputs
from hotloop_tools.support.errors import Refusal


@pytest.fixture
def findings(tmp_path, monkeypatch):
    """Of documents or paths, as one text. The slowest figures are left undrawn."""
    for module in (cluster, study):
        monkeypatch.setattr(module, "add_timings", lambda *_: None)
    monkeypatch.setattr(cluster, "_distribution", lambda *_: [])
    monkeypatch.setattr(study, "heat_map_charts", lambda *_: [])
    monkeypatch.setattr(validation, "errors_by_kernel", lambda *_: [])

    def of(*sources):
        paths = [
            write(tmp_path / f"{number}.json", each) if isinstance(each, dict) else each
            for number, each in enumerate(sources)
        ]
        chapters = chapters_of(load_inputs(paths).results)
        return "\n".join(finding.text for chapter in chapters for finding in chapter.findings)

    return of


def job(times):
    """With a rank on each host of `times`, and a summary that finds nothing."""
    nodes = fixture("nodes.json")
    ranks = [{"rank": n, "host": host, "cpus": "0", "kind": 0} for n, host in enumerate(times)]
    nodes["context"]["hotloop"].update(ranks=ranks, warnings=[])
    nodes["benchmarks"] = [
        nodes["benchmarks"][0]
        | {"rank": rank, "host": host, "real_time": time + index, "repetition_index": index}
        for rank, (host, time) in enumerate(times.items())
        for index in range(3)
    ]
    clean = {"slow_ranks": [], "wrong_ranks": [], "failed_ranks": []}
    entry = nodes["summary"]["benchmarks"][0] | clean | {"ranks": len(times)}
    nodes["summary"].update(clean, passed=True, benchmarks=[entry])
    return nodes


def test_a_sound_job_has_no_caution(findings):
    text = findings(job({"a": 1000, "b": 1010}))
    assert "No rank was steadily" in text and "Every answer was right" in text
    assert len(text.splitlines()) == 3


def test_a_job_whose_rows_are_gone_has_failed(findings):
    assert findings(job({"a": 1000}) | {"benchmarks": []}).startswith("No benchmark was timed")


def test_a_rank_whose_rows_were_replaced_is_judged_by_them(findings):
    nodes = job({"a": 1000, "b": 1000, "c": 2000})
    assert "1 of 3 ranks ran slowly: rank 2 on c" in findings(nodes)
    nodes["benchmarks"][0].update(error_occurred=True, error_message="no", real_time=0)
    text = findings(nodes)
    assert "gave a wrong answer: rank 0 on a" in text and "was right" not in text


def test_a_rank_that_was_mended_is_not_slow_by_the_old_summary(findings):
    nodes = job({"a": 1000, "b": 1000})
    nodes["summary"] = fixture("nodes.json")["summary"] | {
        "benchmarks": nodes["summary"]["benchmarks"]
    }
    text = findings(nodes)
    assert "slowly" not in text and "wrong" not in text and "made again" in text


@pytest.mark.parametrize("hosts", ["cd", "ab"])
def test_the_ranks_of_joined_jobs_stay_apart(findings, hosts):
    nodes = job({"a": 1000, "b": 1000})
    nodes["benchmarks"] += job({hosts[0]: 1000, hosts[1]: 2000})["benchmarks"]
    text = findings(nodes)
    assert f"1 of 4 ranks ran slowly: rank 3 on {hosts[1]}" in text
    assert "2 of them are numbered anew, from 2" in text
    assert ("counted as its first kind" in text) == (hosts == "cd")


def test_a_rank_without_rows_is_named(findings):
    nodes = job({"a": 1000, "b": 1000, "c": 1000})
    del nodes["benchmarks"][3:6]
    assert "had no result in some or all of the benchmarks: rank 1 on b" in findings(nodes)


def test_a_rank_that_could_not_run_something_stays_failed(findings):
    nodes = job({"a": 1000, "b": 1000})
    lacking = {"rank": 1, "host": "b", "failure": "cannot_run", "message": "no AVX-512"}
    nodes["summary"]["failed_ranks"] = [lacking | {"benchmarks": 0}]
    text = findings(nodes)
    assert "could not finish: rank 1 on b" in text and "made again" not in text


def test_no_warning_of_a_job_is_dropped_in_silence(findings):
    nodes = job({"a": 1000, "b": 1000})
    nodes["context"]["hotloop"]["warnings"] = [{"message": m, "ranks": [0]} for m in "wxyz"]
    assert "warnings has 2 more" in findings(nodes)


@pytest.fixture
def passing():
    """A cluster's validation that says that all is well, though rank 1 has failures."""
    document = fixture("validation.json")
    document.update(passed=True, summary={"wrong_ranks": [], "failed_ranks": []})
    document["ranks"][1]["passed"] = True
    return document


@pytest.mark.parametrize("evidence", ["list", "count", "ratio"])
def test_a_validation_with_any_failure_has_not_passed(findings, passing, evidence):
    if evidence != "list":
        passing["failures"] = []
    if evidence != "count":
        passing["results"][1]["failures"] = 0
    if evidence != "ratio":
        passing["results"][1]["error_ratio"] = 1
    text = findings(passing)
    assert "gave a wrong answer: rank 1 on node1" in text and "passed" not in text


def test_nor_has_one_that_lacks_a_rank_or_ran_nothing(findings, passing):
    passing.update(failures=[], results=passing["results"][:1])
    text = findings(passing)
    assert "rank 1 on node1" in text and "has no result" in text and "passed" not in text
    assert "did not pass" in findings({"passed": True, "results": [], "failures": []})


def test_a_rank_that_could_not_check_everything_is_named_despite_its_rows(findings, passing):
    passing.update(failures=[])
    passing["results"][1] = passing["results"][0] | {"rank": 1}
    assert f"All {2 * passing['results'][0]['runs']} runs passed, on 2 ranks" in findings(passing)
    gap = {"rank": 1, "host": "node1", "failure": "cannot_run", "message": "no memory"}
    passing["summary"]["failed_ranks"] = [gap]
    text = findings(passing)
    assert "could not finish: rank 1 on node1" in text and "passed" not in text


def slower(result):
    for row in result["benchmarks"]:
        row["real_time"] *= 10


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        (lambda result: result["benchmarks"][0].update(error_occurred=True), "gave a wrong answer"),
        (lambda result: result["context"]["hotloop"].update(complete=False), "did not finish"),
        (slower, "had other results than study.json says"),
    ],
)
@pytest.mark.parametrize("name", ["gcc-O0", "gcc-O1"])
def test_a_studys_status_is_checked_against_its_results(findings, tmp_path, name, edit, sentence):
    folder = shutil.copytree(DATA / "study", tmp_path / "study")
    result = fixture(f"study/{name}.json")
    edit(result)
    write(folder / f"{name}.json", result)
    text = findings(folder)
    assert sentence in text and "1 of 3 toolchains built and gave right answers" in text
    assert "finish" in sentence or "geometric mean" not in text


def test_a_result_in_a_studys_folder_is_shown(findings, tmp_path):
    folder = shutil.copytree(DATA / "study", tmp_path / "study")
    shutil.copy(DATA / "validation.json", folder / "Checked.JSON")
    assert "3 of 658 runs failed" in findings(folder)
    assert len(load_inputs([folder]).results) == 2


def test_the_page_names_what_a_folder_has_beside_its_results(tmp_path):
    write(tmp_path / "in/notes.json", {"name": "package"})
    write_result(tmp_path / "in/run.json", repetitions("a", [1]))
    write(tmp_path / "in/older/run.json", fixture("run.json"))
    (tmp_path / "in/bad.json.gz").touch()
    cautions = str(Report(tmp_path, tmp_path / "in", "--no-files").findings)
    assert all(f"{name} is left out" in cautions for name in ("notes.json", "older", "bad.json.gz"))


@pytest.mark.parametrize("damaged", [{"context": {}}, {"passed": False, "failures": []}])
def test_a_damaged_result_in_a_folder_is_refused(findings, tmp_path, damaged):
    write_result(write(tmp_path / "in/bad.json", damaged).with_name("run.json"), [])
    with pytest.raises(Refusal, match="bad.json is not a"):
        findings(tmp_path / "in")


def test_a_benchmark_that_one_run_lacks_is_named(findings):
    base, other = (
        {"benchmarks": repetitions("a", [1]) + rest} for rest in (repetitions("b", [1]), [])
    )
    assert "could not be compared in 1 benchmark that only 0.json has: b" in findings(base, other)


def test_runs_in_different_environments_are_not_one_curve(tmp_path):
    for size in (50, 150):
        run = fixture("run.json")
        run["benchmarks"] = [row for row in run["benchmarks"] if row["n"] == size]
        run["context"]["hotloop"]["machine"]["environment"] = {"MKL_DYNAMIC": size}
        write(tmp_path / f"{size}.json", run)
    assert len(load_inputs([tmp_path]).results) == 2
