"""What loads, stores and atomic operations do with memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hotloop_tools.loops.aarch64.operands import ELEMENT_BITS, Named, number_in, registers_in, split
from hotloop_tools.loops.instructions import Operand

_OPERATIONS = "(add|clr|eor|set|[su]max|[su]min)"
_ATOMIC = re.compile(f"(ld|st){_OPERATIONS}|swp|cas")
_SCALABLE = re.compile(r"(?:ld|st)(?:ff|nf|nt)?[1-4](r[qo]?)?s?([bhwd])")
_REPLICATED_BYTES = {"rq": 16, "ro": 32}


@dataclass(frozen=True)
class Transfer:
    mnemonic: str
    registers: list[Named]  # that come before the address, but for predicates that govern
    place: Sequence[str]  # the parts between the brackets
    is_advanced_first: bool
    later_step: str | None  # an operand, by which the base is advanced afterwards

    @classmethod
    def of(cls, mnemonic: str, operands: Sequence[str]) -> "Transfer | None":
        if not mnemonic.startswith(("ld", "st", "swp", "cas")) or not operands:
            return None
        # A literal has no brackets.
        at = next((i for i, one in enumerate(operands) if one[0] == "["), len(operands) - 1)
        moved = [one for i, one in enumerate(operands[:at]) if not (i and one[0] == "p")]
        registers = [named for one in moved for named in registers_in(one)]
        place, after = split(operands[at].strip("[]!")), operands[at + 1 :]
        return cls(mnemonic, registers, place, operands[at][-1] == "!", after[0] if after else None)

    @property
    def is_atomic(self) -> bool:
        return bool(_ATOMIC.match(self.mnemonic))

    @property
    def _has_status(self) -> bool:
        return bool(re.match("stl?x", self.mnemonic))

    @property
    def data(self) -> list[Named]:
        """One for each access."""
        if self.is_atomic:
            return self.registers[: max(len(self.registers) // 2, 1)]
        return self.registers[self._has_status :]

    @property
    def outputs(self) -> list[Named]:
        if self.mnemonic.startswith("st"):
            return self.registers[: self._has_status]
        is_exchange = self.is_atomic and not self.mnemonic.startswith("cas")
        return self.registers[1:] if is_exchange else self.data

    @property
    def base(self) -> str | None:
        return next((one.whole for one in registers_in(self.place[0])), None)

    @property
    def step(self) -> str | None:
        """The operand by which it advances its base."""
        return self.place[-1] if self.is_advanced_first else self.later_step

    @property
    def is_replicating(self) -> bool:
        return bool(re.match("ld[1-4]r", self.mnemonic))

    def size(self, scalable_bits: int) -> int:
        """The bytes of each access."""
        first = self.data[0]
        if scalable := _SCALABLE.fullmatch(self.mnemonic):
            lanes = 1 if scalable[1] else first.lanes_in(scalable_bits)
            return _REPLICATED_BYTES.get(scalable[1], lanes * ELEMENT_BITS[scalable[2]] // 8)
        if first.is_integer and (narrow := re.search("([bh]|sw)$", self.mnemonic)):
            return ELEMENT_BITS[narrow[1][-1]] // 8
        if not first.is_integer and not first.is_vector:
            return scalable_bits // 64
        return first.element_bits * (self.is_replicating or first.lanes_in(scalable_bits)) // 8

    def operands(self, address: int, scalable_bits: int) -> list[Operand]:
        """`address` is the instruction's."""
        if not self.data:
            return []
        size, named = self.size(scalable_bits), registers_in(" ".join(self.place))
        numbers = [number_in(part) or 0 for part in self.place]
        if len(named) == 2:
            index, scale, offset = named[1].whole, 1 << numbers[-1], 0
        else:
            index, scale = None, 1
            offset = sum(numbers) * (size if "mul vl" in self.place else 1) + address * (not named)
        is_read = self.is_atomic or self.mnemonic.startswith("ld")
        is_written = self.is_atomic or not is_read
        is_scattered = any(one.is_vector for one in named)
        return [
            Operand(
                self.base, index, scale, offset + i * size, size, is_read, is_written, is_scattered
            )
            for i in range(len(self.data))
        ]
