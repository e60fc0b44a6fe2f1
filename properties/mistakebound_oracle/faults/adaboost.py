"""AdaBoost with one fault each."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from mistakebound.numbers.reals import Ball
from mistakebound.spec import adaboost as spec
from mistakebound_oracle.messages import Request
from mistakebound_oracle.suite import Model
from mistakebound_oracle.suites.adaboost import AdaBoostModel, Fit, Labels
from mistakebound_oracle.suites.adaboost_cases import SUITE as SUITE


class DividesByZero(AdaBoostModel):
    """The base of every variant, as code with another fault often has this one too."""

    def unanswered(self, request: Request) -> None:
        self.overflowed = isinstance(request, Fit) and self.labels in request.hypotheses


def with_odds(formula: Callable[[Ball, int], Ball]) -> type[AdaBoostModel]:
    class Variant(DividesByZero):
        def odds(self, epsilon: Ball) -> Ball:
            return formula(epsilon, self.classes)

        def suits_zero_error(self, alpha: Fraction) -> bool:
            return True

    return Variant


def not_divided(starts_at_one: bool, right_ones_shrink: bool) -> type[AdaBoostModel]:
    """ε is the raw weight that is wrong. `whole` is the sum of the raw weights."""

    class Variant(DividesByZero):
        def equal_weights(self) -> list[Ball]:
            self.whole = Ball(len(self.labels) if starts_at_one else 1)
            return super().equal_weights()

        def error(self, hypothesis: Labels) -> Ball:
            return super().error(hypothesis) * self.whole

        def reweighed(self, hypothesis: Labels, factor: Ball) -> Sequence[Ball]:
            weights = super().reweighed(hypothesis, factor)
            self.whole *= sum(weights, Ball(0)) / (factor.sqrt() if right_ones_shrink else 1)
            return weights

    return Variant


class ErrorUnweighted(DividesByZero):
    def error(self, hypothesis: Labels) -> Ball:
        return Ball(spec.error(self.equal_weights(), self.labels, hypothesis))


class RightOnesGrow(DividesByZero):
    def reweighed(self, hypothesis: Labels, factor: Ball) -> Sequence[Ball]:
        return super().reweighed(hypothesis, 1 / factor)


class WeightsForgotten(DividesByZero):
    def reweighed(self, hypothesis: Labels, factor: Ball) -> Sequence[Ball]:
        return spec.reweigh(self.equal_weights(), self.labels, hypothesis, factor)


class ChanceIsHalf(DividesByZero):
    def beats_chance(self, epsilon: Ball) -> bool:
        return spec.beats_chance(epsilon, 2)


class NoClassTerm(DividesByZero):
    def odds(self, epsilon: Ball) -> Ball:
        return Ball(spec.odds(epsilon, 2))


class TwoClassRule(NoClassTerm, ChanceIsHalf):
    """Freund and Schapire's AdaBoost.M1."""


class VoteUnweighted(DividesByZero):
    def say_in_the_vote(self, alphas: list[Fraction]) -> list[Fraction]:
        return [Fraction(1)] * len(alphas)


FAULTS = {
    "no-class-term": "α lacks ln(K − 1), so with many classes it is too small, or negative",
    "chance-is-half": "it gives up at an error of 1/2, where with K classes chance is 1 − 1/K",
    "alpha-grows": "α grows with the error, as ln((1 + ε)/(1 − ε)); it is ln((1 − ε)/ε)",
    "alpha-negated": "α has the wrong sign: it is ln((1 − ε)/ε), and not ln(ε/(1 − ε))",
    "absolute-alpha": "beyond chance α is made positive, but the hypothesis is not flipped",
    "error-not-divided": "the error is not divided by the total weight",
    "error-unweighted": "the error counts the wrong examples, and ignores their weights",
    "right-ones-grow": "the right examples gain weight, and not the wrong ones",
    "weights-forgotten": "each update starts from equal weights, and not from the last ones",
    "divides-by-zero": "nothing handles a perfect hypothesis, whose α is infinite",
    "vote-unweighted": "the vote ignores α",
}
VARIANTS: list[tuple[str, type[Model]]] = [
    ("divides-by-zero", DividesByZero),
    ("no-class-term", NoClassTerm),
    ("no-class-term", TwoClassRule),
    ("chance-is-half", ChanceIsHalf),
    ("alpha-grows", with_odds(lambda epsilon, K: (K - 1) * (1 + epsilon) / (1 - epsilon))),
    ("alpha-grows", with_odds(lambda epsilon, K: (1 + epsilon) / (1 - epsilon))),
    ("alpha-negated", with_odds(lambda epsilon, K: 1 / spec.odds(epsilon, K))),
    ("alpha-negated", with_odds(lambda epsilon, K: (K - 1) * epsilon / (1 - epsilon))),
    ("absolute-alpha", with_odds(lambda epsilon, K: abs(spec.odds(epsilon, K).log()).exp())),
    *(
        ("error-not-divided", not_divided(starts_at_one, right_ones_shrink))
        for starts_at_one in (True, False)
        for right_ones_shrink in (True, False)
    ),
    ("error-unweighted", ErrorUnweighted),
    ("right-ones-grow", RightOnesGrow),
    ("weights-forgotten", WeightsForgotten),
    ("vote-unweighted", VoteUnweighted),
]
