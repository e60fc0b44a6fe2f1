"""Three ways to name something new. Each only says what the name means.

A body may mention its own variables, and symbols declared before it. So no definition is circular,
and none depends on a variable of the lemma that uses it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import z3

from mistakebound_proofs.kernel.lemmas import Fact, Lemma, Proof
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.terms import (
    DECLARED,
    Integer,
    Term,
    Variables,
    function,
    is_symbol,
    subterms,
)

DEFINITIONS: dict[str, "Definition"] = {}


class Definition(Lemma):
    defines = True

    def __init__(
        self, body: Callable[..., Term], name: str | None, arity: int | None = None
    ) -> None:
        self.body, self.name, self.variables = body, name or body.__name__, Variables(body)
        self._proof = Proof(self.variables)
        kind: Any = Term if arity is None else bool
        self._symbol = function(
            self.name, len(self.variables.terms) if arity is None else arity, kind
        )
        DEFINITIONS[self.name] = self

    @cached_property
    def formula(self) -> Term:
        formula, own = self.body(*self.variables.terms), self.variables.symbols
        for term in filter(is_symbol, subterms(formula)):
            earlier = DECLARED.get(term.decl().name(), len(DECLARED)) < DECLARED[self.name]
            if not earlier and not any(map(term.eq, own)):
                raise Unproved(f"the definition of {self.name} may not mention {term}")
        return formula


class Named(Definition):
    """`f(…)` is short for the body. A step sees inside it only through `unfold`."""

    def __call__(self, *values: Term) -> Term:
        return self._symbol(*values)

    def unfold(self, *values: Term) -> Fact:
        return Fact(self(*values) == self.variables.put(self.formula, values), self)


class Summed(Named):
    """`f(…, m)` is the sum of the body over the values 0 to m − 1 of its last variable."""

    def summand(self, *values: Term) -> Term:
        return self.variables.put(self.formula, values)

    def unfold(self, *values: Term) -> Fact:
        *fixed, m = values
        last = self(*fixed, m - 1) + self.summand(*fixed, m - 1)
        return Fact(self(*values) == z3.If(m <= 0, 0, last), self)


class Always(Definition):
    """`holds(…)` says that the body is true whatever the variables after the `fixed` ones."""

    def __init__(self, body: Callable[..., Term], name: str | None, fixed: int) -> None:
        super().__init__(body, name, fixed)
        self.fixed, self.holds = fixed, self._symbol
        self._worst = [
            function(f"{self.name}.{variable}", fixed, Term if kind is Term else Integer)
            for variable, kind in zip(self.variables.names, self.variables.kinds, strict=True)
        ]

    def _at(self, *values: Term) -> Term:
        return self.variables.put(z3.Implies(z3.And(*self.variables.domain), self.formula), values)

    def __call__(self, *values: Term) -> Fact:
        """If it always holds, it holds here."""
        return Fact(z3.Implies(self.holds(*values[: self.fixed]), self._at(*values)), self)

    def worst(self, *fixed: Term) -> list[Term]:
        """Values at which the body is false, if there are any."""
        return [value(*fixed) for value in self._worst[self.fixed :]]

    def generalise(self, *fixed: Term) -> Fact:
        """If it holds even at the worst values, it always holds."""
        return Fact(z3.Implies(self._at(*fixed, *self.worst(*fixed)), self.holds(*fixed)), self)


def named(name: str | None = None) -> Callable[[Callable[..., Term]], Named]:
    return lambda body: Named(body, name)


def summed(name: str | None = None) -> Callable[[Callable[..., Term]], Summed]:
    return lambda body: Summed(body, name)


def always(name: str | None = None, fixed: int = 0) -> Callable[[Callable[..., Term]], Always]:
    return lambda body: Always(body, name, fixed)
