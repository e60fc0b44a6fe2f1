"""Evaluating a theorem on a real run, so that hypotheses which nothing meets are found out.

z3 checks that the premises of each step can hold, but sees "for every round" only as a name. Here
such a hypothesis is evaluated for each of the values that an instance lists. Irrational numbers
count as equal if they agree to 80 bits. This can reject a proof, and never completes one.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from typing import Any, NamedTuple

import z3

from mistakebound.numbers.reals import Real, ball, precision
from mistakebound_proofs.kernel.definitions import DEFINITIONS, Always, Summed
from mistakebound_proofs.kernel.lemmas import Lemma
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.terms import DECLARED, Term, Variables, is_symbol


class Instance(NamedTuple):
    meanings: Mapping[str, Any]  # a value for each constant, and a callable for each function
    ranges: Mapping[str, Sequence[Any]]  # the values to try, by a variable's name


def _compare(relation: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compare(a: Any, b: Any) -> bool:
        if not isinstance(a, Real) and not isinstance(b, Real):
            return relation(a, b)
        with precision(192):
            close = abs(ball(a - b)) * 2**80 < 1 + abs(ball(a))
        return relation(0, 0) if close else relation(a, b)

    return compare


OPERATIONS: dict[int, Callable[..., Any]] = {
    z3.Z3_OP_TRUE: lambda: True,
    z3.Z3_OP_FALSE: lambda: False,
    z3.Z3_OP_NOT: operator.not_,
    z3.Z3_OP_EQ: _compare(operator.eq),
    z3.Z3_OP_DISTINCT: lambda a, b: not _compare(operator.eq)(a, b),
    z3.Z3_OP_LT: _compare(operator.lt),
    z3.Z3_OP_LE: _compare(operator.le),
    z3.Z3_OP_GE: _compare(operator.ge),
    z3.Z3_OP_GT: _compare(operator.gt),
    z3.Z3_OP_ADD: lambda *terms: reduce(operator.add, terms),
    z3.Z3_OP_SUB: operator.sub,
    z3.Z3_OP_MUL: lambda *factors: reduce(operator.mul, factors),
    z3.Z3_OP_DIV: lambda a, b: a * (Fraction(1) / b),
    z3.Z3_OP_UMINUS: operator.neg,
    z3.Z3_OP_IDIV: operator.floordiv,
    z3.Z3_OP_MOD: operator.mod,
    z3.Z3_OP_TO_REAL: lambda integer: integer,
    z3.Z3_OP_TO_INT: math.floor,
}


class Node(NamedTuple):
    """A term, in a form that is quick to walk."""

    kind: int
    label: Any  # a symbol's name, or a number
    parts: tuple["Node", ...]


def _node(term: Term) -> Node:
    if z3.is_rational_value(term) or z3.is_int_value(term):
        number = Fraction(term.as_string())
        return Node(z3.Z3_OP_ANUM, int(number) if number.denominator == 1 else number, ())
    name = term.decl().name() if is_symbol(term) else None
    return Node(term.decl().kind(), name, tuple(map(_node, term.children())))


@cache
def _definition(name: str) -> Node:
    return _node(DEFINITIONS[name].formula)


class _Evaluation:
    def __init__(self, instance: Instance) -> None:
        self.instance, self._known = instance, dict[str, bool]()

    def scopes(self, variables: Variables, fixed: Sequence[Any] = ()) -> Iterable[dict[str, Any]]:
        free = [self.instance.ranges[name] for name in variables.names[len(fixed) :]]
        names = [symbol.decl().name() for symbol in variables.symbols]
        return (dict(zip(names, (*fixed, *rest), strict=True)) for rest in product(*free))

    def value(self, node: Node, scope: Mapping[str, Any]) -> Any:
        parts = (self.value(part, scope) for part in node.parts)
        match node.kind:
            case z3.Z3_OP_ANUM:
                return node.label
            case z3.Z3_OP_AND:
                return all(parts)
            case z3.Z3_OP_OR:
                return any(parts)
            case z3.Z3_OP_IMPLIES:
                return not next(parts) or next(parts)
            case z3.Z3_OP_ITE:
                return self.value(node.parts[1 if next(parts) else 2], scope)
            case z3.Z3_OP_UNINTERPRETED if node.label not in DECLARED:
                return scope[node.label]
            case z3.Z3_OP_UNINTERPRETED if node.label in DEFINITIONS:
                return self._defined(node.label, list(parts))
            case z3.Z3_OP_UNINTERPRETED:
                meaning = self.instance.meanings[node.label]
                return meaning(*parts) if node.parts else meaning
        return OPERATIONS[node.kind](*parts)

    def _defined(self, name: str, arguments: list[Any]) -> Any:
        definition = DEFINITIONS[name]

        def values(*fixed: Any) -> Iterable[Any]:
            scopes = self.scopes(definition.variables, fixed)
            return (self.value(_definition(name), scope) for scope in scopes)

        if isinstance(definition, Summed):
            return sum(sum(values(*arguments[:-1], j)) for j in range(arguments[-1]))
        if not isinstance(definition, Always):
            return next(iter(values(*arguments)))
        if arguments:
            return all(values(*arguments))
        if name not in self._known:
            self._known[name] = all(values())
        return self._known[name]


def check_instance(theorem: Lemma, instance: Instance) -> None:
    """Every hypothesis must hold at every value listed, and then so must the conclusion."""
    evaluation, proof = _Evaluation(instance), theorem.proof
    for formula in (*proof.hypotheses, proof.conclusion):
        node = _node(formula)
        if not all(evaluation.value(node, scope) for scope in evaluation.scopes(theorem.variables)):
            text = " ".join(str(formula).split())
            raise Unproved(f"{theorem.name} rests on something false of a real run: {text[:200]}")
