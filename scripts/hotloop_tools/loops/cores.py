"""What llvm-mca's models leave out or get wrong, by LLVM's name for the processor."""

import re
from dataclasses import dataclass, replace

import iced_x86 as iced

from hotloop_tools.loops.instructions import Instruction, names_in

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


@dataclass(frozen=True)
class Core:
    ports: str | None = None  # how LLVM's own model of it starts their names
    vector_bits: int = 256
    lacks: str = ""  # a pattern of iced-x86's names for extensions
    issue_width: int | None = None  # fused operations per cycle; None takes llvm-mca's
    divider: Divider | None = None
    idioms: str = _IDIOM
    renames_copies: bool = True
    # From a store to a load of it: integers, up to 128 bits of vector, and more. Zen 3's were
    # measured, and the others are the least of any core.
    forwarding: tuple[int, int, int] = (0, 5, 5)
    # Microcode holds up the front end: for each gather or scatter, and for each of its lanes.
    gather_cycles: tuple[float, float] | None = None
    # Intel's cores issue a three-operand instruction with an indexed address as two operations.
    splits_indexed_loads: bool = False
    has_port_7_without_index: bool = False
    may_have_two_fma512: bool = False

    def has(self, one: Instruction) -> bool:
        return not any(re.fullmatch(self.lacks, _FEATURES[f]) for f in one.raw.cpuid_features())

    def ignores_sources_of(self, one: Instruction) -> bool:
        """If they are one register."""
        return bool(re.fullmatch(self.idioms, one.mnemonic))

    def forwarding_cycles(self, store: Instruction, load: Instruction) -> int:
        return self.forwarding[(store.is_simd or load.is_simd) + (max(load.loads) > 16)]

    def divider_cycles(self, one: Instruction, bits: int) -> float | None:
        """If it were that wide; without a table, the least of any. None for other divides."""
        found = re.fullmatch("v?(div|sqrt)[sp][sd]", one.mnemonic)
        if not found:
            return None
        tables = [self.divider] if self.divider else _DIVIDERS
        return min(t[found[1], one.element_bits][(bits > 128) + (bits > 256)] for t in tables)


_NO_AVX512, _NO_AVX2, _NO_AVX = "avx512.*", "avx512.*|avx2|fma", "avx.*|fma|f16c"
_OLD = Core(vector_bits=128, lacks=_NO_AVX, renames_copies=False, forwarding=(4, 5, 5))
_HASWELL = Core(
    "HW|BW",
    lacks=_NO_AVX512,
    issue_width=4,
    forwarding=(4, 5, 5),
    splits_indexed_loads=True,
    has_port_7_without_index=True,
)
_SKYLAKE = replace(_HASWELL, ports="SK", divider=_INTEL_DIVIDER)
_ICE_LAKE = Core("ICX", 512, issue_width=5, divider=_INTEL_DIVIDER, splits_indexed_loads=True)
_ALDER_LAKE = replace(_ICE_LAKE, ports="ADL", vector_bits=256, lacks=_NO_AVX512, issue_width=6)
# Zen 3's gathers were measured. For the others, this is just under the least that the author of
# llvm-project's pull request 212997 measured on Zen 5: 6.2 cycles for eight lanes.
_ZEN = Core("Zn", lacks=_NO_AVX512, idioms=_ZEN_IDIOM, gather_cycles=(0, 0.75))
_ZEN4 = replace(_ZEN, ports="Zn4", vector_bits=512, lacks="", issue_width=6, divider=_ZEN4_DIVIDER)
_CORES = {
    "core2|penryn|nehalem|westmere|corei7|atom|bonnell|silvermont|slm|goldmont.*|tremont": _OLD,
    "k8.*|amdfam10|barcelona|btver1|x86-64-v2": _OLD,
    "sandybridge|corei7-avx": replace(_OLD, ports="SB", vector_bits=256, lacks=_NO_AVX2),
    "ivybridge|core-avx-i": Core("SB", lacks=_NO_AVX2, forwarding=(4, 5, 5)),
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
    "(arrow|lunar|panther)lake.*|gracemont|sierraforest|grandridge|clearwaterforest": Core(
        lacks=_NO_AVX512
    ),
    "x86-64-v3|bdver[1-4]|btver2": Core(lacks=_NO_AVX512),
    "knl|knm|x86-64-v4|diamondrapids": Core(vector_bits=512),
    "znver[12]": _ZEN,
    "znver3": replace(
        _ZEN, issue_width=6, divider=_ZEN3_DIVIDER, forwarding=(0, 9, 10), gather_cycles=(1, 0.875)
    ),
    "znver4": _ZEN4,
    "znver[5-9]": replace(_ZEN4, ports="Zn[5-9]", issue_width=8, divider=None),
}


def core_named(cpu: str) -> Core:
    return next((core for names, core in _CORES.items() if re.fullmatch(names, cpu)), Core())
