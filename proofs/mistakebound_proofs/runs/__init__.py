"""Real runs of the public learners, as meanings for the symbols in the theorems' hypotheses."""

from mistakebound_proofs.runs.abstention import algorithm_1, heavier, multiclass, realisable
from mistakebound_proofs.runs.fol import focused, mixture, perceptrons
from mistakebound_proofs.runs.notation import NOTATION

__all__ = [
    "NOTATION",
    "algorithm_1",
    "focused",
    "heavier",
    "mixture",
    "multiclass",
    "perceptrons",
    "realisable",
]
