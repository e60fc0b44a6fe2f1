"""The game on histograms, and its plain form: list every way in which the experts can split."""

import math
from functools import cache
from itertools import product
from typing import Any, Protocol

from mistakebound import Algorithm1, LimitExceeded, Prediction
from mistakebound.learners.algorithm_1 import THRESHOLDS, ThresholdName, choose
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound.numbers.reals import Value, total
from mistakebound_properties.adversaries.result import Score

Histogram = tuple[int, ...]
"""How many experts have 0, 1, 2, … errors."""

MAX_STEPS = 20_000_000
MAX_WITNESS_CELLS = 20_000_000


class Rules:
    """The reference's own threshold and terms, by the score so far."""

    def __init__(self, potential: SumOverHypotheses, budget: int, threshold: ThresholdName) -> None:
        learner = Algorithm1(potential, budget=budget, threshold=threshold)
        self.potential, self.budget, self._rule = potential, learner.budget, THRESHOLDS[threshold]
        self.size, self.lies = potential.hypotheses.size, potential.lies
        self.horizon = learner.horizon
        self._term = cache(potential.term)
        if self.size * (self.horizon + 1) > MAX_WITNESS_CELLS:
            raise LimitExceeded(f"a worst run could hold over {MAX_WITNESS_CELLS:,} bits of advice")

    def threshold(self, score: Score) -> int:
        return self._rule(self.horizon, sum(score), self.budget - score[0])

    def term(self, errors: int, score: Score) -> Value:
        """What an expert adds to the potential after the coming round."""
        remaining = self.horizon - sum(score)
        return self._term(errors, remaining) if remaining >= 0 else 0


class Positions(Protocol):
    """A way to hold a layer, which is the set of histograms reachable at one score."""

    def start(self) -> Any: ...

    def step(self, layer: Any, score: Score) -> tuple[list[Any], list[Any]]:
        """What a mistake leads to and what an abstention does, each as a list of 0 or 1 layers."""

    def union(self, layers: list[Any]) -> Any: ...

    def member(self, layer: Any) -> Histogram: ...

    def parent(self, layer: Any, score: Score, child: Histogram, erred: bool) -> Histogram | None:
        """A histogram of the layer from which a mistake, or an abstention, leads to `child`."""


class Splits:
    """A layer is a set of histograms. Every decision is made by `choose`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._steps = rules, 0
        self._splits: dict[Histogram, list[tuple[Histogram, Histogram]]] = {}
        self._came_from: dict[tuple[Score, bool], dict[Histogram, Histogram]] = {}

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise LimitExceeded(
                f"the adversary needs over {MAX_STEPS:,} steps. Use fewer experts or lies."
            )

    def _after(self, histogram: Histogram, wrong: Histogram) -> Histogram:
        moves = zip((*histogram, 0), (*wrong, 0), (0, *wrong), strict=True)
        counts = [count - leaving + arriving for count, leaving, arriving in moves]
        if (cap := self.rules.potential.cap) is not None:
            del counts[cap + 1 :]
        while counts and not counts[-1]:
            counts.pop()
        return tuple(counts)

    def _pairs(self, histogram: Histogram) -> list[tuple[Histogram, Histogram]]:
        """What each split leaves under one label and under the other."""
        if histogram not in self._splits:
            wrong = product(*(range(count + 1) for count in histogram))
            children = [self._after(histogram, w) for w in wrong]
            self._splits[histogram] = list(zip(children, reversed(children), strict=True))
        return self._splits[histogram]

    def _cost(self, histogram: Histogram) -> int:
        listing = 0 if histogram in self._splits else 4 + len(histogram) // 3
        return (1 + listing) * math.prod(count + 1 for count in histogram)

    def start(self) -> set[Histogram]:
        return {(self.rules.size,)}

    def step(self, layer: set[Histogram], score: Score) -> tuple[list[Any], list[Any]]:
        threshold, lies = self.rules.threshold(score), self.rules.lies
        self._spend(sum(map(self._cost, layer)))  # in advance, so that a refusal comes early

        @cache
        def light(histogram: Histogram) -> bool:
            self._spend(50)
            value = total(n * self.rules.term(e, score) for e, n in enumerate(histogram) if n)
            return choose(value, threshold, threshold) != Prediction.ABSTAIN

        erred = self._came_from[score, True] = {}
        abstained = self._came_from[score, False] = {}
        for histogram in sorted(layer):
            for child, other in self._pairs(histogram):
                if any(child[: lies + 1]):
                    if light(child):
                        erred[child] = histogram
                    elif not light(other):
                        abstained[child] = histogram
        return [erred] * bool(erred), [abstained] * bool(abstained)

    def union(self, layers: list[Any]) -> set[Histogram]:
        return set().union(*layers)

    def member(self, layer: set[Histogram]) -> Histogram:
        return max(layer)

    def parent(self, layer: Any, score: Score, child: Histogram, erred: bool) -> Histogram | None:
        return self._came_from.get((score, erred), {}).get(child)
