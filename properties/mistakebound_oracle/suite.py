"""What a suite consists of."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any, NamedTuple

from mistakebound import InvalidInput, MistakeboundError
from mistakebound.numbers.exact import rational
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request

Convention = Mapping[str, str]
Step = tuple[Request, ...]
Transcript = list[tuple[Request, Any]]
Ask = Callable[[Request], Any]


class Case(NamedTuple):
    """The first step resets the candidate. Without any of the others, the case is still valid."""

    name: str
    steps: Sequence[Step] | Callable[[Ask], Iterator[Step]]  # or it adapts, and gives what it asked
    catches: tuple[str, ...] = ()  # a case that names faults is also a vector


@dataclass
class Mismatch(Exception):
    rule: str
    expected: Any
    observed: Any
    fault: str | None = None
    broken_guarantee: bool = False


class Model:
    """Follows one transcript under one convention.

    It has a method for each op, which takes the request and the reply, raises `Mismatch` if the
    reply is wrong, and returns the exact reply. With None for the reply it follows the exact run.
    """

    def __init__(self, convention: Convention, arithmetic: Arithmetic) -> None:
        self.convention, self.arithmetic = convention, arithmetic
        self.checked = 0  # replies compared
        self.near_ties = 0  # of those, the ones that rounding could have decided either way
        self.excused = 0  # of those, the ones that went the other way
        self.rounded = 0  # values that were off by no more than their error bound
        self._ready = False

    def step(self, request: Request, reply: Any) -> Reply:
        self._ready |= request.op == "reset"
        expect(self._ready or request.op == "horizon", f"a reset must come before {request.op}")
        return getattr(self, request.op)(request, reply) or Reply()

    def choice(self, rule: str, exact: Any, allowed: Collection[Any], observed: Any) -> None:
        """A discrete reply, where `allowed` is what rounding could lead to."""
        self.checked += 1
        self.near_ties += any(other != exact for other in allowed)
        if observed != exact:
            if observed not in allowed:
                raise Mismatch(rule, exact, observed)
            self.excused += 1

    def value(self, rule: str, exact: Fraction, slack: Fraction, observed: Fraction) -> None:
        self.checked += 1
        if abs(observed - exact) > slack:
            close = 10**5 * abs(observed - exact) < abs(exact)
            raise Mismatch(rule, exact, observed, "too-few-digits" if close else None)
        self.rounded += observed != exact and self.arithmetic.digits > 0


def expect(condition: bool, requirement: str) -> None:
    """For what a trace asks, which unlike a built-in case may be invalid."""
    if not condition:
        raise InvalidInput(requirement)


@dataclass(frozen=True)
class Suite:
    name: str
    requests: Any  # the union of its request types
    model: Callable[[Convention, Arithmetic], Model]
    cases: Callable[[Arithmetic, Convention, Random, int], Iterator[Case]]  # the int is how many
    options: Mapping[str, Sequence[str]]  # each convention's values, the reference's first
    mode: str = "steps"
    passing: str | None = None  # the verdict of a pass, where that is no match with the reference
    guess: Callable[[Transcript], Mapping[str, str]] = lambda _: {}  # a value beyond `options`
    variants: Mapping[str, type[Model]] = field(default_factory=dict)  # a faulty model by its id
    numeric: Collection[str] = ()  # the conventions that may be any number above 0
    coverage: Collection[str] = ()  # those that only say which cases to play
    repeatable: bool = True  # whether the same requests get the same replies, so failures shrink

    def diagnose(self, transcript: Transcript, arithmetic: Arithmetic) -> str | None:
        """The first known fault that would have given exactly these replies."""
        for fault, variant in self.variants.items():
            model = variant({}, arithmetic)
            with suppress(Mismatch, MistakeboundError):
                for request, reply in transcript:
                    model.step(request, reply)
                return fault
        return None

    def conventions(self, declared: Convention, first: Transcript) -> list[Convention]:
        """Every combination that agrees with what was declared."""
        options = {key: list(values) for key, values in self.options.items()}
        for key, value in self.guess(first).items():
            options[key] += [value] * (value not in options[key])
        for key, value in declared.items():
            expect(key in options, f"{self.name} has no convention {key!r}; it has {list(options)}")
            if key in self.numeric:
                expect(rational(value, f"the {key}") > 0, f"the {key} must be above 0")
                value = str(rational(value))
            else:
                expect(value in options[key], f"{key} is one of {options[key]}, not {value!r}")
            options[key] = [value]
        return [dict(zip(options, values, strict=True)) for values in product(*options.values())]

    def departures(self, convention: Convention) -> dict[str, str]:
        """Where a convention differs from the reference's."""
        differing = ((k, v) for k, v in convention.items() if v != self.options[k][0])
        return {key: value for key, value in differing if key not in self.coverage}
