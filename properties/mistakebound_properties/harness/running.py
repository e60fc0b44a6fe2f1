"""Running one check of a test and counting its cases, for pytest and for `verify` alike.

pytest leaves the seed and the example database to Hypothesis, which tries a failing case first the
next time. `verify` sets its own seed and uses no database. Hypothesis shrinks the failing cases,
here and for conjectures.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from inspect import signature
from itertools import islice
from typing import TypeAlias
from unittest import SkipTest

from hypothesis import Phase, settings
from msgspec.structs import replace

from mistakebound import AssumptionViolated, LimitExceeded
from mistakebound_properties.cases import Case
from mistakebound_properties.harness import assertions
from mistakebound_properties.harness.assertions import OutsideHypotheses
from mistakebound_properties.harness.drawing import SEARCHING, fewest, run_given
from mistakebound_properties.harness.effort import Plan
from mistakebound_properties.harness.examples import built
from mistakebound_properties.harness.kinds import Check, Claim, Property, Refinement, Sweep

Arguments: TypeAlias = Mapping[str, object]


@dataclass
class Counts:
    """How many cases were run, and how hard they were."""

    tried: int = 0
    met: int = 0  # of those, how many met the claim's hypotheses
    hard: dict[str, int] = field(default_factory=dict)  # how many were hard in each way
    largest: dict[str, int] = field(default_factory=dict)
    limit: str | None = None  # a limit that left some case undecided

    def __add__(self, other: "Counts") -> "Counts":
        sizes = self.largest | other.largest
        return Counts(
            self.tried + other.tried,
            self.met + other.met,
            dict(Counter(self.hard) + Counter(other.hard)),
            {name: max(size, self.largest.get(name, 0)) for name, size in sizes.items()},
            self.limit or other.limit,
        )


def shortfall(test: Property, check: Check, counts: Counts) -> str | None:
    """Why these counts are too weak to be evidence, if they are."""
    if counts.limit:
        return counts.limit
    if not counts.met or (check == "drawn" and 2 * counts.met < counts.tried):
        return f"only {counts.met} of {counts.tried} cases met the hypotheses"
    if isinstance(test, Claim) and check == "drawn":
        for name in test.hard:
            if 50 * (count := counts.hard.get(name, 0)) < counts.met:
                return f"only {count} of {counts.met} cases had {name}"
    if isinstance(test, Refinement) and check == "explicit":
        for name, needed in test.reaches.items():
            if (amount := (counts.largest | counts.hard).get(name, 0)) < needed:
                return f"{test.name} reached only {amount} for {name}"
    return None


class Run:
    """One check of one test. `execute` raises what the body raised, on the case in `failing`."""

    def __init__(
        self, test: Property, check: Check, plan: Plan, variant: Arguments = assertions.NOTHING
    ) -> None:
        self.test, self.check, self.plan, self.variant = test, check, plan, variant
        self.counts = Counts()
        self.failing: Arguments | None = None
        self.error: Exception | None = None  # what that case raises

    def execute(self) -> None:
        __tracebackhide__ = True
        try:
            if isinstance(self.check, Sweep):
                self._sweep(self.check)
            else:
                self._given()
        except Exception as error:
            if self.failing is not None:
                self.failing = self._without_needless_rounds(self.failing, type(error))
                self.error = self._raised_by(self.failing)
            raise

    def _judge(self, case: Arguments) -> Mapping[str, int] | None:
        """What the case said of itself, or None if the claim says nothing about it."""
        __tracebackhide__ = True
        token = assertions.REACHED.set(marks := dict[str, int]())
        try:
            self.test.body(**built(case))
        except Exception as error:
            if isinstance(self.test, Claim):  # in a refinement every case is valid and in reach
                if isinstance(error, OutsideHypotheses | AssumptionViolated):
                    return None
                if isinstance(error, LimitExceeded):  # a later case may still refute the claim
                    self.counts += Counts(limit=str(error))
                    return None
            self.failing = case
            raise
        finally:
            assertions.REACHED.reset(token)
        return marks

    def _sweep(self, sweep: Sweep[Case]) -> None:
        __tracebackhide__ = True
        points = sweep.points(*sweep.limits_at(self.plan.effort))
        for point in islice(points, self.plan.shard, None, self.plan.shards):
            met = False
            try:
                for case in sweep.expand(point):
                    met |= self._judge({"case": case}) is not None
            except LimitExceeded as error:
                self.counts += Counts(limit=str(error))
            self.counts += Counts(1, int(met))

    def _given(self) -> None:
        __tracebackhide__ = True
        test, plan, parameters = self.test, self.plan, signature(self.test.body)

        def counted(*positional: object, **named: object) -> None:
            __tracebackhide__ = True
            marks = self._judge(parameters.bind(*positional, **named).arguments)
            hard = {name: 1 for name, amount in (marks or {}).items() if amount is True}
            sizes = {name: size for name, size in (marks or {}).items() if type(size) is int}
            sizes.pop(assertions.SCORE, None)
            self.counts += Counts(1, int(marks is not None), hard, sizes)
            assertions.tell_hypothesis(marks or {})

        def enough() -> bool:
            """A batch with too few hard cases is topped up with others, and all of them count."""
            weak = self.check == "drawn" and shortfall(test, "drawn", self.counts)
            return not weak or bool(self.counts.limit)

        phases = {*settings().phases} if plan.seed is None else {Phase.explicit, *SEARCHING}
        if isinstance(test, Refinement):  # its examples are large, so drawn cases get a run before
            phases &= {Phase.explicit} if self.check == "explicit" else {*Phase} - {Phase.explicit}
        seed = None if plan.seed is None else f"{test.body.__name__}/{plan.seed}/{plan.shard}"
        with suppress(SkipTest):  # it has no such cases, which the counts show
            run_given(
                lambda: test.given_anew(counted),
                plan.cases(test.cases),
                seed,
                phases,
                enough,
                arguments=self.variant,
            )

    def _raised_by(self, case: Arguments) -> Exception | None:
        try:
            self.test.body(**built(case))
        except Exception as error:
            return error
        return None

    def _without_needless_rounds(self, case: Arguments, failure: type[Exception]) -> Arguments:
        """A sequence that was aimed at a learner can often lose rounds that its moves could not."""
        whole = case.get("case")
        if not isinstance(whole, Case) or len(rounds := getattr(whole, "rounds", ())) < 2:
            return case

        def keeping(kept: tuple[object, ...]) -> Arguments:
            return {**case, "case": replace(whole, rounds=kept)}

        def fails(kept: tuple[object, ...]) -> bool:
            return bool(kept) and type(self._raised_by(keeping(kept))) is failure

        return keeping(fewest(rounds, fails))
