"""The counts of work against plain runs, and AdaBoost's enclosures against its exact weights."""

import math
from fractions import Fraction
from itertools import islice
from random import Random

import mistakebound as mb
from mistakebound.fast.boosting import boosted_rounds
from mistakebound.learners.baselines import wrong_sets
from mistakebound_properties import work
from mistakebound_properties.refinement.classes import random_rows
from mistakebound_properties.refinement.harness import Reached, around, expect, refines, same


@refines(
    "the counts of work",
    n=(2, 40),
    C=(1, 30),
    corners=[*((n, 3) for n in around(512)), (2, 600)],
    reaches={"examples": 500, "mistakes": 500},
    cases=12,
)
def counted_work(n: int, C: int, seed: int) -> Reached:
    learner = work.last_is_stubborn(n, C)
    rounds = work.uniform_work(n, C, seed)
    losses = mb.run_fol(
        learner, rounds=rounds, voters=1, seed=seed, sampling="uniform", trace=True
    ).losses
    expect(losses and losses[-1], "uniform sampling's last counted round is a mistake")
    same("the mistakes of uniform sampling", sum(losses or ()), C)
    same("the work of feeding the worst example", work.worst_example_work(learner), n * (C + 1))
    counted, run = (
        work.fol_work(learner, rounds, seed),
        mb.run_fol(learner, rounds=rounds, voters=1, seed=seed, trace=True),
    )
    same("FOL's evaluations and mistakes", counted[::2], (rounds, run.mistakes))
    searches = rounds - 1 - (run.losses or []).index(1)  # before a mistake, it needs no tree
    expect(counted.tree_steps >= searches * (n - 1).bit_length(), "each search is counted")
    T = min(rounds, 300)
    ways = sum(math.comb(T, j) * (n - 1) ** (T - j) for j in range(C, T + 1))
    done = work.chance_uniform_is_done(n, C, T)
    same("the chance that uniform sampling is not done", 1 - done, 1 - Fraction(ways, n**T))
    return {"examples": n, "mistakes": C}


@refines(
    "AdaBoost with enclosures",
    size=(2, 40),
    n=(6, 40),
    corners=[(100, 100), (12, 300), *((size, 24) for size in range(6, 18))],
    reaches={"hypotheses": 200, "examples": 300, "rounds": 10, "an enclosed round": 10},
    cases=16,
)
def enclosed_boosting(size: int, n: int, seed: int) -> Reached:
    """The exact weights are given up far sooner than usual, so that both reach the same rounds."""
    chance = Random(seed)
    rows = random_rows(chance, size, n)
    rows += [tuple(-label for label in row) for row in rows] + rows[:2]
    hypotheses = mb.FiniteClass(range(n), rows)
    examples = list(enumerate(chance.choices((-1, 1), k=n)))
    expected = []
    for ensemble in islice(mb.adaboost(hypotheses, examples), 10):
        errors = sum(ensemble.predict(x) != y for x, y in examples)
        expected.append((ensemble.chosen[-1][0], errors))
        if not errors:
            break
    found, decided = boosted_rounds(wrong_sets(hypotheses, examples), 10, exact_bits=24)
    same(
        "each round's hypothesis and errors", found, expected if decided else expected[: len(found)]
    )
    sizes = {"hypotheses": len(rows), "examples": n, "rounds": len(found)}
    return sizes | {"an enclosed round": decided and len(found) > 7}
