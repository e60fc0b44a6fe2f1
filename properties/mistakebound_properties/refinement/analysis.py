"""Failure probabilities, typical and rare cases and the baselines, against their definitions."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, islice, product
from random import Random
from typing import Any

import mistakebound as mb
from mistakebound.numbers.reals import Ball, ball, ends, log, precision
from mistakebound.spec import fol
from mistakebound_properties.fol_cases import Scripted
from mistakebound_properties.refinement.classes import random_rows
from mistakebound_properties.refinement.harness import Reached, expect, refines, same

CLOSE = Fraction(1, 10**20)


def _stays(learner: Scripted, rounds: int, focused: bool) -> dict[tuple[int, ...], Ball]:
    """The chance of each way to share the rounds among the learner's stages, a round at a time."""
    n, last = learner.size, learner.mistake_bound

    @cache
    def q(mistakes: tuple[int, ...]) -> Any:
        if mistakes and focused:
            return fol.reweigh(q(mistakes[:-1]), mistakes[-1], 1)
        return list(map(ball, fol.uniform(n)))

    runs: dict[tuple[tuple[int, ...], tuple[int, ...]], Ball] = {((), (0,) * (last + 1)): Ball(1)}
    for _ in range(rounds):
        before, runs = runs, defaultdict(Ball)
        for (mistakes, stays), chance in before.items():
            stage = len(mistakes)
            stays = (*stays[:stage], stays[stage] + 1, *stays[stage + 1 :])
            wrong = {i: fol.probability(q(mistakes)[i], n) for i in (*learner.stages, ())[stage]}
            runs[mistakes, stays] += chance * (1 - sum(wrong.values()))
            for i, p in wrong.items():
                runs[(*mistakes, i), stays] += chance * p
    shares: dict[tuple[int, ...], Ball] = defaultdict(Ball)
    for (_, stays), chance in runs.items():
        shares[stays] += chance
    return shares


@refines(
    "failure_probability",
    n=(1, 4),
    stages=(1, 3),
    rounds=(1, 8),
    voters=(1, 4),
    corners=[
        (100, 1, 40, 65),
        (200, 1, 600, 1),
        (20, 2, 33, 6),
        (2, 5, 8, 2),
        *[(4, 3, 14, 1)] * 8,
        (2, 1, 9, 130),
    ],
    reaches={"examples": 100, "rounds": 600, "voters": 130},
    cases=20,
)
def failure_probabilities(n: int, stages: int, rounds: int, voters: int, seed: int) -> Reached:
    """Every way for the rounds to be spent, and for the voters to fall among them."""
    chance, sampling = Random(seed), ("focused", "focused", "uniform")[seed % 3]
    wrong = [
        tuple({chance.randrange(n), n - 1 - chance.randrange(min(n, 2))}) for _ in range(stages)
    ]
    learner = Scripted(n, tuple(wrong))
    ballots = [
        (*b, voters - sum(b)) for b in product(range(voters + 1), repeat=stages) if sum(b) <= voters
    ]
    with precision(128):
        failure, shares = Ball(0), _stays(learner, rounds, sampling == "focused")
        each = {i: Ball(0) for some in wrong for i in some}
        for ballot in ballots:
            models = [stage for stage, count in enumerate(ballot) for _ in range(count)]
            if lost := [i for i in each if fol.majority_errs(learner, models, i)]:
                ways = math.factorial(voters) // math.prod(map(math.factorial, ballot))
                cast = (
                    share * math.prod(map(pow, stays, ballot)) for stays, share in shares.items()
                )
                failure += (part := sum(cast, Ball(0)) * ways / rounds**voters)
                each |= {i: each[i] + part for i in lost}
    alone = [ends(part)[0] for part in each.values()]
    expected = {"exact": ends(failure), "union": (max(alone), min(sum(alone), 1))}
    for method, (low, high) in expected.items():
        how: Any = {"sampling": sampling, "method": method}
        risk = mb.failure_probability(learner, rounds=rounds, voters=voters, **how)
        encloses = risk.lower <= ends(failure)[1] and ends(failure)[0] <= risk.upper
        expect(encloses, f"the {method} method encloses the chance")
        wider = low - risk.lower, risk.upper - high
        expect(min(wider) >= -CLOSE, f"the {method} method is as wide as its argument needs")
        if method == "exact" or stages == 1:
            expect(max(wider) <= CLOSE, f"the {method} method is tight")
    return {"examples": n, "rounds": rounds, "voters": voters}


def _vc_dimension(rows: list[tuple[int, ...]]) -> int:
    points = range(len(rows[0]))
    for size in range(1, len(points) + 2):
        patterns = (
            {tuple(row[x] for x in some) for row in rows} for some in combinations(points, size)
        )
        if 2**size > len(rows) or all(len(seen) < 2**size for seen in patterns):
            return size - 1
    raise AssertionError


@refines(
    "TypicalAndRare",
    size=(1, 40),
    points=(1, 6),
    samples=(0, 9),
    corners=[(300, 6, 70), (4, 70, 3), (9, 5, 300)],
    reaches={"hypotheses": 300, "points": 70, "samples": 300},
    cases=20,
)
def rare_cases(size: int, points: int, samples: int, seed: int) -> Reached:
    chance = Random(seed)
    rows, target = random_rows(chance, size, points), chance.randrange(size)
    weights = ([*chance.choices([0, 1, 1, 4], k=points - 1), 1] for _ in range(2))
    D1, D2 = ([Fraction(w, sum(some)) for w in some] for some in weights)
    epsilon, delta = (
        chance.choice([Fraction(1, 4), D1[-1] % 1 or Fraction(1, 2)]),
        Fraction(1, 2 + seed),
    )
    hypotheses = mb.FiniteClass(range(points), rows)
    public = mb.TypicalAndRare(hypotheses, target=target, typical=D1, rare=D2, epsilon=epsilon)
    wrong = [frozenset(x for x in range(points) if row[x] != rows[target][x]) for row in rows]
    errors = [(sum(D1[x] for x in some), sum(D2[x] for x in some)) for some in wrong]
    good = [h for h in range(size) if errors[h][0] <= epsilon]
    c = min((errors[h][1] for h in good if errors[h][1] > epsilon), default=1)
    same(
        "the errors, H₁ and c", [public.errors, public.good_on_typical, public.c], [errors, good, c]
    )
    same(
        "the VC dimensions",
        public.vc_dimensions(),
        [_vc_dimension(rows), _vc_dimension([rows[h] for h in good])],
    )
    sizes = math.ceil(log(2 * size / delta) / epsilon), math.ceil(log(2 * len(good) / delta) / c)
    same("the sample sizes", public.sample_sizes(delta), sizes)
    bad = frozenset(some for some, both in zip(wrong, errors, strict=True) if max(both) > epsilon)
    scale = math.lcm(*(mass.denominator for mass in D1 + D2))
    survivors = Counter({bad: 1})  # the bad hypotheses that still fit, and in how many ways
    after = cache(lambda left, x: frozenset(some for some in left if x not in some))
    for masses in [D1] * samples + [D2] * (samples // 2):
        before, survivors = survivors, Counter()
        for (left, ways), (x, mass) in product(
            before.items(), enumerate(int(m * scale) for m in masses)
        ):
            survivors[after(left, x)] += ways * mass
    failure = Fraction(sum(ways for left, ways in survivors.items() if left), survivors.total())
    same("the chance of failure", public.failure_probability(samples, samples // 2), failure)
    return {"hypotheses": size, "points": points, "samples": samples}


@refines(
    "adaboost, feed_worst and HalvingLearner",
    size=(1, 40),
    n=(1, 20),
    corners=[(300, 12), (12, 300), (4, 1_100), (1_100, 14)],
    reaches={"hypotheses": 1_000, "examples": 1_000, "rounds": 7},
    cases=20,
)
def baselines(size: int, n: int, seed: int) -> Reached:
    chance = Random(seed)
    rows, labels = random_rows(chance, size, n), chance.choices((-1, 1), k=n)
    rows += [tuple(-label for label in row) for row in rows[: seed % 4 * size]]
    hypotheses, weights, chosen = (
        mb.FiniteClass(range(n), rows),
        [1] * n,
        list[tuple[int, Fraction]](),
    )
    ensembles = list(islice(mb.adaboost(hypotheses, enumerate(labels)), 7))
    while len(chosen) < 7 and (not chosen or chosen[-1][1]):
        missed, h = min(
            (sum(w for w, a, y in zip(weights, row, labels, strict=True) if a != y), h)
            for h, row in enumerate(rows)
        )
        if (error := Fraction(missed, sum(weights))) >= Fraction(1, 2):
            break
        chosen.append((h, error))
        wrong, right = error.denominator - error.numerator, error.numerator  # 1/ε to 1/(1 − ε)
        weights = [
            w * (right if a == y else wrong)
            for w, a, y in zip(weights, rows[h], labels, strict=True)
        ]
    same(
        "AdaBoost's choices",
        [ensemble.chosen for ensemble in ensembles],
        [chosen[: t + 1] for t in range(len(chosen))],
    )
    for x in range(max(n - 20, 0), n) if chosen else ():
        plus, minus = (
            math.prod(1 - e if rows[h][x] == y else e for h, e in chosen) for y in (1, -1)
        )
        same("AdaBoost's vote", ensembles[-1].predict(x), (plus > minus) - (plus < minus))
    learner, left = mb.HalvingLearner(hypotheses, enumerate(rows[-1])), rows
    same("Halving's mistake bound", learner.mistake_bound, len(rows).bit_length() - 1)
    for model in mb.feed_worst(learner):
        expect(left, "feed_worst stops once no example is wrong")
        lost = [
            int(fol.outvoted(sum(row[x] != rows[-1][x] for row in left), len(left)))
            for x in range(n)
        ]
        same("Halving's losses", [learner.loss(model, x) for x in range(n)], lost)
        left = [row for row in left if any(lost) and row[lost.index(1)] == rows[-1][lost.index(1)]]
    expect(not left, "feed_worst goes on while an example is wrong")
    return {"hypotheses": len(rows), "examples": n, "rounds": len(chosen)}
