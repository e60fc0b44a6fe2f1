"""Classes, potentials and sequences for the learners that may abstain."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from msgspec import Meta
from msgspec.structs import replace

import mistakebound as mb
from mistakebound.hypotheses.finite import Advice
from mistakebound.learners.littlestone_potentials import SumOverLabellings
from mistakebound.learners.named import PotentialName, named_potential, rates_of
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound_properties.cases import Case, Count, Sign, Signs, signs, unsigned

Point: TypeAlias = Signs | int | tuple[Fraction, ...]
"""An example: experts' advice, a table's column or an integer, or a point of ℚⁿ."""
Rounds: TypeAlias = Annotated[tuple[tuple[Point, Sign], ...], Meta(max_length=5_000)]


def example_of(point: Point) -> object:
    """A point in the form that its class takes."""
    return unsigned(point) if isinstance(point, str) else point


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
    """k and l, with N for a finite class or d for a Littlestone class."""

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

    def sequence(self) -> list[tuple[object, int]]:
        return [(example_of(point), label) for point, label in self.rounds]

    def with_rounds(self, sequence: Iterable[tuple[object, int]]) -> Self:
        experts = isinstance(self.hypotheses, ExpertsCase)
        rounds = ((signs(x) if experts or isinstance(x, Advice) else x, y) for x, y in sequence)  # type: ignore[arg-type]
        return replace(self, rounds=tuple(rounds))


class Game(Play, frozen=True, kw_only=True):
    """The same for Algorithm 1. A missing rate is the corollary's."""

    potential: PotentialName
    gamma: Fraction | None = None

    def build(self) -> SumOverHypotheses | SumOverLabellings:
        for symbol, rate in (("β", "beta"), ("γ", "gamma")):
            if getattr(self, rate) is not None and rate not in rates_of(self.potential):
                raise mb.InvalidInput(f"the {self.potential} potential has no {symbol}")
        potential: SumOverHypotheses | SumOverLabellings = named_potential(
            self.potential, self.hypotheses.build(), self.budget, self.lies, self.beta, self.gamma
        )
        return potential

    def has_horizon(self) -> bool:
        try:
            mb.horizon(self.build(), self.budget)
        except mb.NoHorizon:
            return False
        return True


class Split(Case, frozen=True):
    """The potential of `game` at time T, after its rounds, on the next example."""

    game: Game
    point: Point
    T: Annotated[int, Meta(ge=1, le=1_000)]


Word: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z]+\Z", max_length=1_000)]
ManyLabels = TypeVar("ManyLabels", bound=mb.Multiclass | mb.MulticlassBandit)
Letter: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z]\Z")]


class Ballots(Case, frozen=True):
    """A game with many labels. A round is a letter from each expert, and the label."""

    size: Annotated[int, Meta(ge=1, le=1_000)]
    potential: Literal["binomial", "exponential"]
    budget: Count = 0
    lies: Count = 0
    beta: Fraction | None = None
    rounds: Annotated[tuple[tuple[Word, Letter], ...], Meta(max_length=5_000)] = ()

    @staticmethod
    def of(game: Game) -> "Ballots":
        """With the parameters of a game against experts."""
        return Ballots(game.hypotheses.size, game.potential, game.budget, game.lies, game.beta)  # type: ignore[union-attr, arg-type]

    def learner(self, kind: type[ManyLabels]) -> ManyLabels:
        return kind(self.game().build(), budget=self.budget)  # type: ignore[arg-type]

    def game(self) -> Game:
        """The game with two labels that has the same potential."""
        game = Game(hypotheses=ExpertsCase(self.size), potential=self.potential)
        return replace(game, budget=self.budget, lies=self.lies, beta=self.beta)

    def with_rounds(self, sequence: Iterable[tuple[object, int]]) -> Self:
        return replace(self, rounds=lettered(sequence))


def lettered(sequence: Iterable[tuple[object, int]]) -> tuple[tuple[str, str], ...]:
    """Rounds with the labels 0, 1, … as a, b, …"""
    return tuple(("".join(map(letter, x)), letter(y)) for x, y in sequence)  # type: ignore[call-overload]


def letter(label: int) -> str:
    return chr(ord("a") + label)
