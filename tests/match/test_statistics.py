import math
import random

import pytest

from blokus_fast.match import Forfeit, GameResult, Sprt
from blokus_fast.match._scoring import outcomes
from blokus_fast.match._statistics import SequentialTest, elo, estimate_mean, estimate_score


def game(lineup, scores, *forfeits):
    lost = tuple(Forfeit(side, "crashed", "", move) for side, move in forfeits)
    return GameResult(1, 1, lineup, scores, lost, (), ())


def opening(generator, chance, correlation):
    first = float(generator.random() < chance)
    if generator.random() < correlation:
        return [first, first]
    return [first, float(generator.random() < chance)]


def test_score_is_the_share_of_opponents_outscored_with_ties_as_half():
    assert outcomes([game((1, 0, 1, 1), (-3, -9, -9, -21))], 0) == [(0.5, 2.0)]
    assert outcomes([game((0, 1), (-3, -3))], 0) == [(0.5, 0.0)]


def test_an_engine_is_not_compared_with_itself():
    assert outcomes([game((0, 1, 1, 1), (-50, -1, -2, -3))], 1) == [(1.0, 48.0)]


def test_a_forfeit_ranks_last_whatever_the_points_and_has_no_margin():
    games = [game((0, 1, 2), (0, -20, -10), (0, 5))]
    assert [outcomes(games, engine) for engine in range(3)] == [
        [(0.0, None)],
        [(0.5, None)],
        [(1.0, None)],
    ]


def test_solo_games_of_one_opening_are_compared():
    assert outcomes([game((0,), (-10,)), game((1,), (-30,))], 0) == [(1.0, 20.0)]


def test_a_perfect_score_has_wilsons_interval_on_the_openings():
    assert estimate_score([[1, 1]] * 100) == pytest.approx((1, 0.9630, 1), abs=1e-4)
    assert estimate_score([[0, 0]] * 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_repeating_each_game_adds_no_evidence():
    games = [[1.0]] * 30 + [[0.0]] * 10
    assert estimate_score([scores * 4 for scores in games]) == estimate_score(games)


def test_openings_that_all_split_still_leave_an_interval():
    _, low, high = estimate_score([[1, 0]] * 10)
    assert 0.3 < low < 0.45 and high == pytest.approx(1 - low)


@pytest.mark.parametrize(("chance", "correlation"), [(0.5, 0), (0.7, 0.9), (0.95, 0.5)])
def test_intervals_cover_the_truth_95_times_in_100(chance, correlation):
    generator = random.Random(1)
    intervals = [
        estimate_score([opening(generator, chance, correlation) for _ in range(30)])
        for _ in range(1000)
    ]
    assert 930 <= sum(low <= chance <= high for _, low, high in intervals) <= 985


def test_margin_has_students_interval():
    half = 2.571 * math.sqrt(3.5 / 6)
    expected = (3.5, 3.5 - half, 3.5 + half)
    assert estimate_mean([[n - 9, n + 9] for n in range(1, 7)]) == pytest.approx(expected, abs=0.01)
    assert estimate_mean([[1, 3]]) == (2, -math.inf, math.inf)


def test_elo_is_logistic():
    assert [elo(s) for s in (0, 0.5, 10 / 11, 1)] == pytest.approx([-math.inf, 0, 400, math.inf])


@pytest.mark.parametrize(("lead", "wrong"), [(0, "H1"), (100, "H0")])
def test_sprt_errs_about_as_often_as_it_promises(lead, wrong):
    generator = random.Random(2)
    errors = 0
    for _ in range(500):
        test = SequentialTest(Sprt(0, 100))
        while not test.result.accepted:
            test.add(opening(generator, 1 / (1 + 10 ** (-lead / 400)), 0.5))
        errors += test.result.accepted == wrong
    assert 10 <= errors <= 35


@pytest.mark.parametrize("arguments", [(5, 5), (0, math.nan), (0, 5, 0), (0, 5, 0.1, 0.6)])
def test_sprt_refuses_senseless_settings(arguments):
    with pytest.raises(ValueError, match="SPRT"):
        Sprt(*arguments)
