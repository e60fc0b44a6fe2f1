"""The errata and the ledger as one Markdown document. Every verdict in it is one just computed."""

import datetime
import importlib.metadata
import re
from collections.abc import Iterable, Iterator, Sequence

from mistakebound_cli.ledger.tasks import theorem_of
from mistakebound_cli.ledger.verdicts import Entry, totals
from mistakebound_cli.output import counted
from mistakebound_cli.reading.background import background_of
from mistakebound_cli.reading.latex import LATEX
from mistakebound_cli.reading.workings import Workings, equated, workings_of
from mistakebound_proofs.coq.sources import statement_of
from mistakebound_proofs.exposition.outline import Outline, Passage
from mistakebound_properties.catalogue import CLAIMS, GROUPS
from mistakebound_properties.errata import ERRATA, SMALLER_POINTS, Origin

TITLE = "Errata and checked claims for two results in online learning"

INTRODUCTION = """\
This report is about Zhang and Chaudhuri, *A Potential-based Framework for Online Learning with \
Mistakes and Abstentions* (2016), and the ICML 2016 slides of Shalev-Shwartz and Wexler, \
*Minimizing the Maximal Loss: Why and How?* It says nothing of the latter's full paper. Version \
{version} of `mistakebound` computed it on {date}, at {effort} effort. No floating-point number \
decided any verdict. A value after ≈ is rounded for display."""

SECTIONS: dict[Origin, str] = {
    "printed": "Errata",
    "reading": "Readings that fail",
    "control": "Our own controls",
}

VERDICTS = """\
A claim is *refuted* by a counterexample that was computed again for this report. It is *proved* \
if the solver z3 or Coq confirmed every step of an argument for all sizes, *checked* if it holds \
in every case within the limits given, and *tested* if generated cases did not refute it. It is \
*undecided* if a check could not finish, or the code departed from the specification."""

TRUST = """\
The lemmas above rest on z3, on a small kernel that gives it each step, and on the textbook facts \
below, which z3 is not asked to prove. They are about a specification of both papers in Python. A \
reader has to confirm that the definitions above say what the papers mean. The lemmas assume that \
the roots $T_{1}^{\\ast}$ and $T_{2}^{\\ast}$ exist, and that FOL's draws are independent and \
uniform."""

COQ = """\
These goals are generated from the statements above. Each has a theorem in Coq, which uses neither \
z3 nor the facts that z3 trusts. `given x, H shows C for_instance I` says that H implies C for \
every x, and that some x meets both H and I. The words of each setting are defined in \
`mistakebound_proofs/coq/theories/Settings/`."""

NOT_CHECKED = "**This report has not checked those theorems.** `report --coq` does."

words, prose = LATEX.words, LATEX.prose


def _table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _statement(id: str) -> str:
    formal = CLAIMS[id].formal
    return formal.written(LATEX) if formal else words(CLAIMS[id].statement)


def _values(values: dict[str, str]) -> str:
    """A quantity with a symbol is typeset."""

    def one(key: str, value: str) -> str:
        text = equated(key, value)
        symbolic = not re.search("[A-Za-z]{2}|:", text)
        return prose(f"${text}$") if symbolic else words(text)

    return ", ".join(one(*pair) for pair in values.items()) + "."


def _counterexample(workings: Workings) -> Iterator[str]:
    yield f"Setting: {_values(workings.given)}"
    if workings.rounds:
        rows = [{"round": str(number), **row} for number, row in enumerate(workings.rounds, 1)]
        cells = [list(rows[0]), *(list(row.values()) for row in rows)]
        yield _table([[words(cell.replace("-", "−")) for cell in row] for row in cells])
        if "threshold" in rows[0]:
            yield (
                "The columns *c*, *m* and *errors* are the state before the round. The example is "
                "each expert's advice, and *if −* and *if +* are the parts of the potential."
            )
    yield f"Result: {_values(workings.results)}"


class Report:
    def __init__(self, entries: Sequence[Entry], effort: str) -> None:
        self.entries, self.effort = {entry.id: entry for entry in entries}, effort
        proved = [entry.id for entry in entries if entry.verdict == "proved"]
        self.theorems = {id: theorem for id in proved if (theorem := theorem_of(CLAIMS[id]))}
        self.outline = Outline(self.theorems.values(), LATEX)
        self.numbers = {lemma.name: i for i, lemma in enumerate(self.outline.lemmas, 1)}

    def markdown(self) -> str:
        sections = (
            self._opening,
            self._settings,
            self._errata,
            self._ledger,
            self._proofs,
            self._coq,
        )
        return "\n\n".join(block for section in sections for block in section() if block) + "\n"

    def _false(self, origin: Origin) -> list[Entry]:
        return [
            self.entries[id] for id in ERRATA if id in self.entries and ERRATA[id].origin == origin
        ]

    def _opening(self) -> Iterator[str]:
        yield f"# {TITLE}"
        version, date = importlib.metadata.version("mistakebound"), datetime.date.today()
        yield INTRODUCTION.format(version=version, date=date, effort=self.effort)
        *refuted, verdicts = totals(list(self.entries.values()))
        verdicts = verdicts.removesuffix(" All as expected.")
        yield words(" ".join([f"Of {counted(len(self.entries), 'claim')}: {verdicts}", *refuted]))
        if failing := [entry for entry in self._false("printed") if entry.as_expected]:
            yield "The printed statements that fail:"
            yield _list(words(ERRATA[entry.id].title + ".") for entry in failing)
        false = (entry for entry in self.entries.values() if entry.repair)
        if background := background_of(f"{entry.statement} {entry.setting}" for entry in false):
            yield "## Notation"
            yield _list(
                prose(b.text) + ("" if b.formula is None else f" {LATEX.formula(b.formula)}.")
                for b in background
            )

    def _settings(self) -> Iterator[str]:
        stated = (CLAIMS[id].formal for id in self.entries)
        if named := dict.fromkeys(statement.setting for statement in stated if statement):
            yield "## The settings"
            yield "A claim that names a setting has its assumptions as hypotheses too."
            yield _list(f"**“{setting.name}”.** {setting.written(LATEX)}" for setting in named)

    def _errata(self) -> Iterator[str]:
        for origin, title in SECTIONS.items():
            if entries := self._false(origin):
                yield f"## {title}"
            for entry in entries:
                yield from self._erratum(entry)
        if len(self.entries) == len(CLAIMS):
            yield "## Smaller points"
            yield _list(map(prose, SMALLER_POINTS))

    def _erratum(self, entry: Entry) -> Iterator[str]:
        erratum, repair = ERRATA[entry.id], self.entries[entry.repair or ""]
        yield f"### {words(erratum.title)}"
        label = "What is printed" if erratum.origin == "printed" else "Context"
        yield f"**{label}.** {prose(erratum.printed)}"
        yield f"**The claim** (`{entry.id}`, {entry.verdict}). {_statement(entry.id)}"
        found = next((e.counterexample for e in entry.evidence if e.counterexample), None)
        if found and entry.verdict == "refuted":
            yield f"**Counterexample.** {prose(erratum.failure)}"
            yield from _counterexample(workings_of(CLAIMS[entry.id], found))
        yield f"**The repair** (`{repair.id}`, {repair.verdict}). {_statement(repair.id)}"
        if theorem := self.theorems.get(repair.id):
            trusted = ", ".join(f"`{item.name}`" for item in theorem.chain() if item.trusted)
            yield (
                f"**Its proof.** {prose(erratum.argument)} In full, this is Lemma "
                f"{self.numbers[theorem.name]} below. It takes on trust the facts {trusted}."
            )

    def _ledger(self) -> Iterator[str]:
        yield "## The ledger"
        yield VERDICTS
        yield prose("In running text, B(n, j) stands for $B(n, j)$ and C(t, j) for $C(t, j)$.")
        for title, group in GROUPS.items():
            if entries := [self.entries[claim.id] for claim in group if claim.id in self.entries]:
                yield f"### {words(title)}"
                yield _table([("Claim", "Statement", "Verdict"), *map(self._row, entries)])
        compared = {e.summary for entry in self.entries.values() for e in entry.evidence if e.code}
        if compared:
            yield "### The code, compared with the specification"
            yield _list(
                words(summary + ".")
                for summary in sorted(compared, key=lambda s: s.partition(":")[2])
            )

    def _row(self, entry: Entry) -> tuple[str, str, str]:
        if theorem := self.theorems.get(entry.id):
            evidence = f"Lemma {self.numbers[theorem.name]}."
        elif entry.repair and entry.as_expected:
            evidence = "See above."
        else:
            deciding = (
                e.summary
                for e in entry.evidence
                if e.verdict == entry.verdict and (not e.code or e.verdict != "tested")
            )
            evidence = words("; ".join(deciding) + ".")
        evidence += f" {entry.note}." * bool(entry.note)
        verdict = entry.verdict + ", not as expected" * (not entry.as_expected)
        return (
            f"`{entry.id}`",
            f"{_statement(entry.id)} *Source: {words(entry.source)}. Evidence: {evidence}*",
            f"**{verdict}**",
        )

    def _proofs(self) -> Iterator[str]:
        if not self.theorems:
            return
        yield "## The proofs in full"
        yield "These are written out from the formulas that z3 was given, each after what it uses."
        yield "### Symbols"
        yield _list(self.outline.notation)
        yield "### Definitions"
        for passage in self.outline.definitions:
            yield from self._passage(f"**Definition** of {passage.name}.", passage)
        yield "### Lemmas"
        for passage in self.outline.lemmas:
            yield from self._passage(
                f"**Lemma {self.numbers[passage.name]}** (`{passage.name}`).", passage
            )
        yield "## What is taken on trust"
        yield TRUST
        for passage in self.outline.trusted:
            yield from self._passage(f"**Fact** (`{passage.name}`).", passage)

    def _coq(self) -> Iterator[str]:
        stated = {id: text for id in self.entries if (text := statement_of(id))}
        if not stated:
            return
        found = {id: e for id in stated for e in self.entries[id].evidence if e.prover == "coq"}
        yield "## The statements in Coq"
        yield COQ
        yield "" if found else NOT_CHECKED
        for id, text in stated.items():
            outcome = f" {found[id].verdict}: {found[id].summary}." if found else ""
            yield f"**`{id}`**{words(outcome)}"
            yield f"```coq\n{text}\n```"

    def _passage(self, title: str, passage: Passage) -> Iterator[str]:
        yield " ".join(filter(None, (title, passage.statement, passage.lead())))
        yield _list(passage.shows)
        lemmas = sorted(self.numbers[name] for name in passage.uses if name in self.numbers)
        cited = [f"Lemma{'s' * (len(lemmas) > 1)} {', '.join(map(str, lemmas))}"] * bool(lemmas)
        cited += [f"`{name}`" for name in passage.uses if name not in self.numbers]
        yield f"*By {', '.join(cited)}.*" if cited else ""
