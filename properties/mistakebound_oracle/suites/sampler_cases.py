"""The cases for a sampler that is given u."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from mistakebound_oracle.arithmetic import binary_orders
from mistakebound_oracle.messages import Request
from mistakebound_oracle.suite import Axis, Case, Plan, Setting, Size, Step, Suite, dropping
from mistakebound_oracle.suites.sampler import (
    LAYOUTS,
    Draw,
    Reset,
    SamplerModel,
    Set,
    Total,
    turn_of,
)

SIZES = {
    "leaves": Size(8_195, 2_000_000),
    "rounds": Size(1_300, 10**6),
    "magnitude": Size(300, 308, float32=30),
}


class Writer:
    """Steps whose numbers the candidate can hold."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.arithmetic = setting, setting.arithmetic

    def held(self, value: Any) -> Fraction:
        return self.arithmetic.held(Fraction(value))

    def start(self, weights: Sequence[Any]) -> Step:
        return (Reset(tuple(map(self.held, weights))),)

    def draws(self, *us: Any) -> list[Step]:
        last = self.arithmetic.below_one
        return [(Draw(min(self.held(max(Fraction(u), Fraction(0))), last)),) for u in us]

    def probes(self, weights: Sequence[Fraction], *places: int) -> list[Step]:
        """The total, and draws on these boundaries and just past the rounding bound around them."""
        turn, orders = (
            turn_of(len(weights), self.setting.conventions),
            40 + max(map(binary_orders, weights)),
        )
        ordered, whole = [*weights[turn:], *weights[:turn]], sum(weights)
        hair = self.arithmetic.error(16 * len(weights) + 16 * orders) or Fraction(1, 2**80)
        edges = [Fraction(sum(ordered[:place]), 1) / whole for place in places]
        return [
            (Total(),),
            *self.draws(*(edge + side * hair for edge in edges for side in (0, -1, 1))),
        ]

    def random(self, changes: int, chance: Random) -> Iterator[Step]:
        def weight() -> Fraction:
            wide = Fraction(10) ** chance.randint(-reach, reach)
            tenths = Fraction(chance.randint(1, 20), 10)
            return self.held([0, chance.randint(1, 4), tenths, wide][chance.choice(kinds)])

        reach, kinds = (
            min(12, self.setting.sizes["magnitude"]),
            chance.choice([[0, 1, 1], [2], [0, 2, 2, 2], [0, 1, 2, 3]]),
        )
        size = min(chance.choice([1, 2, 3, 5, 6, 7, 8, 11, 17, 33]), self.setting.sizes["leaves"])
        weights, anchor = [weight() for _ in range(size)], chance.randrange(size)
        weights[anchor] = self.held(weights[anchor] + 1)  # never set, so some weight remains
        yield self.start(weights)
        for _ in range(changes):
            if (index := chance.randrange(size)) != anchor:
                weights[index] = weight()
                yield (Set(index, weights[index]),)
            yield from self.probes(weights, chance.randrange(size)) + self.draws(
                0, 1, chance.random()
            )

    def many(self, size: int, chance: Random) -> Iterator[Step]:
        """The last leaf, and those at the ends of blocks, are in turn made heavy and then empty."""
        size = min(size, self.setting.sizes["leaves"])
        weights: list[Any] = [chance.choice([0, 1, 1, 2, 7, 9]) for _ in range(size - 1)] + [9]
        marked = sorted({size - 1, *(i for i in (0, 255, 256, 1_024, 4_095, 4_096) if i < size)})
        yield self.start(weights)
        yield from self.probes(weights, *marked) + self.draws(1, chance.random())
        for index in marked if size > 2 else ():
            for weight in (
                min(9 * size, 10 ** self.setting.sizes["magnitude"]),
                index == size - 1,
            ):
                weights[index] = int(weight)
                yield (Set(index, self.held(weights[index])),)
                yield from self.probes(weights, index) + self.draws(chance.random(), 1)

    def last_draws(self, chance: Random) -> Iterator[Step]:
        """The greatest u on sums that round. One in fifty leads a plain descent astray."""
        size = min(7, self.setting.sizes["leaves"])
        yield self.start([*[1] * (size - 1), 40])
        for _ in range(600):
            weight = self.held(Fraction(chance.randint(1, 20), 10))
            yield (Set(chance.randrange(max(size - 1, 1)), weight),)
            yield from self.draws(1)

    def scaled(self, exponent: int, chance: Random) -> Iterator[Step]:
        """All the weights are near one extreme."""
        shares = (4, 0, 2, 5, 3) if exponent > 0 else (5, 0, 7, 15, 6)
        weights = [self.held(Fraction(10) ** exponent * share / 5) for share in shares]
        yield self.start(weights)
        yield from self.probes(weights, 1, 3, 4) + self.draws(0, 1, chance.random())

    def comes_back(self, chance: Random) -> Iterator[Step]:
        """Two weights are out of range beside a third, until that is set to 0."""
        reach = (
            self.setting.sizes["magnitude"]
            if self.arithmetic.digits
            else min(self.setting.sizes["magnitude"], 200)
        )
        tiny, huge = (self.held(Fraction(10) ** e) for e in (-min(reach, 300), reach))
        weights = [tiny, huge, self.held(3 * tiny)]
        yield self.start(weights)
        for weight in (huge, Fraction(0), huge, tiny):
            weights[1] = weight
            yield (Set(1, weights[1]),)
            yield from self.probes(weights, 1, 2) + self.draws("1/8", "7/8")


def cases(setting: Setting) -> Iterator[Case | Plan]:
    write, sizes = Writer(setting), setting.sizes
    start, draws, arithmetic = write.start, write.draws, setting.arithmetic
    total, last = (Total(),), arithmetic.below_one
    quarters = draws("1/8", "3/8", "5/8", "7/8")
    yield Case(
        "two-leaves", [start([1, 1]), total, *quarters], ("last-leaf-omitted", "greedy-descent")
    )
    yield Case("one-leaf", [start([1]), total, *draws(0, last)], ("single-leaf",))
    yield Case("four-equal", [start([1] * 4), *quarters], ("greedy-descent",))
    yield Case("unequal", [start([1, 3, 8, 4]), *quarters], ("wrong-probability",))
    yield Case("three-leaves", [start([1, 1, 1]), *quarters])
    yield Case("on-a-boundary", [start([1, 1]), *draws("1/2")])
    yield Case("zero-first", [start([0, 1]), *draws(0)], ("zero-weight-leaf",))
    yield Case("zeros-between", [start([1, 0, 0, 1, 0]), *draws(0, "1/2", last)])
    yield Case(
        "huge-then-zero", [start([10**16, 1]), (Set(0, Fraction(0)),), total], ("sum-drift",)
    )
    decimals = ["0.4", "0.8", "1.3", "0.8", "1.6", "1.5", "1.3"]
    yield Case("one-ulp-below", [start(decimals), *draws(last)], ("leaves-tree",))

    for number in range(2 * setting.generated):
        yield Plan(
            f"random-{number}", partial(write.random, 3 if number % 60 else 150), large=False
        )
    yield Plan("last-draws", write.last_draws)
    yield Plan("hundreds-of-leaves", partial(write.many, 300))
    yield Plan("many-leaves", partial(write.many, sizes["leaves"]))
    yield Plan("huge-weights", partial(write.scaled, min(sizes["magnitude"], 300)))
    yield Plan("tiny-weights", partial(write.scaled, -min(sizes["magnitude"], 300)))
    yield Plan("sinks-and-comes-back", write.comes_back)
    if sizes["magnitude"] == 308:
        yield Case("sum-overflows", [start([10**308] * 2), *draws("1/4", "3/4")])


def _without_leaves(request: Request, dropped: range) -> Request | None:
    if isinstance(request, Reset):
        return Reset(dropping(request.weights, dropped))
    if isinstance(request, Set) and request.index >= dropped.start:
        return (
            None if request.index in dropped else Set(request.index - len(dropped), request.weight)
        )
    return request


SUITE = Suite(
    "sampler",
    Reset | Set | Total | Draw,
    SamplerModel,
    cases,
    SIZES,
    LAYOUTS,
    optional=("set", "total"),
    axes=(Axis(lambda request: len(getattr(request, "weights", ())), _without_leaves),),
    ties=("closed",),
)
