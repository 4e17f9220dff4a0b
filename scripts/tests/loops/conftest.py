import json
import platform
import subprocess

import pytest

from hotloop_tools.loops.analysis import analyse
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.subjects import find_in_file
from hotloop_tools.support.errors import Refusal


@pytest.fixture(scope="session", autouse=True)
def llvm_mca():
    try:
        return Simulator()
    except Refusal as missing:
        pytest.skip(str(missing))


@pytest.fixture(autouse=True)
def host_fits(request):
    if platform.machine() != "x86_64" and request.path.stem not in ("test_aarch64", "test_neon"):
        pytest.skip("it takes the host's compiler and tools for x86-64's")


@pytest.fixture
def analysis_of(tmp_path):
    """Of a file, in this process. Both LLVM 14 and 19 model skylake-avx512 alike."""

    def run(path, function=None, cpu="skylake-avx512", remarks=None):
        findings = find_in_file(str(path), function, tmp_path)
        findings.remarks = remarks
        simulator = Simulator(findings.binary.architecture, cpu)
        return analyse(findings, simulator, top=None, with_timeline=False)

    return run


@pytest.fixture
def loops_in(analysis_of, tmp_path):
    def run(listing, **options):
        (tmp_path / "listing.s").write_text(listing)
        return analysis_of(tmp_path / "listing.s", **options)["loops"]

    return run


@pytest.fixture
def loops_json(hotloop):
    def run(*arguments, **options):
        done = hotloop("loops", *arguments, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def compiled(tmp_path):
    """Gives the output file and the compiler's messages."""

    def run(source, *flags, compiler="g++"):
        (tmp_path / "code.cpp").write_text(source)
        command = [compiler, *flags, "code.cpp", "-o", "code"]
        try:
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        except FileNotFoundError:
            pytest.skip(f"no {compiler}")
        return tmp_path / "code", done.stderr

    return run
