"""The one evaluator, on sympy's formulas and on trees that only z3's terms give."""

from fractions import Fraction

import pytest
import sympy

import mistakebound as mb
from mistakebound.language.evaluator import Evaluator
from mistakebound.language.formulas import evaluated
from mistakebound.language.tree import Node
from mistakebound.numbers.reals import sqrt
from mistakebound.vocabulary import B

x, y = sympy.symbols("x y")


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
