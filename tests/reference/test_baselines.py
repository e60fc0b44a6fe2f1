import math
from fractions import Fraction
from itertools import islice

import pytest

import mistakebound as mb
from mistakebound.learners.baselines import Boosted
from reference.subjects import random_rows, thresholds


@pytest.mark.parametrize("seed", [5, 6, 8])
def test_adaboost_is_the_textbook_one(seed):
    rows, (labels,) = random_rows(2, 12, 9), random_rows(seed, 1, 9)
    table, weights, chosen = mb.FiniteClass(range(9), rows), [Fraction(1, 9)] * 9, []
    for ensemble in islice(mb.adaboost(table, enumerate(labels)), 7):
        wrong = [[row[x] != labels[x] for x in range(9)] for row in rows]
        error, h = min((sum(weights[x] * w[x] for x in range(9)), h) for h, w in enumerate(wrong))
        weights = [w / 2 / (error if wrong[h][x] else 1 - error) for x, w in enumerate(weights)]
        chosen.append((h, error))
        assert ensemble.chosen == tuple(chosen)
        for x in range(9):
            odds = math.prod(((1 - e) / e) ** rows[h][x] for h, e in chosen)
            assert ensemble.predict(x) == (odds > 1) - (odds < 1)
    assert len(chosen) == 7


def test_adaboost_stops_at_a_perfect_hypothesis_and_without_a_useful_one():
    examples = [(x, 1 if x >= 3 else -1) for x in range(5)]
    for table in (thresholds(6), thresholds(6).restrict(1, -1)):
        (only,) = islice(mb.adaboost(table, examples), 2)
        assert only.chosen == ((3, 0),)
        assert [(x, only.predict(x)) for x in range(5)] == examples
    assert list(islice(mb.adaboost(thresholds(3), [(0, 1), (0, -1)]), 1)) == []
    (best,) = islice(mb.adaboost(thresholds(6).restrict(3, -1), examples), 1)
    assert best.chosen == ((4, Fraction(1, 5)),)


def test_a_tied_ensemble_predicts_no_label():
    rows = [[-1, -1, 1, 1, 1, 1, 1, 1], [1, 1, -1, -1, -1, 1, 1, 1]]
    *_, both = islice(mb.adaboost(mb.FiniteClass(range(8), rows), enumerate([1] * 8)), 2)
    assert both.chosen == ((0, Fraction(1, 4)), (1, Fraction(1, 4)))
    assert [both.predict(x) for x in (0, 2, 5)] == [0, 0, 1]


def test_votes_are_weighed_by_the_odds_of_being_right():
    chosen = (0, Fraction(1, 10)), (1, Fraction(1, 4)), (2, Fraction(1, 4))  # 9 against 3·3
    assert Boosted(mb.Experts(3), chosen).predict([1, -1, -1]) == 0


def test_feeding_the_worst_example_ends_with_none_wrong():
    learner = mb.Perceptron([(1, 0), (0, -1), (1, 1)], [1, -1, 1], rule="plain")
    assert [model.vector for model in islice(mb.feed_worst(learner), 9)] == [(0, 0), (1, 0), (1, 1)]


def test_halving_learns_from_its_mistakes_only_and_meets_its_bound():
    learner = mb.HalvingLearner(thresholds(8), [(x, 1) for x in (3, 1, 0, 6)])
    assert list(islice(mb.feed_worst(learner), 9)) == [0b11111111, 0b1111, 0b11, 0b1]
    assert (learner.mistake_bound, learner.update(0b11111111, 3, 0)) == (3, 0b11111111)
    assert mb.HalvingLearner(thresholds(2), [(0, -1)]).size == 1
