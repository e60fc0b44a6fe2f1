"""Algorithm 1 as an object. `spec.algorithm_1` has the algorithm itself."""

from functools import lru_cache
from typing import Any, Literal

from mistakebound.errors import InvalidInput
from mistakebound.hypotheses.littlestone import checked_example
from mistakebound.learners.learner import Learner, Prediction
from mistakebound.learners.potential import Exact, Potential, horizon
from mistakebound.numbers.exact import check_sum_length, shown
from mistakebound.numbers.reals import Value
from mistakebound.spec import algorithm_1 as spec

ThresholdName = Literal["repaired", "printed"]
Preference = Literal["positive", "heavier"]

CHOICES: dict[Preference, spec.Choice] = {"positive": spec.choose, "heavier": spec.choose_heavier}
THRESHOLDS: dict[ThresholdName, spec.Threshold] = {
    "repaired": lru_cache(maxsize=1 << 12)(spec.repaired_threshold),
    "printed": lru_cache(maxsize=1 << 12)(spec.printed_threshold),
}


def checked_threshold(name: ThresholdName) -> ThresholdName:
    if name not in THRESHOLDS:
        raise InvalidInput(f"the threshold is 'repaired' or 'printed', not {shown(name)}")
    return name


class Algorithm1(Learner[spec.State]):
    """At most `budget` mistakes and `horizon` abstentions, if the potential is admissible.

    Where both labels are safe, the paper's pseudocode says +1. `prefer="heavier"` takes the one
    with the greater part of the potential instead, and has the same guarantee.
    """

    conservative = True

    def __init__(
        self,
        potential: Potential,
        *,
        budget: int,
        threshold: ThresholdName = "repaired",
        prefer: Preference = "positive",
    ) -> None:
        if prefer not in tuple(CHOICES):
            raise InvalidInput(f"prefer is 'positive' or 'heavier', not {shown(prefer)}")
        self.prefer = prefer
        self._threshold = checked_threshold(threshold)
        self.horizon = horizon(potential, budget)
        self.potential, self.budget, self._exact = potential, int(budget), Exact(potential)
        check_sum_length(self.horizon, self.budget)
        super().__init__(potential.hypotheses, potential.lies, spec.start(potential, self.budget))

    @property
    def threshold(self) -> int:
        """Φ_t, for the coming round."""
        return THRESHOLDS[self._threshold](self.horizon, self.state.c, self.state.m)

    @property
    def value(self) -> Value:
        """Φ_{c,T₀+1}(S_c)."""
        return spec.value(self._exact, self.horizon, self.state.summary, self.state.c)

    @property
    def ceiling(self) -> int:
        """B(T₀ + 1 − c, m + 1). The proof of Theorem 1 keeps `value` strictly below it."""
        return spec.ceiling(self.horizon, self.state)

    def parts(self, x: Any) -> tuple[Value, Value]:
        """The potential that would be left if the label of `x` were −1, and if it were +1."""
        x = checked_example(self.hypotheses, x)
        return spec.parts(self._exact, self.horizon, self.state, x)

    def decide(self, x: Any) -> Prediction:
        rules = THRESHOLDS[self._threshold], CHOICES[self.prefer]
        return Prediction(spec.predict(self._exact, self.horizon, self.state, x, *rules))

    def learn(self, x: Any, prediction: Prediction, label: int) -> spec.State:
        return spec.update(self.potential, self.state, x, prediction, label)
