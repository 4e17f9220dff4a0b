"""Has the program load a user's library and call it: drivers/commands/user_code.cpp."""

import json
import re
import signal
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hotloop_tools.results.documents import Json
from hotloop_tools.study.entries import CALL
from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.failures import Failure, last_words
from hotloop_tools.support.installation import program

_SEGMENTATION_FAULT = f"ended by signal {signal.SIGSEGV.value} "


@dataclass(frozen=True)
class Caller:
    """Each method raises Failure."""

    library: Path
    environment: Mapping[str, str]
    working_folder: Path
    timeout: float

    def _ask(self, command: str, request: Json) -> Any:
        with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
            report = Path(scratch, "report.json")
            text = json.dumps(
                request | {"library": str(self.library), "report": str(report)}, ensure_ascii=False
            )
            outcome = run_checked(
                [program(), command],
                self.environment,
                self.working_folder,
                self.timeout,
                "dropped",
                text,
            )
            if not outcome.failed and report.exists():
                return json.loads(report.read_text(encoding="utf-8"))
        if outcome.timed_out:
            raise Failure("timeout", f"it hangs: one call did not end within {self.timeout:g} s")
        if overrun := re.search(r"^overrun: .*", outcome.stderr, re.MULTILINE):
            raise Failure("run_crash", overrun[0])
        if not outcome.failed or "ended the process before" in outcome.stderr:
            raise Failure("run_crash", "it ended the process instead of returning")
        raise Failure("run_crash", f"it crashed: {last_words(outcome)}")

    def offers(self) -> dict[str, list[list[str]]]:
        """The kernels and precisions in which a variant can be `timed`, and `validated`."""
        return dict(self._ask("internal-offers", {}))

    def call(self, problem: Json, **changes: object) -> Json:
        """Between guard pages. Returns the report. Without an `output`, the answer is judged."""
        request: Json = {"problem": problem, "entry": CALL, "input": "input", "output": ""}
        request |= {
            "place": "at_end",
            "rounding": "nearest",
            "threads": 1,
            "twice": False,
            **changes,
        }
        try:
            report = self._ask("internal-call", request)
        except Failure as failure:
            if request["place"] != "at_end" or _SEGMENTATION_FAULT not in failure.message:
                raise
            # It may count on the alignment that its arrays have when they are timed.
            report = self._ask("internal-call", request | {"place": "near_end"})
        if report["error"]:
            raise Failure("wrong_answer", report["error"])
        return dict(report)
