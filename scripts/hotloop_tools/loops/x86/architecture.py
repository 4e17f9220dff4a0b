from hotloop_tools.loops.architectures import Architecture
from hotloop_tools.loops.x86.cores import core_named
from hotloop_tools.loops.x86.dialect import X86Dialect
from hotloop_tools.loops.x86.instructions import decode
from hotloop_tools.loops.x86.tracing import TRACING

X86_64 = Architecture(
    name="x86-64",
    machine="x86_64",
    decode=decode,
    core_named=core_named,
    usual_cpu=lambda _: "skylake-avx512",
    example_cpus="skylake-avx512 or znver3",
    dialect=X86Dialect(),
    tracing=TRACING,
)
