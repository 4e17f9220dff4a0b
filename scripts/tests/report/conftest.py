import shutil

import pytest
from report.pages import DATA, Report, fixture, write

HOSTILE = '=1+$x_{^$ <script>alert(1)</script>&"\x1b'


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def hostile_report(tmp_path_factory):
    """Of a study and a cluster run, with markup wherever a user's text can be."""
    folder = tmp_path_factory.mktemp("hostile")
    shutil.copytree(DATA / "study", folder / "study")
    study = fixture("study/study.json")
    study["toolchains"][1].update(name=HOSTILE, flags=HOSTILE)
    study["toolchains"][2]["message"] = study["host_name"] = HOSTILE
    for toolchain in study["toolchains"]:
        toolchain["benchmarks"][1]["name"] = HOSTILE
    write(folder / "study/study.json", study)
    with open(folder / "study/logs/gcc-crash.log", "a") as log:
        log.write(f"</pre>{HOSTILE}<img src='missing.png'>")
    nodes = fixture("nodes.json")
    nodes["context"]["hotloop"]["ranks"][1]["host"] = HOSTILE
    nodes["summary"]["slow_ranks"][0]["host"] = HOSTILE
    for row in nodes["benchmarks"]:
        row["host"] = HOSTILE if row["rank"] == 1 else row["host"]
    inputs = folder / "study", write(folder / "nodes.json", nodes)
    return Report(folder, *inputs, "--title", HOSTILE)
