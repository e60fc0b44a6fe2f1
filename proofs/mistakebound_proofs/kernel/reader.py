"""Reading the functions of `spec` from their source, as terms.

The reader knows a small part of Python: assignment, `if`, `return`, arithmetic, comparisons,
tuples, calls and comprehensions. It refuses all else, so no line is ever skipped. An `if` on a
symbol is followed both ways, and a list may have a length that is a symbol.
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
from mistakebound_proofs.kernel.terms import Term, as_integer, real

Scope = Mapping[str, Any]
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


def _either(condition: Term, yes: Any, no: Any) -> Any:
    if not z3.is_bool(condition):
        raise Unproved(f"the reader takes only a comparison as a condition, not {condition}")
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


def _together(*lists: Items) -> Items:
    if not all(real(other.length).eq(real(lists[0].length)) for other in lists):
        raise Unproved("the reader zips only lists that plainly have the same length")
    return Items(lists[0].length, lambda i: tuple(items.at(i) for items in lists))


def _bound(target: ast.expr, value: Any) -> dict[str, Any]:
    match target:
        case ast.Name(name):
            return {name: value}
        case ast.Tuple(targets) if isinstance(value, tuple):
            pairs = zip(targets, value, strict=True)
            return {name: v for pair in pairs for name, v in _bound(*pair).items()}
    raise _refusal(target)


def _refusal(node: ast.AST) -> Unproved:
    return Unproved(f"the reader does not understand `{ast.unparse(node)}` in the specification")


@cache
def _body(function: Callable[..., Any]) -> list[ast.stmt]:
    match ast.parse(textwrap.dedent(inspect.getsource(function))).body:
        case [ast.FunctionDef(body=body, decorator_list=[]) as definition]:
            return body[ast.get_docstring(definition) is not None :]
    raise Unproved(f"the reader takes only plain functions, and {function.__name__} is not one")


class Reader:
    """`meanings` gives a term for each function that is not read. `sums` are those to expect."""

    def __init__(self, meanings: Mapping[Any, Callable[..., Any]], sums: Sequence[Sum]) -> None:
        self._sums = sums
        self._meanings: dict[Any, Callable[..., Any]] = {
            bool: lambda condition: _either(condition, 1, 0) == 1,
            len: lambda items: items.length,
            map: self._mapped,
            operator.mul: operator.mul,
            partial: partial,
            range: lambda length: Items(length, real),
            sum: self.summed,
            zip: _together,
            **meanings,
        }

    def call(self, function: Any, *arguments: Any) -> Any:
        if isinstance(function, partial):
            return self.call(function.func, *function.args, *arguments)
        if inspect.ismethod(function):
            return self.call(function.__func__, function.__self__, *arguments)
        if function in self._meanings:
            return self._meanings[function](*arguments)
        if function.__module__.startswith("mistakebound_proofs."):  # a proof's own symbol
            return function(*arguments)
        if not function.__module__.startswith("mistakebound.spec."):
            raise Unproved(f"the reader knows no meaning for {function.__name__}")
        if hasattr(function, "_fields"):
            return function(*arguments)
        given = inspect.signature(function).bind(*arguments)
        given.apply_defaults()
        return self._run(_body(function), vars(builtins) | function.__globals__ | given.arguments)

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

    def _run(self, block: list[ast.stmt], scope: Scope) -> Any:
        match block:
            case [ast.Return(ast.expr() as value)]:
                return self._value(value, scope)
            case [ast.Assign([target], value), *rest]:
                return self._run(rest, {**scope, **_bound(target, self._value(value, scope))})
            case [ast.If(test, [ast.Return()] as then, []), *rest]:
                branches = self._run(then, scope), self._run(rest, scope)
                return _either(self._value(test, scope), *branches)
        raise _refusal(block[0] if block else ast.Pass())

    def _value(self, node: ast.expr, scope: Scope) -> Any:
        def value(node: ast.expr) -> Any:
            return self._value(node, scope)

        match node:
            case ast.Constant(number) if type(number) is int:
                return real(number)
            case ast.Name(name):
                return scope[name]
            case ast.Attribute(owner, name):
                return getattr(value(owner), name)
            case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
                return OPERATORS[type(op)](real(value(operand)))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in OPERATORS
            ):
                return OPERATORS[type(op)](real(value(left)), real(value(right)))
            case ast.IfExp(test, yes, no):
                return _either(value(test), value(yes), value(no))
            case ast.Tuple(parts):
                return tuple(map(value, parts))
            case ast.List([only]):
                return Items(1, lambda _: value(only))
            case ast.Subscript(items, index):
                return value(items).at(value(index))
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
                return lambda argument: self._value(body, {**scope, name: argument})
            case ast.Call(function, arguments, [] | [ast.keyword("strict", ast.Constant(True))]):
                return self.call(value(function), *map(value, arguments))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, scope)
        raise _refusal(node)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Items:
        """One loop over a list, and perhaps a second over a tuple that is written out."""
        match loops:
            case [ast.comprehension(target, source, [])]:
                items = self._value(source, scope)
                return Items(
                    items.length,
                    lambda i: self._value(item, {**scope, **_bound(target, items.at(i))}),
                )
            case [outer, ast.comprehension(target, ast.Tuple(options), [])]:
                columns = [
                    self._comprehension(
                        item, [outer], {**scope, **_bound(target, self._value(option, scope))}
                    )
                    for option in options
                ]

                def at(i: Term) -> Any:
                    row, column = as_integer(i) / len(columns), as_integer(i) % len(columns)
                    return _chosen(column, [items.at(z3.ToReal(row)) for items in columns])

                return Items(len(columns) * columns[0].length, at)
        raise _refusal(loops[-1])
