"""What llvm-mca's models leave out or get wrong, by LLVM's name for the processor."""

import re
from dataclasses import dataclass, replace

from hotloop_tools.loops.instructions import Instruction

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


@dataclass(frozen=True)
class Core:
    vector_bits: int = 256
    issue_width: int | None = None  # fused operations per cycle; None takes llvm-mca's
    divider: Divider | None = None
    # Intel's cores issue a three-operand instruction with an indexed address as two operations.
    splits_indexed_loads: bool = False
    has_one_modelled_fma512: bool = False

    def divider_cycles(self, one: Instruction, bits: int) -> float | None:
        """If it were that wide. None if it is not in the table."""
        found = re.fullmatch("v?(div|sqrt)[sp][sd]", one.mnemonic)
        if not found or self.divider is None:
            return None
        return self.divider[found[1], one.element_bits][(bits > 128) + (bits > 256)]


_HASWELL = Core(256, 4, splits_indexed_loads=True)
_SKYLAKE = replace(_HASWELL, divider=_INTEL_DIVIDER)
_ICE_LAKE = replace(_SKYLAKE, vector_bits=512, issue_width=5)
_CORES = {
    "core2|penryn|nehalem|westmere|corei7|atom|bonnell|silvermont|slm|goldmont.*|tremont": Core(
        128
    ),
    "k8.*|amdfam10|barcelona|btver1|x86-64-v2": Core(128),
    "haswell|broadwell|core-avx2": _HASWELL,
    "skylake": _SKYLAKE,
    "skylake[-_]avx512|skx|cascadelake|cooperlake|cannonlake": replace(_SKYLAKE, vector_bits=512),
    "icelake.client|tigerlake|rocketlake": _ICE_LAKE,
    "icelake.server": replace(_ICE_LAKE, has_one_modelled_fma512=True),
    "alderlake|raptorlake|meteorlake": replace(_SKYLAKE, issue_width=6),
    "(sapphire|emerald|granite)rapids.*": replace(
        _ICE_LAKE, issue_width=6, has_one_modelled_fma512=True
    ),
    "knl|knm|x86-64-v4|znver[5-9]": Core(512),
    "znver3": Core(256, 6, _ZEN3_DIVIDER),
    "znver4": Core(512, 6, _ZEN4_DIVIDER),
}


def core_named(cpu: str) -> Core:
    return next((core for names, core in _CORES.items() if re.fullmatch(names, cpu)), Core())
