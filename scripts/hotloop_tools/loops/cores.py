"""What llvm-mca says of an instruction, and how a kind of core departs from that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hotloop_tools.loops.instructions import Instruction, Register

Own = TypeVar("Own", bound=Instruction)
Ports = dict[str, float]


@dataclass
class Cost:
    """Of one instruction."""

    latency: int
    throughput: float  # cycles from one to the next
    ports: Ports
    # These two leave out the load of a memory operand.
    operation_latency: int
    operation_uops: int
    cycles_alone: int = 0  # of a loop that has only the core's `text_alone`

    @property
    def is_guess(self) -> bool:
        """LLVM gives this latency to whatever it has no figures for."""
        return self.latency == 100


def names_of(instructions: Sequence[Instruction]) -> str:
    return ", ".join(dict.fromkeys(one.mnemonic for one in instructions))


@dataclass(frozen=True)
class Core(Generic[Own]):
    """As it stands, it corrects nothing."""

    ports: str | None = None  # how LLVM's own model of it starts their names
    vector_bits: int = 256
    issue_width: int | None = None  # fused operations per cycle; None takes llvm-mca's
    renames_copies: bool = True
    # From a store to a load of it: integers, up to 128 bits of vector, and more. Zen 3's were
    # measured, and the others are the least of any core.
    forwarding: tuple[int, int, int] = (0, 5, 5)

    def has(self, one: Own) -> bool:
        return True

    def adapt(self, one: Own) -> None:
        """Settles what the instruction leaves to the processor."""

    def text_alone(self, one: Own) -> str | None:
        """A form that waits for itself, where it depends on LLVM's version for how long."""
        return None

    def cycles_from_operands(self, one: Own, cost: Cost) -> int:
        """Not counting a load, which starts early, or a store, whose time its reader pays."""
        return len(one.loads) if one.stores else cost.operation_latency

    def delays(self, one: Own, cost: Cost, as_simulated: bool) -> dict[Register, int]:
        """The cycles from each register that it reads to its result."""
        is_unknown = cost.is_guess and not as_simulated
        delays = dict.fromkeys(one.reads, 1 if is_unknown else self.cycles_from_operands(one, cost))
        for used in one.memory if one.loads and not (cost.is_guess or one.stores) else ():
            delays |= dict.fromkeys({used.base, used.index} - {None}, cost.latency)
        delays.pop(one.STACK_POINTER, None)  # no loop moves it for good
        return delays

    def early_input(
        self, one: Own, producer: Own, cost: Cost, as_simulated: bool
    ) -> dict[Register, int]:
        """Delays that are shorter if the register comes from this producer."""
        return {}

    def forwarding_cycles(self, store: Own, load: Own) -> int:
        return self.forwarding[(store.is_simd or load.is_simd) + (max(load.loads) > 16)]

    def true_ports(self, body: Sequence[Own], ports: list[Ports]) -> list[Ports]:
        return ports

    def fused_uops(self, one: Own, cost: Cost, before: Own | None) -> int:
        return max(cost.operation_uops, 1)

    def issue_slots(self, one: Own, uops: int, width: int) -> float:
        return uops

    def divider_cycles(self, one: Own, cost: Cost, bits: int) -> float:
        """If it were that wide."""
        return cost.throughput

    def caveats(self, body: Sequence[Own], costs: Sequence[Cost], cpu: str) -> Iterator[str]:
        yield from ()
