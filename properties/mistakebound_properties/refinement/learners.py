"""Algorithm 1 against `spec.algorithm_1`, and the older learners against their definitions."""

from collections import Counter
from copy import copy
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

import mistakebound as mb
from mistakebound.spec import algorithm_1 as spec
from mistakebound.spec import potentials
from mistakebound.spec.notation import B, first
from mistakebound_properties.adversaries.narrow import narrow_run, score_of
from mistakebound_properties.adversaries.rules import Rules, as_advice
from mistakebound_properties.refinement.harness import Reached, around, raises, refines, same
from mistakebound_properties.refinement.potentials import (
    Realisable,
    in_some_form,
    littlestone_class,
    remembering,
)


class SideBySide:
    """The public learner and the specification, given the same rounds."""

    def __init__(
        self, public: Any, literal: Any, k: int, printed: bool = False, heavier: bool = False
    ) -> None:
        """An option is passed only if it is asked for, so that the defaults are compared too."""
        options: Any = {"threshold": "printed"} if printed else {}
        options |= {"prefer": "heavier"} if heavier else {}
        self.learner = mb.Algorithm1(public, budget=k, **options)
        self.threshold = spec.printed_threshold if printed else spec.repaired_threshold
        self.choice = spec.choose_heavier if heavier else spec.choose
        self.literal, self.T0, self.state = literal, mb.horizon(public, k), spec.start(literal, k)
        self.outcomes, self.tied = Counter[int](), False  # by prediction times label
        same("the learner's horizon", self.learner.horizon, self.T0)

    def play(self, x: Any, y: int, given: Any, closely: bool = True) -> None:
        learner, literal, T0, state = self.learner, self.literal, self.T0, self.state
        where = f"in round {self.outcomes.total() + 1},"
        if closely:
            parts, limit = spec.parts(literal, T0, state, x), self.threshold(T0, state.c, state.m)
            found = [*learner.parts(given), learner.threshold, learner.value, learner.ceiling]
            value = spec.value(literal, T0, state.summary, state.c)
            same(
                f"{where} the parts, threshold, value and ceiling",
                found,
                [*parts, limit, value, spec.ceiling(T0, state)],
            )
            self.tied |= any(isinstance(part, int) and part == limit for part in parts)
        prediction, self.state = spec.step(literal, T0, state, x, y, self.threshold, self.choice)
        self.outcomes[prediction * y] += 1
        same(f"{where} the prediction", learner.run([(given, y)]), [prediction])
        found = [
            learner.state.c,
            learner.state.m,
            learner.mistakes,
            learner.abstentions,
            learner.rounds,
        ]
        counts = self.outcomes[-1], self.outcomes[0], self.outcomes.total()
        same(f"{where} c, m and the three counts", found, [*self.state[1:], *counts])

    def check_audit(self, given: Any, y: int, breaks: bool) -> None:
        refused = raises(mb.AssumptionViolated, copy(self.learner).run, [(given, y)])
        same("whether a round is refused for breaking the assumption", refused, breaks)

    def reached(self) -> dict[str, int]:
        counts = {"mistakes": self.outcomes[-1], "abstentions": self.outcomes[0]}
        sizes = {"k": self.learner.budget, "l": self.learner.lies or 0}
        return sizes | {"rounds": self.outcomes.total()} | counts


@refines(
    "Algorithm1",
    N=(1, 130),
    spare=(1, 9),
    l=(0, 4),
    idle=(0, 40),
    corners=[
        *((N, 2, 1, 0) for N in around(64, 256)),
        *(
            (1, 0, 0, 3),
            (2, 0, 3, 0),
            (9, 0, 0, 0),
            (3, 0, 1, 5_000),
            (65, 70, 30, 0),
            (5, 2, 2, 1_100),
        ),
        *((10_000, 12, 1, 0), (100_000, 5, 0, 0)),
    ],
    reaches={
        "experts": 10**5,
        "k": 100,
        "l": 30,
        "rounds": 5_000,
        "mistakes": 40,
        "an exact tie": 5,
    },
)
def algorithm_1(N: int, spare: int, l: int, idle: int, seed: int) -> Reached:
    """The narrow adversary's run, in disguise, after `idle` rounds on which all are right."""
    k, chance, experts = l + spare, Random(seed), mb.Experts(N)
    public: Any = mb.BinomialPotential(experts, lies=l)
    literal = potentials.binomial(N, l)
    if seed % 4 == 3 and N < 40 and spare > l:
        tuned = mb.ExponentialPotential.tuned(experts, lies=l, budget=k)
        rounded = mb.ExponentialPotential(experts, lies=l, beta=Fraction(1, 8))
        public = tuned if seed % 8 == 3 or raises(mb.NoHorizon, mb.horizon, rounded, k) else rounded
        literal = potentials.exponential(N, l, public.beta)
    pair = SideBySide(
        public, remembering(literal), k, printed=seed % 8 == 6 and N < 40 and idle < 99
    )
    order, errors = np.random.default_rng(seed).permutation(N), np.zeros(N, int)
    run = [(np.ones(N, np.int8), 1)] * idle + list(
        as_advice(N, narrow_run(Rules(public, k, "repaired"), [1]))
    )
    for t, (advice, label) in enumerate(run):
        x, y = (advice[order], label) if chance.randrange(3) else (-advice[order], -label)
        given = in_some_form(x, seed + t)
        if t >= idle:
            pair.check_audit(given, -y, breaks=(errors + (x == y)).min() > l)
        pair.play(x.tolist(), y, given, closely=N < 5_000 and t >= idle)
        errors += x != y
    return {"experts": N} | pair.reached() | {"an exact tie": pair.tied}


@refines(
    "Algorithm1 with the heavier label",
    N=(1, 130),
    spare=(1, 30),
    l=(0, 6),
    corners=[
        *((2, 1, 1), (64, 9, 2), (65, 70, 30), (10_000, 12, 1), (10_001, 40, 17)),
        *((4, 8, 2), (6, 12, 1), (8, 20, 3), (10, 9, 4), (12, 15, 2)),
    ],
    reaches={"experts": 10**4, "k": 100, "l": 30, "−1 where +1 is safe": 8, "a tie": 5},
    cases=20,
)
def heavier_label(N: int, spare: int, l: int, seed: int) -> Reached:
    """Near-even votes, and labels against the learner wherever the assumption allows."""
    k, bulk, experts = l + spare, np.random.default_rng(seed), mb.Experts(N)
    public: Any = mb.ExponentialPotential(experts, lies=l, beta=Fraction(1, 8))
    literal = potentials.exponential(N, l, Fraction(1, 8))
    if seed % 3 or N > 99 or raises(mb.NoHorizon, mb.horizon, public, k):
        public, literal = mb.BinomialPotential(experts, lies=l), potentials.binomial(N, l)
    pair = SideBySide(public, remembering(literal), k, printed=seed % 8 == 6, heavier=True)
    errors, overruled, tied = np.zeros(N, int), False, False
    for t in range(min(k + 8, 24 if N > 999 else 120)):
        x = np.where(bulk.permutation(N) < N // 2 + bulk.choice([0, 0, 1, -1, N, -N]), 1, -1)
        said, parts = copy(pair.learner).predict(x), pair.learner.parts(x)
        if max(parts) < pair.learner.threshold:
            overruled, tied = overruled or said == -1, tied or parts[0] == parts[1]
        y = -said or 1
        y = y if (errors + (x != y)).min() <= l else -y
        pair.play(x.tolist(), y, in_some_form(x, seed + t), closely=N < 999)
        errors += x != y
    return {"experts": N} | pair.reached() | {"−1 where +1 is safe": overruled, "a tie": tied}


@refines(
    "Algorithm1 on long runs",
    N=(1, 20_000),
    spare=(2, 9),
    l=(0, 4),
    corners=[
        (5_001, 0, 0),
        (10_000, 24, 16),
        (10_001, 23, 17),
        (10**5, 70, 30),
        (2**20 + 1, 8, 2),
        (1, 0, 260),
    ],
    reaches={"experts": 2**20, "abstentions": 5_000, "mistakes": 256},
    cases=10,
)
def long_runs(N: int, spare: int, l: int, seed: int) -> Reached:
    """The same, where the specification's step is taken on counts of experts, to go further."""
    k, public = l + spare, mb.BinomialPotential(mb.Experts(N), lies=l)
    rules, learner = Rules(public, k, "repaired"), mb.Algorithm1(public, budget=k)
    run, order = narrow_run(rules, [1]), np.random.default_rng(seed).permutation(N)
    for c, ((x, y), counted) in enumerate(zip(as_advice(N, run), run, strict=True), 1):
        same(f"in round {c}, the prediction", learner.run([(x[order], y)]), [counted.prediction])
        histogram, n = rules.after(counted.right, counted.wrong), learner.horizon + 1 - c
        terms = (
            size * potentials.binomial_term(l, e, n) for e, size in enumerate(histogram) if size
        )
        same(f"after round {c}, the value", learner.value, sum(terms))
    same("the mistakes and abstentions", (learner.mistakes, learner.abstentions), score_of(run))
    elsewhere, chance, T0 = copy(learner), Random(seed), learner.horizon
    for _ in range(min(T0 * k, 400)):  # states that other runs would pass through
        c, m = chance.randint(0, T0), chance.randint(0, k)
        elsewhere.state = state = learner.state._replace(c=c, m=m)
        expected = spec.repaired_threshold(T0, c, m), spec.ceiling(T0, state)
        same(
            f"the threshold and ceiling at c = {c}, m = {m}",
            (elsewhere.threshold, elsewhere.ceiling),
            expected,
        )
    return {
        "experts": N,
        "k": k,
        "l": l,
        "mistakes": learner.mistakes,
        "abstentions": learner.abstentions,
    }


@refines(
    "Algorithm1 on Littlestone classes",
    d=(0, 3),
    l=(0, 2),
    rounds=(1, 12),
    corners=[(0, 30, 140), (1, 1, 300), (1, 6, 30), (4, 0, 12), (2, 2, 25), (3, 1, 12), (1, 2, 12)],
    reaches={"l": 30, "rounds": 300, "mistakes": 30, "abstentions": 2},
    cases=20,
)
def littlestone_runs(d: int, l: int, rounds: int, seed: int) -> Reached:
    """Labels are chosen against the learner wherever the assumption allows."""
    chance = Random(seed)
    (H, points), k = littlestone_class(d, chance), d + l + chance.choice([0, 1, 2])
    public: Any = mb.LittlestoneBinomialPotential(H, lies=l)
    literal = potentials.ldim_binomial(H, l)
    if seed % 3 == 2 and rounds <= 12:
        public = mb.LittlestoneExponentialPotential.tuned(H, lies=l, budget=k)
        literal = potentials.ldim_exponential(H, l, public.beta, public.gamma)
    pair, every_round = (
        SideBySide(public, remembering(Realisable(*literal)), k),
        Realisable(*literal),
    )
    explanations = every_round.start()
    for _ in range(rounds):
        x = min(chance.choices(points, k=3), key=lambda x: abs(copy(pair.learner).predict(x)))
        left = {
            y: [(G, e) for G, e in every_round.extend(explanations, x, y) if e <= l]
            for y in (-1, 1)
        }
        for y in left:
            pair.check_audit(x, y, breaks=not left[y])
        said = copy(pair.learner).predict(x) or chance.choice((-1, -1, 1))
        y = -said if left[-said] else said
        pair.play(x, y, x)
        explanations = left[y]
    return {"d": H.dimension} | pair.reached()


@refines(
    "Halving, KwikEnumeration, WeightedMajority and BinomialWeights",
    N=(1, 300),
    l=(0, 9),
    rounds=(1, 40),
    corners=[(65, 30, 200), (10_001, 2, 24), (100_000, 0, 18), (3, 30, 90), (3, 3, 1_030)],
    reaches={"experts": 10**5, "l": 30, "rounds": 1_000},
    cases=16,
)
def weighing_learners(N: int, l: int, rounds: int, seed: int) -> Reached:
    """Each follows the heavier label, and gives a hypothesis a weight by its errors."""
    experts, bulk = mb.Experts(N), np.random.default_rng(seed)
    beta = (
        Fraction(1, 2**70)
        if N < 9 and rounds < 999
        else Fraction(1 + seed % 5, 7)
        if rounds < 999
        else Fraction(1, 2)
    )
    bound = first(lambda q: 2 ** (q + 1) > N * B(q + 1, l))
    weighted = mb.BinomialWeights(experts, lies=l)
    same("BinomialWeights' bound", weighted.bound, bound)
    learners: list[tuple[Any, int, bool, Any]] = [
        (mb.Halving(experts), 0, False, lambda e: e == 0),
        (mb.KwikEnumeration(experts), 0, False, lambda e: e == 0),
        (mb.WeightedMajority(experts, beta=beta), l, True, lambda e: beta**e),
        (mb.WeightedMajority(experts, beta=beta, conservative=False), l, False, lambda e: beta**e),
        (
            weighted,
            l,
            True,
            lambda e: B(bound - weighted.mistakes, l - e),
        ),
    ]
    for learner, allowed, conservative, weight in learners:
        counted, errors = np.zeros(N, int), np.zeros(N, int)
        for t in range(rounds):
            x = bulk.integers(0, 2, N, np.int8) * 2 - 1
            votes = {
                y: sum(int(size) * weight(e) for e, size in _levels(counted[x == y]))
                for y in (-1, 1)
            }
            said = -1 if votes[-1] > votes[1] else 1
            if learner is weighted:  # the experts who would be wrong keep some weight
                rest = {
                    y: sum(int(size) * weight(e + 1) for e, size in _levels(counted[x != y]))
                    for y in votes
                }
                said = -1 if votes[-1] + rest[-1] > votes[1] + rest[1] else 1
            y = -said if (errors + (x == said)).min() <= allowed else said
            if isinstance(learner, mb.KwikEnumeration) and all(votes.values()):
                said = 0
            same(
                f"{type(learner).__name__}'s prediction in round {t + 1}",
                learner.run([(x, y)]),
                [said],
            )
            errors += x != y
            counted += (x != y) & (said != y or not conservative)
    behind = mb.WeightedMajority(mb.Experts(3), beta=beta, lies=l, conservative=False)
    behind.run([((1, 1, -1), 1)] * rounds)
    same("a tie that an expert far behind decides", behind.predict((1, -1, -1)), -1)
    return {"experts": N, "l": l, "rounds": rounds}


def _levels(errors: Any) -> list[tuple[int, int]]:
    sizes = np.bincount(errors)
    return [(int(e), int(sizes[e])) for e in np.flatnonzero(sizes)]
