"""The corollaries' bounds as sympy expressions, and their exact comparison with a value.

sympy is slow to import, so each function imports it when called.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from mistakebound.errors import InvalidInput
from mistakebound.numbers.exact import natural
from mistakebound.numbers.reals import Value, exp, log, total

if TYPE_CHECKING:
    from sympy import Expr


def corollary_1_bound(*, size: int, budget: int, lies: int) -> Expr:
    """(k + 1)·N^(1/r), with r = k − l + 1."""
    import sympy

    return (budget + 1) * sympy.root(natural(size, "N", 1), _spare(budget, lies, 0))


def corollary_1_repaired_bound(*, size: int, budget: int, lies: int) -> Expr:
    """(k + 1)·(e^(k+1)·N)^(1/r), which holds for T₁* and for the exponential potential."""
    growth = corollary_2_bound(dimension=0, budget=budget, lies=lies) / (budget + 1)
    return growth * corollary_1_bound(size=size, budget=budget, lies=lies)


def corollary_2_bound(*, dimension: int, budget: int, lies: int) -> Expr:
    """(k + 1)·exp((k + 1)/r), with r = k + 1 − l − d."""
    import sympy

    return (budget + 1) * sympy.exp(sympy.Rational(budget + 1, _spare(budget, lies, dimension)))


def _spare(budget: int, lies: int, dimension: int) -> int:
    needed = natural(lies, "l") + natural(dimension, "d")
    if natural(budget, "k") < needed:
        raise InvalidInput(f"the bound needs k ≥ {needed}, not k = {budget}")
    return budget + 1 - needed


def exactly(expression: Expr) -> Value:
    """A bound as a number that compares exactly: a Fraction where it is rational, else a `Real`."""
    import sympy

    if expression.is_Rational:
        return Fraction(int(expression.p), int(expression.q))
    if expression == sympy.E:
        return exp(1)
    parts = [exactly(part) for part in expression.args]
    match expression.func:
        case sympy.Add:
            return total(parts)
        case sympy.Mul:
            return math.prod(parts)
        case sympy.Pow:
            return exp(parts[1] * log(parts[0]))
        case sympy.exp:
            return exp(parts[0])
    raise InvalidInput(f"cannot evaluate {expression} exactly")
