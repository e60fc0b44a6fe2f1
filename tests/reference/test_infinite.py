"""The infinite classes, against finite classes that are large enough to stand in for them."""

from fractions import Fraction
from itertools import combinations, count, product
from random import Random

import numpy as np
import sympy

from mistakebound import AffineSubspaces, Singletons, shattered_tree
from reference.subjects import as_table, paths, subsets


def walk_together(infinite, table, asked, seed):
    random = Random(seed)
    for x in random.choices(asked, k=6):
        assert infinite.dimension == table.dimension
        pairs = [(infinite.restrict(x, y), table.restrict(x, y)) for y in (-1, 1)]
        assert [one is None for one, _ in pairs] == [other is None for _, other in pairs]
        infinite, table = random.choice([pair for pair in pairs if pair[0]])


def test_singletons_restrict_like_a_finite_class():
    for most in range(4):
        table = as_table(range(7), subsets(range(7), most))
        for seed in range(8):
            walk_together(Singletons(most), table, range(4), seed)


def test_lines_in_the_plane_restrict_like_a_finite_class():
    asked = [(0, 0), (1, 1), (Fraction(1, 2), Fraction(1, 2)), (-1, 2), (Fraction(1, 3), 0), (2, 0)]
    points = [*asked, (17, 101), (-53, 29)]

    def line(a, b):
        return {p for p in points if (b[0] - a[0]) * (p[1] - a[1]) == (b[1] - a[1]) * (p[0] - a[0])}

    flats = subsets(points, 1) + [line(a, b) for a, b in combinations(points, 2)]
    for most, sets in enumerate([subsets(points, 1), flats, [*flats, set(points)]]):
        table = as_table(points, sets)
        for seed in range(12):
            walk_together(AffineSubspaces(2, most), table, asked, seed)


def realisable(examples, most):
    def rank(points):
        return sympy.Matrix([[1, *point] for point in points]).rank()

    inside = [x for x, y in examples if y > 0]
    outside = (x for x, y in examples if y < 0)
    return rank(inside) <= most + 1 and all(rank([*inside, x]) > rank(inside) for x in outside)


def test_subspaces_of_space_agree_with_ranks():
    random, cube = Random(0), list(product((-1, 0, 2), (0, 1), (0, 3)))
    for most in (1, 2, 2, 2, 3):
        part, examples = AffineSubspaces(3, most), []
        for x in random.choices(cube, k=8):
            example = x, random.choice((-1, 1, 1))
            rest = part.restrict(*example)
            assert (rest is not None) == realisable([*examples, example], most)
            if rest:
                part, examples = rest, [*examples, example]


def test_trees_as_deep_as_the_dimension_are_shattered():
    curve = [(t, t * t, t**3) for t in range(6)]
    found = paths(shattered_tree(AffineSubspaces(3, 2), curve))
    assert [len(path) for path in found] == [3] * 8
    assert all(realisable(path, 2) for path in found)
    found = paths(shattered_tree(Singletons(3), count()))
    assert [len(dict(path)) for path in found] == [3] * 8


def test_equal_restrictions_are_merged():
    a, b, c = (0, 1, 2), (3, "-1/2", 1), (6, -2, 0)  # on one line
    space = AffineSubspaces(3, 2)
    assert len({space.restrict(p, 1).restrict(q, 1) for p, q in ((a, b), (c, a), (b, c))}) == 1
    point = AffineSubspaces(3, 0)
    assert point.restrict(a, -1).restrict(b, 1) == point.restrict(b, 1)
    assert Singletons(1).restrict(4, -1).restrict(np.int8(5), 1) == Singletons(1).restrict(5, 1)
    assert space.example(np.array([0.1, 2, 3])) == (Fraction(1, 10), 2, 3)
