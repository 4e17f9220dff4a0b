"""Sentences on where llvm-mca's model of a loop was corrected, or is known to be wrong."""

import re
from collections.abc import Iterable, Iterator

from hotloop_tools.loops.bounds import Model
from hotloop_tools.loops.instructions import Instruction


def _names(instructions: Iterable[Instruction]) -> str:
    return ", ".join(dict.fromkeys(one.mnemonic for one in instructions))


def _on_gathers(model: Model, cpu: str) -> Iterator[str]:
    if names := _names(one for one in model.body if one.raw.is_vsib):
        if model.core.gather_cycles:
            yield (
                f"{cpu} runs a gather or scatter ({names}) from microcode, which LLVM leaves out."
                " The front end's bound has the least that it can cost."
            )
        else:
            yield (
                f"LLVM's cost of a gather or scatter ({names}) is rough. The microcode against"
                " Downfall makes gathers several times slower on Skylake to Tiger Lake."
            )


def _on_the_divider(model: Model, cpu: str) -> Iterator[str]:
    if names := _names(model.body[index] for index in model.lost_divides):
        yield (
            f"LLVM's model of {cpu} has no divider for {names}. The bound has at most the cost"
            " on the fastest divider that is known, so the loop may well be slower."
        )


def on_loop(model: Model, cpu: str) -> Iterator[str]:
    body, costs = model.body, model.simulation.costs
    if model.has_false_chain:
        yield (
            f"llvm-mca's {model.simulation.cycles:.2f} cycles are set aside: it waits for a copy,"
            " or for an instruction's unused input, and the processor does not."
        )
    matters = 2 * model.bounds["dependency_chain"] > model.cycles
    if matters and any(link.is_through_memory for link in model.chain.values()):
        yield (
            "The dependency chain passes through memory, which llvm-mca does not follow. Its bound"
            " has the least time from a store to a load."
        )
    if any(one.stores and one.awaits_linker and not one.symbol for one in body):
        yield (
            "The listing does not name the variables, so a chain through one of them is missed."
            " Print it with objdump -dr."
        )
    yield from _on_gathers(model, cpu)
    yield from _on_the_divider(model, cpu)
    pairs = list(zip(body, costs, strict=True))
    unknown = (one for one, cost in pairs if cost.is_guess or one.raw.is_string_instruction)
    if names := _names(unknown):
        yield f"LLVM has no true cost for {names}, so the prediction is not to be relied on."
    if any(one.is_x87 for one in body):
        yield "Chains through the x87 stack are not modelled, so the prediction is a rough one."
    wide = [cost for one, cost in pairs if one.bits == 512 and one.float_class == "fma"]
    if model.core.may_have_two_fma512 and any(cost.throughput >= 1 for cost in wide):
        yield (
            f"This LLVM gives {cpu} one 512-bit FMA unit, and most such processors have two. For"
            " those, --cpu skylake-avx512 is closer."
        )


def on_processor(models: Iterable[Model], cpu: str) -> Iterator[str]:
    for model in models:
        if model.core.ports is None:
            yield f"{cpu} is not a core for which llvm-mca's model has been checked or corrected."
            return
        if any(not re.match(model.core.ports, port) for port in model.pressure):
            yield (
                f"This llvm-mca has no model of {cpu} itself, and uses that of another core, so"
                " ports and latencies may differ. A newer LLVM may have one."
            )
            return
