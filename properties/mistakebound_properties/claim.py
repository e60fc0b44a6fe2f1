"""A claim is a statement, and a judge that decides it on one concrete case.

Every kind of evidence goes through that judge: a sweep feeds it all the cases within some limits,
Hypothesis feeds it generated ones, and a stored counterexample is a case on which it says no.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Literal, get_args, get_type_hints

from hypothesis.strategies import SearchStrategy

from mistakebound import InvalidInput
from mistakebound.language.formulas import evaluated
from mistakebound.numbers.reals import Value, written
from mistakebound.printing.formulas import typeset
from mistakebound.statements import Statement

Effort = Literal["quick", "standard", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


def check_effort(effort: Effort) -> None:
    if effort not in EFFORTS:
        raise InvalidInput(f"the effort is one of {', '.join(EFFORTS)}, not {effort!r}")


def fact_text(fact: Value | str) -> str:
    """An entry of a `Judgement`, as it is stored and shown."""
    return fact if isinstance(fact, str) else written(fact)


class OutsideHypotheses(InvalidInput):
    """The claim says nothing about this case."""


def require(condition: bool, hypothesis: str) -> None:
    if not condition:
        raise OutsideHypotheses(f"the claim needs {hypothesis}")


def require_given(statement: Statement, values: Mapping[Any, Any]) -> None:
    for formula in statement.given:
        if not evaluated(formula, values):
            raise OutsideHypotheses(f"the claim needs {typeset(formula)}")


@dataclass(frozen=True)
class Judgement:
    """Stored counterexamples record `facts` and `rounds`, so their keys must never change."""

    holds: bool
    facts: Mapping[str, Value | str]
    _: KW_ONLY
    rounds: Sequence[Mapping[str, Value | str]] = ()
    given: Mapping[str, Value | str] = field(default_factory=dict)  # shown, and never stored
    states: Sequence[Mapping[str, Value | str]] = ()  # likewise: the learner's, before each round
    reached: Mapping[str, bool] = field(default_factory=dict)  # which hard cases this one is
    score: int | None = None  # Hypothesis is steered towards a higher one


@dataclass(frozen=True)
class Sweep:
    """Every point of `points(*limits)`, smallest first. `expand` gives a point's cases."""

    scope: str  # with {0}, {1}, … for the limits
    points: Callable[..., Iterable[Any]]
    limits: Sequence[tuple[int, ...]]  # at each effort
    expand: Callable[[Any], Iterable[Any]] = lambda point: [point]

    def limits_at(self, effort: Effort) -> tuple[int, ...]:
        return self.limits[EFFORTS.index(effort)]


@dataclass(frozen=True)
class Sample:
    """Generated cases, among which each of the `hard` ones must be at least 1 in 50."""

    scope: str
    strategy: SearchStrategy[Any]
    hard: Sequence[str]
    cases: int = 200  # at standard effort

    def cases_at(self, effort: Effort) -> int:
        return {"quick": self.cases // 2, "standard": self.cases, "deep": self.cases * 16}[effort]

    def shortfall(self, tried: int, met: int, reached: Mapping[str, int]) -> str | None:
        """Why these counts are too weak to be evidence, if they are."""
        if not met or 2 * met < tried:
            return f"only {met} of {tried} cases met the hypotheses"
        rare = (hard for hard in self.hard if 50 * reached[hard] < met)
        return next((f"only {reached[hard]} of {met} cases had {hard}" for hard in rare), None)


@dataclass(frozen=True, eq=False)
class Refinement:
    """A property which says that some public code gives what its definition does.

    `compare` takes sizes and a seed, and raises if the two differ. It returns how large the case
    was in each respect, with True for each hard case that it was.
    """

    code: str
    compare: Callable[..., Mapping[str, int]]
    sizes: Mapping[str, tuple[int, int]]  # the least and the most that Hypothesis draws
    corners: Sequence[tuple[int, ...]]  # the same sizes at switches and at large values
    reaches: Mapping[str, int]  # what a standard run must reach, or meet so many times
    cases: int

    @property
    def name(self) -> str:
        return self.compare.__name__

    def shortfall(self, reached: Mapping[str, int]) -> str | None:
        short = (key for key, needed in self.reaches.items() if reached.get(key, 0) < needed)
        return next(
            (f"{self.name} reached only {reached.get(key, 0)} for {key}" for key in short), None
        )


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    source: str
    judge: Callable[[Any], Judgement]  # its parameter `case` is annotated with the type of a case
    checks: Sequence[Sweep | Sample]
    _: KW_ONLY
    code: Sequence[Refinement]  # the public code that it speaks of, compared with its definition
    formal: Statement | None = None  # where there is one, the text and the judge come from it
    witness: Any = None  # for a false claim: a counterexample
    repair: str | None = None  # and the id of the true claim that replaces it

    @property
    def true(self) -> bool:
        return self.witness is None

    @property
    def case_type(self) -> Any:
        return get_type_hints(getattr(self.judge, "func", self.judge))["case"]


def stated(
    statement: Statement,
    source: str,
    judge: Callable[[Statement, Any], Judgement],
    checks: Sequence[Sweep | Sample],
    **more: Any,
) -> Claim:
    """The claim of a formal statement. A proof counts only if it concludes that very statement."""
    bound = partial(judge, statement)
    return Claim(statement.id, statement.text, source, bound, checks, formal=statement, **more)
