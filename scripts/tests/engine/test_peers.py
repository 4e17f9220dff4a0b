"""A peer runs at its best, and on the team that its row claims."""

import json
import shutil
from pathlib import Path

import pytest

BRIEF = "--size 20 --benchmark_repetitions=2"
ON_OPENMP = '_Pragma("omp parallel") { volatile int busy; for (busy = 0; busy < 999;) ++busy; }'
ON_A_POOL = """
  static pthread_t helper;
  if (!helper && atoi(getenv("OMP_NUM_THREADS")) > 1) pthread_create(&helper, 0, spin, 0);
  usleep(n > 100 ? 20000 : 0)
""".replace("\n", " ")


def context(folder):
    return json.loads((folder / "run.json").read_text())["context"]["hotloop"]


def test_a_serial_peer_gets_no_row_on_two_threads(bench, peer):
    serial = peer("p")
    ran, rows = bench(f"--variant scalar --threads 1,2 {BRIEF}", serial)
    assert ran.returncode == 0
    assert sorted(rows) == [("p", 20, 1), ("scalar", 20, 1), ("scalar", 20, 2)]
    assert "Skipped p on more than 1 thread: given 2, it ran only 1 thread." in ran.stdout


@pytest.mark.parametrize("words", ["--variant scalar --threads 2", "--variant p --threads 1,2"])
def test_and_is_refused_if_it_was_asked_for_there(bench, peer, words):
    ran, rows = bench(f"{words} {BRIEF}", peer("p"))
    assert (ran.returncode, rows) == (2, {})
    assert "only 1 thread" in ran.stderr


def test_linking_openmp_is_not_enough(bench, peer):
    idle = peer("p", f"if (n < 0) {ON_OPENMP}", "-fopenmp")
    assert bench(f"--variant p --threads 2 {BRIEF}", idle)[0].returncode == 2


def test_a_capped_peer_gets_no_row_on_more(bench, peer):
    capped = peer("p", ON_OPENMP.replace("parallel", "parallel num_threads(2)"), "-fopenmp")
    _, rows = bench(f"--variant scalar --threads 2,3 {BRIEF}", capped)
    assert [key for key in rows if key[0] == "p"] == [("p", 20, 2)]


def test_a_row_has_the_threads_that_ran_at_its_size(bench, peer):
    threaded = peer("p", f"if (n > 100) {ON_OPENMP}", "-fopenmp")
    _, rows = bench("--variant p --threads 2 --size 20,130 --benchmark_repetitions=1", threaded)
    assert [row["threads_used"] for row in rows.values()] == [1, 2]


@pytest.mark.usefixtures("two_cpus")
def test_a_peers_own_threads_are_stopped_while_others_run(bench, peer, compile_library, tmp_path):
    # This takes the place of our kernel, and notes the state of every other worker's threads.
    spy = """
    #include <stdlib.h>
    #include <dlfcn.h>
    long hotloop_cholesky_f64(char t, long n, double* a, long ld) {
      if (n == 130) system("cut -d' ' -f3 /proc/$(tail -1 notes)/task/*/stat >> states");
      return ((long (*)(char, long, double*, long))dlsym(RTLD_NEXT, __func__))(t, n, a, ld);
    }"""
    tells = 'char id[20]; sprintf(id, "%d", getpid()); note(id);'
    pooled = peer("p", tells + ON_A_POOL)
    ran, rows = bench(
        "--variant scalar --threads 2 --size 130 --benchmark_repetitions=1"
        " --benchmark_min_time=4x --benchmark_enable_random_interleaving=false",
        pooled,
        env={"LD_PRELOAD": compile_library("spy.so", spy, "-D_GNU_SOURCE")},
    )
    assert ran.returncode == 0, ran.stderr
    assert rows["p", 130, 2]["threads_used"] == 2
    assert set((tmp_path / "states").read_text().split()) == {"T"}


def test_each_repetition_has_its_own_process_and_the_same_cpu(bench, peer, tmp_path):
    tells = 'char id[40]; sprintf(id, "%d %d", getpid(), sched_getcpu()); if (calls == 1) note(id)'
    bench("--variant p,q --size 8 --threads 1", peer("p", tells), peer("q", tells))
    notes = [line.split() for line in (tmp_path / "notes").read_text().splitlines()]
    assert len({process for process, _ in notes}) == 2 * 5
    assert len({cpu for _, cpu in notes}) == 1


def test_a_peer_that_is_known_by_name_is_not_held_back(bench, peer, tmp_path):
    given = peer("p", 'if (calls == 1) note(getenv("OPENBLAS_CORETYPE"))')
    (tmp_path / "lib").mkdir()
    shutil.copy(tmp_path / "p.so", tmp_path / "lib/libopenblas.so.0")
    settings = {"HOTLOOP_PEERS": str(tmp_path), "OPENBLAS_CORETYPE": "Prescott"}
    for words, seen in (("--variant openblas", "unset"), (f"--variant p {given}", "Prescott")):
        (tmp_path / "notes").unlink(missing_ok=True)
        assert bench(f"{words} --threads 1 {BRIEF}", env=settings)[0].returncode == 0
        assert set((tmp_path / "notes").read_text().split()) == {seen}
        assert ("OPENBLAS_CORETYPE" in context(tmp_path)["ignored_variables"]) == (seen == "unset")


def test_a_preloaded_lapack_does_not_serve_a_peer(bench, peer, compile_library):
    caller = peer("p", "extern int dgemm_(); *info = dgemm_()", more="int dgemm_() { return 0; }")
    other = compile_library("blas.so", "int dgemm_() { return 1; }")
    ran, _ = bench(f"--variant p --threads 1 {BRIEF}", caller, env={"LD_PRELOAD": other})
    assert ran.returncode == 0, ran.stdout


def test_what_a_peer_needs_may_lie_beside_it(bench, peer, compile_library, tmp_path):
    compile_library("libhelp.so", "void help(void) {}", "-Wl,-soname,libhelp.so")
    needy = peer("p", "extern void help(void); help()", f"-L{tmp_path}", "-lhelp")
    assert bench(f"--variant p --threads 1 {BRIEF}", needy)[0].returncode == 0


def test_another_builds_lapack_runs_its_own_kernels(bench, program, tmp_path):
    other = tmp_path / "a b:c"
    other.mkdir()
    shutil.copy(program.parents[1] / "lib/libhotloop_lapack.so", other)
    kernels = (program.parents[1] / "lib/libhotloop.so.1").read_bytes()
    # Under this name, the variable that chooses the variant reaches only that copy.
    (other / "libhotloop.so.1").write_bytes(kernels.replace(b"HOTLOOP_VARIANT", b"HOTLOOP_PLANTED"))
    flag = f"--peer=p={other}/libhotloop_lapack.so"
    ran, _ = bench(f"--variant p --threads 1 {BRIEF}", flag, env={"HOTLOOP_PLANTED": "none"})
    assert ran.returncode == 0 and "names no variant" in ran.stderr


MKL = """
int mkl_serv_intel_cpu_true(void) { return 0; }
void MKL_Get_Version_String(char* text, int room) { text[0] = 'M'; }
void MKL_Get_Version(const char** fields) { fields[4] = "Intel(R) Architecture processors"; }
"""


def test_mkl_on_anothers_processor_is_timed_on_both_paths(bench, peer, compile_library, tmp_path):
    compile_library("libmkl_avx2.so.2", "")
    loads = "extern int mkl_serv_intel_cpu_true(); extern void* dlopen(); if (calls == 1 && "
    loads += 'mkl_serv_intel_cpu_true()) dlopen("./libmkl_avx2.so.2", 2)'
    _, rows = bench(f"--variant mkl --threads 1 {BRIEF}", peer("mkl", loads, more=MKL))
    assert [key[0] for key in rows] == ["mkl", "mkl_vector"]
    assert [one["code_path"] for one in context(tmp_path)["peers"]] == ["generic", "avx2"]


COMPACT = """
#include <string.h>
int mkl_get_format_compact(void) { return 182; }
void mkl_dgepack_compact(int layout, int m, int n, double** a, int lda, double* packed, int ld,
                         int format, int count) {
  for (int k = 0; k < count; ++k) memcpy(packed + k * n * n, a[k], 8 * n * n);
}
void mkl_dgeunpack_compact(int layout, int m, int n, double** a, int lda, double* packed, int ld,
                           int format, int count) {
  for (int k = 0; k < count; ++k) memcpy(a[k], packed + k * n * n, 8 * n * n);
}
void mkl_dpotrf_compact() {}
"""


def test_mkls_compact_routines_are_a_peer_of_their_own_and_are_judged(bench, peer):
    mkl = peer("mkl", "", more=MKL + COMPACT)
    flags = f"--variant mkl --threads 1 {BRIEF} --kernel cholesky_batch --benchmark_filter=_batch"
    ran, rows = bench(flags, mkl)
    failed = {key[0]: "error_message" in row for key, row in rows.items()}
    assert (ran.returncode, failed) == (1, {"mkl": False, "mkl_compact": True})


@pytest.mark.parametrize(
    ("solve", "message"),
    [
        ("", "p does not solve batches"),
        (
            "void dpotrs_(char* t, int* n, int* r, void* a, int* l, void* b, int* m, int* info) "
            "{ *info = 0; }",
            "the solve ratio",
        ),
    ],
)
def test_a_batchs_missing_or_wrong_solve_fails(bench, peer, solve, message):
    flags = f"--variant p,best,eigen --threads 1 {BRIEF} --kernel cholesky_batch --batch-nrhs 2"
    ran, rows = bench(flags + " --benchmark_filter=_batch", peer("p", more=solve))
    errors = {key[0]: row["error_message"] for key, row in rows.items() if "error_message" in row}
    assert ran.returncode == 1 and len(rows) == 3
    assert list(errors) == ["p"] and message in errors["p"]


IDENTITY = """
long hotloop_lu_f64(long m, long n, double* a, long ld, int* pivots);
void dgetrf_(int* m, int* n, double* a, int* ld, int* pivots, int* info) {
  *info = hotloop_lu_f64(*m, *n, a, *ld, pivots);
}
void dgetrs_(char* t, int* n, int* r, void* a, int* ld, int* p, double* b, int* ldb, int* info) {
  for (int i = 0; i < *n * *r; ++i) b[i] = i % *n == i / *n;
  *info = 0;
}
"""


def test_a_batchs_right_hand_sides_are_not_its_matrices(hotloop, peer):
    flags = "--kernel lu_batch --size 4 --batch-nrhs 4 --variant p --precision f64 --threads 1"
    ran = hotloop("bench", *flags.split(), "--no-ceilings", peer("p", more=IDENTITY))
    assert ran.returncode == 1 and "the solve ratio" in ran.stdout + ran.stderr


@pytest.mark.parametrize("name", ["mkl", "openblas", "aocl"])
@pytest.mark.usefixtures("two_cpus")
def test_an_installed_peer_runs_its_team(bench, tmp_path, name):
    ran, rows = bench(f"--variant {name} --size 600 --threads 1,2 --benchmark_repetitions=1")
    if "not installed" in ran.stderr or "ran only 1" in ran.stdout + ran.stderr:
        pytest.skip(f"no threaded {name} is installed")
    assert ran.returncode == 0, ran.stdout
    assert all(row["threads_used"] == row["threads"] for row in rows.values())
    if name == "mkl" and "AuthenticAMD" in Path("/proc/cpuinfo").read_text():
        assert context(tmp_path)["peers"][1]["code_path"].startswith("avx")
