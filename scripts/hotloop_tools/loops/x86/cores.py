"""What llvm-mca's models leave out or get wrong, by LLVM's name for the processor."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import iced_x86 as iced

from hotloop_tools.loops.cores import Core, Cost, Ports, names_of
from hotloop_tools.loops.instructions import Register
from hotloop_tools.loops.x86.instructions import X86Instruction, format_instruction, names_in

# Cycles between instructions of up to 128, of 256 and of 512 bits, by operation and element bits.
Divider = dict[tuple[str, int], tuple[float, float, float]]

# From LLVM's skylake-avx512. OSACA has the same for Golden Cove, but no packed square root.
_INTEL_DIVIDER: Divider = {
    ("div", 64): (4, 8, 16),
    ("div", 32): (3, 5, 10),
    ("sqrt", 64): (6, 12, 24),
    ("sqrt", 32): (3, 6, 12),
}
# From OSACA. Zen 3 has no 512-bit instructions.
_ZEN3_DIVIDER: Divider = {
    ("div", 64): (4.5, 4.5, 9),
    ("div", 32): (3.5, 3.5, 7),
    ("sqrt", 64): (8.5, 8.5, 17),
    ("sqrt", 32): (5, 5, 10),
}
# From LLVM's znver4.
_ZEN4_DIVIDER: Divider = {
    ("div", 64): (5, 5, 10),
    ("div", 32): (3, 3, 6),
    ("sqrt", 64): (9, 9, 18),
    ("sqrt", 32): (5, 5, 10),
}


_DIVIDERS = (_INTEL_DIVIDER, _ZEN3_DIVIDER, _ZEN4_DIVIDER)
# With one register for both sources, these give a constant. Zen 3 was seen to wait for none.
_IDIOM = r"xor|sub|v?xorp[sd]|v?p(xor[dq]?|subu?s?[bwdq]|cmp(eq|gt)[bwdq])"
_ZEN_IDIOM = rf"{_IDIOM}|sbb|v?andnp[sd]|v?pandn[dq]?"
_FEATURES = names_in(iced.CpuidFeature)
_FUSE_WITH_BRANCHES = ("cmp", "test", "add", "sub", "and", "inc", "dec")
_PIPELINED_CYCLES = 2  # at most, which no divider achieves


@dataclass(frozen=True)
class X86Core(Core[X86Instruction]):
    lacks: str = ""  # a pattern of iced-x86's names for extensions
    divider: Divider | None = None
    idioms: str = _IDIOM
    # Microcode holds up the front end: for each gather or scatter, and for each of its lanes.
    gather_cycles: tuple[float, float] | None = None
    # Intel's cores issue a three-operand instruction with an indexed address as two operations.
    splits_indexed_loads: bool = False
    has_port_7_without_index: bool = False
    may_have_two_fma512: bool = False

    def has(self, one: X86Instruction) -> bool:
        return not any(re.fullmatch(self.lacks, _FEATURES[f]) for f in one.raw.cpuid_features())

    def _is_idiom(self, one: X86Instruction) -> bool:
        return bool(one.repeated_source and re.fullmatch(self.idioms, one.mnemonic))

    def text_alone(self, one: X86Instruction) -> str | None:
        if not self._is_idiom(one):
            return None
        raw = one.raw.copy()
        for operand in range(raw.op_count):
            raw.set_op_register(operand, one.raw.op0_register)
        return format_instruction(raw)

    def cycles_from_operands(self, one: X86Instruction, cost: Cost) -> int:
        if one.loads and not one.is_gather and cost.operation_latency == cost.latency:
            return 1  # it has no form without the load to tell by, as vmovhpd has not
        return super().cycles_from_operands(one, cost)

    def delays(self, one: X86Instruction, cost: Cost, as_simulated: bool) -> dict[Register, int]:
        if one.is_x87:
            return {}  # its registers change their names at every push
        delays = super().delays(one, cost, as_simulated)
        if self._is_idiom(one):
            delays.pop(one.repeated_source, None)
            if as_simulated and cost.cycles_alone:
                delays[one.repeated_source] = self.cycles_from_operands(one, cost)
        is_renamed = one.is_copy and self.renames_copies and not as_simulated
        return dict.fromkeys(delays, 0) if is_renamed else delays

    def true_ports(self, body: Sequence[X86Instruction], ports: list[Ports]) -> list[Ports]:
        """Port 7 forms a store's address only if it has no index. LLVM gives it any."""
        is_wrong = any(one.stores and one.is_indexed for one in body)
        seven = next((name for own in ports for name in own if name.endswith("Port7")), None)
        if not self.has_port_7_without_index or not is_wrong or seven is None:
            return ports
        two, three = (f"{seven[:-1]}{number}" for number in (2, 3))
        moved = []
        for one, own in zip(body, ports, strict=True):
            addresses = sum(own.get(name, 0) for name in (two, three, seven))
            simple = min(len(one.stores), addresses) * (not one.is_indexed)
            shares = {two: (addresses - simple) / 2, three: (addresses - simple) / 2, seven: simple}
            moved.append({name: cycles for name, cycles in (own | shares).items() if cycles})
        return moved

    def fused_uops(self, one: X86Instruction, cost: Cost, before: X86Instruction | None) -> int:
        if one.is_conditional and before and before.mnemonic in _FUSE_WITH_BRANCHES:
            return 0
        # LLVM counts a store's address and its data apart.
        return max(cost.operation_uops - bool(self.splits_indexed_loads and one.stores), 1)

    def issue_slots(self, one: X86Instruction, uops: int, width: int) -> float:
        if one.is_gather and self.gather_cycles:
            each, per_lane = self.gather_cycles
            lanes = one.bits / (8 * iced.MemorySizeExt.size(one.raw.memory_size))
            return width * (each + per_lane * lanes)
        has_three = one.raw.encoding != iced.EncodingKind.LEGACY and one.raw.op_count >= 3
        return uops + (self.splits_indexed_loads and has_three and one.is_indexed)

    def _from_tables(self, one: X86Instruction, bits: int) -> float | None:
        """Without a table of its own, the least of any. None for other divides."""
        found = re.fullmatch("v?(div|sqrt)[sp][sd]", one.mnemonic)
        if not found:
            return None
        tables = [self.divider] if self.divider else _DIVIDERS
        return min(t[found[1], one.element_bits][(bits > 128) + (bits > 256)] for t in tables)

    def divider_cycles(self, one: X86Instruction, cost: Cost, bits: int) -> float:
        is_better = self.divider or cost.throughput <= _PIPELINED_CYCLES
        return is_better and self._from_tables(one, bits) or cost.throughput

    def _has_no_divider(self, one: X86Instruction, cost: Cost) -> bool:
        """Neither in our tables, nor in LLVM's model."""
        is_in_table = self.divider and self._from_tables(one, one.bits)
        return one.is_divide and cost.throughput <= _PIPELINED_CYCLES and not is_in_table

    def _on_gathers(self, names: str, cpu: str) -> str:
        if self.gather_cycles:
            return (
                f"{cpu} runs a gather or scatter ({names}) from microcode, which LLVM leaves out."
                " The front end's bound has the least that it can cost."
            )
        return (
            f"LLVM's cost of a gather or scatter ({names}) is rough. The microcode against"
            " Downfall makes gathers several times slower on Skylake to Tiger Lake."
        )

    def caveats(
        self, body: Sequence[X86Instruction], costs: Sequence[Cost], cpu: str
    ) -> Iterator[str]:
        if any(one.stores and one.awaits_linker and not one.symbol for one in body):
            yield (
                "The listing does not name the variables, so a chain through one of them is"
                " missed. Print it with objdump -dr."
            )
        if names := names_of([one for one in body if one.is_gather]):
            yield self._on_gathers(names, cpu)
        pairs = list(zip(body, costs, strict=True))
        if names := names_of([one for one, cost in pairs if self._has_no_divider(one, cost)]):
            yield (
                f"LLVM's model of {cpu} has no divider for {names}. The bound has at most the cost"
                " on the fastest divider that is known, so the loop may well be slower."
            )
        unknown = [one for one, cost in pairs if cost.is_guess or one.raw.is_string_instruction]
        if names := names_of(unknown):
            yield f"LLVM has no true cost for {names}, so the prediction is not to be relied on."
        if any(one.is_x87 for one in body):
            yield "Chains through the x87 stack are not modelled, so the prediction is a rough one."
        wide = [cost for one, cost in pairs if one.bits == 512 and one.float_class == "fma"]
        if self.may_have_two_fma512 and any(cost.throughput >= 1 for cost in wide):
            yield (
                f"This LLVM gives {cpu} one 512-bit FMA unit, and most such processors have two."
                " For those, --cpu skylake-avx512 is closer."
            )


_NO_AVX512, _NO_AVX2, _NO_AVX = "avx512.*", "avx512.*|avx2|fma", "avx.*|fma|f16c"
_OLD = X86Core(vector_bits=128, lacks=_NO_AVX, renames_copies=False, forwarding=(4, 5, 5))
_HASWELL = X86Core(
    "HW|BW",
    lacks=_NO_AVX512,
    issue_width=4,
    forwarding=(4, 5, 5),
    splits_indexed_loads=True,
    has_port_7_without_index=True,
)
_SKYLAKE = replace(_HASWELL, ports="SK", divider=_INTEL_DIVIDER)
_ICE_LAKE = X86Core("ICX", 512, issue_width=5, divider=_INTEL_DIVIDER, splits_indexed_loads=True)
_ALDER_LAKE = replace(_ICE_LAKE, ports="ADL", vector_bits=256, lacks=_NO_AVX512, issue_width=6)
# Zen 3's gathers were measured. For the others, this is just under the least that the author of
# llvm-project's pull request 212997 measured on Zen 5: 6.2 cycles for eight lanes.
_ZEN = X86Core("Zn", lacks=_NO_AVX512, idioms=_ZEN_IDIOM, gather_cycles=(0, 0.75))
_ZEN4 = replace(_ZEN, ports="Zn4", vector_bits=512, lacks="", issue_width=6, divider=_ZEN4_DIVIDER)
_CORES = {
    "core2|penryn|nehalem|westmere|corei7|atom|bonnell|silvermont|slm|goldmont.*|tremont": _OLD,
    "k8.*|amdfam10|barcelona|btver1|x86-64-v2": _OLD,
    "sandybridge|corei7-avx": replace(_OLD, ports="SB", vector_bits=256, lacks=_NO_AVX2),
    "ivybridge|core-avx-i": X86Core("SB", lacks=_NO_AVX2, forwarding=(4, 5, 5)),
    "haswell|broadwell|core-avx2": _HASWELL,
    "skylake": _SKYLAKE,
    "skylake[-_]avx512|skx|cascadelake|cooperlake|cannonlake": replace(
        _SKYLAKE, vector_bits=512, lacks=""
    ),
    "icelake.client|tigerlake|rocketlake": _ICE_LAKE,
    "icelake.server": replace(_ICE_LAKE, may_have_two_fma512=True),
    "alderlake|raptorlake|meteorlake": _ALDER_LAKE,
    "(sapphire|emerald|granite)rapids.*": replace(
        _ICE_LAKE, ports="SPR", issue_width=6, may_have_two_fma512=True
    ),
    "(arrow|lunar|panther)lake.*|gracemont|sierraforest|grandridge|clearwaterforest": X86Core(
        lacks=_NO_AVX512
    ),
    "x86-64-v3|bdver[1-4]|btver2": X86Core(lacks=_NO_AVX512),
    "knl|knm|x86-64-v4|diamondrapids": X86Core(vector_bits=512),
    "znver[12]": _ZEN,
    "znver3": replace(
        _ZEN, issue_width=6, divider=_ZEN3_DIVIDER, forwarding=(0, 9, 10), gather_cycles=(1, 0.875)
    ),
    "znver4": _ZEN4,
    "znver[5-9]": replace(_ZEN4, ports="Zn[5-9]", issue_width=8, divider=None),
}


def core_named(cpu: str) -> X86Core:
    return next((core for names, core in _CORES.items() if re.fullmatch(names, cpu)), X86Core())
