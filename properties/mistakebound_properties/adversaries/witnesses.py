"""Playing a search's worst runs again from the start, to see that they are what it found."""

from collections.abc import Callable

from mistakebound_properties.adversaries.result import ORDERS
from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import Contest, Place, Rounds
from mistakebound_properties.games.foreign import not_deterministic

REPLAYS = 4


def confirmed_runs(
    found: dict[Score, Place], fresh: Callable[[], Contest]
) -> tuple[dict[Score, Rounds], bool]:
    """The worst runs by the score that they really get, and whether that ever was another.

    It can be if copies behave differently, as when a learner depends on the order of a set.
    """
    confirmed, unfaithful = dict[Score, Rounds](), False
    for order in ORDERS.values():
        while (score := max({*found, *confirmed}, key=lambda s: (order(s), s))) not in confirmed:
            run = fresh().written(found.pop(score).run())
            first, *others = (fresh().replayed(run) for _ in range(REPLAYS))
            if any(replay != first for replay in others):
                raise not_deterministic(f"it answered one run of {len(run)} rounds in two ways")
            confirmed.setdefault(first[1], run)
            unfaithful |= first[1] != score
    return confirmed, unfaithful
