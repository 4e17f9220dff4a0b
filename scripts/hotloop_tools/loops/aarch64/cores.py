"""What llvm-mca's models leave out or get wrong, by LLVM's name for the processor.

The figures are those of Arm's Software Optimization Guides. None was checked on a processor.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hotloop_tools.loops.aarch64.instructions import ArmInstruction
from hotloop_tools.loops.cores import Core, Cost, names_of
from hotloop_tools.loops.instructions import Register

_FUSE_WITH_BRANCHES = ("cmp", "cmn", "tst")


@dataclass(frozen=True)
class ArmCore(Core[ArmInstruction]):
    vector_bits: int = 128
    forwarding: tuple[int, int, int] = (4, 5, 5)
    has_sve: bool | None = None  # None leaves it to llvm-mca
    # From a multiply, fused or not, to the result of a multiply-add that takes it as its addend.
    addend_cycles: int | None = None

    def has(self, one: ArmInstruction) -> bool:
        return self.has_sve is not False or not one.is_scalable

    def adapt(self, one: ArmInstruction) -> None:
        one.adapt(self.vector_bits)

    def text_alone(self, one: ArmInstruction) -> str | None:
        if (addend := one.addend_position) is None:
            return one.spelling if one.advanced_base else None
        numbers = [0 if at == addend else at for at in range(len(one.operands))]
        renamed = (
            re.sub(r"^([xwhsdvz])\d+", rf"\g<1>{number}", operand)
            for operand, number in zip(one.operands, numbers, strict=True)
        )
        return f"{one.mnemonic} {', '.join(renamed)}"

    def delays(self, one: ArmInstruction, cost: Cost, as_simulated: bool) -> dict[Register, int]:
        delays = super().delays(one, cost, as_simulated)
        if one.only_loads:  # the lanes that it keeps are needed only to merge them
            addressing = {x for used in one.memory for x in (used.base, used.index)}
            delays = {
                x: cycles if x in addressing else min(cycles, 2) for x, cycles in delays.items()
            }
        is_free = one.is_copy and self.renames_copies or one.mnemonic == "movprfx"
        return dict.fromkeys(delays, 0) if is_free and not as_simulated else delays

    def early_input(
        self, one: ArmInstruction, producer: ArmInstruction, cost: Cost, as_simulated: bool
    ) -> dict[Register, int]:
        is_alike = producer.float_class in ("mul", "fma") or producer.mnemonic == one.mnemonic
        if one.addend_register is None or not is_alike:
            return {}
        known = self.addend_cycles if one.float_class and not as_simulated else None
        return {one.addend_register: min(known or cost.cycles_alone, cost.latency)}

    def fused_uops(self, one: ArmInstruction, cost: Cost, before: ArmInstruction | None) -> int:
        if self.issue_width is None:
            return super().fused_uops(one, cost, before)
        # That width is in macro-operations, which are split only later, as LLVM counts them.
        is_fused = (
            one.mnemonic.startswith("b.") and before and before.mnemonic in _FUSE_WITH_BRANCHES
        )
        return 0 if is_fused else 1

    def caveats(
        self, body: Sequence[ArmInstruction], costs: Sequence[Cost], cpu: str
    ) -> Iterator[str]:
        if any(one.is_scalable for one in body):
            whose = f"as {cpu} has them" if self.has_sve else "the least that they can have"
            yield f"SVE's vectors count as {self.vector_bits} bits, {whose}, with all lanes active."
        if names := names_of([one for one in body if one.is_divide]):
            yield f"The time of {names} depends on its operands, and LLVM has one figure for all."
        uncounted = [one for one in body if re.fullmatch("b?f(dot|mmla|mop[as])", one.mnemonic)]
        if names := names_of(uncounted):
            yield f"The flops of {names} are not counted."


_N1 = ArmCore("N1", issue_width=4, renames_copies=False, has_sve=False, addend_cycles=2)
_V2 = ArmCore("V2", issue_width=8, has_sve=True, addend_cycles=2)
_CORES = {
    "neoverse-n1": _N1,
    "neoverse-n2|cobalt-100": replace(_V2, ports="N2", issue_width=5),
    "neoverse-n3": replace(_V2, ports="N3", issue_width=5),
    "neoverse-(v1|512tvb)": replace(_V2, ports="V1", vector_bits=256),
    "neoverse-v2|grace": _V2,
    "neoverse-v3.*": replace(_V2, ports="V3", issue_width=10),
    "a64fx": ArmCore("A64FX", vector_bits=512, renames_copies=False, has_sve=True),
    "thunderx.*|tsv110|ampere1.?|apple-.*|cortex-(a[357]\\d[a-z]*|x1c?)": ArmCore(has_sve=False),
}


def core_named(cpu: str) -> ArmCore:
    return next((core for names, core in _CORES.items() if re.fullmatch(names, cpu)), ArmCore())
