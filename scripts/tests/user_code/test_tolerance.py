"""On sums whose directed roundings are worked out exactly."""

from fractions import Fraction

import numpy as np
import pytest

from hotloop_tools.user_code.tolerance import (
    Unjudgeable,
    given_tolerance,
    natural_tolerance,
    require_numbers,
    units_apart,
)


def plain_sum(terms, towards=None):
    total = terms.dtype.type(0)
    for term in terms:
        nearest = total + term
        error = Fraction(float(total)) + Fraction(float(term)) - Fraction(float(nearest))
        is_short = towards is not None and error * int(np.sign(towards)) > 0
        total = np.nextafter(nearest, terms.dtype.type(towards)) if is_short else nearest
    return np.array([total])


def nudge(values, generator):
    return np.nextafter(
        values, generator.choice([-np.inf, np.inf], values.size).astype(values.dtype)
    )


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize("is_biased", [False, True])
def test_a_reassociated_sum_passes_and_a_dropped_term_does_not(kind, is_biased):
    generator = np.random.default_rng(15)
    for count in (3, 10, 100, 500, 1000):
        terms = (np.full(count, 0.1) if is_biased else generator.uniform(0.125, 1, count)).astype(
            kind
        )
        answer = plain_sum(terms)
        nudged = [plain_sum(nudge(terms, generator)) for _ in range(2)]
        rounded = [plain_sum(terms, towards) for towards in (np.inf, -np.inf)]
        (allowed,) = natural_tolerance(np.zeros(1, kind), answer, nudged, rounded)
        for lanes in (2, 8, 32):
            reassociated = plain_sum(
                np.concatenate([plain_sum(terms[i::lanes]) for i in range(lanes)])
            )
            assert abs(reassociated - answer) < allowed
        assert abs(plain_sum(terms[:-1]) - answer) > allowed


def test_the_bias_of_directed_rounding_is_not_taken_for_the_sums_own():
    # Like a million floats, whose middle is off by 132 while the sum itself is off by 7.
    answer, up, down = (np.array([x], np.float32) for x in (316_400, 325_650, 307_414))
    assert natural_tolerance(0 * answer, answer, [], [up, down]) < 100


def test_a_small_element_is_not_judged_by_a_large_one():
    answer = np.array([1e10, 1.0, 1e-10])
    nudged = [np.nextafter(answer, np.inf)]
    assert (natural_tolerance(0 * answer, answer, nudged, []) < 1e-14 * answer).all()


def test_an_element_that_cancels_gets_the_error_of_its_terms():
    answer = np.array([1.0, 1e-9, 2e-9, 1.0])
    allowed = natural_tolerance(0 * answer, answer, [answer + [0, 2e-16, 0, 0]], [])
    assert 1e-15 < allowed[2] < 1e-14


@pytest.mark.parametrize(
    ("answer", "other"),
    [([1.0, 2.0], [1.0, 2.5]), ([1e-17], [-3e-17]), ([1.0, 2.0], [1.0, np.nan]), ([4, 5], [4, 6])],
)
def test_an_unstable_answer_judges_nothing(answer, other):
    answer = np.array(answer)
    with pytest.raises(Unjudgeable, match="too unstable"):
        natural_tolerance(0 * answer, answer, [np.array(other)], [])


def test_nan_counts_among_the_elements_that_were_written():
    given = np.ones(10)
    require_numbers(given, np.array([np.nan, 2, 2, *given[3:]]))
    for start, cause in ([np.nan] * 3, "all NaN"), ([np.inf, np.inf, 2], "mostly infinite"):
        with pytest.raises(Unjudgeable, match=cause):
            require_numbers(given, np.array([*start, *given[3:]]))


def test_a_given_tolerance_is_relative_but_for_small_elements():
    assert list(given_tolerance(np.array([0, 2, -100.0]), 0.25)) == [0.5, 0.5, 25]


@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_units_in_the_last_place(kind):
    generator = np.random.default_rng(15)
    values = generator.normal(size=50).astype(kind)
    moved = values.copy()
    for steps in range(5):
        assert units_apart(values, moved) == units_apart(moved, values) == steps
        moved[::7] = np.nextafter(moved[::7], np.array(np.inf, kind))
    zero, nan = np.zeros(1, kind), np.full(1, np.nan, kind)
    assert units_apart(zero, -zero) == units_apart(nan, -nan) == 1
    assert units_apart(nan, zero) > 1 << 30
    assert units_apart(np.array([-3], "i4"), np.array([4], "i4")) == 7
