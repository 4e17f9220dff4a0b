"""scripts/publish-results, and what it has left in results/."""

import json
import re
import shutil
import subprocess

import pytest
from formats.schemas import FROZEN, ROOT, check, documents_in_study, read
from study.studies import contents

from hotloop_tools.publishing import command, measuring, shelf
from hotloop_tools.publishing.pages import index_page

RESULTS = ROOT / "results"
TINY = "--kernel cholesky --variant best,eigen --precision f64 --threads 1 --no-ceilings"
ABSOLUTE_PATH = re.compile(r"(?<![\w.$}])/(home|root|tmp|work|Users)/")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results"


@pytest.fixture
def publish(out, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "WHOLE_RUNS", tmp_path / "whole")
    monkeypatch.setattr(measuring, "RUNS", {"sweep": f"{TINY} --size 8,16"})
    return lambda *words: command.main([*map(str, words), "--out", str(out)])


@pytest.fixture
def stored(out):
    """A run of another processor, in which Eigen wins at n = 48 and loses at n = 16."""
    run = read(FROZEN / "bench.json")
    run["context"]["hotloop"]["machine"]["processor"]["name"] = "Abacus <b>|"
    run["benchmarks"] = [row for row in run["benchmarks"] if row.get("aggregate_name") == "median"]
    for row in run["benchmarks"]:
        row["real_time"] = {"avx2": 1000, "eigen": 800 if row.get("n") == 48 else 5000}[
            row["variant"]
        ]
        row["spread"] = 0.03
    (out / "abacus").mkdir(parents=True)
    (out / "abacus/sweep.json").write_text(json.dumps(run))
    return out / "abacus"


def test_a_run_replaces_its_processors_folder_and_no_other(publish, program, out, stored, hotloop):
    assert publish("here", "--program", program) == 0
    (out / "here/notes.md").write_text("mine")
    shutil.copy(out / "here/sweep.json", out / "here/stale.json")
    assert publish("--program", program) == 0
    files = contents(out / "here")
    assert list(files) == ["README.md", "leads.svg", "notes.md", "rates.svg", "sweep.json"]
    assert sorted(path.name for path in out.iterdir()) == ["README.md", "abacus", "here"]
    assert re.findall(r"^\| \[(\w+)\]", (out / "README.md").read_text(), re.M) == ["abacus", "here"]
    assert not any(ABSOLUTE_PATH.search(data.decode()) for data in files.values())
    run = check("bench", read(out / "here/sweep.json"))
    assert run["context"]["host_name"] == "here" and len(run["benchmarks"]) == 4
    result = hotloop("compare", "results/here/sweep.json", "whole/here/sweep.json", "--json")
    assert [row["base_count"] for row in json.loads(result.stdout)["comparisons"]] == [5] * 4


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


def test_a_wrong_answer_is_not_published(publish, program, out, stored, monkeypatch, capsys):
    wrong = program.parents[1] / "lib/libhotloop_faulty_kernels.so"
    if not wrong.exists():
        pytest.skip("the build has no tests")
    monkeypatch.setitem(measuring.RUNS, "more", f"{TINY} --size 9 --peer bad={wrong}")
    before = contents(out)
    assert publish("--program", program) == 1 and contents(out) == before
    assert "cholesky/bad/f64/n:9/threads:1 failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["abacus", "--program", "PROGRAM"], "holds Abacus"),
        (["--program", "PROGRAM"], "the run sweep could not be made"),
        (["--program", "/no/such/hotloop"], "cannot run /no/such/hotloop"),
        (["absent", "--report-only"], "holds no published run"),
        (["abacus", "--study", FROZEN / "study"], "holds a processor's runs"),
        (["new", "--study", FROZEN], "cannot read"),
        (["--report-only"], "may have 1,000"),
    ],
)
def test_a_refusal_changes_nothing(
    publish, program, out, stored, monkeypatch, capsys, words, complaint
):
    monkeypatch.setitem(measuring.RUNS, "sweep", "--variant {peers}")
    monkeypatch.setenv("HOTLOOP_PEERS", "none")
    monkeypatch.setattr(shelf, "MOST_BYTES", 1000)
    before = contents(out)
    assert publish(*(program if word == "PROGRAM" else word for word in words)) == 2
    assert complaint in capsys.readouterr().err and contents(out) == before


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


def test_the_published_results_fit_their_schemas():
    for folder in shelf.Shelf(RESULTS).folders().values():
        for kind, path in documents_in_study(folder):
            document = read(path)
            if kind == "bench":  # the rows are alike, and checking all would take many seconds
                document["benchmarks"] = document["benchmarks"][::40]
            check(kind, document)
