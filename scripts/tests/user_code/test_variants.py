"""Users' versions of our kernels, and the validation of every build."""

import subprocess

import pytest
from formats.schemas import check
from study.studies import Workspace, progress

CHOLESKY = """
#include <hotloop/hotloop.h>
#include <math.h>
int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda) {
  const int is_lower = triangle == 'L' || triangle == 'l';
  const int64_t down = is_lower ? 1 : lda, across = is_lower ? lda : 1;
  for (int64_t j = 0; j < n; ++j) {
    double* column = a + j * across;
    for (int64_t k = 0; k < j; ++k) {
      const double* earlier = a + k * across;
      for (int64_t i = j; i < n; ++i) column[i * down] -= earlier[i * down] * earlier[j * down];
    }
    if (%s) return j + 1;
    const double root = column[j * down] = sqrt(column[j * down]);
    for (int64_t i = j + 1; i < n; ++i) column[i * down] /= root;
  }
  %s
  return 0;
}
"""
PACKED = """
#include <hotloop/hotloop.h>
int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt,
                                            const double* p, double* r) {
  for (int64_t i = 0; i < 3 * atoms; ++i) r[i] += dt * p[i] / mass;
  return 0;
}
"""
SOURCES = {
    "right": CHOLESKY % ("!(column[j * down] > 0)", ""),
    "careless": CHOLESKY % ("column[j * down] <= 0", ""),
    "wrong": CHOLESKY % ("!(column[j * down] > 0)", "if (n > 0) a[0] *= 1.000001;"),
    "packed": PACKED,
    "misnamed": "void cholesky(void) {}",
}


def variants_in(folder, *names):
    for name in names:
        (folder / f"{name}.c").write_text(SOURCES[name])
    return [{"name": name, "sources": [f"{name}.c"]} for name in names]


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("varied"))
    tables = variants_in(study.folder, *SOURCES)
    study.define({"a": "-O1"}, variant=tables, variants=["reference", *SOURCES], rounds=2)
    return study, study.run()


def test_a_variant_runs_on_the_kernels_that_it_defines_beside_ours(varied):
    study, result = varied
    cells = {
        "/".join(c["name"].split("/")[:2]): c["status"] for c in study.toolchain("a")["benchmarks"]
    }
    assert cells == {
        "advance_position/reference": "ok",
        "advance_position/misnamed": "build_error",
        "advance_position_packed/reference": "ok",
        "advance_position_packed/packed": "ok",
        "cholesky/reference": "ok",
        "cholesky/right": "ok",
        "cholesky/careless": "ok",
        "cholesky/wrong": "wrong_answer",
    }
    (beside,) = study.cell("a", "cholesky/right")["beside"]
    assert beside["variant"] == "reference" and beside["speedup"] > 0
    assert "defines no function of hotloop.h or LAPACK" in result.stdout
    assert result.returncode == 1
    check("study", study.json())


def test_only_validation_finds_the_careless_one_and_its_command_repeats_that(varied):
    study, result = varied
    failures = study.toolchain("a")["validation"]["failures"]
    assert {one["variant"] for one in failures} == {"careless", "wrong"}
    assert all("nan" in one["case"] for one in failures if one["variant"] == "careless")
    (command,) = (line for line in result.stdout.splitlines() if "user-careless.so" in line)
    again = subprocess.run(f"{command} --quick", shell=True, capture_output=True, text=True)
    assert again.returncode == 1 and "FAILED: nan_pivot" in again.stdout


def test_a_study_of_a_right_variant_alone_passes(tmp_path):
    study = Workspace(tmp_path)
    result = study.define(
        {"a": "-O2"}, variant=variants_in(tmp_path, "right"), variants=["right"]
    ).run()
    assert result.returncode == 0, result.stdout
    assert [cell["name"] for cell in study.toolchain("a")["benchmarks"]] == [
        "cholesky/right/f64/n:48/threads:1"
    ]
    assert study.toolchain("a")["validation"]["passed"] > 100


IDLE_SOLVE = "void dgetrs_(void* a, void* b, void* c, void* d, void* e, void* f, void* g, void* h,"
IDLE_SOLVE += " int* info) { *info = 0; }"


def test_a_solve_alone_is_validated_even_if_only_a_flag_brings_it_in(tmp_path):
    study, tables = Workspace(tmp_path), variants_in(tmp_path, "right")
    (tmp_path / "right.c").write_text(f"{SOURCES['right']}#ifdef SOLVE\n{IDLE_SOLVE}\n#endif")
    study.define({"a": "-O2 -DSOLVE"}, variant=tables, variants=["right"]).run()
    assert study.statuses() == {"a": "wrong_answer"}
    failures = study.toolchain("a")["validation"]["failures"]
    assert {(one["kernel"], "dgetrs_" in one["message"]) for one in failures} == {("lu", True)}


def test_a_build_that_fails_a_case_is_not_ok_though_its_rows_are_timed(tmp_path):
    study = Workspace(tmp_path).define({"safe": "-O1", "finite": "-O1 -ffinite-math-only"})
    for is_first in (True, False):
        result = study.run()
        assert result.returncode == 1 and bool(progress(result, "validating")) == is_first
        assert study.statuses() == {"safe": "ok", "finite": "wrong_answer"}
    safe, finite = (study.toolchain(name)["validation"] for name in ("safe", "finite"))
    assert safe["failed"] == 0 < finite["failed"] == safe["passed"] - finite["passed"]
    cell = study.cell("finite", "cholesky")
    assert (cell["status"], cell["ulps"]) == ("ok", 0) and cell["seconds"]
    assert "fails the cases nan_pivot" in result.stdout and "identical" in result.stdout
