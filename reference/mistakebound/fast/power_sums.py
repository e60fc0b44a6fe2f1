"""Sums of whole multiples of powers of a rational base b > 1, whose exponents may lie far apart."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

PowerSum: TypeAlias = Mapping[int, int]
"""Σ factor·b^exponent, as the factor of each exponent."""


def doubling(b: Fraction) -> int:
    """A t with b^t ≥ 2, by Bernoulli's inequality."""
    return math.ceil(1 / (b - 1))


def combined(*multiples: tuple[int, PowerSum]) -> PowerSum:
    """The sum of these sums, each times its number."""
    factors: dict[int, int] = {}
    for times, terms in multiples:
        for exponent, factor in terms.items():
            factors[exponent] = factors.get(exponent, 0) + times * factor
    return factors


def sign_of(b: Fraction, terms: PowerSum) -> int:
    """−1, 0 or +1. It adds terms from the largest power down, until the rest cannot matter."""
    rest, period = sum(map(abs, terms.values())), doubling(b)
    leading, above = Fraction(0), 0  # the terms so far are leading·b^above
    for exponent in sorted(terms, reverse=True):
        if leading:
            gap = above - exponent
            if gap // period > (rest // abs(leading)).bit_length():  # so |leading|·b^gap > rest
                break
            leading *= b**gap
        leading, above = leading + terms[exponent], exponent
        rest -= abs(terms[exponent])
    return (leading > 0) - (leading < 0)


def value_of(b: Fraction, terms: PowerSum) -> Fraction:
    """The sum itself, which may be very long. It is added by halves, and reduced only once."""
    p, q = b.as_integer_ratio()

    def cleared(exponents: list[int]) -> int:
        """Σ factor·p^(e − least)·q^(greatest − e), over these exponents in rising order."""
        if len(exponents) == 1:
            return terms[exponents[0]]
        low, high = exponents[: len(exponents) // 2], exponents[len(exponents) // 2 :]
        below: int = cleared(low) * q ** (high[-1] - low[-1])
        above: int = cleared(high) * p ** (high[0] - low[0])
        return below + above

    if not (exponents := sorted(terms)):
        return Fraction(0)
    least, greatest = exponents[0], exponents[-1]
    return Fraction(cleared(exponents), q ** (greatest - least)) * b**least
