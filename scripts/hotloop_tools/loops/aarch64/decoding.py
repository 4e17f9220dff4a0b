"""Machine code as instructions, by llvm-mc, which any host with llvm-mca has."""

import re
import struct

from hotloop_tools.loops.aarch64.instructions import ArmInstruction
from hotloop_tools.loops.instructions import Instruction, Relocations
from hotloop_tools.loops.llvm import find_mc
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support.errors import Refusal

# LLVM 14 does not know `all`.
_EXTENSIONS = "all v9.3a sve2 sve2-bitperm fullfp16 fp16fml crypto sha3 sm4 f32mm f64mm mte rand"
_texts: dict[int, str] = {}  # by word, whose text does not depend on its address


def llvm_mc(*options: str) -> list[str]:
    extensions = ",".join(f"+{name}" for name in _EXTENSIONS.split())
    return [find_mc(), "-triple=aarch64-linux-gnu", f"-mattr={extensions}", *options]


def _words(code: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("<I", code[: len(code) // 4 * 4])]


def read_ahead(code: bytes) -> None:
    if not (new := [word for word in dict.fromkeys(_words(code)) if word not in _texts]):
        return
    lines = (" ".join(map(hex, word.to_bytes(4, "little"))) for word in new)
    done = run_tool(llvm_mc("--disassemble"), "\n".join(lines))
    invalid = set(map(int, re.findall(r"<stdin>:(\d+):\d+: warning: invalid instr", done.stderr)))
    valid = [word for line, word in enumerate(new, 1) if line not in invalid]
    texts = re.findall(r"(?m)^\s*([a-z].*?)\s*(?://.*)?$", done.stdout)
    if len(texts) != len(valid):
        raise Refusal(f"llvm-mc could not disassemble the code: {complaint(done)}")
    # Constants may lie among the code. Should a loop hold such a word, the model refuses it.
    _texts.update({word: f"unknown #{word:#x}" for word in new})
    _texts.update({word: " ".join(text.split()) for word, text in zip(valid, texts, strict=True)})


def decode(code: bytes, address: int, where: str, relocations: Relocations) -> list[Instruction]:
    if len(code) % 4:
        raise Refusal(f"{where}: its {len(code)} bytes are not whole AArch64 instructions")
    read_ahead(code)
    instructions: list[Instruction] = []
    pages: dict[object, int] = {}  # what adrp has left in registers
    counts: dict[object, ArmInstruction] = {}
    for at, word in zip(range(0, len(code), 4), _words(code), strict=True):
        one = ArmInstruction(address + at, code[at : at + 4], _texts[word])
        one.symbol, one.addend = relocations.get(one.address, ("", 0))
        one.follow_pages(pages)
        one.follow_counts(counts)
        instructions.append(one)
    return instructions
