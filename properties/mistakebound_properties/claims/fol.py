"""The zero-max-loss theorem with explicit constants, and the steps of its proof."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Annotated, Any

from hypothesis import strategies as st
from msgspec import Meta

import mistakebound as mb
from mistakebound import statements
from mistakebound.language.formulas import evaluated
from mistakebound.learners.fol import Sampling
from mistakebound.numbers.reals import Ball, Real, ball
from mistakebound.spec import bounds, fol
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import Case
from mistakebound_properties.claim import (
    Judgement,
    Sample,
    Sweep,
    require,
    require_given,
    stated,
)
from mistakebound_properties.fol_cases import Data, Index, Scripted, Size, stubborn
from mistakebound_properties.strategies.fol import hostile_learners


class Instance(Case, frozen=True):
    learner: Scripted | Data
    delta: Fraction = Fraction(1, 10)


def zero_max_loss(sampling: Sampling, statement: Statement, case: Instance) -> Judgement:
    learner, C, delta = case.learner.build(), case.learner.mistake_bound, case.delta
    T = mb.theorem_rounds(size=learner.size, mistake_bound=C, delta=delta)
    k = mb.theorem_voters(size=learner.size, delta=delta)
    values = {
        bounds.n: learner.size,
        bounds.C: C,
        bounds.delta: delta,
        bounds.voters: k,
        statements.T: T,
    }
    require_given(statement, values)
    risk = mb.failure_probability(learner, rounds=T, voters=k, sampling=sampling, method="union")
    possible, holds = (statement.holds(values | {statements.failure: end}) for end in risk[:2])
    if possible != holds:
        raise mb.Undecided("the enclosure of the failure probability contains δ")
    if holds:
        side = {"failure at most": Fraction(math.ceil(risk.upper * 1000), 1000)}
    else:
        side = {"failure at least": Fraction(math.floor(risk.lower * 1000), 1000)}
    facts: dict[str, Any] = {"C": C, "T": T, "k": k, "delta": delta, **side}
    given: Any = {}
    if case.learner == stubborn(learner.size, C):
        given = {
            "n": learner.size,
            "learner": "wrong on example 0 alone, until it has been caught C times",
            "k": f"{k} voters",
        }
    return Judgement(holds, facts, given=given, reached={"C ≥ n": learner.size <= C})


def _stubborn(size: int, catches: int) -> Iterator[Instance]:
    for n, C in product((1, 2, 5, 20, 50), (1, 10, 100, 200)):
        if n <= size and catches >= C:
            yield Instance(stubborn(n, C))


def _perceptrons(reach: int) -> Iterator[Instance]:
    """Two points with the label +1: the first on an axis, the second anywhere off its line."""
    for a, b in product(range(-reach, reach + 1), range(1, reach + 1)):
        points = tuple(tuple(map(Fraction, p)) for p in ((1, 0), (a, b)))
        for rule in ("normalised", "plain"):
            yield Instance(Data(points, (1, 1), (Fraction(1), Fraction(reach + 1)), rule))


STUBBORN = Sweep(
    "certified failure probability of a learner that is wrong on one example until caught C times, "
    "n in 1, 2, 5, 20, 50 up to {0}, C in 1, 10, 100, 200 up to {1}, δ = 1/10",
    _stubborn,
    [(20, 100), (20, 100), (50, 200)],
)


class Mistakes(Case, frozen=True):
    """Blocks of (index, times). Any sequence of mistakes has a positive chance, so is a run."""

    size: Size
    blocks: Annotated[tuple[tuple[Index, Size], ...], Meta(max_length=8)]


def regret(statement: Statement, case: Mistakes) -> Judgement:
    n, indices = case.size, [i for i, times in case.blocks for _ in range(times)]
    require(all(i < n for i in indices), "indices below n")
    require(n * len(indices) <= 100_000, "n times the mistakes at most 100,000 here")

    def largest_estimate() -> Ball:
        q: Sequence[Ball] = list(map(ball, fol.uniform(n)))
        Z = [Ball(0)] * n
        for i in indices:
            Z[i] += fol.estimate(1, fol.probability(q[i], n))
            q = fol.reweigh(q, i, 1)
        largest = Ball(0)
        for entry in Z:
            largest = largest.max(entry)
        return largest

    Z, values = Real(largest_estimate), {bounds.n: n, bounds.M: len(indices)}
    bound = evaluated(statement.shows[0].rhs, values)
    return Judgement(
        statement.holds(values | {statements.Z_i: Z}),
        {"largest Z": Z, "bound": bound},
        reached={"within 20% of the bound": bool(indices) and 4 * bound < 5 * Z},
    )


@st.composite
def mistake_runs(draw: st.DrawFn) -> Mistakes:
    n = draw(st.sampled_from([1, 2, 3, 8, 12]))
    blocks = st.tuples(st.integers(0, n - 1), st.sampled_from([1, 2, 10, 100]))
    return Mistakes(n, tuple(draw(st.lists(blocks, max_size=4))))


def _short_runs(size: int, length: int) -> Iterator[Mistakes]:
    for n, M in product(range(1, size + 1), range(length + 1)):
        for indices in product(range(n), repeat=M):
            yield Mistakes(n, tuple((i, 1) for i in indices))


class OneRound(Case, frozen=True):
    """Each example's weight, before normalising, and whether the model is wrong on it."""

    examples: Annotated[tuple[tuple[Fraction, bool], ...], Meta(min_length=1, max_length=1_000)]

    def distributions(self) -> Iterator[tuple[Fraction, Fraction, int]]:
        """q_i, p_i and the loss."""
        require(all(weight > 0 for weight, _ in self.examples), "positive weights")
        whole = sum(weight for weight, _ in self.examples)
        for weight, wrong in self.examples:
            yield (
                weight / whole,
                fol.probability(weight / whole, len(self.examples)),
                int(wrong),
            )

    def reached(self) -> dict[str, bool]:
        return {
            "a loss where q < 10⁻⁶": any(q * 10**6 < 1 and x for q, _, x in self.distributions())
        }


def one_round(statement: Statement, case: OneRound) -> Judgement:
    """For each example in turn as the i of the statement."""
    rows = [(q, p, loss, fol.estimate(loss, p)) for q, p, loss in case.distributions()]
    mass, mean = sum(p for _, p, _, _ in rows), sum(p * q * z**2 for q, p, _, z in rows)
    shared = {bounds.n: len(rows), statements.p_total: mass, statements.mean_square: mean}
    each = (
        {
            statements.p_i: p,
            statements.loss_i: loss,
            statements.mean_z_i: p * z,
            statements.square: q * z**2,
        }
        for q, p, loss, z in rows
    )
    holds = all(statement.holds(shared | values) for values in each)
    return Judgement(holds, {"mass": mass, "mean": mean, "n": len(rows)}, reached=case.reached())


_WEIGHTS = st.builds(lambda a, e: a * Fraction(2) ** e, st.integers(1, 9), st.integers(-80, 80))
_ROUNDS = st.lists(st.tuples(_WEIGHTS, st.booleans()), min_size=1, max_size=12).map(tuple)
ONE_ROUND = [
    Sample("rational distributions", _ROUNDS.map(OneRound), ["a loss where q < 10⁻⁶"], 100)
]

SOURCE = "the slides' proof sketch"
THEOREM = (*refinement.FOL, *refinement.RISK)
CLAIMS = [
    stated(statements.UNBIASED, SOURCE, one_round, ONE_ROUND, code=refinement.FOL),
    stated(statements.VARIANCE, SOURCE, one_round, ONE_ROUND, code=refinement.FOL),
    stated(
        statements.REGRET,
        SOURCE,
        regret,
        [
            Sweep("every run with n ≤ {0} and M ≤ {1}", _short_runs, [(3, 3), (3, 5), (4, 8)]),
            Sample("runs of up to 400 mistakes", mistake_runs(), ["within 20% of the bound"], 80),
        ],
        code=refinement.FOL,
    ),
    stated(
        statements.ZERO_MAX_LOSS_UNIFORM,
        "a control, which the slides do not claim",
        partial(zero_max_loss, "uniform"),
        [STUBBORN],
        code=THEOREM,
        witness=Instance(stubborn(20, 100)),
        repair="fol.zero-max-loss",
    ),
    stated(
        statements.ZERO_MAX_LOSS,
        "the slides' theorem, with constants",
        partial(zero_max_loss, "focused"),
        [
            STUBBORN,
            Sweep(
                "the same for both perceptrons on (1, 0) and (a, b), with |a| ≤ {0}, 0 < b ≤ {0}",
                _perceptrons,
                [(1,), (2,), (4,)],
            ),
            Sample(
                "the same for hostile learners",
                st.builds(
                    Instance,
                    hostile_learners(max_size=5, max_mistakes=5),
                    st.sampled_from([Fraction(1, 2), Fraction(1, 10), Fraction(1, 1000)]),
                ),
                ["C ≥ n"],
                40,
            ),
        ],
        code=THEOREM,
    ),
]
