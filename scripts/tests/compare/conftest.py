import argparse
import json
from types import SimpleNamespace

import pytest
from results.result_files import write_result

from hotloop_tools.compare import command


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    """Writes each list of rows to 0.json, 1.json..., and runs the command in this process."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        words = [
            write_result(tmp_path / f"{index}.json", each).name if isinstance(each, list) else each
            for index, each in enumerate(arguments)
        ]
        parser = argparse.ArgumentParser()
        command.declare(parser)
        status = command.run(parser.parse_args(words))
        out, err = capsys.readouterr()
        document = json.loads(out) if "--json" in words else None
        return SimpleNamespace(status=status, out=out, err=err, json=document)

    return run
