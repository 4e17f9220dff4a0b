"""How each address moves from one iteration to the next.

One iteration is run on symbols: every integer is a sum of multiples of the values that registers
and memory had at its start. Memory counts because unoptimized code keeps its variables there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from iced_x86 import OpKind, Register, Register_, RegisterExt, UsedMemory

from hotloop_tools.loops.instructions import IMMEDIATES, READS, WRITES, Instruction

_COPIES = ("mov", "movsxd", "movsx", "movzx")
_UNTRACKED = "untracked"  # stands for what comes out of a vector register or a call
_FURTHEST_RELOAD = 8  # iterations, over which a chain is too slack to matter
_CALLER_SAVED = [getattr(Register, name) for name in "RAX RCX RDX RSI RDI R8 R9 R10 R11".split()]


@dataclass(frozen=True)
class Term:
    kind: Literal["register", "memory", "symbol", "product", "other"]
    name: object = None
    inputs: tuple["Sum", ...] = ()


@dataclass(frozen=True)
class Sum:
    constant: int = 0
    terms: frozenset[tuple[Term, int]] = frozenset()

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        terms = dict(self.terms)
        for term, factor in other.terms:
            terms[term] = terms.get(term, 0) + times * factor
        kept = frozenset(item for item in terms.items() if item[1])
        return Sum(self.constant + times * other.constant, kept)


def _just(term: Term) -> Sum:
    return Sum(0, frozenset([(term, 1)]))


def _signed(value: int, bits: int = 64) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


# Bytes per iteration; or constant, but known only at run time; or neither, in order of regularity.
Stride = int | Literal["constant", "unknown", "indirect"]


def _combined(strides: list[Stride]) -> Stride:
    for worst in ("indirect", "unknown", "constant"):
        if worst in strides:
            return worst
    return sum(stride for stride in strides if isinstance(stride, int))


@dataclass(frozen=True)
class Access:
    instruction: Instruction
    operand: UsedMemory
    address: Sum


class Iteration:
    def __init__(self, body: Sequence[Instruction]) -> None:
        self._positions = {one: index for index, one in enumerate(body)}
        self._changed: dict[Term, Sum] = {}  # what each place that was written holds now
        self._strides: dict[Term, Stride] = {}
        self.accesses: list[Access] = []
        for one in body:
            self._run(one)

    def _held(self, place: Term) -> Sum:
        return self._changed.get(place, _just(place))

    def _register(self, register: Register_) -> Sum:
        if register == Register.NONE:
            return Sum()
        return self._held(Term("register", RegisterExt.full_register(register)))

    def _address(
        self, one: Instruction, base: Register_, index: Register_, scale: int, offset: int
    ) -> Sum:
        address = Sum(_signed(offset))
        if one.symbol and one.raw.memory_displ_size >= 4 or one.awaits_linker:
            address = Sum(one.addend).plus(_just(Term("symbol", one.symbol or one)))
        return address.plus(self._register(base)).plus(self._register(index), scale)

    def _result(self, one: Instruction, loaded: list[Sum]) -> Sum | None:
        """Of the integer arithmetic that addresses are made with."""
        raw = one.raw

        def operand(i: int) -> Sum:
            if raw.op_kind(i) == OpKind.REGISTER:
                return self._register(raw.op_register(i))
            return Sum(_signed(raw.immediate(i))) if raw.op_kind(i) in IMMEDIATES else loaded[0]

        match one.mnemonic:
            case name if name in _COPIES:
                return operand(1)
            case "cdqe":
                return self._register(Register.RAX)
            case "lea":
                base = Register.NONE if raw.is_ip_rel_memory_operand else raw.memory_base
                index, scale = raw.memory_index, raw.memory_index_scale
                return self._address(one, base, index, scale, raw.memory_displacement)
            case "add" | "sub":
                amount = operand(1)
                if raw.op1_kind in IMMEDIATES:
                    amount = Sum(_signed(amount.constant, 32))
                return operand(0).plus(amount, 1 if one.mnemonic == "add" else -1)
            case "inc" | "dec":
                return operand(0).plus(Sum(1 if one.mnemonic == "inc" else -1))
            case "neg":
                return Sum().plus(operand(0), -1)
            case "shl" | "sal" if raw.op1_kind in IMMEDIATES:
                return Sum().plus(operand(0), 1 << raw.immediate(1) % 64)
            case "imul" if raw.op_count > 1:
                x, y = operand(raw.op_count - 2), operand(raw.op_count - 1)
                if x.terms and y.terms:
                    return _just(Term("product", None, (x, y)))
                return Sum().plus(x, y.constant) if x.terms else Sum().plus(y, x.constant)
        return None

    def _run(self, one: Instruction) -> None:
        places = []
        for used in one.memory:
            address = self._address(one, used.base, used.index, used.scale, used.displacement)
            self.accesses.append(Access(one, used, address))
            places.append((Term("memory", None, (address,)), used.access))
        loaded = [self._held(place) for place, access in places if access in READS]
        written = [Term("register", register) for register in one.registers(WRITES)]
        written += [place for place, access in places if access in WRITES]
        result = self._result(one, loaded)
        if one.is_call:  # the callee restores the stack pointer, and may change the scratch ones
            written = [Term("register", register) for register in _CALLER_SAVED]
            result = _just(Term("other", one, (_just(Term("register", _UNTRACKED)),)))
        elif result is None:
            inputs = [self._register(r) for r in one.registers(READS) if RegisterExt.is_gpr(r)]
            inputs += [_just(Term("register", _UNTRACKED))] if one.is_simd else []
            result = _just(Term("other", one, (*inputs, *loaded)))
        self._changed.update(dict.fromkeys(written, result))

    def _next(self, value: Sum) -> Sum | None:
        """What it is one iteration later, if that can be told."""
        later = Sum(value.constant)
        for term, factor in value.terms:
            is_fixed = self.stride_of(_just(term)) == 0
            is_place = term in self._changed and all(self.stride_of(x) == 0 for x in term.inputs)
            if not is_fixed and not is_place:
                return None
            later = later.plus(_just(term) if is_fixed else self._changed[term], factor)
        return later

    def reloads(self) -> Iterator[tuple[int, int, int]]:
        """Each load of what the loop has stored: its index, the store's, and iterations between."""
        plain = [one for one in self.accesses if not one.operand.vsib_size]
        stores: dict[Sum, list[int]] = {}
        for access in plain:
            if access.operand.access in WRITES:
                stores.setdefault(access.address, []).append(self._positions[access.instruction])
        for access in plain if stores else ():
            load = self._positions[access.instruction]
            address = access.address if access.operand.access in READS else None
            for distance in range(_FURTHEST_RELOAD + 1):
                if address is None:
                    break
                if earlier := [at for at in stores.get(address, ()) if distance or at < load]:
                    yield load, earlier[-1], distance
                    break
                address = self._next(address)

    def stride_of(self, value: Sum) -> Stride:
        try:
            return self._stride_of_sum(value)
        except RecursionError:  # hundreds of steps from the last value, as in a hash function
            return "unknown"

    def _stride_of_sum(self, value: Sum) -> Stride:
        strides = [(self._stride_of_term(term), factor) for term, factor in value.terms]
        return _combined([s * factor if isinstance(s, int) else s for s, factor in strides])

    def _stride_of_term(self, term: Term) -> Stride:
        if term not in self._strides:
            self._strides[term] = "unknown"  # for a value that is defined by itself
            self._strides[term] = self._find_stride(term)
        return self._strides[term]

    def _find_stride(self, term: Term) -> Stride:
        inputs = [self._stride_of_sum(one) for one in term.inputs]
        moving = [stride for stride in inputs if stride != 0]
        if term.kind == "memory" and moving:
            return "indirect"
        if term.kind == "product" and len(moving) == 1:
            return _combined(["constant", *moving])
        if moving or term.name == _UNTRACKED:
            return _combined(["unknown", *moving])
        if term not in self._changed:
            return 0
        step = self._changed[term].plus(_just(term), -1)
        if not step.terms:
            return step.constant
        if self._stride_of_sum(step) == 0:
            return "constant"
        # It is computed afresh in each iteration, for the next.
        return self._stride_of_sum(self._changed[term])
