"""Every claim, in the groups and the order in which the ledger shows them."""

from mistakebound_properties.claim import Claim, Refinement
from mistakebound_properties.claims import (
    admissibility,
    classical,
    corollary_1,
    corollary_2,
    fol,
    fol_parts,
    heavier,
    multiclass,
    optimum,
    runtime,
    theorem_1,
)

GROUPS: dict[str, list[Claim]] = {
    "Admissible potentials": admissibility.CLAIMS,
    "Theorem 1": theorem_1.CLAIMS + heavier.CLAIMS,
    "Many labels": multiclass.CLAIMS,
    "Corollary 1: finite classes": corollary_1.CLAIMS,
    "Corollary 2: Littlestone classes": corollary_2.CLAIMS,
    "The optimum": optimum.CLAIMS,
    "The learners that Algorithm 1 generalises": classical.CLAIMS,
    "Focused Online Learning": [*fol.CLAIMS, runtime.RUNTIME],
    "FOL's parts and baselines": fol_parts.CLAIMS,
}

CLAIMS: dict[str, Claim] = {claim.id: claim for group in GROUPS.values() for claim in group}
REFINEMENTS: dict[str, Refinement] = {r.name: r for claim in CLAIMS.values() for r in claim.code}
