"""The speed targets. A line of TARGETS is measured, stored, judged and published as it stands."""

from dataclasses import dataclass
from typing import Literal

PRECISIONS = ("f64", "f32")
HEADLINE_KERNELS = ("cholesky", "lu")
HEADLINE_PRECISION = "f64"
HUGE_SIZE = 12000  # which takes minutes, and may be left out


@dataclass(frozen=True)
class Band:
    sizes: tuple[int, ...]  # those that are measured, from the least on
    repetitions: int = 21
    size_name: str = "n"

    def __str__(self) -> str:
        ends = " to ".join(map(str, sorted({self.sizes[0], self.sizes[-1]})))
        return f"n = {ends}" if self.size_name == "n" else f"{ends} {self.size_name}"


@dataclass(frozen=True)
class Target:
    """It holds in each precision."""

    kernels: str  # the times of several are added
    band: Band
    mean: float = 0  # that the geometric mean over the band must reach
    least: float = 0  # that every size must reach
    extra: str = ""  # as in a benchmark's name
    all_threads: bool = False
    over: Literal["libraries", "native", "lu", "peak"] = "libraries"  # what our speed is divided by

    @property
    def is_drawn(self) -> bool:
        """Whether the figures show its rates."""
        return self.kernels in HEADLINE_KERNELS and self.over == "libraries" and not self.extra


SMALL = Band((8, 11, 16, 23, 32, 45, 53, 64))
MEDIUM = Band((65, 90, 128, 181, 256, 331, 400, 500))
LARGE = Band((512, 777, 1024, 1501, 2048, 4000), repetitions=9)
SMALL_SOLVES = Band((8, 19, 32, 61, 128))
LARGE_SOLVES = Band((255, 500, 1024, 2001))
SOLVE = "forward_substitution,back_substitution"
UPPER = "triangle:upper"

TARGETS = (
    Target("cholesky", SMALL, 2.5, 0.95),
    Target("cholesky", MEDIUM, 1.4, 0.95),
    Target("cholesky", LARGE, 1.05, 0.95),
    Target("cholesky", SMALL, 2.5, 0.95, UPPER),
    Target("cholesky", MEDIUM, 1.4, 0.95, UPPER),
    Target("cholesky", LARGE, 1.05, 0.95, UPPER),
    # Each band of gaussian follows that of lu, so that both meet the machine in a like state.
    Target("lu", SMALL, 1.8, 0.95),
    Target("gaussian", SMALL, least=1, over="lu"),
    Target("lu", MEDIUM, 1.4, 0.95),
    Target("gaussian", MEDIUM, least=1, over="lu"),
    Target("lu", LARGE, 1.05, 0.95),
    Target("gaussian", LARGE, least=1, over="lu"),
    Target("cholesky", SMALL, least=0.95, all_threads=True),
    Target("cholesky", MEDIUM, 1.2, 0.95, all_threads=True),
    Target("cholesky", LARGE, 1.05, 0.95, all_threads=True),
    Target("cholesky", SMALL, least=0.95, extra=UPPER, all_threads=True),
    Target("cholesky", MEDIUM, 1.2, 0.95, UPPER, all_threads=True),
    Target("cholesky", LARGE, 1.05, 0.95, UPPER, all_threads=True),
    Target("lu", SMALL, least=0.95, all_threads=True),
    Target("lu", MEDIUM, 1.2, 0.95, all_threads=True),
    Target("lu", LARGE, 1.05, 0.95, all_threads=True),
    Target("cholesky", Band((4000,), 3), least=0.8, over="peak"),
    Target("cholesky", Band((HUGE_SIZE,), 3), least=0.8, over="peak"),
    Target("lu", Band((4000,), 3), least=0.8, over="peak"),
    Target("lu", Band((HUGE_SIZE,), 3), least=0.8, over="peak"),
    Target(SOLVE, SMALL_SOLVES, 1.4),
    Target(SOLVE, LARGE_SOLVES, 1),
    Target(SOLVE, SMALL_SOLVES, 1, extra="nrhs:16"),
    Target(SOLVE, LARGE_SOLVES, 1, extra="nrhs:16"),
    Target(SOLVE, SMALL_SOLVES, 1, extra="nrhs:100"),
    Target(SOLVE, LARGE_SOLVES, 1, extra="nrhs:100"),
    Target("advance_position", Band((6,), size_name="cells"), least=2.5, over="native"),
    Target("advance_position", Band((20, 80), size_name="cells"), least=2, over="native"),
    Target("advance_position_packed", Band((6, 20, 80), size_name="cells"), 0, 0.9, over="native"),
)
