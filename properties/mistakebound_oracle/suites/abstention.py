"""Algorithm 1 and its horizon."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any, Literal

from msgspec.structs import astuple

from mistakebound import Algorithm1, Experts, MistakeboundError, binomial_sum, horizon
from mistakebound.fast.audit import audit
from mistakebound.learners.named import named_potential, rates_of
from mistakebound.spec import algorithm_1 as spec
from mistakebound_oracle.arithmetic import Arithmetic
from mistakebound_oracle.messages import Reply, Request, Whole
from mistakebound_oracle.suite import (
    Case,
    Convention,
    Mismatch,
    Model,
    Step,
    Suite,
    expect,
)
from mistakebound_oracle.suites.experts import (
    Predict,
    Predicted,
    Update,
    rounds,
    written_rounds,
)
from mistakebound_properties.strategies.sequences import TACTICS, Move, play_moves

Name = Literal["binomial", "exponential"]


class Found(Reply, frozen=True):
    horizon: Whole


class Horizon(Request, frozen=True):
    answer = Found
    experts: Whole
    budget: int
    lies: int
    potential: Name
    beta: Fraction | None = None


class Reset(Request, frozen=True):
    experts: int
    budget: int
    lies: int
    potential: Name
    beta: Fraction | None = None


def _potential(request: Horizon | Reset) -> Any:
    expect((request.beta is None) == (not rates_of(request.potential)), "only exponential has beta")
    experts = Experts(request.experts)
    return named_potential(request.potential, experts, request.budget, request.lies, request.beta)


class AbstentionModel(Model):
    """`spec.algorithm_1`, following the candidate's own prediction where rounding excuses it."""

    _agreed: tuple[Any, int] | None = None  # the last horizon, which a following reset keeps

    def _slack(self, request: Horizon | Reset, T: int, size: Any) -> Fraction:
        """For a potential or a binomial sum of this size. Small integers are not rounded."""
        if request.beta is None and size * (T + 2) < 2**self.arithmetic.digits:
            return Fraction(0)
        terms = request.experts if isinstance(request, Reset) else 1
        slack: Fraction = self.arithmetic.error(terms + 4 * (T + request.budget + request.lies + 4))
        return slack * Fraction(size)

    def horizon(self, request: Horizon, reply: Found | None) -> Found:
        potential = _potential(request)
        exact, allowed = horizon(potential, request.budget), []
        for T, other in (
            ((exact - 1, exact - 1), (exact, exact + 1)) if self.arithmetic.digits else ()
        ):
            room = binomial_sum(T + 1, request.budget + 1)
            gap = abs(room - request.experts * potential.term(0, T + 1))
            allowed += [other] * (other >= 0 and gap < self._slack(request, T, room))
        observed = reply.horizon if reply else exact
        try:
            self.choice("T₀ = min{T : B(T+1, k+1) > Φ_{0,T+1}(∅)}", exact, allowed, observed)
        except Mismatch as mismatch:
            mismatch.fault = "float-binomials" if request.experts > 10**9 else "horizon-off-by-one"
            mismatch.fault = mismatch.fault if abs(observed - exact) == 1 else None
            raise
        self._agreed = astuple(request), observed
        return Found(Whole(exact))

    def reset(self, request: Reset, reply: Reply | None) -> None:
        self.setup, self.potential = request, _potential(request)
        self.T0 = horizon(self.potential, request.budget)
        if self._agreed and self._agreed[0] == astuple(request):
            self.T0 = self._agreed[1]
        self.state = spec.start(self.potential, request.budget)
        self.audit = audit(self.potential.hypotheses, request.lies)
        self.pending: tuple[Any, int] | None = None

    def parts(self, advice: Any) -> tuple[Any, Any]:
        return spec.parts(self.potential, self.T0, self.state, advice)

    def threshold(self) -> int:
        return spec.repaired_threshold(self.T0, self.state.c, self.state.m)

    def next_state(self, advice: Any, said: int, label: int) -> spec.State:
        return spec.update(self.potential, self.state, advice, said, label)

    def predict(self, request: Predict, reply: Predicted | None) -> Predicted:
        advice = self.potential.hypotheses.example(request.advice)
        (negative, positive), threshold = self.parts(advice), self.threshold()
        exact, slack = (
            spec.choose(negative, positive, threshold),
            self._slack(self.setup, self.T0, threshold),
        )
        nudges = (-slack, slack)
        allowed = {
            spec.choose(negative + a, positive + b, threshold) for a in nudges for b in nudges
        }
        observed = (reply.prediction or 0) if reply else exact
        rule = (
            f"with T₀ = {self.T0}, c = {self.state.c} and m = {self.state.m}, "
            f"Φ is {negative} after label −1 and {positive} after +1; predict +1 if the first is "
            f"below B(T₀−c, m) = {threshold}, else −1 if the second is, else abstain (0)"
        )
        self.choice(rule, exact, allowed, observed)
        self.pending = advice, observed
        return Predicted(exact or None)  # type: ignore[arg-type]

    def update(self, request: Update, reply: Reply | None) -> None:
        expect(self.pending is not None, "an update must follow a predict")
        assert self.pending
        (advice, said), self.pending = self.pending, None
        self.audit = self.audit.after(advice, request.label)
        expect(bool(self.audit), f"every expert now has more than l = {self.setup.lies} errors")
        self.state = self.next_state(advice, said, request.label)


def _start(experts: int, budget: int, lies: int, beta: Fraction | None = None) -> Step:
    name: Name = "binomial" if beta is None else "exponential"
    return Horizon(Whole(experts), budget, lies, name, beta), Reset(
        experts, budget, lies, name, beta
    )


def _horizons(T: int, budget: int, lies: int) -> list[Step]:
    """On either side of the N at which T₀ moves from T to T + 1."""
    edge = -(-binomial_sum(T + 1, budget + 1) // binomial_sum(T + 1, lies))
    return [(Horizon(Whole(max(N, 1)), budget, lies, "binomial"),) for N in (edge - 1, edge)]


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    covered = declared.get("potentials", "binomial")
    if covered != "exponential":
        small = [
            step for T, k, l in ((7, 0, 0), (13, 1, 0), (7, 2, 1)) for step in _horizons(T, k, l)
        ]
        yield Case("small-horizons", small, ("horizon-off-by-one",))
        for name, sizes, text, fault in NAMED:
            yield Case(name, [_start(*sizes), *written_rounds(text)], (fault,))
        large = [step for T in (49, 55, 59, 64, 89) for step in _horizons(T, 24, 0)]
        yield Case("large-horizons", large, ("float-binomials",))
    for number in range(count):
        lies = chance.randint(0, 3)
        budget, experts, beta = (
            lies + chance.randint(0, 3),
            chance.choice([1, 2, 3, 4, 6, 9, 16, 40]),
            None,
        )
        if covered == "exponential" or (covered == "both" and number % 2):
            budget, beta = budget + lies + 1, Fraction(1, chance.choice([8, 16]))
        start = _start(experts, budget, lies, beta)
        with suppress(MistakeboundError):  # no horizon
            learner = Algorithm1(_potential(start[1]), budget=budget)  # type: ignore[arg-type]
            length = min(2 * learner.horizon + 4, 40) if number % 20 else 300
            tactics = [t for t in TACTICS if t != "stall" or (experts < 10 and length <= 40)]
            moves = [
                Move(chance.choice(tactics), chance.randrange(256), chance.random() < 0.2)
                for _ in range(length)
            ]
            yield Case(f"random-{number}", [start, *rounds(play_moves(learner, moves))])
        if covered != "exponential":
            yield Case(
                f"horizons-{number}", _horizons(chance.randint(budget, 70), budget + lies * 5, lies)
            )


NAMED = [
    ("one-expert", (1, 0, 0), "+:+", "printed-threshold"),
    ("exact-tie", (2, 0, 0), "+-:+ +-:+", "inclusive-comparison"),
    ("repeated-example", (1, 1, 1), "+:- +:+", "examples-as-set"),
    ("correct-rounds", (1, 0, 0), "+:+ +:+", "updates-when-right"),
    ("after-a-mistake", (2, 1, 1), "++:- --:-", "budget-not-spent"),
]

SUITE = Suite(
    "abstention",
    Horizon | Reset | Predict | Update,
    AbstentionModel,
    cases,
    {"potentials": ("binomial", "exponential", "both")},
    coverage=("potentials",),
)
