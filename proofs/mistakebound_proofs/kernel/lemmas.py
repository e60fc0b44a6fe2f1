"""Lemmas, and the rules by which a proof may go from facts to facts.

A lemma is a function of a `Proof` and of its variables. It states hypotheses, then steps, and ends
with its conclusion. A step may rest on the hypotheses and on `Fact`s: earlier steps, or instances
of other lemmas. Only the kernel makes a `Fact`, and a test checks that no proof does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import z3

from mistakebound_proofs.kernel.solver import Unproved, discharge
from mistakebound_proofs.kernel.terms import Term, Variables


@dataclass(frozen=True, eq=False)
class Fact:
    formula: Term
    source: "Lemma | Proof"


class Proof:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self.hypotheses: list[Term] = list(variables.domain)
        self.steps: list[tuple[list[Term], Term]] = []
        self.uses: list[Lemma] = []
        self.conclusion: Term = None

    def assume(self, *hypotheses: Term) -> None:
        if self.steps:
            raise Unproved("hypotheses come before the steps")
        self.hypotheses += hypotheses

    def have(self, goal: Term, *by: Fact) -> Fact:
        """A step."""
        self._oblige(goal, by)
        return Fact(goal, self)

    def show(self, goal: Term, *by: Fact) -> None:
        """The last step."""
        self.conclusion = self.have(goal, *by).formula

    def induct(self, on: Term, goal: Term, *, base: list[Fact], step: list[Fact]) -> None:
        """The last step, by induction on a natural variable while the others stay fixed."""
        variables = self._variables
        if not any((on >= 0).eq(condition) for condition in variables.domain):
            raise Unproved(f"induction needs a natural variable, not {on}")
        self.conclusion = goal
        earlier = variables.put(self.statement, [v - 1 if v.eq(on) else v for v in variables.terms])
        self._oblige(goal, tuple(base), on == 0)
        self._oblige(goal, tuple(step), on >= 1, earlier)

    def _oblige(self, goal: Term, by: tuple[Fact, ...], *case: Term) -> None:
        for fact in by:
            if not isinstance(fact, Fact) or not (
                isinstance(fact.source, Lemma) or fact.source is self
            ):
                raise Unproved(f"{fact} is neither a lemma nor an earlier step")
            if isinstance(fact.source, Lemma) and fact.source not in self.uses:
                self.uses.append(fact.source)
        self.steps.append(([*self.hypotheses, *case, *(fact.formula for fact in by)], goal))

    @property
    def statement(self) -> Term:
        return z3.Implies(z3.And(*self.hypotheses), self.conclusion)


class Lemma:
    """Calling it gives the fact "its hypotheses imply its conclusion" at those values."""

    trusted = defines = _begun = False
    _proof: Proof | None = None

    def __init__(self, body: Callable[..., None], name: str | None = None) -> None:
        self.body, self.name = body, name or body.__name__
        self.variables = Variables(body, skip=1)

    def _argue(self, proof: Proof) -> None:
        self.body(proof, *self.variables.terms)

    @property
    def proof(self) -> Proof:
        if self._proof is None:
            if self._begun:
                raise Unproved(f"{self.name} cites itself, or could not be stated")
            self._begun = True
            self._argue(proof := Proof(self.variables))
            if proof.conclusion is None:
                raise Unproved(f"{self.name} has no conclusion")
            self._proof = proof
        return self._proof

    def __call__(self, *values: Term) -> Fact:
        return Fact(self.variables.put(self.proof.statement, values), self)

    @cached_property
    def formula(self) -> Term:
        return self.proof.conclusion

    def chain(self) -> list["Lemma"]:
        """Everything that it rests on, each after what it uses, and then itself."""
        return self._chain

    @cached_property
    def _chain(self) -> list["Lemma"]:
        return [*dict.fromkeys(item for used in self.proof.uses for item in used.chain()), self]

    @cached_property
    def discharged(self) -> int:
        """The number of its own steps, once z3 has confirmed them."""
        if self.trusted or self.defines:
            return 0
        for number, (premises, goal) in enumerate(self.proof.steps, 1):
            discharge(premises, goal, f"step {number} of {self.name}")
        return len(self.proof.steps)

    def check(self) -> tuple[int, list[str]]:
        """Discharge the whole chain. Returns the number of steps, and the trusted facts used."""
        steps = sum(item.discharged for item in self.chain())
        return steps, [item.name for item in self.chain() if item.trusted]


def lemma(body: Callable[..., None]) -> Lemma:
    return Lemma(body)


def trusted(body: Callable[..., None]) -> Lemma:
    """A lemma whose conclusion is not discharged."""
    if body.__module__ != "mistakebound_proofs.trusted":
        raise Unproved(f"{body.__name__} is not on the list of trusted facts")
    fact = Lemma(body)
    fact.trusted = True
    return fact
