"""All that has to be right, besides z3 and `trusted`, for a proof to mean what it says."""

from mistakebound_proofs.kernel.definitions import always, named, summed
from mistakebound_proofs.kernel.lemmas import Fact, Lemma, Proof, lemma, trusted
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.terms import Integer, Natural, Term, constant, function

__all__ = [
    "Fact",
    "Integer",
    "Lemma",
    "Natural",
    "Proof",
    "Term",
    "Unproved",
    "always",
    "constant",
    "function",
    "lemma",
    "named",
    "summed",
    "trusted",
]
