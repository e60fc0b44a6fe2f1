from fractions import Fraction

import pytest

import mistakebound as mb
from reference.subjects import B, advised, thresholds


def weighted_vote(sequence, weight, conservative):
    """Predictions from `weight(errors, mistakes so far)` of each expert under each label."""
    errors, mistakes, predictions = [0] * len(sequence[0][0]), 0, []
    for x, y in sequence:
        after = {z: [e + (a != z) for e, a in zip(errors, x, strict=True)] for z in (-1, 1)}
        mass = {z: sum(weight(e, mistakes) for e in after[z]) for z in after}
        predictions.append(-1 if mass[-1] > mass[1] else 1)
        mistakes += predictions[-1] != y
        errors = errors if conservative and predictions[-1] == y else after[y]
    return predictions


@pytest.mark.parametrize("size", [2, 6, 11])
def test_voting_learners_follow_their_definitions(size):
    experts, half, third = mb.Experts(size), Fraction(1, 2), Fraction(1, 3)
    bound = max(q for q in range(30) if 2**q <= size * B(q, 2))
    for seed in range(4):
        clean, noisy = advised(seed, size, 0, 8), advised(seed, size, 2, 14)
        assert mb.Halving(experts).run(clean) == weighted_vote(clean, lambda e, _: e == 0, False)
        expected = weighted_vote(noisy, lambda e, _: half**e, True)
        assert mb.WeightedMajority(experts).run(noisy) == expected
        expected = weighted_vote(noisy, lambda e, _: third**e, False)
        assert mb.WeightedMajority(experts, beta=third, conservative=False).run(noisy) == expected
        expected = weighted_vote(noisy, lambda e, m: B(bound - m, 2 - e), True)
        assert mb.BinomialWeights(experts, lies=2).run(noisy) == expected


def test_binomial_weights_bound_is_its_definition():
    for size in range(1, 10):
        for l in range(3):
            expected = max(q for q in range(30) if 2**q <= size * B(q, l))
            assert mb.BinomialWeights(mb.Experts(size), lies=l).bound == expected


def test_the_best_expert_weighs_one_however_often_it_errs():
    learner = mb.WeightedMajority(mb.Experts(3), beta=0.25, conservative=False)
    learner.run([([1, 1, 1], -1)] * 3 + [([1, -1, -1], 1)])
    assert learner.votes(mb.Experts(3).example([1, 1, -1])) == (Fraction(1, 4), Fraction(5, 4))


def test_kwik_enumeration_speaks_only_when_the_consistent_hypotheses_agree():
    sequence = [(1, -1), (0, -1), (3, 1), (3, 1), (2, 1), (2, 1)]
    assert mb.KwikEnumeration(thresholds(5)).run(sequence) == [0, -1, 0, 1, 0, 1]


def test_the_standard_optimal_algorithm_follows_the_dimension_not_the_count():
    singletons = [[1, *(1 if x == h else -1 for x in range(5))] for h in range(5)]
    square = [[-1, a, b, -1, -1, -1] for a in (-1, 1) for b in (-1, 1)]
    table = mb.FiniteClass(range(6), singletons + square)
    assert (mb.StandardOptimal(table).predict(0), mb.Halving(table).predict(0)) == (-1, 1)
    sequence = [(0, -1), (1, 1), (1, 1), (2, 1), (3, -1), (2, 1)]
    assert mb.StandardOptimal(mb.Singletons(2)).run(sequence) == [-1, -1, 1, -1, -1, 1]
    assert mb.StandardOptimal(mb.Experts(2)).predict([-1, 1]) == 1
