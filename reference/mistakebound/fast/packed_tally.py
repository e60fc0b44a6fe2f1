"""`Tally` for very many experts, in NumPy words. It is only faster, and is tested against it.

Algorithm 1 asks what each label would leave, and on most rounds keeps neither. So a tally's rows
are computed only when needed, and one count of the experts who say +1 gives both histograms.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mistakebound.hypotheses.finite import Advice

Words: TypeAlias = NDArray[np.uint64]


def _words(advice: Advice) -> Words:
    return np.frombuffer(advice.packed, np.uint64)


def _counts(rows: Words) -> list[int]:
    counts: list[int] = np.add.reduce(np.bitwise_count(rows), axis=1, dtype=np.uint32).tolist()
    return counts


class Rows:
    """Row j of `within` marks the experts with at most j errors. The last row is the cap's."""

    def __init__(self, within: Words) -> None:
        self.within = within
        self._sizes: list[int] | None = None
        self._asked: tuple[Advice, list[int]] | None = None

    def after(self, advice: Advice, label: int) -> Rows:
        """At most j errors now means at most j and right, or else at most j − 1."""
        within = self.within & (_words(advice) if label > 0 else ~_words(advice))
        within[1:] |= self.within[:-1]
        return Rows(within)

    def sizes_after(self, advice: Advice, label: int) -> list[int]:
        """The number of experts in each row of `after`."""
        if self._sizes is None:
            self._sizes = _counts(self.within)
        if (asked := self._asked) is None or asked[0] is not advice:
            asked = self._asked = advice, _counts(self.within & _words(advice))
        sizes, wrong_below = [], 0
        for size, positive in zip(self._sizes, asked[1], strict=True):
            right = positive if label > 0 else size - positive
            sizes.append(right + wrong_below)
            wrong_below = size - right
        return sizes


class PackedTally:
    """The rows before the last example, and that example."""

    def __init__(self, before: Rows, advice: Advice, label: int) -> None:
        self._before, self._advice, self._label = before, advice, label
        self._rows: Rows | None = None

    @staticmethod
    def start(everyone: Advice, cap: int) -> PackedTally:
        """As if after an example on which `everyone` was right."""
        return PackedTally(Rows(np.tile(_words(everyone), (cap + 1, 1))), everyone, 1)

    def rows(self) -> Rows:
        if self._rows is None:
            self._rows = self._before.after(self._advice, self._label)
        return self._rows

    def after(self, advice: Advice, label: int) -> PackedTally:
        return PackedTally(self.rows(), advice, label)

    @property
    def levels(self) -> tuple[tuple[int, int], ...]:
        """As `Tally` has them."""
        within = [0, *(int.from_bytes(row.tobytes(), "little") for row in self.rows().within)]
        exactly = (at_most ^ fewer for fewer, at_most in pairwise(within))
        return tuple((errors, members) for errors, members in enumerate(exactly) if members)

    def histogram(self) -> Iterable[tuple[int, int]]:
        fewer = 0
        for errors, size in enumerate(self._before.sizes_after(self._advice, self._label)):
            if size > fewer:
                yield errors, size - fewer
            fewer = size

    def __bool__(self) -> bool:
        return bool(np.count_nonzero(self.rows().within[-1]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PackedTally) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> bytes:
        return self.rows().within.tobytes()
