"""The classes, their dimensions and the learners built on those, against their definitions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Any

import mistakebound as mb
from mistakebound.numbers.reals import Matrix, quotient
from mistakebound.spec.notation import Ldim, restricted
from mistakebound_properties.refinement.harness import Reached, around, expect, refines, same

Rows = frozenset[tuple[int, ...]]
"""A class as the set of its hypotheses, each a row of labels."""


def random_rows(chance: Random, size: int, points: int) -> list[tuple[int, ...]]:
    share = chance.choice([2, 2, 3, 6])
    return [tuple(-1 if chance.randrange(share) else 1 for _ in range(points)) for _ in range(size)]


def _splits(rows: Rows) -> Iterable[tuple[Rows, Rows]]:
    """The two parts, in both orders, at each point where the hypotheses disagree."""
    for x in range(len(next(iter(rows)))):
        negative = frozenset(row for row in rows if row[x] < 0)
        if negative and negative != rows:
            yield from ((negative, rows - negative), (rows - negative, negative))


@refines(
    "FiniteClass, Experts, shattered_tree and StandardOptimal",
    size=(1, 70),
    points=(1, 6),
    corners=[(65, 7), (300, 7), (5, 300)],
    reaches={"hypotheses": 300, "points": 300, "d": 5},
)
def finite_dimensions(size: int, points: int, seed: int) -> Reached:
    @cache
    def dimension(rows: Rows) -> int:
        deeper = (1 + min(map(dimension, parts)) for parts in _splits(rows)) if rows else [-1]
        return max(deeper, default=0)

    chance = Random(seed)
    table = random_rows(chance, size, points)
    hypotheses, rows = mb.FiniteClass(range(points), table), frozenset(table)
    same("the dimension", hypotheses.dimension, d := dimension(rows))
    tree, along = mb.shattered_tree(hypotheses), rows
    for y in chance.choices((-1, 1), k=d):
        assert tree is not None
        along = frozenset(row for row in along if row[tree.point] == y)
        tree = tree.if_positive if y > 0 else tree.if_negative
    expect(along and tree is None, "some hypothesis follows a path of the shattered tree")
    learner, target = mb.StandardOptimal(hypotheses), table[-1]
    for x in chance.sample(range(points), points):
        parts = {y: frozenset(row for row in rows if row[x] == y) for y in (-1, 1)}
        heavier = -1 if dimension(parts[-1]) > dimension(parts[1]) else 1
        same("StandardOptimal's prediction", learner.run([(x, target[x])]), [heavier])
        rows = parts[target[x]]
    # Each decoy's point splits more evenly than the cube's do, but leaves only decoys on one side.
    decoys = [[1 - 2 * (x == h) for x in range(size)] + [-1] * 3 for h in range(size)]
    cube = [[-1] * size + list(corner) for corner in product((-1, 1), repeat=3)]
    same(
        "the dimension of a cube among decoys",
        mb.FiniteClass(range(size + 3), decoys + cube).dimension,
        3,
    )
    for gap in range(min(size, 130)):  # two parts of one class, alike in all but their labels
        square = [(*corner, 1, 1) for corner in product((-1, 1), repeat=2)]
        both = mb.FiniteClass(range(4), square + [(1, 1, -1, -1)] * gap + [(1, 1, -1, 1)] * 4)
        sides = [restricted(restricted(both, 3, 1), 2, y) for y in (1, -1)]
        same(f"the dimensions of two parts {gap} apart", list(map(Ldim, sides)), [2, 0])
    for count in around(2 ** (size % 21) + 1):
        same(
            f"the dimension of {count} experts", mb.Experts(count).dimension, count.bit_length() - 1
        )
    return {"hypotheses": size, "points": points, "d": d}


def _rank(points: Sequence[Sequence[Fraction]]) -> int:
    """One more than the dimension of their affine hull."""
    return int(Matrix([[1, *map(quotient, x)] for x in points]).rank()) if points else 0


@refines(
    "Singletons and AffineSubspaces",
    most=(0, 6),
    rounds=(1, 20),
    corners=[(12, 40), (33, 45)],
    reaches={"d": 33, "an empty restriction": 2, "a point in the span": 2},
)
def infinite_dimensions(most: int, rounds: int, seed: int) -> Reached:
    """Each restriction's dimension is what is left to choose, or −1 if the labels conflict."""
    chance, ambient = Random(seed), most + 1
    empty = spanned = False

    def singletons(inside: list[Any], outside: list[Any]) -> int:
        return -1 if set(inside) & set(outside) else max(most - len(set(inside)), -1)

    def subspaces(inside: list[Any], outside: list[Any]) -> int:
        rank = _rank(inside)
        return -1 if any(_rank([*inside, x]) == rank for x in outside) else max(most + 1 - rank, -1)

    def vector(seen: list[Any]) -> tuple[Fraction, ...]:
        if len(seen) > 1 and chance.randrange(3) == 0:
            return tuple((4 * a - b) / 3 for a, b in zip(*chance.sample(seen, 2), strict=True))
        return tuple(Fraction(chance.randint(-2, 2), chance.randint(1, 2)) for _ in range(ambient))

    def integer(seen: list[Any]) -> int:
        return chance.choice([*seen[-2:], *seen[:1], len(seen), -len(seen), 2**64 + len(seen)])

    for H, dimension, point, length in (
        (mb.Singletons(most), singletons, integer, 10 * rounds),
        (mb.AffineSubspaces(ambient, most), subspaces, vector, rounds),
    ):
        sides: dict[int, list[Any]] = {1: [], -1: []}
        for _ in range(length):
            x = point(sides[1] + sides[-1])
            left = {
                1: dimension([*sides[1], x], sides[-1]),
                -1: dimension(sides[1], [*sides[-1], x]),
            }
            same(
                "the dimensions after +1 and −1",
                [Ldim(restricted(H, x, y)) for y in left],
                [*left.values()],
            )
            empty, spanned = (
                empty or min(left.values()) < 0,
                spanned or (point is vector and left[-1] < 0),
            )
            y = chance.choice([y for y in (1, 1, 1, -1) if left[y] >= 0])
            H = restricted(H, x, y)
            sides[y].append(x)
    excluded, H = chance.sample(range(100 * rounds), 100 * rounds), mb.Singletons(most)
    for x in excluded:
        H = restricted(H, x, -1)
    forgotten = [x for x in excluded if restricted(H, x, 1) is not None]
    same("the excluded integers that can still be labelled +1", forgotten, [])
    return {"d": most, "an empty restriction": empty, "a point in the span": spanned}


@refines(
    "extended_dimension and SoaDk",
    size=(1, 24),
    points=(1, 6),
    k=(0, 4),
    corners=[(70, 6, 2), (70, 6, 5), (8, 70, 1)],
    reaches={"hypotheses": 70, "k": 5},
)
def extended_dimensions(size: int, points: int, k: int, seed: int) -> Reached:
    @cache
    def E(rows: Rows, k: int) -> int:
        forced = (min(E(b, k), E(a, k - 1)) if k else E(b, 0) for a, b in _splits(rows))
        return 1 + max(forced, default=-1)

    chance = Random(seed)
    table = random_rows(chance, size, points)
    hypotheses, rows = mb.FiniteClass(range(points), table), frozenset(table)
    same("E(H, k)", mb.extended_dimension(hypotheses, budget=k), E(rows, k))
    eggs = max(t for t in range(size) if mb.binomial_sum(t, k + 1) <= size)
    same("E for experts", mb.extended_dimension(mb.Experts(size), budget=k), eggs)
    learner, target = mb.SoaDk(hypotheses, budget=k), table[-1]
    for x in chance.sample(range(points), points):
        parts, m = (
            {y: frozenset(r for r in rows if r[x] == y) for y in (-1, 1)},
            k - learner.mistakes,
        )
        if parts[-target[x]]:
            left = {y: E(parts[-y], m - 1) for y in (1, -1) if m} | {
                0: max(E(p, m) for p in parts.values())
            }
        else:
            left = {target[x]: 0}
        same("SoaDk's prediction", learner.run([(x, target[x])]), [min(left, key=left.__getitem__)])
        rows = parts[target[x]]
    return {"hypotheses": size, "points": points, "k": k}
