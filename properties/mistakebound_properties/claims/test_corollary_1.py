"""Corollary 1 and the bound on T₁*, for a class of N hypotheses."""

from collections.abc import Iterator
from itertools import product

from hypothesis import given

from mistakebound import statements
from mistakebound_properties.cases.abstention import ExpertsCase, Game, Parameters
from mistakebound_properties.claims.corollaries import assert_bound, assert_guarantee
from mistakebound_properties.claims.runs import every_binomial_run, every_worst_run
from mistakebound_properties.harness.declarations import claim
from mistakebound_properties.harness.kinds import Sweep
from mistakebound_properties.refinement import BOUNDS, FINITE_RUNS, HORIZONS, ROOTS
from mistakebound_properties.strategies.abstention import setups
from mistakebound_properties.strategies.games import games

HARD = ["an abstention", "all lies spent"]
TUNED_RUNS = FINITE_RUNS + BOUNDS + ROOTS


def parameters(budget: int) -> Iterator[Parameters]:
    grid = product(range(budget + 1), range(budget + 1), (1, 2, 3, 10, 1000, 10**15))
    return (Parameters(k, l, size=N) for k, l, N in grid if l <= k)


every_setting = Sweep(
    "l ≤ k ≤ {0} and N in 1, 2, 3, 10, 10³, 10¹⁵", parameters, [(3,), (7,), (20,)]
)
every_exponential_run = every_worst_run("exponential", (2, 3, 3), (3, 3, 3), (4, 4, 3))


@claim(
    statements.COROLLARY_1_HORIZON,
    source="Corollary 1.1, if derived from Theorem 1",
    code=HORIZONS + BOUNDS,
    counterexample=Parameters(budget=3, lies=3, size=2),
    repair="corollary-1.binomial",
)
@every_setting
def test_corollary_1_binomial_horizon(case: Parameters) -> None:
    """The binomial potential's horizon is within the corollary's bound."""
    assert_bound(statements.COROLLARY_1_HORIZON, "binomial", case)


@claim(
    statements.COROLLARY_1_BINOMIAL, source="Corollary 1.1", code=FINITE_RUNS + BOUNDS, hard=HARD
)
@every_binomial_run
@given(games(setups(["binomial"])))
def test_corollary_1_binomial(case: Game) -> None:
    """Its abstentions are within that bound all the same."""
    assert_guarantee(statements.COROLLARY_1_BINOMIAL, "binomial", case)


@claim(
    statements.T1_AS_PRINTED,
    source="Section 2.4",
    code=ROOTS,
    counterexample=Parameters(budget=2, lies=2, size=1),
    repair="t1-star",
)
@every_setting
def test_t1_star_as_printed(case: Parameters) -> None:
    """T₁* is at most e times the corollary's bound."""
    assert_bound(statements.T1_AS_PRINTED, "exponential", case)


@claim(statements.T1_STAR, source="Section 2.4, repaired", code=ROOTS + BOUNDS)
@every_setting
def test_t1_star(case: Parameters) -> None:
    """T₁* is within the bound whose factor grows with k."""
    assert_bound(statements.T1_STAR, "exponential", case)


@claim(statements.T1_TIGHT, source="not in the paper", code=ROOTS)
@every_setting
def test_t1_star_tight(case: Parameters) -> None:
    """T₁* is also within a bound that is closer for large N."""
    assert_bound(statements.T1_TIGHT, "exponential", case)


@claim(statements.T1_HORIZON, source="implicit in Corollary 1.2", code=HORIZONS + ROOTS)
@every_setting
def test_t1_star_horizon(case: Parameters) -> None:
    """With the corollary's rate a horizon exists, and is at most T₁*."""
    assert_bound(statements.T1_HORIZON, "exponential", case)


@claim(
    statements.COROLLARY_1_AS_PRINTED,
    source="Corollary 1.2",
    code=TUNED_RUNS,
    counterexample=Game(
        hypotheses=ExpertsCase(2),
        potential="exponential",
        budget=3,
        lies=3,
        rounds=(("--", 1),) * 3 + (("++", 1),) * 10 + (("-+", 1),),
    ),
    repair="corollary-1.exponential",
)
@every_exponential_run
def test_corollary_1_exponential_as_printed(case: Game) -> None:
    """The exponential potential meets the binomial one's bound."""
    assert_guarantee(statements.COROLLARY_1_AS_PRINTED, "exponential", case)


@claim(
    statements.COROLLARY_1_WITH_E,
    source="Corollary 1.2, with the factor e of the bound on T₁*",
    code=TUNED_RUNS,
    counterexample=Game(
        hypotheses=ExpertsCase(1),
        potential="exponential",
        budget=6,
        lies=6,
        rounds=(("+", -1),) * 5 + (("+", 1),) * 9 + (("+", -1),) + (("+", 1),) * 11,
    ),
    repair="corollary-1.exponential",
)
@every_worst_run("exponential", (1, 6, 6), (1, 6, 6), (2, 6, 6))
def test_corollary_1_exponential_with_e(case: Game) -> None:
    """It meets e times that bound."""
    assert_guarantee(statements.COROLLARY_1_WITH_E, "exponential", case)


@claim(
    statements.COROLLARY_1_EXPONENTIAL, source="Corollary 1.2, repaired", code=TUNED_RUNS, hard=HARD
)
@every_exponential_run
@given(games(setups(["exponential"], tuned=True)))
def test_corollary_1_exponential(case: Game) -> None:
    """It meets the repaired bound on T₁*."""
    assert_guarantee(statements.COROLLARY_1_EXPONENTIAL, "exponential", case)
