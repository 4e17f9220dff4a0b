"""What each command writes today fits its schema, which describes every field of it."""

import pytest
from formats.schemas import check, documents_in_study, read, strict_json
from study.studies import Workspace, write_script

from hotloop_tools.loops.mca import Simulator
from hotloop_tools.support.errors import Refusal

SMALL = "--size 12 --cells 4 --threads 1 --benchmark_min_time=0.0001".split()
CHOLESKY = "--kernel cholesky --variant scalar --precision f64".split()
VALIDATE = ["validate", "--quick", *CHOLESKY, "--threads", "1"]


@pytest.fixture
def printed(hotloop):
    """The document that a command prints, once it has passed its schema."""

    def run(command, *arguments, status=0, **options):
        result = hotloop(command, *arguments, "--json", **options)
        assert result.returncode == status, result.stderr
        return check(command, strict_json(result.stdout))

    return run


@pytest.fixture
def wrong_kernels(program):
    library = program.parents[1] / "lib/libhotloop_faulty_kernels.so"
    if not library.exists():
        pytest.skip("the build has no tests")
    return library


def test_machine(printed):
    assert printed("machine", env={"OMP_NUM_THREADS": "1"})["environment"]["OMP_NUM_THREADS"] == "1"


@pytest.mark.parametrize(
    ("matrix", "options", "status"),
    [
        ("4 1\n1 3", [], "ok"),
        ("4 1\n2 3", ["--rhs", "a.txt", "--precision", "f32"], "ok"),
        ("1 2\n2 4", [], "singular"),
        ("1 2\n2 1", ["--method", "cholesky"], "not_positive_definite"),
        ("0 1\n1 0", ["--method", "gaussian"], "zero_pivot"),
        ("1e-20 1\n1 2", ["--method", "gaussian"], "inaccurate"),
        ("1e-300 1e300\n1e300 1", ["--method", "gaussian"], "inaccurate"),
    ],
)
def test_solve(printed, tmp_path, matrix, options, status):
    (tmp_path / "a.txt").write_text(f"{matrix}\n")
    assert printed("solve", "a.txt", *options, status=int(status != "ok"))["status"] == status


def test_bench_of_every_kernel_with_ceilings_and_a_peer(printed, tmp_path):
    choices = "--variant best,eigen --precision f32 --nrhs 2 --triangle upper --species 2".split()
    result = printed("bench", *SMALL, *choices, "--benchmark_repetitions=2", "--out", "run.json")
    assert result == read(tmp_path / "run.json")
    assert all(result["context"]["hotloop"][key] for key in ("ceilings", "peers", "skipped"))


def test_bench_with_a_wrong_answer_and_its_comparison(printed, wrong_kernels):
    bench = ["bench", *SMALL, *CHOLESKY, "--kernel", "lu", "--no-ceilings"]
    printed(*bench, "--out", "base.json")
    printed(*bench, "--benchmark_repetitions=1", "--out", "once.json")
    wrong = printed(*bench, "--out", "wrong.json", env={"LD_PRELOAD": str(wrong_kernels)}, status=1)
    assert {row["kernel"] for row in wrong["benchmarks"] if "error_occurred" in row} == {"cholesky"}
    others = "once.json", "wrong.json"
    comparisons = printed("compare", "base.json", *others, "--fail-on-regression", 5, status=1)
    assert [row["low"] is None for row in comparisons["comparisons"]].count(True) == 3


def test_validate(printed, wrong_kernels):
    assert printed(*VALIDATE)["passed"]
    library = ["validate", "--quick", "--lapack", wrong_kernels, "--kernel", "cholesky"]
    failed = printed(*library, "--threads", "1", status=1)
    assert failed["library"]["missing"] and failed["failures"] and failed["skipped"]


def test_cluster_bench_with_every_kind_of_bad_rank(mpirun, faulty, tmp_path):
    ranks = [[], faulty("wrong"), faulty("slow"), faulty("crash"), ["env", "HOTLOOP_VARIANT=none"]]
    options = "--no-ceilings", "--benchmark_repetitions=2", "--out", "nodes.json"
    job = mpirun(ranks, "bench", *CHOLESKY, "--size", 128, "--threads", 1, *options)
    assert job.returncode == 1, job.stderr
    summary = check("cluster-bench", read(tmp_path / "nodes.json"))["summary"]
    assert summary["wrong_ranks"] and summary["failed_ranks"]


def test_cluster_validation_with_a_wrong_and_a_failed_rank(mpirun, faulty):
    ranks = [[], faulty("wrong"), ["env", "HOTLOOP_VARIANT=none"]]
    extra = dict.fromkeys((0, 1), ["--variant", "scalar"])
    words = "validate --quick --kernel cholesky --precision f64 --threads 1 --json".split()
    job = mpirun(ranks, *words, extra=extra)
    summary = check("cluster-validate", strict_json(job.stdout))["summary"]
    assert summary["wrong_ranks"] and summary["failed_ranks"]


def test_loops_of_a_listing(printed, tmp_path):
    try:
        Simulator()
    except Refusal as missing:
        pytest.skip(str(missing))
    loop = "again: vaddpd (%rdi),%ymm0,%ymm0\n add $32,%rdi\n dec %rsi\n jne again\n"
    (tmp_path / "sum.s").write_text(loop)
    assert printed("loops", "sum.s", "--cpu", "skylake", "--timeline")["loops"][0]["timeline"]


def test_every_file_of_a_study_with_failures(tmp_path):
    toolchains = {
        "sound": {"flags": "-O1", "env": {"ANY": 1}, "setup": "true"},
        "wrong": "-O0 '-D__builtin_sqrt(x)=(2 * __builtin_sqrt(x))'",
        "absent": {"cxx": "no-such-compiler"},
        "crashing": {"cxx": "./dying"},
    }
    study = Workspace(tmp_path).define(toolchains, format_version=1, repetitions=3, loops=True)
    write_script(tmp_path / "dying", "ulimit -c 0; kill -SEGV $$")
    summary = check("study", strict_json(study.run("--json").stdout))
    statuses = [toolchain["status"] for toolchain in summary["toolchains"]]
    assert statuses == ["ok", "wrong_answer", "missing", "compiler_crash"]
    check("study-definition", read(study.file))
    documents = documents_in_study(study.out)
    for kind, path in documents:
        check(kind, read(path))
    if not summary["toolchains"][0]["benchmarks"][0]["analysis_error"]:
        assert "loops" in dict(documents)


def test_the_record_of_submitted_jobs(hotloop, tmp_path):
    study = Workspace(tmp_path).define({"a": "-O1"})
    write_script(tmp_path / "sbatch", "echo '7;west'")
    result = hotloop(*study.command("submit")[1:], env={"PATH": str(tmp_path)})
    assert result.returncode == 0, result.stderr
    jobs = check("study-work", read(study.out / "work/slurm/jobs.json"))
    assert jobs["time"] == {"number": "7", "cluster": "west"}
    write_script(tmp_path / "squeue", "echo 7 RUNNING None")
    again = hotloop(*study.command("submit")[1:], env={"PATH": str(tmp_path)})
    assert again.returncode == 2 and "job 7 still has" in again.stderr
