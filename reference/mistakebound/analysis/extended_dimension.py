"""The extended Littlestone dimension E(H, k) and SOA.DK, the learner that attains it.

From Zhang and Chaudhuri, "The Extended Littlestone's Dimension for Learning with Mistakes and
Abstentions". E(H, k) is the fewest mistakes plus abstentions that a learner with at most k
mistakes can guarantee on a realisable sequence.
"""

from collections.abc import Generator

from mistakebound import limits
from mistakebound.hypotheses.finite import Advice, Experts, Finite, VersionSpace, finite
from mistakebound.learners.classical import Eliminating, heavier
from mistakebound.learners.learner import Prediction
from mistakebound.numbers.exact import natural

Position = tuple[int, int]
"""A mask of hypotheses and a budget."""


class ExtendedDimension:
    """E for every part of one class, remembered."""

    def __init__(self, hypotheses: Finite) -> None:
        whole = hypotheses.whole if isinstance(hypotheses, VersionSpace) else finite(hypotheses)
        self._advice = None if isinstance(whole, Experts) else set(map(whole.example, whole.domain))
        self._known: dict[Position, int] = {}

    def _splits(self, members: int) -> set[tuple[int, int]]:
        """The ways in which a point on which they disagree divides the members, in both orders."""
        if self._advice is None:  # among experts only the sizes matter
            size = members.bit_count()
            return {((1 << i) - 1, (1 << size - i) - 1) for i in range(1, size)}
        parts = {advice.saying(y, members) for advice in self._advice for y in (-1, 1)}
        return {(part, members ^ part) for part in parts - {0, members}}

    def _recurrence(self, members: int, budget: int) -> Generator[Position, int, int]:
        """The definition. Read `(yield part, k)` as E(part, k)."""
        best = 0
        for one, other in self._splits(members):
            forced = yield other, budget
            if budget > 0:
                forced = min(forced, (yield one, budget - 1))
            best = max(best, 1 + forced)
        return best

    def __call__(self, members: int, budget: int) -> int:
        """Run the recurrence on a stack of our own, since it can be as deep as the class is big."""
        goal = members, budget
        stack = [] if goal in self._known else [(goal, self._recurrence(*goal))]
        answer, meter = None, limits.Meter(limits.EXTENDED_DIMENSION_STEPS)
        while stack:
            position, pending = stack[-1]
            try:
                needed = pending.send(answer)  # type: ignore[arg-type]
            except StopIteration as finished:
                answer = self._known[position] = finished.value
                stack.pop()
                continue
            meter.spend(1 + (position[0].bit_length() >> 10))
            if (answer := self._known.get(needed)) is None:
                meter.spend(len(self._advice) if self._advice else needed[0].bit_count())
                stack.append((needed, self._recurrence(*needed)))
        return self._known[goal]


def extended_dimension(hypotheses: Finite, *, budget: int) -> int:
    """E(H, k)."""
    return SoaDk(hypotheses, budget=budget).bound


class SoaDk(Eliminating):
    """Take the action that leaves the least E: at most `bound` mistakes plus abstentions."""

    def __init__(self, hypotheses: Finite, *, budget: int) -> None:
        limits.EXTENDED_DIMENSION_STEPS.check(finite(hypotheses).size ** 2 // 2)
        super().__init__(hypotheses)
        self.budget = natural(budget, "k")
        self._remaining = ExtendedDimension(hypotheses)
        self.bound = self._remaining(self.state, self.budget)

    def decide(self, x: Advice) -> Prediction:
        negative, positive = x.saying(-1, self.state), x.saying(1, self.state)
        E, k = self._remaining, self.budget - self.mistakes
        if not negative or not positive:
            return heavier(negative, positive)
        if k == 0:
            return Prediction.ABSTAIN
        left = {
            Prediction.POSITIVE: E(negative, k - 1),
            Prediction.NEGATIVE: E(positive, k - 1),
            Prediction.ABSTAIN: max(E(negative, k), E(positive, k)),
        }
        return min(left, key=left.__getitem__)
