from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from mistakebound import (
    LimitExceeded,
    NotSeparable,
    Perceptron,
    feed_worst,
    find_separator,
    limits,
    mistake_bound,
)

DEGENERATE = [
    [[1, -1, -1], [-1, 0, 1], [1, 0, 1], [-1, 0, -1]],
    [[1, 0, -1, 0], [-1, 0, 1, 1], [-1, 0, 1, 0], [-1, 1, 1, -1]],
]
"""Two points reach weight 0 in the same step."""


def nearest_point(rows):
    """The nearest of the feet of all faces that lie inside their face."""
    feet = []
    for size in range(1, len(rows[0]) + 2):
        for face in map(np.array, combinations(rows, size)):
            gram = DomainMatrix.from_list((face @ face.T + 1).tolist(), QQ)
            if gram.det():
                weights = [Fraction(str(sum(row))) for row in gram.inv().to_list()]
                if min(weights) >= 0:
                    feet.append(np.array(weights) @ face.astype(object) / sum(weights))
    return min(feet, key=lambda foot: foot @ foot)


@pytest.mark.parametrize("float_steps", [0, 2, 5_000])
def test_the_separator_is_the_nearest_point_wherever_the_floats_stop(float_steps, monkeypatch):
    monkeypatch.setattr("mistakebound.analysis.separator.FLOAT_STEPS", float_steps)
    random = Random(0)
    drawn = [
        [[random.choice((-1, 1, 1, 2, 3)), *random.choices(range(-3, 4), k=2)] for _ in range(5)]
        for _ in range(14)
    ]
    for rows in drawn + DEGENERATE:
        learner, nearest = Perceptron(rows, [1] * len(rows), rule="plain"), nearest_point(rows)
        if not nearest.any():
            with pytest.raises(NotSeparable) as refusal:
                find_separator(learner)
            assert not nearest_point([rows[i] for i in refusal.value.examples]).any()
            continue
        direction, bound = find_separator(learner)
        assert list(nearest * max(map(abs, direction)) / max(abs(nearest))) == list(direction)
        assert np.gcd.reduce(direction) == 1
        assert bound == max(np.dot(row, row) for row in rows) // (nearest @ nearest)
        assert len(list(feed_worst(learner))) - 1 <= bound


def test_the_exact_search_has_a_limit_of_its_own(monkeypatch):
    monkeypatch.setattr("mistakebound.analysis.separator.FLOAT_STEPS", 0)
    monkeypatch.setattr(limits.SEPARATOR_WORK, "most", 0)
    three, four = (Perceptron(np.eye(n), [1] * n) for n in (3, 4))  # one step for each axis
    assert find_separator(three) == ((1, 1, 1), 3)
    with pytest.raises(
        LimitExceeded, match=r"^the exact search for a separator reached its limit$"
    ):
        find_separator(four)


def test_the_normalised_rule_measures_the_margin_of_unit_vectors():
    points, labels = [(3, 4), (300, -400), (-50, 0)], [1, 1, -1]
    normalised, plain = Perceptron(points, labels), Perceptron(points, labels, rule="plain")
    assert find_separator(normalised) == ((1, 0), 2)  # ⌊25/9⌋
    assert mistake_bound(plain, [0.5, 0]) == 250_000 // 9
    assert mistake_bound(normalised, ["1/2", "1/3"]) == 13 * 25
    assert mistake_bound(plain, ["1/2", "1/3"]) == 13 * 250_000 // 17**2


def test_margins_and_sizes_beyond_floats_are_settled_exactly():
    big = 10**400
    learner = Perceptron([(1, big), (1, -big), (2, 1)], [1, 1, 1], rule="plain")
    assert find_separator(learner) == ((1, 0), big**2 + 1)
