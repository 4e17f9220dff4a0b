"""All that `compare` finds, over whole results or host by host."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hotloop_tools.compare.comparison import Comparison, Side, compare
from hotloop_tools.compare.gate import Objection, objections_to_rows, unfinished_runs
from hotloop_tools.compare.hosts import Change, changes_in, sides_by_host
from hotloop_tools.compare.ranks import look_at_each_rank
from hotloop_tools.results.documents import reading
from hotloop_tools.support.errors import Refusal


@dataclass(frozen=True)
class Terms:
    confidence: float
    threshold: float | None
    allowed: float | None  # the share of more time that passes the gate, if there is one


@dataclass
class Outcome:
    base: str
    confidence: float
    comparisons: list[Comparison] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)  # of --fail-on-regression
    # These are only for --by host.
    changes: list[Change] = field(default_factory=list)
    absent: dict[str, list[str]] = field(default_factory=dict)  # by result, the base's hosts
    new: dict[str, list[str]] = field(default_factory=dict)  # those that no earlier result has


def _judge(sides: Sequence[Side], terms: Terms, parts: int = 1) -> Outcome:
    base, *others = sides
    limit = math.inf if terms.allowed is None else terms.allowed
    confidence = 1 - (1 - terms.confidence) / parts
    comparisons = compare(base, others, confidence, terms.threshold, limit)
    outcome = Outcome(base.label, terms.confidence, comparisons)
    if terms.allowed is not None:
        outcome.objections = objections_to_rows(base, comparisons, terms.allowed, terms.confidence)
    look_at_each_rank(base, comparisons, confidence, terms.threshold, limit)
    return outcome


def of_results(sides: Sequence[Side], terms: Terms) -> Outcome:
    outcome = _judge(sides, terms)
    if terms.allowed is not None:
        outcome.objections[:0] = unfinished_runs(sides)
    return outcome


def of_hosts(sides: Sequence[Side], terms: Terms) -> Outcome:
    """A host's base is the first result that has it."""
    outcome = Outcome(sides[0].label, terms.confidence)
    with reading(sides[0].runs[0].path):
        outcome.changes = list(changes_in(sides))
    histories = sides_by_host(sides)
    for host, history in histories.items():
        labels = [side.label for side in history]
        if labels[0] != outcome.base:
            outcome.new.setdefault(labels[0], []).append(host)
        for side in sides[1:] if labels[0] == outcome.base else []:
            if side.label not in labels[1:]:
                outcome.absent.setdefault(side.label, []).append(host)
        if len(history) > 1:
            own = _judge(history, terms, len(histories))
            outcome.comparisons += [replace(one, host=host) for one in own.comparisons]
            outcome.objections += [replace(one, host=host) for one in own.objections]
    if not outcome.comparisons:
        raise Refusal("no host is in more than one of the results")
    if terms.allowed is not None:
        outcome.objections[:0] = unfinished_runs(sides) + [
            Objection(label, None, "missing", "is missing. Run it there too", host)
            for label, hosts in outcome.absent.items()
            for host in hosts
        ]
    return outcome
