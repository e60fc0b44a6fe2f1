"""Proofs for all sizes. `THEOREMS` gives the last lemma of each claim's proof, by its id."""

from mistakebound_proofs.kernel import Lemma, Unproved
from mistakebound_proofs.theorems import (
    corollaries,
    perceptron,
    potentials,
    regret,
    roots,
    theorem_1,
)
from mistakebound_proofs.theorems.zero_max_loss import zero_max_loss

THEOREMS: dict[str, Lemma] = {
    "admissible.binomial": potentials.BINOMIAL.conditions,
    "admissible.exponential": potentials.EXPONENTIAL.conditions,
    "admissible.ldim-binomial": potentials.LDIM_BINOMIAL.conditions,
    "admissible.ldim-exponential": potentials.LDIM_EXPONENTIAL.conditions,
    "theorem-1": theorem_1.theorem_1,
    "theorem-1.sharp": theorem_1.theorem_1_sharp,
    "corollary-1.binomial": corollaries.corollary_1_binomial,
    "t1-star": roots.t1_star,
    "t1-star.tight": roots.t1_star_tight,
    "t1-star.horizon": corollaries.exponential_horizon,
    "corollary-1.exponential": corollaries.corollary_1_exponential,
    "t2-star": roots.t2_star,
    "t2-star.horizon": corollaries.ldim_exponential_horizon,
    "corollary-2.binomial.horizon": corollaries.ldim_binomial_horizon,
    "corollary-2.binomial": corollaries.corollary_2_binomial,
    "corollary-2.exponential": corollaries.corollary_2_exponential,
    "fol.unbiased": regret.unbiased,
    "fol.variance": regret.variance,
    "fol.regret": regret.regret,
    "fol.zero-max-loss": zero_max_loss,
    "perceptron": perceptron.perceptron,
}

__all__ = ["THEOREMS", "Unproved"]
