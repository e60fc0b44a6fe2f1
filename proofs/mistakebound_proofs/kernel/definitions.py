"""Three ways to name something new. None can add a falsehood: each only says what the name means.

Define at the top of a module, where no lemma's variables are in scope.
"""

from collections.abc import Callable
from functools import cached_property

import z3

from mistakebound_proofs.kernel.lemmas import Fact, Lemma, Proof
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.terms import Integer, Term, Variables, function


class Definition(Lemma):
    defines = True
    _taken: frozenset[str] = frozenset()

    def __init__(self, body: Callable[..., Term], name: str | None) -> None:
        self.body, self.name, self.variables = body, name or body.__name__, Variables(body)
        self._proof = Proof(self.variables)
        if self.name in Definition._taken:
            raise Unproved(f"{self.name} is defined twice")
        Definition._taken |= {self.name}

    @cached_property
    def _formula(self) -> Term:
        return self.body(*self.variables.terms)


class Named(Definition):
    """`f(…)` is short for the body. A step sees inside it only through `unfold`."""

    def __call__(self, *values: Term) -> Term:
        return function(self.name, len(values))(*values)

    def unfold(self, *values: Term) -> Fact:
        return Fact(self(*values) == self.variables.put(self._formula, values), self)


class Summed(Named):
    """`f(…, m)` is the sum of the body over the values 0 to m − 1 of its last variable."""

    def unfold(self, *values: Term) -> Fact:
        *fixed, m = values
        last = self(*fixed, m - 1) + self.variables.put(self._formula, [*fixed, m - 1])
        return Fact(self(*values) == z3.If(m <= 0, 0, last), self)


class Always(Definition):
    """`holds(…)` says that the body is true whatever the variables after the `fixed` ones."""

    def __init__(self, body: Callable[..., Term], name: str | None, fixed: int) -> None:
        super().__init__(body, name)
        self._fixed, self.holds = fixed, function(self.name, fixed, bool)

    def _at(self, *values: Term) -> Term:
        return self.variables.put(z3.Implies(z3.And(*self.variables.domain), self._formula), values)

    def __call__(self, *values: Term) -> Fact:
        """If it always holds, it holds here."""
        return Fact(z3.Implies(self.holds(*values[: self._fixed]), self._at(*values)), self)

    def worst(self, *fixed: Term) -> list[Term]:
        """Values at which the body is false, if there are any."""
        free = list(zip(self.variables.names, self.variables.kinds, strict=True))[self._fixed :]
        return [
            function(f"{self.name}.{name}", self._fixed, Term if kind is Term else Integer)(*fixed)
            for name, kind in free
        ]

    def generalise(self, *fixed: Term) -> Fact:
        """If it holds even at the worst values, it always holds."""
        return Fact(z3.Implies(self._at(*fixed, *self.worst(*fixed)), self.holds(*fixed)), self)


def named(name: str | None = None) -> Callable[[Callable[..., Term]], Named]:
    return lambda body: Named(body, name)


def summed(name: str | None = None) -> Callable[[Callable[..., Term]], Summed]:
    return lambda body: Summed(body, name)


def always(name: str | None = None, fixed: int = 0) -> Callable[[Callable[..., Term]], Always]:
    return lambda body: Always(body, name, fixed)
