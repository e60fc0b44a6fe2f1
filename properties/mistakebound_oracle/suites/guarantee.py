"""Any learner over experts, held only to a stated number of mistakes and abstentions.

The runs that are worst for Algorithm 1 come first, also after many rounds of right advice. Then
come random runs, and last the searches that adapt to the candidate.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from mistakebound import MistakeboundError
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
from mistakebound_oracle.suites.guarantee_search import GuaranteeSearch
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


def _wandering(stated: Guarantee, chance: Random) -> list[Step]:
    """A random run in which a few experts differ from the rest, as right rounds may matter too."""
    errors, sequence = (0,) * stated.experts, []
    for _ in range(chance.randint(1, 40)):
        share, side = chance.random() ** 2 / 2, chance.choice((-1, 1))
        advice = [side if chance.random() < share else -side for _ in errors]
        allowed = [y for y in (-1, 1) if min(_after(errors, advice, y)) <= stated.lies]
        sequence.append((advice, label := chance.choice(allowed)))
        errors = _after(errors, advice, label)
    return rounds(sequence)


def guarantee_suite(stated: Guarantee) -> Suite:
    for name, value in stated._asdict().items():
        most = 16_000 if name in ("experts", "abstentions") else 1_000
        expect(
            natural(value, name, int(name == "experts")) <= most, f"{name} is limited to {most:,}"
        )
    stated = Guarantee(*map(int, stated))
    reset = Reset(stated.experts, stated.mistakes, stated.lies)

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
        for step in [(reset,), *sequence]:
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
        for number in range(count or 1):
            yield Case(f"attack-{number}", partial(replaying, _wandering(stated, chance)))

    return Suite(
        "abstention",
        Reset | Predict | Update,
        Counting,
        cases,
        {"rounds": Size(600, 10**6)},
        mode="guarantee",
        passing="guarantee-held",
        independent=False,
        search=GuaranteeSearch(reset, stated.experts, stated.lies, stated[2:]),
    )
