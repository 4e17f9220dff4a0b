"""What can be checked of the manual without running anything."""

import re
import shutil
from urllib.parse import unquote, urlsplit

import pytest
from docs.pages import PAGES, ROOT, Block, Page, invocations

from hotloop_tools.study.definition import read_study

LISTINGS = {"output", "text", "asm", "c", "cpp", "cmake", "json", "python", "toml"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_a_page_is_taken_apart():
    page = Page(
        "page.md",
        "# A `--b` c\n"
        "1. [x](y.md#z), ![](f.svg) and `a[i](j)`\n\n"
        "   ```sh\n"
        "   # a comment\n"
        "   A=1 one --two \\\n"
        "     'x | y' | three   # another\n"
        "   ```\n"
        "```text\n"
        "[not](a-link)\n"
        "```\n",
    )
    assert page.commands == ["A=1 one --two 'x | y' | three"]
    assert invocations(page.commands[0]) == [["one", "--two", "x | y"], ["three"]]
    assert page.blocks[1] == Block("text", "[not](a-link)\n")
    assert page.links == ["y.md#z", "f.svg"]
    assert page.anchors == ["a---b-c"]
    assert page.spans == ["--b", "a[i](j)"]


@each_page
def test_no_command_hides_outside_an_sh_block(page):
    assert "```" not in page.prose, "a block is not closed"
    assert not re.findall(r"\n\n {4,}\S.*", page.prose), "fence this block, and name its language"
    for block in page.blocks:
        if block.language != "sh":
            assert block.language in LISTINGS, block.text
            assert not re.findall(r"(?m)^(?:\$ |\./|hotloop(?:-mpi)? [a-z]+ -).*", block.text)


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for link in page.links:
        parts = urlsplit(link)
        if parts.scheme:
            continue
        here = ROOT / page.name
        target = (here.parent / unquote(parts.path)).resolve() if parts.path else here
        if not (target.is_relative_to(ROOT) and target.exists()) or (
            parts.fragment and parts.fragment not in Page.read(target).anchors
        ):
            broken.append(link)
    assert not broken


@each_page
def test_the_files_that_a_page_names_exist(page):
    ours = r"(?:\./)?((?:\.ci|cmake|docs|drivers|examples|kernels|scripts|validate)/[\w./-]*)( .*)?"
    names = [found[1] for span in page.spans if (found := re.fullmatch(ours, span))]
    # Capitals stand for a name of the reader's choice.
    names = [name for name in names if not re.search(r"/[A-Z]{3,}(?!ME\.md)(?:[/._]|$)", name)]
    assert not [name for name in names if not (ROOT / name).exists()]


def test_the_index_lists_every_page():
    listed = {f"docs/{link}" for link in Page.read(ROOT / "docs/README.md").links}
    assert {page.name for page in PAGES if page.name.startswith("docs/")} - listed == {
        "docs/README.md"
    }


def toml_on(page):
    return [block.text for block in page.blocks if block.language == "toml"]


def test_the_promises_that_are_shown_are_valid(hotloop, tmp_path):
    (text,) = toml_on(Page.read(ROOT / "docs/check.md"))
    (tmp_path / "promised.toml").write_text(text)
    done = hotloop("check", "--for", "0.1s", "--expect", "promised.toml")
    assert done.stdout and not done.stderr


def test_the_studies_that_are_shown_are_valid(tmp_path):
    shown = [text for page in PAGES if page.name != "docs/check.md" for text in toml_on(page)]
    assert shown
    shutil.copytree(ROOT / "examples/kernels", tmp_path, dirs_exist_ok=True)
    for text in shown:
        (tmp_path / "study.toml").write_text(text)
        assert read_study(tmp_path / "study.toml").toolchains


def test_the_citation_has_the_programs_version(hotloop):
    version = hotloop("--version").stdout.split()[1]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()
