"""The two kinds of test, as data. `declarations` makes them, and `running` runs them.

A claim is a statement that should hold of every case. A refinement says that some public code gives
what its definition does. Either has a body, which raises on a case where that is not so.
"""

import importlib.util
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Generic, Literal, TypeAlias, TypeVar, get_type_hints

from mistakebound.statements import Statement
from mistakebound_properties.cases import Case
from mistakebound_properties.harness.assertions import Violation
from mistakebound_properties.harness.drawing import Test
from mistakebound_properties.harness.effort import EFFORTS, Effort

Point = TypeVar("Point", bound=Case)


@dataclass(frozen=True)
class Sweep(Generic[Point]):
    """Every case within some limits, smallest first. As a decorator, it adds them to a claim."""

    scope: str  # in words, with {0}, {1}, … for the limits
    points: Callable[..., Iterable[Point]]  # given the limits
    limits: Sequence[tuple[int, ...]]  # at quick, standard and deep effort
    expand: Callable[[Point], Iterable[Case]] = lambda point: [point]  # such as to its worst runs

    def __call__(self, test: Test) -> Test:
        vars(test).setdefault("sweeps", []).insert(0, self)
        return test

    def limits_at(self, effort: Effort) -> tuple[int, ...]:
        return self.limits[EFFORTS.index(effort)]


Check: TypeAlias = Sweep[Case] | Literal["drawn", "explicit"]
"""Where cases come from: a sweep, the test's `@given`, or its `@example`s."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Property:
    body: Test
    checks: Sequence[Check]
    cases: int  # how many a standard run draws
    variants: Sequence[Mapping[str, object]] = ({},)  # the arguments that `parametrize` gives

    def checks_at(self, effort: Effort) -> list[Check]:
        """A quick run leaves the large examples out."""
        return [check for check in self.checks if check != "explicit" or effort != "quick"]

    def given_anew(self, inner: Test) -> Test:
        """Its `@given` test without any settings, calling `inner` in place of the body.

        Hypothesis has no way to take settings off a test, so the module is executed again.
        """
        spec = self.body.__globals__["__spec__"]
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        test = getattr(module, self.body.__name__).__wrapped__
        test.hypothesis.inner_test = wraps(self.body)(inner)
        return test  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False, kw_only=True)
class Refinement(Property):
    code: str  # what it is about, in words
    reaches: Mapping[str, int]  # the sizes that it must reach, or how often it must meet hard cases

    @property
    def name(self) -> str:
        return self.body.__name__.removeprefix("test_")


@dataclass(frozen=True, eq=False, kw_only=True)
class Claim(Property):
    id: str
    statement: str
    source: str
    code: Sequence[str] = ()  # the refinements of the public code that it speaks of
    hard: Sequence[str] = ()  # each must make up at least 1 in 50 of the drawn cases
    formal: Statement | None = None  # where there is one, the text and the assertion come from it
    witness: Case | None = None  # for a false claim: a counterexample
    repair: str | None = None  # and the id of the true claim that replaces it

    @property
    def true(self) -> bool:
        return self.witness is None

    @property
    def setting(self) -> str | None:
        """What the statement's setting is, and what it assumes."""
        return self.formal.setting.written() if self.formal else None

    @property
    def case_type(self) -> type[Case]:
        kind: type[Case] = get_type_hints(self.body)["case"]
        return kind

    def violation(self, case: object) -> Violation | None:
        """How this case breaks the claim, if it does."""
        try:
            self.body(case=case)
        except Violation as found:
            return found
        return None
