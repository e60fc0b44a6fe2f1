"""Theorem 1, as printed and as repaired."""

from fractions import Fraction

from mistakebound_properties.cases import ExpertsCase, Game
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep
from mistakebound_properties.claims.runs import adaptive, exhaustive, play
from mistakebound_properties.strategies.abstention import POTENTIALS


def as_printed(case: Game) -> Judgement:
    run = play(case, "printed")
    return run.judged(run.learner.horizon)


def repaired(case: Game) -> Judgement:
    run = play(case)
    return run.judged(run.learner.horizon - run.learner.mistakes, also=run.under_ceiling)


def sharp(case: Game) -> Judgement:
    run = play(case)
    return run.judged(max(run.learner.horizon - case.budget, 0))


EVERY_BINOMIAL_RUN = exhaustive("binomial", (5, 2, 2), (10, 3, 2), (24, 5, 3))
HARD = ["unanimous wrong advice", "a repeated example", "all lies spent", "an abstention"]
CHECKS: list[Sweep | Sample] = [
    EVERY_BINOMIAL_RUN,
    exhaustive("exponential", (3, 2, 1), (4, 3, 1), (6, 4, 2), beta=Fraction(1, 8)),
    adaptive(["binomial"], [*HARD, "an exact tie", "all mistakes spent"], 120),
    adaptive(["exponential", "ldim-binomial", "ldim-exponential"], HARD, 60),
]

CLAIMS = [
    Claim(
        "theorem-1.as-printed",
        "With the printed threshold B(T₀−c, m−1), Algorithm 1 makes at most k mistakes and T₀ "
        "abstentions.",
        "Theorem 1",
        as_printed,
        [exhaustive("binomial", (3, 2, 2), (4, 3, 2), (8, 3, 2), threshold="printed")],
        witness=Game(hypotheses=ExpertsCase(1), potential="binomial", rounds=(("+", 1),)),
        repair="theorem-1",
    ),
    Claim(
        "theorem-1",
        "With the threshold B(T₀−c, m), an admissible potential stays below B(T₀+1−c, m+1). So "
        "there are at most k mistakes, and at most T₀ mistakes and abstentions together.",
        "Theorem 1, repaired",
        repaired,
        CHECKS,
    ),
    Claim(
        "theorem-1.sharp",
        "Over an admissible potential, Algorithm 1 abstains at most max(T₀ − k, 0) times.",
        "not in the paper",
        sharp,
        [*CHECKS[:2], adaptive(POTENTIALS, HARD, 60)],
    ),
]
