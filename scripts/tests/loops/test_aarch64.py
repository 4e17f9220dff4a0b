"""AArch64 code, on any host. The figures follow from Arm's manual of the instructions."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from hotloop_tools.loops.listing import read_listing
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.study.machine_code import write_assembly

AXPY = """
axpy:
    cmp x2, #1
    b.lt .Lend
.Lnext:
    ldr d1, [x1], #8   // a comment
    ldr d2, [x0]
    subs x2, x2, #1
    fmadd d1, d0, d1, d2
    str d1, [x0], #8
    b.ne .Lnext
.Lend:
    ret
"""
SVE_AXPY = """
1:  ld1d z1.d, p0/z, [x1, x3, lsl 3]
    ld1d z2.d, p0/z, [x0, x3, lsl 3]
    fmla z2.d, p0/m, z1.d, z0.d
    st1d z2.d, p0, [x0, x3, lsl 3]
    incd x3
    whilelo p0.d, x3, x2
    b.any 1b
"""
FIGURES = ("instructions", "flops", "bytes_loaded", "bytes_stored")

needs_models = pytest.mark.skipif(
    not shutil.which("llvm-mca-19"), reason="an older LLVM has no models of Neoverse"
)


@pytest.fixture
def instruction(tmp_path):
    def decode(text):
        listing = read_listing(f"add x9, x9, #1\n{text}\n".encode(), "in.s", tmp_path)
        (_, one) = listing.functions[0].instructions
        one.scalable_bits = 256
        return one

    return decode


@pytest.mark.parametrize(
    ("text", "flops", "bits", "is_packed"),
    [
        ("fmadd s0, s1, s2, s3", 2, 32, False),
        ("fmls v0.2d, v1.2d, v2.d[1]", 4, 128, True),
        ("fmla d0, d1, v2.d[1]", 2, 64, False),
        ("fadd v0.2s, v1.2s, v2.2s", 2, 64, True),
        ("fdiv v0.8h, v1.8h, v2.8h", 8, 128, True),
        ("faddp d0, v1.2d", 1, 128, True),
        ("fnmsb z0.s, p0/m, z1.s, z2.s", 16, 256, True),
        ("fmul z0.d, z1.d, z2.d[1]", 4, 256, True),
        ("fsub z0.d, p0/m, z0.d, #1.0", 4, 256, True),
        ("faddv d0, p0, z1.d", 3, 256, True),
        ("fadda d0, p0, d0, z1.d", 4, 256, True),
        ("mla v0.4s, v1.4s, v2.4s", 0, 128, True),
        ("dup v0.2d, v1.d[0]", 0, 64, False),
        ("mov z0.s, w1", 0, 32, False),
        ("ld1r {v0.4s}, [x0]", 0, 32, False),
        ("ld1rqd {z0.d}, p0/z, [x0]", 0, 128, True),
        ("ldr q0, [x0]", 0, 128, True),
        ("whilelo p0.d, x0, x1", 0, 0, False),
    ],
)
def test_the_work_of_an_instruction(instruction, text, flops, bits, is_packed):
    one = instruction(text)
    assert (one.flops, one.bits, one.is_packed) == (flops, bits, is_packed)


@pytest.mark.parametrize(
    ("text", "offsets", "loads", "stores"),
    [
        ("ldrsb x0, [x1, #3]", [3], [1], []),
        ("ldpsw x0, x1, [x2, #-8]!", [-8, -4], [4, 4], []),
        ("stp q0, q1, [x0], #32", [0, 16], [], [16, 16]),
        ("str wzr, [x0, w1, sxtw #2]", [0], [], [4]),
        ("sturh w0, [x1, #-1]", [-1], [], [2]),
        ("ld3 {v0.2d - v2.2d}, [x0], x1", [0, 16, 32], [16] * 3, []),
        ("ld2r {v0.4s, v1.4s}, [x0]", [0, 4], [4, 4], []),
        ("st1 {v0.s}[3], [x0]", [0], [], [4]),
        ("ld1sw {z0.d}, p0/z, [x0, #2, mul vl]", [32], [16], []),
        ("ld3d {z0.d - z2.d}, p0/z, [x0, #3, mul vl]", [96, 128, 160], [32] * 3, []),
        ("ld1rw {z0.s}, p0/z, [x0, #4]", [4], [4], []),
        ("st1d {z0.d}, p1, [x0, z1.d, lsl #3]", [0], [], [32]),
        ("str z0, [sp, #1, mul vl]", [32], [], [32]),
        ("ldr p1, [sp]", [0], [4], []),
        ("ldaddal w0, w1, [x2]", [0], [4], [4]),
        ("stlxr w0, x1, [x2]", [0], [], [8]),
        ("prfm pldl1keep, [x0, #64]", [], [], []),
    ],
)
def test_what_an_instruction_moves(instruction, text, offsets, loads, stores):
    one = instruction(text)
    assert ([used.offset for used in one.memory], one.loads, one.stores) == (offsets, loads, stores)


@pytest.mark.parametrize(
    ("text", "reads", "writes"),
    [
        ("subs w0, w1, w2", "x1 x2", "flags x0"),
        ("cmp x0, x1", "x0 x1", "flags"),
        ("csinc x0, x1, xzr, lt", "flags x1", "x0"),
        ("movk x0, #1, lsl #16", "x0", "x0"),
        ("fmla v0.2d, v1.2d, v2.2d", "v0 v1 v2", "v0"),
        ("fmul d0, d1, d2", "v1 v2", "v0"),
        ("mov v0.d[1], v1.d[0]", "v0 v1", "v0"),
        ("bsl v0.16b, v1.16b, v2.16b", "v0 v1 v2", "v0"),
        ("zip2 v0.2d, v1.2d, v2.2d", "v1 v2", "v0"),
        ("trn2 v0.2d, v1.2d, v2.2d", "v1 v2", "v0"),
        ("fcvtn2 v0.4s, v1.2d", "v0 v1", "v0"),
        ("fsqrt z0.d, p1/m, z2.d", "p1 v0 v2", "v0"),
        ("movprfx z0.d, p1/z, z2.d\n", "p1 v2", "v0"),
        ("incw x3", "x3", "x3"),
        ("cmpgt p0.s, p1/z, z0.s, #0", "p1 v0", "flags p0"),
        ("ldp x0, x1, [x0]", "x0", "x0 x1"),
        ("ld1 {v0.d}[1], [x1], x2", "v0 x1 x2", "v0 x1"),
        ("ld1d {z0.d}, p2/z, [z1.d]", "p2 v1", "v0"),
        ("str d0, [x1, #8]!", "v0 x1", "x1"),
    ],
)
def test_the_registers_of_an_instruction(instruction, text, reads, writes):
    one = instruction(text)
    assert (sorted(one.reads), sorted(one.writes)) == (reads.split(), writes.split())


@pytest.mark.parametrize("llvm", ["", pytest.param("llvm-mca-14", marks=pytest.mark.slow)])
def test_a_loop_that_advances_its_pointers(loops_in, monkeypatch, llvm):
    if llvm:
        monkeypatch.setenv("HOTLOOP_LLVM_MCA", shutil.which(llvm) or pytest.skip(f"no {llvm}"))
    (loop,) = loops_in(AXPY, cpu="neoverse-n1")
    assert [loop[name] for name in FIGURES] == [6, 2, 16, 8]
    assert [one["stride_bytes"] for one in loop["stream_details"]] == [8, 8]
    assert loop["bounds"]["dependency_chain"] == 1  # a pointer does not wait for its load
    assert 1.5 <= loop["cycles"] < 3
    assert loop["listing"][-1]["text"] == "b.ne 0x8"


@needs_models
@pytest.mark.parametrize(("cpu", "size"), [("neoverse-v2", 16), ("neoverse-v1", 32), ("a64fx", 64)])
def test_sve_has_the_processors_length(loops_in, cpu, size):
    (loop,) = loops_in(SVE_AXPY, cpu=cpu)
    assert [loop[name] for name in FIGURES] == [7, size // 4, 2 * size, size]
    assert (loop["vector_bits"], loop["vectorization_ratio"]["all"]) == (8 * size, 100)
    assert [(x["kind"], x["stride_bytes"]) for x in loop["stream_details"]] == [
        ("stride_1", size)
    ] * 2
    assert f"count as {8 * size} bits" in loop["notes"][0]


@needs_models
@pytest.mark.parametrize("cpu", ["neoverse-n1", "neoverse-v1", "neoverse-v2"])
@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("fmla v0.2d, v1.2d, v2.2d", 2),  # the addend is needed late
        ("fmadd d0, d1, d2, d0", 2),
        ("fmadd d0, d0, d1, d2", 4),
        ("fmla v0.2d, v0.2d, v2.2d", 4),
        ("ldr x0, [x0]", 4),
        ("ldr d0, [sp, 8]; fadd d0, d0, d1; str d0, [sp, 8]", 7),
    ],
)
def test_chains(loops_in, cpu, body, cycles):
    (loop,) = loops_in(body, cpu=cpu)
    assert (loop["bottleneck"], loop["cycles"]) == ("dependency_chain", cycles)


@needs_models
@pytest.mark.parametrize("body", ["sdot v0.4s, v1.16b, v2.16b", "madd x0, x1, x2, x0"])
def test_integers_accumulate_as_fast_as_in_llvms_model(loops_in, body):
    (loop,) = loops_in(body, cpu="neoverse-v2")
    assert loop["cycles"] == loop["llvm_mca_cycles"] == 1


def test_a_step_that_was_counted_before_the_loop(loops_in):
    listing = "cntd x4, all, mul 1\n" + SVE_AXPY.replace("incd x3", "add x3, x3, x4")
    (loop,) = loops_in(listing, cpu="a64fx")
    assert [one["stride_bytes"] for one in loop["stream_details"]] == [64, 64]
    (loop,) = loops_in(listing.replace("\n", "\nldr x4, [x5]\n", 1), cpu="a64fx")
    assert loop["streams"]["stride_n"] == 2


def test_spills_that_go_through_another_register(loops_in):
    body = "addvl x5, sp, #2; ldr z0, [x5]; add x6, sp, #256; str z0, [x6, #1, mul vl]"
    (loop,) = loops_in(body, cpu="a64fx")
    assert (loop["spill_loads"], loop["spill_stores"], loop["stream_details"]) == (1, 1, [])


@pytest.mark.parametrize("form", ["-S", "-d", "-dr", "-d --no-show-raw-insn"])
@pytest.mark.parametrize(
    ("prefix", "cpu"), [("aarch64-linux-gnu-", "neoverse-n1"), ("", "skylake-avx512")]
)
def test_global_arrays_stay_apart(compiled, loops_in, prefix, cpu, form):
    source = """static double a[99] = {1}, b[99] = {2}; double c[99];
        void f() { for (long i = 1; i < 99; ++i) a[i] = b[i - 1] / c[i]; }"""
    path, _ = compiled(source, "-O0", "-S" if form == "-S" else "-c", compiler=f"{prefix}g++")
    command = [f"{prefix}objdump", *form.split(), path]
    listing = path.read_text() if form == "-S" else subprocess.check_output(command, text=True)
    (loop,) = loops_in(listing, cpu=cpu)
    assert loop["bounds"]["dependency_chain"] < 10


@needs_models
def test_streams_and_spills(loops_in):
    body = """
        ldp q0, q1, [x0, #-16]; ldr q2, [x0, #16]; add x0, x0, #48
        ldr d3, [x1, x2, lsl #3]; add x2, x2, x3
        ldrsw x5, [x4], #4; ldr d4, [x6, x5, lsl #3]
        ld1d z5.d, p0/z, [x7, z6.d, lsl #3]
        stp d3, d4, [sp, #16]; ldr x8, [x9, #8]
    """
    (loop,) = loops_in(body, cpu="neoverse-v1")
    kinds = [one["kind"] for one in loop["stream_details"]]
    assert kinds == ["stride_1", "stride_n", "stride_1", "indirect", "indirect", "stride_0"]
    assert (loop["spill_loads"], loop["spill_stores"]) == (0, 2)


def test_the_command_chooses_a_processor_and_refuses_a_wrong_one(hotloop, tmp_path):
    (tmp_path / "in.s").write_text(SVE_AXPY)
    done = hotloop("loops", "in.s", "--json", "--timeline")
    analysis = json.loads(done.stdout)
    assert analysis["cpu"] in ("neoverse-v2", "a64fx") or Simulator().architecture.name == "AArch64"
    assert "fmla" in analysis["loops"][0]["timeline"]
    for cpu, message in (("neoverse-n1", "cannot run 'ld1d"), ("znver3", "name of an AArch64 one")):
        done = hotloop("loops", "in.s", "--cpu", cpu)
        assert done.returncode == 2 and message in done.stderr


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ("add x0, x0, #1\nfrobnicate x0, x1\n", "in.s:2: cannot read 'frobnicate x0, x1'"),
        ("add x0, x0, #1\n.inst 0xffffffff\n", "cannot read 'unknown #0xffffffff'"),
        ("subs x0, x0, #1\nb.ne .L3\nret\n", "has no whole loop: it jumps to .L3"),
        ("adrp x8, l@PAGE\nldr d0, [x8, l@PAGEOFF]\n", "Apple's syntax"),
        ("#ifdef A\nadd x0, x0, #1\n#else\nadd x0, x0, #2\n#endif\n", "for the preprocessor"),
        ("vldr d0, [r0]\nvadd.f64 d0, d0, d1\n", "32-bit code"),
    ],
)
def test_refusals(hotloop, tmp_path, listing, message):
    (tmp_path / "in.s").write_text(listing)
    done = hotloop("loops", "in.s", "--cpu", "neoverse-n1")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_openmp_region_of_a_linked_file(compiled, loops_json):
    source = """void f(double* x, long n) {
        #pragma omp parallel for
        for (long i = 0; i < n; ++i) x[i] *= 3; }"""
    flags = ("-O3", "-fopenmp", "-shared", "-fPIC", "-g1")
    binary, _ = compiled(source, *flags, compiler="aarch64-linux-gnu-g++")
    (loop,) = loops_json(binary, "--function", "f", "--cpu", "neoverse-n1")["loops"]
    assert (loop["flops"], loop["vector_bits"], loop["source"]) == (2, 128, "code.cpp:3")


def test_no_command_needs_the_decoder_of_x86_until_it_reads_such_code(tmp_path):
    """It has no wheel for Arm."""
    (tmp_path / "arm.s").write_text(AXPY)
    (tmp_path / "x86.s").write_text("inc %eax")
    program = f"""
import sys
sys.path[:0], sys.modules["iced_x86"] = {sys.path!r}, None
import hotloop_tools.bisect.command, hotloop_tools.report.command, hotloop_tools.study.command
from hotloop_tools.support.launch import launch
assert launch(["loops", "arm.s", "--cpu", "neoverse-n1"]) == 0
launch(["loops", "x86.s"])
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert "6 instructions" in done.stdout
    assert "needs the Python package iced-x86" in done.stderr


def test_the_assembly_that_a_study_keeps_has_its_labels(compiled):
    source = "void f(double* x, long n) { for (long i = 0; i < n; ++i) x[i] *= 3; }"
    library, _ = compiled(source, "-O2", "-shared", "-nostdlib", compiler="aarch64-linux-gnu-g++")
    tools = SimpleNamespace(
        tool=lambda name, _: f"aarch64-linux-gnu-{name}",
        environment=os.environ,
        folder=library.parent,
    )
    assert write_assembly(tools, library, [library], 60) is None
    kept = library.with_suffix(".s").read_text()
    target = re.search(r"b\.ne\s+(\w+)$", kept, re.M)[1]
    assert f"\n{target}:\n" in kept
