"""Listings as people paste and type them, and files that are not listings."""

import argparse
import json
import random

import pytest

from hotloop_tools.loops import command, tracee
from hotloop_tools.loops.listing import read_listing
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.subjects import find_in_file
from hotloop_tools.support.errors import Refusal

ATT = "addsd (%rdi),%xmm0\nadd $8,%rdi\ndec %esi\n"
INTEL = "addsd xmm0, QWORD PTR [rdi]\nadd rdi, 8\ndec esi\n"
ROWS = ["addsd  (%rdi),%xmm0", "add    $0x8,%rdi", "dec    %esi"]
BYTES = ["f2 0f 58 07", "48 83 c7 08", "ff ce", "75 f4"]


def rows(form, last):
    columns = zip((0, 4, 8, 10), BYTES, [*ROWS, last], strict=True)
    return "".join(
        form.format(a=0x1A0 + at, at=at, b=code, t=text) + "\n" for at, code, text in columns
    )


SUMS = {
    "intel": f"sum:\n.L3:\n{INTEL}jne .L3\nret\n",
    "both syntaxes": f"sum:\nxor %eax,%eax\n.intel_syntax noprefix\n.L3:\n{INTEL}jne .L3\nret\n",
    "quoted names": f'"ns::sum(double*, int)":\n.L3:\n{INTEL}jne .L3\njmp "ns::end(int)"\n',
    "constants": f'.LC1:\n.quad -1\nsum:\n.L3:\n{ATT}jne .L3\ncall abort\n.LC0:\n.string "a;#"\n',
    "comments with any bytes": f"sum: # \0\n.L3: /* a\n b; */\n{ATT}jne .L3 // c\nret\n.addrsig\n",
    "macros": ".equ STEP, 8\n.macro function name\n.globl \\name\n\\name:\n.endm\nfunction sum\n"
    "1: .rept 1\naddsd (%rdi),%xmm0\n.endr\nadd $STEP,%rdi\n.byte 0xff,0xce\njne 1b\nret\n",
    "plain labels": f"sum: jmp test\nbody: {ATT}test: jne body\nret\n",
    "mach-o": f".section __TEXT,__text,regular\n.build_version macos, 13, 0\n.globl sum\nsum:\n"
    f"LBB0_1: ## loop\n{ATT}jne LBB0_1\nretq\n.subsections_via_symbols\n",
    "rows alone": rows("{a:4x}:\t{b:21}\t{t}", "jne    1a0 <sum>"),
    "rows without tabs": rows("{a:4x}: {b}   {t}", "jne    1a0 <sum>"),
    "rows without bytes": rows("{a:4x}: {t}", "jne    1a0 <sum>"),
    "source like a row": "01a0 <sum>:\n  add: x++;\n" + rows("{a:4x}:\t{t}", "jne    1a0 <sum>"),
    "fortran among rows": "01a0 <sum>:\n   10 continue\n" + rows("\t{b:21}\t{t}", "jne    <sum>"),
    "an alias": f".globl sum, total\nsum:\n.L3:\n{ATT}jne .L3\nret\n.set total, sum\n",
    "an odd section": f'.section .dynamics,"ax"\nsum:\n.L3:\n{ATT}jne .L3\nret\n',
    "gdb": "Dump of assembler code for function sum(double*, int):\n"
    + rows("   {a:#018x} <+{at}>:\t{t}", "jne    0x1a0 <sum(double*, int)>").replace("  ", "=>", 1)
    + "End of assembler dump.\n",
}


@pytest.mark.parametrize("name", SUMS)
def test_one_loop_in_many_forms(tmp_path, name):
    (tmp_path / "in").write_text(SUMS[name])
    function = None if name.startswith("rows") else "sum"
    (loop,) = find_in_file(str(tmp_path / "in"), function, tmp_path).loops
    assert len(find_in_file(str(tmp_path / "in"), None, tmp_path).loops) == 1
    assert b"".join(one.code for one in loop.instructions).hex(" ") == " ".join(BYTES)


@pytest.mark.parametrize(
    ("text", "symbol"),
    [
        ("mov edi, OFFSET FLAT:std::cout", "std::cout"),
        ("mov QWORD PTR [rdi], OFFSET FLAT:vtable for A<int, 2>+16", "vtable for A<int, 2>"),
        ("movzx eax, BYTE PTR guard variable for f(int)::x[rip]", "guard variable for f(int)::x"),
        ("lea rax, [rip + (anonymous namespace)::t+8]", "(anonymous namespace)::t"),
        ("addsd xmm0, qword ptr [8*rax + ns::table]", "ns::table"),
        ("addsd xmm0, qword ptr [rip + dx]", "dx"),
        ("addsd xmm0, qword ptr [8*rax + dx+8]", "dx"),
        ("addsd xmm0, QWORD PTR DX[0+rax*8]", "DX"),
        ("mov edi, OFFSET FLAT:offset", "offset"),
        ("mov edi, offset mod", "mod"),
        (".intel_syntax noprefix; call mod", "mod"),
        ("addsd xmm0, qword ptr[rip + x]", "x"),
        ("addsd ns::table+8(,%rax,8), %xmm0", "ns::table"),
        ("leaq f(double*) [clone ._omp_fn.0](%rip), %rdi", "f(double*)._omp_fn.0"),
        ("call operator new[](unsigned long)@PLT", "operator new[](unsigned long)"),
        ("call A::operator<<(int)", "A::operator<<(int)"),
        ("call A::operator->() const", "A::operator->() const"),
        ("call f()::{lambda(int)#1}::operator()(int) # x", "f()::{lambda(int)#1}::operator()(int)"),
        ("call name[abi:cxx11](void (*)(int))", "name[abi:cxx11](void (*)(int))"),
    ],
)
def test_names_among_operands(tmp_path, text, symbol):
    (function,) = read_listing(text.encode(), "in", tmp_path).functions
    assert [one.symbol for one in function.instructions] == [symbol]


def test_a_gather_in_llvms_intel_syntax(loops_in):
    (loop,) = loops_in("vgatherdpd zmm1 {k1}, zmmword ptr [rsi + 8*ymm0]\nadd rsi, 8")
    assert loop["bytes_loaded"] == 64


def test_an_absolute_address_is_no_stream_number(loops_in):
    (loop,) = loops_in("0000 <f>:\n   0:\taddsd xmm0, qword ptr [4096]\n   9:\tlea rcx, [0]\n")
    assert loop["bytes_loaded"] == 8


def test_arrays_that_await_the_linker_stay_apart_without_bytes(loops_in):
    text = "<f>:\n 0: movsd 0x0(%rax),%xmm0\n 8: movsd %xmm0,0x0(%rax)\n 10: add $0x8,%rax\n"
    (loop,) = loops_in(text)
    assert loop["streams"]["stride_1"] == 2


def test_a_disassembly_keeps_its_addresses(analysis_of, tmp_path):
    (tmp_path / "in").write_text(SUMS["gdb"])
    (loop,) = analysis_of(tmp_path / "in", "0x1a0")["loops"]
    assert (loop["function"], loop["address"]) == ("sum", "0x1a0")
    assert (loop["listing"][-1]["address"], loop["listing"][-1]["text"]) == ("0x1aa", "jne 0x1a0")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sum.c", "int f;", "sum.c is source code; compile it"),
        ("sum.F90", "end", "sum.F90 is source code"),
        ("sum.ll", "; ModuleID", "sum.ll is LLVM IR"),
        ("sum.opt.yaml", "--- !Passed", "sum.opt.yaml is a record of optimizations"),
        ("in", "define void @f() {\n ret void\n}", "in is LLVM IR"),
        ("in", "f:\n\tfld fa5,0(a1)\n", "in is RISC-V code; only x86-64 and AArch64"),
        ("in", "a.o:     file format elf32-i386\n" + SUMS["rows alone"], "only x86-64"),
        ("in", "f:\n\tpushl %ebp\n", "in is 32-bit code"),
        ("in", "   0:\t40 40 90 90\tinc %eax\n", "in:1: .* not one x86-64 instruction"),
        ("in", SUMS["rows alone"] + "  addsd %xmm1,%xmm0", "in:5: .* not in the form of the other"),
        ("in", f".section .rodata\nsum:\n{ATT}", r"in:3: .* a \.text is missing"),
        ("in", "<f>:\n\tdec    %esi\n\tjne    <f+0x1>\n", "in:3: .* without addresses or bytes"),
        ("in", "f:\n dec esi\n jne 1100 <f>\n ret\n", "in:3: .* in Compiler Explorer show"),
        ("in", "1aa: 75 f4 jne 1a0 <f+0x10>\n1ac: c3 ret", "jumps to 0x1a0, which it"),
        ("in", f"{ATT}jne .L3\nret\n", r"has no whole loop: it jumps to \.L3"),
    ],
)
def test_what_is_refused(tmp_path, monkeypatch, name, text, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text)
    with pytest.raises(Refusal, match=message):
        find_in_file(name, None, tmp_path)


def test_damaged_listings_are_read_or_refused(tmp_path):
    generator, refused = random.Random(1), 0
    for _ in range(200):
        text = list(generator.choice(list(SUMS.values())))
        for _ in range(2):
            text[generator.randrange(len(text))] = generator.choice(["", *'\n\t ,:;#"<>()[].0f'])
        (tmp_path / "in").write_text("".join(text))
        try:
            find_in_file(str(tmp_path / "in"), None, tmp_path)
        except Refusal:
            refused += 1
    assert 0 < refused < 200


LINES = '.file 1 "k.c"\n.loc 1 5\n'
REMARK = "k.c:5:3: \x1b[1mremark: \x1b[0mloop not vectorized\r\n"


@pytest.mark.parametrize(
    ("lines", "name", "remarks", "message"),
    [
        (LINES, "r.txt", REMARK, None),
        (LINES, "r.opt.yaml", "--- !Missed\nPass: loop-vectorize\n", "r.opt.yaml is a record of"),
        (LINES, "r.txt", "", "r.txt has no remark on vectorization"),
        (LINES, "r.txt", REMARK.replace("k.c", "j.c"), "they are of j.c, which is not the source"),
        ("", "r.txt", REMARK, "no line table fits these loops"),
    ],
)
def test_remarks_are_shown_or_the_status_is_2(hotloop, tmp_path, lines, name, remarks, message):
    (tmp_path / "in.s").write_text(lines + ATT)
    (tmp_path / name).write_text(remarks)
    done = hotloop("loops", "in.s", "--cpu=skylake", "--remarks", name)
    assert done.returncode == (2 if message else 0)
    assert message in done.stderr if message else "k.c:5: loop not vectorized" in done.stdout


@pytest.mark.parametrize(
    ("text", "cpu"),
    [
        ("vaddpd %zmm0,%zmm1,%zmm2", "skylake"),
        ("vaddpd %xmm20,%xmm1,%xmm2", "alderlake"),
        ("vfmadd231pd %ymm0,%ymm1,%ymm2", "ivybridge"),
        ("vaddsd %xmm0,%xmm1,%xmm2", "nehalem"),
    ],
)
def test_code_that_the_chosen_processor_cannot_run(loops_in, text, cpu):
    with pytest.raises(Refusal, match=f"{cpu} cannot run '{text}'"):
        loops_in(text, cpu=cpu)


def status_of(words):
    parser = argparse.ArgumentParser()
    command.declare(parser)
    return command.run(parser.parse_args(words))


def test_code_that_this_processor_cannot_run(tmp_path, monkeypatch, capsys):
    def on_zen_3(*arguments):
        simulator = Simulator(*arguments)
        simulator.cpu, simulator.core = "znver3", simulator.architecture.core_named("znver3")
        return simulator

    monkeypatch.setattr(command, "Simulator", on_zen_3)
    (tmp_path / "in.s").write_text("vaddpd %zmm0,%zmm1,%zmm2")
    assert status_of([str(tmp_path / "in.s"), "--json"]) == 0
    analysis = json.loads(capsys.readouterr().out)
    assert analysis["cpu"] == "skylake-avx512"
    assert analysis["notes"][0].startswith("znver3 cannot run 'vaddpd")


def test_a_kernel_that_could_not_be_measured(monkeypatch, capsys):
    monkeypatch.setattr(tracee, "_ptrace", lambda *_: -1)
    flags = "--kernel gaussian --variant reference --size 20 --no-remarks --top 1".split()
    assert status_of(flags) == 2
    assert "nothing was measured: ptrace failed" in capsys.readouterr().err
    assert status_of([*flags, "--no-measure"]) == 0
