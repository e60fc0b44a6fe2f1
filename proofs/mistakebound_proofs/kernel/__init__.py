"""All that has to be right, besides z3 and `trusted`, for a proof to mean what it says."""

from mistakebound_proofs.kernel.definitions import always, named, summed
from mistakebound_proofs.kernel.lemmas import Fact, Lemma, Proof, lemma, trusted
from mistakebound_proofs.kernel.reader import Items
from mistakebound_proofs.kernel.solver import Unproved
from mistakebound_proofs.kernel.terms import Integer, Natural, Term, constant, function
from mistakebound_proofs.kernel.theorems import Theorem, proves, translated

__all__ = [
    "Fact",
    "Integer",
    "Items",
    "Lemma",
    "Natural",
    "Proof",
    "Term",
    "Theorem",
    "Unproved",
    "always",
    "constant",
    "function",
    "lemma",
    "named",
    "proves",
    "summed",
    "translated",
    "trusted",
]
