"""Algorithm 1, the Generalized Weighted Majority algorithm.

An example splits the potential in two: what would be left if its label were −1, and if it were
+1. The learner predicts a label only if being wrong would shrink the potential enough to pay for
the mistake. Otherwise both parts are large, so both are well below the whole, and that pays for
an abstention. Either way the potential stays under a ceiling that reaches 1 after T₀ such rounds.
"""

from typing import Any, Literal, NamedTuple

from mistakebound.errors import InvalidInput
from mistakebound.fast.horizon import horizon
from mistakebound.hypotheses.littlestone import checked_example
from mistakebound.learners.learner import Learner, Prediction
from mistakebound.learners.potential import Potential, exact_value
from mistakebound.numbers.exact import binomial_sum
from mistakebound.numbers.reals import Value

ThresholdName = Literal["repaired", "printed"]


def repaired_threshold(T0: int, c: int, m: int) -> int:
    return binomial_sum(T0 - c, m)


def printed_threshold(T0: int, c: int, m: int) -> int:
    """Line 5 as the paper prints it. With it, Theorem 1 is false."""
    return binomial_sum(T0 - c, m - 1)


THRESHOLDS = {"repaired": repaired_threshold, "printed": printed_threshold}


def choose(if_negative: Value, if_positive: Value, threshold: Value) -> Prediction:
    """Lines 6 to 11: predict a label if its opposite would leave less than the threshold."""
    if if_negative < threshold:
        return Prediction.POSITIVE
    if if_positive < threshold:
        return Prediction.NEGATIVE
    return Prediction.ABSTAIN


class Progress(NamedTuple):
    summary: Any  # of S_c, in the potential's own form
    c: int  # the mistakes and abstentions so far
    m: int  # the mistakes still allowed


class Algorithm1(Learner[Progress]):
    """At most `budget` mistakes and `horizon` abstentions, if the potential is admissible."""

    conservative = True

    def __init__(
        self, potential: Potential, *, budget: int, threshold: ThresholdName = "repaired"
    ) -> None:
        if threshold not in THRESHOLDS:
            raise InvalidInput(f"the threshold is 'repaired' or 'printed', not {threshold!r}")
        self.horizon = horizon(potential, budget)
        self.potential, self.budget, self._rule = potential, int(budget), THRESHOLDS[threshold]
        start = Progress(potential.start(), c=0, m=self.budget)
        super().__init__(potential.hypotheses, potential.lies, start)

    @property
    def threshold(self) -> int:
        """Φ_t, for the coming round."""
        return self._rule(self.horizon, self.state.c, self.state.m)

    @property
    def value(self) -> Value:
        """Φ_{c,T₀+1}(S_c)."""
        return self._value(self.state.summary, self.state.c)

    @property
    def ceiling(self) -> int:
        """B(T₀ + 1 − c, m + 1). The proof of Theorem 1 keeps `value` strictly below it."""
        return binomial_sum(self.horizon + 1 - self.state.c, self.state.m + 1)

    def parts(self, x: Any) -> tuple[Value, Value]:
        """The potential that would be left if the label of `x` were −1, and if it were +1."""
        x, (summary, c, _) = checked_example(self.hypotheses, x), self.state
        if_negative = self._value(self.potential.extend(summary, x, -1), c + 1)
        if_positive = self._value(self.potential.extend(summary, x, +1), c + 1)
        return if_negative, if_positive

    def decide(self, x: Any) -> Prediction:
        return choose(*self.parts(x), self.threshold)

    def learn(self, x: Any, prediction: Prediction, label: int) -> Progress:
        """Lines 13 to 17."""
        summary, c, m = self.state
        if prediction == -label:
            m = m - 1
        return Progress(self.potential.extend(summary, x, label), c + 1, m)

    def _value(self, summary: Any, c: int) -> Value:
        """Past T₀ + 1, where only a broken learner gets, Φ is undefined and is taken as 0."""
        remaining = self.horizon + 1 - c
        return exact_value(self.potential, summary, remaining) if remaining >= 0 else 0
