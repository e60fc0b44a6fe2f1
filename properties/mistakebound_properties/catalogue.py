"""Every claim and refinement, found in the test files. Claims keep the order of their files."""

import importlib
import pkgutil
from typing import TypeVar

from mistakebound_properties import refinement
from mistakebound_properties.harness.kinds import Claim, Refinement

Kind = TypeVar("Kind", Claim, Refinement)

SECTIONS = {
    "test_admissibility": "Admissible potentials",
    "test_finite_class": "Finite classes",
    "test_terms": "Your own potential",
    "test_theorem_1": "Theorem 1",
    "test_special_cases": "The classical learners as special cases",
    "test_multiclass": "Many labels",
    "test_votes": "Votes that need no l",
    "test_corollary_1": "Corollary 1: finite classes",
    "test_corollary_2": "Corollary 2: Littlestone classes",
    "test_optimum": "The optimum",
    "test_classical": "The learners that Algorithm 1 generalises",
    "test_fol": "Focused Online Learning",
    "test_fol_parts": "FOL's parts and baselines",
}
"""Each file in `claims`, and its heading in the ledger."""


def _declared(module: str, kind: type[Kind]) -> list[Kind]:
    names = vars(importlib.import_module(f"mistakebound_properties.{module}"))
    found = (vars(test).get("declared") for name, test in names.items() if name[:5] == "test_")
    return [test for test in found if isinstance(test, kind)]


GROUPS = {title: _declared(f"claims.{file}", Claim) for file, title in SECTIONS.items()}
CLAIMS = {claim.id: claim for group in GROUPS.values() for claim in group}
REFINEMENTS = {
    test.name: test
    for file in pkgutil.iter_modules(refinement.__path__)
    for test in _declared(f"refinement.{file.name}", Refinement)
}
