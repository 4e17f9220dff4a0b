"""The manual and the commands' help must name the same flags."""

import re
import subprocess
import sys
from functools import cache

import pytest
from docs.exemptions import is_exempt
from docs.pages import PAGES, ROOT, invocations

# Other programs' flags, which the manual names on their own.
FOREIGN = {"--bind-to", "--map-by"}  # mpirun
FOREIGN |= {"--account", "--constraint", "--exclude", "--mpi", "--nodelist"}  # Slurm
FOREIGN |= {"--component", "--strip"}  # CMake
FOREIGN |= {"--version"}  # compilers
FOREIGN |= {"--no-show-raw-insn"}  # objdump
FOREIGN |= {"-m"}  # pytest
# Commands that take the flags of another.
ALIASES = {"./scripts/bench": ["hotloop", "bench"]}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", text))


def flags_among(words):
    """Up to `--`, after which they are another program's."""
    words = re.sub(r'"[^"]*"', "VALUE", " ".join(words)).split()  # as of --with
    words = words[: words.index("--")] if "--" in words else words
    return {word.partition("=")[0] for word in words if re.match(r"--?[A-Za-z]", word)}


@cache
def help_of(*command):
    done = subprocess.run([*command, "--help"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def declared_in(help_text):
    """Only those that begin a line's entry, and not those that an example or a sentence has."""
    return flags_in(" ".join(re.findall(r"(?m)^ +(-.*?)(?:  |$)", help_text)))


@pytest.fixture(scope="module")
def helps(program, mpi_program):
    """By the words that start each command."""
    found = {
        (path.name, name): help_of(path, name)
        for path in (program, mpi_program)
        for name in re.findall(r"(?m)^  ([a-z]+)  ", help_of(path))
    }
    assert {("hotloop", "report"), ("hotloop-mpi", "bench")} < set(found)
    return found


@pytest.fixture(scope="module")
def flags(helps):
    return {command: declared_in(text) for command, text in helps.items()}


def unknown_flags(words, flags):
    """Of one of our commands, which may follow a launcher's words; None for any other."""
    words = [*ALIASES.get(words[0], words[:1]), *words[1:]]
    for start, word in enumerate(words):
        command = (word.rpartition("/")[2], *words[start + 1 : start + 2])
        if command in flags:
            unknown = flags_among(words[start + 2 :]) - flags[command]
            passes_on = command[1] == "bench"
            return {flag for flag in unknown if not (passes_on and flag.startswith("--benchmark_"))}
    return None


@cache
def flags_of_script(name):
    """From its text and its Python command's, since asking for help may start a build."""
    text = (ROOT / name).read_text()
    modules = re.findall(r"-m hotloop_tools\.(\w+)\.command", text)
    sources = [ROOT / f"scripts/hotloop_tools/{module}/command.py" for module in modules]
    return flags_in(text + "".join(source.read_text() for source in sources))


def flags_of_scripts_on(page):
    return set().union(*map(flags_of_script, re.findall(r"(?<!\.)\./(scripts/[\w-]+)", page.text)))


def unknown_to_another_program(words):
    if (ROOT / words[0]).is_file():
        return flags_among(words[1:]) - flags_of_script(words[0]) - FOREIGN
    if words[0] == "test" or not flags_among(words[1:]):
        return set()
    # Not just any program: Slurm's look for their controller even to print their help.
    helper = {"cpack": ["cpack"], "reframe": ["reframe"]}.get(words[0])
    if words[:3] == ["python3", "-m", "pip"]:
        helper, words = [sys.executable, *words[1:4]], words[3:]
    assert helper, f"there is no way to check the flags of {words}"
    return flags_among(words[1:]) - flags_in(help_of(*helper))


def test_an_unknown_flag_is_found(flags):
    line = "srun -N 2 hotloop-mpi bench --fail-on-slow --sizes=3 --benchmark_filter=lu"
    assert unknown_flags(line.split(), flags) == {"--sizes"}
    assert unknown_flags(["./scripts/bench", "--fail-on-slow"], flags) == {"--fail-on-slow"}
    assert unknown_to_another_program(["./scripts/targets", "--skip-huge", "--fast"]) == {"--fast"}


@each_page
def test_commands_that_are_not_run_have_real_flags(page, flags):
    for command in filter(is_exempt, page.commands):
        for words in invocations(command):
            unknown = unknown_flags(words, flags)
            assert not (unknown_to_another_program(words) if unknown is None else unknown), command


@each_page
def test_flags_within_sentences_are_real(page, flags):
    known = FOREIGN.union(*flags.values(), flags_of_scripts_on(page))
    for words in filter(None, (span.split() for span in page.spans)):
        if words[0].startswith("--"):
            named = {flag for flag in flags_among(words) if flag.startswith("--")}
            unknown = {flag for flag in named - known if not flag.startswith("--benchmark_")}
        elif words[0].startswith("./scripts/") and words[0] not in ALIASES:
            unknown = unknown_to_another_program(words)
        else:
            bare = ("hotloop", words[0]) in flags
            unknown = unknown_flags(["hotloop"] * bare + words, flags)
        assert not unknown, " ".join(words)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name != "CHANGELOG.md"],  # which is about every command
    ids=lambda page: page.name,
)
def test_a_table_of_flags_is_about_the_pages_own_commands(page, flags):
    shown = [own for command, own in flags.items() if " ".join(command) in page.text]
    first_cells = " ".join(re.findall(r"(?m)^\| (`--.*?) \|", page.prose))
    assert not flags_in(first_cells) - flags_of_scripts_on(page).union(*shown)


def test_the_manual_names_every_flag(flags):
    named = flags_in("".join(page.text for page in PAGES))
    missing = {
        (*command, flag)
        for command, own in flags.items()
        for flag in own - named
        # CoMD's own parameters are in its help.
        if flag.startswith("--") and command[1] != "comd"
    }
    assert not missing


def test_each_help_has_an_example_with_real_flags(helps, flags):
    for command, text in helps.items():
        words = re.search(r"Example:\n +(.*)", text)[1].split()
        assert " ".join(command) in " ".join(words)
        assert unknown_flags(words, flags) == set()


def test_the_default_sizes_are_those_in_the_help_and_the_manual(hotloop, helps):
    names = hotloop("bench", "--benchmark_list_tests").stdout
    manual = " ".join((ROOT / "docs/measuring.md").read_text().split())
    for kernel, phrase in (
        ("lu", "orders {}"),
        ("lu_batch", "order {}"),
        ("advance_position", "{}"),
    ):
        sizes = list(dict.fromkeys(re.findall(rf"^{kernel}/\w+/\w+/\w+:(\d+)", names, re.M)))
        assert re.search(rf"[:;] {','.join(sizes)}[ ;)]", helps["hotloop", "bench"])
        assert phrase.format(" and ".join(", ".join(sizes).rsplit(", ", 1))) in manual
