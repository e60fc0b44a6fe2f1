"""The specification's formulas as sympy expressions, to typeset, differentiate or substitute into.

The symbols have no assumptions, so `sympy.symbols("N k l")` gives the same ones.
"""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

import sympy

from mistakebound.fast.binomials import binomial_sum
from mistakebound.spec import notation, potentials
from mistakebound.spec.bounds import (
    COROLLARY_1,
    COROLLARY_1_REPAIRED,
    COROLLARY_2,
    ENOUGH_VOTERS,
    PERCEPTRON,
    PRINTED_T1,
    REGRET,
    ROUNDS,
    TIGHT_T1,
    C,
    M,
    N,
    R_squared,
    d,
    delta,
    k,
    l,
    n,
    separator_squared,
    voters,
)

e, beta, gamma = sympy.symbols("e β γ")
T0, mistakes, abstentions, rounds, optimum = sympy.symbols("T₀ mistakes abstentions rounds optimum")


class B(sympy.Function):  # type: ignore[misc]
    """B(n, k) = C(n, 0) + … + C(n, k). For a whole k, `doit` gives its polynomial, for n ≥ 0."""

    @classmethod
    def eval(cls, n: Any, k: Any) -> Any:
        if n.is_Integer and k.is_Integer:
            return sympy.Integer(binomial_sum(int(n), int(k)))
        if n.is_negative or k.is_negative:
            return sympy.S.Zero
        return sympy.sympify(notation.real_B(n, int(k))) if n.is_Number and k.is_Integer else None

    def doit(self, **hints: Any) -> Any:
        n, k = (part.doit(**hints) for part in self.args)
        polynomial = k.is_Integer and not n.is_Number
        return sympy.expand(notation.real_B(n, int(k))) if polynomial else B(n, k)

    def fdiff(self, argindex: int = 1) -> Any:
        (n, k), t = self.args, sympy.Dummy()
        if argindex == 1 and k.is_Integer:
            return B(t, k).doit().diff(t).subs(t, n)
        return super().fdiff(argindex)

    def _eval_rewrite_as_Sum(self, n: Any, k: Any, **hints: Any) -> Any:
        i = sympy.Dummy("i")
        return sympy.Sum(sympy.binomial(n, i), (i, 0, k))

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        n, k = map(printer._print, self.args)
        return rf"\binom{{{n}}}{{\leq {k}}}" + (f"^{{{exp}}}" if exp else "")


def _in_symbols(function: Callable[..., Any], *symbols: Any) -> Any:
    """The specification's own code, with sympy's B and powers. Any other name in it would fail."""
    return FunctionType(inspect.unwrap(function).__code__, {"B": B, "power": sympy.Pow})(*symbols)


BINOMIAL_TERM = _in_symbols(potentials.binomial_term, l, e, n)
EXPONENTIAL_TERM = _in_symbols(potentials.exponential_term, l, beta, e, n)
LDIM_BINOMIAL_TERM = _in_symbols(potentials.ldim_binomial_term, l, d, e, n)
LDIM_EXPONENTIAL_TERM = _in_symbols(potentials.ldim_exponential_term, l, beta, gamma, d, e, n)

__all__ = [
    "BINOMIAL_TERM",
    "COROLLARY_1",
    "COROLLARY_1_REPAIRED",
    "COROLLARY_2",
    "ENOUGH_VOTERS",
    "EXPONENTIAL_TERM",
    "LDIM_BINOMIAL_TERM",
    "LDIM_EXPONENTIAL_TERM",
    "PERCEPTRON",
    "PRINTED_T1",
    "REGRET",
    "ROUNDS",
    "T0",
    "TIGHT_T1",
    "B",
    "C",
    "M",
    "N",
    "R_squared",
    "abstentions",
    "beta",
    "d",
    "delta",
    "e",
    "gamma",
    "k",
    "l",
    "mistakes",
    "n",
    "optimum",
    "rounds",
    "separator_squared",
    "voters",
]
