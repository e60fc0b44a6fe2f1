"""Typical and rare cases: learning from a mixture of D₁ and D₂, and being good on both."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from mistakebound import limits
from mistakebound.errors import InvalidInput
from mistakebound.hypotheses.finite import FiniteClass
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import Number, natural, proper, rational, shown
from mistakebound.numbers.reals import Value, log, power, total


def vc_dimension(hypotheses: Iterable[int], points: int) -> int:
    """For hypotheses given as masks of the points on which they differ from some fixed one."""
    masks, shattered, size = set(hypotheses), [0], 0
    meter = limits.Meter(limits.RARE_CASE_STEPS, what="the VC dimension")
    while True:  # each part of a shattered set is shattered, so grow them a point at a time
        larger = [s | 1 << x for s in shattered for x in range(s.bit_length(), points)]
        meter.spend(len(larger) * len(masks))
        shattered = [s for s in larger if len({mask & s for mask in masks}) == 2 << size]
        if not shattered:
            return size
        size += 1


class TypicalAndRare:
    """A class, the index of the target in it, and D₁ and D₂ as masses in the domain's order."""

    def __init__(
        self,
        hypotheses: FiniteClass,
        *,
        target: int,
        typical: Iterable[Number],
        rare: Iterable[Number],
        epsilon: Number,
    ) -> None:
        if not isinstance(hypotheses, FiniteClass):
            raise InvalidInput(f"expected a FiniteClass, not {shown(hypotheses)}")
        advice = [hypotheses.example(x) for x in hypotheses.domain]
        if (target := natural(target, "the target")) >= hypotheses.size:
            raise InvalidInput(f"the target must be an index below {hypotheses.size}")
        self.epsilon = proper(epsilon, "ε")
        self._typical, self._rare = (
            [rational(p, "a mass") for p in entries(d, "a distribution")] for d in (typical, rare)
        )
        for masses in (self._typical, self._rare):
            if len(masses) != len(advice) or sum(masses) != 1 or min(masses) < 0:
                raise InvalidInput(f"a distribution is {len(advice)} masses ≥ 0 that sum to 1")
        self._wrong = [
            sum((says[h] != says[target]) << x for x, says in enumerate(advice))
            for h in range(hypotheses.size)
        ]
        self.errors = [(_mass(self._typical, w), _mass(self._rare, w)) for w in self._wrong]
        """Each hypothesis's error on D₁ and on D₂."""
        self.good_on_typical = [h for h, e in enumerate(self.errors) if e[0] <= self.epsilon]
        """H_{1,ε}."""
        rare_errors = (self.errors[h][1] for h in self.good_on_typical)
        self.c = min((e for e in rare_errors if e > self.epsilon), default=Fraction(1))
        """The supremum of the slides' set, whose maximum does not exist."""

    def vc_dimensions(self) -> tuple[int, int]:
        """Of H and of H_{1,ε}."""
        good, points = [self._wrong[h] for h in self.good_on_typical], len(self._rare)
        return vc_dimension(self._wrong, points), vc_dimension(good, points)

    def sample_sizes(self, delta: Number) -> tuple[int, int]:
        """⌈ln(2N/δ)/ε⌉ examples from D₁ and ⌈ln(2|H_{1,ε}|/δ)/c⌉ from D₂."""
        chance = proper(delta, "δ")
        return (
            math.ceil(log(2 * len(self.errors) / chance) / self.epsilon),
            math.ceil(log(2 * len(self.good_on_typical) / chance) / self.c),
        )

    def failure_probability(self, typical: int, rare: int) -> Value:
        """The chance that a hypothesis with error above ε on D₁ or D₂ fits both samples."""
        typical, rare = natural(typical, "a sample size"), natural(rare, "a sample size")
        bad = {w for w, e in zip(self._wrong, self.errors, strict=True) if max(e) > self.epsilon}
        terms: Counter[int] = Counter()  # inclusion–exclusion over "the samples miss these points"
        meter = limits.Meter(limits.RARE_CASE_STEPS, what="the chance of failure")
        for wrong in sorted(bad):
            meter.spend(10 * len(terms))
            for missed, coefficient in [term for term in terms.items() if term[1]]:
                terms[missed | wrong] -= coefficient
            terms[wrong] += 1
        return total(
            coefficient
            * power(1 - _mass(self._typical, missed), typical)
            * power(1 - _mass(self._rare, missed), rare)
            for missed, coefficient in terms.items()
            if coefficient
        )


def _mass(masses: Sequence[Fraction], points: int) -> Fraction:
    return sum((p for x, p in enumerate(masses) if points >> x & 1), Fraction(0))
