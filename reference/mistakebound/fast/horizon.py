"""T₀ = min{T : B(T+1, k+1) > Φ_{0,T+1}(∅)}, the horizon of Algorithm 1.

Each search here is as fast as what is known about its potential allows, and raises `NoHorizon`
only on an argument that covers every T.
"""

from collections.abc import Callable
from fractions import Fraction

from mistakebound.errors import LimitExceeded, NoHorizon
from mistakebound.learners.potential import Potential, checked_potential, exact_value
from mistakebound.numbers.exact import binomial_sum, least, natural
from mistakebound.numbers.reals import Polynomial, Value, integers_in, precision, real_roots

MAX_BUDGET = 2_000
MAX_HORIZON_BITS = 32_768
"""The limit on (k + 1)·log₂ T₀, which is about the size of the numbers compared."""
MAX_SCANNED_HORIZON = 10_000
MAX_DEGREE = 121
"""The limit on k + 1 where the roots of B(T, k+1) − … are needed."""


def horizon(potential: Potential, budget: int) -> int:
    """T₀ for a potential and a mistake budget k."""
    potential, budget = checked_potential(potential), natural(budget, "k")
    if budget > MAX_BUDGET:
        raise LimitExceeded(f"k is limited to {MAX_BUDGET:,}")
    if hasattr(potential, "horizon"):
        return natural(potential.horizon(budget), "the potential's horizon")
    for candidate in range(MAX_SCANNED_HORIZON + 1):
        if is_long_enough(potential, budget, candidate):
            return candidate
    raise LimitExceeded(
        f"the potential has no horizon up to the limit of T = {MAX_SCANNED_HORIZON:,}. It must "
        f"fall below B(T, k+1) at some T: raise k from {budget}, make it grow more slowly, or "
        "give it a method horizon(budget)."
    )


def is_long_enough(potential: Potential, budget: int, candidate: int) -> bool:
    """The inequality that defines T₀."""
    start = exact_value(potential, potential.start(), candidate + 1)
    return binomial_sum(candidate + 1, budget + 1) > start


def _bisect(holds: Callable[[int], bool], budget: int) -> int:
    bits = min(MAX_HORIZON_BITS // (budget + 1), 2_000)
    if not holds(1 << bits):
        raise LimitExceeded(f"T₀ is beyond the limit of 2^{bits} for k = {budget}")
    return least(holds)


def _require_budget(budget: int, needed: int, name: str) -> None:
    if budget < needed:
        raise NoHorizon(
            f"no horizon exists: with k = {budget} below {name} = {needed}, the potential is at "
            f"least B(T, k+1) for every T. Raise k to {needed} or more."
        )


def binomial_horizon(size: int, lies: int, budget: int) -> int:
    """For N·B(T, l). Bisection is sound, as B(T, k+1)/B(T, l) never falls when k ≥ l."""
    _require_budget(budget, lies, "l")
    return _bisect(
        lambda t: binomial_sum(t + 1, budget + 1) > size * binomial_sum(t + 1, lies), budget
    )


def exponential_horizon(start: Callable[[int], Value], growth: Value, budget: int) -> int:
    """For a potential `start(T)` that is multiplied by `growth` at each step of T.

    B(T+1, k+1)/B(T, k+1) never rises, so B(T, k+1)/start(T) climbs to one peak and then falls.
    The inequality holds somewhere only if it holds at the peak, and is monotone up to there.
    """

    def holds(t: int) -> bool:
        return binomial_sum(t + 1, budget + 1) > start(t + 1)

    def past_peak(t: int) -> bool:
        return Fraction(binomial_sum(t + 2, budget + 1), binomial_sum(t + 1, budget + 1)) < growth

    candidate = _bisect(lambda t: past_peak(t) or holds(t), budget)
    if not holds(candidate):
        raise NoHorizon(
            f"no horizon exists: B(T, k+1) comes closest to the potential at T = {candidate + 1}, "
            "and does not pass it even there. Raise k, or choose a rate nearer to the default."
        )
    return candidate


def binomial_polynomial(degree: int) -> Polynomial:
    """B(T, degree) as a polynomial in T."""
    if degree > MAX_DEGREE:
        raise LimitExceeded(
            f"k is limited to {MAX_DEGREE - 1} for T₁*, T₂* and Littlestone classes. "
            "For a finite class, use the binomial potential or give β."
        )
    result = term = Polynomial([1])
    for i in range(degree):
        term = term * Polynomial([-i, 1]) / (i + 1)
        result = result + term
    return result


def littlestone_horizon(dimension: int, lies: int, budget: int) -> int:
    """For B(T, d)·B(T, l), which is at least B(T, d+l).

    Nothing is assumed to be monotone: the gap is a polynomial, so the first T at which it is
    positive comes right after one of its real roots, and 0 is a root.
    """
    _require_budget(budget, lies + dimension, "l + d")
    gap = binomial_polynomial(budget + 1)
    gap -= binomial_polynomial(dimension) * binomial_polynomial(lies)
    with precision(64 + 2 * budget):
        return min(t for r in real_roots(gap) for t in integers_in(r) if t >= 0 and gap(t + 1) > 0)
