"""Running a claim's checks, a shard at a time, and shrinking what they find."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.strategies import SearchStrategy
from msgspec.structs import replace

from mistakebound import AssumptionViolated, LimitExceeded, limits
from mistakebound_properties.claim import Effort, Judgement, OutsideHypotheses, Sample, Sweep

Judge = Callable[[Any], Judgement]


def shards(effort: Effort) -> int:
    """Fixed, so that what is run does not depend on how many workers run it."""
    return 8 if effort == "deep" else 1


@dataclass
class Search:
    """What one shard of one check saw."""

    tried: int = 0
    met: int = 0  # of those, how many met the claim's hypotheses
    reached: Counter[str] = field(default_factory=Counter)
    counterexample: Any = None
    limit: str | None = None  # a limit that left some case undecided

    def refutes(self, judge: Judge, case: Any, steer: bool = False) -> bool:
        self.tried += 1
        try:
            judgement = judge(case)
        except (OutsideHypotheses, AssumptionViolated):
            return False
        self.met += 1
        self.reached.update(name for name, hit in judgement.reached.items() if hit)
        if steer and judgement.score is not None:
            hypothesis.target(judgement.score)
        return not judgement.holds


def search(judge: Judge, check: Sweep | Sample, effort: Effort, shard: int = 0) -> Search:
    seen = Search()
    try:
        if isinstance(check, Sample):
            found = _sample(judge, check, effort, shard, seen)
        else:
            found = _sweep(judge, check, effort, shard, seen)
        seen.counterexample = found  # it stands even if shrinking meets a limit
        seen.counterexample = shrink(judge, found)
    except LimitExceeded as error:
        seen.limit = str(error)
    return seen


def _sample(judge: Judge, sample: Sample, effort: Effort, shard: int, seen: Search) -> Any:
    """A batch with too few hard cases is topped up with others, and all of them count."""
    cases = sample.cases_at(effort) // shards(effort)
    batches = limits.SAMPLE_BATCHES.most
    for seed in range(shard * batches, (shard + 1) * batches):
        found = falsify(sample.strategy, lambda case: seen.refutes(judge, case, True), cases, seed)
        if found is not None or not sample.shortfall(seen.tried, seen.met, seen.reached):
            break
    return found


def _sweep(judge: Judge, sweep: Sweep, effort: Effort, shard: int, seen: Search) -> Any:
    for point in islice(sweep.points(*sweep.limits_at(effort)), shard, None, shards(effort)):
        within, found = Search(), None
        try:
            found = next((c for c in sweep.expand(point) if within.refutes(judge, c)), None)
        except LimitExceeded as error:  # a later point may still refute the claim
            seen.limit = seen.limit or str(error)
        seen.tried += 1
        seen.met += bool(within.met)
        if found is not None:
            return found
    return None


class _Found(Exception):
    pass


def falsify(
    strategy: SearchStrategy[Any],
    refutes: Callable[[Any], bool],
    cases: int,
    seed: int = 0,
    shrinking: bool = True,
) -> Any:
    """The simplest value that Hypothesis finds to refute something, or None."""
    if hypothesis.currently_in_test_context():  # a user's own `@given`, which forbids a second
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(falsify, strategy, refutes, cases, seed, shrinking).result()
    found = None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=cases,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.target, *[Phase.shrink] * shrinking],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def look(case: Any) -> None:
        nonlocal found
        if refutes(case):
            found = case
            raise _Found

    with suppress(_Found):
        look()
    return found


def shrink(judge: Judge, case: Any) -> Any:
    """Drop rounds until no single one can go."""
    while True:
        rounds = getattr(case, "rounds", ())
        for i in reversed(range(len(rounds))):
            shorter = replace(case, rounds=rounds[:i] + rounds[i + 1 :])
            if Search().refutes(judge, shorter):
                case = shorter
                break
        else:
            return case
