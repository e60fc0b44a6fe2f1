"""The rounds and voters that make the majority's max loss 0 with probability at least 1 − δ."""

import math
from fractions import Fraction
from typing import Any

from mistakebound.numbers.exact import Number, least, natural, proper
from mistakebound.numbers.reals import Real, exp, log


def rounds_needed(n: Any, mistake_bound: Any, delta: Any) -> Any:
    """(8e/(e − 1))·(C + n·ln(2n²/δ))."""
    return 8 * exp(1) / (exp(1) - 1) * (mistake_bound + n * log(2 * n * n / delta))


def enough_voters(k: Any, n: Any, delta: Any) -> Any:
    """k ≥ 2·ln(2n/δ)/ln(4/3), in a form that rationals decide."""
    return Fraction(4, 3) ** k >= (2 * n / delta) ** 2


def theorem_rounds(*, size: int, mistake_bound: int, delta: Number) -> int:
    """The least T that the theorem allows."""
    n, chance = natural(size, "n", least=1), proper(delta, "δ")
    needed: Real = rounds_needed(n, natural(mistake_bound, "C"), chance)
    return math.ceil(needed)


def theorem_voters(*, size: int, delta: Number) -> int:
    """The least k that the theorem allows."""
    n, chance = natural(size, "n", least=1), proper(delta, "δ")
    return least(lambda k: enough_voters(k, n, chance))
