from random import Random

from mistakebound.fast.tabled_exp import fixed_exp
from mistakebound.numbers import reals


def test_the_tables_are_within_two_of_arb():
    random, one = Random(0), 1 << 96
    edges = [0, 1, -1, one - 1, one, 40 * one - 1, -1000 * one]
    for numerator in edges + [random.randrange(-40 * one, 40 * one) for _ in range(200)]:
        for bits in (101, 136, 137, 200):
            finer = reals.fixed_exp(numerator, 96, bits + 20)
            assert abs((fixed_exp(numerator, 96, bits) << 20) - finer) < (2 << 20) - 2
    assert fixed_exp(3, 4, 100) == reals.fixed_exp(3, 4, 100)
