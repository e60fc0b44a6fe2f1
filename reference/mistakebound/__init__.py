"""Exact references for Zhang and Chaudhuri's learner with abstentions and for Focused Online
Learning. The names below are the public API.
"""

from mistakebound.abstention.algorithm import Algorithm1
from mistakebound.abstention.bounds import (
    corollary_1_bound,
    corollary_1_repaired_bound,
    corollary_2_bound,
    exactly,
)
from mistakebound.abstention.classes import Experts, FiniteClass
from mistakebound.abstention.classical import (
    BinomialWeights,
    Halving,
    KwikEnumeration,
    StandardOptimal,
    WeightedMajority,
)
from mistakebound.abstention.finite_potentials import BinomialPotential, ExponentialPotential
from mistakebound.abstention.horizon import horizon
from mistakebound.abstention.infinite import AffineSubspaces, Singletons, rational_thresholds
from mistakebound.abstention.learner import Learner, Prediction
from mistakebound.abstention.littlestone import LittlestoneClass, shattered_tree
from mistakebound.abstention.littlestone_potentials import (
    LittlestoneBinomialPotential,
    LittlestoneExponentialPotential,
)
from mistakebound.abstention.optimal import SoaDk, extended_dimension
from mistakebound.abstention.potential import Potential
from mistakebound.abstention.roots import t1_star, t2_star
from mistakebound.errors import (
    AssumptionViolated,
    InvalidInput,
    LimitExceeded,
    MistakeboundError,
    NoHorizon,
    NotSeparable,
    Undecided,
)
from mistakebound.exact import binomial_sum
from mistakebound.fol.algorithm import run_fol
from mistakebound.fol.baselines import adaboost, feed_worst
from mistakebound.fol.learners import HalvingLearner, OnlineLearner, majority
from mistakebound.fol.perceptron import Perceptron
from mistakebound.fol.randomness import seeded_tape
from mistakebound.fol.rare_cases import TypicalAndRare
from mistakebound.fol.risk import failure_probability
from mistakebound.fol.sampler import Sampler
from mistakebound.fol.separator import find_separator, mistake_bound
from mistakebound.fol.theorem import theorem_rounds, theorem_voters
from mistakebound.reals import Real

__all__ = [
    "AffineSubspaces",
    "Algorithm1",
    "AssumptionViolated",
    "BinomialPotential",
    "BinomialWeights",
    "Experts",
    "ExponentialPotential",
    "FiniteClass",
    "Halving",
    "HalvingLearner",
    "InvalidInput",
    "KwikEnumeration",
    "Learner",
    "LimitExceeded",
    "LittlestoneBinomialPotential",
    "LittlestoneClass",
    "LittlestoneExponentialPotential",
    "MistakeboundError",
    "NoHorizon",
    "NotSeparable",
    "OnlineLearner",
    "Perceptron",
    "Potential",
    "Prediction",
    "Real",
    "Sampler",
    "Singletons",
    "SoaDk",
    "StandardOptimal",
    "TypicalAndRare",
    "Undecided",
    "WeightedMajority",
    "adaboost",
    "binomial_sum",
    "corollary_1_bound",
    "corollary_1_repaired_bound",
    "corollary_2_bound",
    "exactly",
    "extended_dimension",
    "failure_probability",
    "feed_worst",
    "find_separator",
    "horizon",
    "majority",
    "mistake_bound",
    "rational_thresholds",
    "run_fol",
    "seeded_tape",
    "shattered_tree",
    "t1_star",
    "t2_star",
    "theorem_rounds",
    "theorem_voters",
]
