"""Finds what a compiler passed over. Its code must not be timed as if those flags had worked."""

import re
import shlex
from collections.abc import Sequence

from hotloop_tools.study.failures import Failure, diagnostics
from hotloop_tools.support.programs import Outcome

_PROFILE_WARNINGS = {
    "gcc": ["-Wmissing-profile", "-Wcoverage-mismatch"],
    "clang": ["-Wprofile-instr-unprofiled", "-Wprofile-instr-out-of-date", "-Wbackend-plugin"],
}
_UNUSED_PROFILE = re.compile(
    r"\[-W(missing-profile|coverage-mismatch|profile-instr-(unprofiled|out-of-date))\]"
    r"|\.gcda' is (version|not a gcov)|\(hash mismatch\)|Function .*[Pp]rofile not used"
)
# A warning about a flag has no place in the source.
_IGNORED_FLAG = re.compile(
    r"^([^:]*: )?warning: .*(is valid for .* but not for C\+\+|(not|no longer) supported"
    r"|does not (have|support)|other options take precedence|-z \S+ ignored|unknown -z value"
    r"|\[-W(option-ignored|ignored-optimization-argument)\])"
    r"|\(ignoring (feature|processor)\)|ignoring (unknown )?option"
)
_WARNING_FLAG = re.compile(r"option '-W")
_UNUSED_ARGUMENT = re.compile(r"warning: argument unused during compilation: '(.*)'")


def outspoken(family: str, flags: Sequence[str]) -> list[str]:
    """The same flags, except that they cannot hide an unused profile. The code is the same."""
    audible = ["-Wno-error" if flag == "-w" else flag for flag in flags]
    return audible + _PROFILE_WARNINGS.get(family, [])


def require_profile(compiled: Outcome) -> None:
    for line in diagnostics(compiled):
        if _UNUSED_PROFILE.search(line):
            raise Failure("build_error", f"the profile is missing or out of date: {line}")


def require_profile_in_ir(source: str, ir: str) -> None:
    """Clang says nothing of a profile that was made of other code."""
    if '!"ProfileSummary"' in ir and not re.search(r'"function_entry_count", i64 [1-9]', ir):
        raise Failure("build_error", f"the profile has no call of any function in {source}")


def require_flags(compiled: Outcome, linked: Outcome, ours: Sequence[str]) -> None:
    """`ours` are the flags that the toolchain did not ask for."""
    when_linking = _UNUSED_ARGUMENT.findall(linked.output)
    for line in diagnostics(compiled) + diagnostics(linked):
        if any(f"'{flag}'" in line for flag in ours) or _WARNING_FLAG.search(line):
            continue
        if _IGNORED_FLAG.search(line):
            raise Failure("unsupported", f"the compiler ignored a flag: {line}")
    # Both commands get every flag, so one of them may well have no use for it.
    for flag in _UNUSED_ARGUMENT.findall(compiled.output):
        if flag not in ours and (flag in when_linking or flag.startswith(("--param", "-m"))):
            raise Failure("unsupported", f"the compiler ignored a flag: {shlex.quote(flag)}")
