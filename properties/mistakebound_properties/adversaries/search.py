"""The exhaustive search and the narrow one, over any position and its moves.

Both go a round at a time. They differ only in which of the next round's positions they keep.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from typing import TypeAlias

from mistakebound_properties.games import Move, Position, Score, State

Onward: TypeAlias = Callable[[Position[State, Move]], Iterable[Position[State, Move]]]
"""The positions that one more round can lead to."""
Key: TypeAlias = Callable[[Position[State, Move]], object]
"""Of the positions that have the same key, one is enough."""


def _rounds(
    start: Position[State, Move],
    onward: Onward[State, Move],
    keep: Callable[[Iterable[Position[State, Move]]], Iterable[Position[State, Move]]],
) -> Iterator[Position[State, Move]]:
    """Each position that is kept, before any move from it is tried."""
    yield start
    layer = [start]
    while layer:
        arrivals, layer = (after for position in layer for after in onward(position)), []
        for position in keep(arrivals):
            yield position
            layer.append(position)


def exhaustive(
    start: Position[State, Move], onward: Onward[State, Move], key: Key[State, Move]
) -> Iterator[Position[State, Move]]:
    """Every position that can be reached, once, and by a shortest run."""
    seen = {key(start)}

    def unseen(arrivals: Iterable[Position[State, Move]]) -> Iterator[Position[State, Move]]:
        for position in arrivals:
            if (found := key(position)) not in seen:
                seen.add(found)
                yield position

    return _rounds(start, onward, unseen)


def by_score(
    start: Position[State, Move],
    onward: Onward[State, Move],
    choose: Callable[[list[Position[State, Move]]], Iterable[Position[State, Move]]],
) -> Iterator[Position[State, Move]]:
    """What `choose` makes of each round's positions that have the same score."""

    def keep(arrivals: Iterable[Position[State, Move]]) -> Iterator[Position[State, Move]]:
        groups: dict[Score, list[Position[State, Move]]] = defaultdict(list)
        for position in arrivals:
            groups[position.score].append(position)
        return (position for group in groups.values() for position in choose(group))

    return _rounds(start, onward, keep)


def narrow(
    start: Position[State, Move],
    onward: Onward[State, Move],
    key: Key[State, Move],
    promises: Sequence[Callable[[Position[State, Move]], tuple[object, ...] | int]],
    width: int,
) -> Iterator[Position[State, Move]]:
    """For each score, the `width` best positions by each promise. It may miss the worst run."""

    def best(group: list[Position[State, Move]]) -> Iterable[Position[State, Move]]:
        different = {key(position): position for position in group}.values()
        chosen = (position for rank in promises for position in nlargest(width, different, rank))
        return {id(position): position for position in chosen}.values()

    return by_score(start, onward, best)
