"""AdaBoost: the requests, and the model that judges the replies.

Each α is judged from the weights that the candidate's own earlier α lead to. A round can double an
error in the weights, so no bound would hold over a long run of the exact rule.
"""

import math
from collections import deque
from collections.abc import Sequence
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
FORMULA = "α is ln((1 − ε)/ε) + ln(K − 1), scaled by your conventions"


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

    def fit(self, request: Fit, reply: Fitted | None) -> Fitted:
        expect(bool(request.hypotheses), "give at least one hypothesis")
        for hypothesis in request.hypotheses:
            self._expect_classes(hypothesis)
        if reply is None:  # a case of our own, which any library must be able to fit
            first = spec.error([Fraction(1)] * len(self.labels), self.labels, request.hypotheses[0])
            expect(spec.beats_chance(first, self.classes), "the first round must beat chance")
            expect(len(set(self.labels)) == self.classes, "each class must have an example")
        with precision(BALL_BITS):
            try:
                self._boost(request.hypotheses, reply)
            except Mismatch:
                self.option("guard")  # if that is still unknown, a guard may explain it
                raise
            predictions = self._votes(reply)
            if reply is None:
                rows = self._weights_in([voter.round for voter in self.voters])
                weights = tuple(tuple(map(twenty_digits, row)) for row in rows)
                return Fitted(tuple(voter.alpha for voter in self.voters), predictions, weights)
            if reply.weights is not None:
                self._compare_weights(reply.weights)
        return reply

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

    def _boost(self, hypotheses: Sequence[Labels], reply: Fitted | None) -> None:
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
            rule = (
                f"there is one α for each round that is kept, and round {self._round} is the last"
            )
            raise self._mismatch(rule, len(self.voters), len(self.voters) + len(self._unread))

    def _mismatch(self, rule: str, expected: object, observed: object) -> Mismatch:
        return Mismatch(rule, expected, observed, progress=len(self._history))

    def _doubt(self) -> Ball:
        """A bound on the relative error of a weight, or of a sum of them."""
        operations = len(self._history) * (len(self.labels) + 16 + self._travel)
        return 4 * ball(self.arithmetic.for_irrationals.error(operations))

    def _error_of(self, hypothesis: Labels) -> Error:
        """Code may work ε out as 1 minus the weight that is right, which rounds it absolutely."""
        exact = self.error(hypothesis).mid()
        absolute = self.arithmetic.for_irrationals.error(len(self.labels) + 8)
        slack = exact * self._doubt() + ball(absolute)
        guard = ball(GUARD * (self.convention["guard"] == "small"))
        return Error(exact, exact - slack - guard * (2 * exact > 1), exact + slack + guard)

    def _play(self, hypothesis: Labels) -> bool:
        """Whether there is another round. At a near-tie, the next α shows which way it went."""
        self._round = len(self._history)  # counted from 1
        error = self._error_of(hypothesis)
        guarded = self.convention["guard"] == "small" and error.exact <= ball(GUARD)
        may_be_zero = guarded or not error.least > 0
        may_be_chance = not self.beats_chance(error.most)
        if error.exact > 0 and self.beats_chance(error.least):
            self.near_ties += may_be_zero or may_be_chance
            if not (may_be_zero or may_be_chance):
                self._read_learning_rate(error.exact)
                return self._keep_by_formula(hypothesis, error)
            if self._unread and self._fits(self._unread[0], error):
                self._keep_by_formula(hypothesis, error)
                ended = may_be_zero and not self._unread
                return not (ended and self.option("zero-error") == "finite")
            self.excused += self._answered and may_be_zero
        if may_be_chance:
            return self._at_chance(hypothesis, error)
        return self._at_zero_error(hypothesis)

    def _at_chance(self, hypothesis: Labels, error: Error) -> bool:
        way = self.option("chance")
        if (
            way in ("zero", "negative", "flip")
            and self._answered
            and self.beats_chance(error.least)
        ):
            return bool(self._unread)  # just at chance, where α is 0, such code may leave it out
        match way:
            case "skip":
                return True
            case "restart":
                self.weights = self.equal_weights()
                return True
            case "zero":
                if self._take("at chance, α is 0", Fraction(0)) != 0:
                    raise self._wrong_alpha("at chance, α is 0", Fraction(0))
                return self._keep(hypothesis)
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
        usual = None if way == "infinite" else Fraction(1)
        rule = f"at zero error, α is {'infinite' if usual is None else 'above 0'}"
        alpha = self._take(rule, usual)
        if not (
            way != "finite" if alpha is None else way != "infinite" and self.suits_zero_error(alpha)
        ):
            raise self._wrong_alpha(rule, usual)
        self._keep(hypothesis)
        return way == "continue"

    def _take(self, rule: str, exact: Alpha) -> Alpha:
        """The α that is next in the reply. With no reply, it is the exact one."""
        if not self._answered:
            self._unread.append(exact)
        if not self._unread:
            raise self._wrong_alpha(f"the hypothesis is kept: {rule}", exact)
        self.checked += 1
        return self._unread[0]

    def _wrong_alpha(self, rule: str, exact: Alpha) -> Mismatch:
        observed = self._unread[0] if self._unread else "no α"
        values = ("infinity" if alpha is None else alpha for alpha in (exact, observed))
        return self._mismatch(f"in round {self._round} of the fit, {rule}", *values)

    def _keep_by_formula(self, hypothesis: Labels, error: Error) -> bool:
        expect(self._answered or error.exact < 1, "a hypothesis with ε = 1 has no finite α")
        exact = twenty_digits(self._alpha(error.exact.min(1 - Ball(2) ** -60)))
        rule = f"{FORMULA}, with ε = {shown(twenty_digits(error.exact), self.arithmetic)}"
        if not self._fits(alpha := self._take(rule, exact), error):
            raise self._wrong_alpha(rule, exact)
        self.rounded += self.arithmetic.digits > 0 and alpha != exact
        return self._keep(hypothesis)

    def _keep(self, hypothesis: Labels) -> bool:
        """Add the hypothesis to the vote with the next α, and update the weights by that."""
        alpha = self._unread.popleft()
        self.voters.append(Voter(len(self._history) - 1, alpha, hypothesis))
        if alpha is not None:
            exponent = alpha / self._scale()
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

    def _alpha(self, epsilon: Ball) -> Ball:
        rate = self.convention["learning-rate"]
        factor = self._scale() * Fraction(1 if rate == UNKNOWN else rate)
        return ball(factor) * self.odds(epsilon).log()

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
            rule = f"example {i} gets the class with the greatest sum of α"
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
            rule = "there are weights for each round that is kept, or for each that is tried"
            raise Mismatch(rule, len(kept), len(rows), progress=done)
        doubt, tiny = self._doubt(), ball(self.arithmetic.tiny)
        for t, exact, row in zip(rounds, self._weights_in(rounds), rows, strict=True):
            whole = sum(map(ball, row), Ball(0))
            if len(row) != len(exact) or not whole > 0:
                rule = f"in round {t + 1} of the fit, each example has a weight, and they sum to 1"
                raise Mismatch(rule, tuple(map(twenty_digits, exact)), row, progress=done + t)
            if not (abs(whole - 1) > doubt and self.option("weights") == "proportional"):
                whole = Ball(1)
            for i, (share, weight) in enumerate(zip(exact, row, strict=True)):
                rule = f"in round {t + 1} of the fit, weight {i} has grown by e^α at each miss"
                slack = (share * doubt + tiny) * whole
                self.enclosed(rule, share * whole, slack, weight, progress=done + t)
