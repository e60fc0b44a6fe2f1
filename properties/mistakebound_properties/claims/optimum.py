"""The extended Littlestone dimension E(H, k), its learner, and the published closed forms."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

import mistakebound as mb
from mistakebound.hypotheses.finite import Finite
from mistakebound.numbers.exact import least
from mistakebound_properties import refinement
from mistakebound_properties.adversaries.minimax import optimum
from mistakebound_properties.cases import Parameters, Play, TableCase
from mistakebound_properties.claim import (
    Claim,
    Judgement,
    Sample,
    Sweep,
    require,
)
from mistakebound_properties.claims.classical import learner_claim
from mistakebound_properties.claims.runs import every_table
from mistakebound_properties.strategies.abstention import table_cases

SOURCE = "Zhang and Chaudhuri, COLT 2016"


def thresholds(case: Parameters) -> Judgement:
    n, k = case.size, case.budget
    require(n <= 200, "at most 200 thresholds here")
    rows = ([1 if x >= cut else -1 for x in range(n - 1)] for cut in range(n))
    found = mb.extended_dimension(mb.FiniteClass(range(n - 1), rows), budget=k)
    eggs = least(lambda t: mb.binomial_sum(t + 1, k + 1) > n)
    horizon = mb.horizon(mb.BinomialPotential(mb.Experts(n), lies=0), k)
    return Judgement(found == eggs == horizon, {"E": found, "formula": eggs, "horizon": horizon})


def singletons(case: Parameters) -> Judgement:
    n, d = case.size, case.dimension
    require(d <= n <= 12, "d ≤ n, and at most 12 points here")
    sets = (chosen for size in range(d + 1) for chosen in combinations(range(n), size))
    hypotheses = mb.FiniteClass(range(n), ([1 if x in s else -1 for x in range(n)] for s in sets))
    found, formula = (
        mb.extended_dimension(hypotheses, budget=case.budget),
        d if case.budget >= d else n,
    )
    facts = {"Ldim": hypotheses.dimension, "E": found, "formula": formula}
    return Judgement(hypotheses.dimension == d and found == formula, facts)


def at_littlestone(case: TableCase) -> Judgement:
    d = (hypotheses := case.build()).dimension
    found = mb.extended_dimension(hypotheses, budget=d)
    return Judgement(found == d, {"Ldim": d, "E": found}, reached={"Ldim ≥ 2": d >= 2}, score=d)


def two_experts(case: Parameters) -> Judgement:
    l = case.lies
    needed = l + least(lambda more: optimum(size=2, budget=l + more, lies=l).abstentions == 0)
    return Judgement(needed == 2 * l + 1, {"mistakes needed": needed, "formula": 2 * l + 1})


def soa_dk(hypotheses: Finite, case: Play) -> tuple[mb.Learner[Any], int, int]:
    learner = mb.SoaDk(hypotheses, budget=case.budget)
    return learner, case.budget, learner.bound


def _grid(size: int, budget: int, dimension: int = 0) -> Iterator[Parameters]:
    for n, k, d in product(range(1, size + 1), range(budget + 1), range(dimension + 1)):
        if d <= n:
            yield Parameters(k, 0, size=n, dimension=d)


CLAIMS = [
    learner_claim(
        "soa-dk",
        "SOA.DK makes at most k mistakes, and at most E(H, k) mistakes and abstentions together.",
        SOURCE,
        soa_dk,
        varies="budget",
        code=refinement.EXTENDED_DIMENSION,
    ),
    Claim(
        "eldim.thresholds",
        "For n thresholds, E = max{t : B(t, k+1) ≤ n}, which is also T₀ at l = 0.",
        SOURCE,
        thresholds,
        [Sweep("n ≤ {0}, k ≤ {1}", _grid, [(10, 2), (20, 3), (36, 4)])],
        code=refinement.EXTENDED_DIMENSION,
    ),
    Claim(
        "eldim.singletons",
        "Unions of at most d singletons over n ≥ d points have Ldim d. E is d for k ≥ d, and "
        "otherwise n, which is unbounded over an infinite domain.",
        SOURCE,
        singletons,
        [Sweep("n ≤ {0}, k ≤ {1}, d ≤ {2}", _grid, [(4, 2, 2), (6, 3, 3), (9, 4, 4)])],
        code=refinement.EXTENDED_DIMENSION,
    ),
    Claim(
        "eldim.littlestone",
        "E(H, Ldim(H)) = Ldim(H).",
        SOURCE,
        at_littlestone,
        [
            Sweep(
                "every class of ≤ {1} hypotheses over {0} points",
                every_table,
                [(2, 4), (3, 8), (4, 6)],
            ),
            Sample(
                "tables of ≤ 24 hypotheses over ≤ 7 points", table_cases(24, 7), ["Ldim ≥ 2"], 100
            ),
        ],
        code=refinement.EXTENDED_DIMENSION,
    ),
    Claim(
        "optimum.two-experts",
        "Against two experts with l lies, a learner that never abstains needs 2l + 1 mistakes.",
        "Cesa-Bianchi, Freund, Helmbold and Warmuth 1996",
        two_experts,
        [
            Sweep(
                "l ≤ {0}",
                lambda most: (Parameters(0, l) for l in range(most + 1)),
                [(3,), (5,), (10,)],
            )
        ],
        code=(),  # the minimax game alone, which uses none of the reference
    ),
]
