"""The files that the manual's commands expect their reader to have."""

import lzma
import shutil
import subprocess

import numpy
from docs.pages import ROOT
from results.result_files import repetitions, write_result

MATRIX = "%%MatrixMarket matrix array real symmetric\n2 2\n4\n2\n5\n"
RELAX = """
namespace solver {
void relax(double* __restrict x, const double* y, int n) {
  for (int i = 1; i < n - 1; ++i) x[i] = 0.5 * (y[i - 1] + y[i + 1]);
}
}
int main() {}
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
    "b.csv": "b\n8\n12\n",
    "system.txt": "2\n4 2\n2 5\n8 12\n",
    "loop.s": "1:\naddsd (%rax), %xmm0\nadd $8, %rax\ncmp %rax, %rdx\njne 1b\n",
    "relax.cpp": RELAX,
    "study.toml": STUDY,
    "your_program": "#!/bin/sh\nexec grep -q libhotloop_lapack /proc/self/maps\n",
}
RUNS = ["before", "after", "gcc-O2", "gcc-O3", "clang-O3"]
RUNS += [f"{side}{number}" for side in ("old", "new") for number in (1, 2, 3)]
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
    for name in RUNS:
        write_result(folder / f"{name}.json", repetitions("sort", [100, 101, 102]))


def copy_results(folder):
    for name in ("run.json", "nodes.json", "validation.json"):
        shutil.copy(RECORDED / name, folder)
    shutil.copytree(RECORDED / "study", folder / "my-study")


def compile_a_program(folder):
    subprocess.run(["g++", "-O2", "relax.cpp"], cwd=folder, check=True)


def install_the_library(folder):
    command = "cmake --install build/release --component library --prefix home/.local"
    subprocess.run(command.split(), cwd=folder, check=True, stdout=subprocess.DEVNULL)


# On another page, these could hide a command that failed to make them.
PREPARATIONS = {
    "docs/library.md": install_the_library,
    "docs/loops.md": compile_a_program,
    "docs/reports.md": copy_results,
}
