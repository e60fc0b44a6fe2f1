"""Real runs of the public learners, as meanings for the symbols in the theorems' hypotheses."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import Any

import mistakebound as mb
from mistakebound.learners.named import PotentialName, named_potential, over_labellings
from mistakebound.numbers import reals
from mistakebound.numbers.reals import Ball, Real, ball
from mistakebound.spec import fol, notation, potentials
from mistakebound_proofs.kernel.instances import Instance

NOTATION: dict[str, Any] = {
    "exp": reals.exp,
    "ln": reals.log,
    "power": lambda x, y: reals.power(x, y) if isinstance(y, int) else reals.exp(y * reals.log(x)),
    "B": lambda t, j: notation.B(t, j) if isinstance(t, int) else notation.real_B(t, j),
    "Ldim": notation.Ldim,
    "restricted": notation.restricted,
    "entry": lambda vector, j: vector[j],
}

# Under each potential, both runs have a mistake, an abstention and a correct prediction.
ADVICE = [((1, -1, 1), -1), ((1, -1, 1), 1), ((-1, 1, 1), 1), ((-1, 1, 1), 1), ((1, 1, -1), -1)]
POINTS = [(1, -1), (1, 1), (2, 1), (2, 1), (0, -1)]


def algorithm_1(*names: PotentialName) -> Callable[[], list[Instance]]:
    return lambda: list(map(_algorithm_1, names))


@cache
def _algorithm_1(name: PotentialName) -> Instance:
    """A sequence s is a tuple of labelled examples. One of them breaks the assumption."""
    k, l = 2, 1
    rounds: list[tuple[Any, int]]
    if over_labellings(name):
        N, d, rounds, root = 1, 1, POINTS, mb.t2_star(dimension=1, budget=k, lies=l)
        hypotheses: Any = mb.Singletons(d)
        literal: Any = potentials.ldim_binomial(hypotheses, l)
    else:
        N, d, rounds, root = 3, 0, ADVICE, mb.t1_star(size=3, budget=k, lies=l)
        hypotheses, literal = mb.Experts(N), potentials.binomial(N, l)
    potential = named_potential(name, hypotheses, k, l)
    learner, said = mb.Algorithm1(potential, budget=k), list[int]()
    states, kept = [learner.state], [tuple[Any, ...]()]
    for example in rounds:
        said += learner.run([example])
        states.append(learner.state)
        kept.append((*kept[-1], example) if states[-1].c > states[-2].c else kept[-1])

    @cache
    def items(s: Any) -> list[tuple[Any, int]]:
        summary = potentials.summary_of(literal, s)
        return summary if d else [(hypotheses, errors) for errors in summary]

    def best(s: Any) -> int:
        return min((H is None, errors, j) for j, (H, errors) in enumerate(items(s)))[2]

    def assumed(s: Any) -> bool:
        try:
            mb.Algorithm1(potential, budget=k).run(s)
        except mb.AssumptionViolated:
            return False
        return True

    meanings = NOTATION | {
        "N": N,
        "d": d,
        "k": k,
        "l": l,
        "T0": learner.horizon,
        "T*": root,
        "H": hypotheses,
        **{rate: getattr(potential, rate) for rate in potential.rates},
        "empty": (),
        "extend": lambda s, x, y: (*s, (x, y)),
        "value": cache(lambda s, n: potentials.phi(potential, s, len(s) + n)),
        "assumed": cache(assumed),
        "items": lambda s: len(items(s)),
        "part": lambda s, j: items(s)[j][0],
        "errors": lambda s, j: items(s)[j][1],
        "best": best,
        "users_term": potential.term,
        "says_plus": lambda x, h: x[h] > 0,
        "x": lambda t: rounds[t][0],
        "y": lambda t: rounds[t][1],
        "said": said.__getitem__,
        "S": kept.__getitem__,
        "c": lambda t: states[t].c,
        "m": lambda t: states[t].m,
    }
    x = rounds[0][0]
    ranges: dict[str, Any] = {
        "s": [(), tuple(rounds[:2]), ((x, 1), (x, -1)) * 2],
        "x": [x, rounds[1][0]],
        "n": [0, 3],
        "j": range(4),
        "e": range(3),
        "t": range(len(rounds)),
        "candidate": range(learner.horizon + 2),
        "point": [1, root + Fraction(1, 100), 2 * root],
    }
    return Instance(meanings, ranges)


def _between(low: Fraction, high: Fraction) -> Real:
    return Real(lambda: ball(low).union(ball(high)))


@cache
def focused() -> list[Instance]:
    """The plain perceptron on two axes. A history h is a tuple of the examples drawn."""
    n, delta = 2, Fraction(9, 10)
    learner = mb.Perceptron([(1, 0), (0, 1)], [1, 1], rule="plain")
    C = mb.find_separator(learner).mistake_bound
    T = mb.theorem_rounds(size=n, mistake_bound=C, delta=delta)
    voters = mb.theorem_voters(size=n, delta=delta)
    losing = notation.first(lambda wrong: fol.outvoted(wrong, voters))
    drawn = mb.run_fol(learner, rounds=6, voters=1, trace=True).indices or []

    @cache
    def learnt(h: tuple[int, ...]) -> tuple[Any, tuple[int, ...]]:
        """The model, and the mistakes that led to it."""
        if not h:
            return learner.start(), ()
        (model, mistakes), wrong = learnt(h[:-1]), loss(h[:-1], h[-1])
        return learner.update(model, h[-1], wrong), mistakes + h[-1:] * wrong

    def loss(h: tuple[int, ...], i: int) -> int:
        return learner.loss(learnt(h)[0], i)

    @cache
    def q(h: tuple[int, ...], i: int) -> Real:
        sampler = mb.Sampler(n)
        for index in learnt(h)[1]:
            sampler.mistake(index)
        return _between(*sampler.q(i))

    def estimates(h: tuple[int, ...], i: int) -> Any:
        before = [h[:t] for t in range(len(h)) if h[t] == i]
        return sum(fol.estimate(loss(g, i), fol.probability(q(g, i), n)) for g in before)

    def losses(h: tuple[int, ...], i: int) -> int:
        return sum(loss(h[:t], i) for t in range(len(h)))

    @cache
    def tail(k: int, rate: Fraction, count: int) -> Any:
        return sum(math.comb(k, j) * rate**j * (1 - rate) ** (k - j) for j in range(count, k + 1))

    @cache
    def onward(mistakes: tuple[int, ...], wrong: int, i: int, left: int) -> Any:
        """The risk depends on a history only through its mistakes and L_i."""
        if not left or len(mistakes) == C:
            return ball(tail(voters, Fraction(wrong, T), losing))
        return sum(
            fol.probability(q(mistakes, j).ball(), n)
            * onward(learnt((*mistakes, j))[1], wrong + loss(mistakes, i), i, left - 1)
            for j in range(n)
        )

    def risk(h: tuple[int, ...], i: int, left: int) -> Real:
        with reals.precision(192):
            found: Ball = onward(learnt(h)[1], losses(h, i), i, left)
        return Real(lambda: found)

    meanings = NOTATION | {
        "n": n,
        "mistake_bound": C,
        "T": T,
        "voters": voters,
        "delta": delta,
        "losing": losing,
        "start": (),
        "loss": loss,
        "q": q,
        "Z": estimates,
        "L": losses,
        "tail": tail,
        "after": lambda h, j: (*h, j),
        "M": lambda h: len(learnt(h)[1]),
        "drawn": drawn.__getitem__,
        "history": lambda t: tuple(drawn[:t]),
        "risk": risk,
        "chance": partial(risk, (), left=T),
        "chance_of_any": lambda _: mb.failure_probability(learner, rounds=T, voters=voters).upper,
    }
    histories = [(), (0,), (1, 1), (0, 0, 1)]
    return [
        Instance(
            meanings, {"h": histories, "i": [0, 1], "j": [0, 1], "t": range(6), "left": [0, 5]}
        )
    ]


def perceptrons() -> list[Instance]:
    """Both rules. A vector is a tuple of its entries."""
    points, labels = [(3, 4), (4, -3), (1, 2), (-2, -1), (3, 4)], [1, 1, 1, -1, 1]
    instances = []
    for learner, R2 in (
        (mb.Perceptron(points, labels), 1),
        (mb.Perceptron(points, labels, rule="plain"), 25),
    ):
        models = [learner.start()]
        for i in range(learner.size):
            models.append(learner.update(models[-1], i, learner.loss(models[-1], i)))
        meanings = NOTATION | {
            "D": 2,
            "u": (3, 0),
            "R2": R2,
            "normalised": learner.rule == "normalised",
            "w": list(map(learner.weights, models)).__getitem__,
            "point": points.__getitem__,
            "label": labels.__getitem__,
        }
        instances.append(Instance(meanings, {"t": range(learner.size), "j": range(2)}))
    return instances
