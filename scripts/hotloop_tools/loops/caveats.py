"""Sentences on where llvm-mca's model of a loop was corrected, or is known to be wrong."""

import re
from collections.abc import Iterable, Iterator

from hotloop_tools.loops.bounds import Model


def on_loop(model: Model, cpu: str) -> Iterator[str]:
    if model.has_false_chain:
        yield (
            f"llvm-mca's {model.simulation.cycles:.2f} cycles are set aside: it waits for a copy,"
            " or for an input that is not yet needed, and the processor does not."
        )
    matters = 2 * model.bounds["dependency_chain"] > model.cycles
    if matters and any(link.is_through_memory for link in model.chain.values()):
        yield (
            "The dependency chain passes through memory, which llvm-mca does not follow. Its bound"
            " has the least time from a store to a load."
        )
    yield from model.core.caveats(model.body, model.simulation.costs, cpu)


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
