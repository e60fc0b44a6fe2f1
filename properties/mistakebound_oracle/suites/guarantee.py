"""Any learner over experts, held only to a stated number of mistakes and abstentions.

The runs that are worst for Algorithm 1 come first, also after many rounds of right advice. Then
comes a beam search that learns what the candidate does by replaying a run and asking one
more question. It is not exhaustive: a pass is evidence, and only a failure is certain.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from heapq import nlargest
from itertools import chain, islice, product
from random import Random
from typing import Any, NamedTuple

from mistakebound import MistakeboundError, binomial_sum
from mistakebound.numbers.exact import natural
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.suite import (
    Ask,
    Case,
    Mismatch,
    Model,
    Setting,
    Size,
    Step,
    Suite,
    expect,
)
from mistakebound_oracle.suites.experts import Predict, Predicted, Update, rounds
from mistakebound_oracle.suites.hard_runs import hard_run


class Guarantee(NamedTuple):
    """At most `mistakes` and `abstentions`, if one of the `experts` errs at most `lies` times."""

    experts: int
    lies: int
    mistakes: int
    abstentions: int


class Reset(Request, frozen=True):
    experts: int
    budget: int
    lies: int

    def sizes(self) -> dict[str, int]:
        return {"experts": self.experts, "budget": self.budget, "lies": self.lies}


def _after(errors: Sequence[int], advice: Sequence[int], label: int) -> tuple[int, ...]:
    return tuple(count + (said != label) for count, said in zip(errors, advice, strict=True))


class Position(NamedTuple):
    rounds: tuple[tuple[Any, Any], ...]
    errors: tuple[int, ...]
    mistakes: int = 0


class Attack:
    def __init__(self, stated: Guarantee, chance: Random) -> None:
        self.stated, self.chance = stated, chance
        self.said: dict[tuple[Any, Any], int] = {}  # by the rounds before, and the advice

    def _splits(self, errors: Sequence[int], most: int) -> Iterator[tuple[int, ...]]:
        """Advice that sets apart a few of the experts still in play, the fewest first."""
        levels = [[i for i, e in enumerate(errors) if e == n] for n in range(self.stated.lies + 1)]
        levels = [level for level in levels if level]
        if math.prod(len(level) + 1 for level in levels) <= 2 * most:
            counts = set(product(*(range(len(level) + 1) for level in levels)))
        else:
            shares = [self.chance.random() ** 2 / 2 for _ in range(2 * most)]
            counts = {tuple(int(len(v) * s + self.chance.random()) for v in levels) for s in shares}
        mirrored = {tuple(len(v) - n for v, n in zip(levels, c, strict=True)): c for c in counts}
        chosen = [c for c in counts if c not in mirrored or c <= mirrored[c]]
        for taken in sorted(chosen, key=lambda c: (sum(c), c)):
            apart = {i for level, n in zip(levels, taken, strict=True) for i in level[:n]}
            side = self.chance.choice((-1, 1))
            yield tuple(side if i in apart else -side for i in range(len(errors)))

    def _labels(self, position: Position, advice: Sequence[int]) -> list[int]:
        return [y for y in (-1, 1) if min(_after(position.errors, advice, y)) <= self.stated.lies]

    def _probe(self, position: Position, advice: Any, ask: Ask) -> Iterator[Step]:
        ask(reset := Reset(self.stated.experts, self.stated.mistakes, self.stated.lies))
        yield (reset,)
        for step in rounds(position.rounds):
            for request in step:
                ask(request)
            yield step
        said = self.said[position.rounds, advice] = ask(Predict(advice)).prediction or 0
        label: Any = min(self._labels(position, advice), key=lambda y: y * said)
        ask(Update(label))
        yield Predict(advice), Update(label)

    def _room(self, position: Position) -> int:
        """The ways in which the experts can still lie, over the rounds that are left."""
        left = min(self.stated.mistakes + self.stated.abstentions - len(position.rounds), 30)
        return sum(binomial_sum(max(left, 0), self.stated.lies - e) for e in position.errors)

    def _beam(self, width: int) -> Iterator[Callable[[Ask], Iterator[Step]]]:
        """Costly rounds only, keeping the roomiest runs for each number of mistakes."""
        layer = [Position((), (0,) * self.stated.experts)]
        while layer:
            found: dict[int, dict[tuple[int, ...], Position]] = defaultdict(dict)
            for position in layer:
                for advice in self._splits(position.errors, 16 * width):
                    if (position.rounds, advice) not in self.said:
                        yield partial(self._probe, position, advice)
                    said = self.said.get((position.rounds, advice), 0)
                    for label in set(self._labels(position, advice)) - {said}:
                        errors = _after(position.errors, advice, label)
                        child = Position(
                            (*position.rounds, (advice, label)),
                            errors,
                            position.mistakes + abs(said),
                        )
                        found[child.mistakes][
                            tuple(sorted(min(e, self.stated.lies + 1) for e in errors))
                        ] = child
            layer = [
                p
                for group in found.values()
                for p in nlargest(width, group.values(), key=self._room)
            ]

    def _wander(self) -> Callable[[Ask], Iterator[Step]]:
        """A random run, since correct predictions may matter to the candidate too."""
        position = Position((), (0,) * self.stated.experts)
        for _ in range(self.chance.randint(1, 40)):
            advice = self.chance.choice(list(self._splits(position.errors, 2)))
            label = self.chance.choice(self._labels(position, advice))
            position = Position(
                (*position.rounds, (advice, label)), _after(position.errors, advice, label)
            )
        return partial(self._probe, position, advice)

    def episodes(self, count: int) -> Iterator[Callable[[Ask], Iterator[Step]]]:
        yield from islice(chain.from_iterable(map(self._beam, (1, 2, 4, 8, 16, 32))), 40 * count)
        yield from (self._wander() for _ in range(count))


def guarantee_suite(stated: Guarantee) -> Suite:
    for name, value in stated._asdict().items():
        most = 16_000 if name in ("experts", "abstentions") else 1_000
        expect(
            natural(value, name, int(name == "experts")) <= most, f"{name} is limited to {most:,}"
        )
    stated = Guarantee(*map(int, stated))

    class Counting(Model):
        def reset(self, request: Reset, reply: Reply | None) -> None:
            expect(
                request.experts == stated.experts, f"the guarantee is for {stated.experts} experts"
            )
            self.errors, self.mistakes, self.abstentions = (0,) * stated.experts, 0, 0
            self.pending: list[tuple[tuple[int, ...], int | None]] = []

        def predict(self, request: Predict, reply: Predicted | None) -> None:
            expect(
                len(request.advice) == stated.experts, f"expected {stated.experts} experts' advice"
            )
            self.pending = [(request.advice, (reply.prediction or 0) if reply else None)]

        def update(self, request: Update, reply: Reply | None) -> None:
            expect(bool(self.pending), "an update must follow a predict")
            advice, said = self.pending.pop()
            self.errors = _after(self.errors, advice, request.label)
            expect(
                min(self.errors) <= stated.lies, f"every expert now has over {stated.lies} errors"
            )
            self.mistakes += said == -request.label
            self.abstentions += said == 0
            self.checked += 1
            self.reach(mistakes=self.mistakes, abstentions=self.abstentions)
            for name in ("mistakes", "abstentions"):
                if (count := getattr(self, name)) > (most := getattr(stated, name)):
                    rule = f"{name} ≤ {most} while some expert's errors are ≤ {stated.lies}"
                    raise Mismatch(rule, most, count, broken_guarantee=True)

    def replaying(sequence: Sequence[Step], ask: Ask) -> Iterator[Step]:
        for step in [(Reset(stated.experts, stated.mistakes, stated.lies),), *sequence]:
            for request in step:
                ask(request)
            yield step

    def cases(setting: Setting) -> Iterator[Case]:
        chance, run = Random(setting.seed), list[Step]()
        with suppress(MistakeboundError):  # Algorithm 1 may have no horizon
            game = stated.experts, stated.mistakes, stated.lies
            run = hard_run(chance, "binomial", *game, mirrored=False, width=8)[
                : stated.mistakes + stated.abstentions + 1
            ]
        quiet = rounds([([1] * stated.experts, 1)]) * min(
            setting.sizes["rounds"], 10**6 // stated.experts
        )
        yield Case("worst-run", partial(replaying, run))
        yield Case("worst-run-after-right-rounds", partial(replaying, quiet + run))
        count = setting.generated * 1_000**2 // max(stated.experts, 1_000) ** 2
        episodes = enumerate(Attack(stated, chance).episodes(count or 1))
        yield from (Case(f"attack-{number}", episode) for number, episode in episodes)

    return Suite(
        "abstention",
        Reset | Predict | Update,
        Counting,
        cases,
        {"rounds": Size(600, 10**6)},
        mode="guarantee",
        passing="guarantee-held",
        independent=False,
    )
