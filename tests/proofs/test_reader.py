"""The reader gives what Python gives, and refuses what it does not know."""

import inspect
from fractions import Fraction
from itertools import product

import pytest
import z3

from mistakebound.spec import algorithm_1, fol, potentials
from mistakebound_proofs import Unproved
from mistakebound_proofs.kernel import Items
from mistakebound_proofs.meanings import read


def number(term):
    return Fraction(z3.simplify(term).as_string())


def test_it_agrees_with_python_on_numbers():
    for arguments in product(range(3), repeat=3):
        assert number(read(algorithm_1.choose, *arguments)) == algorithm_1.choose(*arguments)
    assert number(read(fol.probability, z3.Q(1, 3), 5)) == fol.probability(Fraction(1, 3), 5)
    assert number(read(fol.estimate, 1, 3)) == Fraction(1, 3)


def test_two_loops_give_their_items_in_pythons_order():
    listed = potentials.OverLabellings(None, None).extend([(None, 10 * j) for j in range(3)], 0, 1)
    items = Items(3, lambda j: (0, 10 * j))
    found = read(potentials.OverLabellings(None, None).extend, items, 0, 1)
    assert [number(found.at(z3.RealVal(i))[1]) for i in range(found.length)] == [
        e for _, e in listed
    ]


def loop(x):
    for _ in range(3):
        x = x + 1
    return x


def floor_division(x):
    return x // 2


def a_float(x):
    return x * 0.5


def a_filter(x):
    return [i for i in range(x) if i > 0]


def truthiness(x):
    return 1 if x else 0


def a_chain(x):
    return 0 < x < 1


def a_keyword(x):
    return sum(range(x), start=1)


def an_unknown_function(x):
    return abs(x)


def an_unexpected_sum(x):
    return sum(range(x))


def a_side_effect(x):
    print(x)
    return x


def unequal_lists(x):
    return [i for i, _ in zip(range(x), range(x + 1), strict=True)]


def an_iterator_that_is_kept(x):
    squares = (i * i for i in range(x))
    return [len(squares)]


def no_result(x):
    if x > 0:
        return x
    return None


REFUSED = [
    *(loop, floor_division, a_float, a_filter, truthiness, a_chain, a_keyword, an_unknown_function),
    *(an_unexpected_sum, a_side_effect, unequal_lists, an_iterator_that_is_kept, no_result),
]


@pytest.mark.parametrize("function", REFUSED)
def test_it_refuses_all_else(function, monkeypatch):
    source = inspect.getsource(function)
    monkeypatch.setattr(function, "__module__", "mistakebound.spec.made_up")
    monkeypatch.setattr(inspect, "getsource", lambda _: source)
    with pytest.raises(Unproved, match=r"^the (reader|specification)"):
        read(function, z3.Real("x"))
