"""The adversary that needs nothing but the `Learner` interface. It tries every example."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from itertools import islice
from typing import Any, TypeVar

from mistakebound import AssumptionViolated, InvalidInput, Learner, limits
from mistakebound.hypotheses.finite import examples_of, finite
from mistakebound.numbers.exact import natural
from mistakebound_properties.adversaries.result import Rounds, Score, WorstCase, worst_of

Node = TypeVar("Node")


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


def position(learner: Any) -> Hashable:
    return learner.state, learner.audit, learner.mistakes, learner.abstentions


def telling_rounds(before: Learner[Any], examples: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    """Without those that change nothing, except that they may use up lies."""
    counts = before.mistakes, before.abstentions
    for x in examples:
        for label, after in outcomes(before, x):
            if (after.mistakes, after.abstentions) != counts or after.state != before.state:
                yield (x, label), after


def reachable(
    start: Node,
    onward: Callable[[Node], Iterable[tuple[Any, Node]]],
    key: Callable[[Node], Hashable],
) -> Iterator[tuple[Node, list[Any]]]:
    """Each position once, with a shortest run to it. `onward` gives each round and its result."""
    queue, seen = deque([(start, list[Any]())]), {key(start)}
    while queue:
        before, run = queue.popleft()
        yield before, run
        for played, after in onward(before):
            if (reached := key(after)) not in seen:
                seen.add(reached)
                queue.append((after, [*run, played]))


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
    meter = limits.Meter(limits.ATTACK_MOVES)

    def onward(before: Learner[Any]) -> Iterator[tuple[Any, Learner[Any]]]:
        if before.mistakes + before.abstentions < cutoff:
            meter.spend(len(moves))
            yield from telling_rounds(before, moves)

    runs: dict[Score, Rounds] = {}
    for reached, run in reachable(learner, onward, position):
        runs.setdefault((reached.mistakes, reached.abstentions), run)
    return worst_of(runs, runs.__getitem__, cutoff)
