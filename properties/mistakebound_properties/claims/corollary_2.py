"""Corollary 2 and the bound on T₂*, for a class of Littlestone dimension d."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import mistakebound as mb
from mistakebound import statements
from mistakebound.numbers.exact import least
from mistakebound.spec.potentials import phi, tuned_rates
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import Game, Parameters, SingletonsCase, given_of
from mistakebound_properties.claim import Judgement, Sweep, require, stated
from mistakebound_properties.claims.corollary_1 import (
    abstentions,
    at_most,
    parameters_of,
    root,
    sizes,
)
from mistakebound_properties.claims.runs import adaptive, exhaustive_tables, play


def as_printed(statement: Statement, case: Game) -> Judgement:
    """The claim is that Algorithm 1 has a bound, which it cannot have without a horizon."""
    hypotheses, p = case.hypotheses.build(), parameters_of("ldim-exponential", statement, case)
    require(p.lies > 0 < p.dimension, "l and d above 0, or a printed rate is 0 to a negative power")
    T = root(p, ldim=True)
    gamma, beta = tuned_rates(p.dimension, p.lies, T)
    potential = mb.LittlestoneExponentialPotential(hypotheses, lies=p.lies, beta=beta, gamma=gamma)
    try:
        mb.horizon(potential, p.budget)
    except mb.NoHorizon:
        require(not case.rounds, "a horizon before any round is played")
        facts: Any = {"T2*": T, "beta": beta, "gamma": gamma, "horizon": "none exists"}
        return Judgement(
            False, facts, given=given_of(case, potential) | _nearest(potential, p.budget)
        )
    return play(case, potential=potential).judged(statement, sizes(p))


def _nearest(potential: Any, k: int) -> dict[str, Any]:
    """The two sides of T₀'s inequality where their ratio, which has one peak, is greatest."""

    def ratio(T: int) -> Any:
        return mb.binomial_sum(T, k + 1) / phi(potential, (), T)

    T = 1 + least(lambda t: ratio(t + 2) < ratio(t + 1))
    sides = {
        f"B({T}, {k + 1})": mb.binomial_sum(T, k + 1),
        f"Φ_{{0,{T}}}(∅)": phi(potential, (), T),
    }
    return {"T at the peak": T, **sides}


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

RUNS = (*refinement.LITTLESTONE_RUNS, *refinement.BOUNDS)

CLAIMS = [
    stated(
        statements.T2_STAR,
        "Section 2.4",
        partial(at_most, "ldim-exponential"),
        PARAMETERS,
        code=(*refinement.ROOTS, *refinement.BOUNDS),
    ),
    stated(
        statements.T2_HORIZON,
        "implicit in Corollary 2.2",
        partial(at_most, "ldim-exponential"),
        PARAMETERS,
        code=(*refinement.HORIZONS, *refinement.ROOTS),
    ),
    stated(
        statements.COROLLARY_2_HORIZON,
        "implicit in Corollary 2.1",
        partial(at_most, "ldim-binomial"),
        PARAMETERS,
        code=(*refinement.HORIZONS, *refinement.BOUNDS),
    ),
    stated(
        statements.COROLLARY_2_BINOMIAL,
        "Corollary 2.1",
        partial(abstentions, "ldim-binomial"),
        [
            exhaustive_tables("ldim-binomial", (2, 2, 1), (2, 4, 1), (3, 4, 1)),
            adaptive(["ldim-binomial"], HARD, 60, min_lies=1),
        ],
        code=RUNS,
    ),
    stated(
        statements.COROLLARY_2_AS_PRINTED,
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
        code=(*refinement.HORIZONS, *refinement.ROOTS),
        witness=_singletons(Parameters(3, 1, dimension=2))[0],
        repair="corollary-2.exponential",
    ),
    stated(
        statements.COROLLARY_2_EXPONENTIAL,
        "Corollary 2.2, repaired",
        partial(abstentions, "ldim-exponential"),
        [
            exhaustive_tables("ldim-exponential", (2, 2, 0), (2, 2, 1), (2, 4, 1)),
            adaptive(["ldim-exponential"], HARD, 60, tuned=True, min_lies=1),
        ],
        code=(*RUNS, *refinement.ROOTS),
    ),
]
