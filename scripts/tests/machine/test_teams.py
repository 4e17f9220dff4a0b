"""A row has the threads, binding and placement that it claims, on either OpenMP runtime."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

CPUS = sorted(os.sched_getaffinity(0))
BENCH = (
    "bench --kernel lu --variant scalar --precision f32 --size 8 --no-ceilings --json "
    "--benchmark_min_time=1x --benchmark_repetitions=1"
).split()
VALIDATE = (
    "validate --kernel lu --variant scalar --precision f32 --case known_factors/n:384/".split()
)
COMMANDS = [
    BENCH,
    VALIDATE,
    "solve a.txt".split(),
    "cholesky --dataset MINI".split(),
    "gaussian -s 8 -q".split(),
    "comd -x 4 -y 4 -z 4 -N 1 -n 1".split(),
]


@pytest.fixture(params=["libgomp", "libomp"])
def runtime(request, program, tmp_path):
    """Its name, and the variables that make the program use it."""
    own = "libgomp" if "libgomp" in subprocess.getoutput(f"ldd '{program}'") else "libomp"
    if request.param == own:
        return own, {}
    found = sorted(Path("/usr/lib").glob("*/libomp.so.5"))
    if request.param == "libgomp" or not found:
        pytest.skip(f"{request.param} cannot stand in here")
    (tmp_path / "libgomp.so.1").symlink_to(found[0])
    return "libomp", {"LD_LIBRARY_PATH": str(tmp_path)}


@pytest.fixture
def run(hotloop, runtime, tmp_path):
    (tmp_path / "a.txt").write_text("4 1\n1 3\n")

    def run_with(settings, *arguments, **options):
        own = dict(word.split("=", 1) for word in settings.split())
        return hotloop(*arguments, env=runtime[1] | own, **options)

    return run_with


@pytest.fixture
def two_cores(hotloop):
    if json.loads(hotloop("machine", "--json").stdout)["topology"]["cores"] < 2:
        pytest.skip("needs two cores")


def team_of(ran):
    assert ran.returncode == 0, ran.stderr
    result = json.loads(ran.stdout)
    row = result["benchmarks"][-1]
    assert row["threads"] == row["threads_granted"] == len(row["binding"])
    return result["context"]["hotloop"]["machine"]["openmp"]["binding_by"], row


def is_one_cpu_each(row):
    return all(map(str.isdigit, row["binding"])) and len(set(row["binding"])) == row["threads"]


def assert_refused(ran, cause):
    assert (ran.returncode, ran.stdout) == (2, ""), ran.stderr
    (line,) = ran.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("settings", "under_libgomp", "under_libomp"),
    [
        ("", "hwloc", "hwloc"),
        ("OMP_DYNAMIC=true", "hwloc", "hwloc"),
        ("OMP_NUM_THREADS=1,4", "hwloc", "hwloc"),
        ("OMP_PROC_BIND=FALSE", "none", "none"),
        ("OMP_PROC_BIND=false OMP_PLACES=cores", "none", "none"),
        ("OMP_PROC_BIND=spread OMP_PLACES=threads", "OMP_PROC_BIND", "OMP_PROC_BIND"),
        (f"OMP_PLACES={{{CPUS[-1]}}},{{{CPUS[0]}}}", "OMP_PLACES", "OMP_PLACES"),
        ("OMP_PLACES=threads", "OMP_PLACES", "OMP_PLACES"),
        (f"GOMP_CPU_AFFINITY={CPUS[-1]},{CPUS[0]}", "GOMP_CPU_AFFINITY", "GOMP_CPU_AFFINITY"),
        ("KMP_AFFINITY=granularity=fine,scatter", "hwloc", "KMP_AFFINITY"),
        ("KMP_AFFINITY=none", "hwloc", "hwloc"),
    ],
)
@pytest.mark.usefixtures("two_cores")
def test_the_binder_that_is_named_is_the_one_that_bound(
    run, runtime, settings, under_libgomp, under_libomp
):
    binder, row = team_of(run(settings, *BENCH, "--threads", 2))
    assert binder == (under_libgomp if runtime[0] == "libgomp" else under_libomp)
    assert is_one_cpu_each(row) == (binder != "none")
    assert row["cpus_granted"] == 2


@pytest.mark.parametrize(
    "settings",
    ["OMP_PROC_BIND=master", "OMP_PROC_BIND=false", f"GOMP_CPU_AFFINITY={CPUS[-1]},{CPUS[0]}"],
)
@pytest.mark.usefixtures("two_cores")
def test_a_placement_that_is_given_is_had(run, settings):
    binder, row = team_of(run(settings, *BENCH, "--threads", 2, "--placement", "spread"))
    assert binder == "hwloc"
    assert is_one_cpu_each(row)
    assert row["binding"] == sorted(row["binding"], key=int)


@pytest.mark.parametrize(
    "settings",
    ["OMP_PROC_BIND=master", f"OMP_PLACES={{{CPUS[0]}}}", f"GOMP_CPU_AFFINITY={CPUS[0]}"],
)
@pytest.mark.usefixtures("two_cores")
def test_a_team_crowded_onto_one_cpu_is_refused(run, settings):
    ran = run(settings, *BENCH, "--threads", 2)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "crowds 2 threads onto 1 " in ran.stderr.splitlines()[-1]
    for command in COMMANDS[1:]:
        assert run(settings, *command, "--threads", 2).returncode == 0


@pytest.mark.parametrize("settings", ["OMP_THREAD_LIMIT=1", "OMP_MAX_ACTIVE_LEVELS=0"])
def test_a_limit_lowers_the_default_and_refuses_more(run, settings):
    for command in (BENCH, VALIDATE):
        assert_refused(run(settings, *command, "--threads", 2), "grants 1 of 2 threads")
    assert team_of(run(settings, *BENCH))[1]["threads"] == 1
    ran = run(settings, *VALIDATE)
    assert ran.returncode == 0
    assert "Skipped runs on several threads" in ran.stdout


@pytest.mark.parametrize("command", COMMANDS[2:], ids=lambda words: words[0])
def test_a_command_without_rows_runs_within_a_limit_and_says_so(run, command):
    ran = run("OMP_THREAD_LIMIT=2 OMP_DYNAMIC=true", *command, "--threads", 4)
    assert ran.returncode == 0
    assert "allow only 2 of the 4 threads" in ran.stderr


def test_a_limit_leaves_the_dump_as_it_is(run):
    words = "cholesky --dataset MINI --dump --variant reference --threads 4".split()
    ran = run("OMP_THREAD_LIMIT=2", *words)
    assert (ran.returncode, ran.stderr) == (0, run("", *words).stderr)


@pytest.mark.usefixtures("two_cores")
def test_a_row_claims_no_more_cpus_than_the_quota_pays_for(program):
    script = (
        "mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir cpu && "
        'echo 100000 100000 | tee cpu.max > cpu/cpu.max && exec "$@"'
    )
    made_up_quota = ["unshare", "--mount", "--map-root-user", "sh", "-c", script, "sh"]
    if not shutil.which("unshare") or subprocess.call([*made_up_quota, "true"]):
        pytest.skip("needs the right to make namespaces")
    words = [*made_up_quota, program, *BENCH, "--threads", "2"]
    ran = subprocess.run(words, capture_output=True, text=True, check=False)
    assert team_of(ran)[1]["cpus_granted"] == 1
    assert "2 threads share 1 CPU" in ran.stderr


def test_more_threads_than_cpus_are_all_there_and_the_row_says_where(run):
    options = {"preexec_fn": lambda: os.sched_setaffinity(0, CPUS[:1])}
    _, row = team_of(run("OMP_DYNAMIC=true", *BENCH, "--threads", 3, **options))
    assert (row["threads"], row["cpus_granted"]) == (3, 1)
    table = run(
        "", *(word for word in BENCH if word != "--json"), "--threads", 3, "--verbose", **options
    )
    assert "1, on 1 CPU" in table.stdout
    ran = run("OMP_DYNAMIC=true", *VALIDATE, "--threads", 2, "--json", **options)
    assert json.loads(ran.stdout)["results"][0]["threads_used"] == 2


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_threads_that_cannot_start_give_one_line_and_status_2(run, command):
    options = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))}
    ran = run("OMP_STACKSIZE=16G", *command, "--threads", 2, **options)
    assert_refused(ran, "cannot start 2 threads")


def test_a_made_up_topology_binds_and_places_nothing(run):
    settings = "HWLOC_SYNTHETIC=pu:64"
    binder, row = team_of(run(settings, *BENCH, "--threads", 1))
    real = team_of(run("OMP_PROC_BIND=false", *BENCH, "--threads", 1))[1]
    assert (binder, row["binding"]) == ("none", real["binding"])
    assert_refused(run(settings, *BENCH, "--threads", 1, "--placement", "spread"), "made up")


@pytest.mark.parametrize("variable", ["HWLOC_SYNTHETIC", "HWLOC_XMLFILE"])
def test_a_topology_that_cannot_be_read_is_not_replaced_by_the_real_one(hotloop, variable):
    assert_refused(hotloop("machine", env={variable: "nonsense"}), f"{variable}=nonsense")


@pytest.mark.usefixtures("two_cores")
def test_a_system_that_does_not_bind(hotloop, compile_library):
    source = "int sched_setaffinity() { return STATUS; }"
    refusing = {"LD_PRELOAD": compile_library("refusing.so", source, "-DSTATUS=-1")}
    assert team_of(hotloop(*BENCH, "--threads", 2, env=refusing))[0] == "none"
    assert_refused(hotloop(*BENCH, "--placement", "compact", env=refusing), "no thread be bound")
    pretending = {"LD_PRELOAD": compile_library("pretending.so", source, "-DSTATUS=0")}
    assert_refused(hotloop(*BENCH, "--threads", 2, env=pretending), "cannot be bound")


@pytest.mark.parametrize(("version", "is_enough"), [("0x00010b06", False), ("0x00020400", True)])
def test_the_build_refuses_an_old_hwloc(tmp_path, version, is_enough):
    if not shutil.which("cmake"):
        pytest.skip("needs cmake")
    (tmp_path / "hwloc.h").write_text(f"#define HWLOC_API_VERSION {version}\n")
    probe = Path(__file__).resolve().parents[3] / "cmake/probe"
    words = ["cmake", "-S", probe, "-B", tmp_path / "build", f"-DHWLOC_INCLUDE_DIR={tmp_path}"]
    ran = subprocess.run(words, capture_output=True, text=True, check=False)
    assert (ran.returncode == 0) == is_enough == ("hwloc 2.4" not in ran.stderr), ran.stderr
