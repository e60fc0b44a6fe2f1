"""Advice worth trying on a learner whose rule is unknown, where not all advice can be tried.

It goes by the experts' errors alone. A learner may treat experts with equal errors differently, so
what these moves find is a lower bound.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from mistakebound.spec.notation import B
from mistakebound_properties.games.contest import Contest, Place

Indices = NDArray[np.intp]
ROUNDS_AHEAD = (2, 8, 32, 128)
"""A position's promise depends on how long the game will last, so several lengths are tried."""
SPLITS_TRIED, LABELS_TRIED = 32, 16
"""The most that a narrow search tries at one position."""


def errors_at(place: Place) -> NDArray[np.int32]:
    errors = place.state.errors
    assert errors is not None
    return errors


def histogram(place: Place) -> bytes:
    """How many experts have 0, 1, 2, … errors, also beyond l."""
    return np.bincount(errors_at(place)).tobytes()


def count_splits(contest: Contest, place: Place) -> int:
    sizes = np.bincount(errors_at(place)).tolist()
    return math.prod(math.comb(size + len(contest.labels) - 1, size) for size in sizes)


def every_split(contest: Contest, place: Place) -> Iterator[NDArray[np.int64]]:
    """Each way to share the labels among the experts with equal errors."""
    errors = errors_at(place)
    order, sizes = np.argsort(errors, kind="stable"), np.bincount(errors).tolist()
    for shares in product(*(combinations_with_replacement(contest.labels, n) for n in sizes)):
        advice = np.empty(len(errors), np.int64)
        advice[order] = [label for share in shares for label in share]
        yield advice


def _orders(errors: NDArray[np.int32], lies: int) -> list[Indices]:
    """By rising and by falling errors, with the experts beyond l first or last."""
    rising = np.argsort(errors, kind="stable")
    within, beyond = np.split(rising, [np.count_nonzero(errors <= lies)])
    orders = rising, np.concatenate([beyond, within]), np.concatenate([within[::-1], beyond])
    return list({errors[order].tobytes(): order for order in (*orders, rising[::-1])}.values())


def _advice(order: Indices, cut: int, first: int, rest: Sequence[int]) -> NDArray[np.int16]:
    """The first `cut` experts of the order say `first`, and the others say the `rest` in turn."""
    advice = np.full(len(order), first, np.int16)
    for turn, label in enumerate(rest):
        advice[order[cut + turn :: len(rest)]] = label
    return advice


def _around_changes(
    contest: Contest, place: Place, order: Indices, first: int, rest: Sequence[int]
) -> Iterator[NDArray[np.int16]]:
    """Bisect for how many must say `first` before the learner doubts the rest, and follows them."""

    @cache
    def said(cut: int) -> object:
        return contest.prediction(place, _advice(order, cut, first, rest))

    cuts = range(len(order) + 1)
    follows = bisect_left(cuts, True, key=lambda cut: said(cut) == first)
    doubts = bisect_left(cuts, True, hi=follows, key=lambda cut: said(cut) not in rest)
    near = {0, doubts - 1, doubts, follows - 1, follows, len(order)}
    return (_advice(order, cut, first, rest) for cut in sorted(near) if cut in cuts)


def worth_trying(contest: Contest, place: Place) -> Iterator[NDArray[np.integer]]:
    """Every split if there are few, and otherwise those beside which the answer changes."""
    if count_splits(contest, place) <= SPLITS_TRIED:
        yield from every_split(contest, place)
        return
    first, *others = contest.labels[:LABELS_TRIED]
    for order in _orders(errors_at(place), contest.lies or 0):
        for rest in [others[:1], others] if len(others) > 1 else [others]:
            yield from _around_changes(contest, place, order, first, rest)


_ways_to_lie = lru_cache(maxsize=1 << 12)(B)


def _volume(lies: int, rounds: int, place: Place) -> tuple[int, int]:
    """The ways in which the experts can still lie within so many rounds, and then fewest errors."""
    sizes = enumerate(np.bincount(errors := errors_at(place)).tolist()[: lies + 1])
    return sum(n * _ways_to_lie(rounds, lies - e) for e, n in sizes if n), -int(errors.sum())


def _weight(place: Place) -> tuple[Fraction]:
    """Σ 2^−errors, for the learners that still listen to experts beyond l."""
    sizes = np.bincount(errors_at(place)).tolist()
    return (Fraction(sum(n << e for e, n in enumerate(reversed(sizes))), 1 << len(sizes)),)


def promises(lies: int) -> list[Callable[[Place], tuple[object, ...]]]:
    """Several measures of how much harm can still be done from a position."""
    lengths = ROUNDS_AHEAD if lies else ROUNDS_AHEAD[:1]
    return [*(partial(_volume, lies, rounds) for rounds in lengths), _weight]
