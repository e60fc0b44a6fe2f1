"""The exact value of a sympy formula, and its text."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import sympy

from mistakebound.errors import InvalidInput
from mistakebound.numbers.reals import PI, Real, Value, exp, log, power, total

RELATIONS: dict[Any, Callable[[Any, Any], Any]] = {
    sympy.Lt: operator.lt,
    sympy.Le: operator.le,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.Eq: operator.eq,
}


def raised(base: Value, exponent: Value) -> Value:
    """A Fraction where the base is a perfect power of one."""
    if isinstance(exponent, Real):
        return exp(exponent * log(base))  # type: ignore[no-any-return]
    p, q = exponent.as_integer_ratio()
    if q == 1:
        return power(base, p)
    if not isinstance(base, Real) and base >= 0:
        (top, whole), (bottom, also) = (
            sympy.integer_nthroot(part, q) for part in base.as_integer_ratio()
        )
        if whole and also:
            return power(Fraction(int(top), int(bottom)), p)
    return exp(exponent * log(base))  # type: ignore[no-any-return]


OPERATIONS: dict[Any, Callable[..., Any]] = RELATIONS | {
    sympy.Add: lambda *terms: total(terms),
    sympy.Mul: lambda *factors: 0 if any(map(_is_zero, factors)) else math.prod(factors),
    sympy.Pow: raised,
    sympy.exp: exp,
    sympy.log: lambda x: 0 if _is_zero(x - 1) else log(x),
    sympy.Max: max,
    sympy.Min: min,
    sympy.floor: math.floor,
    sympy.ceiling: math.ceil,
    sympy.Implies: lambda condition, consequence: not condition or consequence,
}


def _is_zero(value: Value) -> bool:
    return not isinstance(value, Real) and value == 0


def evaluated(formula: Any, values: Mapping[Any, Any]) -> Any:
    """A Fraction where that is plain to see, else a `Real`, or the truth of a relation.

    `values` gives each symbol a number, and each function of our own a Python function.
    """
    if formula.is_Rational:
        return Fraction(int(formula.p), int(formula.q))
    if formula is sympy.E:
        return exp(1)
    if formula is sympy.pi:
        return PI
    if formula in values:
        return values[formula]
    if (operation := OPERATIONS.get(formula.func) or values.get(formula.func)) is None:
        raise InvalidInput(f"cannot evaluate {formula} exactly")
    return operation(*(evaluated(part, values) for part in formula.args))


def exact_number(formula: Any) -> Value:
    """The value of a formula without symbols. A `Real` remembers it, and so can equal it."""
    value: Value = evaluated(formula, {})
    return Real(value.ball, formula) if isinstance(value, Real) else value


def ordered_terms(formula: Any) -> list[Any]:
    """What is added comes before what is subtracted, and a plain number last."""
    return sorted(
        formula.as_ordered_terms(),
        key=lambda term: (term.is_Rational, term.could_extract_minus_sign()),
    )


class _Printer(sympy.StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, formula: Any, order: Any = None) -> list[Any]:
        return ordered_terms(formula)

    def _print_Exp1(self, _: Any) -> str:
        return "e"

    def _print_Implies(self, formula: Any) -> str:
        return f"{self._print(formula.args[1])} under {self._print(formula.args[0])}"

    def _print_Equality(self, formula: Any) -> str:
        return f"{self._print(formula.lhs)} = {self._print(formula.rhs)}"

    def _print_Max(self, formula: Any) -> str:
        return f"max({self.stringify(formula.args, ', ')})"


_SIGNS = {"**2": "²", "**": "^", "<=": "≤", ">=": "≥", "-": "−", "log": "ln", "sqrt": "√"}


def typeset(formula: Any) -> str:
    """One line of text, in the papers' notation."""
    text: str = _Printer().doprint(formula)
    text = re.sub(r"\*\*2\b|\*\*|[<>]=|(?<!\w)-|log|sqrt", lambda sign: _SIGNS[sign[0]], text)
    return re.sub(r"(?<![₁₂w])\*", "·", text)  # T₁*, T₂* and w* keep their stars
