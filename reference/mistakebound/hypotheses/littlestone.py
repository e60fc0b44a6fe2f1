"""Classes that know their Littlestone dimension, and the tree that witnesses it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple, Protocol

from mistakebound import limits
from mistakebound.errors import InvalidInput
from mistakebound.hypotheses.finite import examples_of, finite
from mistakebound.numbers.exact import natural, shown

TREE_POINTS = 1 << 16
"""A shattered tree is sought among so many of the points given, which may never end."""


class LittlestoneClass(Protocol):
    """An immutable, hashable class that is not empty.

    It may also have a method `example(x)` that checks an example and returns it in an immutable
    form, which is then what `restrict` receives.

    The theorems about Example 3 and Corollary 2 hold of any class whose `restrict` and `dimension`
    are right. Coq proves both for every finite table, and so for `FiniteClass` and `Experts`.
    `Singletons` and `AffineSubspaces` are only compared with closed forms. Nothing checks them in a
    class of your own.
    """

    @property
    def dimension(self) -> int:
        """The depth of the deepest tree that the class shatters."""

    def restrict(self, x: Any, label: int) -> LittlestoneClass | None:
        """The hypotheses that give `x` this label, or None if there are none."""


def littlestone(hypotheses: Any) -> LittlestoneClass:
    """Check that a class follows the protocol, and has a finite dimension."""
    if not hasattr(hypotheses, "restrict") or not hasattr(hypotheses, "dimension"):
        raise InvalidInput(
            f"a class needs `restrict` and `dimension`; {shown(hypotheses)} lacks one"
        )
    natural(hypotheses.dimension, "the Littlestone dimension")
    return hypotheses  # type: ignore[no-any-return]


def checked_example(hypotheses: LittlestoneClass, x: Any) -> Any:
    return hypotheses.example(x) if hasattr(hypotheses, "example") else x


class Tree(NamedTuple):
    """A point, and what to ask next after each label. None is a leaf."""

    point: Any
    if_negative: Tree | None
    if_positive: Tree | None


def shattered_tree(
    hypotheses: LittlestoneClass, points: Iterable[Any] | None = None
) -> Tree | None:
    """A full tree as deep as the dimension, each of whose paths some hypothesis follows.

    It is built from the first 65,536 of `points`, or from the domain of a finite class.
    """
    dimension = littlestone(hypotheses).dimension
    limits.TREE_DEPTH.check(dimension)
    if points is None:
        candidates = finite(hypotheses).domain
    else:
        candidates = list(islice(examples_of(points), TREE_POINTS))

    def grow(part: LittlestoneClass, depth: int) -> Tree | None:
        if depth == 0:
            return None
        for x in candidates:
            negative, positive = part.restrict(x, -1), part.restrict(x, 1)
            if negative is None or positive is None:
                continue
            if min(negative.dimension, positive.dimension) >= depth - 1:
                return Tree(x, grow(negative, depth - 1), grow(positive, depth - 1))
        raise InvalidInput("these points are too few to witness the dimension; give more")

    return grow(hypotheses, dimension)
