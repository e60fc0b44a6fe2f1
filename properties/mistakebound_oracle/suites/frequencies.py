"""The test that both statistical modes put to a count of draws.

Let each of m draws be a hit with a chance that the draws before it decide, and let those chances
average p. For any r > 0, r^hits/(1 − p + p·r)^m is at most a martingale that starts at 1. So by
Ville's inequality it ever passes x with chance at most 1/x. A check makes at most a million such
bets, each against x = 10¹⁵, so it raises a false alarm with chance at most 10⁻⁹.
"""

from fractions import Fraction

from mistakebound.numbers.reals import log
from mistakebound_oracle.suite import Model, expect

FALSE_ALARM_RATE = Fraction(1, 10**9)
ODDS = (Fraction(17, 16), Fraction(9, 8), Fraction(5, 4), Fraction(3, 2), 2, 4, 32, 2**20)
BETS = 10**6
"""The false-alarm rate is shared among so many bets."""


def blocks(size: int) -> list[range]:
    """Sets of indices whose counts are tested together: each alone if there are few."""
    width = -(-size // 16)
    ends = {range(1), range(size - 1, size)}
    return sorted({range(i, min(i + width, size)) for i in range(0, size, width)} | ends, key=list)


def is_surprising(model: Model, hits: int, draws: int, low: Fraction, high: Fraction) -> bool:
    """The expected number of hits is known to lie from `low` to `high`."""
    model.checked += 1
    expect(
        2 * len(ODDS) * model.checked <= BETS,
        "the false-alarm rate covers a million bets at most",
    )
    if hits < low:  # too few hits are too many misses
        hits, high = draws - hits, draws - low
    if hits <= high or (hits - high) ** 2 * draws < 30 * high * (draws - high):
        return False  # χ² is at least the logarithm of any bet's winnings
    p, x = high / draws, BETS / FALSE_ALARM_RATE
    return any(hits * log(r) - draws * log(1 - p + p * r) > log(x) for r in ODDS)
