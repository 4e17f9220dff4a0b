"""A study's estimates and its rule for stopping, on seeded samples of known truth."""

import math
import random
from collections import Counter

import pytest
from scipy import integrate, stats

from hotloop_tools.compare.paired import Strata, Timed, log_speedups, standard_errors
from hotloop_tools.compare.statistics import judge
from hotloop_tools.study.placements import offset_in_round
from hotloop_tools.study.settling import Aim, Evidence, next_entries

RESOLUTION = 0.02


def noise_of(kind, generator, size):
    if kind == "normal":
        return generator.gauss(0, size)
    return generator.gauss(0, size / 2) * (6 if generator.random() < 0.1 else 1)  # with spikes


def settle(truth, generator, aim, noise=0.015, kind="normal", effects=(0, 0, 0, 0), most=120):
    """Adds rounds as a study does. Gives the estimate, and how many it took."""
    values = []
    for number in range(1, most + 1):
        value = truth + effects[number % len(effects)] + noise_of(kind, generator, noise)
        values.append((number, value))
        strata = Strata.of(values, len(effects))
        if number >= 2 * len(effects) and aim.is_met_by(strata):
            break
    return judge(strata.mean, strata.margin(aim.risk), aim.resolution), number


@pytest.mark.parametrize("kind", ["normal", "spiky"])
@pytest.mark.parametrize("noise", [0.005, 0.02])
def test_equal_code_is_the_same_and_planted_4_percent_is_found(kind, noise):
    generator, aim = random.Random(14), Aim(5, RESOLUTION, None, 0.05)
    for truth, right in (0, "same"), (-math.log(1.04), "slower"):
        verdicts = Counter(
            settle(truth, generator, aim, noise, kind)[0].verdict for _ in range(200)
        )
        assert verdicts[right] >= 196, verdicts


def test_looking_after_every_round_raises_no_more_false_alarms():
    """An ordinary t interval that is watched so would exclude the truth four times in ten."""
    generator, ours, ordinary = random.Random(1), 0, 0
    quantiles = {count: stats.t.ppf(0.975, count - 1) for count in range(3, 101)}
    for _ in range(600):
        total = squares = 0
        by_ours = by_ordinary = False
        for count in range(1, 101):
            value = generator.gauss(0, 1)
            total, squares = total + value, squares + value**2
            if count >= 3:
                t = abs(total) / math.sqrt(count * (squares - total**2 / count) / (count - 1))
                by_ours |= t > standard_errors(count, count - 1, 0.05)
                by_ordinary |= t > quantiles[count]
        ours, ordinary = ours + by_ours, ordinary + by_ordinary
    assert 3 <= ours <= 30 and ordinary > 180


@pytest.mark.parametrize(("count", "risk"), [(4, 0.05), (12, 0.05), (40, 0.001)])
def test_at_the_intervals_end_the_bayes_factor_is_the_inverse_of_the_risk(count, risk):
    t = standard_errors(count, count - 1, risk)
    spread = math.sqrt(1 / 0.05)  # of the effect, in standard deviations of a round

    def density(effect):
        return stats.nct.pdf(t, count - 1, effect * math.sqrt(count)) * stats.norm.pdf(
            effect, scale=spread
        )

    mixed, _ = integrate.quad(density, -5, 30, points=[t / math.sqrt(count)], limit=200)
    assert mixed / stats.t.pdf(t, count - 1) == pytest.approx(1 / risk, rel=0.01)


def test_a_gate_passes_nothing_that_is_just_over_its_limit():
    generator, aim = random.Random(3), Aim(5, RESOLUTION, 0.01, 0.05)
    estimates = [settle(-math.log(1.012), generator, aim, most=40)[0] for _ in range(200)]
    assert sum(one.low * 1.01 >= 1 for one in estimates) <= 2
    assert settle(0, generator, aim, noise=0.004)[0].low * 1.01 >= 1


def test_the_estimate_is_the_mean_over_placements_however_often_each_was_seen():
    generator, aim = random.Random(5), Aim(5, RESOLUTION, None, 0.05)
    estimate, rounds = settle(0, generator, aim, 0.005, effects=(0.3, -0.1, -0.1, -0.1))
    assert estimate.verdict == "same" and rounds < 20
    uneven = Strata.of([(0, 0.3), (4, 0.3), (8, 0.3), (1, -0.1), (2, -0.1), (3, -0.1)], 4)
    assert uneven.mean == pytest.approx(0)


def test_there_is_no_interval_while_a_placement_has_not_been_seen():
    values = [(number, 0.001 * number) for number in range(40) if number % 4]
    assert Strata.of(values, 4).margin(0.05) == math.inf


def evidence(effects, noise, generator, rounds):
    values = [(n, effects[n % 4] + generator.gauss(0, noise)) for n in range(1, rounds + 1)]
    return Evidence(4, anchored={"base": values})


def test_placement_is_blamed_where_it_matters_and_not_for_noise():
    generator = random.Random(7)
    found = evidence([0, 0, 0.1, 0], 0.01, generator, 16).placement_effect(RESOLUTION)
    assert found == pytest.approx(math.expm1(0.1), abs=0.02)
    assert not evidence([0, 0, 0.01, 0], 0.0001, generator, 16).placement_effect(RESOLUTION)
    noisy = (evidence([0] * 4, 0.05, generator, 16) for _ in range(300))
    assert sum(bool(one.placement_effect(RESOLUTION)) for one in noisy) <= 3


@pytest.mark.parametrize("count", [1, 2, 4, 16, 64])
def test_rounds_go_through_every_offset_and_any_eight_through_every_eighth(count):
    offsets = [offset_in_round(number, count) for number in range(6, 6 + count)]
    assert sorted(offsets) == list(range(0, 64, 64 // count))
    eighths = {(number % 8, offset_in_round(number, count) // 8) for number in range(1, 200)}
    assert len(eighths) == 8 and len({eighth for _, eighth in eighths}) == min(count, 8)


def test_a_disturbed_round_or_one_that_is_not_shared_does_not_count():
    base = {"a": Timed(1, 1, 2.0), "b": Timed(2, 1, 2.0), "c": Timed(3, 1, 9.0)}
    other = {"a": Timed(1, 1, 1.0), "b": Timed(2, 1, None), "d": Timed(4, 1, 9.0)}
    assert log_speedups(base, other).groups == {0: [math.log(2)]}
    assert log_speedups(base, {"e": Timed(1, 1, 1.0)}) is None


def test_only_what_is_open_goes_on_and_only_while_there_is_budget():
    def cell(*seconds, first=1):
        return Evidence(1, rounds={str(n): Timed(n, 1, s) for n, s in enumerate(seconds, first)})

    steady, restless = [1, 1.001] * 4, [0.8, 1.2] * 4
    cells = {"base": cell(*[1] * 8), "settled": cell(*steady), "open": cell(*restless)}
    cells |= {"twin": cell(*restless), "late": cell(*steady, first=20), "wrong": Evidence(1, True)}

    def entries(has_budget):
        aim = Aim(5, RESOLUTION, None, 0.05)
        return next_entries(cells, "base", ["twin"], aim, has_budget).toolchains

    assert entries(True) == ["base", "open", "late"]
    assert entries(False) == ["base", "late"]
