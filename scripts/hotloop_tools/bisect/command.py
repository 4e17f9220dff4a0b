"""Finds the fewest flags that make one toolchain of a study slower, wrong or crashing.

With Clang it goes on to the pass. The status is 0 if a cause was found and confirmed, and 1 if not.
docs/bisect.md has more.
"""

import argparse
import os
import shlex
import shutil
import textwrap
from dataclasses import replace
from pathlib import Path

from hotloop_tools.bisect.changes import Way, as_accepted
from hotloop_tools.bisect.flags import Blame, FlagSearch
from hotloop_tools.bisect.passes import PassSearch
from hotloop_tools.bisect.symptoms import find_symptom
from hotloop_tools.bisect.trials import Symptom, Trials
from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.study import steps
from hotloop_tools.study.command import declare_building, declare_file, declare_output
from hotloop_tools.study.compiler import find_compiler
from hotloop_tools.study.definition import Study, Toolchain, read_study
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.survey import surveyed
from hotloop_tools.study.toml_table import hint
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal
from hotloop_tools.support.files import to_json, write_file
from hotloop_tools.support.programs import stop_on_signals
from hotloop_tools.support.text import printable, say

EXAMPLE = "hotloop bisect examples/studies/kahan.toml --good gcc-safe --bad gcc-fast --out why"

_RESULT = "bisect.json"
_FILES = (_RESULT, "before.ll", "after.ll")
_SYMPTOM_WORDS = {
    "slower": "is slower",
    "wrong_answer": "is wrong",
    "run_crash": "crashes",
    "compiler_crash": "crashes the compiler",
    "build_error": "does not build",
    "timeout": "runs out of time",
}


def declare(parser: argparse.ArgumentParser) -> None:
    declare_file(parser)
    parser.add_argument("--good", required=True, metavar="NAME", help="a toolchain of that file")
    parser.add_argument(
        "--bad", required=True, metavar="NAME", help="one that is slower, wrong or crashing"
    )
    declare_output(parser)
    declare_building(parser)
    parser.add_argument("--json", action="store_true", help="print bisect.json, not the sentences")


def _toolchain(study: Study, flag: str, name: str) -> Toolchain:
    by_name = {one.name: one for one in study.toolchains}
    if name not in by_name:
        raise Refusal(
            f"{flag} {name} is no toolchain of {study.path.name}; {hint(name, list(by_name))}"
        )
    return by_name[name]


def _claim(out: Path, folder: Folder, study: Study) -> None:
    """The study has a folder of its own, so that --out may be another study's."""
    for path in [] if folder.work.exists() else [out / name for name in _FILES]:
        if os.path.lexists(path):
            raise Refusal(f"{path} is not from hotloop bisect: move it, or choose another --out")
    folder.claim(study)


def _describe(way: Way, blame: Blame) -> Json:
    changes = blame.changes
    found: Json = {"flags": [str(one) for one in changes if one.added]}
    found["removed"] = [str(one) for one in changes if not one.added]
    found["within"] = list(dict.fromkeys(str(one.root) for one in changes if one.within))
    if blame.cures_it:
        return found | {"cause": "flags", "mended_flags": way.without(changes).flags}
    if blame.causes_it and not changes:
        return {"cause": "compiler"}
    return (
        {"suspects": found["flags"] + [f"without {x}" for x in found["removed"]]}
        if blame.causes_it and blame.cures_it is not None
        else {}
    )


def _search(study: Study, trials: Trials, out: Path) -> Json:
    good, bad = study.toolchains
    try:
        compiler = find_compiler(study, bad, [])
    except Failure as failure:
        raise Refusal(f"{bad.name}: {failure.message}") from None
    way = Way(
        as_accepted(good, compiler, study.settings.timeout) if good.cxx != bad.cxx else good, bad
    )
    with trials.between(good, bad):
        blame = FlagSearch(way, trials, compiler).blame()
        found = _describe(way, blame)
        if found.get("cause") == "compiler" and way.has_one_compiler:
            found = {}  # the good toolchain itself was bad this time
        if "cause" in found and compiler.family == "clang":
            guilty = way.with_changes(blame.changes)
            found |= PassSearch(trials, way.with_changes([]), guilty).blame(out) or {}
    return found | {"trials": trials.count}


def _sentences(result: Json, out: Path) -> list[str]:
    good, bad, symptom = result["good"], result["bad"], result["symptom"]
    if not symptom:
        return [
            f"{bad} was not shown to be slower than {good}, or wrong, so there is no cause to find."
        ]
    text = [
        f"{bad} {_SYMPTOM_WORDS[symptom['kind']]} in {symptom['benchmark']}: {symptom['message']}."
    ]
    if result["cause"] == "flags":
        flags = [" ".join(result["flags"]), *(f"the lack of {one}" for one in result["removed"])]
        within = f", from {' and '.join(result['within'])}" if result["within"] else ""
        text.append(f"The cause is {' and '.join(filter(None, flags))}{within}.")
        text.append(
            f"Confirmed both ways: with that, the flags of {good} are bad under the compiler of"
            f" {bad}; and {bad} is good as:"
            f" {result['mended_flags'] or 'no flags'}"
        )
    elif result["cause"] == "compiler":
        text.append(
            f"No flag is the cause: its compiler or environment is as bad with {good}'s flags."
        )
    elif result["suspects"]:
        text.append(
            f"There is no single cause. {' '.join(result['suspects'])} is enough to make {good}"
            f" bad, but {bad} is still bad without that."
        )
    else:
        text.append("There is no single cause: no set of flags held when tried again both ways.")
    if result["pass"]:
        files = [shlex.quote(str(out / result[k])) for k in ("ir_before", "ir_after") if result[k]]
        text.append(f"The pass is {result['pass']}, number {result['number']}, on {result['on']}.")
        text.append(f"The IR before it{' and after it' * (len(files) > 1)}: {' '.join(files)}")
    return text


def run(arguments: argparse.Namespace) -> int:
    study, out = read_study(arguments.file), arguments.out.resolve()
    good, bad = (
        _toolchain(study, f"--{side}", getattr(arguments, side)) for side in ("good", "bad")
    )
    if good == bad:
        raise Refusal("--good and --bad name the same toolchain")
    settings, reduce = replace(study.settings, loops=False), arguments.reduce or study.reduce
    study = replace(
        study, toolchains=[good, bad], baseline=good.name, settings=settings, reduce=reduce
    )
    folder, jobs = Folder(out / "study"), arguments.jobs or steps.usable_cpus()
    _claim(out, folder, study)
    stop_on_signals()
    result: Json = {"format_version": FORMAT_VERSION, "good": good.name, "bad": bad.name}
    result |= dict.fromkeys(
        ["symptom", "cause", "mended_flags", "pass", "number", "on", "ir_before", "ir_after"]
    )
    result |= {"flags": [], "removed": [], "within": [], "suspects": [], "trials": 0}
    with folder.locked(), surveyed(study, folder, jobs) as session:
        summary = steps.finish(study, session, folder, jobs, None, {})
        steps.require_complete(summary)
        symptom: Symptom | None = find_symptom(summary)
        for name in _FILES:
            (out / name).unlink(missing_ok=True)
        if symptom:
            say(f"{bad.name} {_SYMPTOM_WORDS[symptom.kind]} in {symptom.benchmark}")
            result["symptom"] = {
                key: getattr(symptom, key) for key in ("kind", "benchmark", "message")
            }
            shutil.rmtree(place := folder.work / "trials", ignore_errors=True)
            result |= _search(study, Trials(study, session, Folder(place), jobs, symptom), out)
            shutil.rmtree(place)
    write_file(out / _RESULT, to_json(result))
    lines = (
        textwrap.fill(printable(one), 100, break_on_hyphens=False, break_long_words=False)
        for one in _sentences(result, arguments.out)
    )
    print(to_json(result) if arguments.json else "\n".join(lines) + "\n", end="")
    return SUCCESS if result["cause"] else FAILURE_FOUND
