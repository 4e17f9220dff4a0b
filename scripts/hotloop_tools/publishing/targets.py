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
    repetitions: int = 13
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
    extra: str = ""  # as in a benchmark's name, or with a list of values
    all_threads: bool = False
    over: Literal["libraries", "native", "lu", "peak"] = "libraries"  # what our speed is divided by
    mean_in_f32: float = 0  # if that is another

    def mean_in(self, precision: str) -> float:
        return self.mean_in_f32 if self.mean_in_f32 and precision == "f32" else self.mean

    @property
    def extras(self) -> list[str]:
        """As in its benchmarks' names, which leave out a single right-hand side."""
        key, _, values = self.extra.partition(":")
        parts = [f"{key}:{value}" if key else "" for value in values.split(",")]
        return ["" if part == "nrhs:1" else part for part in parts]

    @property
    def is_drawn(self) -> bool:
        """Whether the figures show its rates."""
        return self.kernels in HEADLINE_KERNELS and self.over == "libraries" and not self.extra


TINY = Band(tuple(range(3, 13)))
SMALL = Band((13, 16, 19, 23, 32, 45, 53, 64))
MEDIUM = Band((65, 90, 128, 181, 256, 331, 400, 500))
LARGE = Band((512, 777, 1024, 1501, 2048, 4000), repetitions=7)
BATCHED = Band((3, 4, 5, 6, 7, 8, 9, 12, 16, 19, 24, 27, 32))
SOLVE = "forward_substitution,back_substitution"
UPPER = "triangle:upper"

TARGETS = (
    Target("cholesky", TINY, 1, 0.85),
    Target("cholesky", SMALL, 2, 1.5),
    Target("cholesky", MEDIUM, 1.5, 1.1),
    Target("cholesky", LARGE, 1.15, 1),
    Target("cholesky", SMALL, 2, 1.5, UPPER),
    Target("cholesky", MEDIUM, 1.5, 1.1, UPPER),
    Target("cholesky", LARGE, 1.15, 1, UPPER),
    Target("lu", TINY, 1.3, 0.85),
    # Each band of gaussian follows that of lu, so that both meet the machine in a like state.
    Target("lu", SMALL, 1.6, 1.2),
    Target("gaussian", SMALL, least=1, over="lu"),
    Target("lu", MEDIUM, 1.3, 1.1),
    Target("gaussian", MEDIUM, least=1, over="lu"),
    Target("lu", LARGE, 1.08, 1),
    Target("gaussian", LARGE, least=1, over="lu"),
    Target("lu", Band((16, 37, 64)), 1.1, 1, "rows:1000,2501,4000"),
    Target("cholesky_batch", BATCHED, 1.8, 1.3, mean_in_f32=2.5),
    Target("lu_batch", Band(BATCHED.sizes[:6]), 3.5, 2.5),
    Target("lu_batch", Band(BATCHED.sizes[6:]), 1.6, 1.3),
    Target("cholesky", MEDIUM, 1.2, 0.95, all_threads=True),
    Target("cholesky", LARGE, 1.05, 0.95, all_threads=True),
    Target("lu", MEDIUM, 1.2, 0.95, all_threads=True),
    Target("lu", LARGE, 1.05, 0.95, all_threads=True),
    Target("cholesky", Band((4000,), 3), least=0.8, over="peak"),
    Target("cholesky", Band((HUGE_SIZE,), 3), least=0.8, over="peak"),
    Target("lu", Band((4000,), 3), least=0.8, over="peak"),
    Target("lu", Band((HUGE_SIZE,), 3), least=0.8, over="peak"),
    Target(SOLVE, Band((32, 61, 128)), 1.1, 0.97, "nrhs:1,4,13,32"),
    Target(SOLVE, Band((255, 500, 1000), 7), 1.1, 0.97, "nrhs:1,4,16,61,255"),
    Target(SOLVE, Band((1000,), 7), least=0.97, extra="nrhs:1000"),
    Target("advance_position", Band((6,), size_name="cells"), least=2.5, over="native"),
    Target("advance_position", Band((20, 80), size_name="cells"), least=2, over="native"),
    Target("advance_position_packed", Band((6, 20, 80), size_name="cells"), 0, 0.9, over="native"),
)
