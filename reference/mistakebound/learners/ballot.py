"""One round's advice in any labels, numbered as `spec.votes` takes them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mistakebound.errors import InvalidInput
from mistakebound.fast.poll import Integers
from mistakebound.learners.labels import advised, checked_label, is_missing
from mistakebound.numbers.exact import shown
from mistakebound.spec.votes import ABSENT

SPAN = 1_024
"""An array of whole numbers that lie closer together than this is numbered by subtraction."""
FEW = 32
"""One pass shows that an array has only classes from 0 to below this."""


class Ballot(NamedTuple):
    advice: Integers  # for each expert, ABSENT or the number of its label
    labels: Sequence[Hashable]  # those with the numbers 1, 2, … Some may be advised by nobody

    def number(self, label: Hashable) -> int:
        """A label that is not listed gets a number that no expert has."""
        if isinstance(self.labels, range) and type(label) is int and label in self.labels:
            return self.labels.index(label) + 1
        numbers = {listed: number for number, listed in enumerate(self.labels, 1)}
        if checked_label(label) in numbers:
            return numbers[label]
        # One of NumPy's times can equal one of pandas's, and yet have another hash.
        equal = (number for listed, number in numbers.items() if (listed == label) is True)
        return next(equal, len(self.labels) + 1)


def ballot_of(advice: Iterable[Hashable], experts: int) -> Ballot:
    """None and NaN mean that an expert is absent. The ballot shares nothing with `advice`."""
    is_plain_row = type(advice) is np.ndarray and advice.ndim == 1
    given = advice if is_plain_row else advised(advice)
    listed = given if isinstance(given, np.ndarray) else list(given)
    if len(listed) != experts:
        raise InvalidInput(f"expected advice from {shown(experts)} experts, got {len(listed)}")
    if not isinstance(listed, np.ndarray):
        return _of_any_labels(listed)
    if listed.dtype.kind in "mM":  # as a list, some times would turn into integers
        return _of_any_labels(list(listed))
    return _of_whole_numbers(listed) or _of_any_labels(listed.tolist())


def _of_whole_numbers(advice: np.ndarray[tuple[int], np.dtype[np.generic]]) -> Ballot | None:
    """The quick way, for what classifiers mostly return. None if the array is anything else."""
    if advice.dtype.kind == "b":
        return Ballot(advice.astype(np.int64) + 1, (False, True))
    if advice.dtype.kind not in "iuf":
        return None
    if advice.dtype.kind != "f" and 0 <= (bits := int(np.bitwise_or.reduce(advice))) < FEW:
        return Ballot(np.add(advice, 1, dtype=np.int64), range(bits + 1))
    low, high = np.fmin.reduce(advice).item(), np.fmax.reduce(advice).item()  # without any NaN
    if not (high - low < SPAN and abs(low) < 2**50):
        return None
    if advice.dtype.kind != "f":
        return Ballot(np.subtract(advice, low - 1, dtype=np.int64), range(low, high + 1))
    if (np.floor(advice) < advice).any():
        return None
    numbers = np.fmax(np.subtract(advice, low - 1, dtype=np.float64), ABSENT).astype(np.int64)
    return Ballot(numbers, list(map(float, range(int(low), int(high) + 1))))


def _of_any_labels(advice: list[Hashable]) -> Ballot:
    try:
        numbers = dict.fromkeys(advice, ABSENT)
    except TypeError as error:
        raise InvalidInput(f"an expert's label must be hashable: {error}") from None
    labels = [label for label in numbers if not is_missing(label)]
    numbers.update(zip(labels, range(1, len(labels) + 1), strict=True))
    return Ballot(np.fromiter(map(numbers.__getitem__, advice), np.int64, len(advice)), labels)
