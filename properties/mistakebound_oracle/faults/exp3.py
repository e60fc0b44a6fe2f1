"""EXP3 with one fault each."""

from collections.abc import Callable
from fractions import Fraction

from mistakebound.numbers.reals import Ball, ball
from mistakebound_oracle.messages import Reply
from mistakebound_oracle.suite import Model
from mistakebound_oracle.suites.exp3 import Exp3Model, Reset
from mistakebound_oracle.suites.exp3_cases import SUITE as SUITE


def mixed(exploring: Callable[[Exp3Model, int], Ball]) -> type[Exp3Model]:
    """It adds this to (1 − γ)·q, in place of γ/K."""

    class Variant(Exp3Model):
        def probability(self, arm: int) -> Ball:
            return (1 - self.gamma) * self.share(arm) + exploring(self, arm)

    return Variant


def scaled(factor: Callable[[Exp3Model, int], Ball]) -> type[Exp3Model]:
    """Its step on the drawn arm is this many times the right one."""

    class Variant(Exp3Model):
        def boost(self, arm: int, reward: Fraction) -> Ball:
            return super().boost(arm, reward) * factor(self, arm)

    return Variant


def rounding(whole: Callable[[Fraction], int]) -> type[Exp3Model]:
    class Variant(Exp3Model):
        def gain(self, reward: Fraction) -> Ball:
            return super().gain(Fraction(whole(reward)))

    return Variant


class StaleP(Exp3Model):
    """Each update takes effect one reply late."""

    def divisor(self, arm: int) -> Ball:
        return self.probability(arm).mid()

    def reweigh(self, arm: int, reward: Fraction) -> None:
        if self.rounds:
            super().reweigh(*self.waiting)
        self.waiting: tuple[int, Fraction] = arm, reward


class OutOfRange(Exp3Model):
    """Once the raw weights have left the range of floats, any reply can follow."""

    def reset(self, request: Reset, reply: Reply | None) -> None:
        super().reset(request, reply)
        self.overflowed = False

    def has_left(self) -> bool:
        raise NotImplementedError

    def compare(self, observed: tuple[Fraction, ...]) -> None:
        self.overflowed = self.arithmetic.digits > 0 and self.has_left()
        if not self.overflowed:
            super().compare(observed)


class Overflow(OutOfRange):
    def has_left(self) -> bool:
        return bool(self.whole * ball(self.arithmetic.tiny) > 1)


class Underflow(OutOfRange):
    def has_left(self) -> bool:
        return bool(self.whole < ball(self.arithmetic.tiny))


class WeightLost(Exp3Model):
    """Once a share of the weight has been below the range of floats, any reply can follow."""

    def compare(self, observed: tuple[Fraction, ...]) -> None:
        lightest = min(self.share(arm).mid() for arm in range(self.arms))
        self.lost: bool = (self.rounds > 1 and self.lost) or lightest < ball(self.arithmetic.tiny)
        if not self.lost:
            super().compare(observed)


FAULTS = {
    "exploration-to-one-arm": "only the last arm gets γ/K; every arm must",
    "exploration-undivided": "each arm gets γ, and not γ/K, so p does not sum to 1",
    "no-exploration": "p is the weights' share q, and not (1 − γ)·q + γ/K",
    "divided-by-q": "the reward is divided by the arm's share q of the weight, not by its p",
    "not-divided-by-p": "the reward is not divided by the p that the arm was drawn with",
    "wrong-sign": "a reward lowers the arm's weight, or a loss raises it",
    "wrong-step-size": "the exponent lacks γ or 1/K: it is γ·reward/(K·p)",
    "reward-rounded": "a reward between 0 and 1 is taken as 0 or 1",
    "stale-p": "the reply is the p from before the update, and not the next round's",
    "weights-overflow": "the raw weights overflow; normalise them, or keep logarithms",
    "weights-underflow": "all the weights underflow to 0; normalise them, or keep logarithms",
    "weight-lost": "a weight that underflows to 0 never comes back; keep logarithms",
}
VARIANTS: list[tuple[str, type[Model]]] = [
    ("exploration-to-one-arm", mixed(lambda at, arm: at.gamma / at.arms * (arm == at.arms - 1))),
    ("exploration-undivided", mixed(lambda at, arm: at.gamma)),
    ("no-exploration", mixed(lambda at, arm: at.gamma * at.share(arm))),
    ("divided-by-q", scaled(lambda at, arm: at.divisor(arm) / at.share(arm).mid())),
    ("not-divided-by-p", scaled(lambda at, arm: at.divisor(arm))),
    ("wrong-sign", scaled(lambda at, arm: Ball(-1))),
    ("wrong-step-size", scaled(lambda at, arm: Ball(at.arms))),
    ("wrong-step-size", scaled(lambda at, arm: 1 / at.gamma)),
    ("wrong-step-size", scaled(lambda at, arm: at.arms / at.gamma)),
    *(("reward-rounded", rounding(whole)) for whole in (int, round, bool)),
    ("stale-p", StaleP),
    ("weights-overflow", Overflow),
    ("weights-underflow", Underflow),
    ("weight-lost", WeightLost),
]
