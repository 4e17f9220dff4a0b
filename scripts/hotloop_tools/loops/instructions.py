"""Decoded instructions, and the classes and counts that MAQAO gives them."""

import re
from dataclasses import dataclass
from functools import cached_property

import iced_x86 as iced
from iced_x86 import FlowControl, MemorySizeExt, OpAccess, OpKind, Register, RegisterExt

from hotloop_tools.support.errors import Refusal

Relocations = dict[int, tuple[str, int]]  # by address: a symbol, and what is added to it

ARITHMETIC_CLASSES = ("add_sub", "mul", "fma", "div_sqrt")
READS = {OpAccess.READ, OpAccess.COND_READ, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}
WRITES = {OpAccess.WRITE, OpAccess.COND_WRITE, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}

_FLOAT = "[sp][hsd]"
_FLOAT_CLASSES = {
    "add_sub": f"v?h?(add|sub|addsub){_FLOAT}|fi?(add|subr?)p?",
    "mul": f"v?mul{_FLOAT}|fi?mulp?",
    "fma": rf"vfn?m(add|sub|addsub|subadd)\d*{_FLOAT}",
    "div_sqrt": rf"v?(div|sqrt|rsqrt\d*|rcp\d*){_FLOAT}|fi?divr?p?|fsqrt",
}
_INTEGER_CLASSES = {
    "add_sub": "v?ph?(add|sub)u?s?[bwdq]",
    "mul": r"v?pmul\w+",
    "fma": r"v?pmadd\w+|vpdp\w+",
}
_ELEMENT_BITS = {"h": 16, "s": 32, "d": 64}


def names_in(enumeration: object) -> dict[int, str]:
    """iced-x86's enumerations are modules of constants."""
    return {value: name.lower() for name, value in vars(enumeration).items() if name.isupper()}


IMMEDIATES = {kind for kind, name in names_in(OpKind).items() if name.startswith("immediate")}
_MNEMONICS = names_in(iced.Mnemonic)
_INFO = iced.InstructionInfoFactory()


def _class_of(mnemonic: str, classes: dict[str, str]) -> str | None:
    return next((name for name, form in classes.items() if re.fullmatch(form, mnemonic)), None)


def format_instruction(raw: iced.Instruction) -> str:
    formatter = iced.Formatter(iced.FormatterSyntax.GAS)
    formatter.uppercase_hex = False
    formatter.branch_leading_zeros = False
    formatter.rip_relative_addresses = True
    return formatter.format(raw)


@dataclass(eq=False)
class Instruction:
    raw: iced.Instruction
    code: bytes
    symbol: str = ""  # in an object file, what the linker has yet to fill in
    addend: int = 0  # how far past that symbol
    lost_bytes: int = 0  # in assembling a disassembly's text, which may hide a placeholder

    @property
    def address(self) -> int:
        return self.raw.ip

    @property
    def end(self) -> int:
        return self.raw.next_ip

    @property
    def mnemonic(self) -> str:
        return _MNEMONICS[self.raw.mnemonic]

    @property
    def is_padding(self) -> bool:
        return self.mnemonic in ("nop", "int3")

    @property
    def is_call(self) -> bool:
        return self.raw.is_call_near or self.raw.is_call_near_indirect

    @property
    def is_conditional(self) -> bool:
        return self.raw.flow_control == FlowControl.CONDITIONAL_BRANCH

    @property
    def is_jump(self) -> bool:
        jumps = (FlowControl.UNCONDITIONAL_BRANCH, FlowControl.INDIRECT_BRANCH)
        return self.is_conditional or self.raw.flow_control in jumps

    @property
    def falls_through(self) -> bool:
        if self.is_jump:
            return self.is_conditional
        return self.raw.flow_control not in (FlowControl.RETURN, FlowControl.EXCEPTION)

    @property
    def target(self) -> int | None:
        """Of a direct jump or call, if it is known."""
        is_direct = self.raw.op0_kind == OpKind.NEAR_BRANCH64
        return self.raw.near_branch_target if is_direct and not self.symbol else None

    @cached_property
    def info(self) -> iced.InstructionInfo:
        return _INFO.info(self.raw)

    def registers(self, accesses: set[iced.OpAccess_]) -> set[iced.Register_]:
        """Each as its full register, so that %eax is %rax and %xmm0 is %zmm0."""
        used = self.info.used_registers()
        return {RegisterExt.full_register(one.register) for one in used if one.access in accesses}

    @cached_property
    def memory(self) -> list[iced.UsedMemory]:
        """Not prefetches or `lea`, which move no data, nor a call's return address."""
        used = self.info.used_memory()
        if self.is_call:
            return [one for one in used if one.access in READS]
        return [one for one in used if one.access in READS | WRITES]

    def size_of(self, access: iced.UsedMemory) -> int:
        size = MemorySizeExt.size(access.memory_size)
        if access.vsib_size:  # a gather or a scatter
            data = max(RegisterExt.size(register) for register in self._vectors)
            return min(data, size * RegisterExt.size(access.index) // access.vsib_size)
        return size

    @property
    def loads(self) -> list[int]:
        """The bytes of each."""
        return [self.size_of(one) for one in self.memory if one.access in READS]

    @property
    def stores(self) -> list[int]:
        return [self.size_of(one) for one in self.memory if one.access in WRITES]

    @cached_property
    def _vectors(self) -> list[iced.Register_]:
        operands = range(self.raw.op_count)
        named = [
            self.raw.op_register(i) for i in operands if self.raw.op_kind(i) == OpKind.REGISTER
        ]
        return [
            one for one in named if RegisterExt.is_vector_register(one) or RegisterExt.is_mm(one)
        ]

    @cached_property
    def is_x87(self) -> bool:
        used = self.info.used_registers()
        return self.mnemonic.startswith("fld") or any(RegisterExt.is_st(u.register) for u in used)

    @property
    def is_simd(self) -> bool:
        """Whether it is floating-point or vector work, which is all that the ratios cover."""
        return bool(self._vectors) or self.is_x87

    @cached_property
    def float_class(self) -> str | None:
        return _class_of(self.mnemonic, _FLOAT_CLASSES)

    @cached_property
    def arithmetic_class(self) -> str | None:
        return self.float_class or _class_of(self.mnemonic, _INTEGER_CLASSES)

    @cached_property
    def bits(self) -> int:
        """Of data that it works on. Spreading one value over a vector is work on one value."""
        if not self._vectors:
            return 64 if self.is_x87 else 0
        whole = 8 * max(RegisterExt.size(register) for register in self._vectors)
        if self.raw.is_broadcast:
            return whole
        if self.raw.is_vsib:
            return 8 * sum(self.loads + self.stores)
        # This is the size of the operand that may be in memory, also where it is a register.
        operand = 8 * MemorySizeExt.size(self.raw.memory_size)
        if operand:
            return operand
        if re.fullmatch(r"v?movs[hsd]", self.mnemonic):
            return _ELEMENT_BITS[self.mnemonic[-1]]
        if re.fullmatch(r"v?p?(broadcast|extr|insr)\w{1,2}|v?mov[dq]", self.mnemonic):
            return 64 if self.mnemonic.endswith(("q", "sd")) else 32
        return whole

    @property
    def is_packed(self) -> bool:
        return (
            self.bits > 64 or bool(self._vectors) and MemorySizeExt.is_packed(self.raw.memory_size)
        )

    @property
    def element_bits(self) -> int:
        """Of floating-point arithmetic."""
        return 64 if self.is_x87 else _ELEMENT_BITS[self.mnemonic[-1]]

    @property
    def lanes(self) -> int:
        """Floating-point operations, with a fused multiply-add as one."""
        return self.bits // self.element_bits if self.float_class else 0

    @property
    def flops(self) -> int:
        return self.lanes * (2 if self.float_class == "fma" else 1)

    @cached_property
    def repeated_source(self) -> iced.Register_ | None:
        """The full register, if its last two operands are the same one and it has no mask."""
        raw, last = self.raw, self.raw.op_count - 1
        if last < 1 or {raw.op_kind(last - 1), raw.op_kind(last)} != {OpKind.REGISTER}:
            return None
        register = raw.op_register(last)
        is_plain = RegisterExt.size(register) >= 4 and not raw.has_op_mask
        is_plain &= not RegisterExt.is_k(raw.op0_register)
        is_repeated = is_plain and raw.op_register(last - 1) == register
        return RegisterExt.full_register(register) if is_repeated else None

    @property
    def awaits_linker(self) -> bool:
        """Only a linker's placeholder spends four bytes on a displacement of 0."""
        raw = self.raw
        if raw.is_ip_rel_memory_operand:
            return raw.ip_rel_memory_address == self.end
        size = raw.memory_displ_size + self.lost_bytes
        return size >= 4 and not raw.memory_displacement and bool(self.memory)

    @property
    def sets_frame_pointer(self) -> bool:
        operands = (self.raw.op0_register, self.raw.op1_register)
        return self.mnemonic == "mov" and operands == (Register.RBP, Register.RSP)


def decode(code: bytes, address: int, where: str, relocations: Relocations) -> list[Instruction]:
    instructions = []
    for raw in iced.Decoder(64, code, ip=address):
        own = code[raw.ip - address : raw.next_ip - address]
        if raw.is_invalid:
            raise Refusal(f"{where}: cannot decode the bytes {own.hex(' ')} at {raw.ip:#x}")
        one = Instruction(raw, own)
        if inside := relocations.keys() & range(raw.ip, raw.next_ip):
            one.symbol, one.addend = relocations[min(inside)]
            if raw.is_ip_rel_memory_operand or raw.op0_kind == OpKind.NEAR_BRANCH64:
                one.addend += raw.next_ip - min(inside)
        instructions.append(one)
    return instructions
