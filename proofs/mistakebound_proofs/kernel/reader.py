"""The functions of `spec` as z3 terms.

An `if` on a symbol is followed both ways, and a list may have a length that is a symbol.

The proofs read these parts of `spec`:

- `algorithm_1`: the horizon, the start, the step and the ceiling.
- `potentials`: all four with their summaries and sums, the equation for T*, and the tuned rates.
- `fol`: the start, the draw, the round and the tie rule. `perceptron`: all of it.
- `multiclass` and `rare_cases`, given that `greatest` and `min` choose an extreme.

`bounds` is translated from sympy, and `notation` is known only by the facts in `trusted`. The loops
`summary_of` and `phi` and the count in `majority_errs` are not read: the proofs go a round at a
time, and model the vote as binomial. Only Coq's proofs are about the other modules.

A function is evaluated on symbols, so for any state and any number of experts, examples or
coordinates. A sum must be, term for term, one that the proof has named. Lemmas prove the bounds
equal to the forms that the arguments use, so even a looser bound breaks a proof.
"""

import ast
import builtins
import inspect
import operator
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import z3

from mistakebound_proofs.kernel.definitions import Summed
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.syntax import Body, Pattern, Syntax, body_of
from mistakebound_proofs.kernel.terms import Term, as_integer, real

Sum = tuple[Summed, *tuple[Term, ...]]
"""A sum that a proof has named, and the values of all its variables but the last."""

OPERATORS: dict[type, Callable[..., Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
    ast.And: z3.And,
    ast.Or: z3.Or,
}


@dataclass(frozen=True)
class Items:
    """A list."""

    length: Term
    at: Callable[[Term], Any]


@dataclass(frozen=True)
class First:
    """The least natural number at which a condition holds. Nothing can be computed from it."""

    holds: Callable[[Term], Term]


@dataclass(frozen=True)
class Greatest:
    """An option of the greatest weight. Nothing can be computed from it."""

    options: Items
    weight: Callable[[Term], Term]


def _either(condition: Term, yes: Any, no: Any) -> Any:
    if not z3.is_bool(condition):
        raise Unproved(f"the reader takes only a comparison as a condition, not {condition}")
    if yes is None or no is None:
        raise Unproved("the reader for z3 does not understand None")
    if isinstance(yes, tuple):
        parts = [_either(condition, a, b) for a, b in zip(yes, no, strict=True)]
        return type(yes)(*parts) if hasattr(yes, "_fields") else tuple(parts)
    if isinstance(yes, Items):
        length = _either(condition, yes.length, no.length)
        return Items(length, lambda i: _either(condition, yes.at(i), no.at(i)))
    return real(yes) if real(yes).eq(real(no)) else z3.If(condition, real(yes), real(no))


def _chosen(index: Term, options: Sequence[Any], place: int = 0) -> Any:
    if place + 1 == len(options):
        return options[place]
    return _either(index == place, options[place], _chosen(index, options, place + 1))


def _together(*lists: Items, strict: bool = True) -> Items:
    if not strict or not all(real(other.length).eq(real(lists[0].length)) for other in lists):
        raise Unproved("the reader zips only lists that plainly have the same length")
    return Items(lists[0].length, lambda i: tuple(items.at(i) for items in lists))


def _least(items: Any, *more: Any) -> Greatest:
    if more or not isinstance(items, Items):
        raise Unproved("the reader for z3 takes the least of one list, and of nothing else")
    return Greatest(items, operator.neg)


def _bound(pattern: Pattern, value: Any) -> dict[str, Any]:
    if isinstance(pattern, str):
        return {pattern: value}
    if not isinstance(value, tuple):
        raise Unproved(f"the reader unpacks only a tuple, not {value}")
    pairs = zip(pattern, value, strict=True)
    return {name: part for pair in pairs for name, part in _bound(*pair).items()}


@cache
def _body(function: Callable[..., Any]) -> list[ast.stmt]:
    match ast.parse(textwrap.dedent(inspect.getsource(function))).body:
        case [ast.FunctionDef(decorator_list=[]) as definition]:
            return body_of(definition)
    raise Unproved(f"the reader takes only plain functions, and {function.__name__} is not one")


class Reader(Syntax):
    """`meanings` gives a term for each function that is not read. `sums` are those to expect."""

    def __init__(self, meanings: Mapping[Any, Callable[..., Any]], sums: Sequence[Sum]) -> None:
        self._sums = sums
        self._meanings: dict[Any, Callable[..., Any]] = {
            bool: lambda condition: _either(condition, 1, 0) == 1,
            len: lambda items: items.length,
            map: self._mapped,
            min: _least,
            operator.mul: operator.mul,
            partial: partial,
            range: lambda length: Items(length, real),
            sum: self.summed,
            zip: _together,
            **meanings,
        }

    def call(self, function: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(function, partial):
            return self.call(
                function.func, *function.args, *arguments, **function.keywords, **keywords
            )
        if inspect.ismethod(function):
            return self.call(function.__func__, function.__self__, *arguments, **keywords)
        if keywords and function is not zip:
            raise Unproved("the reader for z3 takes a keyword only in a call of zip")
        if function in self._meanings:
            return self._meanings[function](*arguments, **keywords)
        if function.__module__.startswith("mistakebound_proofs."):  # a proof's own symbol
            return function(*arguments)
        if not function.__module__.startswith("mistakebound.spec."):
            raise Unproved(f"the reader knows no meaning for {function.__name__}")
        if hasattr(function, "_fields"):
            return function(*arguments)
        given = inspect.signature(function).bind(*arguments)
        given.apply_defaults()
        return self.run(_body(function), vars(builtins) | function.__globals__ | given.arguments)

    def summed(self, items: Items) -> Term:
        """The named sum whose terms are these very items."""
        j = z3.ToReal(z3.FreshInt("j"))
        for total, *fixed in self._sums:
            if z3.is_true(z3.simplify(total.summand(*fixed, j) == items.at(j), arith_lhs=True)):
                return total(*fixed, items.length)
        raise Unproved(f"the specification adds up {items.at(j)}, which the proof does not expect")

    def _mapped(self, function: Any, *lists: Items) -> Items:
        rows = _together(*lists)
        return Items(rows.length, lambda i: self.call(function, *rows.at(i)))

    def integer(self, number: int) -> Term:
        return real(number)

    def operate(self, operator: type[ast.AST], *operands: Any) -> Term:
        if operator not in OPERATORS:
            raise Unproved(f"the reader does not understand the operator {operator.__name__}")
        return OPERATORS[operator](*map(real, operands))

    def either(self, condition: Term, yes: Any, no: Any) -> Any:
        return _either(condition, yes, no)

    def attribute(self, owner: Any, name: str) -> Any:
        return getattr(owner, name)

    def item(self, items: Items, index: Term) -> Any:
        return items.at(index)

    def singleton(self, only: Any) -> Items:
        return Items(1, lambda _: only)

    def function(self, parameter: str, body: Body) -> Callable[[Any], Any]:
        return lambda argument: body({parameter: argument})

    def let(self, pattern: Pattern, value: Any, body: Body) -> Any:
        return body(_bound(pattern, value))

    def each(self, pattern: Pattern, items: Items, bodies: Sequence[Body]) -> Items:
        def row(i: Term) -> list[Any]:
            return [self.let(pattern, items.at(i), body) for body in bodies]

        if (width := len(bodies)) == 1:
            return Items(items.length, lambda i: row(i)[0])
        return Items(
            width * items.length,
            lambda i: _chosen(as_integer(i) % width, row(z3.ToReal(as_integer(i) / width))),
        )
