import json
import os

import pytest

# A right dpotrf_, which then runs the statement AFTER. `calls` counts within the process.
PEER = """
#define _GNU_SOURCE
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void note(const char* text) {
  FILE* log = fopen("notes", "a");
  fprintf(log, "%s\\n", text ? text : "unset");
  fclose(log);
}
static void* idle(void* nothing) { return nothing; }
static void* spin(void* nothing) { for (;;) continue; }
void dpotrf_(const char* triangle, const int* order, double* a, const int* ld, int* info) {
  static long calls;
  const int n = *order;
  for (int j = 0; j < n; ++j) {
    for (int k = 0; k < j; ++k)
      for (int i = j; i < n; ++i) a[i + j * n] -= a[i + k * n] * a[j + k * n];
    const double root = a[j + j * n] = sqrt(a[j + j * n]);
    for (int i = j + 1; i < n; ++i) a[i + j * n] /= root;
  }
  *info = 0;
  ++calls;
  AFTER;
}
"""
CHOLESKY = "bench --kernel cholesky --precision f64 --no-ceilings --out run.json".split()


@pytest.fixture
def peer(compile_library):
    """Gives the flag that enters such a peer."""

    def make(name, after="", *flags, more=""):
        source = PEER.replace("AFTER", after) + more
        return f"--peer={name}={compile_library(f'{name}.so', source, '-O2', '-lm', *flags)}"

    return make


@pytest.fixture
def bench(hotloop, tmp_path):
    """Gives the run, and its last row of each variant, size and team."""

    def run(words, *flags, **options):
        ran = hotloop(*CHOLESKY, *words.split(), *flags, **options)
        path = tmp_path / "run.json"
        rows = json.loads(path.read_text())["benchmarks"] if path.exists() else []
        typical = (row for row in rows if row.get("aggregate_name", "median") == "median")
        return ran, {(row["variant"], row["n"], row["threads"]): row for row in typical}

    return run


@pytest.fixture
def two_cpus():
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two CPUs")
