"""Experts with prior weights: a potential that is not in the paper, and a slip in it.

mistakebound check-potential docs/examples/prior_weights.py:PriorWeights -k 2
mistakebound check-potential docs/examples/prior_weights.py:MeanScaled -k 2
"""

from fractions import Fraction

from mistakebound import Experts, binomial_sum


class PriorWeights:
    """Φ = Σ_h (w_h / min w)·B(T − c, l − e(h, S)). The summary is e(h, S), up to l + 1."""

    hypotheses, lies, prior = Experts(3), 1, (4, 2, 1)
    scale = min(prior)

    def start(self):
        return (0,) * len(self.prior)

    def extend(self, errors, advice, label):
        pairs = zip(errors, advice, strict=True)
        return tuple(min(e + (said != label), self.lies + 1) for e, said in pairs)

    def value(self, errors, remaining):
        pairs = zip(self.prior, errors, strict=True)
        total = sum(w * binomial_sum(remaining, self.lies - e) for w, e in pairs)
        return Fraction(total) / self.scale


class MeanScaled(PriorWeights):
    """Wrong. The weights now average 1, but a light expert who is left alone weighs less."""

    scale = Fraction(sum(PriorWeights.prior), len(PriorWeights.prior))
