from fractions import Fraction
from itertools import count

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import mistakebound as mb
from mistakebound.spec.algorithm_1 import choose
from reference.subjects import B, Counting, advised, binomial, seeded, thresholds


def papers_algorithm(term, size, k, sequence, shift):
    """Algorithm 1 as it is printed, where the threshold's second index is m − `shift`."""

    def phi(S, T):
        errors = (sum(x[h] != y for x, y in S) for h in range(size))
        return sum(term(T - len(S), e) for e in errors) if len(S) <= T else 0

    T0 = next(T for T in count() if B(T + 1, k + 1) > phi([], T + 1))
    S, m = [], k
    for x, y in sequence:
        threshold = B(T0 - len(S), m - shift)
        parts = phi([*S, (x, -1)], T0 + 1), phi([*S, (x, 1)], T0 + 1)
        prediction = 1 if parts[0] < threshold else -1 if parts[1] < threshold else 0
        yield phi(S, T0 + 1), B(T0 + 1 - len(S), m + 1), threshold, parts, prediction
        m -= prediction == -y
        if prediction != y:
            S.append((x, y))


@pytest.mark.parametrize("threshold", ["repaired", "printed"])
@seeded(20)
@given(st.integers(0, 999), st.integers(1, 9), st.integers(0, 2), st.integers(0, 1), st.booleans())
def test_every_round_is_the_papers(threshold, seed, size, l, spare, exponential):
    beta, k, sequence = Fraction(1, 8), l + spare + 2 * exponential, advised(seed, size, l, 14)
    potential, term = binomial(size, l), lambda n, e: B(n, l - e)
    if exponential:
        potential = mb.ExponentialPotential(mb.Experts(size), lies=l, beta=beta)
        term = lambda n, e: (1 + beta) ** n * beta ** (e - l)  # noqa: E731
    learner, said = mb.Algorithm1(potential, budget=k, threshold=threshold), []
    paper = papers_algorithm(term, size, k, sequence, threshold == "printed")
    for (x, y), expected in zip(sequence, paper, strict=True):
        seen = learner.value, learner.ceiling, learner.threshold, learner.parts(x)
        assert (*seen, learner.predict(x)) == expected
        assert threshold == "printed" or 1 <= learner.value < learner.ceiling
        learner.update(y)
        said.append(expected[-1] * y)
    assert (learner.rounds, learner.mistakes) == (14, said.count(-1))
    assert learner.abstentions == said.count(0)


def test_a_part_that_equals_the_threshold_is_not_light():
    assert [choose(*parts, 5) for parts in ((4, 4), (5, 4), (4, 5), (5, 5))] == [1, -1, 1, 0]


def test_the_printed_threshold_abstains_for_ever_on_one_perfect_expert():
    sequence = [([1], 1)] * 5
    printed = mb.Algorithm1(binomial(1, 0), budget=0, threshold="printed")
    assert (printed.horizon, printed.run(sequence), printed.value) == (0, [0] * 5, 0)
    assert mb.Algorithm1(binomial(1, 0), budget=0).run(sequence) == [1] * 5


def test_the_papers_irrational_rate_abstains_beyond_corollary_1():
    learner = mb.Algorithm1(
        mb.ExponentialPotential.tuned(mb.Experts(2), lies=3, budget=3), budget=3
    )
    learner.run((x, 1) for x in [(-1, -1)] * 3 + [(1, 1)] * 10 + [(-1, 1)])
    assert (learner.abstentions, mb.corollary_1_bound(size=2, budget=3, lies=3)) == (11, 8)


def test_a_users_potential_is_given_the_advice_on_a_point():
    potential = Counting(4)
    potential.hypotheses = thresholds(4)
    assert mb.Algorithm1(potential, budget=0).parts(0) == (3, 1)


def test_lists_arrays_and_a_users_potential_give_the_same_run():
    sequence = advised(3, 20, 0, 12)
    expected = mb.Algorithm1(binomial(20, 0), budget=1).run(sequence)
    arrays = zip(*map(np.array, zip(*sequence, strict=True)), strict=True)
    assert set(expected) == {-1, 0, 1}
    assert mb.Algorithm1(binomial(np.int64(20), 0), budget=np.int8(1)).run(arrays) == expected
    for unit in (1, np.int64(1), sympy.Integer(1)):
        assert mb.Algorithm1(Counting(20, unit), budget=1).run(sequence) == expected
    assert mb.Algorithm1(Counting(2, sympy.Rational(4, 3)), budget=1).value == Fraction(8, 3)
