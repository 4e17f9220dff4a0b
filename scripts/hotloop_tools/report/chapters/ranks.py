"""Sentences and tables on a cluster's ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hotloop_tools.report.page import Table, listed, shortened
from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import counted

MOST_RANKS_SHOWN = 25


def _rank_name(entry: Json) -> str:
    return f"rank {entry['rank']} on {entry['host']}"


def name_ranks(entries: Sequence[Json], total: int, deed: str) -> str:
    """Such as "2 of 8 ranks were slow: rank 1 on a and rank 5 on b"."""
    return (
        f"{len(entries):,} of {counted(total, 'rank')} {deed}: {listed(map(_rank_name, entries))}"
    )


def failure_sentences(summary: Json, total: int) -> Iterator[str]:
    for key, deed in (("wrong_ranks", "gave a wrong answer"), ("failed_ranks", "could not finish")):
        if entries := summary.get(key):
            text = name_ranks(entries, total, deed) + "."
            if message := entries[0].get("message"):
                text += f" Rank {entries[0]['rank']} reported: {shortened(message, 200)}"
            yield text


def failed_ranks_table(summary: Json) -> Table:
    entries = [*summary.get("wrong_ranks", []), *summary.get("failed_ranks", [])]
    fields = ("rank", "host", "failure", "benchmarks", "message")
    table = Table.of("failed-ranks", "Wrong and failed ranks", entries, fields)
    return replace(table, most_shown=MOST_RANKS_SHOWN)
