"""Coq's evidence, added to the entries of the ledger."""

from collections.abc import Callable

from mistakebound_cli.ledger.verdicts import Entry, Evidence, entry
from mistakebound_proofs import Unproved
from mistakebound_proofs.coq import sources
from mistakebound_proofs.coq.certificate import certify
from mistakebound_properties.claim import Claim
from mistakebound_properties.claims import CLAIMS


def _evidence(claim: Claim, axioms: list[str]) -> Evidence:
    listed = ", ".join(axiom.rpartition(".")[2] for axiom in axioms) or "none"
    summary = f"by Coq's kernel, as {sources.name_of(claim.id)}, with the axioms {listed}"
    return Evidence("proved" if claim.true else "refuted", summary, trusted=axioms, prover="coq")


def with_coq(
    entries: list[Entry], jobs: int, progress: Callable[[int, int], object]
) -> list[Entry]:
    """The certificate stands or falls as a whole, for all the claims that have a statement."""
    names = {e.id: sources.name_of(e.id) for e in entries if sources.statement_of(e.id)}
    if not names:
        return entries
    try:
        axioms = certify(sources.development(), list(names.values()), jobs, progress)
        found = {id: _evidence(CLAIMS[id], axioms[name]) for id, name in names.items()}
    except Unproved as error:
        failure = Evidence("undecided", f"the certificate fails: {error}", prover="coq")
        found = dict.fromkeys(names, failure)
    return [
        entry(CLAIMS[e.id], [*e.evidence, found[e.id]]) if e.id in found else e for e in entries
    ]
