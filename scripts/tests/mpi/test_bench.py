import csv
import json
import os
import shutil
import socket
import time

import pytest

SOUND = []
BENCH = (
    "bench --kernel cholesky --precision f64 --threads 1 --out run.json "
    "--benchmark_min_time=1x --benchmark_repetitions=3 --no-fail-on-slow"
).split()
# At these sizes a batch is one call.
BRIEF = [*BENCH, "--no-ceilings", "--variant", "scalar", "--size", "128"]
THREE_SIZES = [*BRIEF, "--size", "129,130"]


def load(folder):
    return json.loads((folder / "run.json").read_text(), parse_constant=pytest.fail)


def ranks_of(findings):
    return [finding["rank"] for finding in findings]


def slow_unless_disturbed(summary, rank):
    """Other tests may be running. A rank is judged only if it and a sound one were left alone."""
    disturbed = ranks_of(summary["disturbed_ranks"])
    timed = summary.get("ranks") or summary["benchmarks"][0]["ranks"]
    return [] if rank in disturbed or timed - len(disturbed) < 2 else [rank]


def outcomes(result, key="n"):
    """What became of each rank on each size or variant."""
    return {(row["rank"], row[key]): row.get("failure", "ok") for row in result["benchmarks"]}


def complaints(job):
    lines = job.stderr.splitlines()
    return [line for line in lines if line.startswith("hotloop: ") and "warning" not in line]


def test_two_ranks_share_the_node_and_one_file(mpirun, tmp_path):
    job = mpirun([SOUND, SOUND], *BENCH, "--variant", "scalar,eigen", "--size", "20", "--json")
    assert job.returncode == 0, job.stderr
    result = load(tmp_path)
    assert json.loads(job.stdout) == result
    run = result["context"]["hotloop"]
    assert run["complete"] and result["summary"]["passed"]
    assert run["kinds"][0]["ranks_per_node"] == 2
    assert run["ceilings"][0]["bandwidth"][-1]["level"] == "memory"
    assert len(result["benchmarks"]) == 2 * 2 * (3 + 1)
    assert {row["host"] for row in result["benchmarks"]} == {socket.gethostname()}
    if len(os.sched_getaffinity(0)) > 1:
        assert len({row["binding"][0] for row in result["benchmarks"]}) == 2

    for benchmark in result["summary"]["benchmarks"]:
        low, high = sorted(
            row["gflop_per_second"]
            for row in result["benchmarks"]
            if row["name"] == benchmark["name"] + "_median"
        )
        total = low + high if len(os.sched_getaffinity(0)) > 1 else None
        assert benchmark["gflop_per_second"] == pytest.approx(
            {"total": total, "minimum": low, "median": (low + high) / 2, "maximum": high}
        )
    assert len(result["summary"]["benchmarks"]) == 2


def test_one_of_four_is_slow_and_one_wrong(mpirun, faulty, tmp_path):
    ranks = [SOUND, faulty("slow"), SOUND, faulty("wrong")]
    job = mpirun(ranks, *BRIEF, "--slow-threshold", "90", "--host-label", "lab")
    assert job.returncode == 1
    assert "WRONG: rank 3 on lab, in 1 benchmark" in job.stdout
    result = load(tmp_path)
    assert list(outcomes(result).values()) == ["ok", "ok", "ok", "wrong_answer"]
    for summary in (result["summary"], result["summary"]["benchmarks"][0]):
        assert ranks_of(summary["slow_ranks"]) == slow_unless_disturbed(summary, 1)
        assert ranks_of(summary["wrong_ranks"]) == [3]
    is_named = "Slow: rank 1 on lab, in 1 benchmark" in job.stdout
    assert is_named == bool(result["summary"]["slow_ranks"])
    assert f'"{socket.gethostname()}"' not in json.dumps(result)


@pytest.mark.parametrize(("flags", "status"), [([], 1), (["--no-fail-on-slow"], 0)])
def test_a_slow_rank_of_two_fails_the_run_by_default(mpirun, faulty, tmp_path, flags, status):
    words = [word for word in BRIEF if word != "--no-fail-on-slow"]
    job = mpirun([faulty("slow"), SOUND], *words, "--slow-threshold", "90", *flags)
    assert job.returncode == status
    summary = load(tmp_path)["summary"]
    assert ranks_of(summary["slow_ranks"]) == slow_unless_disturbed(summary, 0)
    assert summary["passed"] == (status == 0)


def test_a_rank_that_has_finished_keeps_its_load_on(mpirun, faulty, tmp_path):
    # Each of rank 1's calls lasts until rank 0 has made three more, or else three seconds.
    (tmp_path / "calls").touch()
    ranks = [faulty("count_calls"), faulty("need_company")]
    job = mpirun(ranks, *BRIEF, extra={0: ["--benchmark_repetitions=1"]})
    assert job.returncode == 0, job.stderr
    times = [row["real_time"] for row in load(tmp_path)["benchmarks"] if row["rank"] == 1]
    assert len(times) == 3 + 1
    assert max(times) < 3e9


@pytest.mark.parametrize(
    ("fault", "rank", "after", "failure", "message"),
    [
        ("wrong", 0, 2, "wrong_answer", "ratio"),
        ("crash", 0, 0, "crash", "signal 11"),
        ("killed", 1, 2, "crash", "lack of memory"),
        ("exit", 1, 1, "crash", "exited with status 0"),
        ("no_memory", 1, 2, "cannot_run", "out of memory"),
        ("hang", 0, 2, "timeout", "stopped after 5 s"),
    ],
)
def test_a_fault_costs_one_result(mpirun, faulty, tmp_path, fault, rank, after, failure, message):
    ranks = [SOUND, SOUND]
    ranks[rank] = faulty(fault, size=129, after=after)
    job = mpirun(ranks, *THREE_SIZES, *(["--timeout", "5"] if fault == "hang" else []))
    assert job.returncode == 1
    result = load(tmp_path)
    expected = {(one, n): "ok" for one in (0, 1) for n in (128, 129, 130)}
    assert outcomes(result) == {**expected, (rank, 129): failure}
    assert result["context"]["hotloop"]["complete"]
    (finding,) = result["summary"]["wrong_ranks"] + result["summary"]["failed_ranks"]
    assert (finding["rank"], finding["benchmarks"]) == (rank, 1)
    assert message in finding["message"]


def test_a_rank_that_always_hangs_is_given_up(mpirun, faulty, tmp_path):
    job = mpirun([SOUND, faulty("hang")], *THREE_SIZES, "--size", "131", extra={1: ["--timeout=3"]})
    assert job.returncode == 1
    rows = load(tmp_path)["benchmarks"]
    messages = [row["error_message"].split(" after")[0] for row in rows if row["rank"] == 1]
    assert messages == ["hung, and was stopped"] * 3 + ["given up"]
    assert sum(row["rank"] == 0 and "failure" not in row for row in rows) == 4 * (3 + 1)


def test_a_rank_that_is_short_of_memory_runs_what_fits(mpirun, tmp_path):
    # Only rank 1 is asked for the large size, which would take long.
    limited = ["prlimit", f"--as={2 << 30}"]
    job = mpirun([SOUND, limited], *BRIEF, extra={1: ["--size", "12000"]})
    assert job.returncode == 1
    assert outcomes(load(tmp_path)) == {(0, 128): "ok", (1, 128): "ok", (1, 12000): "cannot_run"}
    assert "of memory" in job.stdout


def test_a_rank_that_cannot_start_fails_every_benchmark(mpirun, tmp_path):
    refused = ["env", "HOTLOOP_VARIANT=none"]
    job = mpirun([refused, SOUND], *BENCH, "--no-ceilings", "--size", "8")
    assert job.returncode == 1
    result = load(tmp_path)
    assert {(rank, what) for (rank, _), what in outcomes(result, "variant").items()} == {
        (0, "cannot_run"),
        (1, "ok"),
    }
    assert [rank["kind"] for rank in result["context"]["hotloop"]["ranks"]] == [None, 0]
    assert "HOTLOOP_VARIANT=none" in result["summary"]["failed_ranks"][0]["message"]


@pytest.mark.parametrize(("variants", "status"), [("scalar,best", 0), ("scalar,avx2", 1)])
def test_an_older_processor_is_another_kind(mpirun, hotloop, tmp_path, variants, status):
    here = json.loads(hotloop("machine", "--json").stdout)["variants"]
    if "avx2" not in here or not shutil.which("qemu-x86_64"):
        pytest.skip("needs AVX2, and qemu-x86_64 to take it away")
    older = ["qemu-x86_64", "-cpu", "Nehalem"]
    job = mpirun([SOUND, older], *BENCH, "--no-ceilings", "--size", "128", "--variant", variants)
    assert job.returncode == status, job.stderr
    result = load(tmp_path)
    wide = {(0, "avx2"): "ok", (1, "avx2"): "cannot_run"} if status else {(0, here[-1]): "ok"}
    assert outcomes(result, "variant") == {(0, "scalar"): "ok", (1, "scalar"): "ok", **wide}
    assert [rank["kind"] for rank in result["context"]["hotloop"]["ranks"]] == [0, 1]
    assert result["summary"]["slow_ranks"] == []


def test_a_killed_job_keeps_its_finished_benchmarks(mpirun, faulty, tmp_path):
    with mpirun.start([SOUND, faulty("hang", size=129)], *THREE_SIZES) as job:
        while job.poll() is None and not (tmp_path / "run.json").exists():
            time.sleep(0.05)
        job.terminate()
        job.communicate(timeout=60)  # ends once no worker holds the pipes
    result = load(tmp_path)
    assert outcomes(result) == {(0, 128): "ok", (1, 128): "ok"}
    assert len(result["summary"]["benchmarks"]) == 1
    assert not result["context"]["hotloop"]["complete"]
    assert os.listdir(tmp_path) == ["run.json"]


def test_ranks_respect_the_launchers_binding(mpirun, tmp_path):
    last = str(max(os.sched_getaffinity(0)))
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two CPUs")
    job = mpirun([["taskset", "-c", last], ["env", "OMP_PROC_BIND=true"]], *BRIEF)
    assert job.returncode == 0, job.stderr
    binding = {row["rank"]: row["binding"] for row in load(tmp_path)["benchmarks"]}
    assert binding[0] == [last] != binding[1]


def test_ranks_share_out_two_sockets(mpirun, tmp_path):
    node = ["env", "HWLOC_SYNTHETIC=pack:2 numa:1 core:2 pu:2"]
    flags = ["--threads", "all", "--benchmark_report_aggregates_only"]
    job = mpirun([node, node], *BRIEF, *flags, "--benchmark_format=csv")
    assert job.returncode == 0, job.stderr
    result = load(tmp_path)
    assert [rank["cpus"] for rank in result["context"]["hotloop"]["ranks"]] == ["0-3", "4-7"]
    rows = [(row["threads"], row["rank"], row["baseline_threads"]) for row in result["benchmarks"]]
    assert rows == [(1, 0, 1), (1, 1, 1), (2, 0, 1), (2, 1, 1)]
    assert [row["rank"] for row in csv.DictReader(job.stdout.splitlines())] == ["0", "1"] * 2


FULL_DISK = """
#include <errno.h>
#include <fcntl.h>
#include <string.h>
int rename(const char* from, const char* to) {
  static int writes;
  if (strstr(to, "run.json") && (++writes, IS_FULL)) return errno = ENOSPC, -1;
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


@pytest.mark.parametrize(
    ("is_full", "status", "saved"), [("writes == 2", 0, [8, 9, 10]), ("writes >= 2", 2, [8])]
)
def test_a_full_disk_stops_nothing(mpirun, compile_library, tmp_path, is_full, status, saved):
    disk = compile_library("disk.so", FULL_DISK, f"-DIS_FULL={is_full}")
    words = (
        "bench --kernel lu --variant scalar --precision f64 --size 8,9,10 --threads 1 "
        "--no-ceilings --benchmark_min_time=1x --benchmark_repetitions=1 --out run.json"
        " --no-fail-on-slow"
    )
    job = mpirun([["env", f"LD_PRELOAD={disk}"]], *words.split())
    assert job.returncode == status, job.stderr
    assert "n:10" in job.stdout
    result = json.loads((tmp_path / "run.json").read_text())
    assert [row["n"] for row in result["benchmarks"]] == saved
    assert result["context"]["hotloop"]["complete"] == (status == 0)


@pytest.mark.parametrize(
    ("everybody", "rank_1", "cause"),
    [
        (["--size", "x"], [], "hotloop: --size takes a whole number"),
        ([], ["--nonsense"], "hotloop: rank 1 on "),
        (["--variant", "mkl"], [], "hotloop: mkl is not installed"),
        (["--size", "2000000"], [], "of memory"),
        (["--benchmark_out=missing/run.json"], [], "cannot write missing/run.json"),
    ],
)
def test_wrong_usage_is_refused_once(mpirun, tmp_path, everybody, rank_1, cause):
    job = mpirun([SOUND, SOUND], *BRIEF, *everybody, extra={1: rank_1})
    assert (job.returncode, job.stdout) == (2, "")
    (line,) = complaints(job)
    assert cause in line
    assert os.listdir(tmp_path) == []
