"""The methods that FOL is compared with, and the counts of work, against plain versions."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress, islice

from hypothesis import given
from hypothesis import strategies as st

import mistakebound as mb
from mistakebound.fast.boosting import boosted_rounds
from mistakebound.learners.baselines import wrong_sets
from mistakebound.spec import fol
from mistakebound_properties import work
from mistakebound_properties.cases import unsigned
from mistakebound_properties.cases.abstention import TableCase
from mistakebound_properties.cases.fol import Boosting
from mistakebound_properties.harness.assertions import (
    assert_same,
    assert_true,
    reached,
    reached_sizes,
)
from mistakebound_properties.harness.declarations import refines
from mistakebound_properties.harness.examples import Large, around, examples
from mistakebound_properties.refinement.large import random_boosting
from mistakebound_properties.strategies.abstention import long_tables
from mistakebound_properties.strategies.fol import boostings
from mistakebound_properties.strategies.numbers import magnitudes

Table = list[list[int]]


def plain_adaboost(rows: Table, labels: Sequence[int]) -> Iterator[tuple[int, Fraction]]:
    """Each round's hypothesis and its error, until one is perfect or none beats chance."""
    weights, error = [1] * len(labels), Fraction(1)
    wrong = [[says != y for says, y in zip(row, labels, strict=True)] for row in rows]
    while error:
        missed, h = min((sum(compress(weights, errs)), h) for h, errs in enumerate(wrong))
        if (error := Fraction(missed, sum(weights))) >= Fraction(1, 2):
            return
        yield h, error
        factors = error.numerator, error.denominator - error.numerator  # 1/(1 − ε) to 1/ε
        weights = [w * factors[errs] for w, errs in zip(weights, wrong[h], strict=True)]


def assert_halving_is_fed_the_first_error(rows: Table) -> None:
    """With the last hypothesis as the target."""
    target, left = rows[-1], rows
    learner = mb.HalvingLearner(mb.FiniteClass(range(len(target)), rows), enumerate(target))
    assert_same("Halving's mistake bound", learner.mistake_bound, len(rows).bit_length() - 1)
    for model in mb.feed_worst(learner):
        assert_true(left, "feed_worst stops once no example is wrong")
        against = (sum(row[x] != y for row in left) for x, y in enumerate(target))
        lost = [int(fol.outvoted(wrong, len(left))) for wrong in against]
        assert_same("Halving's losses", [learner.loss(model, x) for x in range(len(target))], lost)
        left = [row for row in left if any(lost) and row[lost.index(1)] == target[lost.index(1)]]
    assert_true(not left, "feed_worst goes on while an example is wrong")


@refines(
    "adaboost, feed_worst and HalvingLearner",
    reaches={"hypotheses": 1_000, "examples": 1_000, "rounds": 7},
    cases=20,
)
@given(boostings(long_tables(size=40, points=20)), st.booleans())
@examples(
    (Large(random_boosting, size=size, points=points), size == 300)
    for size, points in [(300, 12), (12, 300), (4, 1_100), (1_100, 14)]
)
def test_baselines(case: Boosting, halved: bool) -> None:
    """For seven rounds. A class that is `halved` loses its negations, so chance may go unbeaten."""
    rows = list(map(unsigned, case.hypotheses.rows))
    rows, n = rows[: len(rows) // 2] if halved else rows, len(case.labels)
    ensembles = list(islice(mb.adaboost(mb.FiniteClass(range(n), rows), enumerate(case.labels)), 7))
    chosen = list(islice(plain_adaboost(rows, case.labels), 7))
    so_far = [chosen[: t + 1] for t in range(len(chosen))]
    assert_same("AdaBoost's choices", [ensemble.chosen for ensemble in ensembles], so_far)
    for x in range(n)[-20:] if chosen else ():
        plus, minus = (
            math.prod(1 - e if rows[h][x] == y else e for h, e in chosen) for y in (1, -1)
        )
        assert_same("AdaBoost's vote", ensembles[-1].predict(x), (plus > minus) - (plus < minus))
    assert_halving_is_fed_the_first_error(rows)
    reached_sizes(hypotheses=len(rows), examples=n, rounds=len(chosen))


@refines(
    "AdaBoost with enclosures",
    reaches={"hypotheses": 200, "examples": 300, "rounds": 10, "an enclosed round": 10},
    cases=16,
)
@given(boostings(long_tables(size=40, points=40)))
@examples(
    Large(random_boosting, size=size, points=points)
    for size, points in [(100, 100), (12, 300), *((size, 24) for size in range(6, 20))]
)
def test_enclosed_boosting(case: Boosting) -> None:
    """The exact weights are given up far sooner than usual, so that both reach the same rounds."""
    hypotheses = TableCase(case.hypotheses.rows + case.hypotheses.rows[:2]).build()  # with ties
    examples, expected = list(enumerate(case.labels)), []
    for ensemble in islice(mb.adaboost(hypotheses, examples), 10):
        expected.append(
            (ensemble.chosen[-1][0], sum(ensemble.predict(x) != y for x, y in examples))
        )
        if not expected[-1][1]:
            break
    found, decided = boosted_rounds(wrong_sets(hypotheses, examples), 10, exact_bits=24)
    expected = expected if decided else expected[: len(found)]
    assert_same("each round's hypothesis and errors", found, expected)
    reached_sizes(hypotheses=hypotheses.size, examples=len(examples), rounds=len(found))
    reached("an enclosed round", decided and len(found) > 7)


@refines("the counts of work", reaches={"examples": 500, "mistakes": 500}, cases=12)
@given(n=magnitudes(2, 40), C=magnitudes(1, 30), seed=st.integers(0, 99))
@examples([*((n, 3, n) for n in around(512)), (2, 600, 0)])
def test_counted_work(n: int, C: int, seed: int) -> None:
    """They are those of real runs on the stubborn learner. The seed is FOL's own."""
    learner, rounds = work.last_is_stubborn(n, C), work.uniform_work(n, C, seed)
    run_fol = partial(mb.run_fol, learner, rounds=rounds, voters=1, seed=seed, trace=True)
    losses = run_fol(sampling="uniform").losses or []
    assert_same("uniform sampling's mistakes, and its last loss", [sum(losses), losses[-1]], [C, 1])
    assert_same("the work of feeding the worst", work.worst_example_work(learner), n * (C + 1))
    counted, run = work.fol_work(learner, rounds, seed), run_fol()
    assert_same("FOL's evaluations and mistakes", counted[::2], (rounds, run.mistakes))
    searches = rounds - 1 - (run.losses or []).index(1)  # before a mistake, it needs no tree
    assert_true(counted.tree_steps >= searches * (n - 1).bit_length(), "each search is counted")
    T = min(rounds, 300)
    ways = sum(math.comb(T, j) * (n - 1) ** (T - j) for j in range(C, T + 1))
    not_done = 1 - work.chance_uniform_is_done(n, C, T)
    assert_same("the chance that uniform sampling is not done", not_done, 1 - Fraction(ways, n**T))
    reached_sizes(examples=n, mistakes=C)
