"""The adversary that needs nothing but the `Learner` interface. It tries every example."""

from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import Any

from mistakebound import AssumptionViolated, InvalidInput, Learner, limits
from mistakebound.hypotheses.finite import examples_of, finite
from mistakebound.numbers.exact import natural
from mistakebound_properties.adversaries.result import Rounds, Score, WorstCase, worst_of


def outcomes(learner: Learner[Any], x: Any) -> Iterator[tuple[int, Learner[Any]]]:
    """Each label of `x` that the l-mistake assumption allows, and the learner after it."""
    asked = copy(learner)
    asked.predict(x)
    for label in (-1, 1):
        after = copy(asked)
        try:
            after.update(label)
        except AssumptionViolated:
            continue
        yield label, after


def attack(
    learner: Learner[Any], *, examples: Iterable[Any] | None = None, cutoff: int = 100
) -> WorstCase:
    """The worst case of a learner over all sequences of `examples`, by default its whole domain.

    A run is followed until its mistakes and abstentions add up to `cutoff`.
    """
    if learner.lies is None:
        raise InvalidInput("give the learner an l: with none, every prediction can be made wrong")
    cutoff = natural(cutoff, "the cutoff")
    examples = finite(learner.hypotheses).domain if examples is None else examples_of(examples)
    moves = list(islice(examples, limits.ATTACK_MOVES.most + 1))
    runs: dict[Score, Rounds] = {}
    queue, seen = deque([(learner, list[tuple[Any, int]]())]), set()
    meter = limits.Meter(limits.ATTACK_MOVES)
    while queue:
        before, run = queue.popleft()
        score = before.mistakes, before.abstentions
        runs.setdefault(score, run)
        if sum(score) >= cutoff:
            continue
        meter.spend(len(moves))
        for x in moves:
            for label, after in outcomes(before, x):
                reached = after.mistakes, after.abstentions
                if reached == score and after.state == before.state:
                    continue  # the round changed nothing, except that it may have used up lies
                if (key := (after.state, after.audit, reached)) not in seen:
                    seen.add(key)
                    queue.append((after, [*run, (x, label)]))
    return worst_of(runs, runs.__getitem__, cutoff)
