"""The one evaluator, on sympy's formulas and on trees that only z3's terms give."""

from fractions import Fraction

import pytest
import sympy

import mistakebound as mb
from mistakebound.language.evaluator import Evaluator
from mistakebound.language.formulas import OPAQUE, evaluated
from mistakebound.language.tree import Node
from mistakebound.numbers.reals import exp, sqrt
from mistakebound.vocabulary import B
from reference.subjects import rounds_to

x, y = sympy.symbols("x y")


@pytest.mark.parametrize(
    ("formula", "values", "expected"),
    [
        (x**y, (Fraction(8, 27), Fraction(-2, 3)), Fraction(9, 4)),
        (x**y, (0, Fraction(1, 2)), 0),
        (x**y, (-2, 3), -8),
        (x * sympy.log(y), (sqrt(2), 1), 0),
        (x * sympy.exp(y) + 1, (0, 3), 1),
        (sympy.exp(x - y), (3, 3), 1),
        (sympy.Max(x, y), (2, 3), 3),
        (sympy.Min(x, y), (2, 3), 2),
        (sympy.floor(x) + 10 * sympy.ceiling(y), (Fraction(3, 2), Fraction(5, 2)), 31),
        (OPAQUE["max"](x, y) - OPAQUE["min"](x, y), (2, 5), 3),
        (OPAQUE["floor"](x) + 10 * OPAQUE["ceil"](y), (Fraction(3, 2), Fraction(5, 2)), 31),
        (B(x + 1, y), (4, 2), 16),
        (B(x, y), (4, -1), 0),
        (sympy.Ne(x, y), (1, 2), True),
        (sympy.Implies(x, y > 0), (True, 0), False),
        (sympy.Implies(x > 0, sympy.Eq(y, 1)), (1, 2), False),
        (sympy.Implies(x > 0, y < 1), (0, 2), True),
        (sympy.Implies(x >= 1, y <= 2), (1, 2), True),
    ],
)
def test_a_formula_is_rational_where_that_is_plain(formula, values, expected):
    found = evaluated(formula, dict(zip((x, y), values, strict=True)))
    assert not isinstance(found, mb.Real)
    assert found == expected


@pytest.mark.parametrize(
    ("base", "exponent", "digits"),
    [
        (Fraction(4, 3), Fraction(1, 2), "1.154700538"),
        (Fraction(3, 4), Fraction(1, 2), "0.866025404"),
        (2, sqrt(2), "2.665144143"),
        (exp(1), Fraction(1, 2), "1.648721271"),
    ],
)
def test_other_powers_are_certified_reals(base, exponent, digits):
    assert rounds_to(evaluated(x**y, {x: base, y: exponent}).enclosure(), digits)


def test_the_constants():
    assert rounds_to(evaluated(sympy.E + 10 * sympy.pi, {}).enclosure(), "34.134208364")


def test_a_whole_bound_is_a_fraction_so_that_dividing_it_stays_exact():
    assert type(mb.exactly(sympy.Integer(12))) is Fraction


def test_the_limit_on_users_numbers_does_not_apply():
    assert evaluated(x**y, {x: 2, y: 70_000}) == 2**70_000
    assert mb.exactly(sympy.exp(10**6)) > 2**70_000


@pytest.mark.parametrize(
    ("formula", "values", "part"),
    [
        (x + y, {x: 1}, "y"),
        (1 + sympy.sin(x), {x: 1}, r"sin\(x\)"),
        (B(x, y), {x: sqrt(2), y: 1}, r"B\(≈1.41421356237, 1\)"),
        (B(x, y), {x: 1, y: sqrt(2)}, r"B\(1, ≈1.41421356237\)"),
    ],
)
def test_what_has_no_exact_value_is_named(formula, values, part):
    with pytest.raises(mb.InvalidInput, match=f"^cannot evaluate {part} exactly$"):
        evaluated(formula, values)


UNKNOWN = Node("name", key="a name without a value")


@pytest.mark.parametrize(
    ("operation", "operands", "expected"),
    [
        ("and", [], True),
        ("and", [1, 1], True),
        ("and", [1, 0, UNKNOWN], False),
        ("or", [], False),
        ("or", [0, 0], False),
        ("or", [0, 1, UNKNOWN], True),
        ("not", [0], True),
        ("implies", [0, UNKNOWN], True),
        ("implies", [1, 0], False),
        ("if", [1, 5, UNKNOWN], 5),
        ("if", [0, UNKNOWN, 7], 7),
        ("//", [-7, 2], -4),
        ("%", [-7, 3], 2),
        ("/", [1, 3], Fraction(1, 3)),
    ],
)
def test_an_operation_reads_no_more_of_its_parts_than_it_needs(operation, operands, expected):
    parts = tuple(x if x is UNKNOWN else Node("number", number=x) for x in operands)
    assert Evaluator({}).value(Node(operation, parts)) == expected
