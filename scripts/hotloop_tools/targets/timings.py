"""The timings in a file that `hotloop bench --out` wrote."""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


class UnusableResults(Exception):
    """A file is missing, unfinished or malformed, or holds a wrong answer."""


@dataclass(frozen=True)
class Case:
    """What a benchmark computes, whoever computes it."""

    kernel: str
    precision: str
    size: int
    threads: int
    extra: str  # the rest of its name, such as "nrhs:16"


@dataclass
class Timings:
    context: dict[str, Any]
    medians: dict[Case, dict[str, dict[str, Any]]]  # the median row of each variant

    @property
    def ours(self) -> str:
        return str(self.context["variants"][0])

    def seconds(self, case: Case, variant: str) -> float:
        row = self.medians[case][variant]
        return float(row["real_time"]) * SECONDS[row["time_unit"]]

    def peers(self, case: Case) -> list[str]:
        return [variant for variant in self.medians[case] if variant != self.ours]


def load(path: Path) -> Timings:
    try:
        document = json.loads(path.read_text(encoding="utf-8"))
        context = document["context"]["hotloop"]
        if not context["complete"]:
            raise UnusableResults(f"{path} is from a run that did not finish")
        medians: dict[Case, dict[str, dict[str, Any]]] = defaultdict(dict)
        for row in document["benchmarks"]:
            if row.get("error_occurred"):
                raise UnusableResults(f"{path}: {row['name']} failed: {row['error_message']}")
            if row.get("aggregate_name") == "median":
                extra = "/".join(row["case"].split("/")[3:])
                size = row.get("n") or row["cells"]
                case = Case(row["kernel"], row["precision"], size, row["threads"], extra)
                medians[case][row["variant"]] = row
    except OSError as error:
        raise UnusableResults(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise UnusableResults(f"{path} is not a result of hotloop bench: {error}") from error
    return Timings(context, dict(medians))
