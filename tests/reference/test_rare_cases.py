import math
from fractions import Fraction
from itertools import combinations, product

from mistakebound import FiniteClass, TypicalAndRare
from reference.subjects import random_rows, thresholds

TYPICAL = [Fraction(n, 10) for n in (6, 3, 1, 0)]
RARE = [Fraction(n, 10) for n in (0, 1, 4, 5)]


def vc(rows):
    sets = (points for size in range(5) for points in combinations(range(4), size))
    return max(len(s) for s in sets if len({tuple(r[x] for x in s) for r in rows}) == 2 ** len(s))


def test_everything_agrees_with_enumeration():
    epsilon = Fraction(1, 10)
    for seed in range(8):
        rows = random_rows(seed, 2 + 3 * seed, 4)
        table, target = FiniteClass(range(4), rows), rows[-1]
        problem = TypicalAndRare(
            table, target=len(rows) - 1, typical=TYPICAL, rare=RARE, epsilon=0.1
        )
        wrong = [{x for x in range(4) if row[x] != target[x]} for row in rows]
        errors = [(sum(TYPICAL[x] for x in w), sum(RARE[x] for x in w)) for w in wrong]
        good = [h for h, e in enumerate(errors) if e[0] <= epsilon]
        c = min([1, *(errors[h][1] for h in good if errors[h][1] > epsilon)])
        assert (problem.errors, problem.good_on_typical, problem.c) == (errors, good, c)
        assert problem.vc_dimensions() == (vc(rows), vc([rows[h] for h in good]))
        sizes = math.log(40 * len(rows)) / epsilon, math.log(40 * len(good)) / c
        assert problem.sample_sizes(0.05) == tuple(map(math.ceil, sizes))
        bad = [w for w, e in zip(wrong, errors, strict=True) if max(e) > epsilon]
        for m1, m2 in ((0, 0), (2, 1), (1, 2)):
            chance = sum(
                math.prod([*(TYPICAL[x] for x in sample[:m1]), *(RARE[x] for x in sample[m1:])])
                for sample in product(range(4), repeat=m1 + m2)
                if any(w.isdisjoint(sample) for w in bad)
            )
            assert problem.failure_probability(m1, m2) == chance


def test_an_error_of_exactly_epsilon_is_good():
    problem = TypicalAndRare(thresholds(2), target=0, typical=[1], rare=[1], epsilon=0.5)
    assert (problem.good_on_typical, problem.c) == ([0], 1)
    table, half = FiniteClass(range(2), [[1, 1], [1, -1]]), [0.5, 0.5]
    problem = TypicalAndRare(table, target=0, typical=half, rare=half, epsilon=0.5)
    assert (problem.good_on_typical, problem.c, problem.failure_probability(0, 0)) == ([0, 1], 1, 0)


def test_conjunctions_whose_rare_cases_each_lack_one_feature():
    points = [0b1111, 0b0000, 0b1110, 0b1101, 0b1011, 0b0111]
    table = FiniteClass(points, [[1 if x & h == h else -1 for x in points] for h in range(16)])
    typical, rare = [0.5, 0.5, 0, 0, 0, 0], [0.5, 0, *["1/8"] * 4]
    problem = TypicalAndRare(table, target=15, typical=typical, rare=rare, epsilon="1/100")
    assert (problem.c, problem.vc_dimensions()) == (Fraction(1, 8), (4, 3))
    assert 0 < problem.failure_probability(*problem.sample_sizes("1/20")) <= Fraction(1, 20)
    assert 0 < problem.failure_probability(10**9, 10**9) < Fraction(1, 10**1000)
