"""The notation that the papers take for granted. The proofs know it only by trusted facts."""

from collections.abc import Callable
from itertools import count
from typing import Any


def B(n: int, k: int) -> int:
    """C(n, 0) + … + C(n, k), which is 0 for a negative n or k."""
    total, term = 0, 1
    for i in range(min(n, k) + 1):
        total += term
        term = term * (n - i) // (i + 1)
    return total


def real_B(t: Any, k: int) -> Any:
    """The same polynomial at a t that need not be an integer."""
    total, term = 0, 1
    for i in range(k + 1):
        total += term
        term = term * (t - i) / (i + 1)
    return total


def first(holds: Callable[[int], bool]) -> int:
    """min{i ≥ 0 : holds(i)}."""
    return next(filter(holds, count()))


def restricted(H: Any, x: Any, y: int) -> Any:
    """H[(x, y)], the hypotheses that give x the label y. None is the empty class."""
    return None if H is None else H.restrict(x, y)


def Ldim(H: Any) -> int:
    """The Littlestone dimension."""
    return -1 if H is None else int(H.dimension)
