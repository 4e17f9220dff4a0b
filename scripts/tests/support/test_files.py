"""What --out does to a file that is there already."""

import os
import stat
import subprocess

import pytest
from results.result_files import repetitions, write_result

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import write_file


def mode_of(file):
    return stat.S_IMODE(os.stat(file).st_mode)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.md"
    path.write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o750])
def test_the_mode_is_kept_through_a_link_too(old, tmp_path, mode):
    old.chmod(mode)
    (tmp_path / "link").symlink_to(old)
    write_file(tmp_path / "link", "new")
    assert (old.read_text(), mode_of(old)) == ("new", mode)


def test_a_private_file_is_never_readable_and_is_synchronized_first(old, monkeypatch):
    old.chmod(0o600)
    events, real_open = [], os.open

    def watched_open(path, flags, *mode):
        descriptor = real_open(path, flags, *mode)
        if flags & os.O_CREAT:
            events.append(mode_of(descriptor))
        return descriptor

    monkeypatch.setattr(os, "open", watched_open)
    monkeypatch.setattr(os, "fsync", lambda _: events.append(old.read_text()))
    write_file(old, "new")
    assert events == [0o600, "old", "new"]  # created, the file synchronized, then its folder


def test_a_disk_that_fills_leaves_the_old_file(old, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="cannot write .*old.md: No space left"):
        write_file(old, "new")
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_standard_output_by_name_keeps_the_log_that_it_appends_to(program, old, tmp_path):
    run = write_result(tmp_path / "run.json", repetitions("a", [1, 1, 1]))
    with open(old, "a") as log:
        command = [program, "compare", run, run, "--format", "csv", "--out", "/dev/stdout"]
        subprocess.run(command, stdout=log, check=True)
    assert old.read_text().startswith("oldname,base,other")


def test_a_write_protected_file_stays(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # since root may write anything
    with pytest.raises(Refusal, match="write-protected"):
        write_file(old, "new")
    assert old.read_text() == "old"
