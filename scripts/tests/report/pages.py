"""Makes reports in this process, and reads them back.

data/ holds real outputs of bench, study and hotloop-mpi, trimmed to a few rows and fields.
"""

import argparse
import csv
import json
import re
from html import unescape
from pathlib import Path

from hotloop_tools.report import command

DATA = Path(__file__).with_name("data")


def fixture(name):
    return json.loads((DATA / name).read_text())


def write(path, document):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(document))
    return path


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).replace("\u00a0", " ")


class Report:
    def __init__(self, folder, *arguments):
        self.path, self.files = folder / "page.html", folder / "page-files"
        parser = argparse.ArgumentParser()
        command.declare(parser)
        words = [*map(str, arguments), "--out", str(self.path)]
        assert command.run(parser.parse_args(words)) == 0
        self.html = self.path.read_text()
        self.text = text_of(self.html)

    @property
    def findings(self):
        """The level and text of each one that leads the page."""
        leading = self.html.partition("<nav>")[0]
        found = re.findall(r'<li class="(\w+)"><b>.*?</b>(.*?)</li>', leading, re.DOTALL)
        return [(level, text_of(text)) for level, text in found]

    @property
    def sections(self):
        return re.findall(r"<h2>(.*?)</h2>", self.html)

    def table(self, name):
        with open(self.files / f"{name}.csv", newline="") as file:
            return list(csv.DictReader(file))

    def figure(self, name):
        return (self.files / f"{name}.svg").read_text()

    def labels(self, name):
        return [unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)", self.figure(name))]
