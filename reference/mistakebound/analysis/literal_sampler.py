"""FOL's distribution over the examples, line by line from the slides, in O(n) a round.

The three formulas work on any kind of number: Fractions, Arb balls, or the symbols of a proof.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from mistakebound.numbers.reals import Ball, ball, ends, refine, working_bits


def sampling_probability(q: Any, n: Any) -> Any:
    """p_i = q_i/2 + 1/(2n): half of the draws explore."""
    return (n * q + 1) / (2 * n)


def loss_estimate(loss: Any, p: Any) -> Any:
    """The drawn example's entry of z_t. The other entries are 0."""
    return loss / p


def log_step(z: Any, n: Any) -> Any:
    """The drawn example's weight is multiplied by the exponential of this."""
    return z / (2 * n)


def after_mistake(q: Sequence[Ball], index: int) -> list[Ball]:
    n, weights = len(q), list(q)
    weights[index] *= log_step(loss_estimate(1, sampling_probability(q[index], n)), n).exp()
    whole = sum(weights)
    return [weight / whole for weight in weights]


class LiteralSampler:
    """The cross-check for `Sampler`. Its balls can lose a bit at each mistake."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._mistakes: list[int] = []
        self._known: dict[int, tuple[int, list[Ball]]] = {}

    def mistake(self, index: int) -> None:
        self._mistakes.append(index)

    def q(self) -> list[Ball]:
        """At the working precision."""
        bits = working_bits()
        done, q = self._known.get(bits, (0, [Ball(1) / self.size] * self.size))
        for index in self._mistakes[done:]:
            q = after_mistake(q, index)
        self._known[bits] = len(self._mistakes), q
        return q

    def boundary(self, count: int, bits: int = 200) -> tuple[Fraction, Fraction]:
        """Rationals at most 2^−bits apart around p₀ + … + p_{count−1}."""

        def attempt() -> tuple[Fraction, Fraction] | None:
            mass = sum((sampling_probability(q, self.size) for q in self.q()[:count]), Ball(0))
            return ends(mass) if mass.rad() * 2 ** (bits + 1) < 1 else None

        return refine(attempt, "a boundary of the distribution")

    def draw(self, u: Fraction) -> int:
        """The least i with u < p₀ + … + p_i."""
        if not self._mistakes:
            return int(u * self.size)

        def attempt() -> int | None:
            mass = Ball(0)
            for i, q in enumerate(self.q()):
                mass += sampling_probability(q, self.size)
                if not ball(u) >= mass:
                    return i if ball(u) < mass else None
            return None

        return refine(attempt, "a draw")
