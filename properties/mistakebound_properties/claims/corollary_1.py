"""Corollary 1 and the bound on T₁*. Throughout, r = k − l + 1."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any

import mistakebound as mb
from mistakebound.hypotheses.finite import Finite
from mistakebound.learners.named import PotentialName, named_potential
from mistakebound.numbers.reals import Value, exp, log
from mistakebound_properties.cases import ExpertsCase, Game, Parameters
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep, require
from mistakebound_properties.claims.runs import adaptive, exhaustive, play
from mistakebound_properties.claims.theorem_1 import EVERY_BINOMIAL_RUN

Quantity = Callable[[Parameters], Value]


def _named(p: Parameters) -> dict[str, int]:
    return {"size": p.size, "budget": p.budget, "lies": p.lies}


def printed(p: Parameters) -> Value:
    return mb.exactly(mb.corollary_1_bound(**_named(p)))


def repaired(p: Parameters) -> Value:
    return mb.exactly(mb.corollary_1_repaired_bound(**_named(p)))


def tight(p: Parameters) -> Value:
    K, r = p.budget + 1, p.budget + 1 - p.lies
    floor, main = 1 + Fraction(K, r) ** 2, exp((1 + log(K) / 2 + log(p.size)) / r)
    return K * (main if main > floor else floor)


def root(p: Parameters) -> Value:
    return mb.t1_star(**_named(p))


def up_to(root: Quantity) -> Quantity:
    """The root, as an upper bound on T₀. With l = d = 0 the two can be equal, which no enclosure
    shows. But an integer that solves the equation is at most its largest root.
    """

    def bound(p: Parameters) -> Value:
        value = root(p)
        if p.lies == p.dimension == 0:
            nearest = math.floor(value + Fraction(1, 3))
            if mb.binomial_sum(nearest, p.budget + 1) == p.size:
                return nearest
        return value

    return bound


def horizon_of(name: PotentialName) -> Quantity:
    def horizon(p: Parameters) -> Value:
        hypotheses = mb.Singletons(p.dimension) if "ldim" in name else mb.Experts(p.size)
        return mb.horizon(named_potential(name, hypotheses, p.budget, p.lies), p.budget)

    return horizon


def at_most(
    name: str, quantity: Quantity, bound: Quantity, *, ldim: bool = False
) -> Callable[[Parameters], Judgement]:
    def judge(case: Parameters) -> Judgement:
        require(case.size == 1 if ldim else case.dimension == 0, "no N" if ldim else "no d")
        require(case.budget >= case.lies + case.dimension, "k ≥ l + d" if ldim else "k ≥ l")
        try:
            value, limit = quantity(case), bound(case)
        except mb.NoHorizon as error:
            return Judgement(False, {name: str(error)})
        return Judgement(value <= limit, {name: value, "bound": limit})

    return judge


def abstentions(name: PotentialName, bound: Quantity) -> Callable[[Game], Judgement]:
    def judge(case: Game) -> Judgement:
        hypotheses: Any = case.hypotheses.build()
        require(case.potential == name, f"the {name} potential")
        require(case.beta is None and case.gamma is None, "the corollary's own rates")
        if "ldim" in name:
            p = Parameters(case.budget, case.lies, dimension=hypotheses.dimension)
        else:
            require(isinstance(hypotheses, Finite), "a finite class")
            p = Parameters(case.budget, case.lies, size=hypotheses.size)
        require(p.budget >= p.lies + p.dimension, "k ≥ l + d, with d = 0 for N experts")
        return play(case).judged(bound(p))

    return judge


def _parameters(budget: int) -> list[Parameters]:
    grid = product(range(budget + 1), range(budget + 1), (1, 2, 3, 10, 1000, 10**15))
    return [Parameters(k, l, size=n) for k, l, n in grid if l <= k]


PARAMETERS = [
    Sweep("l ≤ k ≤ {0} and N in 1, 2, 3, 10, 10³, 10¹⁵", _parameters, [(3,), (7,), (20,)])
]
HARD = ["an abstention", "all lies spent"]
EXPONENTIAL_RUNS: list[Sweep | Sample] = [
    exhaustive("exponential", (2, 3, 3), (3, 3, 3), (4, 4, 3)),
    adaptive(["exponential"], HARD, 60, tuned=True),
]

CLAIMS = [
    Claim(
        "corollary-1.binomial.horizon",
        "Let r = k − l + 1 ≥ 1. For the binomial potential, T₀ ≤ (k+1)·N^(1/r).",
        "Corollary 1.1, if derived from Theorem 1",
        at_most("horizon", horizon_of("binomial"), printed),
        PARAMETERS,
        witness=Parameters(3, 3, size=2),
        repair="corollary-1.binomial",
    ),
    Claim(
        "corollary-1.binomial",
        "Let r = k − l + 1 ≥ 1. With the binomial potential there are at most (k+1)·N^(1/r) "
        "abstentions.",
        "Corollary 1.1",
        abstentions("binomial", printed),
        [EVERY_BINOMIAL_RUN, adaptive(["binomial"], HARD, 60)],
    ),
    Claim(
        "t1-star.as-printed",
        "Let r = k − l + 1 ≥ 1. T₁* ≤ e·(k+1)·N^(1/r).",
        "Section 2.4",
        at_most("T1*", root, lambda p: exp(1) * printed(p)),
        PARAMETERS,
        witness=Parameters(2, 2, size=1),
        repair="t1-star",
    ),
    Claim(
        "t1-star",
        "Let r = k − l + 1 ≥ 1. T₁* ≤ (k+1)·(e^(k+1)·N)^(1/r).",
        "Section 2.4, repaired",
        at_most("T1*", root, repaired),
        PARAMETERS,
    ),
    Claim(
        "t1-star.tight",
        "Let r = k − l + 1 ≥ 1. T₁* ≤ (k+1)·max(1 + ((k+1)/r)², (e·√(k+1)·N)^(1/r)).",
        "not in the paper",
        at_most("T1*", root, tight),
        PARAMETERS,
    ),
    Claim(
        "t1-star.horizon",
        "Let r = k − l + 1 ≥ 1. With β = l/(T₁* − l), the exponential potential has a horizon, "
        "and T₀ ≤ T₁*.",
        "implicit in Corollary 1.2",
        at_most("horizon", horizon_of("exponential"), up_to(root)),
        PARAMETERS,
    ),
    Claim(
        "corollary-1.exponential.as-printed",
        "Let r = k − l + 1 ≥ 1. With β = l/(T₁* − l), the exponential potential gives at most "
        "(k+1)·N^(1/r) abstentions.",
        "Corollary 1.2",
        abstentions("exponential", printed),
        EXPONENTIAL_RUNS,
        witness=Game(
            hypotheses=ExpertsCase(2),
            potential="exponential",
            budget=3,
            lies=3,
            rounds=(("--", 1),) * 3 + (("++", 1),) * 10 + (("-+", 1),),
        ),
        repair="corollary-1.exponential",
    ),
    Claim(
        "corollary-1.exponential",
        "Let r = k − l + 1 ≥ 1. With β = l/(T₁* − l), the exponential potential gives at most "
        "(k+1)·(e^(k+1)·N)^(1/r) abstentions.",
        "Corollary 1.2, repaired",
        abstentions("exponential", repaired),
        EXPONENTIAL_RUNS,
    ),
]
