"""The proof that a term meets the three conditions of `theorems.sum_of_terms`.

Each group of the term is tried alone, which is easy for z3, and failing that all of them together.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any

import sympy
import z3

from mistakebound import binomial_sum, symbolic
from mistakebound.language.syntax import Node
from mistakebound.numbers.formulas import evaluated
from mistakebound.numbers.reals import Real, written
from mistakebound_proofs.kernel import Fact, Lemma, Natural, Proof, Term, Unproved, translated
from mistakebound_proofs.kernel.solver import ONE_THREAD
from mistakebound_proofs.kernel.terms import as_integer
from mistakebound_proofs.theorems.analysis import power_at_least_one, power_gains_a_factor
from mistakebound_proofs.theorems.sum_of_terms import (
    SUM_OF_TERMS,
    binomial_sum_grows,
    binomial_sum_splits,
)
from mistakebound_proofs.trusted import B, power
from mistakebound_proofs.user_terms.factors import ORIGIN, SYMBOLS, Group, groups


def _ends(number: Any) -> tuple[Fraction, Fraction]:
    value = evaluated(number, {})
    return value.enclosure(30) if isinstance(value, Real) else (value, value)


def _number(value: int | Fraction) -> Term:
    return z3.RealVal(written(value))


class _Translation:
    """From sympy to z3, with the facts that go with each B and each power.

    What is computed and not derived, such as B(2, 1) = 3 or bounds on √2, becomes a hypothesis.
    """

    def __init__(self, proof: Proof, variables: tuple[Term, ...]) -> None:
        self._proof, self.facts = proof, list[Fact]()
        self._quantities: dict[Any, Any] = dict(zip(SYMBOLS, variables, strict=True)) | {
            sympy.Pow: self.power,
            sympy.exp: lambda x: self.power(self(sympy.E), x),
            sympy.Max: lambda *parts: _extreme(parts, 1),
            sympy.Min: lambda *parts: _extreme(parts, -1),
            sympy.floor: lambda x: z3.ToReal(z3.ToInt(x)),
            sympy.ceiling: lambda x: -z3.ToReal(z3.ToInt(-x)),
        }

    def __call__(self, expression: Any) -> Term:
        for part in sympy.postorder_traversal(expression):
            if part.is_Rational:
                self._quantities[part] = _number(Fraction(part.p, part.q))
            elif part not in self._quantities and part.is_number:
                self._quantities[part] = self._constant(part)
            elif part not in self._quantities and isinstance(part, symbolic.B):
                self._quantities[part] = self._binomial(part)
        return translated(expression, self._quantities)

    def _constant(self, number: Any) -> Term:
        name, (low, high) = z3.FreshReal(), _ends(number)
        self._proof.assume(name >= _number(low), name <= _number(high))
        return name

    def _binomial(self, sum_: Any) -> Term:
        n, j = map(self, sum_.args)
        try:
            as_integer(n), as_integer(j)
        except TypeError:
            raise Unproved(f"the arguments of {sum_} are not plainly whole") from None
        self.facts += [binomial_sum_splits(n - back, j) for back in range(3)]
        a, b = (int(part.subs(ORIGIN)) for part in sum_.args)
        if min(a, b) >= 0:
            self._proof.assume(B(a, b) == _number(binomial_sum(a, b)))
            self.facts.append(binomial_sum_grows(a, n - a, b, j))
        return z3.If(n < 0, 0, B(n, j))

    def power(self, base: Term, exponent: Term) -> Term:
        self.facts += [
            power_gains_a_factor(base, exponent),
            power_gains_a_factor(base, exponent - 1),
        ]
        self.facts.append(power_at_least_one(base, exponent))
        return power(base, exponent)

    def with_facts(self, expression: Any) -> tuple[Term, list[Fact]]:
        """Only the facts about its own parts, as more would slow z3 down."""
        self.facts = []
        for known in [part for part in self._quantities if isinstance(part, symbolic.B)]:
            del self._quantities[known]
        return self(expression), self.facts


def _extreme(parts: tuple[Term, ...], side: int) -> Term:
    rest = _extreme(parts[1:], side) if len(parts) > 1 else parts[0]
    return z3.If(side * parts[0] >= side * rest, parts[0], rest)


def _least(group: Group) -> Fraction:
    """A guess at the least of the rest while e ≤ l, which the proof then has to confirm."""
    points = (
        dict(zip(SYMBOLS, (n, e, e + j), strict=True)) for n, e, j in product((0, 1, 3), repeat=3)
    )
    return max(min(_ends(group.rest.subs(point))[0] for point in points), Fraction(0))


def _argument(parts: list[Group], divides: bool, apart: bool) -> Callable[..., None]:
    def term_qualifies(p: Proof, n: Natural, e: Natural, l: Natural) -> None:
        translate, read = _Translation(p, (n, e, l)), []
        for group in parts:
            rest, about_rest = translate.with_facts(group.spare() if divides else group.rest)
            bases = [(translate(base), translate(x)) for base, x in group.powers]
            read.append((rest, about_rest, bases))
        summands, steps = [], list[Fact]()
        for group, (rest, about_rest, bases) in zip(parts, read, strict=True):
            least = 0 if divides else z3.If(e <= l, _number(_least(group)), 0)
            scale, sized = _scale(p, bases)
            summands.append(scale * rest)
            if apart:
                steps.append(
                    p.have(summands[-1] >= least, p.have(rest >= least, *about_rest), sized)
                )
            else:
                steps += [sized, *about_rest]
        p.show(sum(summands) >= (0 if divides else z3.If(e <= l, 1, 0)), *steps)

    return term_qualifies


def _scale(p: Proof, bases: list[tuple[Term, Term]]) -> tuple[Term, Fact]:
    """A product of powers, which is not negative, and at least 1 if each of them is."""
    large = [z3.Or(z3.And(b >= 1, x >= 0), z3.And(b <= 1, x <= 0)) for b, x in bases]
    factors = [power(b, x) for b, x in bases]
    each = [
        p.have(
            z3.And(f >= 0, z3.Implies(c, f >= 1)),
            power_gains_a_factor(b, x),
            power_at_least_one(b, x),
        )
        for f, c, (b, x) in zip(factors, large, bases, strict=True)
    ]
    scale = math.prod(factors, start=z3.RealVal(1))
    return scale, p.have(z3.And(scale >= 0, z3.Implies(z3.And(*large), scale >= 1)), *each)


def _proved(parts: list[Group], divides: bool) -> Lemma:
    try:
        (lemma := Lemma(_argument(parts, divides, apart=True))).check()
    except Unproved:
        (lemma := Lemma(_argument(parts, divides, apart=False))).check()
    return lemma


def prove(term: Node) -> tuple[int, list[str]]:
    """The number of steps and the trusted facts, or `Unproved`."""
    parts = groups(term)
    with ONE_THREAD:
        checked = [
            lemma.check() for lemma in (_proved(parts, False), _proved(parts, True), SUM_OF_TERMS)
        ]
    trusted = dict.fromkeys(name for _, names in checked for name in names)
    return sum(steps for steps, _ in checked), list(trusted)
