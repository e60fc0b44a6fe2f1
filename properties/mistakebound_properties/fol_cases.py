"""FOL's learners and data as plain data."""

from fractions import Fraction
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from mistakebound import Perceptron, find_separator
from mistakebound.learners.perceptron import Rule
from mistakebound.spec.bounds import R_squared, separator_squared
from mistakebound.spec.perceptron import dot
from mistakebound_properties.cases import Case, Label

Size: TypeAlias = Annotated[int, Meta(ge=1, le=1_000)]
Index: TypeAlias = Annotated[int, Meta(ge=0, lt=1_000)]


class Data(Case, frozen=True, tag="perceptron"):
    """Labelled points, and a direction that separates them."""

    points: Annotated[tuple[tuple[Fraction, ...], ...], Meta(max_length=1_000)]
    labels: tuple[Label, ...]
    separator: tuple[Fraction, ...]
    rule: Rule = "normalised"

    def build(self) -> Perceptron:
        return Perceptron(self.points, self.labels, rule=self.rule)

    @property
    def mistake_bound(self) -> int:
        return find_separator(self.build()).mistake_bound

    def lengths(self) -> dict[Any, Fraction]:
        """R² and ‖w*‖², with the separator scaled to the margin that the rule needs."""
        u, squares = self.separator, [dot(x, x) for x in self.points]
        margins = [dot(u, x) ** 2 for x in self.points]
        if self.rule == "normalised":
            margins, squares = [m / s for m, s in zip(margins, squares, strict=True)], [1]
        return {R_squared: max(squares), separator_squared: dot(u, u) / min(margins)}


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
