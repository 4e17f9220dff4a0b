import random

import pytest

from hotloop_tools.study.definition import read_study
from hotloop_tools.support.errors import Refusal
from hotloop_tools.user_code.formulas import evaluate
from hotloop_tools.user_code.signature import find_mismatch, interpret
from hotloop_tools.user_code.syntax import defined_functions, parse_prototype

JACOBI = "void jacobi(int steps, int n, const double w[3], double a[n][n], double b[n][n])"


def signature(text, **values):
    return interpret(parse_prototype(text), values)


def extents(text, size=7, **values):
    return {
        one["name"]: one["extents"] for one in signature(text, **values).lay_out(size)["arguments"]
    }


def test_each_argument_has_its_own_cache_lines_and_the_outputs_lie_first():
    jacobi = signature(JACOBI, steps=3)
    layout = jacobi.lay_out(5)
    assert [(one["offset"], one["bytes"], one["is_output"]) for one in layout["arguments"]] == [
        (512, 4, False),
        (576, 4, False),
        (640, 24, False),
        (0, 200, True),
        (256, 200, True),
    ]
    assert (layout["output_bytes"], layout["bytes"], jacobi.precision) == (512, 704, "f64")
    assert jacobi.values_at(5) == {"steps": 3, "n": 5} and not jacobi.assumed


@pytest.mark.parametrize(
    "text",
    [
        "void f(int n, double a[n][n + 1]);",
        "static inline void f(const int n, double a[restrict n][1 + n]) ;",
        "void f(size_t n,\r\n\tdouble a[static n][n + 1u]) // a grid",
        "extern void f(unsigned long long n /* rows */, double a[(n)*(1)][(2 * n + 3) / 2])",
        "void f(const int *n, double a[*n][*n + 1])",
        "void f(int* n, double a[n][n + 1])",
        "void f(int lambda, double a[lambda][max(lambda, 8)])",
    ],
)
def test_prototypes_as_people_write_them(text):
    assert extents(text)["a"] == [7, 8]


def test_what_has_no_value_gets_one():
    assert signature(JACOBI).values_at(400) == {"steps": 10, "n": 400}
    fixed = signature("void f(int steps, int n, float a[30 + 0][30 + 0], double scale)")
    assert fixed.values_at(20) == {"steps": 20, "n": 20} and fixed.precision == "f32"
    assert extents("void f(int m, int n, double a[m][n][K])", m=2, K=3)["a"] == [2, 7, 3]


def test_in_fortran_a_pointer_is_one_value():
    dot = signature("void dot(const int* n, const double x[n], double* sum)")
    assert [(one.extents, one.is_output) for one in dot.parameters] == [
        ((), False),
        (("n",), False),
        ((), True),
    ]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('signature = "void f(int n, double* a)"', "no extent for 'double\\* a'"),
        (
            'signature = "void f(int n, const double x[n], double* y)"',
            "no extent for 'double\\* y'",
        ),
        ('signature = "void f(int n, double a[][n])"', "no extent"),
        ('signature = "void f(int n, double** a)"', "whole arrays"),
        ('signature = "void f(int n, double (*a)[n])"', "whole arrays"),
        ('signature = "void f(int n, double a[m])"', "m in an extent"),
        ('signature = "void f(double n, double a[n])"', "n in an extent"),
        ('signature = "void f(int n, struct grid a[n])"', "only float, double and integer"),
        ('signature = "void f(int n, long double a[n])"', "only float, double and integer"),
        ('signature = "void f(int n, double _Complex a[n])"', "signature"),
        ('signature = "void f(int n, double a[n], ...)"', "only float"),
        ('signature = "void f(int, double a[3])"', "no name"),
        ('signature = "void f(int n, int n, double a[n])"', "two parameters called n"),
        ('signature = "void f(int n, const double a[n])"', "no output"),
        ('signature = "double* f(int n, double a[n])"', "must return"),
        ('signature = "void f(int n, double a[n]"', "not a C prototype"),
        ('signature = "void f(double a[1]); void g(double a[1])"', "not a C prototype"),
        ('signature = "double a"', "no function"),
        ('signature = "void f(int n, double a[n - 120])"', "extent of a is 0 at size 120"),
        ('signature = "void f(int n, double a[n / 0])"', "no finite value"),
        ('signature = "void f(char n, double a[n])"', "n cannot hold 400"),
        (f'signature = "{JACOBI}"\nvalues = {{ step = 1 }}', "no scalar called step"),
        (f'signature = "{JACOBI}"\nvalues = {{ a = 1 }}', "no scalar called a"),
        (f'signature = "{JACOBI}"\nvalues = {{ steps = 1.5 }}', "steps cannot hold 1.5"),
        (f'signature = "{JACOBI}"\nvalues = {{ steps = nan }}', "steps cannot hold nan"),
        (f'signature = "{JACOBI}"\nvalues = {{ steps = "1" }}', "must be a number"),
        (f'signature = "{JACOBI}"\nflops = "n * m"', "m, which has no value"),
        (f'signature = "{JACOBI}"\nflops = "n ^ 3"', "not a formula"),
        (f'signature = "{JACOBI}"\nflops = "9 ** 9 ** 9"', "no finite value"),
        (f'signature = "{JACOBI}"\nflops = "open(n)"', "not a formula"),
        (f'signature = "{JACOBI}"\ninit = "f(); g"', "name of a function"),
        (f'signature = "{JACOBI}"\ntolerance = 1', "must be from 0 to 0.5"),
        ("", "'signature' is missing"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_file(tmp_path, keys, cause):
    (tmp_path / "f.c").touch()
    text = '[[toolchain]]\nname = "a"\ncxx = "none"\n[[kernel]]\nname = "f"\nsources = ["f.c"]\n'
    text += keys
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(Refusal, match=cause):
        read_study(tmp_path / "s.toml")


def test_formulas_divide_as_c_does_only_in_extents():
    generator = random.Random(15)
    for _ in range(200):
        n, m = generator.randint(-99, 99), generator.randint(1, 99)
        values = {"n": n, "m": m}
        assert evaluate("n / m * m + n % m", values, is_whole=True) == n
        assert evaluate("*n * *m - (m << 2)", values, is_whole=True) == n * m - 4 * m
        assert evaluate("2.5e0 * n**2 / m", values, is_whole=False) == 2.5 * n * n / m


PREPROCESSED = """
# 1 "k.c"
# 1 "/usr/include/x.h" 1 3
typedef float real; typedef real triple[3];
__extension__ extern int odd (_Float128 x) __asm__ ("" "other") __attribute__ ((__nothrow__));
static inline int helper(int x) { return x; }
# 2 "k.c" 2
static
void __attribute__((noinline)) kernel(int n, real A[ 30 + 0][n], const triple p[n],
  real *__restrict q) {
#pragma scop
}
int main(int argc, char** argv) { return 0; }
"""


def test_a_source_gives_its_own_functions_with_typedefs_resolved():
    functions = defined_functions(PREPROCESSED, with_headers=False)
    assert list(functions) == ["kernel", "main"]
    assert (
        str(functions["kernel"])
        == "void kernel(int n, float A[30 + 0][n], const float p[n][3], float* q)"
    )
    assert "helper" in defined_functions(PREPROCESSED, with_headers=True)


@pytest.mark.parametrize(
    ("actual", "fits"),
    [
        ("double f(unsigned size, double* restrict x)", True),
        ("double f(int n, struct pair* x)", True),
        ("double f(long n, double* x)", False),
        ("double f(int n, float* x)", False),
        ("double f(int n, double** x)", False),
        ("double f(int* n, double* x)", False),
        ("double f(double* x, int n)", False),
        ("double f(int n)", False),
        ("void f(int n, double* x)", False),
    ],
)
def test_a_signature_is_held_against_the_source(actual, fits):
    mismatch = find_mismatch(signature("double f(int n, double x[n])"), parse_prototype(actual))
    assert (mismatch is None) == fits
