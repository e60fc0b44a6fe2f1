"""The adversary that needs nothing of a learner but its predictions. It tries every example."""

from collections.abc import Iterable, Iterator
from itertools import islice

from mistakebound import InvalidInput, limits
from mistakebound.hypotheses.finite import examples_of
from mistakebound.numbers.exact import natural
from mistakebound_properties.adversaries.result import WorstCase, worst_of
from mistakebound_properties.adversaries.search import exhaustive
from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import Contest, Place, Player


def every_position(
    contest: Contest, cutoff: int, examples: Iterable[object] | None = None
) -> Iterator[Place]:
    """A run is followed until its mistakes and abstentions add up to `cutoff`."""
    examples = contest.examples() if examples is None else examples_of(examples)
    listed = list(islice(examples, limits.ATTACK_MOVES.most + 1))
    meter = limits.Meter(limits.ATTACK_MOVES)

    def onward(place: Place) -> Iterator[Place]:
        if sum(place.score) < cutoff:
            meter.spend(len(listed))
            yield from contest.progress(place, listed)

    return exhaustive(contest.start, onward, contest.key)


def first_at_each_score(places: Iterable[Place]) -> dict[Score, Place]:
    first: dict[Score, Place] = {}
    for place in places:
        first.setdefault(place.score, place)
    return first


def attack(
    learner: Player,
    *,
    examples: Iterable[object] | None = None,
    cutoff: int = 100,
    labels: int | None = None,
) -> WorstCase:
    """The worst case of a learner over all sequences of `examples`, by default its whole domain."""
    contest, cutoff = Contest(learner, labels), natural(cutoff, "the cutoff")
    if learner.lies is None:
        raise InvalidInput("give the learner an l: with none, every prediction can be made wrong")
    first = first_at_each_score(every_position(contest, cutoff, examples))
    return worst_of(first, lambda score: first[score].run(), cutoff)
