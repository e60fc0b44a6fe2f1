"""Corollary 2 and the bound on T₂*, for a class of Littlestone dimension d."""

from collections.abc import Iterator
from itertools import product

import mistakebound as mb
from mistakebound.numbers.reals import Value
from mistakebound_properties.cases import Game, Parameters, SingletonsCase
from mistakebound_properties.claim import Claim, Judgement, Sweep, require
from mistakebound_properties.claims.corollary_1 import abstentions, at_most, horizon_of, up_to
from mistakebound_properties.claims.runs import adaptive, exhaustive_tables, play


def bound(p: Parameters) -> Value:
    return mb.exactly(mb.corollary_2_bound(dimension=p.dimension, budget=p.budget, lies=p.lies))


def root(p: Parameters) -> mb.Real:
    return mb.t2_star(dimension=p.dimension, budget=p.budget, lies=p.lies)


def as_printed(case: Game) -> Judgement:
    """The claim is that Algorithm 1 has a bound, which it cannot have without a horizon."""
    hypotheses = case.hypotheses.build()
    p = Parameters(case.budget, case.lies, dimension=hypotheses.dimension)
    require(case.potential == "ldim-exponential", "the ldim-exponential potential")
    require(case.beta is None and case.gamma is None, "the corollary's own rates")
    require(p.budget >= p.lies + p.dimension, "k ≥ l + d")
    require(p.lies > 0 < p.dimension, "l and d above 0, or a printed rate is 0 to a negative power")
    T = root(p)
    beta, gamma = p.lies / (T - p.lies), p.dimension / (T - p.dimension)
    potential = mb.LittlestoneExponentialPotential(hypotheses, lies=p.lies, beta=beta, gamma=gamma)
    try:
        mb.horizon(potential, p.budget)
    except mb.NoHorizon:
        require(not case.rounds, "a horizon before any round is played")
        return Judgement(False, {"T2*": T, "beta": beta, "gamma": gamma, "horizon": "none exists"})
    return play(case, potential=potential).judged(bound(p))


def _parameters(budget: int) -> Iterator[Parameters]:
    for k, l, d in product(range(budget + 1), repeat=3):
        if l + d <= k:
            yield Parameters(k, l, dimension=d)


def _singletons(p: Parameters) -> list[Game]:
    hypotheses = SingletonsCase(p.dimension)
    return [Game(hypotheses=hypotheses, potential="ldim-exponential", budget=p.budget, lies=p.lies)]


LIMITS = [(4,), (8,), (20,)]
PARAMETERS = [Sweep("l + d ≤ k ≤ {0}", _parameters, LIMITS)]
HARD = ["an abstention", "unanimous wrong advice"]

CLAIMS = [
    Claim(
        "t2-star",
        "Let k ≥ l + d. T₂* ≤ (k+1)·exp((k+1)/(k+1−l−d)).",
        "Section 2.4",
        at_most("T2*", root, bound, ldim=True),
        PARAMETERS,
    ),
    Claim(
        "t2-star.horizon",
        "Let k ≥ l + d. With β = d/(T₂* − d) and γ = l/(T₂* − l), the ldim-exponential potential "
        "has a horizon, and T₀ ≤ T₂*.",
        "implicit in Corollary 2.2",
        at_most("horizon", horizon_of("ldim-exponential"), up_to(root), ldim=True),
        PARAMETERS,
    ),
    Claim(
        "corollary-2.binomial.horizon",
        "Let k ≥ l + d. For the ldim-binomial potential, T₀ ≤ (k+1)·exp((k+1)/(k+1−l−d)).",
        "implicit in Corollary 2.1",
        at_most("horizon", horizon_of("ldim-binomial"), bound, ldim=True),
        PARAMETERS,
    ),
    Claim(
        "corollary-2.binomial",
        "Let k ≥ l + d. The ldim-binomial potential gives at most (k+1)·exp((k+1)/(k+1−l−d)) "
        "abstentions.",
        "Corollary 2.1",
        abstentions("ldim-binomial", bound),
        [
            exhaustive_tables("ldim-binomial", (2, 2, 1), (2, 4, 1), (3, 4, 1)),
            adaptive(["ldim-binomial"], HARD, 60, min_lies=1),
        ],
    ),
    Claim(
        "corollary-2.exponential.as-printed",
        "Let k ≥ l + d. The ldim-exponential potential with β = l/(T₂* − l) and γ = d/(T₂* − d) "
        "gives at most (k+1)·exp((k+1)/(k+1−l−d)) abstentions.",
        "Corollary 2.2",
        as_printed,
        [
            Sweep(
                "the horizon for unions of d singletons, l + d ≤ k ≤ {0}",
                _parameters,
                LIMITS,
                _singletons,
            )
        ],
        witness=_singletons(Parameters(3, 1, dimension=2))[0],
        repair="corollary-2.exponential",
    ),
    Claim(
        "corollary-2.exponential",
        "Let k ≥ l + d. With the rates exchanged, β = d/(T₂* − d) and γ = l/(T₂* − l), the "
        "ldim-exponential potential gives at most (k+1)·exp((k+1)/(k+1−l−d)) abstentions.",
        "Corollary 2.2, repaired",
        abstentions("ldim-exponential", bound),
        [
            exhaustive_tables("ldim-exponential", (2, 2, 0), (2, 2, 1), (2, 4, 1)),
            adaptive(["ldim-exponential"], HARD, 60, tuned=True, min_lies=1),
        ],
    ),
]
