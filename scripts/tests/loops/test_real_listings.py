"""Every form in which real tools print some code gives the loops of its object file."""

import re
import shutil
import subprocess
from collections import Counter
from functools import cache

import pytest

from hotloop_tools.loops.binary import Binary, short_name
from hotloop_tools.loops.counts import count_work
from hotloop_tools.loops.flow import inner_loops
from hotloop_tools.loops.lines import find_sources
from hotloop_tools.loops.listing import read_listing
from hotloop_tools.loops.streams import Traffic
from hotloop_tools.support.manifest import read_manifest

slow = pytest.mark.slow
thorough = [slow, pytest.mark.thorough]

# What compilers find hardest to print alike, and our kernels lack.
AWKWARD = r"""
#include <cmath>
#include <stdexcept>
#include <vector>
thread_local double scratch[64];
double dx, k1, table[100], other[100];
double outside(double);
namespace wave {
namespace { double hidden[50]; }
double* expose() { return hidden; }
struct Grid {
  Grid(long n);
  virtual ~Grid();
  bool operator<(const Grid& other) const;
  double operator()(long n) const;
  std::vector<double> cells;
};
Grid::Grid(long n) : cells(n) { for (long i = 0; i < n; ++i) cells[i] = 0.3 * i + hidden[i]; }
Grid::~Grid() = default;
bool Grid::operator<(const Grid& other) const {
  for (unsigned i = 0; i < cells.size(); ++i) if (cells.at(i) < other.cells[i]) return true;
  return false;
}
double Grid::operator()(long n) const {
  static const double first = outside(1);
  const auto term = [&](long i) __attribute__((noinline)) { return cells[i] * first; };
  double sum = 0;
  for (long i = 0; i < n; ++i) sum += term(i);
  return sum;
}
template <class T, int N> [[gnu::noinline]] void damp(T* x, long n) {
  for (long i = 0; i < n; ++i) x[i] = x[i] * T(0.37) + N;
}
template void damp<float, 2>(float*, long);
template void damp<double, -1>(double*, long);
}
void local(long n) {
  for (long i = 0; i < n; ++i) {
    const double term = outside(table[i] * other[i] + dx);
    scratch[i] += term * k1;
  }
}
void pick(double* __restrict y, const double* x, const int* from, long n) {
  for (long i = 0; i < n; ++i) y[i] = 2 * x[from[i]];
}
int interpret(const int* code, long n) {
  int value = 0;
  for (long i = 0; i < n; ++i) switch (code[i]) {
    case 0: value += 3; break;
    case 1: value *= 5; break;
    case 2: value ^= 7; break;
    case 3: value -= code[i + 1]; break;
    case 4: value >>= 1; break;
    case 5: if (value < 0) throw std::runtime_error("a; b#c");
  }
  return value;
}
double tail(double x) { return x > 0 ? outside(x) : outside(-x) + 1; }
"""


def run(program, *arguments, text=None):
    path = shutil.which(program) or pytest.skip(f"no {program}")
    return subprocess.run([path, *arguments], input=text, capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("listings")
    (folder / "awkward.cpp").write_text(AWKWARD)

    @cache
    def compile_unit(compiler, unit, flags):
        options = ["-std=c++20", "-O3", "-fPIC", "-fno-math-errno"]
        if unit == "awkward":
            options += ["-march=skylake-avx512"] * ("aarch64" not in compiler) + [
                folder / "awkward.cpp"
            ]
        else:
            kernels, ours = read_manifest().root, read_manifest().kernel_unit(*unit.split("/"))
            options += [f"-I{kernels}", f"-I{kernels}/include", *ours.flags, ours.source]
        target = folder / re.sub(r"\W", "_", f"{compiler} {unit} {flags}")
        run(*compiler.split(), *options, *flags.split(), "-o", target)
        return target

    return compile_unit


def facts(binary):
    """Padding is left out: a listing may have lost it, and assemblers differ in it."""
    found = Counter()
    for function in {(one.section, one.address): one for one in binary.functions}.values():
        for loop in inner_loops(function):
            body = [one for one in loop.body if one.mnemonic != "nop"]
            work = count_work(body) | {"code_bytes": None}
            shape = loop.depth, loop.path_count, len(Traffic(loop).spills)
            mnemonics = " ".join(one.mnemonic for one in body)
            found[short_name(function.name), shape, mnemonics, str(work)] += 1
    return found


def assert_same_loops(listing, binary, folder):
    wanted = facts(Binary(binary, "binary"))
    assert wanted
    assert facts(read_listing(listing, "listing", folder)) == wanted


def demangled(listing):
    return run("c++filt", text=listing.replace(b"$_Z", b"$ _Z")).replace(b"$ ", b"$")  # it eats $


def as_compiler_explorer_shows(listing):
    """Without comments, unused labels, or directives other than data; demangled; from Windows."""
    lines = [re.sub(r"\s+# .*", "", line) for line in listing.decode("latin-1").split("\n")]
    code = "\n".join(line for line in lines if re.match(r"\t[a-z]", line))
    used, shown, is_shown = set(re.findall(r"\.L[\w.]+", code)), [], False
    for line in lines:
        if label := re.fullmatch(r"([^\s#]+):", line):
            is_shown = label[1] in used or not label[1].startswith(".L")
        is_data = re.match(r"\t\.(long|quad|byte|string|asciz|zero)", line)
        if re.match(r"\t[a-z]", line) or is_shown and (label or is_data):
            shown.append(line.expandtabs())
    return b"\xef\xbb\xbf" + demangled("\r\n".join(shown).encode())


UNITS = ["awkward", "cholesky/reference"]
CODE = [
    *(("g++", unit) for unit in UNITS),
    pytest.param("g++", "advance_position/avx512", marks=thorough),
    *(
        pytest.param(compiler, unit, marks=slow if unit == "awkward" else thorough)
        for compiler in ("clang++-14", "clang++-19")
        for unit in ("awkward", "advance_position/avx512")
    ),
]


@pytest.mark.parametrize("flags", ["-S", "-S -g -masm=intel -fverbose-asm"])
@pytest.mark.parametrize(("compiler", "unit"), CODE)
def test_a_compilers_output(build, tmp_path, compiler, unit, flags):
    listing = build(compiler, unit, flags).read_bytes()
    binary = build(compiler, unit, "-c -g" if "-g" in flags else "-c")
    assert_same_loops(listing, binary, tmp_path)
    assert_same_loops(demangled(listing), binary, tmp_path)
    assert_same_loops(as_compiler_explorer_shows(listing), binary, tmp_path)


OBJDUMP = [
    "-d",
    "-D -z",
    "-drwC -Mintel",
    "-dSl --inlines --no-show-raw-insn",
    "-drC --no-show-raw-insn -Mintel",
    "-dS --no-addresses",
    "-dCF --visualize-jumps=extended-color --no-show-raw-insn -Msuffix",
    "-dC --prefix-addresses",
    "-dxs --insn-width=4 --visualize-jumps",
]
LLVM_OBJDUMP = [
    "-d",
    "-DrC --print-imm-hex",
    "-dSl --no-show-raw-insn",
    "-drC --no-show-raw-insn --x86-asm-syntax=intel",
    "-d --no-leading-addr -Mintel",
    "-dr --symbolize-operands",
    "-d --symbolize-operands --no-show-raw-insn --no-leading-addr",
    "-dC --symbolize-operands --no-show-raw-insn -Mintel",
]


@pytest.mark.parametrize(
    "command",
    [
        *(f"objdump {flags}" for flags in OBJDUMP),
        *(f"llvm-objdump-19 {flags}" for flags in LLVM_OBJDUMP),
        *(pytest.param(f"llvm-objdump-14 {flags}", marks=slow) for flags in LLVM_OBJDUMP),
    ],
)
@pytest.mark.parametrize(("compiler", "unit"), [*CODE[:2], CODE[-2]])
def test_a_disassemblers_output(build, tmp_path, compiler, unit, command):
    binary = build(compiler, unit, "-c -g")
    assert_same_loops(run(*command.split(), binary), binary, tmp_path)


@pytest.mark.parametrize("compiler", ["g++", pytest.param("clang++-14", marks=slow)])
@pytest.mark.parametrize(
    "flags", ["-c -O0", "-c -Os -ffunction-sections", "-c -O2 -fno-PIC", "-shared -fcf-protection"]
)
def test_other_kinds_of_build(build, tmp_path, compiler, flags):
    binary = build(compiler, "awkward", flags)
    for command in ("objdump -d", "objdump -dC --no-show-raw-insn"):
        assert_same_loops(run(*command.split(), binary), binary, tmp_path)
    if "-fno-PIC" in flags:
        for syntax in ("att", "intel"):
            listing = build(compiler, "awkward", f"{flags} -S -masm={syntax}").read_bytes()
            assert_same_loops(as_compiler_explorer_shows(listing), binary, tmp_path)


@slow
@pytest.mark.thorough
def test_a_whole_shared_library(program, tmp_path):
    library = program.parents[1] / "lib/hotloop/eigen_avx512.so"
    assert_same_loops(run("objdump", "-d", library), library, tmp_path)


@pytest.mark.parametrize("compiler", ["g++", pytest.param("clang++-19", marks=slow)])
def test_source_lines_and_functions_are_kept(build, tmp_path, compiler):
    def lines(binary):
        (function,) = binary.functions_named("wave::damp<float, 2>")
        sources = find_sources(inner_loops(function), binary)
        return {str(frames[0]) for frames in sources.values()}

    binary = build(compiler, "awkward", "-c -g")
    listings = [build(compiler, "awkward", "-S -g -masm=intel -fverbose-asm").read_bytes()]
    listings += [run(tool, "-dlC", binary) for tool in ("objdump", "llvm-objdump-19")]
    for listing in listings:
        assert lines(read_listing(listing, "listing", tmp_path)) == {"awkward.cpp:32"}


def test_a_call_operator_answers_to_its_name(build):
    functions = Binary(build("g++", "awkward", "-c"), "in").functions_named("Grid::operator()")
    assert "wave::Grid::operator()(long) const" in {one.name for one in functions}


@pytest.mark.parametrize("flags", ["-d", "-d --no-show-raw-insn -Mintel"])
def test_arrays_that_await_the_linker_make_no_chain(compiled, loops_in, flags):
    source = "double a[99], b[99]; void f() { for (long i = 0; i < 99; ++i) a[i] = b[i] / 3; }"
    binary, _ = compiled(source, "-c", "-Og", "-fPIE")
    (loop,) = loops_in(run("objdump", *flags.split(), binary).decode())
    assert (loop["streams"]["stride_1"], loop["bounds"]["dependency_chain"]) == (2, 1)


ARM_GCC, ARM_CLANG = "aarch64-linux-gnu-g++", "clang++-19 --target=aarch64-linux-gnu"
ARM_CODE = [
    (f"{ARM_GCC} -march=armv8.2-a+sve -mbranch-protection=standard", "awkward"),
    pytest.param(ARM_GCC, "advance_position/neon", marks=thorough),
    pytest.param(f"{ARM_GCC} -Os -ffunction-sections", "awkward", marks=slow),
    pytest.param(f"{ARM_CLANG} -mcpu=neoverse-v2", "awkward", marks=slow),
]


@pytest.mark.parametrize(("compiler", "unit"), ARM_CODE)
def test_an_arm_compilers_output(build, tmp_path, compiler, unit):
    listing = build(compiler, unit, "-S -g -fverbose-asm").read_bytes()
    binary = build(compiler, unit, "-c -g")
    assert_same_loops(listing, binary, tmp_path)
    assert_same_loops(demangled(listing), binary, tmp_path)
    bare = re.sub(rb"\s+//.*", b"", listing)
    assert_same_loops(as_compiler_explorer_shows(bare), binary, tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "aarch64-linux-gnu-objdump -d",
        "aarch64-linux-gnu-objdump -dSl --no-show-raw-insn",
        "aarch64-linux-gnu-objdump -drC --no-show-raw-insn --visualize-jumps",
        "aarch64-linux-gnu-objdump -dC --no-addresses",
        "aarch64-linux-gnu-objdump -d --prefix-addresses",
        "llvm-objdump-14 -d --mattr=+sve2",
        "llvm-objdump-19 -DrC",
        "llvm-objdump-19 -dSl --no-show-raw-insn",
    ],
)
@pytest.mark.parametrize(("compiler", "unit"), [ARM_CODE[0], ARM_CODE[-1]])
def test_an_arm_disassembly(build, tmp_path, compiler, unit, command):
    binary = build(compiler, unit, "-c -g")
    assert_same_loops(run(*command.split(), binary), binary, tmp_path)


@pytest.mark.parametrize("compiler", [ARM_GCC, pytest.param(ARM_CLANG, marks=slow)])
def test_arm_source_lines_are_kept(build, tmp_path, compiler):
    binary = Binary(build(compiler, "awkward", "-c -g"), "in")
    (function,) = binary.functions_named("wave::damp<float, 2>")
    sources = find_sources(inner_loops(function), binary)
    assert {str(frames[0]) for frames in sources.values()} == {"awkward.cpp:32"}
