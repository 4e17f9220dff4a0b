"""The manual's Markdown, taken apart."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

_FENCE = re.compile(r"^( *)(```|~~~)(.*)\n((?:.*\n)*?) *\2$", re.MULTILINE)
_SPAN = re.compile(r"`([^`]+)`")
_COMMENT = re.compile(r"(^| +)#( .*)?$")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=.*", re.DOTALL)


@dataclass(frozen=True)
class Block:
    language: str
    text: str


@dataclass(frozen=True)
class Page:
    name: str  # its path from the root
    text: str

    @staticmethod
    def read(path):
        return Page(str(path.relative_to(ROOT)), path.read_text())

    @property
    def blocks(self):
        return [
            Block(language.strip(), re.sub(f"(?m)^{indent}", "", text))
            for indent, _, language, text in _FENCE.findall(self.text)
        ]

    @property
    def prose(self):
        return _FENCE.sub("", self.text)

    @property
    def shell_lines(self):
        """Each line of the `sh` blocks, joined with its continuations."""
        script = "".join(block.text for block in self.blocks if block.language == "sh")
        return re.sub(r" *\\\n *", " ", script).splitlines()

    @property
    def commands(self):
        return [command for line in self.shell_lines if (command := _COMMENT.sub("", line))]

    @property
    def failing_commands(self):
        """Those that are shown for the failure that they find."""
        lines = [line for line in self.shell_lines if line.endswith("# exits with 1")]
        return [_COMMENT.sub("", line) for line in lines]

    @property
    def spans(self):
        """The code within sentences and tables."""
        return [" ".join(span.split()).replace("\\|", "|") for span in _SPAN.findall(self.prose)]

    @property
    def links(self):
        text = _SPAN.sub("", self.prose)
        patterns = (r"\]\(([^)\s]+)", r"(?m)^\[[^]]+\]: *(\S+)", r'(?:src|href)="([^"]+)"')
        return [target for pattern in patterns for target in re.findall(pattern, text)]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        headings = re.findall(r"(?m)^#+ (.*)", self.prose)
        return [re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings]


def invocations(command):
    """The words of each program in a line of shell, without the variables set before it."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars="|&;")
    lexer.whitespace_split = True
    found = [[]]
    for word in lexer:
        if word in ("|", "||", "&&", ";"):
            found.append([])
        elif found[-1] or not _ASSIGNMENT.fullmatch(word):
            found[-1].append(word)
    return [words for words in found if words]


PAGES = [
    Page.read(path)
    for pattern in ("*.md", "docs/**/*.md", "examples/**/*.md", "results/**/*.md")
    for path in sorted(ROOT.glob(pattern))
]
