"""Typical and rare cases: learning from a mixture of D₁ and D₂, and being good on both."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from mistakebound import limits
from mistakebound.errors import InvalidInput
from mistakebound.hypotheses.finite import FiniteClass
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import Number, least, natural, proper, rational, shown
from mistakebound.numbers.reals import Value, log, total
from mistakebound.spec import rare_cases as spec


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


def vc_sample_size(dimension: int, error: Fraction, chance: Fraction) -> int:
    """The least m at which double sampling applies, and its bound is at most `chance`."""
    from mistakebound.language.formulas import evaluated
    from mistakebound.spec import bounds
    from mistakebound.statements import VC_BOUND

    def at(m: int) -> dict[object, Value]:
        return {bounds.draws: m, bounds.epsilon: error, bounds.d: dimension}

    limits.VC_ERROR_BITS.check(math.floor(1 / error).bit_length())
    m = least(lambda m: bool(evaluated(bounds.DOUBLE_SAMPLING_APPLIES, at(m))))
    while (factor := evaluated(VC_BOUND, at(m)) / chance) > 1:
        # Halving the bound takes at least 2/error more draws, so no size that this skips will do.
        more, _ = (log(factor) / log(2) * 2 / error).enclosure(1)
        m += max(math.ceil(more), 1)
    return m


class TypicalAndRare:
    """A class, the index of the target in it, and D₁ and D₂ as masses in the domain's order.

    `good_on_typical` lists H_{1,ε}, the indices of the hypotheses whose error on D₁ is at most ε.
    `c` is the least error on D₂ above ε among them, or 1 if there is none.
    """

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
        self.good_on_typical = [
            h for h, (error, _) in enumerate(self.errors) if spec.is_good(error, self.epsilon)
        ]
        """H_{1,ε}."""
        self.c = Fraction(spec.gap(self.errors, self.epsilon))
        """The supremum of the slides' set, whose maximum does not exist."""

    def vc_dimensions(self) -> tuple[int, int]:
        """Of H and of H_{1,ε}."""
        good, points = [self._wrong[h] for h in self.good_on_typical], len(self._rare)
        return vc_dimension(self._wrong, points), vc_dimension(good, points)

    def sample_sizes(self, delta: Number) -> tuple[int, int]:
        """⌈ln(2N/δ)/ε⌉ examples from D₁ and ⌈ln(2|H_{1,ε}|/δ)/c⌉ from D₂."""
        from mistakebound.language.formulas import evaluated
        from mistakebound.spec import bounds

        given: dict[object, int | Fraction] = {
            bounds.N: len(self.errors),
            bounds.H1: spec.count_good_on_typical(self.errors, self.epsilon),
            bounds.epsilon: self.epsilon,
            bounds.gap: self.c,
            bounds.delta: proper(delta, "δ"),
        }
        return (
            math.ceil(evaluated(bounds.TYPICAL_EXAMPLES, given)),
            math.ceil(evaluated(bounds.RARE_EXAMPLES, given)),
        )

    def vc_sample_sizes(self, delta: Number) -> tuple[int, int]:
        """The least m₁ with ε·m₁ ≥ 8 and 2·B(2m₁, d)·2^(−ε·m₁/2) ≤ δ/2, where H has VC dimension d.

        Then the least such m₂, for c and the VC dimension of H_{1,ε}. So many examples fail with a
        chance of at most δ, however large the class and the supports are. The constants are larger
        than those of `sample_sizes`, and so usually are the sizes.
        """
        half = proper(delta, "δ") / 2
        d1, d2 = self.vc_dimensions()
        return vc_sample_size(d1, self.epsilon, half), vc_sample_size(d2, self.c, half)

    def failure_probability(self, typical: int, rare: int) -> Value:
        """The chance that a hypothesis with error above ε on D₁ or D₂ fits both samples."""
        typical, rare = natural(typical, "a sample size"), natural(rare, "a sample size")
        pairs = zip(self._wrong, self.errors, strict=True)
        bad = {wrong for wrong, errors in pairs if spec.is_bad(*errors, self.epsilon)}
        terms: Counter[int] = Counter()  # inclusion–exclusion over "the samples miss these points"
        meter = limits.Meter(limits.RARE_CASE_STEPS, what="the chance of failure")
        for wrong in sorted(bad):
            meter.spend(10 * len(terms))
            for missed, coefficient in [term for term in terms.items() if term[1]]:
                terms[missed | wrong] -= coefficient
            terms[wrong] += 1
        return total(
            coefficient
            * spec.chance_of_fitting(
                _mass(self._typical, missed), _mass(self._rare, missed), typical, rare
            )
            for missed, coefficient in terms.items()
            if coefficient
        )


def _mass(masses: Sequence[Fraction], points: int) -> Fraction:
    return sum((p for x, p in enumerate(masses) if points >> x & 1), Fraction(0))
