import re
import shutil

import pytest
from report.pages import DATA, Report, fixture, text_of, write

from hotloop_tools.report.chapters.study_cells import StudyFiles
from hotloop_tools.support.errors import Refusal


def behind(report, cell_text):
    anchor = re.search(rf'<a href="#([^"]*)">{cell_text}</a>', report.html)[1]
    return text_of(re.search(rf'<aside id="{anchor}">.*?</aside>', report.html, re.DOTALL)[0])


def test_a_cell_leads_to_its_hot_loop_or_its_log(tmp_path):
    report = Report(tmp_path, DATA / "study")
    cell = fixture("study/study.json")["toolchains"][1]["benchmarks"][0]
    loop = behind(report, f"{cell['speedup']:.3f}×")
    listing = fixture(f"study/{cell['analysis']}")["loops"][0]["listing"]
    assert cell["difference"] in loop and all(line["text"] in loop for line in listing)
    assert (DATA / "study/logs/gcc-crash.log").read_text() in behind(report, "compiler crash")

    level, first = report.findings[0]
    assert level == "failure" and first.startswith("gcc-crash crashed the compiler")
    assert "The largest clear loss is 0.137×" in report.text
    assert {"gcc-O0", "0.137×", "compiler crash"} <= set(report.labels("heat-map"))
    assert [row["Status"] for row in report.table("toolchains")] == ["ok", "ok", "compiler_crash"]


def test_a_toolchain_with_a_wrong_answer_is_never_the_winner(tmp_path):
    study = fixture("study/study.json")
    study["toolchains"][1].update(status="wrong_answer", geometric_mean=9)
    study["toolchains"][1]["benchmarks"][0].update(verdict="faster", speedup=9, low=8, high=10)
    for toolchain in study["toolchains"]:
        toolchain["results"] = None
    report = Report(tmp_path, write(tmp_path / "study.json", study), "--no-files")
    assert [text for _, text in report.findings if "9.00×" in text] == []
    assert report.findings[0][1] == "gcc-O0 gave a wrong answer."


@pytest.mark.parametrize("log", ["../secret", "link"])
def test_no_file_from_outside_the_study_gets_into_the_page(tmp_path, log):
    shutil.copytree(DATA / "study", tmp_path / "study")
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "study/link").symlink_to(tmp_path / "secret")
    study = fixture("study/study.json")
    study["toolchains"][2]["log"] = log
    with pytest.raises(Refusal, match="outside it"):
        Report(tmp_path, write(tmp_path / "study/study.json", study))


def test_a_long_log_keeps_its_start_and_its_end(tmp_path):
    (tmp_path / "log").write_bytes(b"command\n" + b"\xff noise\n" * 100_000 + b"error\n")
    text = StudyFiles(tmp_path).log("log").text
    assert text.startswith("command") and text.endswith("error\n") and len(text) < 21_000
    assert "780,014 bytes are left out" in text


@pytest.mark.slow
@pytest.mark.thorough
def test_the_report_of_a_fresh_study(hotloop, tmp_path):
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    (tmp_path / "study.toml").write_text(
        'kernels = ["cholesky"]\nvariants = ["reference"]\nsizes = [40]\nrounds = 1\n'
        '[[toolchain]]\nname = "gcc"\ncxx = "g++"\nflags = "-O1"\n'
        '[[toolchain]]\nname = "absent"\ncxx = "no-such-compiler"\n'
    )
    assert hotloop("study", "study.toml", "--out", "study").returncode == 1
    report = Report(tmp_path, tmp_path / "study", "--no-files")
    assert "no-such-compiler" in behind(report, "missing")
    assert re.search("cycles per iteration|No analysis, because", behind(report, "[^<]* GFLOP/s"))
