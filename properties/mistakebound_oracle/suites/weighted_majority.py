"""Weighted Majority."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from mistakebound import Experts, WeightedMajority
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.suite import Case, Convention, Model, Suite, expect
from mistakebound_oracle.suites.experts import (
    Predict,
    Predicted,
    Update,
    rounds,
    written_rounds,
)


class Reset(Request, frozen=True):
    experts: int
    beta: Fraction


class MajorityModel(Model):
    def reset(self, request: Reset, reply: Reply | None) -> None:
        self.experts, self.updates = Experts(request.experts), 0
        self.learner = WeightedMajority(self.experts, beta=request.beta)
        self.pending: list[tuple[Predict, int]] = []

    def predict(self, request: Predict, reply: Predicted | None) -> Predicted:
        votes: Any = self.learner.votes(self.experts.example(request.advice))
        negative, positive = votes
        lead, size = positive - negative, self.experts.size
        exact = int(self.convention["tie"]) if lead == 0 else 1 if lead > 0 else -1
        # An update rounds a weight twice if it is also rescaled. Equal weights 1/2^j add exactly.
        operations = (size + 4 * self.updates + 2) * (self.updates > 0 or size.bit_count() > 1)
        near = abs(lead) < self.arithmetic.error(operations) * (negative + positive)
        observed = (reply.prediction or 0) if reply else exact
        share = float(positive / (negative + positive))
        rule = f"predict the label with more weight; +1 has {share:.6g} of it"
        self.choice(rule, exact, (-1, 1) * near, observed)
        self.pending = [(request, observed)]
        return Predicted(exact)  # type: ignore[arg-type]

    def update(self, request: Update, reply: Reply | None) -> None:
        expect(bool(self.pending), "an update must follow a predict")
        asked, said = self.pending.pop()
        if said != request.label or self.convention["updates"] == "always":
            advice = self.experts.example(asked.advice)
            self.learner.state = self.learner.state.after(advice, request.label)
            self.updates += 1


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    def start(experts: int, beta: Fraction = Fraction(1, 2)) -> tuple[Reset]:
        return (Reset(experts, arithmetic.held(beta)),)

    yield Case("tie", [start(2), *written_rounds("+-:+")])
    yield Case("correct-rounds", [start(3), *written_rounds("++-:+ " * 3 + "+-+:+ -+-:+ +--:+")])
    outweighed = written_rounds("+----:+ " * 2 + "+--++:+ +---+:+ +----:+ +----:+")
    yield Case("outweighed", [start(5, Fraction(3, 8)), *outweighed], ("wrong-penalty",))
    underflow = written_rounds("++:- --:+ " * 600 + "++:+ --:-")
    yield Case("all-wrong-then-right", [start(2), *underflow], ("weights-underflow",))
    for number in range(count):
        experts = chance.choice([1, 2, 3, 4, 5, 8, 13])
        beta = Fraction(*chance.choice([(1, 2), (1, 2), (1, 4), (3, 4), (9, 10), (1, 3)]))
        advice = [
            [chance.choice((-1, 1)) for _ in range(experts)] for _ in range(chance.randint(2, 9))
        ]
        sequence = [(chance.choice(advice), chance.choice((-1, 1))) for _ in range(30)]
        if (
            number % 20 == 0
        ):  # each round again with the other label, so that no expert falls far back
            sequence = [(said, y) for said, _ in sequence * 5 for y in (1, -1)]
        yield Case(f"random-{number}", [start(experts, beta), *rounds(sequence)])


SUITE = Suite(
    "weighted-majority",
    Reset | Predict | Update,
    MajorityModel,
    cases,
    {"tie": ("1", "-1"), "updates": ("mistakes", "always")},
)
