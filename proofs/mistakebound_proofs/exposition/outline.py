"""A proof's notation, definitions, lemmas and trusted facts, each written out once."""

import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import z3

from mistakebound.printing.style import PRODUCT, Piece, Style
from mistakebound_proofs.exposition.matching import pattern_of
from mistakebound_proofs.exposition.notation import MEANINGS, VARIABLES, Shorthand
from mistakebound_proofs.exposition.printer import Printer, form_of
from mistakebound_proofs.kernel import Integer, Lemma, Natural, Term
from mistakebound_proofs.kernel.definitions import DEFINITIONS, Always, Definition, Summed
from mistakebound_proofs.kernel.solver import ONE_THREAD


@dataclass
class Passage:
    name: str
    statement: str  # in words
    scope: str = ""  # its variables
    assumes: list[str] = field(default_factory=list)
    shows: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)

    def lead(self) -> str:
        """The sentence that leads up to what it shows."""
        if self.assumes:
            opening = f"{self.scope}, assume" if self.scope else "Assume"
            return f"{opening} that {'; '.join(self.assumes)}. Then:"
        return f"{self.scope}:" if self.scope else ""


def _variable(name: str, kind: object) -> str:
    if name == "s" and kind is Term:
        return "S"
    return VARIABLES.get(name) or re.sub(r"(?<=^\w)[12]$", lambda i: "₁₂"[int(i[0]) - 1], name)


def _summary(item: Lemma) -> str:
    return " ".join((inspect.getdoc(item.body) or "").split())


class _WorkedOut(Style):
    """Sets 2² as 4."""

    def power(self, base: Piece, exponent: Piece) -> Piece:
        if base.text.isdecimal() and exponent.text.isdecimal():
            return Piece(str(int(base.text) ** int(exponent.text)))
        return super().power(base, exponent)


def _is_identity(formula: Term) -> bool:
    """Whether it is an equation whose two sides read the same."""
    if not (z3.is_eq(formula) and z3.is_arith(formula.arg(0))):
        return False
    left, right = map(Printer(_WorkedOut(), {}).number, formula.children())
    return left.text == right.text


class Outline:
    """Of these theorems together. Everything comes after what it uses."""

    def __init__(self, theorems: Iterable[Lemma], style: Style) -> None:
        self._style, self._seen = style, dict[str | Shorthand, None]()
        self.definitions: list[Passage] = []
        self._identities: set[str] = set()
        with ONE_THREAD:
            chain = list(dict.fromkeys(item for theorem in theorems for item in theorem.chain()))
            self.lemmas = [self._lemma(i) for i in chain if not i.trusted and not i.defines]
            self.trusted = [self._lemma(item) for item in chain if item.trusted]
            self._define(item.name for item in chain if item.defines)
        self.notation = [style.prose(text) for name, text in MEANINGS.items() if name in self._seen]

    def steps(self, passage: Passage) -> list[str]:
        """What it shows, without the equations that tell a reader only that X = X.

        z3 needs those where the specification and a proof build one formula in two ways.
        """
        return [line for line in passage.shows if line not in self._identities]

    def _printer(self, item: Lemma) -> tuple[Printer, list[str]]:
        variables = item.variables
        names = list(map(_variable, variables.names, variables.kinds))
        symbols = (symbol.decl().name() for symbol in variables.symbols)
        return Printer(self._style, dict(zip(symbols, names, strict=True))), names

    def _scope(self, printer: Printer, names: list[str], kinds: list[object]) -> str:
        listed = []
        for kind, noun in ((Term, ""), (Integer, "integers "), (Natural, "natural numbers ")):
            pairs = zip(names, kinds, strict=True)
            chosen = [name for name, its in pairs if its == kind and name in printer.variables_used]
            listed += [f"{noun}${', '.join(chosen)}$"] * bool(chosen)
        return self._style.prose(f"For all {' and all '.join(listed)}") if listed else ""

    def _lines(self, printer: Printer, formulas: Iterable[Term]) -> list[str]:
        parts = (part for formula in formulas for part in printer.conjuncts(formula))
        return list(dict.fromkeys(map(printer.condition, parts)))

    def _lemma(self, item: Lemma) -> Passage:
        printer, names = self._printer(item)
        passage = Passage(
            item.name,
            self._style.words(_summary(item)),
            "",
            self._lines(printer, item.proof.hypotheses[len(item.variables.domain) :]),
            self._lines(printer, [item.formula]),
            [used.name for used in item.proof.uses if not used.defines],
        )
        passage.scope = self._scope(printer, names, item.variables.kinds)
        for part in printer.conjuncts(item.formula):
            if _is_identity(part):
                self._identities.add(printer.condition(part))
        self._define(printer.mentioned)
        return passage

    def _define(self, mentioned: Iterable[str | Shorthand]) -> None:
        for name in list(mentioned):
            if name not in self._seen:
                self._seen[name] = None
                if isinstance(name, Shorthand):
                    self.definitions.append(self._shorthand(name))
                elif name in DEFINITIONS:
                    self.definitions.append(self._definition(DEFINITIONS[name]))

    def _passage(
        self, printer: Printer, form: str, names: list[str], body: Term, words: str
    ) -> Passage:
        style, arguments = self._style, list(map(self._style.form, names))
        if body.sort().name() == "Bool":
            passage = Passage(style.prose(f"“{form}”", arguments), words)
            passage.shows = self._lines(printer, [body])
        else:
            head = style.form(form, arguments)
            passage = Passage(style.math(head), words)
            passage.shows = [style.math(f"{head} = {printer.number(body).text}")]
        self._define(printer.mentioned)
        return passage

    def _shorthand(self, shorthand: Shorthand) -> Passage:
        body, holes = pattern_of(shorthand)
        names = {hole.decl().name(): _variable(name, Term) for name, hole in holes.items()}
        printer, remark = (
            Printer(self._style, names, shorthand),
            self._style.words(shorthand.remark),
        )
        return self._passage(printer, shorthand.form, list(names.values()), body, remark)

    def _definition(self, item: Definition) -> Passage:
        (printer, names), style = self._printer(item), self._style
        form, words = form_of(item.name, len(names)), style.words(_summary(item))
        if family := item.name.rpartition(".")[0]:
            words = style.words(f"For the {family.replace('_', '-')} potential. ") + words
        passage = self._passage(printer, form, names, item.formula, words)
        if isinstance(item, Always):
            passage.scope = self._scope(
                printer, names[item.fixed :], item.variables.kinds[item.fixed :]
            )
        if isinstance(item, Summed):
            head = style.form(form, [*map(style.form, names[:-1]), "m"])
            summand = style.bound(printer.number(item.formula), PRODUCT)
            total = style.form(f"#0 = Σ_{{{names[-1]}<m}} #1", [head, summand])
            passage.name, passage.shows = style.math(head), [style.math(total)]
        return passage
