"""Drawing a leaf in proportion to weights that change, as a sum tree does."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.report import shown
from mistakebound_oracle.suite import (
    Case,
    Convention,
    Mismatch,
    Model,
    Step,
    Suite,
    expect,
)

LAYOUTS = {"order": ("index", "heap"), "closed": ("left", "right")}


class Reset(Request, frozen=True):
    weights: tuple[Fraction, ...]


class Set(Request, frozen=True):
    index: int
    weight: Fraction


class Totalled(Reply, frozen=True):
    total: Fraction


class Total(Request, frozen=True):
    answer = Totalled


class Drawn(Reply, frozen=True):
    index: int
    probability: Fraction | None = None


class Draw(Request, frozen=True):
    answer = Drawn
    u: Fraction


def leaf_order(size: int, convention: Convention) -> list[int]:
    """Left to right. In a heap of `size` leaves, those on the deepest level come first."""
    turn = (1 << (size - 1).bit_length()) - size if convention["order"] == "heap" else 0
    return [*range(turn, size), *range(turn)]


class Leaves(Model):
    def reset(self, request: Reset, reply: Reply | None) -> None:
        expect(min(request.weights, default=-1) >= 0, "give at least one weight, and none below 0")
        self.weights = list(request.weights)

    def set(self, request: Set, reply: Reply | None) -> None:
        expect(
            0 <= request.index < len(self.weights) and request.weight >= 0, "no such leaf or weight"
        )
        self.weights[request.index] = request.weight

    def possible(self, index: int, exact: Any) -> None:
        """What no rounding excuses."""
        if not 0 <= index < len(self.weights):
            fault = "single-leaf" if len(self.weights) == 1 else "leaves-tree"
            raise Mismatch(f"an index lies from 0 to {len(self.weights) - 1}", exact, index, fault)
        if not self.weights[index]:
            raise Mismatch("a leaf of weight 0 is never drawn", exact, index, "zero-weight-leaf")


class SamplerModel(Leaves):
    def _error(self) -> Fraction:
        """Enough for a sum in any order, the product with u, and a descent that subtracts."""
        return self.arithmetic.error(3 * len(self.weights) + 2)

    def total(self, request: Total, reply: Totalled | None) -> Totalled:
        exact = sum(self.weights, Fraction(0))
        rule = "the total is the sum of the leaves"
        self.value(rule, exact, self._error() * exact, reply.total if reply else exact)
        return Totalled(exact)

    def draw(self, request: Draw, reply: Drawn | None) -> Drawn:
        weights, whole = self.weights, sum(self.weights, Fraction(0))
        expect(0 <= request.u < 1 and whole > 0, "a draw needs 0 ≤ u < 1 and some weight")
        order = [i for i in leaf_order(len(weights), self.convention) if weights[i]]
        ends = list(zip(order, accumulate(weights[i] for i in order), strict=True))
        target, right = request.u * whole, self.convention["closed"] == "right"
        exact = next(i for i, end in ends if target < end or (right and target == end))
        unrounded = whole.numerator.bit_count() == 1 and self.arithmetic.sums_exactly(
            [target, *weights]
        )
        slack = 0 if unrounded else self._error() * whole
        allowed = [
            i for i, end in ends if slack and end - weights[i] - slack <= target <= end + slack
        ]
        index = reply.index if reply else exact
        self.possible(index, exact)
        rule = f"draw the leaf whose interval holds u·total = {shown(target)}"
        self.choice(rule, exact, allowed, index)
        if reply and reply.probability is not None:
            share = weights[index] / whole
            try:
                self.value("p is weight/total", share, self._error() * share, reply.probability)
            except Mismatch as mismatch:
                mismatch.fault = mismatch.fault or "wrong-probability"
                raise
        return Drawn(exact, weights[exact] / whole)


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    def held(value: Any) -> Fraction:
        return arithmetic.held(Fraction(value))

    def start(weights: Sequence[Any]) -> Step:
        return (Reset(tuple(map(held, weights))),)

    def draws(*us: Any) -> list[Step]:
        return [(Draw(min(held(max(Fraction(u), Fraction(0))), last)),) for u in us]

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

    def weight() -> Fraction:
        kind = chance.choice(kinds)
        wide = Fraction(10) ** chance.randint(-12, 12)
        return held([0, chance.randint(1, 4), Fraction(chance.randint(1, 20), 10), wide][kind])

    for number in range(3 * count):
        kinds = chance.choice([[0, 1, 1], [2], [0, 2, 2, 2], [0, 1, 2, 3]])
        weights = [weight() for _ in range(chance.choice([1, 2, 3, 5, 6, 7, 8, 11, 17, 33]))]
        weights[anchor := chance.randrange(len(weights))] += 1  # never set, so some weight remains
        steps = [start(weights := list(map(held, weights)))]
        for _ in range(3 if number % 60 else 150):
            if (index := chance.randrange(len(weights))) != anchor:
                weights[index] = weight()
                steps.append((Set(index, weights[index]),))
            edge = sum(weights[: chance.randrange(len(weights))], Fraction(0)) / sum(weights)
            hair = arithmetic.error(16 * len(weights) + 16) or Fraction(1, 2**80)
            steps += [total, *draws(0, last, edge, edge - hair, edge + hair, chance.random())]
        yield Case(f"random-{number}", steps)


SUITE = Suite("sampler", Reset | Set | Total | Draw, SamplerModel, cases, LAYOUTS)
