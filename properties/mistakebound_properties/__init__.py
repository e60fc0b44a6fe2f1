"""Adversaries and checks for learners and potentials. The strategies are in `strategies`."""

from mistakebound_properties.adversaries.any_learner import attack
from mistakebound_properties.adversaries.histograms import worst_case
from mistakebound_properties.adversaries.minimax import optimum
from mistakebound_properties.user_potential import NotAdmissible, assert_admissible

__all__ = ["NotAdmissible", "assert_admissible", "attack", "optimum", "worst_case"]
