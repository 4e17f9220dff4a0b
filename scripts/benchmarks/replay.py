"""Replays the tasks that recorder.cpp has timed, on any number of simulated cores."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

Task = dict[str, Any]
Milestone = tuple[int, int]  # a block, and how many of its stages are done
Thread = Iterator[float | Milestone]  # it works for some seconds, or waits

# In seconds: estimates of what passing work between cores adds, which one thread cannot record.
CLAIM = 1e-6
SHARE, SEAT = 1e-6, 0.1e-6  # of a loop that a crew shares, and of each of its seats
SPIN, WAKE = 100e-6, 30e-6  # a longer wait is spent asleep


def median_costs(recordings: Sequence[list[Task]]) -> list[Task]:
    """One interruption of the recording thread would otherwise hold up every simulated core."""

    def of_step(alike: Sequence[Any]) -> list[Any]:
        step = dict(alike[0][1])
        if "share" in step:
            step["share"] = list(map(median, zip(*(s["share"] for _, s in alike), strict=True)))
        return [median(seconds for seconds, _ in alike), step]

    return [
        same[0] | {"steps": list(map(of_step, zip(*(t["steps"] for t in same), strict=True)))}
        for same in zip(*recordings, strict=True)
    ]


class Replay:
    def __init__(self, tasks: list[Task]) -> None:
        self._unclaimed = iter(tasks)
        self._now = 0.0
        self._events: list[tuple[float, int, Thread]] = []
        self._order = itertools.count()
        self._stages_done: Counter[int] = Counter()
        self._parts_done: Counter[int] = Counter()
        self._waiting: dict[Milestone, list[tuple[float, Thread]]] = defaultdict(list)
        self._helpers: dict[int, set[int]] = defaultdict(set)  # the seats of a block's crew

    def seconds(self, cores: int) -> float:
        for _ in range(cores):
            self._resume(self._thread(), 0)
        while self._events:
            self._now, _, thread = heapq.heappop(self._events)
            step = next(thread, None)
            if isinstance(step, tuple):
                self._waiting[step].append((self._now, thread))
            elif step is not None:
                self._resume(thread, step)
        if self._waiting:
            raise ValueError(f"tasks wait for ever, for {sorted(self._waiting)[0]}")
        return self._now

    def _resume(self, thread: Thread, after: float) -> None:
        heapq.heappush(self._events, (self._now + after, next(self._order), thread))

    def _thread(self) -> Thread:
        for task in self._unclaimed:
            block = task["block"]
            yield CLAIM
            for seconds, step in task["steps"]:
                yield seconds
                if "await" in step and self._stages_done[step["await"][0]] < step["await"][1]:
                    yield tuple(step["await"])
                elif "share" in step:
                    yield self._shared(step["share"], self._helpers[block])
                elif "help" in step:
                    self._helpers[block].add(step["help"])
                    self._finish_part(task)
                    if self._stages_done[block] <= task["stage"]:
                        yield block, task["stage"] + 1
                    break
            else:
                self._finish_part(task)

    def _shared(self, parts: list[float], helpers: set[int]) -> float:
        """The leader runs the part of every seat that is still empty."""
        own = sum(seconds for seat, seconds in enumerate(parts) if seat not in helpers)
        longest = max([own, *(parts[seat] for seat in helpers)])
        return longest + SHARE + len(parts) * SEAT

    def _finish_part(self, task: Task) -> None:
        block = task["block"]
        self._parts_done[block] += 1
        if self._parts_done[block] < task["parts"]:
            return
        self._parts_done[block] = 0
        self._stages_done[block] += 1
        for since, thread in self._waiting.pop((block, self._stages_done[block]), []):
            self._resume(thread, WAKE * (self._now - since > SPIN))
