"""Two searches, each of which asks as few questions as it can."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def first_bad(low: int, high: int, is_bad: Callable[[int], bool]) -> int:
    """`low` is good and `high` is bad. The number before the result is good."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_bad(middle) else (middle, high)
    return high


def fewest(items: Sequence[Item], is_bad: Callable[[list[Item]], bool]) -> list[Item]:
    """Of items that are bad together: some that still are, and that are not without any one."""
    needed: list[Item] = []
    rest = list(items)
    while rest and not is_bad(needed):
        last = first_bad(0, len(rest), lambda count: is_bad(rest[:count] + needed))  # noqa: B023
        needed, rest = [rest[last - 1], *needed], rest[: last - 1]
    # One item may undo another, and then the above can have kept too many.
    for item in list(needed):
        if is_bad(others := [one for one in needed if one != item]):
            needed = others
    return needed
