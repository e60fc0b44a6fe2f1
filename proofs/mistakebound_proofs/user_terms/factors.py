"""A term as sympy rewrites it: a sum of groups, each a product of powers times a rest."""

import math
from collections import defaultdict
from itertools import product
from typing import Any, NamedTuple

import sympy

from mistakebound import limits
from mistakebound.language.evaluation import Evaluation
from mistakebound.language.expressions import applied, is_zero
from mistakebound.language.syntax import Node
from mistakebound_proofs.kernel import Unproved

n, e, l = SYMBOLS = sympy.symbols("n e l", integer=True, nonnegative=True)
ORIGIN = dict.fromkeys(SYMBOLS, 0)

Powers = tuple[tuple[Any, Any], ...]
"""Bases and exponents. Each base is positive, and names neither n nor e."""


class Group(NamedTuple):
    powers: Powers
    rest: Any

    def spare(self) -> Any:
        """What f(n + 1, e) − f(n, e) − f(n, e + 1) is, over the powers."""

        def after(symbol: Any) -> Any:
            step = {symbol: symbol + 1}
            ratios = (base ** sympy.expand(x.subs(step) - x) for base, x in self.powers)
            return math.prod(ratios) * self.rest.subs(step)

        return collected(after(n) - self.rest - after(e))


def collected(expression: Any) -> Any:
    """Multiplied out, with one constant for each product of other things."""
    constants: dict[Any, Any] = defaultdict(int)
    for summand in _summands(expression):
        constant, varying = summand.as_independent(*SYMBOLS, as_Add=False)
        constants[varying] += constant
    return sympy.Add(*(c * varying for varying, c in constants.items() if not is_zero(c)))


def _is_defined(operation: str, parts: list[Any]) -> bool:
    """At every n, e and l. sympy would cancel n/n, and so hide that it has no value at 0."""
    match operation, parts:
        case "/", [_, divisor]:
            return bool(divisor.is_nonzero)
        case "**", [base, exponent]:
            return bool(base.is_positive or (exponent.is_Integer and exponent >= 0))
        case "sqrt", [x]:
            return bool(x.is_nonnegative)
        case "log", [x, *bases]:
            return bool(x.is_positive and all((base - 1).is_positive for base in bases))
        case "B" | "C", _:
            return all(part.is_integer for part in parts)
    return True


def _expression(node: Node) -> Any:
    if not node.names:
        return Evaluation({}).expression(node)
    if node.operation == "name":
        return SYMBOLS["nel".index(node.text)]
    parts = list(map(_expression, node.parts))
    if not _is_defined(node.operation, parts):
        raise Unproved(f"{node.text} is not shown to have a value everywhere")
    if node.operation == "**":
        _require_short(*parts)
    expression = applied(node.operation, *parts)
    for power in expression.atoms(sympy.Pow):
        _require_short(*power.args)
    return expression


def _require_short(base: Any, exponent: Any) -> None:
    """sympy works out any power of a fraction, however long it is."""
    bits = sum((c.p * c.q).bit_length() for c in base.atoms(sympy.Rational))
    largest = max(map(abs, exponent.atoms(sympy.Rational)), default=1)
    if (bits or 1_000) * largest > limits.FORMULA_BITS.most:
        raise Unproved("the term has too large a power")


def _summands(expression: Any) -> list[Any]:
    if expression.is_Add:
        return [summand for part in expression.args for summand in _summands(part)]
    if not expression.is_Mul:
        return [expression]
    factors = list(map(_summands, expression.args))
    if math.prod(map(len, factors)) > limits.TERM_SUMMANDS.most:
        raise Unproved("the term multiplies out to too many summands")
    return [sympy.Mul(*chosen) for chosen in product(*factors)]


def _split(summand: Any) -> Group:
    """Powers of constants become a^n·b^e·c^(l−e), whose exponents are natural while e ≤ l."""
    directions = {n: {n: 1}, e: {e: 1, l: 1}, l - e: {l: 1}}
    bases, others, rest = dict.fromkeys(directions, sympy.S.One), [], sympy.S.One
    for factor in sympy.Mul.make_args(summand):
        base, x = factor.as_base_exp()
        if x.is_number or base.has(n, e) or not base.is_positive:
            rest *= factor
        elif base.is_number and x.is_polynomial() and all(x.diff(s).is_number for s in SYMBOLS):
            rest *= base ** x.subs(ORIGIN)
            for exponent, step in directions.items():
                bases[exponent] *= base ** (x.subs(ORIGIN | step) - x.subs(ORIGIN))
        else:
            others.append((base, x))
    return Group((*((base, x) for x, base in bases.items() if base != 1), *others), rest)


def groups(term: Node) -> list[Group]:
    rests: dict[Powers, Any] = defaultdict(int)
    for powers, rest in map(_split, _summands(_expression(term))):
        rests[powers] += rest
    return [Group(powers, collected(rest)) for powers, rest in rests.items()]
