"""The public code, compared with the specification at the sizes that people use.

A proof is about `mistakebound.spec`. A claim lists the groups below that it speaks of, and has no
verdict unless all of them agree. Code that is in neither paper is compared with its definition.
"""

from mistakebound_properties.refinement import (
    analysis,
    classes,
    fol,
    learners,
    many_labels,
    numbers,
    potentials,
    work,
)

NUMBERS = (numbers.binomial_sums, numbers.close_comparisons)
BOUNDS = (numbers.corollary_bounds,)
DIMENSIONS = (classes.finite_dimensions, classes.infinite_dimensions)
EXTENDED_DIMENSION = (classes.finite_dimensions, classes.extended_dimensions)

FINITE_POTENTIALS = (potentials.finite_potentials, *NUMBERS)
LITTLESTONE_POTENTIALS = (potentials.littlestone_potentials, *DIMENSIONS, *NUMBERS)
FINITE_HORIZONS = (potentials.finite_horizons, potentials.exponential_horizons)
HORIZONS = (*FINITE_HORIZONS, potentials.littlestone_horizons, *NUMBERS)
ROOTS = (potentials.roots, *NUMBERS)

FINITE_RUNS = (
    learners.algorithm_1,
    learners.long_runs,
    *FINITE_HORIZONS,
    *FINITE_POTENTIALS,
)
LITTLESTONE_RUNS = (
    learners.littlestone_runs,
    learners.algorithm_1,
    potentials.littlestone_horizons,
    *LITTLESTONE_POTENTIALS,
)
ALL_RUNS = (*FINITE_RUNS, *LITTLESTONE_RUNS)
HEAVIER = (learners.heavier_label,)
MULTICLASS = (many_labels.many_labels, *FINITE_HORIZONS, *FINITE_POTENTIALS)
WEIGHING_LEARNERS = (learners.weighing_learners,)

SAMPLER = (fol.sampler,)
FOL = (fol.fol_runs, *SAMPLER)
RISK = (numbers.theorem_sizes, analysis.failure_probabilities, numbers.close_comparisons)
PERCEPTRON = (fol.perceptrons, fol.cancelling_updates, fol.separators, numbers.close_comparisons)
RARE_CASES = (analysis.rare_cases,)
BASELINES = (analysis.baselines, work.enclosed_boosting)
WORK = (work.counted_work, numbers.theorem_sizes, *FOL)
