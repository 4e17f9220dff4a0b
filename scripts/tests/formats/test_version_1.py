"""Files of the first release, which every later one must open.

version-1/ is real output, with the host's name and its paths replaced, and without the study's
objects and libraries. Never change it: a new format version gets a folder of its own beside it.
"""

import hashlib
import json
import re
import shutil

import pytest
from formats.schemas import FROZEN, check, documents_in_study, read
from report.pages import Report
from study.studies import contents, quick_path

from hotloop_tools.study.built import stored_build
from hotloop_tools.study.definition import read_study
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.rounds import digest_of_timed
from hotloop_tools.study.sessions import session_with_timings, store_session

ELSEWHERE = {"SLURMD_NODENAME": "login"}  # so that the study keeps the times of node1
ITS_OWN = {"SLURMD_NODENAME": "node1"}
STUDY = "study study.toml --out study"


@pytest.fixture
def copy(tmp_path):
    """In the folder where the `hotloop` fixture runs."""
    return shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)


def test_the_files_are_as_they_were_released():
    files = b"".join(name.encode() + data for name, data in contents(FROZEN).items())
    assert hashlib.sha256(files).hexdigest()[:16] == "72fd1b9cfe16a194"


def test_they_fit_todays_schemas():
    documents = [(path.stem, path) for path in FROZEN.glob("*.json")]
    documents += [
        ("study-definition", FROZEN / "study.toml"),
        *documents_in_study(FROZEN / "study"),
    ]
    assert len(documents) == 26
    for kind, path in documents:
        check(kind, read(path))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return Report(tmp_path_factory.mktemp("report"), FROZEN)


def numbers(table, column):
    return [float(row[column]) for row in table if row[column]]


def test_report_opens_the_run(report):
    rates = numbers(report.table("bench-timings"), "Rate (GFLOP/s)")
    assert rates == pytest.approx([6.874, 3.457, 1.518, 12.30, 3.545], rel=1e-3)
    assert numbers(report.table("bench-ceilings"), "avx2 f64 (GFLOP/s)") == [51.399622426940255]
    assert [row["Benchmark"] for row in report.table("bench-failures")] == [
        "cholesky/broken/f64/n:16/threads:1",
        "cholesky/broken/f64/n:48/threads:1",
    ]


def test_report_opens_the_cluster_run(report):
    rates = numbers(report.table("cluster-bench-timings"), "Rate (GFLOP/s)")
    assert rates == pytest.approx([2.646], rel=1e-3)
    assert numbers(report.table("cluster-bench-slow-ranks"), "Rank") == [2]
    assert numbers(report.table("cluster-bench-failed-ranks"), "Rank") == [3, 4]
    assert numbers(report.table("cluster-bench-every-rank"), "Rank") == [0, 1, 2, 3, 4]


def test_report_opens_the_validations(report):
    (alone,), (job,) = (report.table(f"{x}validate-validation") for x in ("", "cluster-"))
    assert (alone["Runs"], alone["Failures"], alone["Error limit"]) == ("335", "303", "30.0")
    assert (job["Runs"], job["Failures"], job["Rank"]) == ("680", "275", "1")
    assert len(report.table("validate-failures")) == 63
    assert "--threads 1 --case near_underflow/n:1/nrhs:1" in report.text


def test_report_opens_the_study_with_its_loops_and_logs(report):
    times = numbers(report.table("study-timings"), "Time (µs)")
    assert times == pytest.approx([523.2, 65.06], rel=1e-3)
    cells = report.table("study-speed-ups")
    assert [row["Status"] for row in cells] == ["missing", "ok", "ok"]
    assert numbers(cells, "Speed-up (×)") == pytest.approx([1, 10.786], rel=1e-3)
    assert "mulsd" in report.text and "Log (logs/absent.log)" in report.text


@pytest.mark.parametrize(
    ("base", "other", "verdicts", "first"),
    [
        (
            "study/gcc-O0.json",
            "study/gcc-O2.json",
            ["faster"],
            {"speedup": 10.786, "base_count": 3},
        ),
        ("bench.json", "bench.json", 2 * ["failed"] + 5 * ["timed"], {"base_count": 3}),
        ("cluster-bench.json", "cluster-bench.json", ["failed"], {}),
    ],
)
def test_compare_opens_the_runs(hotloop, copy, base, other, verdicts, first):
    rows = json.loads(hotloop("compare", base, other, "--json").stdout)["comparisons"]
    found = ["timed" if row["speedup"] == 1 else row["verdict"] for row in rows]
    assert sorted(found) == verdicts
    assert {key: rows[0][key] for key in first} == pytest.approx(first, rel=1e-3)


def within(old, new):
    """`new`, without the fields that `old` lacks."""
    if isinstance(old, dict):
        return {key: within(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def as_corrected(document):
    """That release left each row of a study the speed-up that its own round had."""
    rows = document.get("benchmarks", [])
    for row in rows:
        del row["speedup"], row["efficiency"]
        if "gflop_per_second" in row:
            (median,) = (one for one in rows if one.get("aggregate_name") == "median")
            speedup = pytest.approx(median["real_time"] / row["real_time"], rel=1e-15)
            row.update(speedup=speedup, efficiency=speedup)
        else:
            del row["baseline_threads"]
    return document


def test_study_makes_its_files_again_from_the_stored_work(hotloop, copy):
    for name in "absent", "gcc-O0", "gcc-O2":
        for path in Folder(copy / "study").published_paths(name)[:2]:
            path.unlink()
    result = hotloop("study", "study.toml", "--out", "study", env=ELSEWHERE)
    assert result.returncode == 1 and "keeping the times from node1" in result.stderr
    old, new = read(FROZEN / "study/study.json"), read(copy / "study/study.json")
    for summary in old, new:
        del summary["command"]
        for toolchain in summary["toolchains"]:
            for judgement in "low", "high", "difference":  # which a later release may improve
                del toolchain["benchmarks"][0][judgement]
    assert within(old, new) == old
    for path in "gcc-O2.json", "code/gcc-O2/cholesky-reference-f64-n48.json":
        old = as_corrected(read(FROZEN / "study" / path))
        assert within(old, read(copy / "study" / path)) == old
    assert contents(copy / "study").keys() >= contents(FROZEN / "study").keys()


def test_a_study_that_left_the_repetitions_to_the_default_is_made_again_too(hotloop, copy):
    path = copy / "study.toml"
    path.write_text(re.sub(r"(?m)^repetitions = .*", "", path.read_text()))
    study, folder = read_study(path).as_first_released(), Folder(copy / "study")
    assert study.settings.repetitions == 3
    # As 1.0.0 would have marked its records.
    store_session(folder, session_with_timings(folder), finished=study)
    for toolchain in study.toolchains:
        for file in folder.round_files(toolchain.name):
            subject = digest_of_timed(study, stored_build(folder, toolchain))
            file.write_text(json.dumps(read(file) | {"subject": subject}))
    result = hotloop(*STUDY.split(), "--json", env=ELSEWHERE)
    assert [one["rounds"] for one in json.loads(result.stdout)["toolchains"]] == [0, 3, 3]


def test_study_passes_over_fields_that_a_later_release_has_added(hotloop, copy):
    for path in (copy / "study/work").rglob("*.json"):
        record = read(path)
        record.get("session", record)["novel"] = 1
        path.write_text(json.dumps(record))
    result = hotloop("study", "study.toml", "--out", "study", "--json", env=ELSEWHERE)
    assert [one["rounds"] for one in json.loads(result.stdout)["toolchains"]] == [0, 3, 3]


def published(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith("work/")}


def test_more_rounds_on_another_node_are_refused_and_cost_nothing(hotloop, copy):
    (copy / "study.toml").write_text(
        (copy / "study.toml").read_text().replace("rounds = 3", "rounds = 4")
    )
    result = hotloop("study", "study.toml", "--out", "study", env=ELSEWHERE)
    assert result.returncode == 2 and "has times from node1" in result.stderr
    assert contents(copy / "study").items() >= contents(FROZEN / "study").items()


def test_on_its_own_node_the_study_goes_on_and_is_kept_whole(hotloop, copy):
    (copy / "study.toml").write_text(
        (copy / "study.toml").read_text().replace("loops = true", "loops = false\nbudget = 0")
    )
    result = hotloop(*STUDY.split(), env=ITS_OWN | quick_path())
    assert result.returncode == 1 and result.stderr.count("timing it again") == 2
    assert contents(copy / "study/work/earlier/1") == published(FROZEN / "study")
    assert [one["rounds"] for one in read(copy / "study/study.json")["toolchains"]] == [0, 3, 3]
    for kind, path in documents_in_study(copy / "study"):
        check(kind, read(path))


def test_a_label_on_its_own_node_repeats_no_timing(hotloop, copy):
    result = hotloop(*STUDY.split(), "--host-label", "lab", env=ITS_OWN)
    assert result.returncode == 1 and read(copy / "study/study.json")["host_name"] == "lab"
    old, new = (read(place / "study/gcc-O2.json") for place in (FROZEN, copy))
    rows = as_corrected(old)["benchmarks"]
    assert within(rows, new["benchmarks"]) == rows


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("bench.json", "compare bench.json bench.json"),
        ("cluster-bench.json", "report . --out page.html"),
        ("validate.json", "report validate.json --out page.html"),
        ("study.toml", STUDY),
        ("study/study.json", STUDY),
        ("study/study.json", "submit study.toml --out study"),
        ("study/work/session.json", STUDY),
    ],
)
def test_a_newer_file_of_any_shape_is_refused_and_kept(hotloop, copy, file, command):
    newer = {"format_version": 2, "novel": []}
    text = json.dumps({"context": {"hotloop": newer}} if "bench" in file else newer)
    (copy / file).write_text("format_version = 2\nnovel = 1" if file == "study.toml" else text)
    before = contents(copy)
    result = hotloop(*command.split(), env=ELSEWHERE | {"PATH": str(copy)})
    assert result.returncode == 2 and result.stderr.count("\n") == 1
    assert f"{file} has format version 2" in result.stderr and "newer hotloop" in result.stderr
    assert contents(copy).items() >= before.items()
