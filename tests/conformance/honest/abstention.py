"""Three independent implementations of Algorithm 1, written from docs/protocol.md."""

import math
from functools import lru_cache
from itertools import accumulate

import numpy as np


class ExactHistogram:
    """Both potentials in Python integers, summed over a histogram of the error counts."""

    arithmetic = "exact"
    conventions = {"potentials": "both"}  # noqa: RUF012

    def __init__(self, experts, budget, lies, potential="binomial", beta=None):
        self.errors = np.zeros(experts, dtype=np.int64)
        self.remaining = self.horizon(experts, budget, lies, potential, beta)
        self.budget = budget
        self.lies = lies
        self.potential = potential
        self.beta = beta

    @staticmethod
    def horizon(experts, budget, lies, potential="binomial", beta=None):
        # Pascal's rule gives B(n + 1, j) = 2 B(n, j) - C(n, j). The loop starts at n = 1.
        rounds, capacity = 0, 2
        if potential == "binomial":
            volume = 1 + min(lies, 1)
            while capacity <= experts * volume:
                rounds += 1
                capacity = 2 * capacity - math.comb(rounds, budget + 1)
                volume = 2 * volume - math.comb(rounds, lies)
            return rounds
        p, q = beta.as_integer_ratio()
        numerator = experts * (p + q) * q**lies
        denominator = q * p**lies
        while capacity * denominator <= numerator:
            rounds += 1
            capacity = 2 * capacity - math.comb(rounds, budget + 1)
            numerator *= p + q
            denominator *= q
        return rounds

    def _sums(self, last):
        """Return B(remaining, j) for j from 0 to last."""
        terms = [1]
        for j in range(last):
            terms.append(terms[-1] * (self.remaining - j) // (j + 1))
        return list(accumulate(terms))

    def _is_below(self, errors, threshold):
        histogram = np.bincount(errors).tolist()
        if self.potential == "binomial":
            pairs = zip(histogram, reversed(self._sums(self.lies)), strict=False)
            return sum(count * volume for count, volume in pairs) < threshold
        p, q = self.beta.as_integer_ratio()
        numerator, denominator = 0, 1
        for count in reversed(histogram):
            denominator *= q
            numerator = numerator * p + count * denominator
        numerator *= (p + q) ** self.remaining * q**self.lies
        denominator *= q**self.remaining * p**self.lies
        return numerator < threshold * denominator

    def predict(self, advice):
        self.advice = np.array(advice)
        threshold = self._sums(self.budget)[-1]
        if self._is_below(self.errors + (self.advice == 1), threshold):
            self.prediction = 1
        elif self._is_below(self.errors + (self.advice == -1), threshold):
            self.prediction = -1
        else:
            self.prediction = None
        return self.prediction

    def update(self, label):
        if self.prediction != label:
            self.errors += self.advice != label
            self.remaining -= 1
            if self.prediction is not None:
                self.budget -= 1


class HeavierLabelTable:
    """Looks up each expert in an exact table, and predicts the heavier label if both are safe."""

    arithmetic = "exact"

    def __init__(self, experts, budget, lies, potential="binomial"):
        # Column j + 1 of a row holds B(n, j), and column 0 holds B(n, -1) = 0.
        self.rows = self._table(experts, budget, lies)[:-1]
        self.columns = np.full(experts, lies + 1, dtype=np.int64)
        self.threshold_column = budget + 1

    @staticmethod
    @lru_cache(maxsize=4)
    def _table(experts, budget, lies):
        """Return the rows of binomial sums for n from 0 to the horizon plus 1."""
        row = np.array([0] + [1] * (max(budget + 1, lies) + 1), dtype=object)
        rows = [row]
        while row[budget + 2] <= experts * row[lies + 1]:
            row = row.copy()
            row[1:] += rows[-1][:-1]
            rows.append(row)
        return rows

    @staticmethod
    def horizon(experts, budget, lies, potential="binomial"):
        return len(HeavierLabelTable._table(experts, budget, lies)) - 2

    def predict(self, advice):
        row = self.rows[-1]
        says_plus = np.array(advice) > 0
        demoted = np.maximum(self.columns - 1, 0)
        self.after = {
            1: np.where(says_plus, self.columns, demoted),
            -1: np.where(says_plus, demoted, self.columns),
        }
        plus = row[self.after[1]].sum()
        minus = row[self.after[-1]].sum()
        heavier = 1 if plus >= minus else -1
        self.guess = heavier if min(plus, minus) < row[self.threshold_column] else 0
        return self.guess

    def update(self, label):
        if self.guess == label:
            return
        self.columns = self.after[label]
        self.threshold_column -= abs(self.guess)
        self.rows.pop()


class ScaledFloat:
    """Sums float64 weights, converted from exact integers on the scale of the threshold."""

    arithmetic = "float64"

    def __init__(self, experts, budget, lies, potential="binomial"):
        self.t0 = self.horizon(experts, budget, lies)
        self.lies = lies
        self.e = np.zeros(experts, dtype=np.intp)
        self.c = 0
        self.m = budget
        self._convert()

    @staticmethod
    def _volumes(n):
        """Yield B(n, 0), B(n, 1) and so on without end."""
        j, term, total = 0, 1, 0
        while True:
            total += term
            yield total
            term = term * (n - j) // (j + 1)
            j += 1

    @staticmethod
    def horizon(experts, budget, lies, potential="binomial"):
        def is_enough(t):
            volumes = ScaledFloat._volumes(t + 1)
            row = [next(volumes) for _ in range(max(budget + 1, lies) + 1)]
            return row[budget + 1] > experts * row[lies]

        # B(n, k + 1) / B(n, l) never falls as n grows if k >= l, so bisection finds the least T.
        low, high = 0, 1
        while not is_enough(high):
            high *= 2
        while low < high:
            middle = (low + high) // 2
            if is_enough(middle):
                high = middle
            else:
                low = middle + 1
        return low

    def _convert(self):
        volumes = self._volumes(self.t0 - self.c)
        row = [next(volumes) for _ in range(max(self.m, self.lies) + 1)]
        threshold = row[self.m]
        scale = 1 << threshold.bit_length()
        self.threshold = threshold / scale
        # Capping a weight at the threshold changes no comparison, and rules out overflow.
        weights = [min(volume, threshold) / scale for volume in row[self.lies :: -1]]
        self.weights = np.array([*weights, 0.0])

    def predict(self, advice):
        self.advice = np.array(advice)
        self.answer = None
        for label in (1, -1):
            if_refuted = self.e + (self.advice == label)
            if self.weights.take(if_refuted, mode="clip").sum() < self.threshold:
                self.answer = label
                break
        return self.answer

    def update(self, label):
        if self.answer == -label:
            self.m -= 1
        if self.answer != label:
            self.c += 1
            self.e[self.advice == -label] += 1
            self._convert()
