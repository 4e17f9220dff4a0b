"""The update's inner loop of the `neon` variant, by LLVM's models of Neoverse."""

import shutil

import pytest

from hotloop_tools.support.manifest import read_manifest

UPDATE = """
#include "dense/update.hpp"
namespace hotloop::kernels::neon {
template <class T> void run(Window<T> c, Range all, Packed<T> x, const Capacities& room) {
  update<Shape::full>(c, all, all, x, x, all.end, room);
}
template void run(Window<float>, Range, Packed<float>, const Capacities&);
template void run(Window<double>, Range, Packed<double>, const Capacities&);
}
"""
FMA_UNITS = {"neoverse-n1": 2, "neoverse-n2": 2, "neoverse-v1": 4, "neoverse-v2": 4}


@pytest.mark.skipif(not shutil.which("llvm-mca-19"), reason="needs its models of Neoverse")
@pytest.mark.parametrize(
    "compiler",
    [
        "aarch64-linux-gnu-g++",
        pytest.param("clang++-19 --target=aarch64-linux-gnu", marks=pytest.mark.slow),
    ],
)
def test_it_spills_nothing_and_keeps_the_units_busy(compiled, analysis_of, compiler):
    manifest, (program, *target) = read_manifest(), compiler.split()
    unit = manifest.kernel_unit("lu", "neon")
    flags = manifest.options(unit, ["-O3", "-DNDEBUG", "-ffp-contract=off", "-c", *target])
    binary, _ = compiled(UPDATE, *flags, compiler=program)
    for cpu, units in FMA_UNITS.items():
        for kind, lanes in (("float", 4), ("double", 2)):
            fetch = f"hotloop::kernels::FetchAlong<{kind}, 1>"
            function = f"update_tile<6, {kind}, {fetch} >"
            (loop,) = analysis_of(binary, function, cpu)["loops"]
            assert (loop["operations"]["fma"], loop["spills"]) == (96 * lanes, 0)
            assert loop["flops"] / loop["cycles"] >= 0.85 * 2 * lanes * units
