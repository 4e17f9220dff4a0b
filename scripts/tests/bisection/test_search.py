import random
import shutil

import pytest

from hotloop_tools.bisect.changes import Change, Way
from hotloop_tools.bisect.search import fewest
from hotloop_tools.bisect.umbrellas import parts_of
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.definition import Toolchain


def test_the_fewest_are_found_whatever_their_number_and_place():
    generator = random.Random(15)
    for _ in range(200):
        items = list(range(generator.randint(1, 60)))
        guilty = set(generator.sample(items, generator.randint(0, min(4, len(items)))))
        assert fewest(items, guilty.issubset) == sorted(guilty)


def test_no_item_can_be_left_out_even_where_some_undo_others():
    generator = random.Random(15)
    for _ in range(200):
        cure, undoer, guilty = generator.sample(range(12), 3)

        def is_bad(items, cure=cure, undoer=undoer, guilty=guilty):
            return guilty in items and (cure not in items or undoer in items)

        assert fewest(list(range(12)), is_bad) == [guilty]


def way(good, bad):
    return Way(Toolchain("good", "g++", good), Toolchain("bad", "g++", bad))


def test_the_steps_lead_from_the_good_flags_to_the_bad():
    steps = way("-O1 -O2 -g -march=native", "-g -mllvm -x=1 '-DA=b c' -O3 --param p=2")
    assert list(map(str, steps.changes)) == [
        "-O3",
        "-march=native",
        "-mllvm -x=1",
        "'-DA=b c'",
        "--param p=2",
    ]
    assert steps.with_changes([]).flags == "-O2 -march=native -g"
    assert steps.with_changes(steps.changes).flags == "-O3 -g -mllvm -x=1 '-DA=b c' --param p=2"
    assert (
        steps.without(steps.changes[:2]).flags
        == "-O2 -march=native -g -mllvm -x=1 '-DA=b c' --param p=2"
    )
    assert list(map(str, way("-O2", "").changes)) == ["-O0"]


@pytest.mark.parametrize(
    ("without", "flag", "part", "undo"),
    [
        ("-O2", "-O3", "-fpeel-loops", "-fno-peel-loops"),
        ("-O2", "-ffast-math", "-fno-signed-zeros", "-fsigned-zeros"),
        ("-O1", "-O2", "-fgcse", "-fno-gcse"),
    ],
)
def test_gcc_tells_what_a_flag_stands_for(tmp_path, without, flag, part, undo):
    gcc = Compiler(
        shutil.which("g++"), "Free Software Foundation", [], [], {"PATH": "/usr/bin"}, tmp_path
    )
    parts = parts_of(Change("flags", (flag,)), gcc, [without], [without, flag], 60)
    assert ((part,), (undo,)) in [(one.added, one.undo) for one in parts]
    words = [word for one in parts for word in one.added + one.undo]
    assert not gcc.run([*words, "-fsyntax-only", "-x", "c", "/dev/null"], 60).failed
