"""What an adversary reports."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache

from mistakebound_properties.games import Score
from mistakebound_properties.games.contest import Rounds
from mistakebound_properties.games.histograms import CountedRound


@dataclass(frozen=True)
class WorstCase:
    """The most that any sequence can force, each with a run that forces it."""

    abstentions: int
    mistakes: int
    rounds: int  # mistakes plus abstentions
    witness: Rounds | None  # for the abstentions. None if the advice is too large to list
    mistakes_witness: Rounds | None
    rounds_witness: Rounds | None
    cut_off: bool  # the search was not complete, so the figures are only lower bounds
    splits: tuple[CountedRound, ...] = ()  # from `worst_case`: `witness` as counts

    @property
    def witnesses(self) -> tuple[Rounds, ...]:
        runs = self.witness, self.mistakes_witness, self.rounds_witness
        return tuple(run for run in runs if run is not None)


ORDERS: dict[str, Callable[[Score], tuple[int, ...]]] = {
    "abstentions": lambda score: (score[1], -score[0]),
    "mistakes": lambda score: (score[0], -score[1]),
    "rounds": lambda score: (sum(score),),
}
"""The worst score is the greatest under one of these."""


def worst_of(
    scores: Collection[Score], run: Callable[[Score], Rounds], cutoff: int, complete: bool = True
) -> WorstCase:
    abstaining, erring, longest = (max(scores, key=order) for order in ORDERS.values())
    once = cache(run)
    runs = once(abstaining), once(erring), once(longest)
    return WorstCase(
        abstaining[1], erring[0], sum(longest), *runs, sum(longest) >= cutoff or not complete
    )
