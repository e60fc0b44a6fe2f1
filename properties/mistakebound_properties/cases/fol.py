"""Learners, data and distributions for FOL and its parts."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, TypeAlias

import sympy
from msgspec import Meta

from mistakebound import Perceptron, TypicalAndRare, find_separator
from mistakebound.learners.perceptron import Rule
from mistakebound.spec.bounds import R_squared, separator_squared
from mistakebound.spec.perceptron import dot
from mistakebound_properties.cases import Case, Sign
from mistakebound_properties.cases.abstention import TableCase

Size: TypeAlias = Annotated[int, Meta(ge=1, le=1_000)]
Index: TypeAlias = Annotated[int, Meta(ge=0, lt=1_000)]
Weight: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)]


class Data(Case, frozen=True, tag="perceptron"):
    """Labelled points, and a direction that separates them."""

    points: Annotated[tuple[tuple[Fraction, ...], ...], Meta(max_length=1_000)]
    labels: tuple[Sign, ...]
    separator: tuple[Fraction, ...]
    rule: Rule = "normalised"

    def build(self) -> Perceptron:
        return Perceptron(self.points, self.labels, rule=self.rule)

    @property
    def mistake_bound(self) -> int:
        return find_separator(self.build()).mistake_bound

    def lengths(self) -> dict[sympy.Symbol, Fraction]:
        """R² and ‖w*‖², with the separator scaled to the margin that the rule needs."""
        u, squares = self.separator, [dot(x, x) for x in self.points]
        margins = [dot(u, x) ** 2 for x in self.points]
        if self.rule == "normalised":
            margins, squares = [m / s for m, s in zip(margins, squares, strict=True)], [1]
        return {R_squared: max(squares), separator_squared: dot(u, u) / min(margins)}


class Feeding(Case, frozen=True):
    """The examples that a perceptron is shown, in order."""

    data: Data
    rounds: Annotated[tuple[Index, ...], Meta(max_length=5_000)]


class Scripted(Case, frozen=True, tag="scripted"):
    """An `OnlineLearner` that is wrong on `stages[j]` after j mistakes, and then never again."""

    size: Size
    stages: Annotated[tuple[tuple[Index, ...], ...], Meta(max_length=1_000)]

    def build(self) -> "Scripted":
        return self

    @property
    def mistake_bound(self) -> int:
        return len(self.stages)

    def start(self) -> int:
        return 0

    def loss(self, model: int, index: int) -> int:
        return int(model < len(self.stages) and index in self.stages[model])

    def update(self, model: int, index: int, loss: int) -> int:
        return model + loss


def stubborn(size: int, catches: int, example: int = 0) -> Scripted:
    """Wrong on one example alone, until it has been caught so many times."""
    return Scripted(size, ((example,),) * catches)


class Instance(Case, frozen=True):
    """A learner for FOL, and the chance of failure that is allowed."""

    learner: Scripted | Data
    delta: Fraction = Fraction(1, 10)


class Taped(Case, frozen=True):
    """A learner for FOL, and the uniform number that each round draws."""

    learner: Scripted
    rounds: Annotated[tuple[Fraction, ...], Meta(max_length=5_000)]


class Mistakes(Case, frozen=True):
    """Blocks of (index, times). Any sequence of mistakes has a positive chance, so is a run."""

    size: Size
    blocks: Annotated[tuple[tuple[Index, Size], ...], Meta(max_length=8)]

    def indices(self) -> Iterator[int]:
        return (index for index, times in self.blocks for _ in range(times))


class OneRound(Case, frozen=True):
    """Each example's weight, before normalising, and whether the model is wrong on it."""

    examples: Annotated[tuple[tuple[Fraction, bool], ...], Meta(min_length=1, max_length=1_000)]


class TreeEdits(Case, frozen=True):
    """A sum tree's first leaves, and each later (index, weight)."""

    leaves: Annotated[tuple[Weight, ...], Meta(min_length=1, max_length=1_000)]
    edits: tuple[tuple[Index, Weight], ...]


class Boosting(Case, frozen=True):
    """Weak hypotheses, and the label of each of their points."""

    hypotheses: TableCase
    labels: tuple[Sign, ...]


class Mixture(Case, frozen=True):
    """Hypothesis 0 is the target. The typical and the rare distribution are given as weights."""

    hypotheses: TableCase
    typical: tuple[Weight, ...]
    rare: tuple[Weight, ...]
    epsilon: Fraction
    delta: Fraction

    def distributions(self) -> list[list[Fraction]]:
        return [[Fraction(w, sum(each)) for w in each] for each in (self.typical, self.rare)]

    def build(self) -> TypicalAndRare:
        typical, rare = self.distributions()
        return TypicalAndRare(
            self.hypotheses.build(), target=0, typical=typical, rare=rare, epsilon=self.epsilon
        )


class Erratic(Case, frozen=True):
    """An `OnlineLearner` whose model, its rounds and mistakes, decides where it is wrong."""

    size: int
    one_in: int = 2
    inverted: bool = False  # right on one example in so many, and not wrong on it

    def start(self) -> tuple[int, int]:
        return 0, 0

    def loss(self, model: tuple[int, int], index: int) -> int:
        mixed = model[1] * model[1] // 3 + model[0] // 7 + index * (model[1] % 5 + 1)
        return int((mixed % self.one_in == 0) != self.inverted)

    def update(self, model: tuple[int, int], index: int, loss: int) -> tuple[int, int]:
        return model[0] + 1, model[1] + loss
