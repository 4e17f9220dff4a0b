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


COVERED = ". They spend 80% and 80% of their time in these loops."


def test_equal_loops(sentence):
    renamed = SUM.replace("rax", "rdx")
    assert (
        sentence(SUM, renamed)
        == f"The hot loops of A and B have the same mix of instructions{COVERED}"
    )


def test_unrolling_is_not_taken_for_more_work(sentence):
    assert sentence(f"{SUM};{SUM}", SUM) == (
        f"The hot loop of A has more unrolling, at 4 flops per iteration (against 2 in B){COVERED}"
    )


def test_width_fma_and_chain(sentence):
    assert sentence("vfmadd231pd (%rax),%ymm1,%ymm0; add $32,%rax", SUM) == (
        "The hot loop of A has 256-bit vectors (against scalar code in B), FMA (against no FMA)"
        f" and 0.5 cycles of dependency chain per flop (against 2){COVERED}"
    )


def test_divides_and_bottlenecks(sentence):
    text = sentence("vdivsd (%rax),%xmm1,%xmm2", "vmulsd (%rax),%xmm1,%xmm2")
    assert text == (
        "The hot loop of A has 1 divides per flop (against 0 in B); the model has A bound by"
        f" the divider and B by its execution ports{COVERED}"
    )


def test_loops_at_different_levels_are_not_compared_per_flop(sentence):
    outer = f"vdivsd %xmm4,%xmm5,%xmm1; {SUM}; {SUM}; {SUM}"
    assert sentence(outer, SUM, trips=(30, 3), shares=(0.9, 0.5)) == (
        "The hot loop of A has 210 flops to do each time it is entered (against 6 in B)."
        " They spend 90% and 50% of their time in these loops, so this leaves much of it"
        " unexplained."
    )


def test_no_loops():
    assert "No hot inner loop was found in A" in describe_difference("A", {"loops": []}, "B", {})


WIDE, DIVIDE = "vaddpd (%rax),%ymm1,%ymm2; add $32,%rax", "vdivsd (%rax),%xmm1,%xmm2"


@pytest.fixture
def build(loops_in):
    def analysis(seconds, *loops):
        """Each is a listing, its line, the line of its body, and its share."""
        described = []
        for listing, line, body, share in loops:
            (loop,) = loops_in(listing)
            loop["measured"] = {"share": share, "trip_count": 50, "iterations": 100}
            loop["source"] = f"k.c:{line}"
            loop["listing"][0]["source"] = f"k.c:{body}"
            described.append(loop)
        return {"loops": described, "measurement": {"seconds_per_call": seconds}}

    return analysis


def test_like_loops_are_compared_and_not_the_hottest_of_each(build):
    fast = build(1, (DIVIDE, 20, 21, 0.7), (WIDE, 9, 9, 0.3))
    slow = build(2, (SUM, 8, 9, 0.65), (DIVIDE, 20, 21, 0.35))
    text = describe_difference("A", fast, "B", slow)
    assert text.startswith("The hot loop of A has 256-bit vectors (against scalar code in B)")
    assert "divid" not in text
    assert text.endswith(
        "30% and 65% of their time at k.c:8, so this leaves much of it unexplained."
    )


def test_copies_and_loops_that_differ_alike_add_up(build):
    fast = build(1, (SUM, 3, 4, 0.3), *[(WIDE, 3, 4, 0.2)] * 2, (WIDE, 10, 11, 0.25))
    slow = build(3, (SUM, 3, 4, 0.5), (SUM, 10, 11, 0.5))
    text = describe_difference("A", fast, "B", slow)
    assert "256-bit" in text and text.endswith("65% and 100% of their time at k.c:3 and k.c:10.")


def test_unlike_loops_are_not_compared(build):
    text = describe_difference("A", build(1, (WIDE, 3, 4, 0.9)), "B", build(2, (SUM, 8, 9, 0.9)))
    assert "vectors" not in text and "No hot loop is in both" in text
