"""A learner of one's own, for `attack`, `worst-case --learner` and `conjecture --learner`."""

import numpy as np


class Margin:
    """Weighted Majority that abstains while the lighter side has over a third of the weight."""

    def __init__(self, experts):
        self.weights = np.ones(experts)

    def predict(self, advice):
        plus, minus = self.weights[advice > 0].sum(), self.weights[advice < 0].sum()
        sure = 3 * min(plus, minus) <= plus + minus
        self.advice, self.said = advice, np.sign(plus - minus) if sure else 0
        return self.said

    def update(self, label):
        if self.said != label:
            self.weights[self.advice != label] /= 2
