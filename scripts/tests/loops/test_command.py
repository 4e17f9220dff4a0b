import shutil

import pytest

GNU = """top:
    movslq (%rdi),%rax
    addsd (%rsi,%rax,8),%xmm0
    add $4,%rdi
    dec %ecx
    jne top
"""
MAQAO = """0x401000 MOVSXD (%RDI),%RAX [1]
0x401003 ADDSD (%RSI,%RAX,8),%XMM0 [2]
0x401008 ADD $0x4,%RDI
0x40100c DEC %ECX
0x40100e JNE 401000 <sum+0x10>
"""
OBJDUMP = """sum.o:     file format elf64-x86-64
Disassembly of section .text:
0000000000000000 <sum>:
   0:\t48 63 07             \tmovslq (%rdi),%rax
   3:\tf2 0f 58 04 c6       \taddsd  (%rsi,%rax,8),%xmm0
   8:\t48 83 c7 04          \tadd    $0x4,%rdi
   c:\tff c9                \tdec    %ecx
   e:\t75 f0                \tjne    0 <sum>
"""


@pytest.mark.parametrize(
    "text", [MAQAO, OBJDUMP, "\ufeff" + MAQAO.replace("\n", "\r\n").replace(" ", "\xa0").strip()]
)
def test_every_syntax_gives_the_same_loop(loops_in, text):
    def facts(listing):
        names = dict.fromkeys(["function", "symbol", "address", "listing"])
        return [loop | names for loop in loops_in(listing)]

    assert facts(text) == facts(GNU)
    assert facts(GNU)[0]["bytes_loaded"] == 12


def test_the_terminal_view(hotloop, tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text(MAQAO)
    done = hotloop("loops", "a\x1b[2J.txt", "--cpu", "skylake-avx512", "--timeline")
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    for part in (
        "jne 0x401000",
        "5 instructions, 1 flop, 2 loads (12 B), 0 stores (0 B)",
        "1: stride 1 (4 B); 2: indirect",
        "4.00 cycles per iteration, bound by a dependency chain",
        "Timeline view",
    ):
        assert part in done.stdout


@pytest.mark.parametrize(
    ("listing", "arguments", "message"),
    [
        ("inc %eax\nfrobnicate %eax\n", "in.s", "in.s:2: cannot read 'frobnicate %eax'"),
        ("0x10 INC (%RAX)\n", "in.s", "in.s:1: cannot read '0x10 INC (%RAX)'"),
        ("inc %eax\n.byte 0xff,0xff\n", "in.s", "cannot decode the bytes ff ff at 0x2"),
        ("# nothing\n", "in.s", "in.s has no instructions"),
        ("a\0b", "in.s", "neither an ELF file nor a listing"),
        ("\x7fELF", "in.s", "name one of its functions with --function"),
        ("\x7fELF", "in.s --function f", "not a sound ELF file"),
        ("nop", "in.s --function f", "defines no function 'f'"),
        ("nop", "in.s --cpu pentium9", "no model of the processor 'pentium9'"),
        ("vaddpd %zmm0,%zmm1,%zmm2", "in.s --cpu znver3", "cannot run 'vaddpd %zmm0"),
        ("nop", "in.s --llvm-mca ./absent", "cannot run ./absent"),
        ("nop", "in.s --size 3", "--size goes with --kernel"),
        ("", "absent.s", "cannot read absent.s"),
        ("", "in.s --kernel lu", "give one of"),
        ("", "--kernel lu --cells 6", "lu takes --size, not --cells"),
        ("", "--kernel LU --variant Best --precision F32 --cells 6", "lu takes --size, not"),
    ],
)
def test_refusals(hotloop, tmp_path, listing, arguments, message):
    (tmp_path / "in.s").write_text(listing)
    done = hotloop("loops", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_what_llvm_mca_14_would_drop_is_an_error(hotloop, tmp_path):
    old = shutil.which("llvm-mca-14") or pytest.skip("no llvm-mca-14")
    # AVX-VNNI-INT8's vpdpbssd %xmm2,%xmm1,%xmm0, which is newer than it.
    (tmp_path / "in.s").write_text("inc %eax\n.byte 0xc4,0xe2,0x73,0x50,0xc2\n")
    done = hotloop("loops", "in.s", "--cpu", "znver3", env={"HOTLOOP_LLVM_MCA": old})
    assert done.returncode == 2
    assert "cannot read 'vpdpbssd" in done.stderr
