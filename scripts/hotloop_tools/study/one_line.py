"""A study of one function, given by flags alone, and the TOML file that it stands for."""

import argparse
import json
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from hotloop_tools.study.definition import Study, parse_study
from hotloop_tools.study.folder import digest
from hotloop_tools.study.options import Option, options_in
from hotloop_tools.study.user_tables import LANGUAGES
from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.programs import run
from hotloop_tools.user_code.signature import interpret
from hotloop_tools.user_code.syntax import Prototype, defined_functions, parse_prototype

FILE = "study.toml"
_HEADER = "# Written by `hotloop study` from its flags ({}). Once edited, it is not replaced.\n"
_SECONDS_PER_VERDICT, _TIMEOUT = 8, 60
_SET_UP = re.compile(r"-([IDULl]|isystem|iquote|idirafter)")
# These say what the source means, or which intrinsics it may use.
_DIALECT = re.compile(
    r"-(std=|include|cpp|pthread|f(default|free|fixed|real|integer)-|f(un)?signed-char|fwrapv"
    r"|fopenmp$|m(arch|cpu)=|m(avx|ss+e|fma|bmi|f16c))"
)
_PATH = re.compile(
    r"(-[ILB]|@|-Wl,-rpath[,=]|-[\w-]*(?:profile|plugin|sysroot|specs)[\w-]*=|)([^-].*)"
)
_OPENMP = re.compile(r"#\s*pragma\s+omp|\bomp_\w+\s*\(|^\s*[!c*]\$", re.IGNORECASE | re.MULTILINE)


def _sizes(text: str) -> list[int]:
    if not re.fullmatch(r"0*[1-9]\d*(,0*[1-9]\d*)*", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"takes whole numbers from 1, not '{text}'")
    return [int(word) for word in text.split(",")]


def _value(text: str) -> tuple[str, float]:
    name, _, number = text.partition("=")
    try:
        return name, int(number) if re.fullmatch(r"[-+]?\d+", number) else float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(f"takes NAME=NUMBER, not '{text}'") from None


def declare(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    add = parser.add_argument_group("for sources, in place of a TOML file").add_argument
    return [
        add(
            "--with",
            dest="compilers",
            action="append",
            metavar='"COMPILER FLAGS"',
            help="a toolchain; give one for each, the baseline first",
        ),
        add("--function", metavar="NAME", help="the function, if the source has several"),
        add("--size", type=_sizes, metavar="LIST", help="what its extents take (default: 120,400)"),
        add("--value", type=_value, action="append", metavar="NAME=X", help="a scalar's value"),
        add("--init", metavar="NAME", help="a function that fills its arrays"),
        add(
            "--signature",
            metavar="PROTOTYPE",
            help="its C prototype with extents, unless a C source has that",
        ),
        add(
            "--flags",
            metavar="FLAGS",
            help="what the source itself needs, as --flags='-I include -DN=4'",
        ),
        add("--flops", metavar="FORMULA", help="of one call, for a rate"),
        add("--tolerance", type=float, metavar="SHARE", help="in place of the one that is found"),
        add("--threads", type=_sizes, metavar="LIST", help="thread counts (default: 1)"),
        add(
            "--budget",
            type=float,
            metavar="SECONDS",
            help="of timing (default: 8 for each verdict)",
        ),
        add("--timeout", type=float, metavar="SECONDS", help="for a build or a call (default: 60)"),
    ]


def _split(flag: str, text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Refusal(f"{flag} '{text}' cannot be split into words: {str(error).lower()}") from None


def _from(folder: Path, path: str | Path) -> str:
    """Relative, so that the file names nobody's home. A link to a program keeps its own name."""
    return os.path.relpath(Path(path).parent.resolve() / Path(path).name, folder)


def _rebased(options: Sequence[Option], folder: Path) -> str:
    """With their relative paths as seen from the folder, in which a study's commands run."""
    words = []
    for *flag, last in options:
        found = None if flag and flag[0] in ("-D", "-U", "-x") else _PATH.fullmatch(last)
        if found and not os.path.isabs(found[2]) and os.path.exists(found[2]):
            last = found[1] + _from(folder, found[2])
        words += [*flag, last]
    return shlex.join(words)


def _names(commands: Sequence[Sequence[str]]) -> list[str]:
    names: list[str] = []
    for compiler, *flags in commands:
        words = re.findall(r"[A-Za-z0-9_.+]+", " ".join([Path(compiler).name, *flags]))
        name = stem = "-".join(words).lstrip("_.+")[:70] or "compiler"
        while name.lower() in ["study", *map(str.lower, names)]:
            name = f"{stem}-{len(names) + 1}" if name == stem else f"{name}+"
        names.append(name)
    return names


def _preprocessed(source: Path, compilers: Sequence[str], flags: Sequence[str]) -> str:
    present = [one for one in compilers if shutil.which(os.path.expanduser(one))]
    if not present:
        raise Refusal(f"there is no program '{compilers[0]}', to read {source} with")
    command = [os.path.expanduser(present[0]), f"-I{read_manifest().root}/include", *flags]
    outcome = run([*command, "-E", "-x", "c", source.absolute()], timeout=_TIMEOUT)
    if outcome.failed:
        lines = outcome.stderr.splitlines()
        cause = next((line for line in lines if "error" in line), outcome.ending)
        raise Refusal(f"cannot read {source}: {cause}. Give what it needs in --flags")
    return outcome.stdout


def _choose(sources: Sequence[Path], texts: Sequence[str], wanted: str | None) -> Prototype:
    if not texts:
        raise Refusal(f"{sources[0]} is not C, so give its function's C prototype in --signature")
    functions: dict[str, Prototype] = {}
    for text in texts if wanted else texts[:1]:
        functions |= defined_functions(text, with_headers=bool(wanted))
    names = [name for name in functions if name != "main"]
    stem = re.sub(r"\W", "_", sources[0].stem)
    guesses = [name for name in names if name in (stem, f"kernel_{stem}")]
    guesses = guesses or [name for name in names if name.startswith("kernel")] or names
    if wanted in functions or (not wanted and len(guesses) == 1):
        return functions[wanted or guesses[0]]
    own = ", ".join(n for n in defined_functions(texts[0], with_headers=False) if n != "main")
    if wanted or not own:
        lacking = f"no function '{wanted}'" if wanted else "no function to study"
        raise Refusal(f"{sources[0]} defines {lacking}{f'; it has {own}' if own else ''}")
    raise Refusal(f"{sources[0]} defines {own}: choose one with --function")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {one!r}' for key, one in value.items())} }}"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _table(heading: str, **values: object) -> str:
    lines = [f"{key} = {_toml(one)}" for key, one in values.items() if one not in (None, {})]
    return "\n".join([heading, *lines, ""])


def _describe(arguments: argparse.Namespace, folder: Path) -> str:
    sources: list[Path] = arguments.files
    commands = [_split("--with", text) for text in arguments.compilers or []]
    if not commands or not all(commands):
        raise Refusal('a source needs a toolchain or several, each as --with "gcc -O2"')
    options = [options_in(command[1:]) for command in commands]
    # What all have, and a source may need, the oracle gets too.
    common = [option for option in options[0] if all(option in own for own in options)]
    shared = [one for one in common if _SET_UP.match(one[0]) or _DIALECT.match(one[0])]
    telling = [[x for x in own if x not in common or not _SET_UP.match(x[0])] for own in options]
    shared += options_in(_split("--flags", arguments.flags or ""))
    compilers, flags = [command[0] for command in commands], [w for one in shared for w in one]

    texts = [_preprocessed(one, compilers, flags) for one in sources if one.suffix == ".c"]
    values = dict(arguments.value or [])
    try:
        given = arguments.signature and parse_prototype(arguments.signature)
        prototype = given or _choose(sources, texts, arguments.function)
        signature = interpret(prototype, values)
    except ValueError as error:
        whose = "--signature" if arguments.signature else f"the function in {sources[0]}"
        raise Refusal(f"{whose} {error}" + ", in --signature" * ("write" in str(error))) from None
    name = prototype.name.strip("_")
    name += "_source" * (
        name.lower() in [*catalogue.kernels(), *read_manifest().variants, "best", "source"]
    )
    others = [one.read_text(errors="replace") for one in sources if one.suffix != ".c"]
    has_openmp = arguments.threads or any(map(_OPENMP.search, texts + others))
    benchmarks = len(arguments.size or "..") * len(arguments.threads or ".")
    usual_budget = _SECONDS_PER_VERDICT * max(len(commands) - 1, 1) * benchmarks
    text = _table(
        "",
        sizes=arguments.size,
        threads=arguments.threads,
        budget=usual_budget if arguments.budget is None else arguments.budget,
        timeout=_TIMEOUT if arguments.timeout is None else arguments.timeout,
    )
    text += _table(
        "\n[[kernel]]",
        name=name,
        sources=[_from(folder, source) for source in sources],
        signature=str(prototype),
        function=arguments.function if arguments.function != prototype.name else None,
        values={key: value for key, value in signature.values.items()},
        flags=_rebased(shared, folder) or None,
        flops=arguments.flops,
        init=arguments.init,
        tolerance=arguments.tolerance,
    )
    names = _names([[cxx, *sum(own, ())] for cxx, own in zip(compilers, telling, strict=True)])
    for name, cxx, own in zip(names, compilers, options, strict=True):
        is_relative = "/" in cxx and not cxx.startswith(("/", "~"))
        text += _table(
            "\n[[toolchain]]",
            name=name,
            cxx=f"./{_from(folder, cxx)}" if is_relative else cxx,
            fc=cxx if re.search(r"(fortran|flang|ifx)[^/]*$", cxx) and not is_relative else None,
            flags=_rebased(own, folder),
            openmp=None if has_openmp else "",
        )
    return text


def is_source(path: Path) -> bool:
    return path.suffix in LANGUAGES


def study_of(arguments: argparse.Namespace, folder: Path) -> Study:
    """Writes nothing yet."""
    for source in arguments.files:
        if not is_source(source) or not source.is_file():
            why = "is no source" if source.is_file() else "is no file"
            raise Refusal(f"{source} {why}: give one TOML file, or else sources")
    text = _describe(arguments, folder)
    return parse_study(folder / FILE, _HEADER.format(digest(text)) + text)


def require_unedited(study: Study) -> None:
    """Refuses if its place has a file that somebody wrote or changed."""
    if os.path.lexists(study.path):
        header, _, rest = study.path.read_text(encoding="utf-8", errors="replace").partition("\n")
        if f"{header}\n" != _HEADER.format(digest(rest)):
            raise Refusal(
                f"{study.path} has your own changes: study that file, or choose another --out"
            )
