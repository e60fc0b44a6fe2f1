"""Whether a user's own potential is admissible, as far as Theorem 1 relies on it.

That is for every T up to T₀ + 1, and every S that keeps the l-mistake assumption.
"""

import reprlib
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from mistakebound import (
    Algorithm1,
    InvalidInput,
    LimitExceeded,
    MistakeboundError,
    Potential,
    Undecided,
    limits,
)
from mistakebound.hypotheses.finite import Finite
from mistakebound.hypotheses.littlestone import checked_example
from mistakebound.learners.potential import Exact, checked_potential, exact_value
from mistakebound.numbers.reals import Real, Value, written
from mistakebound.spec.algorithm_1 import long_enough
from mistakebound_properties.adversaries.any_learner import attack
from mistakebound_properties.adversaries.result import Rounds, WorstCase
from mistakebound_properties.search import falsify
from mistakebound_properties.strategies.sequences import sequences

BATCHES, BATCH = 20, 10


class NotAdmissible(AssertionError):
    """`condition` fails for Φ_{c,T}(`examples`), whose value is `left` and should be ≥ `right`."""

    def __init__(
        self, examples: Rounds, T: int, left: Value, parts: tuple[Any, Value, Value] | None = None
    ) -> None:
        self.examples, self.T, self.left = examples, T, left
        self.condition = "divisibility" if parts else "lower bound"
        self.point: Any = parts[0] if parts else None
        self.right: Value = parts[1] + parts[2] if parts else 1
        lines = [
            f"{self.condition} fails at c = {len(examples)}, T = {T}",
            f"  S = {examples!r}",
            f"  Φ(S) = {written(left)}",
        ]
        if parts:
            split = f"{written(parts[1])} + {written(parts[2])} = {written(self.right)}"
            lines.append(f"  but x = {parts[0]!r} splits it into {split}")
        else:
            lines.append("  but it must be at least 1, as some hypothesis is within l errors")
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class Admissible:
    verdict: Literal["checked", "tested"]  # every S, or generated ones
    comparisons: int
    horizon: int
    worst: WorstCase | None  # None where the adversary met its limit or has no finite domain


class _Guarded:
    """The potential, with its exceptions and unusable summaries explained."""

    def __init__(self, potential: Any) -> None:
        self.hypotheses, self.lies = potential.hypotheses, potential.lies
        self.calls = 0
        self.start, self.extend = self._guard(potential, "start"), self._guard(potential, "extend")
        self.fresh_value = self._guard(potential, "value")
        self.value = cache(self.fresh_value)
        if hasattr(potential, "horizon"):
            self.horizon = self._guard(potential, "horizon")

    def _guard(self, potential: Any, name: str) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            self.calls += 1
            try:
                result = getattr(potential, name)(*arguments)
                if name in ("start", "extend"):
                    _require_hashable(result, name)
            except MistakeboundError:
                raise
            except Exception as error:
                shown = ", ".join(map(reprlib.repr, arguments))
                raise InvalidInput(f"the potential's {name}({shown}) raised {error!r}") from error
            return result

        return call


def _require_hashable(summary: Hashable, method: str) -> None:
    try:
        hash(summary)
    except TypeError:
        raise InvalidInput(
            f"the potential's {method} returned {summary!r}, but a summary must be immutable and "
            "hashable. Use a tuple."
        ) from None


class _Examiner:
    def __init__(self, potential: Potential, budget: int) -> None:
        self.potential, self.comparisons = _Guarded(checked_potential(potential)), 0
        self.size = potential.hypotheses.size if isinstance(potential.hypotheses, Finite) else 1
        limits.CHECKED_HYPOTHESES.check(self.size)
        self.learner = Algorithm1(self.potential, budget=budget)

    def out_of_work(self) -> bool:
        return self.potential.calls * max(self.size, 8) > limits.CHECKED_WORK.most

    def examine(
        self, examples: Rounds, summary: Any, points: Sequence[Any], some: bool = False
    ) -> list[Any]:
        """Check S at each T, or at `some` at either end. Return each point with its summaries."""
        c, potential = len(examples), self.potential
        before = exact_value(potential, summary, 0)
        sides = [
            (x, *(potential.extend(summary, self.read(x), y) for y in (-1, 1))) for x in points
        ]
        if not isinstance(before, Real) and potential.fresh_value(summary, 0) != before:
            raise InvalidInput(
                "the potential gave two values for one summary. Its methods must change nothing, "
                "and extend must return a new summary."
            )
        times = range(c, self.learner.horizon + 2)
        for T in sorted({*times[:16], *times[-4:]}) if some else times:
            self.comparisons += 1 + len(points)
            if (whole := exact_value(potential, summary, T - c)) < 1:
                raise NotAdmissible(examples, T, whole)
            for x, *summaries in sides if c < T else ():
                negative, positive = (exact_value(potential, s, T - c - 1) for s in summaries)
                if whole < negative + positive:
                    raise NotAdmissible(examples, T, whole, (x, negative, positive))
        return sides

    def read(self, x: Any) -> Any:
        return checked_example(self.potential.hypotheses, x)

    def exhaust(self, points: Sequence[Any]) -> bool:
        """Shortest S first, so a failure needs no shrinking. False if the limit came first."""
        layer: dict[Any, Rounds] = {(self.potential.start(), self.learner.audit): []}
        for _ in range(self.learner.horizon + 2):
            before, layer = layer, {}
            for (summary, audit), examples in before.items():
                coming = len(points) * (self.learner.horizon + 1)
                if (
                    self.comparisons + coming > limits.CHECKED_COMPARISONS.most
                    or self.out_of_work()
                ):
                    return False
                for x, *summaries in self.examine(examples, summary, points):
                    for y, after in zip((-1, 1), summaries, strict=True):
                        if audited := audit.after(self.read(x), y):
                            layer.setdefault((after, audited), [*examples, (x, y)])
        return True

    def sample(self, examples: Sequence[Any] | None) -> None:
        length = min(self.learner.horizon + 1, 16)
        runs = sequences(self.learner, max_rounds=length, examples=examples)
        self.potential.calls = 0
        for seed in range(BATCHES):
            found = falsify(runs, lambda rounds: bool(self.failure_along(rounds)), BATCH, seed)
            if found is not None and (failure := self.failure_along(found)):
                raise failure
            if self.out_of_work():
                return

    def failure_along(self, rounds: Rounds) -> NotAdmissible | None:
        summary = self.potential.start()
        try:
            for c in range(len(rounds) + 1):
                self.examine(rounds[:c], summary, [x for x, _ in rounds[c : c + 1]], some=True)
                for x, y in rounds[c : c + 1]:
                    summary = self.potential.extend(summary, self.read(x), y)
        except NotAdmissible as failure:
            return failure
        return None


def assert_admissible(
    potential: Potential, *, budget: int, examples: Sequence[Any] | None = None
) -> Admissible:
    """Return the evidence, or raise `NotAdmissible` with a smallest counterexample found.

    `examples` are the points to ask about, for a class that is neither finite nor built in.
    """
    __tracebackhide__ = True
    examiner = _Examiner(potential, budget)
    learner, complete, worst = examiner.learner, False, None
    limits.CHECKED_HORIZON.check(learner.horizon, T0=learner.horizon)
    if not long_enough(Exact(learner.potential), budget, learner.horizon):
        raise InvalidInput(f"the potential's horizon, {learner.horizon}, fails T₀'s inequality")
    if isinstance(potential.hypotheses, Finite) and examples is None:
        with suppress(LimitExceeded):
            if complete := examiner.exhaust(potential.hypotheses.domain):
                worst = attack(learner, cutoff=learner.horizon + 1)
    if not complete:
        try:
            examiner.sample(examples)
        except Undecided as error:
            cause = "The two sides may be equal, which only ints and Fractions can show"
            raise Undecided(f"{error}. {cause}: use rational rates.") from None
    verdict: Literal["checked", "tested"] = "checked" if complete else "tested"
    return Admissible(verdict, examiner.comparisons, learner.horizon, worst)
