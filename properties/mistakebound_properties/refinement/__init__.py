"""Tests that the public code gives what the specification does, at the sizes that people use.

A proof is about `mistakebound.spec`. A claim names the groups below that it speaks of, and has no
verdict unless all their tests pass. Code that is in neither paper is compared with its definition.

To add one, write a test with `@refines`, as in `test_numbers.py`, and put its name in a group.

- It may take any arguments, and `parametrize`. Every case must be valid, as any exception fails it.
- Draw the case itself, and not a seed for it, so that a failure shrinks.
- Explicit examples run after the drawn cases, at standard and deep effort, and are not shrunk. They
  must reach the sizes in `reaches=`. Put some on both sides of each switch of method in the code.
- `Large(function, experts=10**5)` stands for the example that this call returns, where that is too
  slow to build on import.
- Draw integers above 99 with `magnitudes` or `bit_strings`. `st.integers` would mix in constants
  from whichever modules are imported, and a seed would no longer fix the cases.
"""

STATEMENTS = ("statement_formulas",)
"""`@claim` adds this to each claim with a formal statement, whose cases the evaluator judges."""

EXACT = ("close_comparisons", "given_numbers")
NUMBERS = ("binomial_sums", *EXACT)
BOUNDS = ("corollary_bounds",)
FINITE_DIMENSIONS = ("finite_dimensions",)
DIMENSIONS = (*FINITE_DIMENSIONS, "singletons", "affine_subspaces")
EXTENDED_DIMENSION = (*FINITE_DIMENSIONS, "extended_dimensions")

FINITE_POTENTIALS = ("finite_potentials", *NUMBERS)
LITTLESTONE_POTENTIALS = ("littlestone_potentials", *DIMENSIONS, *NUMBERS)
FINITE_HORIZONS = ("finite_horizons", "exponential_horizons")
HORIZONS = (*FINITE_HORIZONS, "littlestone_horizons", *NUMBERS)
ROOTS = ("roots", *NUMBERS)

FINITE_RUNS = ("algorithm_1", "long_runs", *FINITE_HORIZONS, *FINITE_POTENTIALS)
LITTLESTONE_RUNS = (
    *("littlestone_runs", "algorithm_1", "littlestone_horizons"),
    *LITTLESTONE_POTENTIALS,
)
ALL_RUNS = (*FINITE_RUNS, *LITTLESTONE_RUNS)
USERS_FORMULAS = ("typed_formulas", "built_formulas", *NUMBERS)
TERMS = ("term_potentials", "term_forms", "term_horizons", "term_conditions", *USERS_FORMULAS)
HEAVIER = ("heavier_label",)
MULTICLASS = ("many_labels", *FINITE_HORIZONS, *FINITE_POTENTIALS)
VOTES = ("slack_votes", "priced_vote", "votes_in_use", "power_sums")
WEIGHING_LEARNERS = ("weighing_learners",)

SAMPLER = ("sampler",)
FOL = ("fol_runs", *SAMPLER)
RISK = ("theorem_sizes", "failure_probabilities", *EXACT)
PERCEPTRON = ("perceptrons", "cancelling_updates", "separators", *EXACT)
RARE_CASES = ("rare_cases",)
VC_SIZES = ("vc_sample_sizes", *RARE_CASES)
BASELINES = ("baselines", "enclosed_boosting")
WORK = ("counted_work", "theorem_sizes", *FOL)
