"""Runs each page's commands as they are written, in order, in one shell."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from ctypes.util import find_library

import matplotlib
import pytest
from docs.exemptions import is_exempt, stale_exemptions
from docs.inputs import PREPARATIONS, furnish
from docs.pages import PAGES, ROOT, Page
from mpi.conftest import OPEN_MPI
from slurm_cluster import MPI_OVER_LOOPBACK, running_cluster

# Other programs that a command needs, by what it mentions.
TOOLS = {
    r"hotloop (loops|study)": ["llvm-mca", "objdump", "g++"],
    r"clang|kahan\.toml": ["clang++"],
    r"own-kernels\.toml": ["gfortran"],
    r"\bmpirun\b": ["mpirun"],
    r"\bxzcat\b": ["xzcat"],
    r"\bcc\b": ["cc"],
    r"pkg-config": ["pkg-config"],
}
SLURM = r"\b(srun|sbatch|salloc|sinfo|squeue|submit)\b"
SLOW = rf"{SLURM}|\b(mpirun|liblapack)\b|hotloop (loops|study|bisect|validate|report)"


def script_of(page):
    return [
        f"{command}; test $? -eq 1" if command in page.failing_commands else command
        for command in page.commands
        if not is_exempt(command)
    ]


def mentions(pattern, commands):
    return any(re.search(pattern, command) for command in commands)


def run_script(commands, folder, prefix=(), env=None):
    """Stops at the first command that fails, also within a pipe or before `&&`."""
    lines = ["set -o pipefail"]
    for command in commands:
        lines += [f"echo {shlex.quote(f'$ {command}')}", f"{{ {command}; }} || exit"]
    return subprocess.run(
        [*prefix, "bash", "-c", "\n".join(lines)],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=900,
        check=False,
    )


def wording_of(line):
    """Without the figures and the variant, which depend on the machine."""
    return re.sub(r"\bscalar\b|\bavx\d+|\d[\d.]*(e[-+]\d+)?", "#", line).split()


def lines_not_printed(page, printed):
    known = [wording_of(line) for line in printed.splitlines()]
    shown = "".join(block.text for block in page.blocks if block.language == "output")
    return [line for line in shown.splitlines() if line and wording_of(line) not in known]


def test_output_that_was_not_printed_is_found():
    page = Page("page.md", "```output\nlu (avx2)  1e-16\n\n3 runs passed\n```\n")
    assert lines_not_printed(page, "lu (avx512) 0\n3 steps passed\n") == ["3 runs passed"]


@pytest.mark.parametrize("failing", ["false", "false | true", "false && true", "no-such-program"])
def test_a_failing_command_fails_its_page(failing, tmp_path):
    assert run_script([failing, "touch later"], tmp_path).returncode != 0
    assert not (tmp_path / "later").exists()


@pytest.mark.parametrize("status", [0, 1, 2])
def test_a_command_that_is_said_to_fail_must_do_so(status, tmp_path):
    page = Page("page.md", f"```sh\n(exit {status})  # exits with 1\n```\n")
    assert (run_script(script_of(page), tmp_path).returncode == 0) == (status == 1)


def test_every_exemption_is_still_needed():
    assert not stale_exemptions()


def marks_of(commands):
    builds = mentions("hotloop (study|bisect|submit)", commands)
    return [pytest.mark.slow] * mentions(SLOW, commands) + [pytest.mark.thorough] * builds


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=marks_of(commands))
        for page in PAGES
        if (commands := script_of(page))
    ],
)
def test_the_commands_succeed(page, program, tmp_path, request):
    commands = script_of(page)
    for pattern, tools in TOOLS.items():
        for tool in tools if mentions(pattern, commands) else []:
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")
    if mentions(r"liblapack\.so", commands) and not find_library("lapack"):
        pytest.skip("there is no LAPACK (Debian: liblapack3)")
    if mentions("hotloop-mpi", commands):
        request.getfixturevalue("mpi_program")

    furnish(tmp_path, program.parents[1])
    (tmp_path / "home").mkdir()
    if page.name in PREPARATIONS:
        PREPARATIONS[page.name](tmp_path)
    environment = {
        **os.environ,
        **OPEN_MPI,
        **MPI_OVER_LOOPBACK,
        "PATH": f"{program.parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path / "home"),
        "PKG_CONFIG_PATH": ":".join(map(str, tmp_path.glob("home/.local/**/pkgconfig"))),
        "MPLCONFIGDIR": matplotlib.get_cachedir(),  # or each page would list the fonts anew
        "OMP_NUM_THREADS": str(min(2, len(os.sched_getaffinity(0)))),
        "OMPI_MCA_oob_tcp_if_include": "lo",
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
    }
    with ExitStack() as stack:
        prefix = []
        if mentions(SLURM, commands):
            prefix = stack.enter_context(running_cluster()).inside()
        elif mentions("mpirun|hotloop-mpi", commands):
            prefix = request.getfixturevalue("only_loopback")
        result = run_script(commands, tmp_path, prefix, environment)
    assert result.returncode == 0, result.stdout[-6000:]
    assert not lines_not_printed(page, result.stdout), result.stdout[-6000:]


def test_the_programs_that_are_listed_compile_and_succeed(program, tmp_path):
    blocks = [block for page in PAGES for block in page.blocks if "int main(" in block.text]
    assert blocks
    library = program.parents[1] / "lib"
    for block in blocks:
        (tmp_path / f"listed.{block.language}").write_text(block.text)
        compiler = {"c": ["cc"], "cpp": ["g++", "-std=c++20"]}[block.language]
        flags = [f"-I{ROOT}/kernels/include", f"-L{library}", "-lhotloop", f"-Wl,-rpath,{library}"]
        build = shlex.join([*compiler, f"listed.{block.language}", *flags])
        result = run_script([build, "./a.out"], tmp_path)
        assert result.returncode == 0, result.stdout
