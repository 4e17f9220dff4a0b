"""Makes a user's kernel its input at one size, and finds the answer and its tolerance."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from hotloop_tools.results.documents import Json
from hotloop_tools.study.calls import Caller
from hotloop_tools.study.entries import INIT
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import digest, digest_of_file
from hotloop_tools.study.user_tables import UserKernel
from hotloop_tools.support.errors import Refusal
from hotloop_tools.user_code.tolerance import (
    Array,
    Unjudgeable,
    given_tolerance,
    natural_tolerance,
    require_numbers,
)

_BATCH_BYTES = 128 << 10
_LONG_CALL_SECONDS = 1e-3
_NUDGES = ("nudged-1", "nudged-2")
_ROUNDINGS = ("up", "down")


def _part(data: Array, argument: Json) -> Array:
    return data[argument["offset"] : argument["offset"] + argument["bytes"]].view(argument["type"])


class Oracle:
    def __init__(
        self, name: str, kernel: UserKernel, size: int, folder: Path, caller: Caller
    ) -> None:
        self.name, self.kernel, self.folder, self.caller = name, kernel, folder, caller
        self.values, self.random = kernel.signature.values_at(size), np.random.default_rng(size)
        self.problem: Json = {
            "kernel": name,
            "precision": kernel.signature.precision,
            "size": size,
            "flops": kernel.flops_at(size),
            "calls_per_batch": 1,
            "folder": str(folder),
            **kernel.signature.lay_out(size),
        }

    def _load(self, file: str) -> Array:
        return np.fromfile(self.folder / file, dtype=np.uint8)

    def _make_input(self) -> Array:
        """Positive, for roots and logarithms. An integer is an index in either C or Fortran."""
        data = np.zeros(self.problem["bytes"], dtype=np.uint8)
        for one in self.problem["arguments"]:
            part = _part(data, one)
            if part.dtype.kind == "f":
                part[:] = self.random.uniform(0.125, 1, part.size)
            elif part.dtype.kind == "b":
                part[:] = self.random.random(part.size) < 0.5
            else:
                bound = min(self.problem["size"], np.iinfo(part.dtype).max)
                part[:] = self.random.integers(min(1, bound - 1), bound, part.size)
        self._set_values(data)
        if self.kernel.init:
            data.tofile(self.folder / "input")
            try:
                self.caller.call(self.problem, entry=INIT, output="input")
            except Failure as failure:
                raise Failure(failure.status, f"in {self.kernel.init}, {failure.message}") from None
            self._set_values(data := self._load("input"))
        data.tofile(self.folder / "input")
        return data

    def _set_values(self, data: Array) -> None:
        for one in self.problem["arguments"]:
            if one["name"] in self.values:
                _part(data, one)[:] = self.values[one["name"]]

    def _nudge(self, data: Array, file: str) -> None:
        """Zeros stay, since they tend to be structure."""
        data = data.copy()
        for one in self.problem["arguments"]:
            if (part := _part(data, one)).dtype.kind == "f" and one["name"] not in self.values:
                away = np.where(self.random.random(part.size) < 0.5, -np.inf, np.inf)
                np.nextafter(
                    part, away.astype(part.dtype), out=part, where=np.isfinite(part) & (part != 0)
                )
        data.tofile(self.folder / file)

    def _probe(self, given: Array, seconds: float, jobs: int) -> dict[str, Array]:
        """One that fails tells nothing: a loop may never converge if it always rounds up."""
        caller = replace(self.caller, timeout=min(self.caller.timeout, 2 + 10 * seconds))
        for file in _NUDGES:
            self._nudge(given, file)
        changes = {file: {"input": file} for file in _NUDGES}
        changes |= {mode: {"rounding": mode} for mode in _ROUNDINGS}
        with ThreadPoolExecutor(jobs) as pool:
            runs = {
                name: pool.submit(caller.call, self.problem, output=name, **change)
                for name, change in changes.items()
            }
        for run in runs.values():
            if not isinstance(run.exception(), Failure):
                run.result()
        return {name: self._load(name) for name, run in runs.items() if not run.exception()}

    def _refuse(self, cause: str, advice: str) -> Refusal:
        return Refusal(
            f"{self.name} cannot be judged at size {self.problem['size']}: {cause}. {advice}"
        )

    def _tolerance(self, given: Array, answer: Array, report: Json, jobs: int) -> Array:
        outputs = [one for one in self.problem["arguments"] if one["is_output"]]
        advice = "Give it input that suits it, by an init function"
        if all(_part(given, one).tobytes() == _part(answer, one).tobytes() for one in outputs):
            names = " or ".join(one["name"] for one in outputs)
            advice = "Check the values of its parameters, or give it an init function"
            raise self._refuse(f"its output is never written: nothing in {names} changes", advice)
        tolerance, share = np.zeros(self.problem["output_bytes"], np.uint8), self.kernel.tolerance
        try:
            for one in outputs:
                require_numbers(_part(given, one), _part(answer, one), report["underflows"])
            advice += ", or set its tolerance"
            probes = {} if share is not None else self._probe(given, report["seconds"], jobs)
            probes["again"] = self._load("again")
            for one in outputs:
                parts = {name: _part(data, one) for name, data in probes.items()}
                rounded = [parts.pop(mode) for mode in _ROUNDINGS if mode in parts]
                own = _part(answer, one)
                _part(tolerance, one)[:] = (
                    natural_tolerance(_part(given, one), own, list(parts.values()), rounded)
                    if share is None
                    else given_tolerance(own, share)
                )
        except Unjudgeable as cause:
            raise self._refuse(f"{one['name']} {cause}", advice) from None
        return tolerance

    def prepare(self, jobs: int) -> Json:
        """Returns the problem. Raises Failure, or Refusal for an answer that judges nothing."""
        self.folder.mkdir()
        given = self._make_input()
        with ThreadPoolExecutor(jobs) as pool:
            first = pool.submit(self.caller.call, self.problem, output="expected")
            again = {"output": "again", "place": "at_start", "twice": True}
            second = pool.submit(self.caller.call, self.problem, **again)
        report = first.result()
        if not second.result()["repeats"] and self.kernel.tolerance is None:
            cause = "a second call on the same input gives another answer, as after rand()"
            raise self._refuse(cause, "Let each call start afresh, or set its tolerance")
        tolerance = self._tolerance(given, self._load("expected"), report, jobs)
        tolerance.tofile(self.folder / "tolerance")
        for file in ("again", *_NUDGES, *_ROUNDINGS):
            (self.folder / file).unlink(missing_ok=True)
        layout = {key: value for key, value in self.problem.items() if key != "folder"}
        files = [digest_of_file(self.folder / name) for name in ("input", "expected", "tolerance")]
        self.problem["digest"] = digest(layout, files)
        if report["seconds"] < _LONG_CALL_SECONDS:
            self.problem["calls_per_batch"] = max(_BATCH_BYTES // self.problem["output_bytes"], 1)
        return self.problem
