import pytest

from hotloop_tools.loops.api import describe_difference

SUM = "vmulsd (%rax),%xmm1,%xmm2; vaddsd %xmm2,%xmm0,%xmm0; add $8,%rax"


@pytest.fixture
def sentence(loops_in):
    def describe(*listings, trips=(50, 50), shares=(0.8, 0.8)):
        analyses = []
        for listing, trip_count, share in zip(listings, trips, shares, strict=True):
            (loop,) = loops_in(listing)
            loop["measured"] = {"share": share, "trip_count": trip_count, "iterations": 100}
            analyses.append({"loops": [loop]})
        return describe_difference("A", analyses[0], "B", analyses[1])

    return describe


def test_equal_loops(sentence):
    renamed = SUM.replace("rax", "rdx")
    assert (
        sentence(SUM, renamed) == "The hottest loops of A and B have the same mix of instructions."
    )


def test_unrolling_is_not_taken_for_more_work(sentence):
    assert sentence(f"{SUM};{SUM}", SUM) == (
        "The hottest loop of A has more unrolling, at 4 flops per iteration (against 2 in B)."
    )


def test_width_fma_and_chain(sentence):
    assert sentence("vfmadd231pd (%rax),%ymm1,%ymm0; add $32,%rax", SUM) == (
        "The hottest loop of A has 256-bit vectors (against scalar code in B), FMA (against no FMA)"
        " and 0.5 cycles of dependency chain per flop (against 2)."
    )


def test_divides_and_bottlenecks(sentence):
    text = sentence("vdivsd (%rax),%xmm1,%xmm2", "vmulsd (%rax),%xmm1,%xmm2")
    assert text == (
        "The hottest loop of A has 1 divides per flop (against 0 in B); the model has A bound by"
        " the divider and B by its execution ports."
    )


def test_loops_at_different_levels_are_not_compared_per_flop(sentence):
    outer = f"vdivsd %xmm4,%xmm5,%xmm1; {SUM}; {SUM}; {SUM}"
    assert sentence(outer, SUM, trips=(30, 3), shares=(0.9, 0.5)) == (
        "The hottest loop of A has 210 flops to do each time it is entered (against 6 in B);"
        " these loops take 90% and 50% of their builds' time."
    )


def test_no_loops():
    assert "No hot inner loop was found in A" in describe_difference("A", {"loops": []}, "B", {})
