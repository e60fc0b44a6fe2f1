"""The summary of `spec.potentials.OverHypotheses`, e(h, S) for each h, as bit masks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from mistakebound.fast.packed_tally import PackedTally
from mistakebound.hypotheses.finite import Advice, Experts, Finite

PACKED_FROM, PACKED_CAP = 10_000, 16
"""NumPy is faster from this many experts, if it need not keep a row for more errors than this."""


class Tally(NamedTuple):
    """The hypotheses grouped by their errors, fewest first. Those beyond `cap` are dropped."""

    levels: tuple[tuple[int, int], ...]  # (errors, mask of the hypotheses with that many)
    cap: int | None

    @staticmethod
    def start(hypotheses: Finite, cap: int | None) -> Tally:
        return Tally(((0, hypotheses.members),), cap)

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


AnyTally: TypeAlias = Tally | PackedTally


def tally(hypotheses: Finite, cap: int | None) -> AnyTally:
    """The tally before the first example."""
    many = isinstance(hypotheses, Experts) and hypotheses.size >= PACKED_FROM
    if many and cap is not None and cap <= PACKED_CAP:
        return PackedTally.start(Advice.of_mask(hypotheses.size, hypotheses.members), cap)
    return Tally.start(hypotheses, cap)
