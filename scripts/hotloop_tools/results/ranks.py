"""The ranks of a cluster file, into which people may have merged the rows of several jobs."""

from collections import Counter
from collections.abc import Sequence

from hotloop_tools.results.documents import Json


def separate_jobs(rows: Sequence[Json]) -> dict[int, int]:
    """Every job counts from 0, so a rank whose number is taken gets a new one, after the last.

    Another job shows in another host, or in a row that comes twice. Returns the old number for
    each new one.
    """
    rows = [row for row in rows if "rank" in row]
    unused = max((row["rank"] for row in rows), default=0) + 1
    seen: Counter[object] = Counter()
    first: dict[int, object] = {}
    numbers: dict[tuple[int, object, int], int] = {}
    for row in rows:
        rank, host, job = row["rank"], row.get("host"), 0
        if "repetition_index" in row or "aggregate_name" in row:
            place = (rank, host, row["name"], row.get("repetition_index"))
            job = seen[place]
            seen[place] += 1
        if first.setdefault(rank, (host, job)) != (host, job):
            row["rank"] = numbers.setdefault((rank, host, job), unused + len(numbers))
    return {new: old for (old, _, _), new in numbers.items()}
