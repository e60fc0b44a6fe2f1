"""How many errors each hypothesis of a finite class has made: e(h, S) for all h at once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mistakebound.abstention.classes import Advice, Finite


class Tally(NamedTuple):
    """The hypotheses grouped by their errors, fewest first. Those beyond `cap` are dropped."""

    levels: tuple[tuple[int, int], ...]  # (errors, mask of the hypotheses with that many)
    cap: int | None

    def after(self, advice: Advice, label: int) -> Tally:
        levels: dict[int, int] = {}
        for errors, members in self.levels:
            wrong = advice.saying(-label, members)
            if wrong != members:
                levels[errors] = levels.get(errors, 0) | members ^ wrong
            if wrong and errors != self.cap:
                levels[errors + 1] = wrong
        return Tally(tuple(levels.items()), self.cap)

    def histogram(self) -> Iterable[tuple[int, int]]:
        """Pairs of an error count and the number of hypotheses that have it."""
        return [(errors, members.bit_count()) for errors, members in self.levels]

    def __bool__(self) -> bool:
        """Whether any hypothesis is left."""
        return bool(self.levels)


def tally(hypotheses: Finite, cap: int | None) -> Tally:
    """The tally before the first example."""
    return Tally(((0, hypotheses.members),), cap)
