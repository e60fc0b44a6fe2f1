"""Corollary 1 and the bound on T₁*."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import mistakebound as mb
from mistakebound import statements, vocabulary
from mistakebound.hypotheses.finite import Finite
from mistakebound.language.formulas import evaluated
from mistakebound.learners.named import PotentialName, named_potential, over_labellings, rates_of
from mistakebound.numbers.reals import Value
from mistakebound.spec import bounds
from mistakebound.spec.potentials import phi, root_equation
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import ExpertsCase, Game, Parameters
from mistakebound_properties.claim import (
    Judgement,
    Sample,
    Sweep,
    require,
    require_given,
    stated,
)
from mistakebound_properties.claims.runs import adaptive, exhaustive, play
from mistakebound_properties.claims.theorem_1 import EVERY_BINOMIAL_RUN


def sizes(p: Parameters) -> dict[Any, int]:
    return {bounds.N: p.size, bounds.d: p.dimension, bounds.k: p.budget, bounds.l: p.lies}


def root(p: Parameters, ldim: bool) -> Value:
    """T₂* or T₁*. With l = d = 0 it can be an integer, which no enclosure shows."""
    if ldim:
        value = mb.t2_star(dimension=p.dimension, budget=p.budget, lies=p.lies)
    else:
        value = mb.t1_star(size=p.size, budget=p.budget, lies=p.lies)
    nearest = math.floor(value + Fraction(1, 3))
    if p.lies == p.dimension == 0 and mb.binomial_sum(nearest, p.budget + 1) == p.size:
        return nearest if value < nearest + Fraction(1, 2**64) else value
    return value


def at_most(name: PotentialName, statement: Statement, case: Parameters) -> Judgement:
    """For a bound on this potential's horizon, or on the root for its kind of class."""
    ldim, values = over_labellings(name), dict[Any, Any](sizes(case))
    require(case.size == 1 if ldim else case.dimension == 0, "no N" if ldim else "no d")
    require_given(statement, values)
    relation, the_root = statement.shows[-1], statements.T2 if ldim else statements.T1
    if relation.has(the_root):
        values[the_root] = root(case, ldim)
    if relation.has(vocabulary.T0):
        hypotheses = mb.Singletons(case.dimension) if ldim else mb.Experts(case.size)
        potential = named_potential(name, hypotheses, case.budget, case.lies)
        try:
            values |= {
                vocabulary.T0: mb.horizon(potential, case.budget),
                statements.has_horizon: True,
            }
        except mb.NoHorizon as error:
            return Judgement(False, {"horizon": str(error)})
    key = {vocabulary.T0: "horizon", statements.T1: "T1*", statements.T2: "T2*"}[relation.lhs]
    facts = {key: values[relation.lhs], "bound": evaluated(relation.rhs, values)}
    given: dict[str, Any] = {"d": case.dimension} if ldim else {"N": case.size}
    given |= {"k": case.budget, "l": case.lies}
    if holds := statement.holds(values):
        return Judgement(holds, facts)
    if relation.has(vocabulary.T0):
        for T in range(max(values[vocabulary.T0], 1), values[vocabulary.T0] + 2):
            given[f"B({T}, {case.budget + 1})"] = mb.binomial_sum(T, case.budget + 1)
            given[f"Φ_{{0,{T}}}(∅)"] = phi(potential, (), T)
    else:
        T = math.floor(facts["bound"]) + 1
        sides = root_equation(case.size, case.budget, case.lies, case.dimension, Fraction(T))
        given |= {"T": T, "left side at T": sides[0], "right side at T": sides[1]}
    return Judgement(holds, facts, given=given)


def parameters_of(name: PotentialName, statement: Statement, case: Game) -> Parameters:
    hypotheses: Any = case.hypotheses.build()
    require(case.potential == name, f"the {name} potential")
    require(case.beta is None and case.gamma is None, "the corollary's own rates")
    if over_labellings(name):
        p = Parameters(case.budget, case.lies, dimension=hypotheses.dimension)
    else:
        require(isinstance(hypotheses, Finite), "a finite class")
        p = Parameters(case.budget, case.lies, size=hypotheses.size)
    require_given(statement, sizes(p))
    return p


def abstentions(name: PotentialName, statement: Statement, case: Game) -> Judgement:
    p = parameters_of(name, statement, case)
    judgement = play(case).judged(statement, sizes(p))
    if judgement.holds or not rates_of(name):
        return judgement
    ldim = over_labellings(name)
    return replace(judgement, given={**judgement.given, "T₂*" if ldim else "T₁*": root(p, ldim)})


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

RUNS = (*refinement.FINITE_RUNS, *refinement.BOUNDS)
TUNED_RUNS = (*RUNS, *refinement.ROOTS)

CLAIMS = [
    stated(
        statements.COROLLARY_1_HORIZON,
        "Corollary 1.1, if derived from Theorem 1",
        partial(at_most, "binomial"),
        PARAMETERS,
        code=(*refinement.HORIZONS, *refinement.BOUNDS),
        witness=Parameters(3, 3, size=2),
        repair="corollary-1.binomial",
    ),
    stated(
        statements.COROLLARY_1_BINOMIAL,
        "Corollary 1.1",
        partial(abstentions, "binomial"),
        [EVERY_BINOMIAL_RUN, adaptive(["binomial"], HARD, 60)],
        code=RUNS,
    ),
    stated(
        statements.T1_AS_PRINTED,
        "Section 2.4",
        partial(at_most, "exponential"),
        PARAMETERS,
        code=refinement.ROOTS,
        witness=Parameters(2, 2, size=1),
        repair="t1-star",
    ),
    stated(
        statements.T1_STAR,
        "Section 2.4, repaired",
        partial(at_most, "exponential"),
        PARAMETERS,
        code=(*refinement.ROOTS, *refinement.BOUNDS),
    ),
    stated(
        statements.T1_TIGHT,
        "not in the paper",
        partial(at_most, "exponential"),
        PARAMETERS,
        code=refinement.ROOTS,
    ),
    stated(
        statements.T1_HORIZON,
        "implicit in Corollary 1.2",
        partial(at_most, "exponential"),
        PARAMETERS,
        code=(*refinement.HORIZONS, *refinement.ROOTS),
    ),
    stated(
        statements.COROLLARY_1_AS_PRINTED,
        "Corollary 1.2",
        partial(abstentions, "exponential"),
        EXPONENTIAL_RUNS,
        code=TUNED_RUNS,
        witness=Game(
            hypotheses=ExpertsCase(2),
            potential="exponential",
            budget=3,
            lies=3,
            rounds=(("--", 1),) * 3 + (("++", 1),) * 10 + (("-+", 1),),
        ),
        repair="corollary-1.exponential",
    ),
    stated(
        statements.COROLLARY_1_WITH_E,
        "Corollary 1.2, with the factor e of the bound on T₁*",
        partial(abstentions, "exponential"),
        [exhaustive("exponential", (1, 6, 6), (1, 6, 6), (2, 6, 6))],
        code=TUNED_RUNS,
        witness=Game(
            hypotheses=ExpertsCase(1),
            potential="exponential",
            budget=6,
            lies=6,
            rounds=(("+", -1),) * 5 + (("+", 1),) * 9 + (("+", -1),) + (("+", 1),) * 11,
        ),
        repair="corollary-1.exponential",
    ),
    stated(
        statements.COROLLARY_1_EXPONENTIAL,
        "Corollary 1.2, repaired",
        partial(abstentions, "exponential"),
        EXPONENTIAL_RUNS,
        code=TUNED_RUNS,
    ),
]
