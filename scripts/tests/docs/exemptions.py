"""The commands of the manual that are not run, and why. test_flags.py still checks their flags."""

import re

from docs.pages import PAGES

# A regular expression for the whole command, and the reason.
EXEMPTIONS = {
    r"\./scripts/(bench.*|test)": "It builds the project, and may install packages as root.",
    r"\./scripts/check-gpu.*|hotloop .*--variant cuda.*": "It needs a GPU, which cuda/tests fakes.",
    r"cpack .*": "It builds the project first. install/test_packages.py runs it.",
    r"python3 -m pip download .*": "It downloads packages.",
    r"PIP_NO_INDEX=1 .*": "It installs the packages that pip downloaded.",
    r"\./scripts/fetch-peers": "It downloads packages.",
    r"\./scripts/targets": "It takes twenty minutes.",
    r"hotloop validate .*--lapack openblas .*": "It needs OpenBLAS, and is shown for its failure.",
    r"hotloop study examples/studies/compilers\.toml .*": "Nine toolchains take many minutes.",
    r"examples/cluster/check-partition.*|reframe .*|srun .* check .*|scontrol .*": (
        "It takes whole nodes for minutes. check/test_slurm.py runs it briefly."
    ),
    r"hotloop check.*": "It passes only on an idle machine. The tests in check/ run it.",
}


def is_exempt(command):
    return any(re.fullmatch(pattern, command) for pattern in EXEMPTIONS)


def stale_exemptions():
    commands = [command for page in PAGES for command in page.commands]
    return [
        pattern
        for pattern in EXEMPTIONS
        if not any(re.fullmatch(pattern, command) for command in commands)
    ]
