"""z3's terms as mathematics. Only what is plain to see is simplified, such as l − 0 or x = x."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

import z3

from mistakebound.printing.style import POWER, Piece, Style
from mistakebound_proofs.exposition.matching import is_number, match
from mistakebound_proofs.exposition.notation import FORMS, PHRASES, Shorthand
from mistakebound_proofs.kernel import Term
from mistakebound_proofs.kernel.terms import is_symbol

SIGNS = {z3.Z3_OP_LT: "<", z3.Z3_OP_LE: "≤", z3.Z3_OP_GE: "≥", z3.Z3_OP_GT: ">"}
SIGNS |= {z3.Z3_OP_EQ: "=", z3.Z3_OP_DISTINCT: "≠"}
MIRRORED = dict(zip("<≤≥>=≠", ">≥≤<=≠", strict=True))
NEGATED = dict(zip("<≤≥>=≠", "≥><≤≠=", strict=True))


def _relation(term: Term) -> tuple[str, Term, Term] | None:
    """With a plain number on the right, wherever Python happened to put it."""
    if (sign := SIGNS.get(term.decl().kind())) is None:
        return None
    left, right = term.children()
    return (MIRRORED[sign], right, left) if is_number(left) else (sign, left, right)


class Printer:
    """For one lemma or definition. `mentioned` collects the symbols and shorthands that it used."""

    def __init__(
        self, style: Style, variables: Mapping[str, str], without: Shorthand | None = None
    ) -> None:
        """`variables` gives each of z3's names for one the name to write."""
        self.style, self._variables, self._without = style, variables, without
        self.mentioned: dict[str | Shorthand, None] = {}
        self.variables_used: set[str] = set()
        self._pieces: dict[int, tuple[Piece, Term]] = {}

    def _shortened(self, term: Term) -> tuple[str, list[Term]] | None:
        if not (found := match(term, self._without)):
            return None
        self.mentioned[found[0]] = None
        return found[0].form, found[1]

    def _form(self, term: Term) -> tuple[str, list[str]] | None:
        """The notation for a term that has one, and its arguments."""
        if short := self._shortened(term):
            return short[0], [self.number(part).text for part in short[1]]
        if not is_symbol(term):
            return None
        name, parts = term.decl().name(), [self.number(part).text for part in term.children()]
        if name in self._variables:
            self.variables_used.add(self._variables[name])
            return self._variables[name], []
        self.mentioned[name] = None
        return form_of(name, len(parts)), parts

    def number(self, term: Term) -> Piece:
        if (key := term.get_id()) not in self._pieces:
            self._pieces[key] = self._number(term), term  # kept alive, so its id stays its own
        return self._pieces[key][0]

    def _number(self, term: Term) -> Piece:
        style, term = self.style, _chosen(term)
        if is_number(term):
            return style.number(Fraction(term.as_string()))
        if not self._shortened(term) and is_symbol(term):
            if term.decl().name() == "power":
                return style.power(*map(self.number, term.children()))
            if term.decl().name() == "exp" and is_number(term.arg(0), 1):
                return Piece("e")
        if form := self._form(term):
            return Piece(style.form(*form))
        if z3.is_app_of(term, z3.Z3_OP_ITE):
            return self._cases(term)
        if z3.is_add(term) or z3.is_sub(term):
            return self._sum(term)
        if z3.is_mul(term) or z3.is_div(term):
            return style.product(*self._factors(term, outermost=True))
        parts = list(map(self.number, term.children()))
        match term.decl().kind():
            case z3.Z3_OP_TO_REAL:
                return parts[0]
            case z3.Z3_OP_UMINUS:
                return style.negative(parts[0])
            case z3.Z3_OP_TO_INT:
                return Piece(style.form("⌊#0⌋", [parts[0].text]))
            case z3.Z3_OP_IDIV:
                return Piece(style.form("⌊#0⌋", [style.fraction(*parts).text]))
            case z3.Z3_OP_MOD:
                return Piece(style.form("(#0 mod #1)", [style.bound(p, POWER) for p in parts]))
        raise TypeError(f"there is no notation for {term.decl()}")

    def _summands(self, term: Term, outermost: bool = False) -> Iterator[tuple[bool, Piece]]:
        """Each with whether it is subtracted."""
        if not outermost and self._shortened(term):
            yield False, self.number(term)
        elif z3.is_add(term):
            for part in term.children():
                yield from () if is_number(part, 0) else self._summands(part)
        elif z3.is_sub(term):
            yield from () if is_number(term.arg(0), 0) else self._summands(term.arg(0))
            yield from () if is_number(term.arg(1), 0) else [(True, self.number(term.arg(1)))]
        elif z3.is_app_of(term, z3.Z3_OP_UMINUS):
            yield True, self.number(term.arg(0))
        elif z3.is_mul(term) and is_number(term.arg(0), -1):
            yield True, self.number(term.arg(1))
        elif is_number(term, -1):
            yield True, Piece("1")
        else:
            yield False, self.number(term)

    def _sum(self, term: Term) -> Piece:
        summands = list(self._summands(term, outermost=True))
        if _opens_with_a_count(term):
            summands = [*summands[1:], summands[0]]
        return self.style.sum(summands)

    def _factors(self, term: Term, outermost: bool = False) -> tuple[list[Piece], list[Piece]]:
        """Those above the line, and those below it."""
        if (not outermost and self._shortened(term)) or not (z3.is_mul(term) or z3.is_div(term)):
            return [] if is_number(term, 1) else [self.number(term)], []
        parts = [self._factors(part) for part in term.children()]
        if z3.is_div(term):
            return parts[0][0], [*parts[0][1], self.number(term.arg(1))]
        return [p for above, _ in parts for p in above], [p for _, below in parts for p in below]

    def _cases(self, term: Term) -> Piece:
        condition, yes, no = term.children()
        if condition.eq(yes > no):
            return Piece(
                self.style.form("max(#0, #1)", [self.number(yes).text, self.number(no).text])
            )
        cases: list[tuple[str, str]] = []
        while z3.is_app_of(term, z3.Z3_OP_ITE) and not (cases and self._shortened(term)):
            condition, yes, term = term.children()
            cases.append((self.number(yes).text, self.condition(condition, inside=True)))
            term = _chosen(term)
        return self.style.cases(cases, self.number(term).text)

    def conjuncts(self, formula: Term) -> list[Term]:
        if z3.is_and(formula) and not self._shortened(formula):
            return [part for child in formula.children() for part in self.conjuncts(child)]
        if z3.is_eq(formula) and formula.arg(0).eq(formula.arg(1)):
            return []
        return [formula]

    def condition(self, formula: Term, inside: bool = False, nested: bool = False) -> str:
        """`inside` a formula or among words. One that is `nested` in another is bracketed."""
        style = self.style
        words, math = (style.inner_words, str) if inside else (style.words, style.math)
        if form := self._form(formula):
            parts = enumerate(form[0].split("$"))
            return "".join(
                math(style.form(p, form[1])) if i % 2 else words(p) for i, p in parts if p
            )
        negated = z3.is_not(formula)
        relation = _relation(formula.arg(0) if negated else formula)
        if relation and z3.is_arith(relation[1]):
            sign, left, right = relation
            if (sign, negated) == ("=", False) and is_number(right) and _is_switch(left):
                if left.arg(1).eq(right):
                    return self.condition(left.arg(0), inside, nested)
                if left.arg(2).eq(right):
                    return self.condition(z3.Not(left.arg(0)), inside, nested)
            sign = NEGATED[sign] if negated else sign
            return math(style.relation(self.number(left), sign, self.number(right)))
        parts_ = self.conjuncts(formula) if z3.is_and(formula) else formula.children()
        if z3.is_true(formula) or (z3.is_and(formula) and len(parts_) <= 1):
            return self.condition(parts_[0], inside, nested) if parts_ else words("true")
        implies = z3.is_implies(formula) or z3.is_app_of(formula, z3.Z3_OP_ITE)
        texts = [self.condition(part, inside, not (implies and z3.is_and(part))) for part in parts_]
        joints = {
            z3.Z3_OP_AND: ["", *[" and "] * len(texts)],
            z3.Z3_OP_OR: ["", *[" or "] * len(texts)],
            z3.Z3_OP_NOT: ["it is false that "],
            z3.Z3_OP_IMPLIES: ["if ", ", then "],
            z3.Z3_OP_ITE: ["if ", ", then ", ", and otherwise "],
            z3.Z3_OP_EQ: ["", " exactly when "],
        }[formula.decl().kind()]
        text = "".join(words(joint) + text for joint, text in zip(joints, texts, strict=False))
        return words("(") + text + words(")") if nested else text


def _is_switch(term: Term) -> bool:
    """Whether it chooses between two different numbers."""
    options = term.children()[1:] if z3.is_app_of(term, z3.Z3_OP_ITE) else []
    return bool(options and all(map(is_number, options)) and not options[0].eq(options[1]))


def _chosen(term: Term) -> Term:
    """Past any condition that compares two plain numbers."""
    while z3.is_app_of(term, z3.Z3_OP_ITE) and z3.is_eq(condition := term.arg(0)):
        if not all(is_number(z3.simplify(side)) for side in condition.children()):
            break
        term = term.arg(1 if z3.is_true(z3.simplify(condition)) else 2)
    return term


def _opens_with_a_count(total: Term) -> bool:
    """As sympy's 1 + k and −1 + e do. 1 + β is left as it is."""
    while z3.is_add(total) and z3.is_add(total.arg(0)):
        total = total.arg(0)
    if not z3.is_add(total) or not is_number(total.arg(0)) or is_number(total.arg(0), 0):
        return False
    return bool(z3.is_to_real(total.arg(1)) or is_number(total.arg(0), -1))


def form_of(name: str, arity: int) -> str:
    places = ", ".join(f"#{i}" for i in range(arity))
    return PHRASES.get(name) or FORMS.get(name) or (f"{name}({places})" if arity else name)
