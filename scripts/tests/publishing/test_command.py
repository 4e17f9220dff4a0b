"""scripts/publish-results, and what it has left in results/."""

import json
import re
import shutil
import subprocess

import pytest
from formats.schemas import FROZEN, ROOT, check, documents_in_study, read
from study.studies import contents

from hotloop_tools.publishing import command, measuring, shelf
from hotloop_tools.publishing.abridging import copy_medians
from hotloop_tools.publishing.figures import draw_figures
from hotloop_tools.publishing.gpu import gpu_page
from hotloop_tools.publishing.pages import index_page, processor_page
from hotloop_tools.publishing.targets import HUGE_SIZE, Band, Target
from hotloop_tools.report.inputs import load_inputs
from hotloop_tools.results.runs import load_run

RESULTS = ROOT / "results"
TINY = "--kernel cholesky --variant best,eigen --precision f64 --threads 1 --no-ceilings"
RUN = "cholesky-n-8-to-16.json"
ABSOLUTE_PATH = re.compile(r"(?<![\w.$}])/(home|root|tmp|work|Users)/")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results"


@pytest.fixture
def publish(out, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "WHOLE_RUNS", tmp_path / "whole")
    monkeypatch.setattr(measuring, "OVERVIEWS", {"overview": f"{TINY} --size 8"})
    monkeypatch.setitem(measuring._CONTENDERS, "libraries", "best,eigen")
    monkeypatch.setattr(measuring, "_MOST_FOR_PLAIN_LOOPS", 0)
    monkeypatch.setattr(command, "TARGETS", [Target("cholesky", Band((8, 16), 5), least=1e-6)])
    return lambda *words: command.main([*map(str, words), "--out", str(out)])


@pytest.fixture
def stored(out):
    """A run of another processor, in which Eigen wins at n = 48 and loses at n = 16."""
    run = read(FROZEN / "bench.json")
    run["context"]["hotloop"]["machine"]["processor"]["name"] = "Abacus <b>|"
    run["benchmarks"] = [row for row in run["benchmarks"] if row.get("aggregate_name") == "median"]
    for row in run["benchmarks"]:
        row["real_time"] = {"avx2": 1000, "eigen": 800 if row.get("n") == 48 else 5001}[
            row["variant"]
        ]
        row["spread"] = 0.03
    (out / "abacus").mkdir(parents=True)
    (out / "abacus/sweep.json").write_text(json.dumps(run))
    return out / "abacus"


def test_a_run_replaces_its_processors_folder_and_no_other(publish, program, out, stored, hotloop):
    assert publish("here", "--program", program) == 0
    (out / "here/notes.md").write_text("mine")
    shutil.copy(out / "here/overview.json", out / "here/stale.json")
    assert publish("--program", program) == 0
    files = contents(out / "here")
    assert list(files) == ["README.md", RUN, "leads.svg", "notes.md", "overview.json", "rates.svg"]
    assert sorted(path.name for path in out.iterdir()) == ["README.md", "abacus", "here"]
    assert re.findall(r"^\| \[(\w+)\]", (out / "README.md").read_text(), re.M) == ["abacus", "here"]
    assert not any(ABSOLUTE_PATH.search(data.decode()) for data in files.values())
    run = check("bench", read(out / "here" / RUN))
    assert run["context"]["host_name"] == "here"
    # The overview has f64 at n = 8 already.
    assert {(row["precision"], row["n"]) for row in run["benchmarks"]} == {
        ("f32", 8),
        ("f32", 16),
        ("f64", 16),
    }
    result = hotloop("compare", f"results/here/{RUN}", f"whole/here/{RUN}", "--json")
    assert [row["base_count"] for row in json.loads(result.stdout)["comparisons"]] == [5] * 6


def test_report_joins_the_runs_with_and_without_a_lapack(publish, program, out, monkeypatch):
    peer = f"--peer ours={program.parents[1] / 'lib/libhotloop_lapack.so'}"
    monkeypatch.setitem(measuring.OVERVIEWS, "overview", f"{TINY} --size 8 {peer}")
    monkeypatch.delenv("MKL_THREADING_LAYER", raising=False)
    assert publish("here", "--program", program) == 0
    assert [len(each.runs) for each in load_inputs([out / "here"]).results] == [2]


def test_only_targets_that_were_timed_and_met_pass(publish, program, monkeypatch, capfd):
    command.TARGETS.append(Target("lu", Band((HUGE_SIZE,)), least=1e-6))
    assert publish("--program", program, "--check-targets", "--skip-huge") == 0
    assert "| cholesky | n = 8 to 16 | least 1e-06 |" in capfd.readouterr().out
    assert publish("--report-only", "--check-targets") == 1
    assert "| not timed | not timed |" in capfd.readouterr().out
    monkeypatch.setattr(command, "TARGETS", [Target("cholesky", Band((8, 16)), 1e6)])
    assert publish("--report-only", "--check-targets") == 1
    assert capfd.readouterr().out.count("**") == 4
    assert publish("--report-only") == 0


def test_only_the_fastest_peer_is_kept_where_none_is_drawn(tmp_path, stored):
    run = read(stored / "sweep.json")
    eigen = [row for row in run["benchmarks"] if row["variant"] == "eigen"]
    mkl = json.loads(json.dumps(eigen).replace("eigen", "mkl"))
    run["benchmarks"] += [row | {"real_time": 2000} for row in mkl]
    (stored / "sweep.json").write_text(json.dumps(run))
    copy_medians([(load_run(stored / "sweep.json"), ["f32"])], tmp_path)
    rows = [
        row for row in read(tmp_path / "sweep.json")["benchmarks"] if row["kernel"] == "cholesky"
    ]
    kept = {(row["n"], row["variant"]) for row in rows}
    assert kept == {(16, "avx2"), (16, "mkl"), (48, "avx2"), (48, "eigen")}


def test_the_manual_follows_its_own_results_only(publish, out, stored, tmp_path, monkeypatch):
    marked = "Before.\n\n<!-- scripts/publish-results writes this table. -->\n\n| old |\n\nAfter.\n"
    pages = [tmp_path / "README.md", tmp_path / "docs/performance.md"]
    (tmp_path / "docs").mkdir()
    for page in pages:
        page.write_text(marked)
    monkeypatch.setattr(command, "ROOT", tmp_path)
    assert publish("--report-only") == 0 and pages[0].read_text() == marked
    monkeypatch.setattr(command, "RESULTS", out)
    assert publish("--report-only") == 0
    for text in (page.read_text() for page in pages):
        assert re.fullmatch(r"Before\.\n\n<!--.*\n\n(\|.*\n)+\nAfter\.\n", text)
        assert "| old |" not in text
    # Two sizes of a band are a sample, which stays out of the headline.
    assert "2.00 (2)" in pages[1].read_text().replace(", **0.800 at 48**", "")
    assert ["abacus" in page.read_text() for page in pages] == [False, True]
    pages[0].write_text("No table.\n")
    assert publish("--report-only") == 2


def test_the_page_has_every_loss_and_comes_from_the_json_alone(publish, out, stored):
    assert publish("--report-only") == 0
    page = (stored / "README.md").read_text()
    losses = page.partition("## Where we lose")[2].partition("## Warnings")[0]
    assert re.findall(r"^\| cholesky.*", losses, re.M) == [
        "| cholesky, f64, n = 48, 1 thread | eigen | 0.800 | 1.00 us ± 3 % | 800 ns ± 3 % |"
    ]
    assert "| cholesky | 2.00 (0.800 to 5.00) |" in page
    for fact in r"# Abacus \<b\>\|", "GNU 12.2.0", "3.4.0", "other work loads", "--size 16,48":
        assert fact in page
    assert "in 1 of 2 cases, at worst 0.800" in (out / "README.md").read_text()
    before = contents(out)
    assert publish("abacus", "--report-only") == 0 and contents(out) == before


def test_a_wrong_answer_is_not_published(publish, program, out, stored, monkeypatch, capfd):
    wrong = program.parents[1] / "lib/libhotloop_faulty_kernels.so"
    if not wrong.exists():
        pytest.skip("the build has no tests")
    monkeypatch.setitem(measuring.OVERVIEWS, "more", f"{TINY} --size 9 --peer bad={wrong}")
    before = contents(out)
    assert publish("--program", program) == 1 and contents(out) == before
    assert "cholesky/bad/f64/n:9/threads:1 failed" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["abacus", "--program", "PROGRAM"], "holds Abacus"),
        (["--program", "PROGRAM"], "the run overview could not be made"),
        (["--program", "/no/such/hotloop"], "cannot run /no/such/hotloop"),
        (["absent", "--report-only"], "holds no published run"),
        (["abacus", "--study", FROZEN / "study"], "holds a processor's runs"),
        (["new", "--study", FROZEN], "cannot read"),
        (["--report-only"], "may have 1,000"),
    ],
)
def test_a_refusal_changes_nothing(
    publish, program, out, stored, monkeypatch, capfd, words, complaint
):
    monkeypatch.setitem(measuring.OVERVIEWS, "overview", "--variant {libraries}")
    monkeypatch.setenv("HOTLOOP_PEERS", "none")
    monkeypatch.setattr(shelf, "MOST_BYTES", 1000)
    before = contents(out)
    assert publish(*(program if word == "PROGRAM" else word for word in words)) == 2
    assert complaint in capfd.readouterr().err and contents(out) == before


def test_a_study_is_abridged_and_keeps_its_page(out, hotloop):
    (out / "gcc").mkdir(parents=True)
    (out / "gcc/README.md").write_text("mine")
    words = [ROOT / "scripts/publish-results", "gcc", "--study", FROZEN / "study", "--out", out]
    subprocess.run(words, check=True)
    files = contents(out / "gcc")
    assert files["README.md"] == b"mine" and not any(name.endswith(".s") for name in files)
    assert "A study of 3 toolchains on cholesky" in (out / "README.md").read_text()
    (benchmark,) = check("study", read(out / "gcc/study.json"))["toolchains"][2]["benchmarks"]
    assert benchmark["assembly"] is None and b"mulsd" in files[benchmark["analysis"]]
    result = hotloop("compare", out / "gcc/gcc-O0.json", out / "gcc/gcc-O2.json", "--json")
    assert json.loads(result.stdout)["comparisons"][0]["speedup"] == pytest.approx(10.786, rel=1e-3)


def test_the_published_results_are_small_anonymous_and_indexed():
    assert shelf.size_of(RESULTS) < 5_000_000
    for name, data in contents(RESULTS).items():
        assert not ABSOLUTE_PATH.search(data.decode()), name
    assert (RESULTS / "README.md").read_text() == index_page(shelf.Shelf(RESULTS).folders())


def test_the_published_pages_are_what_their_json_gives():
    for name, survey in shelf.Shelf(RESULTS).surveys().items():
        page = (
            gpu_page(survey) if survey.is_of_gpu else processor_page(survey, draw_figures(survey))
        )
        assert (RESULTS / name / "README.md").read_text() == page


def test_the_published_results_fit_their_schemas():
    for folder in shelf.Shelf(RESULTS).folders().values():
        for kind, path in documents_in_study(folder):
            document = read(path)
            if kind == "bench":  # the rows are alike, and checking all would take many seconds
                document["benchmarks"] = document["benchmarks"][::40]
            check(kind, document)
