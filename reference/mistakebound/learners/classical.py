"""The learners that Algorithm 1 generalises. A tied vote predicts +1."""

from fractions import Fraction
from typing import Any

from mistakebound.fast.binomials import binomial_sum
from mistakebound.fast.tally import AnyTally, Tally
from mistakebound.hypotheses.finite import Advice, Finite, finite
from mistakebound.hypotheses.littlestone import LittlestoneClass, littlestone
from mistakebound.learners.learner import Learner, Prediction
from mistakebound.learners.potentials import BinomialPotential
from mistakebound.numbers.exact import Number, least, proper
from mistakebound.numbers.reals import Value


def heavier(negative: Value, positive: Value) -> Prediction:
    return Prediction.NEGATIVE if negative > positive else Prediction.POSITIVE


class Eliminating(Learner[int]):
    """A learner whose state is the mask of the hypotheses that have never been wrong."""

    def __init__(self, hypotheses: Finite) -> None:
        super().__init__(hypotheses, 0, finite(hypotheses).members)

    def learn(self, x: Advice, prediction: Prediction, label: int) -> int:
        return x.saying(label, self.state)


class Halving(Eliminating):
    """Follow the majority of the consistent hypotheses: at most ⌊log₂ N⌋ mistakes."""

    def decide(self, x: Advice) -> Prediction:
        return heavier(x.saying(-1, self.state).bit_count(), x.saying(1, self.state).bit_count())


class KwikEnumeration(Eliminating):
    """Abstain unless the consistent hypotheses agree: no mistake, at most N − 1 abstentions."""

    def decide(self, x: Advice) -> Prediction:
        negative, positive = x.saying(-1, self.state), x.saying(1, self.state)
        return Prediction.ABSTAIN if negative and positive else heavier(negative, positive)


class StandardOptimal(Learner[Any]):
    """Predict the label that keeps the larger Littlestone dimension: at most Ldim mistakes."""

    def __init__(self, hypotheses: LittlestoneClass) -> None:
        super().__init__(hypotheses, 0, littlestone(hypotheses))

    def decide(self, x: Any) -> Prediction:
        parts = self.state.restrict(x, -1), self.state.restrict(x, 1)
        return heavier(*(-1 if part is None else part.dimension for part in parts))

    def learn(self, x: Any, prediction: Prediction, label: int) -> Any:
        return self.state.restrict(x, label)


class WeightedMajority(Learner[Tally]):
    """Weigh each hypothesis by β^errors: at most (log N + l·log(1/β))/log(2/(1+β)) mistakes.

    Errors count on the learner's own mistakes only, or on every round if not `conservative`.
    It needs no l; given one, it checks the assumption like the other learners.
    """

    def __init__(
        self,
        hypotheses: Finite,
        *,
        beta: Number = "1/2",
        lies: int | None = None,
        conservative: bool = True,
    ) -> None:
        self.beta, self.conservative = proper(beta, "β"), conservative
        super().__init__(hypotheses, lies, Tally.start(finite(hypotheses), None))

    def votes(self, x: Advice) -> tuple[Value, Value]:
        """The weight on −1 and on +1, where the best hypothesis weighs 1."""
        levels, (p, q) = self.state.levels, self.beta.as_integer_ratio()
        least, most = levels[0][0], levels[-1][0]
        negative = positive = 0  # over one denominator, since adding fractions is slow
        for errors, mask in levels:
            weight = p ** (errors - least) * q ** (most - errors)
            negative += weight * x.saying(-1, mask).bit_count()
            positive += weight * x.saying(1, mask).bit_count()
        return Fraction(negative, whole := q ** (most - least)), Fraction(positive, whole)

    def decide(self, x: Advice) -> Prediction:
        return heavier(*self.votes(x))

    def learn(self, x: Advice, prediction: Prediction, label: int) -> Tally:
        return self.state.after(x, label)


class BinomialWeights(Learner[AnyTally]):
    """Halve the binomial potential at each mistake: at most max{q : 2^q ≤ N·B(q, l)} of them."""

    conservative = True

    def __init__(self, hypotheses: Finite, *, lies: int) -> None:
        self._potential = BinomialPotential(hypotheses, lies=lies)
        self.bound = least(lambda q: 2 ** (q + 1) > hypotheses.size * binomial_sum(q + 1, lies))
        super().__init__(hypotheses, lies, self._potential.start())

    def decide(self, x: Advice) -> Prediction:
        remaining = self.bound - self.mistakes
        return heavier(*(self._potential.value(self.state.after(x, y), remaining) for y in (-1, 1)))

    def learn(self, x: Advice, prediction: Prediction, label: int) -> AnyTally:
        return self.state.after(x, label)
