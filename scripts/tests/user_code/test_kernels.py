"""Real studies of users' kernels, with gcc."""

import os
import shutil
import subprocess

import pytest
from formats.schemas import check
from study.studies import AWKWARD_NAME, Workspace, progress, timed

SCALE = """void %s(int n, const double x[n], double y[n]) { for (int i = n; i--;) y[i] = 3 * x[i];
%s
}"""
# Each is sound, until FAULT is defined.
FAULTS = {
    "sound": ("", "ok", None),
    "one_element": ("y[n / 2] *= 1 + 1e-12;", "wrong_answer", "y[24] is "),
    "late": ("static int calls; if (++calls == 50) y[0] = 0;", "wrong_answer", "y[0] is 0, "),
    "writes_past": ("y[n] = 0;", "run_crash", "overrun: it went past the end of y"),
    "reads_past": ("*(volatile double*)&x[n];", "run_crash", "overrun: it went past the end of x"),
    "reads_below": ("*(volatile double*)&y[-1];", "run_crash", "it went below the start of y"),
    "writes_input": ("*(double*)x = 1;", "run_crash", "it wrote to x, which is const"),
    "crashes": ("__builtin_trap();", "run_crash", "it crashed: ended by signal"),
    "exits": ("void exit(int); exit(0);", "run_crash", "ended the process"),
    "hangs": ('for (;;) __asm__("");', "timeout", "it hangs"),
    "lacks": ("void absent(void); absent();", "build_error", "lacks.c needs absent"),
    "misspelt": ("y[0] = ;", "build_error", "misspelt.c:3"),
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("faulty"))
    kernels = [
        study.kernel(name, SCALE % (name, f"#ifdef FAULT\n{code}\n#endif"))
        for name, (code, _, _) in FAULTS.items()
    ]
    kernels.append(study.kernel("always", SCALE % ("always", "y[n] = 0;")))
    kernels.append(study.kernel("absent", "void other(void) {}", "void absent(double x[1])"))
    study.define({"plain": "-O1", "faulty": "-O1 -DFAULT"}, kernels, timeout=4)
    return study, study.run()


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_costs_only_its_own_cell(faulty, name):
    study, result = faulty
    _, status, message = FAULTS[name]
    cell = study.cell("faulty", f"{name}/")
    assert (study.cell("plain", f"{name}/")["status"], cell["status"]) == ("ok", status)
    assert (cell["seconds"] is None) == bool(message) and (message or "") in (cell["message"] or "")
    assert result.returncode == 1


def test_what_fails_even_as_the_oracle_fails_everywhere(faulty):
    study, result = faulty
    for toolchain in ("plain", "faulty"):
        assert "past the end of y" in study.cell(toolchain, "always/")["message"]
        assert (
            "defines no function 'absent'; it has other"
            in study.cell(toolchain, "absent/")["message"]
        )
    assert set(study.statuses().values()).isdisjoint({"ok", "pending"})
    assert "y[24] is " in result.stdout
    check("study", study.json())
    check("bench", study.json("faulty.json"))


def test_the_distance_is_from_the_baselines_answer(faulty):
    study, _ = faulty
    assert study.cell("faulty", "sound/")["ulps"] == 0
    assert 4000 < study.cell("faulty", "one_element/")["ulps"] < 10_000
    assert study.cell("plain", "sound/")["ulps"] is None


SUM = """%(t)s %(name)s(int n, const %(t)s x[n]) {
  %(t)s sum = 0;
  for (int i = 0; i < n - DROP; ++i) sum += x[i];
  return sum;
}"""
ALIGNED = """void aligned(int n, double x[n]) {
  if ((long)x % 64) *(volatile int*)0 = 0;
  for (int i = 0; i < n; ++i) x[i] += 1;
}"""


def test_reassociation_passes_and_a_lost_term_does_not(tmp_path):
    study = Workspace(tmp_path / AWKWARD_NAME)
    default = "#ifndef DROP\n#define DROP 0\n#endif\n"
    texts = {
        name: SUM % {"t": kind, "name": name} for name, kind in (("s", "float"), ("d", "double"))
    }
    kernels = [
        study.kernel(name, default + text, text.partition("{")[0]) for name, text in texts.items()
    ]
    kernels.append(study.kernel("aligned", ALIGNED))
    toolchains = {"plain": "-O1", "fast": "-O3 -ffast-math", "short": "-O1 -DDROP=1"}
    assert study.define(toolchains, kernels, sizes=[9, 5001]).run().returncode == 1
    assert study.statuses() == {"plain": "ok", "fast": "ok", "short": "wrong_answer"}
    assert study.cell("fast", "s/source/f32/n:5001/threads:1")["ulps"] > 0
    assert study.toolchain("short")["validation"]["failed"] == 4
    assert study.toolchain("fast")["validation"] == {"passed": 6, "failed": 0, "failures": []}


@pytest.mark.parametrize(
    ("body", "signature", "cause"),
    [
        ("for (int i = 0; i < n; ++i) x[i] = __builtin_sqrt(-x[i]);", None, "x is all NaN"),
        ("", None, "never written"),
        ("for (int i = 0; i < 9000; ++i) x[0] *= 0.4;", None, "x underflows to zero"),
        ("int rand(void); x[0] = rand();", None, "a second call"),
        ("for (int i = 0; i < 200; ++i) x[0] = 3.99 * x[0] * (1 - x[0]);", None, "too unstable"),
        ("x[0] = 1;", "void f(int n, float x[n])", "does not fit f: it has 'double x[n]'"),
    ],
)
def test_a_kernel_that_cannot_be_judged_is_refused(tmp_path, body, signature, cause):
    study = Workspace(tmp_path)
    kernel = study.kernel("f", f"void f(int n, double x[n]) {{ {body} }}", signature)
    result = study.define({"a": "-O1"}, [kernel]).run()
    assert (result.returncode, progress(result, "build")) == (2, [])
    assert cause in result.stderr


def test_a_size_beyond_memory_is_refused_at_once(tmp_path):
    study = Workspace(tmp_path)
    kernel = study.kernel("f", "void f(int n, double x[n][n]) { x[0][0] = 2; }")
    result = study.define({"a": {"cxx": "none"}}, [kernel], sizes=[10**7]).run()
    assert result.returncode == 2 and "GiB" in result.stderr


def test_flags_are_zero_or_one_and_whole_numbers_take_a_tolerance(tmp_path):
    study, head = Workspace(tmp_path), "void %s(int n, const _Bool on[n], unsigned char y[n])"
    body = "{ while (n--) y[n] = 100 + *(const char*)&on[n] / 2 * n + (__STDC_HOSTED__ == 0); }"
    tolerances = {"exact": {}, "near": {"tolerance": 0.01}}
    kernels = [study.kernel(name, head % name + body, **keys) for name, keys in tolerances.items()]
    study.define({"a": "-O1 -ffreestanding"}, kernels).run()
    assert "y[0] is 101, and must be 100" in study.cell("a", "exact/")["message"]
    assert study.cell("a", "near/")["status"] == "ok"


CXX = """
#include <algorithm>
#include <vector>
namespace grid {
template <class T> void sorted(long n, const T* x, T* y, int& count) {
  std::vector<T> copy(x, x + n);
  std::sort(copy.begin(), copy.end());
  std::copy(copy.begin(), copy.end(), y);
  count = static_cast<int>(n);
}
}
int main() {}
"""
ASSEMBLY = """
.globl twice
twice:
  movsd (%rsi), %xmm0
  addsd %xmm0, %xmm0
  movsd %xmm0, (%rsi)
  movsd %xmm0, last(%rip)
  add $8, %rsi
  dec %edi
  jnz twice
  ret
.data
.globl last
last: .quad 0
.section .note.GNU-stack,"",@progbits
"""
FORTRAN = {
    "fixed.f": """
      SUBROUTINE FIXED(N, X, S)
      DOUBLE PRECISION X(N), S
      S = SUM(X)
      END
""",
    "kinds.f90": "module kinds\n  integer, parameter :: wp = kind(1.0)\nend module\n",
    "inner.f90": """module solver
  use kinds
contains
  subroutine inner(n, x)
    real(wp) :: x(n)
    x = exp(x)
    if (n < 0) print *, "needs libgfortran"
  end subroutine
end module
""",
}


@pytest.mark.skipif(
    not shutil.which("gfortran") or os.uname().machine != "x86_64",
    reason="needs gfortran on x86-64",
)
def test_every_language_that_gcc_has(tmp_path):
    study = Workspace(tmp_path)
    for name, text in FORTRAN.items():
        (tmp_path / name).write_text(text)
    prototype = "void sorted(long n, const float x[n], float y[n], int count[1])"
    kernels = [
        study.kernel("sorted", CXX, prototype, ".cpp", function="grid::sorted<float>"),
        study.kernel("twice", ASSEMBLY, "void twice(int n, double x[n])", ".s"),
        {
            "name": "fixed",
            "sources": ["fixed.f"],
            "signature": "void fixed(int* n, double x[n], double* s)",
        },
        {
            "name": "inner",
            "sources": ["kinds.f90", "inner.f90"],
            "signature": "void inner(int* n, float x[*n])",
        },
    ]
    before = set(study.define({"O2": "-O2", "lto": "-O2 -flto"}, kernels).folder.iterdir())
    result = study.run()
    assert result.returncode == 0, result.stdout + result.stderr
    assert len(study.toolchain("lto")["benchmarks"]) == 4
    assert "addsd" in study.listing(study.cell("O2", "twice/")["assembly"])
    assert set(tmp_path.iterdir()) == before | {study.out}

    kernels[0]["signature"] = prototype.replace("long", "int")
    result = study.define({"O2": "-O2"}, kernels[:1]).run()
    assert result.returncode == 2 and "does not fit grid::sorted<float>: see n" in result.stderr
    single = kernels[2] | {"signature": "void fixed(int* n, float x[n], float* s)"}
    assert (
        "does not fit fixed_: it has 'double* x'" in study.define({"a": ""}, [single]).run().stderr
    )
    study.define({"other": {"cxx": "c++"}}, [kernels[1], kernels[2]]).run()
    assert "'fc'" in study.cell("other", "fixed/")["message"]
    assert study.cell("other", "twice/")["status"] == "ok"


STEPS = """void steps(int count, int n, double x[n]) {
  while (count--) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) x[i] += STEP;
  }
}
void fill(int count, int n, double x[n]) { for (int i = 0; i < n; ++i) x[i] = %d; }
"""


def test_resuming_sees_each_change_to_a_kernel(tmp_path):
    study = Workspace(tmp_path)

    def retimed(start=1, step=1, count=2):
        keys = {
            "values": {"count": count},
            "flags": f"-DSTEP={step}",
            "init": "fill",
            "flops": "count * n",
        }
        kernel = study.kernel("steps", STEPS % start, **keys)
        result = study.define({"a": "-O1"}, [kernel], threads=[1, 2], sizes=[50_000]).run()
        assert result.returncode == 0, result.stdout + result.stderr
        return bool(timed(result))

    assert [retimed(), retimed()] == [True, False]
    assert [row["flops"] for row in study.rows("a")] == [100_000] * 2
    assert retimed(start=2) and retimed(start=2, step=2) and retimed(start=2, step=2, count=3)
    assert len(study.earlier()) == 3 and not list(study.out.glob("work/oracle-*"))
    assert study.run(SLURMD_NODENAME="login").returncode == 0


BRANCHY = """double branchy(int n, const double x[n]) {
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += x[i] < 0.99 ? x[i] : __builtin_sqrt(x[i]);
  return sum;
}"""


@pytest.mark.parametrize("cxx", ["g++", pytest.param("clang++", marks=pytest.mark.slow)])
def test_a_toolchain_that_asks_for_a_profile_gets_both_builds(tmp_path, cxx):
    study = Workspace(tmp_path)
    toolchains = {
        name: {"cxx": cxx, "flags": "-O2", "pgo": name == "pgo"} for name in ("plain", "pgo")
    }
    kernels = [study.kernel("branchy", BRANCHY)]
    result = study.define(toolchains, kernels).run()
    assert result.returncode == 0, result.stdout + result.stderr
    plain, profiled = (study.toolchain(name) for name in toolchains)
    log = study.text(profiled["log"])
    assert (
        log.index("-fprofile-generate")
        < log.index("trained on branchy/")
        < log.index("-fprofile-use")
    )
    assert profiled["machine_code"] != plain["machine_code"]
    assert profiled["code_bytes"] < 2 * plain["code_bytes"], "it has no counters left"
    assert not timed(study.run()), "the same profile gives the same code"


def test_the_report_sets_two_loops_side_by_side(tmp_path, program):
    study = Workspace(tmp_path)
    kernel = study.kernel(
        "scale", "void scale(int n, double x[n]) {\n  for (int i = 0; i < n; ++i) x[i] *= 3;\n}"
    )
    toolchains = {"O1": "-O1", "O3": "-O3"}
    result = study.define(toolchains, [kernel], sizes=[4000], loops=None).run()
    if why := study.cell("O3", "scale/")["analysis_error"]:
        pytest.skip(why)
    assert result.returncode == 0, result.stderr
    assert "128-bit vectors (against scalar code in O1)" in study.cell("O3", "scale/")["difference"]
    subprocess.run([program, "report", study.out, "--out", tmp_path / "page.html"], check=True)
    sides = (
        (tmp_path / "page.html")
        .read_text()
        .partition('<div class="sides">')[2]
        .partition("Hottest")[0]
    )
    left, _, right = sides.partition("O3: scale.c:2")
    assert "O1: scale.c:2" in left and "mulsd" in left and "mulpd" in right
    assert "loop vectorized" in right and "loop vectorized" not in left
    assert all("of the time" in side for side in (left, right))
