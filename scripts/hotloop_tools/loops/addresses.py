"""How each address moves from one iteration to the next.

One iteration is run on symbols: every integer is a sum of multiples of the values that registers
and memory had at its start. Memory counts because unoptimized code keeps its variables there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hotloop_tools.loops.instructions import Instruction, Operand, Register
from hotloop_tools.loops.sums import Sum, Term, just

_UNTRACKED = "untracked"  # stands for what comes out of a vector register or a call
_FURTHEST_RELOAD = 8  # iterations, over which a chain is too slack to matter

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
    operand: Operand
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
        return self._changed.get(place, just(place))

    def _register(self, register: Register | None) -> Sum:
        return Sum() if register is None else self._held(Term("register", register))

    def _run(self, one: Instruction) -> None:
        accesses = [Access(one, used, one.address_of(used, self._register)) for used in one.memory]
        self.accesses += accesses
        places = {each.operand: Term("memory", None, (each.address,)) for each in accesses}
        loaded = [self._held(place) for used, place in places.items() if used.is_read]
        # A callee restores the stack pointer, and may change the scratch registers.
        registers = one.CALLER_SAVED if one.is_call else one.writes
        written: dict[object, Term] = {each: Term("register", each) for each in registers}
        written |= {used: place for used, place in places.items() if used.is_written}
        inputs = [] if one.is_call else [*map(self._register, one.integer_reads), *loaded]
        inputs += [just(Term("register", _UNTRACKED))] * (one.is_simd or one.is_call)
        other, known = just(Term("other", one, tuple(inputs))), one.results(self._register, loaded)
        self._changed |= {place: known.get(key, other) for key, place in written.items()}

    def _next(self, value: Sum) -> Sum | None:
        """What it is one iteration later, if that can be told."""
        later = Sum(value.constant)
        for term, factor in value.terms:
            is_fixed = self.stride_of(just(term)) == 0
            is_place = term in self._changed and all(self.stride_of(x) == 0 for x in term.inputs)
            if not is_fixed and not is_place:
                return None
            later = later.plus(just(term) if is_fixed else self._changed[term], factor)
        return later

    def reloads(self) -> Iterator[tuple[int, int, int]]:
        """Each load of what the loop has stored: its index, the store's, and iterations between."""
        plain = [one for one in self.accesses if not one.operand.is_scattered]
        stores: dict[Sum, list[int]] = {}
        for access in plain:
            if access.operand.is_written:
                stores.setdefault(access.address, []).append(self._positions[access.instruction])
        for access in plain if stores else ():
            load = self._positions[access.instruction]
            address = access.address if access.operand.is_read else None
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
        step = self._changed[term].plus(just(term), -1)
        if not step.terms:
            return step.constant
        if self._stride_of_sum(step) == 0:
            return "constant"
        # It is computed afresh in each iteration, for the next.
        return self._stride_of_sum(self._changed[term])
