import pytest

from hotloop_tools.loops.api import remark_flags
from hotloop_tools.loops.binary import Binary

SOURCE = """extern "C" void scale(double* __restrict x, const double* y, long n) {
  for (long i = 0; i < 8 * n; ++i) {
    x[i] = 3 * y[i];
  }
}
extern "C" double sum(const double* x, long n) {
  double t = 0;
  for (long i = 0; x[i] > t; ++i) t += x[i];
  return t;
}
"""
COMPILERS = [("gcc", "g++"), pytest.param("clang", "clang++", marks=pytest.mark.slow)]


@pytest.mark.parametrize(("family", "compiler"), COMPILERS)
def test_true_remarks_are_placed_and_change_no_code(compiled, analysis_of, family, compiler):
    def build(*flags):
        path, remarks = compiled(SOURCE, "-O3", "-mavx2", "-c", *flags, compiler=compiler)
        return path, remarks, [one.code for one in Binary(path, "code").functions]

    *_, plain = build()
    path, remarks, code = build(*remark_flags(family))
    assert code == plain
    loop = analysis_of(path, "scale", remarks=remarks)["loops"][0]
    assert (loop["source"], loop["vector_bits"], loop["contradictions"]) == ("code.cpp:2", 256, [])
    assert any(one["message"].count("vectorized") for one in loop["remarks"])
    (loop,) = analysis_of(path, "sum", remarks=remarks)["loops"]
    assert any("not vectorized" in one["message"] for one in loop["remarks"])
    assert {one["source"] for one in loop["remarks"]} == {"code.cpp:8"}
    assert loop["contradictions"] == []


def at_line_5(*bodies):
    loops = "".join(f"1: {body}; dec %ecx; jne 1b\n" for body in bodies)
    return f'.file 1 "dir/k.c"\n.loc 1 5\n{loops}ret\n'


SCALAR, PACKED = "movapd %xmm2,%xmm1; addsd %xmm1,%xmm0", "addpd %xmm1,%xmm0"
SUCCESS = "dir/k.c:5:3: optimized: loop vectorized using {} byte vectors"


@pytest.mark.parametrize(
    ("bodies", "remarks", "expected"),
    [
        ([PACKED], SUCCESS.format(16), None),
        ([PACKED], SUCCESS.format(64), "with 512-bit vectors, but the widest in the code has 128"),
        ([SCALAR], SUCCESS.format(16), "vectorized k.c:5, but the loop has no packed arithmetic"),
        ([SCALAR], SUCCESS.format(16).replace(":5:", ":4:"), None),
        ([PACKED, SCALAR], SUCCESS.format(16), "this copy of the loop is scalar"),
        ([PACKED], "k.c:5:3: remark: loop not vectorized [-Rpass-missed=x]", "has 128-bit vectors"),
    ],
)
def test_contradictions(loops_in, bodies, remarks, expected):
    loops = loops_in(at_line_5(*bodies), remarks=remarks)
    found = [sentence for loop in loops for sentence in loop["contradictions"]]
    assert [expected in sentence for sentence in found] == [True] * bool(expected)


def test_gcc_12_claims_vectors_that_it_does_not_emit(compiled, analysis_of):
    source = """double f(double* b, long n, long s) {
      double t = 0;
      for (long i = 0; i < n; ++i)
        t += b[i * s];
      return t;
    }"""
    flags = "-O3 -c -march=sapphirerapids -mprefer-vector-width=512".split()
    path, remarks = compiled(source, *flags, *remark_flags("gcc"))
    loop = analysis_of(path, "f", remarks=remarks)["loops"][0]
    if "using 64 byte" not in remarks or any("zmm" in line["text"] for line in loop["listing"]):
        pytest.skip("this GCC's remark is true")
    assert "says that it vectorized code.cpp:3" in loop["contradictions"][0]


@pytest.mark.parametrize("output", ["-c", "-S"])
def test_a_loop_that_ends_in_a_headers_code(compiled, analysis_of, output):
    source = """#include <utility>
    void f(double* __restrict x, double* y, long n) {
      for (long i = 0; i < 4 * n; ++i)
        std::swap(x[i], y[i] *= 3);
    }"""
    path, remarks = compiled(source, "-O3", output, *remark_flags("gcc"))
    loop = analysis_of(path, "f", remarks=remarks)["loops"][0]
    assert loop["source"] == "code.cpp:3"
    assert loop["remarks"][0]["message"].startswith("loop vectorized")
