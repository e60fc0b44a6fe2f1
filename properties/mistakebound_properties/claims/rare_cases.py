"""The slides' sample complexity for typical and rare cases, in its form for a finite class."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Annotated

from hypothesis import strategies as st
from msgspec import Meta

import mistakebound as mb
from mistakebound import statements
from mistakebound.spec import bounds
from mistakebound.statements import Statement
from mistakebound_properties import refinement
from mistakebound_properties.cases import Case, TableCase
from mistakebound_properties.claim import Judgement, Sample, Sweep, require, stated
from mistakebound_properties.claims.runs import every_table
from mistakebound_properties.strategies.abstention import table_cases

Weight = Annotated[int, Meta(ge=0, le=2**53 - 1)]


class Mixture(Case, frozen=True):
    """Hypothesis 0 is the target. The two distributions are given as weights."""

    hypotheses: TableCase
    typical: tuple[Weight, ...]
    rare: tuple[Weight, ...]
    epsilon: Fraction
    delta: Fraction


def sample_complexity(statement: Statement, case: Mixture) -> Judgement:
    require(any(case.typical) and any(case.rare), "distributions with some mass")
    typical, rare = ([Fraction(w, sum(d)) for w in d] for d in (case.typical, case.rare))
    problem = mb.TypicalAndRare(
        case.hypotheses.build(), target=0, typical=typical, rare=rare, epsilon=case.epsilon
    )
    sizes = problem.sample_sizes(case.delta)
    failure = problem.failure_probability(*sizes)
    values = {
        bounds.N: len(problem.errors),
        bounds.H1: len(problem.good_on_typical),
        bounds.epsilon: case.epsilon,
        bounds.delta: case.delta,
        bounds.gap: problem.c,
        statements.from_typical: sizes[0],
        statements.from_rare: sizes[1],
        statements.misled: failure,
    }
    return Judgement(
        statement.holds(values),
        {"c": problem.c, "from D1": sizes[0], "from D2": sizes[1], "failure": failure},
        reached={
            "a rare case that D₁ misses": problem.failure_probability(sizes[0], 0) > case.delta
        },
    )


@st.composite
def mixtures(draw: st.DrawFn) -> Mixture:
    table = draw(table_cases(12, 6))
    weights = st.tuples(*[st.sampled_from([1, 0, 3, 40])] * (len(table.rows[0]) - 1))
    small = st.sampled_from([Fraction(1, 4), Fraction(1, 10), Fraction(1, 30)])
    return Mixture(table, (40, *draw(weights)), (*draw(weights), 3), draw(small), draw(small))


def _every_mixture(points: int, whole: int) -> Iterator[Mixture]:
    """Only where a hypothesis differs from the target matters, so the target says − everywhere."""
    weights = [w for w in product(range(whole + 1), repeat=points) if sum(w) == whole]
    tables = (t for t in every_table(points, 2**points) if "+" not in t.rows[0])
    for table, typical, rare in product(tables, weights, weights):
        yield Mixture(table, typical, rare, Fraction(1, 4), Fraction(1, 10))


SAMPLE_COMPLEXITY = stated(
    statements.SAMPLE_COMPLEXITY,
    "the slides' refined analysis, for a finite class",
    sample_complexity,
    [
        Sweep(
            "every class on {0} points, and all masses in multiples of 1/{1}, at ε = 1/4, δ = 1/10",
            _every_mixture,
            [(2, 2), (2, 4), (3, 4)],
        ),
        Sample("exact failure probabilities", mixtures(), ["a rare case that D₁ misses"], 200),
    ],
    code=refinement.RARE_CASES,
)
