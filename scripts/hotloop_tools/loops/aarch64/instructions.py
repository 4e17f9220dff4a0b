"""What an instruction does, from its text. SVE's count as if every lane were active."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from hotloop_tools.loops.aarch64.memory import Transfer
from hotloop_tools.loops.aarch64.operands import (
    ELEMENT_BITS,
    Named,
    is_one_lane,
    number_in,
    registers_in,
    split,
)
from hotloop_tools.loops.instructions import (
    FLAGS,
    Flow,
    Instruction,
    Operand,
    Register,
    ValueOf,
    class_among,
)
from hotloop_tools.loops.sums import Sum, Term, just, signed

_FLOWS = {
    "CALL": "bl|blr.*",
    "CONDITIONAL": r"bc?\.\w+|[ct]bn?z",
    "JUMP": "b",
    "INDIRECT_JUMP": "br(a[ab]z?)?",
    "END": "e?ret(a[ab])?|brk|udf|hlt",
}
_FLOAT_CLASSES = {
    "add_sub": "f(add[pva]?|subr?|abd|cadd)",
    "mul": "fn?mulx?",
    "fma": "fn?m(add|sub|l[as]|ad|sb)|b?fml[as]l[2bt]?|fcmla|frecps|frsqrts",
    "div_sqrt": "f(divr?|sqrt|recpe|rsqrte)",
}
_INTEGER_CLASSES = {
    "add_sub": r"([su]q?r?h?)?(add|sub)\w*",
    "mul": r"([sup]|sqr?d)?mul\w*",
    "fma": r"([su]|sqr?d)?ml[as]\w*|mad|msb|[su]+(dot|mmla)",
}
_COMPARISON = "f?c?cmpe?|c?cmn|tst|ptest|cterm.."
_HAS_NO_RESULT = re.compile(rf"{_COMPARISON}|prf\w+|msr|sys|[di]c|wrffr")
_KEEPS_PART_OF_RESULT = re.compile(
    r"\w*(ml[as]|dot)\w*|f?n?m(ad|sb)|bsl|bi[tf]|movk|bfi|bfxil|bfc|bfm|tbx|[su]r?sra|s[lr]i"
    r"|[su]aba\w*|[su]adalp|([su]q)?(inc|dec)[bhwdp]|insr|(?!trn)\w*n2|aes[de]|sha\w+|(su|us)qadd"
)
_WRITES_FLAGS = re.compile(
    rf"{_COMPARISON}|while..|cmp..|n?match|pfirst|pnext"
    r"|(add|sub|and|bic|adc|sbc|neg|ngc|or[rn]|eor|nand|nor|not|mov|ptrue|rdffr|brk\w+)s"
)
_READS_FLAGS = re.compile(r"bc?\.\w+|f?csel|cs?(inc|inv|neg)|csetm?|f?ccmpe?|ccmn|(adc|sbc|ngc)s?")


@cache
def _flow_of(mnemonic: str) -> Flow:
    return Flow[class_among(mnemonic, _FLOWS) or "NEXT"]


class ArmInstruction(Instruction):
    STACK_POINTER, FRAME_POINTER = "sp", "x29"
    CALLER_SAVED = [f"x{number}" for number in (*range(19), 30)]

    def __init__(self, address: int, code: bytes, spelling: str) -> None:
        super().__init__(address, code)
        self.spelling = spelling  # with addresses as distances
        self._mnemonic, _, self._rest = spelling.partition(" ")
        self.scalable_bits = 128  # of an SVE vector: the least, until a core says otherwise
        self._taken: int | None = None
        self._vector_step: ArmInstruction | None = None  # that counted what this adds to a register
        self._memory: dict[int, list[Operand]] = {}  # by that length

    @property
    def mnemonic(self) -> str:
        return self._mnemonic

    @cached_property
    def operands(self) -> list[str]:
        return split(self._rest)

    @cached_property
    def _named(self) -> list[list[Named]]:
        return [registers_in(one) for one in self.operands]

    def _register(self, position: int) -> str | None:
        return next((one.whole for one in self._named[position]), None)

    @cached_property
    def _transfer(self) -> Transfer | None:
        return Transfer.of(self.mnemonic, self.operands)

    @cached_property
    def _relative_address(self) -> int | None:
        is_relative = self.flow is not Flow.NEXT or re.fullmatch("adrp?|ldr(sw)?", self.mnemonic)
        if (
            not is_relative
            or self.flow is Flow.END
            or not re.search(r"#-?\d+$", self._rest)
            or "[" in self._rest
        ):
            return None
        start = self.address & -4096 if self.mnemonic == "adrp" else self.address
        return start + (number_in(self.operands[-1]) or 0)

    def _ending_with(self, address: str) -> str:
        return f"{self.spelling.rpartition('#')[0]}{address}"

    @property
    def text(self) -> str:
        address = self._relative_address
        return self.spelling if address is None else self._ending_with(hex(address))

    @property
    def text_for_model(self) -> str:
        if self.is_conditional:
            return self._ending_with("loop")
        # llvm-mca would guess 100 cycles for a call.
        return "b loop" if self.is_call or self.is_jump else self.spelling

    @cached_property
    def flow(self) -> Flow:
        return _flow_of(self.mnemonic)

    @property
    def target(self) -> int | None:
        return None if self.symbol or self.flow is Flow.NEXT else self._relative_address

    def follow_pages(self, pages: dict[object, int]) -> None:
        """An address takes two instructions: adrp for its page, and then an add."""
        if self.mnemonic == "adrp" and self._relative_address is not None:
            pages[self._register(0)] = self._relative_address
        elif self.mnemonic == "adr":
            self._taken = self._relative_address
        elif self.mnemonic == "add" and pages and self._register(1) in pages:
            self._taken = pages[self._register(1)] + (number_in(self.operands[2]) or 0)

    def follow_counts(self, counts: dict[object, "ArmInstruction"]) -> None:
        """GCC counts a vector's lanes once, ahead of the loop that advances by them."""
        if counts and self.mnemonic in ("add", "sub") and self._register(0) == self._register(1):
            self._vector_step = counts.get(self._register(2))
        for register in self.writes if counts else ():
            counts.pop(register, None)
        if re.fullmatch("cnt[bhwd]|rdvl", self.mnemonic):
            counts[self._register(0)] = self

    def adapt(self, scalable_bits: int) -> None:
        for one in filter(None, (self, self._vector_step)):
            one.scalable_bits = scalable_bits

    def address_taken(self, *, is_fixed: bool) -> int | None:
        return self._taken

    @property
    def is_padding(self) -> bool:
        return self.spelling in ("nop", "udf #0")

    @property
    def is_prologue(self) -> bool:
        return bool(re.match(r"bti j?c|paci[ab]sp|sub sp,|st[rp] .*\[sp, #-", self.spelling))

    @property
    def sets_frame_pointer(self) -> bool:
        return bool(re.match("(mov|add) x29, sp", self.spelling))

    @cached_property
    def _outputs(self) -> list[Named]:
        if self._transfer:
            return self._transfer.outputs
        has_none = self.flow is not Flow.NEXT or _HAS_NO_RESULT.fullmatch(self.mnemonic)
        return [] if has_none or not self.operands else self._named[0]

    @cached_property
    def _inputs(self) -> list[Named]:
        inputs = [one for named in self._named for one in named]
        is_kept = (
            _KEEPS_PART_OF_RESULT.fullmatch(self.mnemonic)
            or self.mnemonic.startswith("cas")
            or self.operands
            and is_one_lane(self.operands[0])
            or "/m" in self._rest
            or re.match(r"(orr|bic) v\S+ #", self.spelling)
        )
        for one in () if is_kept else self._outputs:
            inputs.remove(one)
        return inputs

    @property
    def reads(self) -> set[Register]:
        flags = [FLAGS] * bool(_READS_FLAGS.fullmatch(self.mnemonic))
        return {*(one.whole for one in self._inputs if one.whole), *flags}

    @property
    def integer_reads(self) -> set[Register]:
        return {one.whole for one in self._inputs if one.whole and one.is_integer}

    @property
    def writes(self) -> set[Register]:
        flags = [FLAGS] * bool(_WRITES_FLAGS.fullmatch(self.mnemonic))
        base = self.advanced_base[:1] if self.advanced_base else ()
        return {*(one.whole for one in self._outputs if one.whole), *flags, *base}

    @property
    def advanced_base(self) -> tuple[Register, set[Register]] | None:
        if not self._transfer or not (step := self._transfer.step):
            return None
        base = self._transfer.base
        return base, {base, *(one.whole for one in registers_in(step))}

    @property
    def addend_position(self) -> int | None:
        """Among the operands of what multiplies and adds, or otherwise accumulates."""
        if re.fullmatch(r"\w*(ml[as]|dot)\w*|[su](adalp|aba\w*)", self.mnemonic):
            return 0
        is_last = re.fullmatch("(fn?|[su])?m(add|sub|ad|sb)l?", self.mnemonic)
        return len(self.operands) - 1 if is_last else None

    @property
    def addend_register(self) -> Register | None:
        """If it is not a factor too."""
        if (position := self.addend_position) is None:
            return None
        register = self._register(position)
        return register if [one.whole for one in self._inputs].count(register) == 1 else None

    @property
    def memory(self) -> Sequence[Operand]:
        if self._transfer and self.scalable_bits not in self._memory:
            operands = self._transfer.operands(self.address, self.scalable_bits)
            self._memory[self.scalable_bits] = operands
        return self._memory.get(self.scalable_bits, [])

    def results(self, value_of: ValueOf, loaded: Sequence[Sum]) -> Mapping[object, Sum]:
        def value(operand: str) -> Sum:
            named = registers_in(operand)
            return value_of(named[0].whole) if named else Sum(signed(number_in(operand) or 0))

        if not (transfer := self._transfer):
            is_integer = self._outputs and self._outputs[0].is_integer and not self.is_simd
            result = self._integer([value(one) for one in self.operands]) if is_integer else None
            return {} if result is None else {self._register(0): result}
        results: dict[object, Sum] = {}
        if not self.is_simd and self.only_loads:
            results |= zip([one.whole for one in transfer.data], loaded, strict=True)
        elif not self.is_simd and not transfer.is_atomic:
            results |= zip(self.memory, [value_of(one.whole) for one in transfer.data], strict=True)
        if transfer.step:
            results[transfer.base] = value_of(transfer.base).plus(value(transfer.step))
        return results

    def _integer(self, values: Sequence[Sum]) -> Sum | None:
        """From the values of all its operands."""
        name, last = self.mnemonic, self.operands[-1]
        if name == "adrp":
            awaits_linker = self.symbol or number_in(last) == 0
            page = Term("symbol", ("page", self.symbol or self))
            return just(page) if awaits_linker else Sum(self._relative_address or 0)
        if name == "add" and self.symbol:
            return values[1].plus(Sum(self.addend)).plus(just(Term("symbol", self.symbol)))
        if counted := re.fullmatch("(cnt|inc|dec)([bhwd])", name):
            if len(values) > 1 and self.operands[1] != "all":
                return None
            lanes = self.scalable_bits // ELEMENT_BITS[counted[2]] * (number_in(last) or 1)
            return (
                Sum(lanes)
                if counted[1] == "cnt"
                else values[0].plus(Sum(lanes), 1 if counted[1] == "inc" else -1)
            )
        if self._vector_step and (step := self._vector_step.results(lambda _: Sum(), [])):
            values = [*values[:2], *step.values(), *values[3:]]
        if re.match("lsl|[su]xt[wx]", last):
            values = [*values[:-2], values[-2].scaled(1 << values[-1].constant)]
        elif re.match("[la]sr|ror|[su]xt", last):
            return None
        match name, values[1:]:
            case "mov" | "sxtw", [x]:
                return x
            case "neg", [x]:
                return x.scaled(-1)
            case "add" | "adds" | "sub" | "subs", [x, y]:
                return x.plus(y, 1 if name.startswith("add") else -1)
            case "lsl" | "sbfiz" | "ubfiz", [x, shift, *_] if not shift.terms:
                return x.scaled(1 << shift.constant % 64)
            case "mul" | "smull" | "umull", [x, y]:
                return x.times(y)
            case "madd" | "smaddl" | "umaddl" | "msub", [x, y, z]:
                return z.plus(x.times(y), -1 if name == "msub" else 1)
            case "rdvl", [count]:
                return count.scaled(self.scalable_bits // 8)
            case "addvl", [x, count]:
                return x.plus(count, self.scalable_bits // 8)
        return None

    @property
    def only_loads(self) -> bool:
        return bool(self.loads) and not self.stores

    @cached_property
    def _vectors(self) -> list[Named]:
        named = self._transfer.data if self._transfer else [x for one in self._named for x in one]
        return [one for one in named if one.is_vector and not self.mnemonic.startswith("prf")]

    @property
    def is_simd(self) -> bool:
        return bool(self._vectors)

    @property
    def is_scalable(self) -> bool:
        """Whether it is one of SVE's."""
        return int.from_bytes(self.code, "little") & 0x1E000000 == 0x04000000

    @cached_property
    def float_class(self) -> str | None:
        return class_among(self.mnemonic, _FLOAT_CLASSES)

    @cached_property
    def arithmetic_class(self) -> str | None:
        is_counter = re.search("(vl|pl)$", self.mnemonic)
        is_vector = self.is_simd and not is_counter
        return self.float_class or (
            class_among(self.mnemonic, _INTEGER_CLASSES) if is_vector else None
        )

    @property
    def is_divide(self) -> bool:
        return bool(re.fullmatch("[fsu]divr?|fsqrt", self.mnemonic))

    @property
    def is_copy(self) -> bool:
        """Of one whole integer register to another."""
        return bool(re.fullmatch(r"mov ([xw])\d+, \1\d+", self.spelling))

    @property
    def _spreads(self) -> bool:
        if self._transfer:
            return self._transfer.is_replicating
        source = self._named[-1] if self.mnemonic in ("dup", "mov") else []
        return bool(source) and source[0].lanes == 1

    @property
    def bits(self) -> int:
        if not self._vectors:
            return 0
        if self._spreads:
            return 8 * self.loads[0] if self.loads else self._vectors[0].element_bits
        return max(one.element_bits * one.lanes_in(self.scalable_bits) for one in self._vectors)

    @property
    def is_packed(self) -> bool:
        return self.bits > 64 or not self._spreads and any(one.lanes != 1 for one in self._vectors)

    @property
    def lanes(self) -> int:
        if not self.float_class:
            return 0
        result, source = (self._vectors[at].lanes_in(self.scalable_bits) for at in (0, -1))
        if result == 1 < source:  # a sum of the lanes, which fadda adds to what it had
            return source - (self.mnemonic != "fadda")
        return result
