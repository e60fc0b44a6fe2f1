"""The specification of AdaBoost and EXP3, on values that were worked out apart from it."""

from fractions import Fraction
from itertools import islice

import pytest

import mistakebound as mb
from mistakebound.numbers.reals import log
from mistakebound.spec import adaboost, exp3
from reference.subjects import random_rows

HALF = Fraction(1, 2)


def test_an_error_of_one_half_beats_chance_with_three_classes():
    assert [adaboost.beats_chance(HALF, K) for K in (2, 3)] == [False, True]
    assert [adaboost.odds(HALF, K) for K in (2, 3)] == [1, 2]
    labels, hypothesis = [0, 1, 2, 2], [0, 1, 0, 1]
    weights = adaboost.reweigh([Fraction(1)] * 4, labels, hypothesis, 2)
    assert weights == [1, 1, 2, 2]
    assert adaboost.error(weights, labels, hypothesis) == Fraction(2, 3)


def test_two_rounds_with_two_classes():
    labels, weights, rounds = [0, 0, 1, 1], [Fraction(1)] * 4, []
    for hypothesis in ([1, 0, 1, 1], [0, 0, 1, 0]):
        error = adaboost.error(weights, labels, hypothesis)
        weights = adaboost.reweigh(weights, labels, hypothesis, odds := adaboost.odds(error, 2))
        rounds.append((error, odds, weights))
    assert rounds == [(Fraction(1, 4), 3, [3, 1, 1, 1]), (Fraction(1, 6), 5, [3, 1, 1, 5])]


@pytest.mark.parametrize(
    ("alphas", "supports", "winner"),
    [([1, 3, 1], [0, 3, 2], 1), ([2, 3, 2], [0, 3, 4], 2), ([1, 3, 2], [0, 3, 3], 1)],
)
def test_the_vote_goes_to_the_lowest_label_of_greatest_support(alphas, supports, winner):
    assert [adaboost.support(alphas, [2, 1, 2], label) for label in range(3)] == supports
    assert adaboost.vote(alphas, [2, 1, 2], 3) == winner


@pytest.mark.parametrize("seed", [5, 6, 8])
def test_the_baseline_follows_the_specification(seed):
    rows, (signs,) = random_rows(2, 12, 9), random_rows(seed, 1, 9)
    labels, *hypotheses = ([int(y > 0) for y in row] for row in (signs, *rows))
    weights, chosen, alphas = [Fraction(1)] * 9, [], []
    for ensemble in islice(mb.adaboost(mb.FiniteClass(range(9), rows), enumerate(signs)), 5):
        error, h = min(
            (adaboost.error(weights, labels, row), h) for h, row in enumerate(hypotheses)
        )
        assert adaboost.beats_chance(error, 2)
        weights = adaboost.reweigh(weights, labels, hypotheses[h], odds := adaboost.odds(error, 2))
        chosen.append((h, error))
        alphas.append(log(odds))
        assert ensemble.chosen == tuple(chosen)
    assert len(chosen) == 5
    votes = [adaboost.vote(alphas, [hypotheses[h][x] for h, _ in chosen], 2) for x in range(9)]
    assert [ensemble.predict(x) for x in range(9)] == [2 * label - 1 for label in votes]


def test_a_reward_raises_the_drawn_arm_alone():
    q = [Fraction(3, 4), Fraction(1, 4)]
    assert exp3.distribution(q, HALF) == [Fraction(5, 8), Fraction(3, 8)]
    assert exp3.boost(1, Fraction(3, 8), HALF, 2) == Fraction(2, 3)
    first, second = exp3.reweigh(q, HALF, 1, 1)
    assert first == q[0]
    assert Fraction("1.94773404105467") < second / q[1] < Fraction("1.94773404105468")  # e^(2/3)


def test_no_reward_leaves_the_draw_uniform():
    weights = exp3.reweigh([Fraction(1)] * 2, HALF, 1, 0)
    assert weights == [1, 1]
    assert exp3.distribution(weights, HALF) == [HALF, HALF]


def test_a_share_gamma_of_the_draws_explore():
    p = exp3.distribution([Fraction(6), Fraction(3), Fraction(0)], Fraction(1, 4))
    assert p == [Fraction(7, 12), Fraction(1, 3), Fraction(1, 12)]
    assert exp3.boost(1, p[2], Fraction(1, 4), 3) == 1
