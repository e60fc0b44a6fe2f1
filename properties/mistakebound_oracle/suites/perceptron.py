"""The perceptron.

A float candidate is judged one reply at a time, from the weights that it last reported. So its
errors never pile up in the tolerance, and its branch at a near-tie is followed by itself.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

from mistakebound import limits
from mistakebound.numbers.surds import Surds, inverse_root, sign_of
from mistakebound.spec.perceptron import corrected, dot, origin
from mistakebound_oracle.arithmetic import FLOAT64, Arithmetic
from mistakebound_oracle.messages import Label, Reply, Request
from mistakebound_oracle.report import shown
from mistakebound_oracle.suite import (
    Case,
    Convention,
    Mismatch,
    Model,
    Step,
    Suite,
    Transcript,
    expect,
)
from mistakebound_oracle.suites.experts import Predicted

Vector: TypeAlias = tuple[Fraction, ...]
Weights: TypeAlias = Sequence[Fraction | Surds]


class Reset(Request, frozen=True):
    features: int


class Predict(Request, frozen=True):
    answer = Predicted
    point: Vector


class Learnt(Reply, frozen=True):
    weights: Vector


class Learn(Request, frozen=True):
    answer = Learnt
    points: tuple[Vector, ...]
    labels: tuple[Label, ...]


def _terms(entry: Fraction | Surds) -> list[Fraction]:
    """Each is exact if it is rational, and otherwise good to 100 bits."""
    if not isinstance(entry, Surds):
        return [Fraction(entry)]
    return [Fraction(a * 2**100, math.isqrt(r << 200)) for r, a in entry.terms.items()]


def _value(w: Weights) -> Vector:
    return tuple(sum(_terms(entry), Fraction(0)) for entry in w)


class PerceptronModel(Model):
    def reset(self, request: Reset, reply: Reply | None) -> None:
        expect(1 <= request.features <= 10**6, "features must be from 1 to 1,000,000")
        self.features, self.bias = request.features, self.convention["intercept"] == "last"
        self.w: Weights = origin(self.features + self.bias)

    def _extended(self, point: Vector) -> Vector:
        expect(len(point) == self.features, f"a point must have {self.features} features")
        return point + (Fraction(1),) * self.bias

    def _signs(self, w: Weights, x: Vector, drift: Sequence[Fraction] = ()) -> list[int]:
        """The exact sign of ⟨w, x⟩, and then any that rounding, or a `drift` in w, could give."""
        signs = [sign_of(dot(w, x))]
        if self.arithmetic.digits:
            terms = [a * b for a, b in zip(_value(w), x, strict=True)]
            slack = dot(drift, [abs(entry) for entry in x])
            if not self.arithmetic.sums_exactly(terms):
                slack += self.arithmetic.error(len(x) + 1) * sum(abs(term) for term in terms)
            signs += [
                s for s in (-1, 0, 1) if s != signs[0] and abs(sum(terms, Fraction(0))) < slack
            ]
        return signs

    def predict(self, request: Predict, reply: Predicted | None) -> Predicted:
        x, tie = self._extended(request.point), int(self.convention["tie"])
        exact, *others = (sign or tie for sign in self._signs(self.w, x))
        rule = f"predict the sign of ⟨w, x⟩, which is {shown(dot(_value(self.w), x))}"
        self.choice(rule, exact, others, (reply.prediction or 0) if reply else exact)
        return Predicted(exact)  # type: ignore[arg-type]

    def _updated(self, w: Weights, x: Vector, label: int) -> Weights:
        factor = label * Fraction(self.convention["step"])
        normalised = self.convention["rule"] == "normalised" and any(x)
        return corrected(w, x, factor * inverse_root(dot(x, x)) if normalised else factor)

    def _outcomes(self, request: Learn) -> list[tuple[Weights, Vector]]:
        """Each w that the batch can lead to, the exact one first, with a bound on its rounding."""
        expect(len(request.points) == len(request.labels), "give one label for each point")
        error = (self.arithmetic if self.arithmetic.digits else FLOAT64).error(self.features + 8)
        lazy, tie = self.convention["zero-margin"] == "if-wrong", int(self.convention["tie"])
        branches = [(self.w, (Fraction(0),) * len(self.w))]
        for x, label in zip(map(self._extended, request.points), request.labels, strict=True):
            before, branches = branches, []
            for w, drift in before:
                signs = self._signs(w, x, drift)
                for wrong in dict.fromkeys((sign or lazy * tie) != label for sign in signs):
                    new = self._updated(w, x, label) if wrong else w
                    moved = zip(drift, _value(w), _value(new), strict=True)
                    grown = (d + error * (abs(b) + abs(b - a)) * wrong for d, a, b in moved)
                    branches.append((new, tuple(grown)))
            expect(
                len(branches) <= limits.NEAR_TIE_BRANCHES.most,
                "this batch has too many near-ties; split it",
            )
        return branches

    def learn(self, request: Learn, reply: Learnt | None) -> Learnt:
        outcomes, previous = self._outcomes(request), _value(self.w)
        self.w, exact = outcomes[0][0], _value(outcomes[0][0])
        self.checked += 1
        self.near_ties += len(outcomes) > 1
        observed = reply.weights if reply else exact
        for position, (w, slack) in enumerate(outcomes):
            if not self.arithmetic.digits:  # an irrational weight can only be reported rounded
                size = max(sum(map(abs, _terms(entry))) for entry in w)
                slack = (Fraction(2 * size, 10**15) * isinstance(w[0], Surds),) * len(exact)
            gaps = [abs(a - b) for a, b in zip(_value(w), observed, strict=False)]
            if len(observed) == len(exact) and all(map(Fraction.__le__, gaps, slack)):
                self.excused += position > 0
                if self.arithmetic.digits and reply:
                    self.w, self.rounded = observed, self.rounded + any(gaps)
                return Learnt(exact)
        fault = "stale-batch" if len(request.labels) > 1 else None
        if len(request.labels) == 1 and not any(previous):
            fault = (
                "label-dropped"
                if request.labels[0] < 0
                else None
                if any(observed)
                else "strict-margin"
            )
        raise Mismatch("add y·x, scaled by the rule, whenever y⟨w, x⟩ ≤ 0", exact, observed, fault)


def guess(first: Transcript) -> Mapping[str, str]:
    """Any positive step is a convention. Read one off the first update, to six digits."""
    for request, reply in first:
        if isinstance(request, Learn) and len(request.points) == 1:
            for weight, entry in zip(reply.weights, request.points[0], strict=False):
                if weight and entry and Fraction(1, 10**9) < abs(weight / entry) < 10**9:
                    return {"step": str(Fraction(f"{float(abs(weight / entry)):.6g}"))}
    return {}


def cases(
    arithmetic: Arithmetic, declared: Convention, chance: Random, count: int
) -> Iterator[Case]:
    def vector(entries: Sequence[Any]) -> Vector:
        return tuple(arithmetic.held(Fraction(entry)) for entry in entries)

    def learn(*examples: tuple[Sequence[Any], Any]) -> Step:
        return (Learn(tuple(vector(x) for x, _ in examples), tuple(y for _, y in examples)),)

    def predict(point: Sequence[Any]) -> Step:
        return (Predict(vector(point)),)

    line, plane = (Reset(1),), (Reset(2),)
    yield Case("first-positive", [line, learn(([1], 1)), predict([1])], ("strict-margin",))
    yield Case("first-negative", [line, learn(([1], -1)), predict([1])], ("label-dropped",))
    yield Case("twice-in-a-batch", [line, learn(([1], 1), ([1], 1))], ("stale-batch",))
    yield Case("tie", [plane, predict([1, 1]), learn(([3, 4], 1)), predict([-4, 3])])
    right_angle = [plane, learn(([1, 0], 1)), learn(([0, 1], -1)), predict([0, 1])]
    yield Case("right-angle", right_angle, ("strict-margin",))
    yield Case("decimal-zero", [plane, learn((["-0.3", "0.2"], 1)), learn((["0.6", "0.9"], -1))])
    for number in range(count):
        features, scale = chance.randint(1, 4), Fraction(chance.choice(["1", "1", "10", "1/1000"]))
        points: list[list[Any]] = []
        for _ in range(6):
            point = [chance.randint(-4, 4) for _ in range(features)]
            if points and features > 1 and chance.random() < 0.4:
                point = [-points[-1][1], points[-1][0]] + [0] * (features - 2)
            points.append(point if any(point) else [1] * features)
        examples = [([Fraction(e) / scale for e in p], chance.choice((-1, 1))) for p in points]
        steps: list[Step] = [(Reset(features),)]
        for _ in range(10 if number % 30 else 200):
            batch = chance.choices(examples, k=chance.choice([1, 1, 1, 3]))
            steps += [predict(batch[0][0]), learn(*batch)]
        yield Case(f"random-{number}", steps)


SUITE = Suite(
    "perceptron",
    Reset | Predict | Learn,
    PerceptronModel,
    cases,
    {
        "rule": ("normalised", "plain"),
        "intercept": ("none", "last"),
        "step": ("1", "2"),
        "tie": ("0", "-1", "1"),
        "zero-margin": ("always", "if-wrong"),
    },
    guess=guess,
    numeric=("step",),
)
