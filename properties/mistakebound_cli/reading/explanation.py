"""`explain` on a terminal."""

from dataclasses import asdict
from typing import Any

from mistakebound.printing.formulas import typeset
from mistakebound.printing.style import Style
from mistakebound_cli.ledger.counterexamples import counterexample
from mistakebound_cli.ledger.tasks import theorem_of
from mistakebound_cli.output import say
from mistakebound_cli.reading.background import background_of
from mistakebound_cli.reading.workings import say_workings, workings_of
from mistakebound_proofs.coq.sources import statement_of
from mistakebound_proofs.exposition.outline import Outline, Passage
from mistakebound_properties.errata import ERRATA
from mistakebound_properties.harness.kinds import Claim

PLAIN = Style()


class Explanation:
    def __init__(self, claim: Claim) -> None:
        self.claim, theorem = claim, theorem_of(claim)
        self.outline = Outline([theorem] if theorem else [], PLAIN)
        self.notation = self.outline.notation or [
            PLAIN.prose(b.text) + ("" if b.formula is None else f" {typeset(b.formula)}.")
            for b in background_of([claim.statement, claim.setting or ""])
        ]
        self.found = None if claim.true else counterexample(claim, claim.witness)
        self.workings = self.found and workings_of(claim, self.found)
        self.coq = statement_of(claim.id)

    def as_json(self) -> dict[str, Any]:
        definitions = [
            asdict(p) | {"name": f"{p.name} (definition)"} for p in self.outline.definitions
        ]
        return {
            "id": self.claim.id,
            "statement": self.claim.statement,
            "setting": self.claim.setting,
            "source": self.claim.source,
            "notation": self.notation,
            "lemmas": [*definitions, *self.outline.lemmas],
            "trusted": self.outline.trusted,
            "counterexample": self.found,
            "workings": self.workings,
            "coq": self.coq,
        }

    def say(self) -> None:
        claim, outline = self.claim, self.outline
        say(claim.id, bold=True)
        say(f"{claim.statement} [{claim.source}]", wrap=True)
        if claim.setting:
            _heading("The setting")
            say(claim.setting, 2, wrap=True)
        if self.notation:
            _heading("Notation")
        for sentence in self.notation:
            say(sentence, 2, wrap=True, hanging=2)
        if self.workings:
            erratum = ERRATA[claim.id]
            _heading("This is false")
            say(PLAIN.prose(f"{erratum.printed} {erratum.failure}\n"), 2, wrap=True)
            say_workings(self.workings)
            say(f"\nWhat holds instead: {claim.repair}", wrap=True)
        elif not (outline.lemmas or self.coq):
            way_on = f"`mistakebound verify {claim.id}` shows the evidence."
            say(f"\nThere is no proof for all sizes here. {way_on}", wrap=True)
        if self.coq:
            _heading("In Coq")
            say(self.coq, 2, wrap=True, hanging=6)
            say(
                "\nIts words are defined in mistakebound_proofs/coq/theories/Settings.",
                2,
                wrap=True,
            )
            say(f"To check its proof: mistakebound verify --coq {claim.id}", 2, wrap=True)
        for title, passages in (
            ("Definitions", outline.definitions),
            ("Lemmas", outline.lemmas),
            ("Taken on trust by z3's proof", outline.trusted),
        ):
            if passages:
                _heading(title)
            for passage in passages:
                _say_passage(passage)


def _heading(title: str) -> None:
    say()
    say(title, bold=True, underline=True)


def _say_passage(passage: Passage) -> None:
    say()
    say(passage.name, 2, wrap=True, bold=True)
    for line in filter(None, (passage.statement, passage.lead())):
        say(line, 4, wrap=True)
    for line in passage.shows:
        say(line, 8, wrap=True, hanging=4)
    if passage.uses:
        say(f"By {', '.join(passage.uses)}.", 4, wrap=True, dim=True)
