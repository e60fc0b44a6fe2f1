"""The trusted facts, evaluated as the solver sees them, with each symbol given its real meaning.

This is a numeric test at 60 digits and not a proof. Values within 10⁻⁴⁰ count as equal.
"""

import math
import operator
from functools import cache, reduce
from itertools import product

import mpmath
import pytest
import z3

import mistakebound as mb
from mistakebound_proofs import trusted
from mistakebound_proofs.kernel import Integer, Lemma, Natural

mp = mpmath.mp.clone()
mp.dps = 60
POINTS = range(3)
ALL = mb.FiniteClass(POINTS, product((-1, 1), repeat=3))
EVENTS = [{0, 1}, {1, 2, 3}, {5}, {0, 5, 6}, {7}, {2}, {4}, set(), {1}]


@cache
def B(t, j):
    return sum(mp.binomial(t, i) for i in range(int(j) + 1))


def code(number, size):
    return int(abs(number) * 37) % size


def crossing(a, b, j, c, s):
    for _ in range(200 if 0 < a <= b else 0):
        t = (a + b) / 2
        a, b = (t, b) if B(t, j) <= mp.exp(c) * t**s else (a, t)
    return a


def mask(H):
    return int(H) - 1000 if H >= 1000 else code(H, 256)


def tail(k, rate, count):
    p = min(max(rate, 0), 1)
    return sum(
        mp.binomial(k, i) * p**i * (1 - p) ** (k - i) for i in range(int(k) + 1) if i >= count
    )


def entry(u, j):
    return mp.sin(3 * u + j * j)


MEANINGS = {
    "exp": mp.exp,
    "ln": lambda x: mp.log(x) if x > 0 else mp.mpf(7),  # no fact may rely on this value
    "power": lambda x, y: x**y,
    "C": mp.binomial,
    "B": B,
    "ln_factorial": lambda j: mp.log(mp.factorial(j)),
    "crossing": cache(crossing),
    "Ldim": lambda H: ALL.dimension_of(mask(H)) if mask(H) else -1,
    "restricted": lambda H, x, y: 1000 + ALL.example(code(x, 3)).saying(y, mask(H)),
    "inner": lambda u, v, m: sum(entry(u, j) * entry(v, j) for j in range(int(m))),
    "tail": tail,
    "chance": lambda i: mp.mpf(len(EVENTS[int(i)])) / 8,
    "chance_of_any": lambda m: mp.mpf(len(set().union(*EVENTS[: int(m)]))) / 8,
    "+": lambda *terms: sum(terms),
    "*": lambda *terms: math.prod(terms),
    "-": lambda *terms: -terms[0] if len(terms) == 1 else reduce(operator.sub, terms),
    "/": operator.truediv,
    "to_real": mp.mpf,
    "or": lambda *terms: any(terms),
    "true": lambda: True,
}
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}


def compiled(term):
    """A function of the constants' values."""
    if z3.is_int_value(term) or z3.is_rational_value(term):
        value = mp.mpf(term.as_string())
        return lambda known: value
    name, parts = term.decl().name(), [compiled(child) for child in term.children()]

    def evaluate(known):
        if name == "if":
            return parts[1 if parts[0](known) else 2](known)
        if name == "=>":
            return not parts[0](known) or parts[1](known)
        if name == "and":
            return all(part(known) for part in parts)
        values = [part(known) for part in parts]
        if name in RELATIONS:
            gap = values[0] - values[1]
            return RELATIONS[name](gap if abs(gap) > 1e-40 * max(1, abs(values[0])) else 0, 0)
        return known[name] if name in known else MEANINGS[name](*values)

    return evaluate


REALS = ["-3", "-1", "-0.5", "0", "0.25", "1", "2.5", "9"]
GRIDS = {Natural: [0, 1, 2, 3, 8], Integer: [-2, -1, 0, 1, 2, 5, 9]}


def failures(fact):
    """The values at which it is false, and the number at which its hypotheses hold."""
    variables = fact.variables
    names = [str(v.arg(0) if z3.is_to_real(v) else v) for v in variables.terms]
    grids = [GRIDS.get(kind, REALS) for kind in variables.kinds]
    if len(grids) > 3:
        grids = [grid[1::2] if grid is REALS else grid[:4] for grid in grids]
    applies, holds = compiled(z3.And(*fact.proof.hypotheses)), compiled(fact.proof.conclusion)
    points = [dict(zip(names, map(mp.mpf, values), strict=True)) for values in product(*grids)]
    met = list(filter(applies, points))
    return [point for point in met if not holds(point)], len(met)


FACTS = [item for item in vars(trusted).values() if isinstance(item, Lemma) and item.trusted]


@pytest.mark.parametrize("fact", FACTS, ids=lambda fact: fact.name)
def test_a_trusted_fact_is_numerically_true(fact):
    wrong, met = failures(fact)
    assert wrong == []
    assert met >= 4


def test_a_slightly_false_fact_would_be_caught():
    def strict_sauer(p, n: Natural, j: Natural):
        p.show(trusted.B(n, j) < trusted.exp(j * (1 + trusted.ln(n) - trusted.ln(j))))

    assert failures(Lemma(strict_sauer))[0]
