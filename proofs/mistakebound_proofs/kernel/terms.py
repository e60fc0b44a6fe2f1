"""Terms. Every number has z3's real sort, so `/` is never integer division."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, TypeAlias

import z3

Term: TypeAlias = Any
Integer: TypeAlias = Annotated[Any, "integer"]
Natural: TypeAlias = Annotated[Any, "natural"]


DECLARED: dict[str, int] = {}
"""Every function and constant, numbered in the order of declaration."""


def real(value: Term) -> Term:
    if not z3.is_expr(value) and not isinstance(value, int):
        raise TypeError(f"{value!r} is neither a term nor an integer")
    return value if z3.is_expr(value) else z3.RealVal(value)


def function(name: str, arity: int, kind: Any = Term) -> Callable[..., Term]:
    """A function about which nothing is known, except that its values are integers if so asked."""
    if name in DECLARED:
        raise TypeError(f"{name} is declared twice")
    DECLARED[name] = len(DECLARED)
    sort = z3.BoolSort() if kind is bool else z3.IntSort() if kind == Integer else z3.RealSort()
    declared = z3.Function(name, *[z3.RealSort()] * arity, sort)
    cast = z3.ToReal if kind == Integer else real
    return lambda *arguments: cast(declared(*map(real, arguments)))


def constant(name: str, kind: Any = Term) -> Term:
    return function(name, 0, kind)()


def subterms(formula: Term, enter: Callable[[Term], bool] = lambda _: True) -> Iterator[Term]:
    pending, seen = [formula], set()
    while pending:
        if (term := pending.pop()).get_id() not in seen:
            seen.add(term.get_id())
            yield term
            pending += term.children() if enter(term) else []


def is_symbol(term: Term) -> bool:
    return bool(z3.is_app_of(term, z3.Z3_OP_UNINTERPRETED))


def as_integer(term: Term) -> Term:
    """The same term in the integer sort. It must be an integer by its very form."""
    if z3.is_to_real(term):
        return term.arg(0)
    if z3.is_rational_value(term) and term.denominator_as_long() == 1:
        return term.numerator()
    if z3.is_app_of(term, z3.Z3_OP_ITE):
        return z3.If(term.arg(0), as_integer(term.arg(1)), as_integer(term.arg(2)))
    if z3.is_app_of(term, z3.Z3_OP_UMINUS):
        return -as_integer(term.arg(0))
    if z3.is_add(term) or z3.is_sub(term) or z3.is_mul(term):
        a, b = map(as_integer, term.children())
        return a + b if z3.is_add(term) else a - b if z3.is_sub(term) else a * b
    raise TypeError(f"{term} is not an integer")


class Variables:
    """The parameters of a Python function as variables, each of the kind it is annotated with."""

    def __init__(self, body: Callable[..., Term], skip: int = 0) -> None:
        parameters = list(inspect.signature(body).parameters.values())[skip:]
        self.kinds = [parameter.annotation for parameter in parameters]
        if any(kind not in (Term, Integer, Natural) for kind in self.kinds):
            raise TypeError(f"each variable of {body.__name__} must be a Term, Integer or Natural")
        self.names = [parameter.name for parameter in parameters]
        self.symbols = [
            z3.FreshConst(z3.RealSort() if kind is Term else z3.IntSort(), name)
            for name, kind in zip(self.names, self.kinds, strict=True)
        ]
        self.terms = [z3.ToReal(v) if z3.is_int(v) else v for v in self.symbols]
        self.domain = [
            v >= 0 for v, kind in zip(self.terms, self.kinds, strict=True) if kind == Natural
        ]

    def put(self, formula: Term, values: Sequence[Term]) -> Term:
        pairs = zip(self.symbols, map(real, values), strict=True)
        return z3.substitute(
            formula, *[(v, as_integer(x) if z3.is_int(v) else x) for v, x in pairs]
        )
