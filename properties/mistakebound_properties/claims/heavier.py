"""What Algorithm 1 says when both labels are safe: +1 as printed, or else the heavier label."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

import mistakebound as mb
from mistakebound import statements
from mistakebound.learners.algorithm_1 import Preference
from mistakebound.numbers.reals import Value
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.adversaries.any_learner import (
    outcomes,
    position,
    reachable,
    telling_rounds,
)
from mistakebound_properties.cases import ExpertsCase, Game
from mistakebound_properties.claim import Judgement, Sweep, stated
from mistakebound_properties.claims.runs import SAID, Run, adaptive, finite_parameters, play
from mistakebound_properties.strategies.abstention import POTENTIALS, has_horizon


def is_minority(said: str, if_negative: Value, if_positive: Value) -> bool:
    return (said == "+" and if_positive < if_negative) or (
        said == "-" and if_negative < if_positive
    )


def _minority(run: Run) -> int:
    rounds: Any = run.rounds
    return sum(is_minority(r["prediction"], r["if -"], r["if +"]) for r in rounds)


def majority(statement: Statement, case: Game) -> Judgement:
    run = play(case)
    return Judgement(
        statement.holds({statements.minority: _minority(run)}),
        {"minority predictions": _minority(run), "mistakes": run.learner.mistakes},
        rounds=run.rounds,
        given=run.given | {"T₀": run.learner.horizon},
        states=run.before,
    )


def heavier(statement: Statement, case: Game) -> Judgement:
    run = play(case, prefer="heavier")
    judgement = run.judged(statement, {statements.minority: _minority(run)})
    rounds: Any = run.rounds
    safe = [r["prediction"] for r in rounds if max(r["if -"], r["if +"]) < r["threshold"]]
    return replace(
        judgement,
        facts={**judgement.facts, "minority predictions": _minority(run)},
        reached={**judgement.reached, "−1 where +1 is safe": "-" in safe},
    )


def _settings(size: int, budget: int, lies: int) -> Iterator[Game]:
    for p in finite_parameters(size, budget, lies):
        sizes: Any = {"hypotheses": ExpertsCase(p.size), "budget": p.budget, "lies": p.lies}
        exponential = Game(potential="exponential", beta=Fraction(1, 4), **sizes)
        yield from filter(has_horizon, [Game(potential="binomial", **sizes), exponential])


def _telling_runs(prefer: Preference, game: Game) -> Iterator[Game]:
    """A run for each count of mistakes and abstentions, and for each minority prediction."""
    start = mb.Algorithm1(game.build(), budget=game.budget, prefer=prefer)
    examples, scores = start.potential.hypotheses.domain, set()  # type: ignore[attr-defined]
    learner: Any
    for learner, run in reachable(start, partial(telling_rounds, examples=examples), position):
        if (score := (learner.mistakes, learner.abstentions)) not in scores:
            scores.add(score)
            yield game.with_rounds(run)
        for x in examples:
            if is_minority(SAID[learner.decide(x)], *learner.parts(x)):
                for label, _ in islice(outcomes(learner, x), 1):
                    yield game.with_rounds([*run, (x, label)])


def exhaustive(prefer: Preference) -> Sweep:
    scope = (
        "every sequence for the binomial potential and the exponential one with β = 1/4, "
        "N ≤ {0}, k ≤ {1}, l ≤ {2}"
    )
    return Sweep(
        scope, _settings, [(2, 2, 1), (3, 3, 1), (4, 4, 2)], partial(_telling_runs, prefer)
    )


HARD = ["−1 where +1 is safe", "an abstention", "all lies spent", "unanimous wrong advice"]
CLAIMS = [
    stated(
        statements.MAJORITY_AS_PRINTED,
        "Section 2.2's account of Algorithm 1",
        majority,
        [exhaustive("positive")],
        code=refinement.FINITE_RUNS,
        witness=Game(
            hypotheses=ExpertsCase(2),
            potential="binomial",
            budget=2,
            lies=1,
            rounds=(("--", 1), ("--", -1)),
        ),
        repair="theorem-1.heavier",
    ),
    stated(
        statements.THEOREM_1_HEAVIER,
        "not in the paper",
        heavier,
        [exhaustive("heavier"), adaptive(POTENTIALS, HARD, 80, prefer="heavier")],
        code=(*refinement.HEAVIER, *refinement.ALL_RUNS),
    ),
]
