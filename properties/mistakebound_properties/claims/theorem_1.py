"""Theorem 1, as printed and as repaired."""

from fractions import Fraction

from mistakebound import statements
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import ExpertsCase, Game
from mistakebound_properties.claim import Judgement, Sample, Sweep, stated
from mistakebound_properties.claims.runs import adaptive, exhaustive, play
from mistakebound_properties.strategies.abstention import POTENTIALS


def as_printed(statement: Statement, case: Game) -> Judgement:
    return play(case, "printed").judged(statement)


def repaired(statement: Statement, case: Game) -> Judgement:
    return play(case).judged(statement)


EVERY_BINOMIAL_RUN = exhaustive("binomial", (5, 2, 2), (10, 3, 2), (24, 5, 3))
HARD = ["unanimous wrong advice", "a repeated example", "all lies spent", "an abstention"]
CHECKS: list[Sweep | Sample] = [
    EVERY_BINOMIAL_RUN,
    exhaustive("exponential", (3, 2, 1), (4, 3, 1), (6, 4, 2), beta=Fraction(1, 8)),
    adaptive(["binomial"], [*HARD, "an exact tie", "all mistakes spent"], 120),
    adaptive(["exponential", "ldim-binomial", "ldim-exponential"], HARD, 60),
]

CLAIMS = [
    stated(
        statements.THEOREM_1_AS_PRINTED,
        "Theorem 1",
        as_printed,
        [exhaustive("binomial", (3, 2, 2), (4, 3, 2), (8, 3, 2), threshold="printed")],
        code=refinement.FINITE_RUNS,
        witness=Game(hypotheses=ExpertsCase(1), potential="binomial", rounds=(("+", 1),)),
        repair="theorem-1",
    ),
    stated(statements.THEOREM_1, "Theorem 1, repaired", repaired, CHECKS, code=refinement.ALL_RUNS),
    stated(
        statements.THEOREM_1_SHARP,
        "not in the paper",
        repaired,
        [*CHECKS[:2], adaptive(POTENTIALS, HARD, 60)],
        code=refinement.ALL_RUNS,
    ),
]
