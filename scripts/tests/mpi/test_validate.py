import json
from xml.etree import ElementTree

import pytest

SOUND = []
VALIDATE = "validate --quick --kernel cholesky --precision f64 --threads 1".split()
ONE_VARIANT = [*VALIDATE, "--variant", "scalar"]


def test_two_sound_ranks_pass_with_the_rows_of_plain_validate(mpirun, hotloop):
    job = mpirun([SOUND, SOUND], *ONE_VARIANT, "--json")
    assert job.returncode == 0, job.stderr
    result = json.loads(job.stdout)
    (alone,) = json.loads(hotloop(*ONE_VARIANT, "--json").stdout)["results"]
    assert result["passed"]
    assert len(result["ranks"]) == 2
    assert result["results"] == [
        {**alone, "rank": rank["rank"], "host": rank["host"], "binding": [rank["cpus"]]}
        for rank in result["ranks"]
    ]


def test_bad_ranks_are_named_and_the_others_keep_their_rows(mpirun, faulty, tmp_path):
    ranks = [["env", "HOTLOOP_VARIANT=none"], faulty("wrong"), SOUND, faulty("crash")]
    extra = dict.fromkeys((1, 2, 3), ["--variant", "scalar"])
    job = mpirun(ranks, *VALIDATE, "--out", "all.json", "--junit", "all.xml", extra=extra)
    assert job.returncode == 1
    for line in ("FAILED: rank 0 on ", "WRONG: rank 1 on ", "WRONG: rank 3 on ", "1 of 4 ranks"):
        assert line in job.stdout

    result = json.loads((tmp_path / "all.json").read_text())
    assert not result["passed"]
    assert [rank["passed"] for rank in result["ranks"]] == [False, False, True, False]
    assert [rank["rank"] for rank in result["summary"]["failed_ranks"]] == [0]
    assert [row["rank"] for row in result["results"]] == [1, 2, 3]
    assert {failure["rank"] for failure in result["failures"]} == {1, 3}
    suites = ElementTree.parse(tmp_path / "all.xml").getroot()
    assert [suite.get("failures") for suite in suites] == ["1", "1", "0", "1"]


def test_a_stuck_worker_is_stopped_and_the_others_keep_their_rows(mpirun, faulty):
    ranks = [SOUND, faulty("stuck_worker")]
    job = mpirun(ranks, *ONE_VARIANT, "--json", extra={1: ["--timeout", "0.03"]})
    assert job.returncode == 1, job.stderr
    result = json.loads(job.stdout)
    (finding,) = result["summary"]["failed_ranks"]
    assert (finding["rank"], finding["failure"]) == (1, "timeout")
    assert finding["message"] == "hung, and was stopped after 3 s; see --timeout"
    assert [(row["rank"], row["failures"]) for row in result["results"]] == [(0, 0)]


@pytest.mark.parametrize(("timeout", "patience"), [(5, 3600), (20, 7200)])
def test_a_rank_that_does_not_answer_ends_the_job(mpirun, faulty, timeout, patience):
    ranks = [faulty("fast_clock"), faulty("stuck_worker")]
    job = mpirun(ranks, *ONE_VARIANT, "--timeout", timeout)
    assert (job.returncode, job.stdout) == (1, "")
    assert f"another rank has not answered for {patience} s" in job.stderr


def test_what_no_rank_can_do_is_refused_once(mpirun):
    job = mpirun([SOUND, SOUND], *VALIDATE, "--case", "nonsense")
    assert (job.returncode, job.stdout) == (2, "")
    assert job.stderr.count("nonsense") == 1


@pytest.mark.parametrize(("sound_ranks", "status"), [(1, 1), (0, 2)])
def test_a_rank_that_cannot_run_every_case_has_not_passed(mpirun, tmp_path, sound_ranks, status):
    ranks = [["prlimit", f"--as={2 << 30}"], *[SOUND] * sound_ranks]
    cases = ("--case", "full/,huge_leading_dimension/")
    job = mpirun(ranks, *ONE_VARIANT, *cases, "--out", "all.json", "--host-label", "lab")
    assert job.returncode == status
    result = json.loads((tmp_path / "all.json").read_text())
    (finding,) = result["summary"]["failed_ranks"]
    assert (finding["rank"], finding["host"], result["passed"]) == (0, "lab", False)
    assert "address space" in finding["message"]
    assert str(mpirun.program.parents[1]) not in json.dumps(result)


@pytest.mark.parametrize(
    "words", ["validate --quick --case full/", "bench --size 8 --no-ceilings"], ids=["v", "b"]
)
def test_a_rank_without_its_threads_is_named(mpirun, words):
    limited = ["env", "OMP_THREAD_LIMIT=1"]
    starved = ["env", "OMP_STACKSIZE=16G", "prlimit", f"--as={8 << 30}"]
    flags = "--kernel lu --variant scalar --precision f32 --threads 2 --json"
    job = mpirun([SOUND, limited, starved], *words.split(), *flags.split())
    assert job.returncode == 1
    first, second = json.loads(job.stdout)["summary"]["failed_ranks"]
    assert first["rank"] == 1 and "grants 1 of 2 threads" in first["message"]
    assert second["rank"] == 2 and "cannot start 2 threads" in second["message"]


@pytest.mark.parametrize(("redirection", "status"), [("2>/dev/full", 0), (">&-", 2)])
@pytest.mark.parametrize("words", ["validate --case full/", "bench --size 8 --no-ceilings"])
def test_the_file_outlives_a_lost_stream(mpirun, tmp_path, words, redirection, status):
    flags = "--kernel lu --variant scalar --precision f32 --threads 1 --json --out all.json"
    rank = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    assert mpirun([rank], *words.split(), *flags.split()).returncode == status
    result = json.loads((tmp_path / "all.json").read_text())
    assert result.get("passed") or result["context"]["hotloop"]["complete"]
