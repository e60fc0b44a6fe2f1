"""What is printed means what z3 was given."""

import re
from fractions import Fraction
from random import Random

import pytest
import z3

from mistakebound.printing.style import Style
from mistakebound_proofs import THEOREMS
from mistakebound_proofs.exposition.notation import FORMS, MEANINGS, PHRASES, SHORTHANDS
from mistakebound_proofs.exposition.outline import Outline
from mistakebound_proofs.exposition.printer import Printer
from mistakebound_proofs.kernel.definitions import DEFINITIONS
from mistakebound_proofs.kernel.terms import DECLARED, is_symbol, subterms

VALUES = {"a": Fraction(3, 7), "b": Fraction(-5, 2), "g": Fraction(11)}
SYMBOLS = {name: z3.Real(f"{name}!") for name in VALUES}
AS_PYTHON = {
    "−": "-",
    "·": "*",
    "²": "**2",
    "³": "**3",
    "^": "**",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    " = ": " == ",
}


def number(random, depth):
    if not depth:
        return random.choice([*SYMBOLS.values(), *map(z3.RealVal, (0, 1, -1, 2, "2/3", "-1/2"))])
    a, b = number(random, depth - 1), number(random, random.randrange(depth))
    return random.choice(
        [a + b, a - b, a * b, a * a, -a, a / (b * b + 1), a / SYMBOLS["b"], z3.If(a > b, a, b)]
    )


def condition(random, depth):
    if not depth:
        a, b = number(random, random.randrange(4)), number(random, 1)
        return random.choice(
            [a < b, a <= b, a == b, a != b, b >= a, b > a, z3.Not(a < b), z3.Not(a >= b)]
        )
    a, b = condition(random, depth - 1), condition(random, random.randrange(depth))
    return random.choice([z3.And(a, b), z3.Or(a, b)])


def read_back(text):
    for sign, python in AS_PYTHON.items():
        text = text.replace(sign, python)
    text = re.sub(r"\d+", r"Fraction(\g<0>)", text).replace("true", "True")
    return eval(text, {"Fraction": Fraction, **VALUES})


def test_printed_formulas_have_the_values_of_the_originals():
    random, printer = Random(1), Printer(Style(), {f"{name}!": name for name in VALUES})
    at, read = [(SYMBOLS[name], z3.RealVal(value)) for name, value in VALUES.items()], 0
    for _ in range(80):
        term, formula = number(random, 3), condition(random, 2)
        if "{" not in (text := printer.number(term).text):
            read += 1
            assert read_back(text) == Fraction(z3.simplify(z3.substitute(term, *at)).as_string()), (
                text
            )
        if "{" not in (text := printer.condition(formula)):
            read += 1
            assert read_back(text) == z3.is_true(z3.simplify(z3.substitute(formula, *at))), text
    assert read > 120


@pytest.fixture(scope="module")
def everything():
    return Outline(THEOREMS.values(), Style())


def test_no_solver_syntax_is_left_and_every_shorthand_is_used(everything):
    passages = [*everything.definitions, *everything.lemmas, *everything.trusted]
    lines = [line for p in passages for line in (p.name, p.scope, *p.assumes, *p.shows)]
    assert [line for line in lines if re.search(r"If\(|And\(|ToReal|!\d|\.\.\.|#|\$", line)] == []
    assert max(map(len, lines)) < 400
    used = {item.name for theorem in THEOREMS.values() for item in theorem.chain() if item.defines}
    assert len(everything.definitions) == len(used) + len(SHORTHANDS)
    assert {*FORMS, *PHRASES, *MEANINGS} <= DECLARED.keys()


@pytest.mark.parametrize("id", THEOREMS)
def test_every_definition_that_a_proof_mentions_is_given(id):
    formulas = [f for item in THEOREMS[id].chain() for f in (item.formula, *item.proof.hypotheses)]
    names = {term.decl().name() for f in formulas for term in subterms(f) if is_symbol(term)}
    summaries = " ".join(p.statement for p in Outline([THEOREMS[id]], Style()).definitions)
    for name in names & DEFINITIONS.keys():
        assert " ".join(DEFINITIONS[name].body.__doc__.split()) in summaries


def test_theorem_1_shows_the_threshold_that_the_specification_has(edited):
    script = "from mistakebound_cli.main import main; main()"
    change = "mistakebound/spec/algorithm_1.py", "return B(T0 - c, m)", "return B(T0 - c, m + 7)"
    assert (
        "Φ₋(t) < B(T₀ − c_t, m_t + 7)"
        in edited(*change, "-c", script, "explain", "theorem-1", "--full").stdout
    )
