from fractions import Fraction
from itertools import product

import pytest

import mistakebound as mb
from reference.subjects import B, Counting, binomial


def scan(start, k, end):
    return next((T for T in range(end) if B(T + 1, k + 1) > start(T + 1)), None)


def found(potential, k):
    try:
        return mb.horizon(potential, k)
    except mb.NoHorizon:
        return None


def test_known_binomial_horizons():
    known = {(8, 0, 0): 7, (100, 1, 0): 13, (4, 1, 1): 7, (8, 2, 1): 7, (4, 3, 3): 17}
    known |= {(16, 3, 2): 14, (2, 3, 3): 9, (10**6, 5, 2): 140, (10**18, 3, 3): 4 * 10**18 + 1}
    known |= {(10**40, 0, 0): 10**40 - 1, (1, 0, 0): 0, (238, 8, 6): 55}
    assert {(n, k, l): mb.horizon(binomial(n, l), k) for n, k, l in known} == known


def test_known_horizons_of_the_other_potentials():
    assert mb.horizon(mb.ExponentialPotential(mb.Experts(8), lies=1, beta=0.125), 2) == 11
    assert mb.horizon(mb.ExponentialPotential.tuned(mb.Experts(2), lies=3, budget=3), 3) == 33
    for (d, k, l), expected in {(1, 1, 0): 1, (1, 2, 1): 7, (2, 3, 1): 14}.items():
        assert mb.horizon(mb.LittlestoneBinomialPotential(mb.Singletons(d), lies=l), k) == expected


def test_corollary_2_has_a_horizon_only_with_its_rates_exchanged():
    two = mb.Singletons(2)
    tuned = mb.LittlestoneExponentialPotential.tuned(two, lies=1, budget=3)
    printed = mb.LittlestoneExponentialPotential(two, lies=1, beta=tuned.gamma, gamma=tuned.beta)
    assert (found(tuned, 3), found(printed, 3)) == (119, None)


def test_binomial_horizons_are_those_of_a_linear_scan():
    for n, k, l in product((1, 2, 5, 16), range(4), range(4)):
        assert found(binomial(n, l), k) == scan(lambda T, n=n, l=l: n * B(T, l), k, 80)


def test_littlestone_horizons_are_those_of_a_linear_scan():
    for d, k, l in product(range(3), range(6), range(3)):
        potential = mb.LittlestoneBinomialPotential(mb.Singletons(d), lies=l)
        assert found(potential, k) == scan(lambda T, d=d, l=l: B(T, d) * B(T, l), k, 60)


@pytest.mark.parametrize("beta", [Fraction(1), Fraction(1, 2), Fraction(1, 3), Fraction(1, 8)])
def test_exponential_horizons_are_those_of_a_linear_scan(beta):
    for n, k, l in product((1, 2, 3, 9), range(4), range(2)):
        potential = mb.ExponentialPotential(mb.Experts(n), lies=l, beta=beta)
        assert found(potential, k) == scan(lambda T, c=n / beta**l: c * (1 + beta) ** T, k, 40)


def test_a_window_that_is_only_the_peak_is_found():
    """Each class is the largest for which the inequality holds anywhere."""
    for k, beta in product(range(1, 6), (Fraction(1, 5), Fraction(1, 9))):
        n = -max(B(T, k + 1) / (1 + beta) ** T for T in range(70)) // 1 * -1 - 1
        last = [mb.ExponentialPotential(mb.Experts(n + i), lies=0, beta=beta) for i in (0, 1)]
        expected = scan(lambda T, n=n, beta=beta: n * (1 + beta) ** T, k, 70)
        assert expected is not None
        assert [found(potential, k) for potential in last] == [expected, None]


def test_exponential_littlestone_horizons_are_those_of_a_linear_scan():
    beta, gamma = Fraction(1, 6), Fraction(1, 9)
    for d, k, l in product(range(3), range(7), range(2)):
        rates = {"beta": beta, "gamma": gamma}
        potential = mb.LittlestoneExponentialPotential(mb.Singletons(d), lies=l, **rates)
        factor, growth = beta**-d * gamma**-l, (1 + beta) * (1 + gamma)
        assert found(potential, k) == scan(lambda T, c=factor, g=growth: c * g**T, k, 40)


def test_a_potential_without_a_horizon_method_is_scanned():
    class Scanned(Counting):
        def value(self, summary, remaining):
            return len(summary) * B(remaining, 1)

    assert [mb.horizon(Counting(n), k) for n, k in ((1, 0), (8, 0), (100, 1))] == [0, 7, 13]
    assert [mb.horizon(Scanned(n), k) for n, k in ((4, 1), (8, 2))] == [7, 7]
