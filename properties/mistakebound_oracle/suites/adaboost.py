"""AdaBoost: the requests, and the model that judges the replies.

Each α is judged from the weights that the candidate's own earlier α lead to. A round can double an
error in the weights, so no bound would hold over a long run of the exact rule.

In round t with n examples, each weight and ε may be off by 4γ(t(n + 16 + A)) times itself, where
the sizes of the α sum to A. ε may be off by γ(n + 8) more, and a vote by γ(2t + 8)·2A.
"""

import math
from collections import deque
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from mistakebound.numbers.reals import Ball, ball, precision
from mistakebound.spec import adaboost as spec
from mistakebound_oracle.arithmetic import BALL_BITS, simplest_near, twenty_digits
from mistakebound_oracle.messages import Reply, Request
from mistakebound_oracle.report import shown
from mistakebound_oracle.suite import UNKNOWN, Mismatch, Model, expect

Labels: TypeAlias = tuple[int, ...]
Alpha: TypeAlias = Fraction | None  # None is infinite

OPTIONS = {
    "alpha": ("full", "half", "half-if-two"),
    "learning-rate": ("1",),
    "weights": ("normalised", "proportional"),
    "weights-from": ("before", "after"),
    "zero-error": ("infinite", "finite", "continue", "drop", "skip"),
    "chance": ("drop", "skip", "restart", "zero", "negative", "flip"),
    "guard": ("none", "small"),
    "floor": ("none", "epsilon"),
    "vote-tie": ("lowest", "highest"),
}
GUARD = Fraction(1, 10**6)
"""The most that a small guard moves ε towards 1/2."""
READINGS = 64
"""How many ways of reading a fit's near-ties are tried."""
HUGE = Fraction(10**4)
"""A greater α moves the weights no further, as they are then far outside the range of floats."""


class Reset(Request, frozen=True):
    labels: Labels
    classes: int

    def sizes(self) -> dict[str, int]:
        return {"examples": len(self.labels), "classes": self.classes}


class Fitted(Reply, frozen=True):
    unbounded = ("alphas",)
    alphas: tuple[Alpha, ...]
    predictions: Labels
    weights: tuple[tuple[Fraction, ...], ...] | None = None


class Fit(Request, frozen=True):
    answer = Fitted
    hypotheses: tuple[Labels, ...]

    def sizes(self) -> dict[str, int]:
        return {"rounds": len(self.hypotheses)}

    def width(self) -> int:
        """Each weight is enclosed and compared, which is slow."""
        return 30 * sum(10 + len(hypothesis) for hypothesis in self.hypotheses)


class Voter(NamedTuple):
    round: int
    alpha: Alpha
    hypothesis: Labels


class Error(NamedTuple):
    """A round's ε, and the least and the most that the candidate can have taken it for."""

    exact: Ball
    least: Ball
    most: Ball


class AdaBoostModel(Model):
    def option(self, name: str) -> str:
        return self.settled(name, OPTIONS[name])

    def reset(self, request: Reset, reply: Reply | None) -> None:
        expect(2 <= request.classes <= 10**4, "classes must be from 2 to 10,000")
        expect(bool(request.labels), "give at least one label")
        self.labels, self.classes = request.labels, request.classes
        self._expect_classes(self.labels)

    def _expect_classes(self, labels: Labels) -> None:
        n, K = len(self.labels), self.classes
        expect(len(labels) == n, f"a hypothesis must have a class for each of the {n} examples")
        expect(min(labels) >= 0 and max(labels) < K, f"a class must be from 0 to {K - 1}")

    def fit(self, request: Fit, reply: Fitted | None) -> Fitted | None:
        expect(bool(request.hypotheses), "give at least one hypothesis")
        for hypothesis in request.hypotheses:
            self._expect_classes(hypothesis)
        if self.screening:  # libraries raise on less, though a log may have it
            first = spec.error([Fraction(1)] * len(self.labels), self.labels, request.hypotheses[0])
            expect(spec.beats_chance(first, self.classes), "the first round must beat chance")
            expect(len(set(self.labels)) == self.classes, "each class must have an example")
            return None
        with precision(BALL_BITS):
            if reply is None:
                return self._exact_reply(request.hypotheses)
            self._judge(request.hypotheses, reply)
        return reply

    def _exact_reply(self, hypotheses: Sequence[Labels]) -> Fitted:
        self._boost(hypotheses, None)
        rows = self._weights_in([voter.round for voter in self.voters])
        weights = tuple(tuple(map(twenty_digits, row)) for row in rows)
        return Fitted(tuple(voter.alpha for voter in self.voters), self._votes(None), weights)

    def _judge(self, hypotheses: Sequence[Labels], reply: Fitted) -> None:
        """A near-tie is first read as an ordinary round, if the next α fits, and then as not."""
        readings, mismatches = deque[tuple[int, ...]]([()]), list[Mismatch]()
        while readings and len(mismatches) < READINGS:
            detours = readings.popleft()
            try:
                self._boost(hypotheses, reply, detours)
                self._votes(reply)
                return None if reply.weights is None else self._compare_weights(reply.weights)
            except Mismatch as mismatch:
                mismatches.append(mismatch)
            readings += [(*detours, t) for t in self._doubtful if t > max(detours, default=0)]
        self.option("guard")  # if that is still unknown, a guard may explain the reply
        furthest = max(mismatches, key=lambda mismatch: mismatch.progress)
        if readings:
            furthest.rule += (
                f". This is undecided: only {READINGS} ways of reading the fit's near-ties were "
                "tried, and another may explain the reply"
            )
        raise furthest

    # The rule, in the pieces that a faulty variant replaces.

    def equal_weights(self) -> list[Ball]:
        return [1 / Ball(len(self.labels))] * len(self.labels)

    def error(self, hypothesis: Labels) -> Ball:
        return Ball(spec.error(self.weights, self.labels, hypothesis))

    def beats_chance(self, epsilon: Ball) -> bool:
        return spec.beats_chance(epsilon, self.classes)

    def odds(self, epsilon: Ball) -> Ball:
        return Ball(spec.odds(epsilon, self.classes))

    def reweighed(self, hypothesis: Labels, factor: Ball) -> Sequence[Ball]:
        return spec.reweigh(self.weights, self.labels, hypothesis, factor)

    def suits_zero_error(self, alpha: Fraction) -> bool:
        """Whether a finite α will do for a perfect hypothesis."""
        return alpha > 0

    def say_in_the_vote(self, alphas: list[Fraction]) -> list[Fraction]:
        return alphas

    # The rounds.

    def _boost(
        self, hypotheses: Sequence[Labels], reply: Fitted | None, detours: Collection[int] = ()
    ) -> None:
        self._detours, self._doubtful = detours, list[int]()  # near-ties not kept, and kept
        self._answered, self._unread = reply is not None, deque(reply.alphas if reply else ())
        self.weights, self.voters = self.equal_weights(), list[Voter]()
        self._history = [self.weights]  # as each round began, and after the last
        self._travel = 0  # at least how far any log weight has moved
        for hypothesis in hypotheses:
            goes_on = self._play(hypothesis)
            self._history.append(self.weights)
            if not goes_on:
                break
        if self._unread:
            last = self._round - 1
            rule = f"there is one α for each hypothesis kept, and the fit ends at number {last}"
            raise self._mismatch(rule, len(self.voters), len(self.voters) + len(self._unread))

    @property
    def _round(self) -> int:
        """The one being played, counted from 1."""
        return len(self._history)

    def _mismatch(self, rule: str, expected: object, observed: object) -> Mismatch:
        return Mismatch(rule, expected, observed, progress=self._round)

    def _doubt(self) -> Ball:
        """A bound on the relative error of a weight, or of a sum of them."""
        n, updates = len(self.labels), len(self._history) - 1
        return 4 * ball(self.arithmetic.for_irrationals.drift(n, updates, self._travel))

    def _error_of(self, hypothesis: Labels) -> Error:
        """Code may work ε out as 1 minus the weight that is right, which rounds it absolutely."""
        exact = self.error(hypothesis).mid()
        absolute = self.arithmetic.for_irrationals.error(len(self.labels) + 8)
        slack = exact * self._doubt() + ball(absolute)
        guard = ball(GUARD * (self.convention["guard"] == "small"))
        return Error(exact, exact - slack - guard * (2 * exact > 1), exact + slack + guard)

    def _play(self, hypothesis: Labels) -> bool:
        """Whether there is another round."""
        error = self._error_of(hypothesis)
        guarded = self.convention["guard"] == "small" and error.exact <= ball(GUARD)
        may_be_zero = guarded or not error.least > 0
        may_be_chance = not self.beats_chance(error.most)
        if error.exact > 0 and self.beats_chance(error.least):
            self.near_ties += may_be_zero or may_be_chance
            if not (may_be_zero or may_be_chance):
                self._read_learning_rate(error.exact)
                return self._keep_by_formula(hypothesis, error)
            fits = self._unread and self._fits(self._unread[0], error)
            if fits and self._round not in self._detours:
                self._doubtful.append(self._round)
                return self._keep_by_formula(hypothesis, error)
            self.excused += self._answered and may_be_zero
        if may_be_chance:
            return self._at_chance(hypothesis, error)
        return self._at_zero_error(hypothesis)

    def _at_chance(self, hypothesis: Labels, error: Error) -> bool:
        way = self.option("chance")
        just_at_chance = self._answered and self.beats_chance(error.least)
        if just_at_chance and way in ("zero", "negative", "flip"):
            return bool(self._unread)  # there α is 0, so even such code may leave the round out
        match way:
            case "skip":
                return True
            case "restart":
                self.weights = self.equal_weights()
                return True
            case "zero":
                return self._keep(
                    hypothesis, lambda alpha: alpha == 0, lambda: ("α is 0 at chance", Fraction(0))
                )
            case "negative":
                return self._keep_by_formula(hypothesis, error)
            case "flip" if self.classes == 2:
                flipped = tuple(1 - label for label in hypothesis)
                if (error := self._error_of(flipped)).exact > 0:
                    return self._keep_by_formula(flipped, error)
                return self._at_zero_error(flipped)
        return False

    def _at_zero_error(self, hypothesis: Labels) -> bool:
        way = self.option("zero-error")
        if way in ("drop", "skip"):
            return way == "skip"

        def suits(alpha: Alpha) -> bool:
            if alpha is None:
                return way != "finite"
            return way != "infinite" and self.suits_zero_error(alpha)

        usual = None if way == "infinite" else Fraction(1)
        rule = f"α is {'above 0' if usual else 'infinite'} at zero error"
        self._keep(hypothesis, suits, lambda: (rule, usual))
        return way == "continue"

    def _keep_by_formula(self, hypothesis: Labels, error: Error) -> bool:
        def formula() -> tuple[str, Alpha]:
            epsilon = shown(twenty_digits(error.exact), self.arithmetic)
            rule = f"ε = {epsilon}, and α = ln((1 − ε)/ε) + ln(K − 1)"
            if (factor := self._factor()) != 1:
                rule += f" times {shown(factor)}, by your first α or your declared conventions"
            return rule, twenty_digits(self._alpha(error.exact.min(1 - Ball(2) ** -60)))

        self.rounded += self.arithmetic.digits > 0
        return self._keep(hypothesis, lambda alpha: self._fits(alpha, error), formula)

    def _keep(
        self,
        hypothesis: Labels,
        suits: Callable[[Alpha], bool],
        expected: Callable[[], tuple[str, Alpha]],
    ) -> bool:
        """Add the hypothesis to the vote with the reply's next α, and update the weights by that.

        `expected` gives the rule and the exact α, which is taken if there is no reply.
        """
        self.checked += 1
        if not self._answered:
            self._unread.append(expected()[1])
        elif not (self._unread and suits(self._unread[0])):
            rule, exact = expected()
            observed = self._unread[0] if self._unread else "no α"
            values = ("infinity" if alpha is None else alpha for alpha in (exact, observed))
            raise self._mismatch(f"hypothesis {self._round} is kept: {rule}", *values)
        alpha = self._unread.popleft()
        self.voters.append(Voter(self._round - 1, alpha, hypothesis))
        if alpha is not None:
            exponent = max(-HUGE, min(alpha / self._scale(), HUGE))
            self._travel += math.ceil(abs(exponent))
            self.weights = self._normalised(self.reweighed(hypothesis, ball(exponent).exp()))
        return True

    def _normalised(self, weights: Sequence[Ball]) -> list[Ball]:
        whole = sum(weights, Ball(0)).mid()
        shares = [weight / whole for weight in weights]
        floor = 2 * ball(self.arithmetic.unit)
        if any(share < floor for share in shares) and self.option("floor") == "epsilon":
            return [share.max(floor) for share in shares]
        return shares

    # The formula for α.

    def _scale(self) -> Fraction:
        """The α that is reported, over the one that moves the weights."""
        way = self.option("alpha")
        return Fraction(1, 1 + (way == "half" or (way == "half-if-two" and self.classes == 2)))

    def _factor(self) -> Fraction:
        """The α that is reported, over the reference's."""
        rate = self.convention["learning-rate"]
        return self._scale() * Fraction(1 if rate == UNKNOWN else rate)

    def _alpha(self, epsilon: Ball) -> Ball:
        return ball(self._factor()) * self.odds(epsilon).log()

    def _fits(self, alpha: Alpha, error: Error) -> bool:
        """Whether it is the α of some ε that rounding allows. Past 0 or 1, there is no bound."""
        if alpha is None:
            return False
        given, slack = ball(alpha), ball(abs(alpha)) * self._doubt()
        ends = [self._alpha(end) for end in error if 0 < end < 1]
        below = all(given + slack < end for end in ends) and error.most < 1
        above = all(given - slack > end for end in ends) and error.least > 0
        return not (below or above)

    def _read_learning_rate(self, epsilon: Ball) -> None:
        """The simplest that gives the first α. A guard would have made that α a little smaller."""
        alpha = self._unread[0] if self._unread else None
        if self.convention["learning-rate"] != UNKNOWN or alpha is None:
            return
        if not (ratio := ball(alpha) / self._alpha(epsilon)) > 0:
            return
        rate, error = twenty_digits(ratio), self.arithmetic.for_irrationals.error(8)
        plain = simplest_near(rate, error)
        guarded = simplest_near(rate * (1 + 3 * GUARD), 3 * GUARD + error)
        read = guarded if guarded != plain and self.option("guard") == "small" else plain
        self.settled("learning-rate", [str(read)])

    # The vote and the weights.

    def _votes(self, reply: Fitted | None) -> Labels:
        n, done = len(self.labels), len(self._history) + 1
        if reply and len(reply.predictions) != n:
            raise Mismatch(
                "each example has a prediction", n, len(reply.predictions), progress=done
            )
        alphas = [voter.alpha for voter in self.voters]
        if None in alphas:
            alphas = [Fraction(alpha is None) for alpha in alphas]
        says = self.say_in_the_vote([alpha or Fraction(0) for alpha in alphas])
        unit = math.lcm(*(say.denominator for say in says))  # integers add faster
        whole = [int(say * unit) for say in says]
        slack = 2 * self.arithmetic.for_irrationals.error(2 * len(says) + 8) * sum(map(abs, whole))
        columns = [tuple(voter.hypothesis[i] for voter in self.voters) for i in range(n)]
        winners = {votes: self._winner(whole, votes, slack) for votes in dict.fromkeys(columns)}
        for i, votes in enumerate(columns):
            exact, close = winners[votes]
            rule = (
                f"example {i} gets the class with the greatest sum of α. Its votes are {votes[:20]}"
            )
            observed = reply.predictions[i] if reply else exact
            self.choice(rule, exact, close, observed, progress=done)
        return tuple(winners[votes][0] for votes in columns)

    def _winner(self, alphas: list[int], votes: Labels, slack: Fraction) -> tuple[int, list[int]]:
        """The class that wins, and all that rounding could let win."""
        winner = spec.vote(alphas, votes, self.classes)
        supports = [0] * self.classes
        for label in set(votes):
            supports[label] = spec.support(alphas, votes, label)
        enough = supports[winner] - int(slack)
        close = [label for label, support in enumerate(supports) if support >= enough]
        tied = [label for label in close if supports[label] == supports[winner]]
        return tied[-1] if tied[1:] and self.option("vote-tie") == "highest" else winner, close

    def _weights_in(self, rounds: Sequence[int]) -> list[list[Ball]]:
        return [self._history[t + (self.option("weights-from") == "after")] for t in rounds]

    def _compare_weights(self, rows: Sequence[Sequence[Fraction]]) -> None:
        kept, done = [voter.round for voter in self.voters], len(self._history) + 2
        rounds = kept if len(rows) == len(kept) else range(len(self._history) - 1)
        if len(rows) != len(rounds):
            rule = "there are weights for each hypothesis kept, or for each that is tried"
            raise Mismatch(rule, len(kept), len(rows), progress=done)
        doubt, tiny = self._doubt(), ball(self.arithmetic.tiny)
        for t, exact, row in zip(rounds, self._weights_in(rounds), rows, strict=True):
            whole = sum(map(ball, row), Ball(0))
            if len(row) != len(exact) or not whole > 0:
                rule = f"for hypothesis {t + 1}, each example has a weight, and they sum to 1"
                raise Mismatch(rule, tuple(map(twenty_digits, exact)), row, progress=done + t)
            if not (abs(whole - 1) > doubt and self.option("weights") == "proportional"):
                whole = Ball(1)
            for i, (share, weight) in enumerate(zip(exact, row, strict=True)):
                rule = f"for hypothesis {t + 1}, weight {i} has grown by e^α at each miss"
                slack = (share * doubt + tiny) * whole
                self.enclosed(rule, share * whole, slack, weight, progress=done + t)
