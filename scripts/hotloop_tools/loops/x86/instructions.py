"""Decoded instructions, and the classes and counts that MAQAO gives them."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import iced_x86 as iced
from iced_x86 import FlowControl, MemorySizeExt, OpAccess, OpKind, RegisterExt

from hotloop_tools.loops.instructions import (
    FLAGS,
    Flow,
    Instruction,
    Operand,
    Register,
    Relocations,
    ValueOf,
    class_among,
)
from hotloop_tools.loops.sums import Sum, signed
from hotloop_tools.support.errors import Refusal

_READS = {OpAccess.READ, OpAccess.COND_READ, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}
_WRITES = {OpAccess.WRITE, OpAccess.COND_WRITE, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}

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
_FLOWS = {
    FlowControl.CONDITIONAL_BRANCH: Flow.CONDITIONAL,
    FlowControl.UNCONDITIONAL_BRANCH: Flow.JUMP,
    FlowControl.INDIRECT_BRANCH: Flow.INDIRECT_JUMP,
    FlowControl.RETURN: Flow.END,
    FlowControl.EXCEPTION: Flow.END,
}
_STAND_IN_REGISTERS = {
    f"{kind}_or_mem": getattr(iced.Register, register)
    for kind, register in {
        **{"r8": "BL", "r16": "R13W", "r32": "R13D", "r64": "R13"},
        **{"xmm": "XMM13", "ymm": "YMM13", "zmm": "ZMM13"},
    }.items()
}


def names_in(enumeration: object) -> dict[int, str]:
    """iced-x86's enumerations are modules of constants."""
    return {value: name.lower() for name, value in vars(enumeration).items() if name.isupper()}


_IMMEDIATES = {kind for kind, name in names_in(OpKind).items() if name.startswith("immediate")}
_MNEMONICS = names_in(iced.Mnemonic)
_INFO = iced.InstructionInfoFactory()
_OPERAND_KINDS = names_in(iced.OpCodeOperandKind)


def format_instruction(raw: iced.Instruction) -> str:
    formatter = iced.Formatter(iced.FormatterSyntax.GAS)
    formatter.uppercase_hex = False
    formatter.branch_leading_zeros = False
    formatter.rip_relative_addresses = True
    return formatter.format(raw)


def _whole(register: iced.Register_) -> Register | None:
    return None if register == iced.Register.NONE else RegisterExt.full_register(register)


class X86Instruction(Instruction):
    STACK_POINTER, FRAME_POINTER = iced.Register.RSP, iced.Register.RBP
    CALLER_SAVED = [getattr(iced.Register, x) for x in "RAX RCX RDX RSI RDI R8 R9 R10 R11".split()]

    def __init__(self, raw: iced.Instruction, code: bytes) -> None:
        super().__init__(raw.ip, code)
        self.raw = raw

    @property
    def mnemonic(self) -> str:
        return _MNEMONICS[self.raw.mnemonic]

    @property
    def text(self) -> str:
        return format_instruction(self.raw)

    @property
    def text_for_model(self) -> str:
        if self.is_call or self.is_jump:  # llvm-mca would guess 100 cycles for a call
            return "jne loop" if self.is_conditional else "jmp loop"
        return "nop" if self.mnemonic in ("nop", "reservednop", "endbr64") else self.text

    @property
    def text_without_load(self) -> str:
        raw = self.raw.copy()
        has_form = self.flow is Flow.NEXT and (self.arithmetic_class or not raw.is_broadcast)
        for index, kind in enumerate(raw.op_code().op_kinds() if has_form else ()):
            stand_in = _STAND_IN_REGISTERS.get(_OPERAND_KINDS[kind])
            if raw.op_kind(index) == OpKind.MEMORY and stand_in and self.loads and not self.stores:
                raw.set_op_kind(index, OpKind.REGISTER)
                raw.set_op_register(index, stand_in)
                raw.is_broadcast = False
                return format_instruction(raw)
        return self.text_for_model

    @cached_property
    def flow(self) -> Flow:
        if self.raw.is_call_near or self.raw.is_call_near_indirect:
            return Flow.CALL
        return _FLOWS.get(self.raw.flow_control, Flow.NEXT)

    @property
    def target(self) -> int | None:
        is_direct = self.raw.op0_kind == OpKind.NEAR_BRANCH64
        return self.raw.near_branch_target if is_direct and not self.symbol else None

    def address_taken(self, *, is_fixed: bool) -> int | None:
        if self.raw.is_ip_rel_memory_operand:
            return self.raw.ip_rel_memory_address
        is_number = self.mnemonic == "mov" and self.raw.op1_kind in _IMMEDIATES
        return self.raw.immediate(1) if is_fixed and is_number else None

    @property
    def is_padding(self) -> bool:
        return self.mnemonic in ("nop", "int3")

    @property
    def is_prologue(self) -> bool:
        return self.mnemonic in ("endbr64", "push")

    @property
    def sets_frame_pointer(self) -> bool:
        operands = (self.raw.op0_register, self.raw.op1_register)
        return self.mnemonic == "mov" and operands == (self.FRAME_POINTER, self.STACK_POINTER)

    @cached_property
    def _info(self) -> iced.InstructionInfo:
        return _INFO.info(self.raw)

    def _registers(self, accesses: set[iced.OpAccess_]) -> set[iced.Register_]:
        used = self._info.used_registers() if self.mnemonic != "vzeroupper" else []
        return {RegisterExt.full_register(one.register) for one in used if one.access in accesses}

    @property
    def reads(self) -> set[Register]:
        return {*self._registers(_READS), *[FLAGS] * bool(self.raw.rflags_read)}

    @property
    def integer_reads(self) -> set[Register]:
        return {one for one in self._registers(_READS) if RegisterExt.is_gpr(one)}

    @property
    def writes(self) -> set[Register]:
        return {*self._registers(_WRITES), *[FLAGS] * bool(self.raw.rflags_modified)}

    @cached_property
    def memory(self) -> Sequence[Operand]:
        accesses = _READS if self.is_call else _READS | _WRITES
        return [self._operand(one) for one in self._info.used_memory() if one.access in accesses]

    def _operand(self, used: iced.UsedMemory) -> Operand:
        size = MemorySizeExt.size(used.memory_size)
        if used.vsib_size:
            data = max(RegisterExt.size(register) for register in self._vectors)
            size = min(data, size * RegisterExt.size(used.index) // used.vsib_size)
        place = _whole(used.base), _whole(used.index), used.scale, signed(used.displacement)
        is_read, is_written = used.access in _READS, used.access in _WRITES
        return Operand(*place, size, is_read, is_written, is_scattered=bool(used.vsib_size))

    @property
    def is_indexed(self) -> bool:
        return any(one.index is not None for one in self.memory)

    @property
    def awaits_linker(self) -> bool:
        """Only a linker's placeholder spends four bytes on a displacement of 0."""
        raw = self.raw
        if raw.is_ip_rel_memory_operand:
            return raw.ip_rel_memory_address == self.end
        size = raw.memory_displ_size + self.lost_bytes
        return size >= 4 and not raw.memory_displacement and bool(self.memory)

    @property
    def names_variable(self) -> bool:
        return bool(self.symbol) and self.raw.memory_displ_size >= 4 or self.awaits_linker

    def results(self, value_of: ValueOf, loaded: Sequence[Sum]) -> Mapping[object, Sum]:
        result = self._result(value_of, loaded)
        return {} if result is None else dict.fromkeys([*self.writes, *self.memory], result)

    def _result(self, value_of: ValueOf, loaded: Sequence[Sum]) -> Sum | None:
        raw = self.raw

        def operand(i: int) -> Sum:
            if raw.op_kind(i) == OpKind.REGISTER:
                return value_of(_whole(raw.op_register(i)))
            return Sum(signed(raw.immediate(i))) if raw.op_kind(i) in _IMMEDIATES else loaded[0]

        match self.mnemonic:
            case "mov" | "movsxd" | "movsx" | "movzx":
                return operand(1)
            case "cdqe":
                return value_of(iced.Register.RAX)
            case "lea":
                base = None if raw.is_ip_rel_memory_operand else _whole(raw.memory_base)
                index, offset = _whole(raw.memory_index), signed(raw.memory_displacement)
                place = Operand(base, index, raw.memory_index_scale, offset, 0, False, False)
                return self.address_of(place, value_of)
            case "add" | "sub":
                amount = operand(1)
                if raw.op1_kind in _IMMEDIATES:
                    amount = Sum(signed(amount.constant, 32))
                return operand(0).plus(amount, 1 if self.mnemonic == "add" else -1)
            case "inc" | "dec":
                return operand(0).plus(Sum(1 if self.mnemonic == "inc" else -1))
            case "neg":
                return operand(0).scaled(-1)
            case "shl" | "sal" if raw.op1_kind in _IMMEDIATES:
                return operand(0).scaled(1 << raw.immediate(1) % 64)
            case "imul" if raw.op_count > 1:
                return operand(raw.op_count - 2).times(operand(raw.op_count - 1))
        return None

    @property
    def only_loads(self) -> bool:
        return bool(re.match("v?p?(mov|broadcast)", self.mnemonic)) or self.is_x87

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
        used = self._info.used_registers()
        return self.mnemonic.startswith("fld") or any(RegisterExt.is_st(u.register) for u in used)

    @property
    def is_simd(self) -> bool:
        return bool(self._vectors) or self.is_x87

    @cached_property
    def float_class(self) -> str | None:
        return class_among(self.mnemonic, _FLOAT_CLASSES)

    @cached_property
    def arithmetic_class(self) -> str | None:
        return self.float_class or class_among(self.mnemonic, _INTEGER_CLASSES)

    @cached_property
    def bits(self) -> int:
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
        return self.bits // self.element_bits if self.float_class else 0

    @property
    def is_divide(self) -> bool:
        is_estimate = "rcp" in self.mnemonic or "rsqrt" in self.mnemonic
        is_exact = self.float_class == "div_sqrt" and not is_estimate
        return is_exact or self.mnemonic in ("div", "idiv")

    @property
    def spreads_its_load(self) -> bool:
        return self.raw.is_broadcast

    @property
    def is_copy(self) -> bool:
        """Of one whole register to another."""
        raw = self.raw
        is_move = re.fullmatch(r"mov|v?mov([au]p[sd]|dq[au]\d*)", self.mnemonic)
        if not is_move or {raw.op0_kind, raw.op1_kind} != {OpKind.REGISTER}:
            return False
        is_whole = RegisterExt.size(raw.op0_register) >= 4 and not raw.has_op_mask
        return is_whole and raw.op0_register != raw.op1_register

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


def decode(code: bytes, address: int, where: str, relocations: Relocations) -> list[Instruction]:
    instructions: list[Instruction] = []
    for raw in iced.Decoder(64, code, ip=address):
        own = code[raw.ip - address : raw.next_ip - address]
        if raw.is_invalid:
            raise Refusal(f"{where}: cannot decode the bytes {own.hex(' ')} at {raw.ip:#x}")
        one = X86Instruction(raw, own)
        if inside := relocations.keys() & range(raw.ip, raw.next_ip):
            one.symbol, one.addend = relocations[min(inside)]
            if raw.is_ip_rel_memory_operand or raw.op0_kind == OpKind.NEAR_BRANCH64:
                one.addend += raw.next_ip - min(inside)
        instructions.append(one)
    return instructions
