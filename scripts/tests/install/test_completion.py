"""The installed completion scripts, in their own shells."""

import os
import re

import pytest
from install.installing import output_of

# Each prints what is offered for the line in $2. Bash and zsh complete only at a terminal, so this
# stands in for bash's line editor, and zsh gets a terminal.
BASH = """
source "$1/share/bash-completion/completions/hotloop"
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 != *" " ]] || COMP_WORDS+=("")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_hotloop "${COMP_WORDS[0]}" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""
FISH = """
set fish_complete_path $argv[1]/share/fish/vendor_completions.d
complete --do-complete $argv[2]
"""
# The line is put in from inside the editor. Keys sent from outside may arrive before it has taken
# over the terminal, and the terminal's driver then acts on them itself.
ZSH = """
zmodload zsh/zpty
export FOLDER=$1/share/zsh/site-functions LINE=$2
export SETUP='
  fpath=($FOLDER $fpath); autoload compinit; compinit -Du
  compadd() { local -a found; builtin compadd -O found "$@"; print -l -- $found >>offered; false }
  zle-line-init() { LBUFFER=$LINE; zle complete-word; BUFFER=exit; zle accept-line }
  zle -N zle-line-init
'
zpty shell zsh -fi
zpty -w shell 'eval $SETUP'
zpty -r shell >&2
cat offered
"""


@pytest.fixture
def offered(prefix, tmp_path):
    def complete(shell, line):
        env = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        if shell == "fish":
            env["HOME"] = str(tmp_path)
        script = {"bash": [BASH, "bash"], "zsh": [ZSH, "zsh"], "fish": [FISH]}[shell]
        text = output_of(shell, "-c", *script, prefix, line, env=env, cwd=tmp_path, timeout=300)
        return {re.split("[=,]", word)[-1] for word in text.split()}

    return complete


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hotloop comp", {"compare"}),
        ("hotloop bench --json --kern", {"--kernel"}),
        ("hotloop bench --kernel lu,chol", {"cholesky", "cholesky_batch"}),
        ("hotloop validate --kernel=gau", {"gaussian"}),
        ("hotloop solve --variant avx", {"avx2", "avx512"}),
        ("hotloop bench --variant best,open", {"openblas"}),
        ("hotloop loops --kernel forw", {"forward_substitution"}),
    ],
)
def test_a_line(offered, shell, line, expected):
    assert offered(shell, line) == expected


@pytest.mark.parametrize("line", ["hotloop solve ", "hotloop bench --out ", "hotloop nonsense -"])
def test_bash_is_left_to_offer_files(offered, line):
    assert offered("bash", line) == set()


@pytest.mark.parametrize("name", ["hotloop", "hotloop-mpi"])
def test_every_command_and_flag_of_the_help(prefix, offered, name):
    program = prefix / "bin" / name
    if not program.exists():
        pytest.skip(f"{name} is not built")
    listed = re.split("(?i)subcommands:", output_of(program, "--help"))[1].partition("Example")[0]
    commands = set(re.findall(r"^  (\w+)  ", listed, re.MULTILINE))
    assert "bench" in commands and offered("bash", f"{name} ") == commands
    for command in commands:
        text = output_of(program, command, "--help")
        heads = re.findall(r"^ {2,10}(-[\w-]+(?:(?: \S+)?, *-[\w-]+)*)", text, re.MULTILINE)
        flags = set(re.findall(r"(?<![\w-])--?\w[\w-]*", " ".join(heads)))
        assert offered("bash", f"{name} {command} -") == flags


def test_completing_installs_nothing(hotloop, tmp_path):
    env = {"HOTLOOP_PYTHON": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert "--threshold" in hotloop("--complete", "compare", "compare", env=env).stdout.split()
    assert not (tmp_path / "cache").exists()
