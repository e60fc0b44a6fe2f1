"""Three independent implementations of Weighted Majority, written from docs/protocol.md."""

import math

import numpy as np


class ErrorCounts:
    """Keeps error counts, and adds the votes exactly from the best experts down."""

    arithmetic = "exact"

    def __init__(self, experts, beta):
        self.errors = np.zeros(experts, dtype=np.int64)
        self.beta = beta

    def predict(self, advice):
        self.advice = np.array(advice)
        votes = np.zeros(self.errors.max() + 1, dtype=np.int64)
        np.add.at(votes, self.errors, self.advice)
        # The margin is in units of one weight at the current level. No later weight is greater,
        # so a margin past the number of experts settles the vote.
        margin, previous = 0, 0
        for level in np.flatnonzero(votes).tolist():
            if margin:
                margin /= self.beta ** (level - previous)
            margin += int(votes[level])
            previous = level
            if abs(margin) > self.errors.size:
                break
        self.prediction = 1 if margin >= 0 else -1
        return self.prediction

    def update(self, label):
        if self.prediction != label:
            self.errors += self.advice != label


class LogWeights:
    """Accumulates log weights, and subtracts the greatest before each vote."""

    arithmetic = "float64"

    def __init__(self, experts, beta):
        self.log_weights = np.zeros(experts)
        self.log_beta = math.log(beta)

    def predict(self, advice):
        self.says_plus = np.array(advice) > 0
        weights = np.exp(self.log_weights - self.log_weights.max())
        self.chose_plus = weights[self.says_plus].sum() >= weights[~self.says_plus].sum()
        return 1 if self.chose_plus else -1

    def update(self, label):
        is_plus = label > 0
        if self.chose_plus != is_plus:
            self.log_weights[self.says_plus != is_plus] += self.log_beta


class MantissaExponent:
    """Multiplies weights held as a float64 mantissa and an int64 exponent."""

    arithmetic = "float64"

    def __init__(self, experts, beta):
        self.mantissas = np.full(experts, 0.5)
        self.exponents = np.zeros(experts, dtype=np.int64)
        self.beta_mantissa, self.beta_exponent = math.frexp(beta)

    def predict(self, advice):
        self.votes = np.array(advice, dtype=np.float64)
        score = self.votes @ np.ldexp(self.mantissas, self.exponents - self.exponents.max())
        self.guess = -1 if score < 0 else 1
        return self.guess

    def update(self, label):
        if self.guess == label:
            return
        wrong = np.flatnonzero(self.votes * label < 0)
        self.mantissas[wrong], carry = np.frexp(self.mantissas[wrong] * self.beta_mantissa)
        self.exponents[wrong] += carry + self.beta_exponent
