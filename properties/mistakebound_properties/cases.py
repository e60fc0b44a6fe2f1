"""Classes, potentials and games as plain data, which is how counterexamples are stored.

The bounds on the fields apply to files.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

import mistakebound as mb
from mistakebound.hypotheses.finite import Advice
from mistakebound.learners.named import PotentialName, named_potential, rates_of

Count: TypeAlias = Annotated[int, Meta(ge=0, le=120)]
Label: TypeAlias = Literal[-1, 1]
Signs: TypeAlias = Annotated[str, Meta(pattern=r"^[+-]+\Z", max_length=10_000)]
Point: TypeAlias = Signs | int | tuple[Fraction, ...]
Round: TypeAlias = tuple[Point, Label]
Rounds: TypeAlias = Annotated[tuple[Round, ...], Meta(max_length=5_000)]


def signs(labels: Iterable[int]) -> str:
    return "".join("+" if label > 0 else "-" for label in labels)


def unsigned(text: str) -> list[int]:
    return [1 if character == "+" else -1 for character in text]


def example(point: Point) -> Any:
    """A stored point in the form that its class takes."""
    return unsigned(point) if isinstance(point, str) else point


def stored(sequence: Iterable[tuple[Any, Any]], hypotheses: "ClassCase") -> Rounds:
    experts = isinstance(hypotheses, ExpertsCase)
    return tuple((signs(x) if experts or isinstance(x, Advice) else x, y) for x, y in sequence)


class Case(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class ExpertsCase(Case, frozen=True, tag="experts"):
    size: Annotated[int, Meta(ge=1, le=10_000)]

    def build(self) -> mb.Experts:
        return mb.Experts(self.size)


class TableCase(Case, frozen=True, tag="table"):
    """One row of signs for each hypothesis, over the points 0, 1, 2, …"""

    rows: Annotated[tuple[Signs, ...], Meta(min_length=1, max_length=1_000)]

    def build(self) -> mb.FiniteClass:
        return mb.FiniteClass(range(len(self.rows[0])), map(unsigned, self.rows))


class SingletonsCase(Case, frozen=True, tag="singletons"):
    most: Count

    def build(self) -> mb.Singletons:
        return mb.Singletons(self.most)


class AffineCase(Case, frozen=True, tag="affine"):
    ambient: Count
    most: Count

    def build(self) -> mb.AffineSubspaces:
        return mb.AffineSubspaces(self.ambient, self.most)


ClassCase: TypeAlias = ExpertsCase | TableCase | SingletonsCase | AffineCase


class Parameters(Case, frozen=True):
    budget: Count
    lies: Count
    size: Annotated[int, Meta(ge=1, le=2**53 - 1)] = 1
    dimension: Count = 0


class Play(Case, frozen=True, kw_only=True):
    """A class and a sequence for some learner."""

    hypotheses: ClassCase
    budget: Count = 0
    lies: Count = 0
    beta: Fraction | None = None
    rounds: Rounds = ()

    def sequence(self) -> list[tuple[Any, int]]:
        return [(example(x), y) for x, y in self.rounds]

    def with_rounds(self, sequence: Iterable[tuple[Any, int]]) -> Any:
        return replace(self, rounds=stored(sequence, self.hypotheses))


class Game(Play, frozen=True, kw_only=True):
    """The same for Algorithm 1. A missing rate is the corollary's."""

    potential: PotentialName
    gamma: Fraction | None = None

    def build(self) -> Any:
        for symbol, rate in (("β", "beta"), ("γ", "gamma")):
            if getattr(self, rate) is not None and rate not in rates_of(self.potential):
                raise mb.InvalidInput(f"the {self.potential} potential has no {symbol}")
        return named_potential(
            self.potential, self.hypotheses.build(), self.budget, self.lies, self.beta, self.gamma
        )


class Split(Case, frozen=True):
    """The potential of `game` at time T, after its rounds, on the next example."""

    game: Game
    point: Point
    T: Annotated[int, Meta(ge=1, le=1_000)]


def described(hypotheses: ClassCase) -> dict[str, Any]:
    """The class, for someone who checks a case by hand."""
    match hypotheses:
        case ExpertsCase(size):
            return {"N": size}
        case TableCase(rows):
            return {"N": len(rows), "the hypotheses' labels on 0, 1, …": " ".join(rows)}
        case SingletonsCase(most):
            return {"class": "the sets of at most d integers", "d": most}
    words = f"the affine subspaces of ℚ^{hypotheses.ambient} up to dimension {hypotheses.most}"
    return {"class": words, "d": hypotheses.most + 1}


def given_of(game: Game, potential: Any) -> dict[str, Any]:
    rates = {
        {"beta": "β", "gamma": "γ"}[rate]: getattr(potential, rate) for rate in potential.rates
    }
    about = {"k": game.budget, "l": game.lies, "the potential": game.potential}
    return described(game.hypotheses) | about | rates
