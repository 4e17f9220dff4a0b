"""The files that the manual's commands expect their reader to have."""

import lzma
import shutil
import subprocess

import numpy
from check.checking import made_up_host, write_check
from docs.pages import ROOT
from results.result_files import repetitions, write_result

MATRIX = "%%MatrixMarket matrix array real symmetric\n2 2\n4\n2\n5\n"
RELAX = """
namespace solver {
void relax(double* __restrict x, const double* y, int n) {
  for (int i = 1; i < n - 1; ++i) x[i] = 0.5 * (y[i - 1] + y[i + 1]);
}
}
"""
STUDY = """
kernels = ["advance_position"]
variants = ["reference"]
cells = [4]
rounds = 1
loops = false

[[toolchain]]
name = "plain"
cxx = "g++"
"""
TEXTS = {
    "matrix.mtx": MATRIX,
    "b.txt": "8\n12\n",
    "system.txt": "2\n4 2\n2 5\n8 12\n",
    "loop.s": "1:\naddsd (%rax), %xmm0\nadd $8, %rax\ncmp %rax, %rdx\njne 1b\n",
    "relax.cpp": RELAX,
    "study.toml": STUDY,
    "your_program": "#!/bin/sh\nexec grep -q libhotloop_lapack /proc/self/maps\n",
}
# Stands in for a Google Benchmark program, whose last argument is --benchmark_out=FILE.
TIMINGS = '#!/bin/sh\nfor last; do :; done\nexec cp timings.json "${last#--benchmark_out=}"\n'
RECORDED = ROOT / "scripts/tests/report/data"


def furnish(folder, build):
    """Makes `folder` look like a built checkout. It has copies, so no command can change ours."""
    for name in ("examples", "kernels", "results"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "build/release").mkdir(parents=True)
    for name in ("bin", "lib", "cmake_install.cmake"):
        (folder / "build/release" / name).symlink_to(build / name)

    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    (folder / "your_program").chmod(0o755)
    (folder / "A.mtx.xz").write_bytes(lzma.compress(MATRIX.encode()))
    numpy.save(folder / "A.npy", [[4.0, 2.0], [2.0, 5.0]])


def make_two_benchmark_programs(folder):
    write_result(folder / "timings.json", repetitions("sort", [100, 101, 102]))
    for side in ("old", "new"):
        (folder / side).mkdir()
        (folder / side / "timings").write_text(TIMINGS)
        (folder / side / "timings").chmod(0o755)


def prepare_comparisons(folder):
    make_two_benchmark_programs(folder)
    sound = [made_up_host(f"cn{number}") for number in (1, 2, 3, 4)]
    write_check(folder / "may.json", sound)
    sound[1:3] = [made_up_host(name, 0.6, bios="2.4") for name in ("cn2", "cn3")]
    write_check(folder / "june.json", sound)


def copy_results(folder):
    for name in ("run.json", "nodes.json", "validation.json"):
        shutil.copy(RECORDED / name, folder)


def install_the_library(folder):
    command = "cmake --install build/release --component library --prefix home/.local"
    subprocess.run(command.split(), cwd=folder, check=True, stdout=subprocess.DEVNULL)


# On another page, these could hide a command that failed to make them.
PREPARATIONS = {
    "docs/compare.md": prepare_comparisons,
    "docs/library.md": install_the_library,
    "docs/reports.md": copy_results,
}
