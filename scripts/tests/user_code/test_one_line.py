import json
import shutil
import subprocess

import pytest
from docs.pages import ROOT
from formats.schemas import check, read

# A file in PolyBench's manner: macros from an include path, static functions, and a main.
HEADER = """
#include <stdlib.h>
#define DATA_TYPE double
#define GRID(name, rows, columns) name[rows + 0][columns + 0]
void* allocate(size_t count);
"""
SOURCE = """\ufeff#include <stdio.h>
#include <math.h>
#include <harness.h>

static void init_array(int n, DATA_TYPE* shift, DATA_TYPE GRID(A, N, N)) {
  *shift = 2;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) A[i][j] = 3 + i + j;
}

static
void kernel_roots(int steps, int n, DATA_TYPE shift,
                  DATA_TYPE GRID(A, N, N), DATA_TYPE GRID(unused, N, N))
{
#pragma scop
  while (steps--)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) A[i][j] = sqrt(A[i][j] - shift) + shift;
#pragma endscop
}

int main(int argc, char** argv) {
  DATA_TYPE shift, (*A)[N] = allocate(N * N);
  init_array(N, &shift, A);
  kernel_roots(2, N, shift, A, A);
  printf("%f", A[0][0]);
}
"""
QUICK = ["--budget", "0", "--json", "--out", "results/out"]


@pytest.fixture
def study(program, tmp_path):
    (tmp_path / "my utilities").mkdir()
    (tmp_path / "my utilities/harness.h").write_text(HEADER)
    (tmp_path / "roots.c").write_text(SOURCE, newline="\r\n")
    (tmp_path / "two.c").write_text("void f(int n, double* x) {}\nvoid g(void) {}")
    (tmp_path / "a.f90").touch()

    def run(*words):
        return subprocess.run(
            [program, "study", *words], cwd=tmp_path, capture_output=True, text=True
        )

    return run


def test_a_file_as_polybench_writes_them_and_the_study_that_it_stands_for(study, tmp_path):
    own = "-I 'my utilities' -DN=30"
    words = [
        "roots.c",
        "--with",
        f"gcc -O1 {own}",
        "--with",
        f"gcc {own} -O2",
        "--size",
        "20",
        *QUICK,
    ]
    result = study(*words, "--value", "steps=2", "--init", "init_array")
    assert result.returncode == 0, result.stdout + result.stderr
    toolchains = json.loads(result.stdout)["toolchains"]
    assert [one["name"] for one in toolchains] == ["gcc-O1", "gcc-O2"]
    assert toolchains[0]["benchmarks"][0]["name"] == "kernel_roots/source/f64/n:20/threads:1"
    check("study-definition", read(file := tmp_path / "results/out/study.toml"))
    assert str(tmp_path) not in file.read_text()

    again = study(str(file), "--out", "results/out")
    assert (
        again.returncode == 0 and "round" not in again.stderr and "Both are right" in again.stdout
    )
    before = file.read_text()
    assert "never written" in study(*words, "--value", "steps=0").stderr
    assert file.read_text() == before
    file.write_text(edited := file.read_text() + "# mine\n")
    assert "your own changes" in study(*words).stderr and file.read_text() == edited


def test_the_oracle_gets_the_dialect_that_all_toolchains_have(study, tmp_path):
    (tmp_path / "f.c").write_text(
        "void f(int n, int x[n]) { x[0] = (char)200 + __STDC_VERSION__; }"
    )
    both = "-std=c99 -funsigned-char"
    result = study("f.c", f"--with=gcc {both}", f"--with=gcc -O1 {both}", "--size=4", *QUICK)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roots.c", "needs a toolchain"),
        ("roots.c --with gcc", "harness.h: No such file"),
        ("roots.c --with none", "no program 'none'"),
        ("absent.c --with gcc", "absent.c is no file"),
        ("two.c --with gcc", "defines f, g: choose one with --function"),
        ("two.c --with gcc --function h", "no function 'h'; it has f, g"),
        ("two.c --with gcc --function f", "no extent for 'double* x'"),
        ("two.c --with gcc --value n", "NAME=NUMBER"),
        ("two.c --with gcc --size 0", "from 1"),
        ("two.c --with gcc'", "cannot be split"),
        ("a.f90 --with gfortran", "--signature"),
        ("study.toml --with gcc", "--with is for a source"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(study, tmp_path, words, cause):
    result = study(*words.split(), *QUICK)
    assert result.returncode == 2 and cause in result.stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
@pytest.mark.skipif(
    not all(map(shutil.which, ["clang", "gfortran"])), reason="needs clang and gfortran"
)
@pytest.mark.parametrize(
    ("source", "compilers", "signature"),
    [
        ("jacobi.c", ["gcc -O2", "clang -O3 -march=native"], None),
        (
            "matvec.f90",
            ["gfortran -O1", "gfortran -O3"],
            "void matvec(int* n, double* alpha, double a[n][n], double x[n], double y[n])",
        ),
        (
            "triad.ll",
            ["clang -O1", "clang -O3"],
            "void triad(long n, double s, double a[n], double b[n], double c[n])",
        ),
    ],
)
@pytest.mark.thorough
def test_the_examples_with_real_compilers(study, source, compilers, signature):
    words = [f"--with={one}" for one in compilers] + [f"--signature={signature}"] * bool(signature)
    result = study(ROOT / "examples/kernels" / source, *words, "--size", "200", *QUICK)
    assert result.returncode == 0, result.stdout + result.stderr
    (cell,) = json.loads(result.stdout)["toolchains"][1]["benchmarks"]
    assert "vectors (against scalar code" in cell["difference"] and cell["ulps"] is not None
