"""The notation that the papers take for granted. The z3 proofs know it only by trusted facts."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeAlias

Number: TypeAlias = Any  # a Fraction, a certified real, one of Arb's balls or a symbol
Example: TypeAlias = Any
Class: TypeAlias = Any  # with `restrict` and `dimension`. None is the empty class


def B(n: int, k: int) -> int:
    """C(n, 0) + … + C(n, k), which is 0 for a negative n or k."""
    total, term = 0, 1
    for i in range(min(n, k) + 1):
        total += term
        term = term * (n - i) // (i + 1)
    return total


def real_B(t: Number, k: int) -> Number:
    """The same polynomial at a t that need not be an integer."""
    total, term = 0, 1
    for i in range(k + 1):
        total += term
        term = term * (t - i) / (i + 1)
    return total


def first(holds: Callable[[int], bool]) -> int:
    """min{i ≥ 0 : holds(i)}."""
    return next(filter(holds, count()))


def greatest(labels: Sequence[int], weight: Callable[[int], Number]) -> int:
    """The earliest label of the greatest weight."""
    return max(dict.fromkeys(labels), key=weight)


def restricted(H: Class, x: Example, y: int) -> Class:
    """H[(x, y)], the hypotheses that give x the label y."""
    return None if H is None else H.restrict(x, y)


def Ldim(H: Class) -> int:
    """The Littlestone dimension."""
    return -1 if H is None else int(H.dimension)
