"""The specification of the votes, on values that were worked out apart from it."""

import csv
from fractions import Fraction

import pytest

from mistakebound.spec import votes
from mistakebound.spec.algorithm_1 import ABSTAIN
from mistakebound.spec.votes import ABSENT

QUARTER = Fraction(1, 4)


@pytest.mark.parametrize(
    ("N", "s", "b"), [(1, 0, 2), (1, 3, 2), (2, 0, 4), (3, 1, 3), (4, 1, 3), (5, 1, 4), (4, 2, 2)]
)
def test_the_base_is_the_least_that_leaves_half_of_the_room(N, s, b):
    assert votes.slack_base(N, s) == b
    assert votes.room(b, votes.slack_start(N, s)) == 1 - Fraction(N, b ** (s + 1))


def test_the_weights_of_a_round_with_three_labels_and_an_absent_expert():
    exponents, x = [0, 0, -1, -2, 3], [7, 5, 5, 9, ABSENT]
    assert [votes.support(2, exponents, x, y) for y in (5, 7, 9, ABSENT)] == [1.5, 1, QUARTER, 0]
    assert votes.favourite(2, exponents, x) == 5
    assert votes.rival(2, exponents, x) == 1
    assert votes.opposition(2, exponents, x) == 1 + QUARTER
    assert votes.raise_right(exponents, x, 7) == [1, 0, -1, -2, 3]
    assert votes.lower_wrong(exponents, x, 7) == [0, -1, -2, -3, 3]
    assert votes.raise_opposition(exponents, x, 5) == [1, 0, -1, -1, 3]


def test_a_tie_goes_to_the_earliest_expert_and_no_advice_to_nobody():
    assert votes.favourite(2, [0, 0, 0], [ABSENT, 2, 1]) == 2
    assert votes.slack_step(4, [-1, -1], [ABSENT, ABSENT], 1) == (ABSTAIN, [-1, -1])


@pytest.mark.parametrize(("mu", "prediction"), [(Fraction(1, 6), 4), (Fraction(17, 100), ABSTAIN)])
def test_a_mistake_may_use_just_half_of_the_room(mu, prediction):
    assert votes.slack_predict(3, [-1], [4], mu) == prediction


@pytest.mark.parametrize(
    ("name", "scores"),
    [("digits", [(8, 9), (8, 3), (9, 5)]), ("iris_stumps", [(5, 31), (2, 14), (1, 5)])],
)
def test_the_known_values_on_the_example_tables(examples, name, scores):
    _, *rows = csv.reader((examples / f"{name}.csv").read_text("utf-8").splitlines())
    labels = sorted({cell for row in rows for cell in row})
    rounds = [[1 + labels.index(cell) for cell in row] for row in rows]
    N = len(rounds[0]) - 1
    for s, score in enumerate(scores):
        b, exponents, missed = votes.slack_base(N, s), votes.slack_start(N, s), []
        for *x, y in rounds:
            prediction, exponents = votes.slack_step(b, exponents, x, y)
            missed += [prediction == ABSTAIN] if prediction != y else []
        assert (missed.count(False), missed.count(True)) == score


@pytest.mark.parametrize(
    ("exponents", "y", "expected"),
    [
        ([-2, -4, -4], 1, (1, [-2, -4, -4])),
        ([-2, -4, -4], 2, (1, [-2, -3, -3])),
        ([-1, -3, -3], 2, (ABSTAIN, [-2, -3, -4])),
    ],
)
def test_the_bandit_reckons_with_every_other_label(exponents, y, expected):
    assert votes.slack_bandit_step(2, exponents, [1, 2, 3], y) == expected


@pytest.mark.parametrize(("N", "c", "R"), [(2, 0, "1/2"), (3, 1, 1), (8, 1, "11/6"), (9, 2, 2)])
def test_the_regret_at_a_price_of_a_quarter(N, c, R):
    assert votes.price_depth(N, QUARTER) == c
    assert votes.price_start(N, QUARTER) == [-c] * N
    assert votes.price_regret(N, QUARTER, c) == Fraction(R)


@pytest.mark.parametrize(
    ("exponents", "q", "y", "u", "expected"),
    [
        ([0, -1], "4/9", 1, "4/9", (1, [0, -2])),
        ([0, -1], "4/9", 2, "4/9", (1, [0, 0])),
        ([0, -1], "4/9", 2, "2/5", (ABSTAIN, [0, 0])),
        ([0, 0], 1, 2, "99/100", (ABSTAIN, [-1, 0])),
    ],
)
def test_the_coin_decides_the_prediction_and_not_the_weights(exponents, q, y, u, expected):
    assert votes.chance_of_abstaining(QUARTER, exponents, [1, 2]) == Fraction(q)
    assert votes.price_step(QUARTER, exponents, [1, 2], y, Fraction(u)) == expected
