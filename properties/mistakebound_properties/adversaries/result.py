"""What an exhaustive adversary reports."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

Rounds = list[tuple[Any, int]]
Score = tuple[int, int]
"""Mistakes and abstentions."""


@dataclass(frozen=True)
class WorstCase:
    """The most that any sequence can force, each with a run that forces it."""

    abstentions: int
    mistakes: int
    rounds: int  # mistakes plus abstentions
    witness: Rounds  # for the abstentions
    mistakes_witness: Rounds
    rounds_witness: Rounds
    cut_off: bool  # the search stopped following a run, so the figures are only lower bounds

    @property
    def witnesses(self) -> tuple[Rounds, Rounds, Rounds]:
        return self.witness, self.mistakes_witness, self.rounds_witness


def worst_of(scores: Collection[Score], run: Callable[[Score], Rounds], cutoff: int) -> WorstCase:
    abstaining = max(scores, key=lambda score: (score[1], -score[0]))
    erring = max(scores, key=lambda score: (score[0], -score[1]))
    longest = max(scores, key=sum)
    once = cache(run)
    runs = once(abstaining), once(erring), once(longest)
    return WorstCase(abstaining[1], erring[0], sum(longest), *runs, sum(longest) >= cutoff)
