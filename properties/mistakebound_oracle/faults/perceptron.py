"""The perceptron with one fault each."""

from fractions import Fraction

from mistakebound_oracle.suite import Model
from mistakebound_oracle.suites.perceptron import PerceptronModel, Vector, Weights
from mistakebound_oracle.suites.perceptron_cases import SUITE as SUITE


class StrictMargin(PerceptronModel):
    def errs(self, sign: int, label: int) -> bool:
        return sign == -label


class StrictAfterTheFirst(PerceptronModel):
    def judged_by(self, w: Weights) -> Weights:
        self.started = any(w)
        return w

    def errs(self, sign: int, label: int) -> bool:
        return sign == -label or not self.started


class LabelDropped(PerceptronModel):
    def updated(self, w: Weights, x: Vector, label: int) -> Weights:
        return super().updated(w, x, 1)


class ZeroOneLabels(PerceptronModel):
    def updated(self, w: Weights, x: Vector, label: int) -> Weights:
        return super().updated(w, x, 1) if label > 0 else w


class StaleBatch(PerceptronModel):
    def judged_by(self, w: Weights) -> Weights:
        return self.w


class InterceptPerFeature(PerceptronModel):
    def updated(self, w: Weights, x: Vector, label: int) -> Weights:
        once = super().updated(w, x, label)
        extra = Fraction(self.features - 1) * self.bias
        return [*once[:-1], once[-1] + extra * (once[-1] + -1 * w[-1])]


FAULTS = {
    "strict-margin": "no update at margin 0, so nothing is learnt from w = 0",
    "label-dropped": "the update leaves out y, or uses 0/1 labels in a ±1 rule",
    "stale-batch": "the examples of a batch are all judged by the weights from before it",
    "intercept-per-feature": "the intercept is updated once for each feature",
}
VARIANTS: list[tuple[str, type[Model]]] = [
    ("strict-margin", StrictMargin),
    ("strict-margin", StrictAfterTheFirst),
    ("label-dropped", LabelDropped),
    ("label-dropped", ZeroOneLabels),
    ("stale-batch", StaleBatch),
    ("intercept-per-feature", InterceptPerFeature),
]
