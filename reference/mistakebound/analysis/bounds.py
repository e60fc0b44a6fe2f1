"""The bounds of `spec.bounds` at given sizes, which may be symbols for the corollaries.

That module needs sympy, which is slow to import, so each function imports it when called.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from mistakebound.errors import InvalidInput
from mistakebound.numbers.exact import Number, has_symbols, least, natural, proper, shown
from mistakebound.numbers.reals import Real, Value

if TYPE_CHECKING:
    from sympy import Expr, Symbol


def corollary_1_bound(*, size: int, budget: int, lies: int) -> Expr:
    """Corollary 1's bound on the abstentions, which holds for the binomial potential.

    Here and in the other corollaries' bounds, any argument may be a sympy symbol.
    """
    from mistakebound.spec.bounds import COROLLARY_1

    return _at(COROLLARY_1, size, 0, budget, lies)


def corollary_1_repaired_bound(*, size: int, budget: int, lies: int) -> Expr:
    """The larger bound that holds for T₁* and for the exponential potential."""
    from mistakebound.spec.bounds import COROLLARY_1_REPAIRED

    return _at(COROLLARY_1_REPAIRED, size, 0, budget, lies)


def corollary_2_bound(*, dimension: int, budget: int, lies: int) -> Expr:
    """Corollary 2's bound on T₂* and on the abstentions."""
    from mistakebound.spec.bounds import COROLLARY_2

    return _at(COROLLARY_2, 1, dimension, budget, lies)


def _at(bound: Expr, size: int, dimension: int, budget: int, lies: int) -> Expr:
    from sympy import sympify

    from mistakebound.spec.bounds import N, d, k, l

    given = {N: size, l: lies, d: dimension, k: budget}
    sizes = {
        symbol: value if has_symbols(value) else natural(value, symbol.name, least=int(symbol == N))
        for symbol, value in given.items()
    }
    needed = sizes[l] + sizes[d]
    if not has_symbols(sizes[k] - needed) and sizes[k] - needed < 0:
        raise InvalidInput(f"the bound needs k ≥ {shown(needed)}, not k = {shown(budget)}")
    return bound.xreplace({symbol: sympify(value) for symbol, value in sizes.items()})


def exactly(expression: Expr) -> Value:
    """A bound as a number that compares exactly: a Fraction where it is rational, else a `Real`."""
    from mistakebound.language.formulas import evaluated

    value = evaluated(expression, {})
    # A Real that remembers its formula can equal it, which no enclosure could show.
    return Real(value.ball, expression) if isinstance(value, Real) else value


def theorem_rounds(*, size: int, mistake_bound: int, delta: Number) -> int:
    """The least T that FOL's theorem allows."""
    from mistakebound.language.formulas import evaluated
    from mistakebound.spec import bounds

    given: dict[Symbol, Value] = {
        bounds.n: natural(size, "n", least=1),
        bounds.delta: proper(delta, "δ"),
    }
    needed = evaluated(bounds.ROUNDS, given | {bounds.C: natural(mistake_bound, "C")})
    return math.ceil(needed)


def theorem_voters(*, size: int, delta: Number) -> int:
    """The least number of voters that FOL's theorem allows."""
    from mistakebound.language.formulas import evaluated
    from mistakebound.spec import bounds

    given: dict[Symbol, Value] = {
        bounds.n: natural(size, "n", least=1),
        bounds.delta: proper(delta, "δ"),
    }
    return least(lambda k: bool(evaluated(bounds.ENOUGH_VOTERS, given | {bounds.voters: k})))
