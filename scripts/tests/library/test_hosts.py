"""libhotloop_lapack.so in programs that load libraries in their own ways."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

LIBRARIES = Path(f"/usr/lib/{platform.machine()}-linux-gnu")

# Each routine answers with its own number, but only if it was given something to do.
OTHER_LAPACK = """
#define ANSWER(code) { *info = *n == 0 ? 0 : code; }
#define ROUTINES(p, code) \\
  void p##potrf_(char* u, INT* n, void* a, INT* la, INT* info) ANSWER(code + 1) \\
  void p##potrs_(char* u, INT* n, INT* k, void* a, INT* la, void* b, INT* lb, INT* info) \\
    ANSWER(code + 2) \\
  void p##getrf_(INT* m, INT* n, void* a, INT* la, INT* p, INT* info) ANSWER(code + 3) \\
  void p##getrs_(char* t, INT* n, INT* k, void* a, INT* la, INT* p, void* b, INT* lb, INT* info) \\
    ANSWER(code + 4)
ROUTINES(s, 10)
ROUTINES(d, 20)
"""

# Prints every routine's info, and then LU's pivots.
CALLER = """
#include <stdio.h>
#define CALL(name, ...) { void name(); INT info = -1; name(__VA_ARGS__, &info, 1L); \\
                          printf("%ld ", (long)info); }
#define CALLS(p, T) { \\
  T a[] = {4, 2, 2, 5}, g[] = {1, 2, 3, 4}, b[] = {8, 12}; \\
  CALL(p##potrf_, "L", &two, a, &two) CALL(p##potrs_, "L", &two, &one, a, &two, b, &two) \\
  CALL(p##getrf_, &two, &two, g, &two, pivots) \\
  CALL(p##getrs_, "N", &two, &one, g, &two, pivots, b, &two) }
int main(void) {
  INT one = 1, two = 2, pivots[] = {1, 1};
  for (int again = 0; again < 2; ++again) { CALLS(s, float) CALLS(d, double) }
  printf("%ld %ld\\n", (long)pivots[0], (long)pivots[1]);
  return fflush(stdout);
}
"""
COMPUTED = "0 " * 16 + "2 2\n"
PASSED_ON = "11 12 13 14 21 22 23 24 " * 2 + "1 1\n"


@pytest.fixture
def lapack(program):
    return program.parents[1] / "lib/libhotloop_lapack.so"


@pytest.fixture
def build(tmp_path):
    def compile_c(name, source, *flags):
        command = ["cc", "-std=gnu11", "-x", "c", "-", "-x", "none", "-fPIC", *flags]
        subprocess.run([*command, "-o", tmp_path / name], input=source, text=True, check=True)
        return tmp_path / name

    return compile_c


def output_of(*command, **env):
    ran = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@pytest.mark.parametrize(("integer", "expected"), [("int", COMPUTED), ("long", PASSED_ON)])
def test_a_program_with_wide_integers_keeps_its_own_lapack(build, lapack, integer, expected):
    other = build("libother.so", OTHER_LAPACK, f"-DINT={integer}", "-shared")
    caller = build("caller", CALLER, f"-DINT={integer}", other)
    assert output_of(caller) == PASSED_ON
    assert output_of(caller, LD_PRELOAD=lapack) == expected


def test_each_plug_in_gets_the_kind_that_it_was_linked_with(build, lapack):
    plug_ins = []
    for integer in ("long", "int"):
        other = build(f"lib{integer}.so", OTHER_LAPACK, f"-DINT={integer}", "-shared")
        plug_ins.append(build(f"{integer}.so", CALLER, f"-DINT={integer}", "-shared", other))
    host = "import ctypes, sys\nfor name in sys.argv[1:] * 2: ctypes.CDLL(name).main()"
    said = output_of(sys.executable, "-c", host, *plug_ins, LD_PRELOAD=lapack)
    assert said == (PASSED_ON + COMPUTED) * 2


def test_a_program_that_was_linked_with_ours_keeps_it(build, lapack):
    wide = build("libwide.so", OTHER_LAPACK, "-DINT=long", "-shared")
    helper = build("libhelper.so", "", "-shared", "-Wl,--no-as-needed", wide)
    linked = [lapack, f"-Wl,-rpath,{lapack.parent}", "-Wl,--no-as-needed", helper]
    assert output_of(build("caller", CALLER, "-DINT=int", *linked)) == COMPUTED


@pytest.mark.parametrize("hashes", ["gnu", "sysv"])
def test_a_plug_in_may_have_its_lapack_from_its_parent(build, lapack, hashes):
    wide = build("libwide.so", OTHER_LAPACK, "-DINT=long", "-shared", f"-Wl,--hash-style={hashes}")
    helper = build("libhelper.so", CALLER, "-DINT=long", "-shared")
    parent = build("parent.so", "", "-shared", "-Wl,--no-as-needed", helper, wide)
    host = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).main()"
    assert output_of(sys.executable, "-c", host, parent, LD_PRELOAD=lapack) == PASSED_ON


def test_a_constructor_may_wait_for_a_thread_that_calls_us(build, lapack):
    source = (
        CALLER.replace("int main(void)", "static int calls(void)")
        + """
        #include <pthread.h>
        static void* work(void* unused) { return calls(), unused; }
        __attribute__((constructor)) static void start(void) {
          pthread_t thread;
          pthread_create(&thread, NULL, work, NULL);
          pthread_join(thread, NULL);
        }"""
    )
    other = build("libother.so", OTHER_LAPACK, "-DINT=int", "-shared")
    plug_in = build("plug-in.so", source, "-DINT=int", "-shared", "-pthread", other)
    host = "import ctypes, sys; ctypes.CDLL(sys.argv[1])"
    assert output_of(sys.executable, "-c", host, plug_in, LD_PRELOAD=lapack) == COMPUTED


def test_the_reference_lapack_with_wide_integers_is_recognized(build, lapack):
    real = LIBRARIES / "lapack64/liblapack64.so.3"
    if not real.exists():
        pytest.skip("needs Debian's liblapack64-3")
    assert output_of(build("caller", CALLER, "-DINT=long", real), LD_PRELOAD=lapack) == COMPUTED


OTHER_ROUTINES = """
#include <stdio.h>
#define CALL(name, ...) { void name(); long info = -1; name(__VA_ARGS__, &info, 1L, 1L, 1L); \\
                          printf("%ld ", info); }
int main(void) {
  long one = 1, two = 2, pivots[2];
  double a[] = {4, 2, 2, 5}, g[] = {1, 2, 3, 4}, b[] = {8, 12}, work[2];
  CALL(dposv_, "L", &two, &one, a, &two, b, &two) CALL(dpotri_, "L", &two, a, &two)
  CALL(dtrtrs_, "L", "N", "U", &two, &one, a, &two, b, &two)
  CALL(dgesv_, &two, &one, g, &two, pivots, b, &two)
  CALL(dgetri_, &two, g, &two, pivots, work, &two)
  printf("%ld %g\\n", pivots[1], g[0]);
}
"""


def tallies_of(*command, **env):
    """What a verbose run prints, and its lines about calls."""
    env = os.environ | env | {"HOTLOOP_VERBOSE": "1"}
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout, ran.stderr.splitlines()


def test_every_routine_is_passed_on_and_said_to_be(build, lapack):
    real = LIBRARIES / "lapack64/liblapack64.so.3"
    if not real.exists():
        pytest.skip("needs Debian's liblapack64-3")
    printed, lines = tallies_of(build("caller", OTHER_ROUTINES, real), LD_PRELOAD=lapack)
    assert printed == "0 0 0 0 0 2 -2\n"
    for name in ("posv", "potri", "trtrs", "gesv", "getri"):
        assert f"hotloop: passed on 1 call of d{name}_ for caller" in lines
    assert lines[-1] == "hotloop: served no calls for caller"


def test_trying_another_lapacks_integers_counts_as_no_call(build, lapack):
    real = LIBRARIES / "lapack/liblapack.so.3"
    if not real.exists():
        pytest.skip("needs Debian's liblapack3")
    source = """
    void dgesv_();
    int main(void) {
      int one = 1, pivot, info;
      double a = 2, b = 4;
      dgesv_(&one, &one, &a, &one, &pivot, &b, &one, &info);
      return b != 2;
    }
    """
    _, lines = tallies_of(build("caller", source, real), LD_PRELOAD=lapack)
    assert lines == ["hotloop: served 1 call of dgesv_ for caller"]


WHEELS = """
import os, numpy as np, scipy.linalg as sl
from scipy.linalg import lapack
random = np.random.default_rng(1)
a, b = random.normal(size=(2, 5, 24, 24))
definite, eye = a @ a.mT + np.eye(24), np.eye(24)
assert np.allclose(a @ np.linalg.solve(a, b), b) and np.allclose(np.linalg.inv(a) @ a, eye)
l = np.linalg.cholesky(definite)
assert np.allclose(l @ l.mT, definite)
assert np.allclose(np.linalg.det(a), np.linalg.eigvals(a).prod(axis=1))
try:
    np.linalg.inv(np.ones((3, 3)))
    raise SystemExit("a singular matrix was inverted")
except np.linalg.LinAlgError:
    pass
assert np.allclose(lapack.dgetri(*sl.lu_factor(a[0]))[0] @ a[0], eye)
assert np.allclose(l[0] @ lapack.dtrtrs(l[0], b[0], lower=1)[0], b[0])
assert np.allclose(definite[0] @ lapack.sposv(definite[0], b[0])[1], b[0], atol=1e-3)
if os.fork() == 0:
    np.linalg.cholesky(eye)
else:
    os.wait()
"""


def test_the_wheels_of_numpy_and_scipy_are_served(lapack):
    _, lines = tallies_of(sys.executable, "-W", "ignore", "-c", WHEELS, LD_PRELOAD=lapack)
    child, *parent = (line.removeprefix("hotloop: served ").split(" for ")[0] for line in lines)
    assert child == "1 call of scipy_dpotrf_64_"
    assert set(parent) == {
        "11 calls of scipy_dgesv_64_",
        "5 calls of scipy_dpotrf_64_",
        "5 calls of scipy_dgetrf_64_",
        *(f"1 call of scipy_{name}_" for name in ("dgetrf", "dgetri", "dtrtrs", "sposv")),
    }


def test_nothing_is_said_unless_it_is_asked_for(build, lapack):
    caller = build("caller", CALLER, "-DINT=int", lapack, f"-Wl,-rpath,{lapack.parent}")
    assert output_of(caller, HOTLOOP_VERBOSE="0") == COMPUTED
    assert "hotloop: served 2 calls of sgetrs_ for caller" in tallies_of(caller)[1]


LATE_HOST = """
#include <dlfcn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void factor(const char* path) {
  static double a[400 * 400];
  int n = 400, info = -1;
  for (int i = 0; i < n; ++i) a[i * (n + 1)] = 4;
  void* library = dlopen(path, RTLD_NOW);
  ((void (*)())dlsym(library, "dpotrf_"))("L", &n, a, &n, &info, 1L);
  printf("%d %g %d\\n", info, a[n * n - 1], ((int (*)())dlsym(library, "hotloop_threads_used"))());
  dlclose(library);
}

int main(int argc, char** argv) {
#ifdef _OPENMP
#pragma omp parallel
  usleep(1);
  if (fork() != 0) return wait(&argc) < 0 || argc != 0;
  alarm(60);
#endif
  factor(argv[1]);
  usleep(200000);
  factor(argv[1]);
}
"""


@pytest.mark.parametrize("flags", [["-fopenmp"], []], ids=["loaded after a fork", "unloaded"])
def test_the_library_may_come_late_and_leave_early(build, lapack, flags):
    host = build("host", LATE_HOST, *flags, "-ldl")
    said = output_of(host, lapack, OMP_NUM_THREADS="2", OMP_WAIT_POLICY="active")
    assert said == "0 2 2\n" * 2


POOL = """
import ctypes, multiprocessing, sys
lapack = ctypes.CDLL(sys.argv[1])

def last_root(square):
    n, info, a = ctypes.c_int(400), ctypes.c_int(-1), (ctypes.c_double * 400**2)()
    a[::401] = [square] * 400
    lapack.dpotrf_(b"L", ctypes.byref(n), a, ctypes.byref(n), ctypes.byref(info))
    return a[-1] + info.value

first = last_root(4)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(first, *pool.map_async(last_root, [16, 64]).get(60))
"""


def test_a_pool_of_python_processes_computes(lapack):
    assert output_of(sys.executable, "-c", POOL, lapack, OMP_NUM_THREADS="2") == "2.0 4.0 8.0\n"
