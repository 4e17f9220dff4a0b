"""A compiler's flags, each with its value."""

from collections.abc import Sequence

Option = tuple[str, ...]  # a flag, with its value if that is a word of its own

_WITH_A_VALUE = (
    "-I -D -U -L -B -l -x -z -isystem -iquote -idirafter -include -imacros -isysroot -target"
    " --param -mllvm -Xclang -Xlinker -Xassembler -Xpreprocessor"
).split()


def options_in(words: Sequence[str]) -> list[Option]:
    options: list[Option] = []
    for word in words:
        if options and len(options[-1]) == 1 and options[-1][0] in _WITH_A_VALUE:
            options[-1] += (word,)
        else:
            options.append((word,))
    return options
