import pytest

TRIAD = """
top:    vmovupd (%rsi,%rax,8),%ymm0
        vfmadd213pd (%rdx,%rax,8),%ymm1,%ymm0
        vmovupd %ymm0,(%rdi,%rax,8)
        add $4,%rax
        cmp %rax,%rcx
        jne top
"""


def test_counts_of_a_triad(loops_in):
    (loop,) = loops_in(TRIAD)
    keys = "instructions loads stores bytes_loaded bytes_stored flops vector_bits spills".split()
    assert [loop[key] for key in keys] == [6, 2, 1, 64, 32, 8, 256, 0]
    assert (loop["vectorization_ratio"]["all"], loop["vector_efficiency"]["all"]) == (100, 50)
    assert loop["vectorization_ratio"]["mul"] is None
    assert loop["speedup_if"]["fully_vectorized"] == 2
    assert loop["listing"][1]["notes"] == ["256-bit", "fma", "load", "stream 2"]


@pytest.mark.parametrize(
    ("text", "loaded", "stored", "flops", "ratio", "efficiency"),
    [
        ("addss (%rax),%xmm0", 4, 0, 1, 0, 6.25),
        ("vsqrtps %ymm1,%ymm0", 0, 0, 8, 100, 50),
        ("vfmadd231pd (%rax){1to8},%zmm1,%zmm2", 8, 0, 16, 100, 100),
        ("vbroadcastsd (%rax),%ymm0", 8, 0, 0, 0, 12.5),
        ("vmovsd %xmm1,%xmm2,%xmm3", 0, 0, 0, 0, 12.5),
        ("vgatherdpd %ymm2,(%rax,%xmm1,8),%ymm0", 32, 0, 0, 100, 50),
        ("vgatherqps %xmm2,(%rax,%ymm1,4),%xmm0", 16, 0, 0, 100, 25),
        ("vextractf128 $1,%ymm0,(%rax)", 0, 16, 0, 100, 25),
        ("vpmulld %ymm0,%ymm1,%ymm2", 0, 0, 0, 100, 50),
        ("fmull (%rax)", 8, 0, 1, 0, 12.5),
        ("addl $1,(%rax)", 4, 4, 0, None, None),
        ("lea 8(%rax),%rbx; prefetcht0 (%rax); nopw 0(%rax,%rax)", 0, 0, 0, None, None),
    ],
)
def test_single_instructions(loops_in, text, loaded, stored, flops, ratio, efficiency):
    (loop,) = loops_in(text)
    assert (loop["bytes_loaded"], loop["bytes_stored"], loop["flops"]) == (loaded, stored, flops)
    assert loop["vectorization_ratio"]["all"] == ratio
    assert loop["vector_efficiency"]["all"] == efficiency


@pytest.mark.parametrize(
    ("text", "streams"),
    [
        ("addsd (%rax),%xmm0; addsd 8(%rax),%xmm0; add $16,%rax", [("stride_1", 16)]),
        ("addsd (%rax),%xmm0; sub $8,%rax; addsd (%rax),%xmm0; sub $8,%rax", [("stride_1", -16)]),
        ("addsd (%rax),%xmm0; add $16,%rax", [("stride_n", 16)]),
        ("addsd (%rax),%xmm0; add %rsi,%rax", [("stride_n", None)]),
        ("addsd (%rax),%xmm0; addsd 8(%rip),%xmm0", [("stride_0", 0)] * 2),
        ("addsd a(,%rax,8),%xmm0; addsd b(,%rax,8),%xmm0; inc %rax", [("stride_1", 8)] * 2),
        ("mov (%rax),%rax", [("indirect", None)]),
        ("addsd (%rdi,%rax,8),%xmm0; shr %rax", [("unknown", None)]),
        ("mov %rcx,%rax; imul %rsi,%rax; addsd (%rdi,%rax),%xmm0; inc %rcx", [("stride_n", None)]),
        (
            "mov -4(%rbp),%eax; cltq; shl $3,%rax; add -16(%rbp),%rax; addsd (%rax),%xmm0;"
            "addl $1,-4(%rbp)",
            [("stride_1", 8)],
        ),
    ],
)
def test_streams(loops_in, text, streams):
    (loop,) = loops_in(text)
    assert [(one["kind"], one["stride_bytes"]) for one in loop["stream_details"]] == streams


def test_spills_are_not_arrays_on_the_stack_nor_pointers_in_rbp(loops_in):
    (loop,) = loops_in(
        "vmovapd %ymm0,32(%rsp); vaddpd 64(%rsp),%ymm1,%ymm1; mov 8(%rsp),%rdx;"
        "addsd (%rsp,%rax,8),%xmm2; addsd (%rbp),%xmm2; add $8,%rbp; inc %rax"
    )
    assert (loop["spills"], loop["spill_loads"], loop["spill_stores"]) == (3, 2, 1)
    assert loop["streams"]["stride_1"] == 2


def fmas(count):
    return ";".join(f"vfmadd231pd %zmm30,%zmm31,%zmm{i}" for i in range(count))


@pytest.mark.parametrize(
    ("text", "cpu", "cycles", "bottleneck"),
    [
        ("vaddsd (%rax),%xmm0,%xmm0; add $8,%rax", "skylake-avx512", 4, "dependency_chain"),
        (fmas(4), "skylake-avx512", 4, "dependency_chain"),
        (fmas(24), "skylake-avx512", 12, "ports"),
        ("vdivpd %zmm1,%zmm2,%zmm0", "sapphirerapids", 16, "divider"),
        ("vdivps %ymm1,%ymm2,%ymm0; vsqrtsd %xmm1,%xmm1,%xmm3", "sapphirerapids", 11, "divider"),
        ("vdivps %ymm1,%ymm2,%ymm0", "znver3", 3.5, "divider"),
        ("nop;" * 12, "broadwell", 3, "front_end"),
    ],
)
def test_cycles_and_bottleneck(loops_in, text, cpu, cycles, bottleneck):
    (loop,) = loops_in(text, cpu=cpu)
    assert loop["bottleneck"] == bottleneck
    assert loop["bounds"][bottleneck] == pytest.approx(cycles, abs=0.05)
    assert loop["cycles"] >= cycles - 0.05


def test_a_chain_leaves_out_its_loads_and_ends_at_a_zero_idiom(loops_in):
    chain = "vmulsd (%rax),%xmm0,%xmm1; vmovsd 8(%rax),%xmm2; vaddsd %xmm2,%xmm1,%xmm0"
    (loop,) = loops_in(chain)
    assert loop["bounds"]["dependency_chain"] == 4 + 4
    assert ["chain" in line["notes"] for line in loop["listing"]] == [True, False, True]
    (loop,) = loops_in(f"vxorpd %xmm0,%xmm0,%xmm0; {chain}")
    assert loop["bounds"]["dependency_chain"] == 0


def test_the_units_of_a_port_have_printable_names(loops_in):
    (loop,) = loops_in(TRIAD, cpu="znver3")
    assert {"Zn3Load.0", "Zn3Load.2"} <= set(loop["port_pressure"])
