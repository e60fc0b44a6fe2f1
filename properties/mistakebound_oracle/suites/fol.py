"""FOL's own part: the draws, the weights and the voters.

The oracle plays the online learner. It gives each round's losses, and a model is the number of
mistakes made so far.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Literal

from mistakebound import Sampler
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.suite import (
    Case,
    Convention,
    Mismatch,
    Model,
    Step,
    Suite,
    expect,
)
from mistakebound_oracle.suites.sampler import LAYOUTS, leaf_order
from mistakebound_properties.literal_sampler import LiteralSampler


class Reset(Request, frozen=True):
    examples: int
    voter_rounds: tuple[int, ...]


class Played(Reply, frozen=True):
    index: int
    q: tuple[Fraction, ...] | None = None


class Play(Request, frozen=True):
    answer = Played
    u: Fraction
    losses: tuple[Literal[0, 1], ...]


class Kept(Reply, frozen=True):
    models: tuple[int, ...]


class Voters(Request, frozen=True):
    answer = Kept


def doubt(arithmetic: Arithmetic, size: int, mistakes: int) -> Fraction:
    """A bound on the error of any sum of p's. A mistake's roundings, in weights or in logarithms up
    to M, move a log weight by at most (n + 16 + M)·u, and later steps never widen that.
    """
    return arithmetic.error((mistakes + 1) * (size + 16 + mistakes))


class FolModel(Model):
    def reset(self, request: Reset, reply: Reply | None) -> None:
        expect(1 <= request.examples <= 10**6, "examples must be from 1 to 1,000,000")
        self.order, self.sampler = (
            leaf_order(request.examples, self.convention),
            Sampler(request.examples),
        )
        self.voter_rounds, self.models = request.voter_rounds, [0]

    def play(self, request: Play, reply: Played | None) -> Played:
        n, u, mistakes = len(self.order), request.u, self.models[-1]
        expect(len(request.losses) == n, f"give {n} losses")
        place, slack = self.sampler.draw(u), doubt(self.arithmetic, n, mistakes)
        if not mistakes and u and (u * n).denominator == 1:  # an exact tie
            place -= self.convention["closed"] == "right"
            slack *= n.bit_count() > 1
        low = self.sampler.draw(u - slack) if u > slack else 0
        high = n - 1 if u + slack >= 1 else self.sampler.draw(u + slack)
        exact, allowed = self.order[place], self.order[low : high + 1] if slack else ()
        index = reply.index if reply else exact
        rule = "draw the least i with u < p₀ + … + p_i, where p = (q + 1/n)/2"
        self.choice(rule, exact, allowed, index)
        if request.losses[index]:
            self.sampler.mistake(self.order.index(index))
        self.models.append(mistakes + request.losses[index])
        if reply and reply.q is not None:
            self._check_weights(reply.q)
        return Played(exact)

    def _check_weights(self, observed: Sequence[Fraction]) -> None:
        if len(observed) != (n := len(self.order)):
            raise Mismatch("q has one entry for each example", n, len(observed))
        slack = 2 * doubt(self.arithmetic, n, self.models[-1]) + Fraction(1, 10**15)
        for place, index in enumerate(self.order):
            exact = sum(self.sampler.q(place), Fraction(0)) / 2
            self.value(
                f"q_{index} after the update by exp(loss/(2n·p))", exact, slack, observed[index]
            )

    def voters(self, request: Voters, reply: Kept | None) -> Kept:
        played = [t for t in self.voter_rounds if 0 <= t < len(self.models) - 1]
        expect(len(played) == len(self.voter_rounds), "a voter's round has not been played")
        exact = tuple(self.models[t] for t in played)
        if reply and reply.models != exact:
            late = reply.models == tuple(self.models[t + 1] for t in played)
            rule = "a voter is the model before its round's update"
            raise Mismatch(rule, exact, reply.models, "voters-after-update" if late else None)
        self.checked += len(exact)
        return Kept(exact)


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    def plays(losses: Sequence[Any], *us: Any) -> list[Step]:
        held = (arithmetic.held(max(Fraction(u), Fraction(0))) for u in us)
        return [(Play(min(u, arithmetic.below_one), tuple(losses)),) for u in held]

    two, one_mistake = (Reset(2, ()),), plays([1, 0], "1/4")
    yield Case("three-examples", [(Reset(3, ()),), *plays([0, 0, 0], "1/8", "1/2", "7/8")])
    yield Case("on-a-boundary", [two, *plays([0, 0], "1/2")])
    # After one mistake, q₀ = 0.6224… and p₀ = 0.5612…
    yield Case(
        "after-one-mistake", [two, *one_mistake, *plays([0, 0], "0.505")], ("uniform-sampling",)
    )
    yield Case(
        "heavy-example", [two, *one_mistake * 12, *plays([0, 0], "7/8")], ("no-exploration",)
    )
    yield Case(
        "size-of-a-step",
        [two, *one_mistake, *plays([0, 0], "0.561", "0.5615")],
        ("wrong-step-size",),
    )
    voting = [(Reset(2, (0, 2, 1, 1)),), *one_mistake * 3, (Voters(),)]
    yield Case("voters", voting, ("voters-after-update",))
    alternating = plays([1, 1], "1/8", "7/8") * 1600 + plays([0, 0], "0.4", "0.6")
    yield Case("always-wrong", [two, *alternating], ("weights-overflow",))
    for number in range(count):
        n, length = chance.choice([1, 2, 3, 4, 5, 7, 8, 20]), 25 if number % 30 else 120
        steps: list[Step] = [(Reset(n, tuple(chance.choices(range(length), k=3))),)]
        sampler, mistakes = LiteralSampler(n), 0
        for _ in range(length):
            edge = chance.randint(0, n)
            hair = chance.choice([-4, 4]) * (doubt(arithmetic, n, mistakes) or Fraction(1, 2**110))
            u = round(sampler.boundary(edge, 130)[0] * 2**120) / Fraction(2**120) + hair
            u = chance.choice([u, u, u - hair / 2, Fraction(edge, n), Fraction(chance.random())])
            if arithmetic.digits and chance.random() < 0.2:
                u -= hair
            losses = [int(chance.random() < 0.4) for _ in range(n)]
            steps += plays(losses, u)
            if losses[index := sampler.draw(steps[-1][0].u)]:  # type: ignore[attr-defined]
                sampler.mistake(index)
                mistakes += 1
        yield Case(f"random-{number}", [*steps, (Voters(),)])


SUITE = Suite("fol", Reset | Play | Voters, FolModel, cases, LAYOUTS)
