"""Loops in control-flow graphs, and functions in ELF files."""

import random

import pytest

from hotloop_tools.loops.subjects import find_in_file
from hotloop_tools.support.errors import Refusal


@pytest.mark.parametrize(
    ("text", "expected"),  # the depth, paths and instructions of each
    [
        ("1: xor %eax,%eax; 2: inc %eax; jne 2b; dec %ecx; jne 1b; ret", [(2, 1, 2)]),
        ("1: inc %eax; jne 1b; dec %ecx; jne 1b; ret", [(2, 1, 2)]),
        ("1: inc %eax; jne 1b; 2: inc %eax; inc %ebx; jne 2b; ret", [(1, 1, 3), (1, 1, 2)]),
        ("jmp 2f; 1: inc %eax; 2: cmp %eax,%ebx; jne 1b; ret", [(1, 1, 3)]),
        ("1: je 2f; inc %eax; inc %ebx; 2: dec %ecx; jne 1b; ret", [(1, 2, 5)]),
        ("je 2f; 1: inc %eax; 2: dec %ecx; jne 1b; ret", [(1, 1, 3)]),  # two entries
        ("je 2f; 1: ret; 2: inc %eax; jmp 1b", []),  # backwards, but not a loop
        ("1: jmp *%rax; inc %ebx; jmp 2f; inc %edx; 2: dec %ecx; jne 1b; ret", [(1, 2, 5)]),
        ("inc %eax; cmp %eax,%ebx; jne .Lmissing", [(1, 1, 3)]),
        ("inc %eax; ret", []),
        ("1: jmp *%rax; endbr64; jmp 1b", []),  # a tail call, and another function
        ("jmp *%rdx; mov (%rdi),%rax; jmp *%rax; jmp *8(%rsi)", []),  # cases that are tail calls
        # Two functions with a switch each, and nothing to tell them apart.
        ("ret" + "; inc %edx; 1: jmp *%rax; dec %ecx; jne 1b; ret" * 2, [(1, 1, 3)] * 2),
        ("1: jmp *%rax; .nops 3; inc %ebx; dec %ecx; jne 1b; ret", [(1, 1, 4)]),
    ],
)
def test_graphs(loops_in, text, expected):
    assert [(one["depth"], one["paths"], one["instructions"]) for one in loops_in(text)] == expected


SOURCE = """
namespace maths {
template <class T> [[gnu::noinline]] void scale(T* x, T by, long n) {
  for (long i = 0; i < n; ++i) x[i] *= by;
}
template void scale(float*, float, long);
template void scale(double*, double, long);
}
extern "C" void halve(double* x, long n) {
#pragma omp parallel for
  for (long i = 0; i < n; ++i) x[i] /= x[n];
}
int main() {}
"""


@pytest.mark.parametrize(
    "flags", ["-c", "-c -ffunction-sections", "-no-pie", "-shared -fPIC", "-S", "-S -masm=intel"]
)
def test_functions_in_every_kind_of_file(compiled, analysis_of, flags):
    path, _ = compiled(SOURCE, "-O1", "-fopenmp", "-g1", *flags.split())
    assert sorted(one["bytes_stored"] for one in analysis_of(path, "scale")["loops"]) == [4, 8]
    (loop,) = analysis_of(path, "maths::scale<double>")["loops"]
    assert (loop["function"], loop["source"], loop["flops"]) == ("maths::scale", "code.cpp:4", 1)
    (loop,) = analysis_of(path, "halve")["loops"]
    assert (loop["function"], loop["bottleneck"]) == ("halve._omp_fn.0", "divider")


@pytest.mark.slow
def test_clang_names_a_parallel_region_after_nothing(compiled, analysis_of):
    path, _ = compiled(SOURCE, "-O1", "-fopenmp", "-c", "-fPIC", compiler="clang++")
    (loop,) = analysis_of(path, "halve")["loops"]
    assert "omp_outlined" in loop["symbol"]


def test_a_stripped_file_has_functions_by_address(compiled, analysis_of, tmp_path):
    path, _ = compiled(SOURCE, "-O1")
    (named,) = find_in_file(str(path), "halve", tmp_path).loops
    path, _ = compiled(SOURCE, "-O1", "-s")
    (loop,) = analysis_of(path, hex(named.function.address))["loops"]
    assert loop["address"] == hex(named.header)


def test_damaged_files_are_read_or_refused(compiled, tmp_path):
    path, _ = compiled(SOURCE, "-O1", "-c")
    sound, generator, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(150):
        damaged = bytearray(sound)
        for _ in range(12):
            damaged[generator.randrange(4, len(sound))] = generator.randrange(256)
        path.write_bytes(damaged)
        try:
            find_in_file(str(path), "halve", tmp_path)
        except Refusal:
            refused += 1
    assert 0 < refused < 150
