"""The sampler, FOL and the perceptron, against `spec.fol` and `spec.perceptron`."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

import mistakebound as mb
from mistakebound.fast.weights import HEADROOM
from mistakebound.language.formulas import evaluated
from mistakebound.numbers.reals import exp, sqrt, total
from mistakebound.numbers.surds import Surds, sign_of
from mistakebound.spec import bounds, fol, perceptron
from mistakebound_properties.fol_cases import Data
from mistakebound_properties.literal_sampler import LiteralSampler
from mistakebound_properties.refinement.harness import (
    Reached,
    around,
    expect,
    raises,
    refines,
    same,
)


def _check_q(
    what: str, found: tuple[Fraction, Fraction], expected: tuple[Fraction, Fraction]
) -> None:
    overlap = found[0] <= expected[1] and expected[0] <= found[1]
    expect(overlap and found[1] - found[0] < Fraction(1, 2**70), f"{what} is closely enclosed")


@refines(
    "Sampler",
    n=(1, 300),
    mistakes=(0, 130),
    corners=[
        *((n, 40) for n in around(1_024)),
        (2, 1_500),
        (10_000, 5_000),
        (2**16 + 1, 9),
        (9_999, 1_100),
    ],
    reaches={
        "examples": 10**4,
        "mistakes": 5_000,
        "10⁴ weights rescaled": 1,
        "bits from a boundary": 250,
    },
    cases=20,
)
def sampler(n: int, mistakes: int, seed: int) -> Reached:
    """Most mistakes fall on one example. The draws are a hair to either side of a boundary."""
    chance, public, literal = Random(seed), mb.Sampler(n), LiteralSampler(n)
    for j in (0, 1, n // 3, n - 1):
        same("a draw on a boundary at the start", public.draw(Fraction(j % n, n)), j % n)
    favourite, others = chance.randrange(n), [0, n - 1, *chance.choices(range(n), k=6)]
    for index in (
        favourite if chance.randrange(8) else chance.choice(others) for _ in range(mistakes)
    ):
        public.mistake(index)
        literal.mistake(index)
    finest = 0
    for bits in (20, 60, 90, 110, 250) if n * mistakes < 10**6 else (20, 60, 80, 110):
        for i in (favourite, *others[:3]):
            _check_q(f"q_{i}", public.q(i), literal.q(i))
            low, high = literal.boundary(i + bits // 10 % 2, bits + 2)
            for u in (low - Fraction(1, 2**bits), high + Fraction(1, 2**bits)):
                if 0 <= u < 1:
                    same(f"a draw 2^−{bits} from a boundary", public.draw(u), literal.draw(u))
                    finest = bits
    for u in (Fraction(0), 1 - Fraction(1, 2**200), Fraction(1, 2 * n), 1 - Fraction(1, 2 * n)):
        same(f"the draw at {u}", public.draw(u), literal.draw(u) if n > 1 else 0)
    lightest = min(literal.q(i)[1] for i in range(min(n, 10)))
    rescaled = n >= 10**4 and literal.q(favourite)[0] > lightest * exp(HEADROOM)
    return {
        "examples": n,
        "mistakes": mistakes,
        "bits from a boundary": finest,
        "10⁴ weights rescaled": rescaled,
    }


class Erratic(NamedTuple):
    """An online learner whose model, its rounds and mistakes, decides where it is wrong."""

    size: int
    one_in: int
    inverted: bool = False  # right on one example in so many, and not wrong on it

    def start(self) -> tuple[int, int]:
        return 0, 0

    def loss(self, model: tuple[int, int], index: int) -> int:
        mixed = model[1] * model[1] // 3 + model[0] // 7 + index * (model[1] % 5 + 1)
        return int((mixed % self.one_in == 0) != self.inverted)

    def update(self, model: tuple[int, int], index: int, loss: int) -> tuple[int, int]:
        return model[0] + 1, model[1] + loss


def _words(stream: str, seed: int) -> Iterator[int]:
    """As `docs/library.md` defines the generator."""
    for block in count():
        data = hashlib.shake_256(f"mistakebound/{stream}/{seed}/{block}".encode()).digest(4096)
        yield from (int.from_bytes(data[start : start + 8]) for start in range(0, 4096, 8))


@refines(
    "run_fol",
    n=(1, 40),
    rounds=(1, 130),
    voters=(1, 40),
    corners=[
        (3, 5_000, 600),
        (2, 2_600, 2),
        (2, 9, 2),
        (17, 1_100, 64),
        (300, 513, 257),
        (10_001, 300, 4),
        (2, 66_000, 9),
        *[(5, 3, voters) for voters in (200, 200, 900, 900, 10_000)],
    ],
    reaches={
        "examples": 10**4,
        "rounds": 2**16,
        "voters": 513,
        "mistakes": 1_000,
        "a tied vote": 1,
    },
)
def fol_runs(n: int, rounds: int, voters: int, seed: int) -> Reached:
    """A short run is the specification's own. A long one takes its step on `LiteralSampler`."""
    learner = Erratic(n, 3, inverted=seed % 2 == 1) if voters > 99 else Erratic(n, 2)
    focused = (seed % 5 != 4 or rounds > 999) and rounds < 20_000
    seed <<= 47 * (seed % 2)
    tape = list(islice(mb.seeded_tape(seed), rounds))
    same(
        "the tape",
        [u * 2**64 for u in tape[-600:]],
        list(islice(_words("tape", seed), rounds))[-600:],
    )
    how: Any = {"tape": tape} if seed % 3 == 0 and rounds < 9_999 else {"rounds": rounds}
    how |= {} if focused else {"sampling": "uniform"}
    run = mb.run_fol(learner, voters=voters, seed=seed, trace=True, **how)
    own = n * rounds <= 100
    q: Any = fol.uniform(n) if own else LiteralSampler(n)
    draw, reweigh = (
        (fol.draw, fol.reweigh) if own else (LiteralSampler.draw, LiteralSampler.reweigh)
    )
    models, played = [learner.start()], []
    for u in tape:
        index, loss, following, model = fol.step(
            learner, q, models[-1], u, draw, reweigh if focused else lambda q, *_: q
        )
        q = following
        models.append(model)
        played.append((index, loss))
    differing = (
        t
        for t, found in enumerate(zip(run.indices or (), run.losses or (), strict=True))
        if found != played[t]
    )
    same("the first round with another example or loss", next(differing, None), None)
    same("the rounds and the last model", [run.rounds, run.model], [rounds, models[-1]])
    draws, mistakes = [0] * n, [0] * n
    for index, loss in played:
        draws[index], mistakes[index] = draws[index] + 1, mistakes[index] + loss
    same("the counts", [run.draws, run.mistakes_on, run.mistakes], [draws, mistakes, sum(mistakes)])
    for i in {0, played[-1][0]}:
        _check_q(f"the last q_{i}", run.q[i], (q[i] + 0 * sqrt(2)).enclosure(40) if own else q.q(i))
    chosen = [word % rounds for word in islice(_words("voters", seed), voters)]
    kept = [models[t] for t in chosen]
    wrong = [i for i in range(n) if fol.majority_errs(learner, kept, i)]
    same("the voters' rounds and models", [run.voter_rounds, run.voters], [chosen, kept])
    same("where the majority errs", [run.wrong, run.max_loss], [wrong, int(bool(wrong))])
    votes = [1 - 2 * learner.loss(model, 0) for model in kept]
    same("majority", mb.majority(votes), (sum(votes) > 0) - (sum(votes) < 0))
    same("whether the majority is right", mb.majority(votes) == 1, 0 not in wrong)
    return {
        "examples": n,
        "rounds": rounds,
        "voters": voters,
        "mistakes": sum(mistakes) * focused,
        "a tied vote": sum(votes) == 0,
    }


def _points(chance: Random, size: int, features: int, bits: int) -> list[tuple[Any, ...]]:
    """Some are at right angles to the one before, or all but, and some have one entry alone."""
    points: list[list[int]] = []
    for _ in range(size):
        point, kind = (
            [chance.randint(-(2**bits), 2**bits) for _ in range(features)],
            chance.randrange(4),
        )
        if kind == 0 and points and features > 1:
            point = [0] * (features - 2) + [-points[-1][-1], points[-1][-2] + chance.randint(0, 1)]
        elif kind == 1:
            place = chance.choice([features - 1, chance.randrange(features)])
            point = [entry * (j == place) for j, entry in enumerate(point)]
        elif kind == 2:  # as long as these bits allow, so that sums of products overflow
            point = [2**bits - 1 - chance.randrange(2)] * features
        points.append(point if any(point) else [1] * features)
    scale = chance.choice([1, 1, 10, 3 << bits])
    return [
        tuple(Fraction(entry, scale) if scale > 1 else entry for entry in point) for point in points
    ]


@refines(
    "Perceptron",
    features=(1, 17),
    n=(1, 9),
    rounds=(1, 24),
    bits=(1, 70),
    corners=[
        *((f, 4, 8, 3) for f in (33, 33, 65, 65, 300, 300)),
        *((300, 6, 12, bits) for bits in (13, 29, 30) for _ in range(2)),
        *[(2, 4, 5_000, 2)] * 2,
        *[(3, 10_000, 30, 5)] * 2,
        *[(2, 3, 9, 1_100)] * 2,
        *((5, 9, 18, bits) for bits in (7, 15, 26, 31, 32, 53, 62, 63) for _ in range(4)),
    ],
    reaches={
        "features": 300,
        "examples": 10**4,
        "rounds": 5_000,
        "mistakes": 1_000,
        "a later margin of 0": 2,
    },
    cases=40,
)
def perceptrons(features: int, n: int, rounds: int, bits: int, seed: int) -> Reached:
    """The seed's parity chooses the rule, so each corner comes more than once."""
    chance, normalised, bias = Random(seed), seed % 2 == 0, seed % 5 == 3
    points, labels = _points(chance, n, features, bits), chance.choices((-1, 1), k=n)
    if rounds > 999:  # no hyperplane is right on both, so the mistakes never end
        points[1], labels[1] = tuple(2 * entry for entry in points[0]), -labels[0]
    how: Any = ({} if normalised else {"rule": "plain"}) | ({"bias": True} if bias else {})
    learner = mb.Perceptron(points, labels, **how)
    model, w, tied = learner.start(), perceptron.origin(features + bias), False
    for t in range(rounds):
        i = (t + n - 9) % n
        x = (*points[i], *[1] * bias)
        following = perceptron.step(w, x, labels[i], normalised)
        same(f"the loss in round {t + 1}", loss := learner.loss(model, i), int(following is not w))
        if t < 30:
            same(
                "the prediction",
                said := learner.predict(model, points[i]),
                sign_of(perceptron.dot(w, x)),
            )
            tied |= t > 0 and said == 0
            near = [Fraction(entry, -(3 << 2 * bits)) for entry in points[i]]
            expected = sign_of(perceptron.dot(w, (*near, *[1] * bias)))
            same("the prediction near the origin", learner.predict(model, near), expected)
        model, w = learner.update(model, i, loss), following
    w = [total(a / sqrt(r) for r, a in e.terms.items()) if isinstance(e, Surds) else e for e in w]
    same("w", learner.weights(model), w)
    sizes = {"features": features, "examples": n, "rounds": rounds, "mistakes": model.updates}
    return sizes | {"a later margin of 0": tied}


@refines(
    "Perceptron, where its updates cancel",
    times=(1, 9),
    side=(2, 5),
    corners=[(300, 2), (1, 40)],
    reaches={"updates": 2_000},
    cases=8,
)
def cancelling_updates(times: int, side: int, seed: int) -> Reached:
    """Unit vectors from a right triangle leave w₀ exactly 0, though a rounded w drifts."""
    a, b, c = side * side - 1, 2 * side, side * side + 1
    learner = mb.Perceptron([(a, b), (1, 0)], [1, -1])
    model = learner.start()
    for index in [0] * (c * times) + [1] * (a * times):
        model = learner.update(model, index, 1)
    asked = [(1, 0), (2**60, 1), (2**60, -1)]
    same("the predictions", [learner.predict(model, x) for x in asked], [0, 1, -1])
    same("the loss at margin 0", learner.loss(model, 1), 1)
    return {"updates": model.updates}


@refines(
    "mistake_bound and find_separator",
    features=(1, 6),
    n=(1, 20),
    bits=(1, 40),
    corners=[(33, 40, 4), (70, 9, 4), (3, 1_100, 9), (3, 1_100, 9), (300, 3, 70)],
    reaches={"features": 300, "examples": 1_000},
    cases=20,
)
def separators(features: int, n: int, bits: int, seed: int) -> Reached:
    """The separator that is found must be right on every example, and no nudge may improve it."""
    chance, rule = Random(seed), ("normalised", "plain")[seed % 2]
    planted, *points = _points(chance, n + 1, features, bits)
    points = [x if perceptron.dot(planted, x) else planted for x in points]
    labels: Any = tuple(1 if perceptron.dot(planted, x) > 0 else -1 for x in points)

    def bound(direction: Sequence[Any]) -> Any:
        if any(y * perceptron.dot(direction, x) <= 0 for x, y in zip(points, labels, strict=True)):
            return math.inf
        data = Data(tuple(points), labels, tuple(map(Fraction, direction)), rule)  # type: ignore[arg-type]
        return evaluated(bounds.PERCEPTRON, data.lengths())

    learner = mb.Perceptron(points, labels, rule=rule)  # type: ignore[arg-type]
    same("mistake_bound", mb.mistake_bound(learner, planted), math.floor(bound(planted)))
    # The last two alone set C, though one is not the longest in the 1-norm, nor one the shortest.
    crowd = [*[(3, 3), (2, 0)] * (5 * n), (5, 0), (1, 4)]
    crowded = mb.Perceptron(crowd, [1] * len(crowd), rule="plain")
    same("mistake_bound in a crowd", mb.mistake_bound(crowded, (1, 0)), 25)
    if features <= 256:
        direction, C = mb.find_separator(learner)
        same("the separator's C", C, math.floor(best := bound(direction)))
        nudges = (
            [64 * a + max(map(abs, direction)) * chance.randint(-1, 1) for a in direction]
            for _ in range(4)
        )
        slack = 1 if rule == "plain" else 1 + Fraction(1, 10**4)
        expect(
            all(best <= slack * bound(other) for other in (planted, *nudges)),
            "its margin is the widest",
        )
        both = mb.Perceptron([*points, points[-1]], [*labels, -labels[-1]], rule=rule)  # type: ignore[arg-type]
        expect(
            raises(mb.NotSeparable, mb.find_separator, both),
            "a point with both labels is inseparable",
        )
    return {"features": features, "examples": n}
