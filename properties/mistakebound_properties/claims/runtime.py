"""The slides' running time: Õ(n + C) evaluations for FOL, against n·C for both naive methods."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from hypothesis import strategies as st

import mistakebound as mb
from mistakebound import statements
from mistakebound.language.formulas import evaluated
from mistakebound.spec import bounds
from mistakebound.statements import Statement
from mistakebound_properties import refinement, work
from mistakebound_properties.claim import Judgement, Sample, Sweep, require_given, stated
from mistakebound_properties.claims.fol import Instance
from mistakebound_properties.fol_cases import Scripted
from mistakebound_properties.strategies.fol import hostile_learners


def runtime(statement: Statement, case: Instance) -> Judgement:
    learner, C = case.learner.build(), case.learner.mistake_bound
    n = learner.size
    stubborn = C >= 10 and case.learner == work.last_is_stubborn(n, C)
    values: dict[Any, Any] = {bounds.n: n, bounds.C: C, bounds.delta: case.delta}
    require_given(statement, values)
    T = mb.theorem_rounds(size=n, mistake_bound=C, delta=case.delta)
    counted = work.fol_work(learner, T)
    values |= {
        statements.work: counted.evaluations + counted.tree_steps,
        statements.stubborn: stubborn,
        statements.worst_work: work.worst_example_work(learner),
        statements.early: work.chance_uniform_is_done(n, C, n * C // 2) if stubborn else 1,
    }
    facts = {
        "T": T,
        "evaluations": counted.evaluations,
        "tree steps": counted.tree_steps,
        "work allowed": evaluated(statements.WORK, values),
        "feeding the worst example": values[statements.worst_work],
    }
    reached = {"C ≥ n": n <= C, "a rebuilt tree": counted.trees > 1}
    return Judgement(statement.holds(values), facts, reached=reached)


def _stubborn(most: int) -> Iterator[Instance]:
    for n, C in product((2, 3, 10, 33, 100, 513, 1000), (10, 100, 1000)):
        if max(n, C) <= most:
            yield Instance(work.last_is_stubborn(n, C))


def _scripts(size: int, stages: int) -> Iterator[Instance]:
    """Every learner that is wrong on a set of its own at each stage."""
    for n, C in product(range(2, size + 1), range(stages + 1)):
        sets = [tuple(i for i in range(n) if mask >> i & 1) for mask in range(1, 1 << n)]
        yield from (Instance(Scripted(n, script)) for script in product(sets, repeat=C))


RUNTIME = stated(
    statements.RUNTIME,
    "the slides' running times, with constants",
    runtime,
    [
        Sweep(
            "the stubborn learner with n in 2, 3, 10, 33, 100, 513, 1000 and C in 10, 100, 1000, "
            "both up to {0}, δ = 1/10, on the tape of seed 0",
            _stubborn,
            [(33,), (513,), (1000,)],
        ),
        Sweep(
            "every scripted learner with n ≤ {0} and C ≤ {1}, on that tape",
            _scripts,
            [(2, 2), (3, 2), (3, 4)],
        ),
        Sample(
            "hostile learners",
            st.builds(
                Instance,
                hostile_learners(max_size=6, max_mistakes=60),
                st.sampled_from([Fraction(9, 10), Fraction(1, 10), Fraction(1, 1000)]),
            ),
            ["C ≥ n", "a rebuilt tree"],
            40,
        ),
    ],
    code=refinement.WORK,
)
