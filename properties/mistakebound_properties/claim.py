"""A claim is a statement, and a judge that decides it on one concrete case.

Every kind of evidence goes through that judge: a sweep feeds it all the cases within some limits,
Hypothesis feeds it generated ones, and a stored counterexample is a case on which it says no.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args, get_type_hints

from hypothesis.strategies import SearchStrategy

from mistakebound import InvalidInput
from mistakebound.numbers.reals import Value

Effort = Literal["quick", "standard", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class OutsideHypotheses(InvalidInput):
    """The claim says nothing about this case."""


def require(condition: bool, hypothesis: str) -> None:
    if not condition:
        raise OutsideHypotheses(f"the claim needs {hypothesis}")


@dataclass(frozen=True)
class Judgement:
    """Stored counterexamples record `facts` and `rounds`, so their keys must never change."""

    holds: bool
    facts: Mapping[str, Value | str]
    _: KW_ONLY
    rounds: Sequence[Mapping[str, Value | str]] = ()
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


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    source: str
    judge: Callable[[Any], Judgement]  # its parameter `case` is annotated with the type of a case
    checks: Sequence[Sweep | Sample]
    _: KW_ONLY
    witness: Any = None  # for a false claim: a counterexample
    repair: str | None = None  # and the id of the true claim that replaces it

    @property
    def true(self) -> bool:
        return self.witness is None

    @property
    def case_type(self) -> Any:
        return get_type_hints(self.judge)["case"]
