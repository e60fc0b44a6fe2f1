"""Algorithm 1 behind `predict` and `update`, so that a search cannot know what it is."""

import mistakebound as mb


class Hidden:
    def __init__(self, experts, budget, lies):
        potential = mb.BinomialPotential(mb.Experts(experts), lies=lies)
        self.inner = mb.Algorithm1(potential, budget=budget)

    def predict(self, advice):
        return self.inner.predict(advice)

    def update(self, label):
        self.inner.update(label)
