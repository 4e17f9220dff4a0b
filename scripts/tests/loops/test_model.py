"""Predictions where llvm-mca alone is wrong. Figures for Zen 3 were measured on one."""

import random
import shutil

import pytest

from hotloop_tools.loops.mca import Simulator
from hotloop_tools.support.errors import Refusal


@pytest.fixture(autouse=True, params=[None, pytest.param("llvm-mca-14", marks=pytest.mark.slow)])
def every_llvm_mca(request, monkeypatch):
    if request.param:
        path = shutil.which(request.param) or pytest.skip(f"no {request.param}")
        monkeypatch.setenv("HOTLOOP_LLVM_MCA", path)


@pytest.fixture
def models(loops_in):
    """Of several bodies at once, in their order."""

    def run(cpu, *bodies):
        try:
            Simulator(cpu=cpu)
        except Refusal as unknown:
            pytest.skip(str(unknown))
        listing = "".join(f"1: {body}; dec %r15; jne 1b\n" for body in bodies)
        loops = loops_in(f"{listing}ret", cpu=cpu)
        assert len(loops) == len(bodies)
        return sorted(loops, key=lambda loop: int(loop["address"], 16))

    return run


def random_body(generator):
    def vector():
        return f"%ymm{generator.randrange(4)}"

    def integer():
        return generator.choice(["%rax", "%rbx", "%rcx"])

    def memory():
        return f"{32 * generator.randrange(3)}(%rdi{generator.choice(['', ',%rax'])})"

    operations = ["add", "mul", "div", "xor"]
    forms = [
        lambda: f"v{generator.choice(operations)}pd {vector()},{vector()},{vector()}",
        lambda: f"vfmadd231pd {memory()},{vector()},{vector()}",
        lambda: f"vpcmpeqd {vector()},{vector()},{vector()}",
        lambda: f"vmovupd {vector()},{generator.choice([memory, vector])()}",
        lambda: f"vmovupd {memory()},{vector()}",
        lambda: f"{generator.choice(['add', 'imul', 'mov'])} {memory()},{integer()}",
        lambda: f"{generator.choice(['add', 'mov'])} {integer()},{memory()}",
        lambda: f"add $32,{generator.choice(['%rdi', '%rax'])}",
        lambda: "vgatherdpd %ymm1,(%rsi,%xmm0,8),%ymm2",
        lambda: "nop; nop; nop",
    ]
    return "; ".join(generator.choice(forms)() for _ in range(generator.randint(1, 12)))


@pytest.mark.parametrize("cpu", ["znver3", "cascadelake", "sapphirerapids"])
def test_no_prediction_is_under_a_bound(models, cpu):
    generator = random.Random(cpu)
    loops = models(cpu, *(random_body(generator) for _ in range(80)))
    for loop in loops:
        assert loop["cycles"] >= max(loop["bounds"].values())
        assert loop["bounds"][loop["bottleneck"]] >= 0.96 * max(loop["bounds"].values())
        if loop["cycles"] < loop["llvm_mca_cycles"]:
            assert "set aside" in loop["notes"][0]
    assert any(loop["cycles"] > loop["llvm_mca_cycles"] for loop in loops)


def test_recurrences_through_memory(models):
    step = "vaddsd {}(%rdi),%xmm0,%xmm1; vmovsd %xmm1,(%rdi); add ${},%rdi"
    cycles = {
        step.format(0, 0): 12,
        step.format(-8, 8): 12,
        step.format(-16, 8): 6,
        step.format(-40, 8): 2.4,
        step.format(8, -8): 12,
        "vmovsd (%rdi),%xmm1; vaddsd %xmm0,%xmm1,%xmm1; add %rsi,%rdi; vmovsd %xmm1,(%rdi)": 12,
        "vaddpd sum+32(%rip),%ymm0,%ymm1; vmovupd %ymm1,sum+32(%rip)": 13,
        "mov (%rdi),%rax; imul %rax,%rax; mov %rax,(%rdi)": 3,
        "imul (%rdi,%rax),%rax; inc %rax": 8,  # through an address
        # None of these reads what it wrote.
        step.format(0, 8): 1,
        step.format(8, 8): 1,
        "vaddpd sum(%rip),%ymm0,%ymm1; vmovupd %ymm1,sum+32(%rip)": 1,
        "vmovsd %xmm0,(%rdi); vaddsd (%rdi),%xmm0,%xmm1; vmovsd %xmm1,(%rdi)": 1,
    }
    loops = models("znver3", *cycles)
    assert [loop["bounds"]["dependency_chain"] for loop in loops] == list(cycles.values())
    assert (loops[0]["cycles"], loops[0]["bottleneck"]) == (12, "dependency_chain")
    assert ["chain" in line["notes"] for line in loops[0]["listing"][:3]] == [True, True, False]
    assert "through memory" in loops[0]["notes"][0]
    assert loops[-1]["notes"] == []


def test_variables_that_a_disassembly_does_not_name(models):
    two_arrays, unnamed, named = models(
        "znver3",
        "lea 0(%rip),%rsi; vaddsd (%rsi,%rax),%xmm0,%xmm1; .nops 4;"  # 16 bytes to the next
        "lea 0(%rip),%rdi; vmovsd %xmm1,(%rdi,%rax); add $8,%rax",
        *(f"vaddsd {name}(%rip),%xmm0,%xmm1; vmovsd %xmm1,{name}(%rip)" for name in ("0", "sum")),
    )
    assert two_arrays["bounds"]["dependency_chain"] == 1
    assert "objdump -dr" in unnamed["notes"][0]
    assert "objdump -dr" not in str(named["notes"])


@pytest.mark.parametrize("cpu", ["znver3", "skylake", "alderlake"])
def test_idioms_wait_for_nothing(models, cpu):
    slow = "vpmullw %ymm1,%ymm0,%ymm0; vpmullw %ymm1,%ymm0,%ymm0"
    names = ["vpcmpeqd", "vpcmpeqq", "vpcmpgtb", "vpsubusb", "vpxor", "vxorps"]
    idioms = [f"{name} %ymm0,%ymm0,%ymm0; {slow}" for name in names]
    idioms += [
        "pcmpeqb %xmm0,%xmm0" + "; pmullw %xmm1,%xmm0" * 2,
        "xor %eax,%eax; imul %eax,%eax; imul %eax,%eax",
    ]
    real = [f"vpcmpeqd %ymm2,%ymm0,%ymm0; {slow}", f"vsubpd %ymm0,%ymm0,%ymm0; {slow}"]
    (real if cpu != "znver3" else idioms).append(f"vpandn %ymm0,%ymm0,%ymm0; {slow}")
    loops = models(cpu, *idioms, *real)
    assert [loop["cycles"] < 3 for loop in loops] == [True] * len(idioms) + [False] * len(real)
    chains = [min(loop["bounds"]["dependency_chain"], 7) for loop in loops]
    assert chains == [1] * len(idioms) + [7] * len(real)


def test_what_adds_nothing_to_a_chain(models):
    copy, merge = models(
        "skylake",
        "vmovapd %ymm1,%ymm2; vaddpd %ymm0,%ymm2,%ymm1",
        "vmovhpd (%rsi),%xmm1,%xmm1; vaddpd %xmm0,%xmm1,%xmm1",
    )
    assert (copy["cycles"], copy["llvm_mca_cycles"]) == (4, 5)
    assert merge["bounds"]["dependency_chain"] == 1 + 4


GATHER = "vpcmpeqd %ymm1,%ymm1,%ymm1; vxorpd %xmm2,%xmm2,%xmm2; vgatherdp{}"
FOUR, EIGHT = (
    GATHER.format(one) for one in ("d %ymm1,(%rsi,%xmm0,8),%ymm2", "s %ymm1,(%rsi,%ymm0,4),%ymm2")
)


def test_gathers_on_zen_3(models):
    loops = models("znver3", FOUR, f"{FOUR}; {FOUR}", FOUR + "; nop" * 24, EIGHT + "; nop" * 12)
    assert [loop["cycles"] for loop in loops] == pytest.approx([5.1, 10.1, 9, 10.2], rel=0.05)
    assert {loop["bottleneck"] for loop in loops} == {"front_end"}


@pytest.mark.parametrize("cpu", ["znver2", "znver4", "skylake-avx512"])
def test_other_gathers_and_scatters_have_a_note(models, cpu):
    scatter = "kxnorw %k0,%k0,%k1; vscatterdpd %zmm1,(%rsi,%ymm0,8){%k1}"
    for loop in models(cpu, EIGHT, *[scatter] * (cpu != "znver2")):
        assert 4 <= loop["cycles"] < 30
        assert any("gather or scatter" in note for note in loop["notes"])


@pytest.mark.parametrize(
    ("cpu", "addresses"), [("haswell", 6), ("cascadelake", 6), ("icelake-server", 4)]
)
def test_port_7_forms_no_indexed_address(models, cpu, addresses):
    def copies(*targets):
        move = "vmovups (%rsi),%xmm0; vorps 16(%rsi),%xmm0,%xmm0; vmovups %xmm0,({})"
        return "; ".join(move.format(one) for one in targets)

    indexed, plain = "%rdi,%rax", "%rdi"
    loops = models(cpu, *(copies(*[indexed] * n, *[plain] * (4 - n)) for n in (4, 2, 0)))
    wanted = [addresses, (addresses + 4) / 2, 4]
    assert [loop["bounds"]["ports"] for loop in loops] == pytest.approx(wanted, abs=0.4)
    assert loops[0]["cycles"] >= addresses


@pytest.mark.parametrize("cpu", ["arrowlake", "gracemont", "diamondrapids"])
def test_a_model_without_a_divider(models, analysis_of, tmp_path, cpu):
    divide, root = models(cpu, "vdivpd %ymm1,%ymm2,%ymm0", "vsqrtsd %xmm1,%xmm1,%xmm0")
    assert (divide["cycles"], divide["bottleneck"], root["cycles"]) == (4.5, "divider", 6)
    assert "no divider for vdivpd" in divide["notes"][0]
    assert "has been checked" in analysis_of(tmp_path / "listing.s", cpu=cpu)["notes"][-1]


def test_what_llvm_has_no_cost_for(models):
    string, x87 = models("skylake", "rep movsb", "fldl (%rsi); faddp")
    assert "no true cost for movsb" in string["notes"][-1]
    assert "x87" in x87["notes"][0]


def test_the_model_of_another_core(analysis_of, tmp_path):
    (tmp_path / "in.s").write_text("vaddpd %ymm1,%ymm2,%ymm0")
    analysis = analysis_of(tmp_path / "in.s", cpu="sapphirerapids")
    is_borrowed = any(port.startswith("SK") for port in analysis["loops"][0]["port_pressure"])
    assert ["that of another core" in note for note in analysis["notes"]] == [True] * is_borrowed
    assert is_borrowed or not analysis["llvm_mca"].startswith("14")
    assert analysis_of(tmp_path / "in.s", cpu="znver3")["notes"] == []
