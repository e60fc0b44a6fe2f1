"""What the body of a test says: that a case is outside a claim, is hard, or breaks it."""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from fractions import Fraction
from types import MappingProxyType
from typing import TypeAlias

import hypothesis
import sympy

from mistakebound import InvalidInput
from mistakebound.language.formulas import evaluated
from mistakebound.numbers.reals import Real, Value, ball, precision, written
from mistakebound.printing.formulas import typeset
from mistakebound.statements import Statement

Facts: TypeAlias = Mapping[str, Value | str]
Values: TypeAlias = Mapping[sympy.Symbol, Value]
"""A number, or a truth value, for each symbol of a statement."""

NOTHING: Facts = MappingProxyType({})

REACHED: ContextVar[dict[str, int]] = ContextVar("reached")
"""What the case that is being run has said of itself."""
SCORE = "score"


def reached(name: str, amount: int) -> None:
    """Count this case as hard in the named way (True), or note its size (a number)."""
    marks = REACHED.get({})
    marks[name] = max(marks.get(name, amount), amount)


def reached_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        reached(name, size)


def steer(score: int) -> None:
    """Steer Hypothesis towards a higher score. Unlike `target`, it accepts a listed case too."""
    reached(SCORE, score)


def tell_hypothesis(marks: Mapping[str, int]) -> None:
    """Pass a drawn case's marks on to Hypothesis's search and statistics."""
    for name, amount in marks.items():
        if name == SCORE:
            hypothesis.target(amount)
        elif amount is True:
            hypothesis.event(name)


class OutsideHypotheses(InvalidInput):
    """The claim says nothing about this case."""


def require(condition: bool, hypothesis: str) -> None:
    """Pass over a case that does not meet one of the claim's hypotheses."""
    if not condition:
        raise OutsideHypotheses(f"the claim needs {hypothesis}")


def require_given(statement: Statement, values: Values) -> None:
    for formula in statement.given_relations:
        if not evaluated(formula, values):
            raise OutsideHypotheses(f"the claim needs {typeset(formula)}")


def fact_text(fact: Value | str) -> str:
    return fact if isinstance(fact, str) else written(fact)


class Violation(AssertionError):
    """A case breaks a claim. Files store `facts` and `rounds`, so their keys must never change.

    `given` describes the case and `states` the learner before each round. They are only shown.
    """

    def __init__(
        self,
        facts: Facts,
        *,
        rounds: Sequence[Facts] = (),
        given: Facts = NOTHING,
        states: Sequence[Facts] = (),
    ) -> None:
        super().__init__(facts)
        self.facts, self.rounds, self.given, self.states = facts, rounds, given, states

    def __str__(self) -> str:
        return ", ".join(f"{key} {fact_text(fact)}" for key, fact in self.facts.items())


def assert_holds(statement: Statement, values: Values, facts: Facts) -> None:
    """Raise a `Violation` with these facts, unless the statement holds of these values."""
    __tracebackhide__ = True
    if not statement.holds(values):
        raise Violation(facts)


class Disagreement(AssertionError):
    """Public code does not give what its definition does."""


def _equal(found: object, expected: object) -> bool:
    """No computation shows two irrational numbers to be equal. They must agree to 100 bits."""
    if isinstance(expected, tuple | list) and isinstance(found, tuple | list):
        return len(found) == len(expected) and all(map(_equal, found, expected))
    if isinstance(found, Value) and isinstance(expected, Value):
        if isinstance(difference := found - expected, Real):
            with precision(256):
                size = abs(ball(expected))
                return bool(abs(ball(difference)) * 2**100 <= (size if size > 0 else 1))
        return difference == 0
    return bool(found == expected)


def _brief(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_brief, value[:8]))}{', …' * (len(value) > 8)}]"
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) > 10**40:
        return str(Real(lambda: ball(value)))
    return str(value)


def assert_same(what: str, found: object, expected: object) -> None:
    __tracebackhide__ = True
    if not _equal(found, expected):
        raise Disagreement(f"{what}: found {_brief(found)}, expected {_brief(expected)}")


def assert_true(holds: object, requirement: str) -> None:
    """An `assert` that `python -O` does not remove."""
    __tracebackhide__ = True
    if not holds:
        raise Disagreement(f"it is false that {requirement}")


def raises(error: type[Exception], call: Callable[..., object], *arguments: object) -> bool:
    try:
        call(*arguments)
    except error:
        return True
    return False
