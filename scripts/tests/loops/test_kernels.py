"""Kernels that really run. What is asserted is counted, never timed."""

import json
import math
import shutil
from collections import Counter

import pytest

from hotloop_tools.loops import profile, subjects, tracee
from hotloop_tools.loops.api import analyse_benchmark, describe_difference, remark_flags
from hotloop_tools.loops.benchmark import Benchmark, Timing, environment_for, own_library
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.counters import Trips
from hotloop_tools.loops.subjects import find_in_file
from hotloop_tools.loops.tools import run_tool
from hotloop_tools.loops.verdict import measure_loop
from hotloop_tools.support.catalogue import kernels
from hotloop_tools.support.errors import Refusal

# Preloaded, this replaces the library's kernel.
PACKED = """
namespace {
template <class T> T& at(T* data, long i) { return data[i]; }
}
extern "C" [[gnu::visibility("default")]] long hotloop_advance_position_packed_f64(
    long atoms, double mass, double dt, const double* p, double* r) {
  BEFORE;
#pragma omp parallel for
  for (long i = 0; i < 3 * atoms; ++i) at(r, i) += dt * at(p, i) / mass;
  return 0;
}
"""
VALUES = 3 * 4 * 6**3


def analyse_kernel(library, name, remarks=None, environment=None, timeout=600):
    benchmark = Benchmark.named(name, environment_for(library, environment), timeout)
    return analyse_benchmark(benchmark, library, remarks)


@pytest.fixture
def packed(compiled):
    def build(*flags, before=""):
        shared = ("-shared", "-fPIC", "-fopenmp", "-fvisibility=hidden", f"-DBEFORE={before}")
        return compiled(PACKED, *remark_flags("gcc"), *shared, *flags)

    return build


def analyse_packed(library, remarks, **options):
    name = "advance_position_packed/reference/f64/cells:6"
    return analyse_kernel(library, name, remarks=remarks, **options)


def test_choleskys_iterations_are_counted_exactly():
    analysis = analyse_kernel(own_library(), "cholesky/reference/f64/n:200")
    hottest = analysis["loops"][0]
    assert hottest["bottleneck"] == "dependency_chain"
    done = hottest["flops"] * hottest["measured"]["iterations"]
    # A compiler that unrolls the loop leaves a remainder to another.
    assert done == pytest.approx(2 * math.comb(200, 3), rel=0 if hottest["flops"] == 2 else 0.1)
    assert hottest["measured"]["cycles"] > 0
    assert analysis["measurement"]["samples"] >= hottest["measured"]["samples"]
    assert '"/' not in json.dumps(analysis, allow_nan=False)


def test_unoptimized_stripped_and_vectorized_builds(packed):
    slow = analyse_packed(*packed("-O0"))
    loop = slow["loops"][0]
    assert (loop["measured"]["iterations"], loop["measured"]["trip_count"]) == (VALUES, VALUES)
    assert (loop["calls"], loop["source"]) == (2, "code.cpp:9")
    assert "_omp_fn" in loop["symbol"]

    plain = analyse_packed(*packed("-O1", "-s"))
    assert plain["loops"][0]["measured"]["iterations"] == VALUES
    assert "function calls (against none in O1)" in describe_difference("O0", slow, "O1", plain)

    wide = analyse_packed(*packed("-O3"))
    loop = wide["loops"][0]
    assert loop["measured"]["iterations"] == VALUES // 2
    messages = [one["message"] for one in loop["remarks"]]
    assert any(one.startswith("loop vectorized using 16 byte vectors") for one in messages)
    assert describe_difference("O3", wide, "O1", plain).startswith(
        "The hot loop of O3 has 128-bit vectors (against scalar code in O1)"
    )


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ("return 0", "gives a wrong answer"),
        ("__builtin_trap()", "crashed .* signal 4"),
        ('for (;;) asm("")', "did not finish in 1 seconds"),
    ],
)
def test_a_kernel_that_fails(packed, before, message):
    with pytest.raises(Refusal, match=message):
        analyse_packed(*packed("-O1", before=before), timeout=1 if "finish" in message else 600)


def test_without_ptrace_the_loops_are_found_but_not_measured(monkeypatch):
    monkeypatch.setattr(tracee, "_ptrace", lambda *_: -1)
    analysis = analyse_kernel(own_library(), "gaussian/reference/f32/n:20")
    assert analysis["measurement"] is None
    assert analysis["notes"][0].startswith("Nothing was measured: ptrace failed")
    assert analysis["loops"][0]["flops"] > 0


def test_every_kernel_and_variant_has_its_symbols():
    library = Binary(own_library(), "library")
    for kernel in kernels().values():
        for variant, precision in (("reference", "f32"), ("scalar", "f64")):
            benchmark = Benchmark({}, 1, kernel, variant, precision, {})
            assert benchmark.entry_symbol in library.defined_labels
            functions = benchmark.functions_in(library)
            assert any(one.flops for f in functions for one in f.instructions)
            assert not any("avx" in function.name.lower() for function in functions)


def test_a_variant_for_a_processor_that_need_not_be_here(loops_json):
    flags = "--kernel cholesky --variant avx512 --cpu skylake-avx512 --no-measure --no-remarks"
    (loop,) = loops_json(*flags.split(), "--top=1")["loops"]
    assert (loop["vector_bits"], loop["bottleneck"], loop["measured"]) == (512, "ports", None)
    assert 16 < loop["flops"] / loop["cycles"] <= 32  # more than one FMA unit can do, of two


def test_remarks_from_an_installation(program, tmp_path):
    build, prefix = program.resolve().parents[1], tmp_path / "prefix"
    (prefix / "bin").mkdir(parents=True)
    shutil.copy(program, prefix / "bin")
    shutil.copytree(build / "share/hotloop", prefix / "share/hotloop")
    (prefix / "lib").symlink_to(build / "lib")
    flags = "loops --kernel advance_position --variant reference --cells 4 --json"
    done = run_tool([prefix / "bin/hotloop", *flags.split()])
    assert done.returncode == 0, done.stderr
    loop = json.loads(done.stdout)["loops"][0]
    assert loop["measured"]["iterations"] == 4 * 4**3
    assert loop["operations"]["div_sqrt"] == 1
    assert loop["source"].startswith("reference.cpp:")
    assert any("not vectorized" in one["message"] for one in loop["remarks"])
    assert str(tmp_path) not in done.stdout


@pytest.mark.parametrize(
    ("cycles", "samples", "is_here", "verdict", "reason"),
    [
        (4.4, 1000, True, "agrees", None),
        (9, 1000, True, "slower", "exceed the 32 KiB of L1"),
        (2, 1000, True, "faster", "overlaps one run of it with the next"),
        (9, 10, True, "inconclusive", "too few samples"),
        (5.2, 100, True, "inconclusive", "error of sampling"),
        (9, 1000, False, "inconclusive", "another processor"),
    ],
)
def test_verdicts(loops_in, tmp_path, cycles, samples, is_here, verdict, reason):
    (facts,) = loops_in("addsd (%rax),%xmm0; add $8,%rax")  # 4 cycles
    (loop,) = find_in_file(str(tmp_path / "listing.s"), None, tmp_path).loops
    seconds = cycles * 500 / 2e9 / (samples / 1000)
    run = profile.Profile(Timing(seconds, seconds, 2e9, 1e5, [32768, 1 << 20]), 1000)
    run.by_loop, run.trips = Counter({loop: samples}), {loop: Trips(500, 50, {})}
    measured = measure_loop(facts, loop, run, models_this_machine=is_here)
    assert (measured["cycles"], measured["verdict"]) == (cycles, verdict)
    assert reason in measured["reasons"][0] if reason else not measured["reasons"]


def test_a_wrong_answer_is_a_failure_with_an_analysis(hotloop, packed):
    preload = {"LD_PRELOAD": str(packed("-O1", before="return 0")[0])}
    flags = "loops --kernel advance_position_packed --variant scalar --no-remarks --json"
    done = hotloop(*flags.split(), env=preload)
    assert done.returncode == 1
    assert "wrong answer" in json.loads(done.stdout)["notes"][0]


def test_another_architectures_variant_needs_its_library_whatever_the_model(hotloop):
    done = hotloop("loops", "--kernel", "lu", "--variant", "neon", "--cpu", "neoverse-n1")
    assert done.returncode == 2 and "name a build for it with --library" in done.stderr


def test_a_kernel_with_no_hot_loop_has_shown_nothing(monkeypatch):
    monkeypatch.setattr(subjects, "profile_kernel", lambda *_: profile.Profile(None, samples=1000))
    library = Binary(own_library(), "library")
    findings = subjects.find_in_kernel(Benchmark.named("lu/scalar/f64/n:1", {}, 1), library)
    assert findings.not_shown[0].startswith("no inner loop takes 1% of the time")
