"""`Multiclass` and `MulticlassBandit` against `spec.multiclass` over the literal potentials."""

from collections import Counter
from copy import copy
from fractions import Fraction
from typing import Any

import numpy as np

import mistakebound as mb
from mistakebound.spec import algorithm_1, potentials
from mistakebound.spec import multiclass as spec
from mistakebound_properties.adversaries.many_labels import play_round
from mistakebound_properties.refinement.harness import Reached, around, raises, refines, same
from mistakebound_properties.refinement.potentials import remembering

NAMES: list[Any] = [lambda y: y - 1, str, lambda y: (y, "x"), lambda y: Fraction(-y, 2)]
"""What a label of the specification is called. The first makes one of them 0."""


class _SideBySide:
    def __init__(self, learner: Any, literal: Any, step: Any, name: Any) -> None:
        self.learner, self.literal, self.step, self.name = learner, literal, step, name
        self.T0 = mb.horizon(learner.potential, learner.budget)
        self.state = algorithm_1.start(literal, learner.budget)
        self.rounds = self.mistakes = self.abstentions = 0

    def play(self, x: list[int], y: int) -> None:
        learner, T0, name = self.learner, self.T0, self.name
        prediction, state = self.step(self.literal, T0, self.state, x, y)
        self.state, self.rounds = state, self.rounds + 1
        self.mistakes += prediction not in (y, algorithm_1.ABSTAIN)
        self.abstentions += prediction == algorithm_1.ABSTAIN
        where = f"in round {self.rounds}, {type(learner).__name__}'s"
        said = play_round(learner, map(name, x), name(y))
        same(f"{where} prediction", repr(said), repr(name(prediction) if prediction else None))
        value = algorithm_1.value(self.literal, T0, state.summary, state.c)
        same(
            f"{where} c, m, value and ceiling",
            [*learner.state[1:], learner.value, learner.ceiling],
            [*state[1:], value, algorithm_1.ceiling(T0, state)],
        )
        counts = [(of.rounds, of.mistakes, of.abstentions) for of in (learner, self)]
        same(f"{where} three counts", *counts)


@refines(
    "Multiclass and MulticlassBandit",
    N=(1, 70),
    labels=(1, 12),
    spare=(0, 6),
    l=(0, 3),
    rounds=(1, 24),
    corners=[
        *((N, 3, 2, 1, 8) for N in around(64)),
        *((2 * labels, labels, labels % 2, 1, 9) for labels in range(2, 8)),
        *((300, 300, 3, 1, 2), (10_001, 3, 4, 1, 4), (9, 4, 70, 30, 140), (3, 3, 1, 2, 1_100)),
    ],
    reaches={
        "experts": 10**4,
        "labels": 150,
        "l": 30,
        "rounds": 1_000,
        "mistakes": 30,
        "an abstention": 8,
        "a tie for the favourite": 5,
    },
    cases=24,
)
def many_labels(N: int, labels: int, spare: int, l: int, rounds: int, seed: int) -> Reached:
    """The label is the commonest that makes the learner wrong, or one that nobody advised."""
    k, experts, name = l + spare, mb.Experts(N), NAMES[seed % len(NAMES)]
    public: Any = mb.ExponentialPotential(experts, lies=l, beta=Fraction(1, 5))
    literal = potentials.exponential(N, l, Fraction(1, 5))
    if seed % 3 or N > 99 or raises(mb.NoHorizon, mb.horizon, public, k):
        public, literal = mb.BinomialPotential(experts, lies=l), potentials.binomial(N, l)
    hard, most = dict.fromkeys(["an abstention", "a tie for the favourite"], False), Counter[str]()
    for kind, step in ((mb.Multiclass, spec.step), (mb.MulticlassBandit, spec.bandit_step)):
        pair = _SideBySide(kind(public, budget=k), remembering(literal), step, name)
        bulk, errors = np.random.default_rng(seed), np.zeros(N, int)
        for t in range(rounds):
            x = bulk.integers(1, (labels if t % 4 < 3 else 1) + 1, N)
            x = x if t else bulk.permutation(N) % labels + 1  # a tie, if N allows one
            votes = Counter(x.tolist()).most_common()
            said = copy(pair.learner).predict(list(map(name, x.tolist())))
            options = [labels + 1] * (t % 3 == 2) + [y for y, _ in votes]
            allowed = [y for y in options if (errors + (x != y)).min() <= l]
            y = next((y for y in allowed if name(y) != said), allowed[0])
            pair.play(x.tolist(), y)
            errors += x != y
            most |= Counter(labels=len(votes), mistakes=pair.mistakes)
            hard["a tie for the favourite"] |= (
                not t and len(votes) > 1 and votes[0][1] == votes[1][1]
            )
        hard["an abstention"] |= pair.abstentions > 0
    sizes = {"experts": N, "labels": most["labels"], "l": l, "rounds": rounds}
    return sizes | {"mistakes": most["mistakes"]} | hard
