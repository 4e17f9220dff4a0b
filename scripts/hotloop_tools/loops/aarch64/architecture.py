from hotloop_tools.loops.aarch64.cores import core_named
from hotloop_tools.loops.aarch64.decoding import decode, read_ahead
from hotloop_tools.loops.aarch64.dialect import ArmDialect
from hotloop_tools.loops.aarch64.tracing import TRACING
from hotloop_tools.loops.architectures import Architecture

AARCH64 = Architecture(
    name="AArch64",
    machine="aarch64",
    decode=decode,
    core_named=core_named,
    usual_cpu=lambda llvm: "neoverse-v2" if llvm >= 17 else "a64fx",
    example_cpus="neoverse-n1 or neoverse-v1",
    dialect=ArmDialect(),
    tracing=TRACING,
    read_ahead=read_ahead,
)
