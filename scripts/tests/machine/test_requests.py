"""`bench` ends with 0 only if all that it was asked for has rows."""

import json

import pytest

BRIEF = "--threads 1 --no-ceilings --benchmark_min_time=1x --benchmark_repetitions=1".split()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            "--kernel gaussian --variant scalar,eigen --size 8",
            "eigen cannot run: it has no gaussian",
        ),
        ("--kernel lu,gaussian --variant eigen --size 8", "gaussian cannot run: eigen has no"),
        ("--kernel lu --variant scalar --size 8 --peer p={only_dpotrf}", "p cannot run"),
        (
            "--kernel cholesky --variant p --size 8 --precision f32,f64 --peer p={only_dpotrf}",
            "f32 cannot run",
        ),
        ("--kernel advance_position_packed --variant scalar --size 8", "--size applies to none"),
        ("--kernel lu --variant best --cells 8", "--cells applies to none"),
        ("--kernel lu --variant scalar --size 8 --nrhs 4", "--nrhs applies to none"),
        ("--kernel lu --variant scalar --size 8 --triangle upper", "--triangle applies to none"),
        ("--kernel lu --variant scalar --size 8 --species 2", "--species applies to none"),
    ],
)
def test_what_would_have_no_row_is_refused(hotloop, program, arguments, cause):
    library = program.parents[1] / "lib/libhotloop_faulty_kernels.so"
    words = [word.format(only_dpotrf=library) for word in arguments.split()]
    ran = hotloop("bench", *words, *BRIEF)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr


def test_a_peer_may_lack_some_of_the_kernels(hotloop):
    ran = hotloop("bench", *"--kernel lu,gaussian --variant scalar,eigen --size 8".split(), *BRIEF)
    assert ran.returncode == 0
    assert "Skipped eigen: it has no gaussian." in ran.stdout


def test_a_library_that_fails_to_load_is_not_called_absent(hotloop, compile_library, tmp_path):
    (tmp_path / "lib").mkdir()
    compile_library("libgone.so", "void helper(void) {}")
    source = "void helper(void); void dpotrf_(void) { helper(); }"
    compile_library("lib/libopenblas.so.0", source, f"-L{tmp_path}", "-lgone")
    peers = {"HOTLOOP_PEERS": str(tmp_path)}
    for words in ("bench --variant openblas", "validate --lapack openblas"):
        ran = hotloop(*words.split(), env=peers)
        assert ran.returncode == 2
        assert "libopenblas.so.0: libgone.so: cannot open" in ran.stderr
    ran = hotloop("bench", "--kernel", "lu", "--size", 8, *BRIEF, "--json", env=peers)
    skipped = json.loads(ran.stdout)["context"]["hotloop"]["skipped"]
    reasons = {skip["what"]: skip["reason"] for skip in skipped}
    assert "libgone.so" in reasons["openblas"]
    assert "not installed" in reasons["mkl"]


@pytest.mark.parametrize(
    "words", [["bench", "--size", 8, *BRIEF], ["validate", "--case", "ties/"]], ids=["b", "v"]
)
def test_a_slower_path_does_not_stand_for_the_kernel(hotloop, compile_library, words):
    short = compile_library("short.so", 'const char* hotloop_shortage() { return "memory"; }')
    ran = hotloop(*words, "--kernel", "lu", "--variant", "scalar", env={"LD_PRELOAD": short})
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "slower path" in ran.stderr


def test_a_run_that_is_cut_short_gives_what_it_has_timed(hotloop, compile_library):
    source = """
    static long order;
    const char* hotloop_shortage() { return order == 9 ? "memory" : 0; }
    long hotloop_lu_f64(long m, long n, double* a, long ld, int* pivots) {
      long (*real)() = dlsym(RTLD_NEXT, __func__);
      return real(m, order = n, a, ld, pivots);
    }"""
    flags = ["-D_GNU_SOURCE", "-include", "dlfcn.h"]
    short = {"LD_PRELOAD": compile_library("short.so", source, *flags)}
    words = ["bench", *"--kernel lu --variant scalar --precision f64 --size 8,9".split(), *BRIEF]
    table = hotloop(*words, env=short)
    assert table.returncode == 2
    assert "n:8" in table.stdout and "INCOMPLETE" in table.stdout
    result = json.loads(hotloop(*words, "--json", env=short).stdout)
    assert [row["n"] for row in result["benchmarks"]] == [8]
    assert not result["context"]["hotloop"]["complete"]


def test_a_counter_that_is_not_counted_is_refused(hotloop):
    words = "bench --kernel lu --variant scalar --size 8 --benchmark_perf_counters=NO_SUCH".split()
    ran = hotloop(*words, *BRIEF)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "cannot count NO_SUCH" in ran.stderr
