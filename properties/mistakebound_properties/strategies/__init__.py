"""Hypothesis strategies whose values are valid by construction, and hostile.

A simpler choice gives another valid value, so they shrink well.
"""

from mistakebound_properties.strategies.abstention import (
    algorithms,
    finite_classes,
    infinite_classes,
    potentials,
    rates,
)
from mistakebound_properties.strategies.fol import boundary_tapes, hostile_learners, separable_data
from mistakebound_properties.strategies.sequences import learner_machine, sequences

__all__ = [
    "algorithms",
    "boundary_tapes",
    "finite_classes",
    "hostile_learners",
    "infinite_classes",
    "learner_machine",
    "potentials",
    "rates",
    "separable_data",
    "sequences",
]
