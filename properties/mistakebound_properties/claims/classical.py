"""The bounds of the learners that Algorithm 1 generalises, under the same adversaries."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from hypothesis import strategies as st

import mistakebound as mb
from mistakebound import statements
from mistakebound.hypotheses.finite import Finite
from mistakebound_properties import refinement
from mistakebound_properties.adversaries.any_learner import attack
from mistakebound_properties.cases import ExpertsCase, Play
from mistakebound_properties.claim import (
    Claim,
    Judgement,
    Refinement,
    Sample,
    Sweep,
    require,
    stated,
)
from mistakebound_properties.claims.corollary_1 import abstentions
from mistakebound_properties.claims.runs import SAID, exhaustive, shown
from mistakebound_properties.strategies.abstention import finite_cases, infinite_cases, rates
from mistakebound_properties.strategies.sequences import sequences

Bounded = Callable[[Any, Play], tuple[mb.Learner[Any], int, int]]
"""Gives a learner, and its bounds on mistakes and on mistakes plus abstentions."""


def learner_claim(
    id: str,
    statement: str,
    source: str,
    bounded: Bounded,
    *,
    varies: str = "",
    infinite: bool = False,
    code: Sequence[Refinement] = refinement.WEIGHING_LEARNERS,
) -> Claim:
    """`varies` names the parameter that the learner takes, if any: "lies" or "budget"."""

    def judge(case: Play) -> Judgement:
        hypotheses = case.hypotheses.build()
        require(infinite or isinstance(hypotheses, Finite), "a finite class")
        learner, mistakes, both = bounded(hypotheses, case)
        said = learner.run(case.sequence())
        spent = learner.mistakes + learner.abstentions
        return Judgement(
            learner.mistakes <= mistakes and spent <= both,
            {
                "mistakes": learner.mistakes,
                "mistakes allowed": mistakes,
                "mistakes + abstentions": spent,
                "allowed together": both,
            },
            rounds=[
                {"example": shown(x), "prediction": SAID[p], "label": SAID[mb.Prediction(y)]}
                for (x, y), p in zip(case.rounds, said, strict=True)
            ],
            reached={"within 1 of the bound": spent >= max(both - 1, 1)},
            score=spent - both,
        )

    def setup(hypotheses: Any, amount: int, beta: Fraction | None = None) -> Play:
        chosen: Any = {varies: amount} if varies else {}
        return Play(hypotheses=hypotheses, beta=beta, **chosen)

    def points(size: int, most: int) -> Iterator[Play]:
        for n, amount in product(range(1, size + 1), range(most + 1 if varies else 1)):
            yield setup(ExpertsCase(n), amount)

    def worst(case: Play) -> Iterator[Play]:
        learner, _, both = bounded(case.hypotheses.build(), case)
        return map(case.with_rounds, attack(learner, cutoff=both + 1).witnesses)

    def with_rounds(case: Play) -> st.SearchStrategy[Play]:
        return sequences(bounded(case.hypotheses.build(), case)[0]).map(case.with_rounds)

    classes = finite_cases(12) | infinite_cases(3) if infinite else finite_cases(12)
    betas = rates().map(lambda rate: rate / 2) if bounded is weighted_majority else st.none()
    setups = st.builds(setup, classes, st.sampled_from([0, 0, 0, 1, 1, 2, 3]), betas)
    scope = (
        "every sequence for N ≤ {0} experts"
        + {"lies": ", l ≤ {1}", "budget": ", k ≤ {1}", "": ""}[varies]
    )
    limits = [(2, 1), (3, 1), (4, 2)] if varies == "lies" else [(3, 1), (4, 2), (7, 2)]
    checks: list[Sweep | Sample] = [
        Sweep(scope, points, limits, worst),
        Sample("adaptive runs", setups.flatmap(with_rounds), ["within 1 of the bound"], 60),
    ]
    return Claim(id, statement, source, judge, checks, code=code)


def halving(hypotheses: Finite, case: Play) -> tuple[mb.Learner[Any], int, int]:
    bound = hypotheses.size.bit_length() - 1
    return mb.Halving(hypotheses), bound, bound


def standard_optimal(hypotheses: Any, case: Play) -> tuple[mb.Learner[Any], int, int]:
    return mb.StandardOptimal(hypotheses), hypotheses.dimension, hypotheses.dimension


def weighted_majority(hypotheses: Finite, case: Play) -> tuple[mb.Learner[Any], int, int]:
    learner = mb.WeightedMajority(hypotheses, beta=case.beta or "1/2", lies=case.lies)
    require(learner.beta <= Fraction(99, 100), "β ≤ 0.99 here, to keep its numbers small")
    beta, bound = learner.beta, 0
    while (2 / (1 + beta)) ** (bound + 1) <= hypotheses.size / beta**case.lies:
        bound += 1
    return learner, bound, bound


def binomial_weights(hypotheses: Finite, case: Play) -> tuple[mb.Learner[Any], int, int]:
    bound = 0
    while 2 ** (bound + 1) <= hypotheses.size * mb.binomial_sum(bound + 1, case.lies):
        bound += 1
    return mb.BinomialWeights(hypotheses, lies=case.lies), bound, bound


def enumeration(hypotheses: Finite, case: Play) -> tuple[mb.Learner[Any], int, int]:
    return mb.KwikEnumeration(hypotheses), 0, hypotheses.size - 1


CLAIMS = [
    learner_claim(
        "halving", "Halving makes at most ⌊log₂ N⌋ mistakes.", "Littlestone 1988", halving
    ),
    learner_claim(
        "standard-optimal",
        "The Standard Optimal Algorithm makes at most Ldim mistakes.",
        "Littlestone 1988",
        standard_optimal,
        infinite=True,
        code=refinement.DIMENSIONS,
    ),
    learner_claim(
        "weighted-majority",
        "Weighted Majority makes at most (log N + l·log(1/β))/log(2/(1+β)) mistakes.",
        "Littlestone and Warmuth 1994",
        weighted_majority,
        varies="lies",
    ),
    learner_claim(
        "binomial-weights",
        "Binomial Weights makes at most max{q : 2^q ≤ N·B(q, l)} mistakes.",
        "Cesa-Bianchi, Freund, Helmbold and Warmuth 1996",
        binomial_weights,
        varies="lies",
    ),
    learner_claim(
        "kwik.enumeration",
        "KWIK enumeration makes no mistake, and abstains at most N − 1 times.",
        "Li, Littman, Walsh and Strehl 2011",
        enumeration,
    ),
    stated(
        statements.KWIK,
        "Li, Littman, Walsh and Strehl's bound",
        partial(abstentions, "binomial"),
        [exhaustive("binomial", (10, 0, 0), (30, 0, 0), (200, 0, 0))],
        code=refinement.FINITE_RUNS,
    ),
    stated(
        statements.REALISABLE,
        "Sayedi, Zadimoghaddam and Blum's bound",
        partial(abstentions, "binomial"),
        [exhaustive("binomial", (10, 2, 0), (30, 3, 0), (200, 6, 0))],
        code=refinement.FINITE_RUNS,
    ),
]
