"""The zero-max-loss theorem with explicit constants, and the steps of its proof."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Annotated

from hypothesis import strategies as st
from msgspec import Meta

import mistakebound as mb
from mistakebound.analysis.literal_sampler import after_mistake, loss_estimate, sampling_probability
from mistakebound.learners.fol import Sampling
from mistakebound.numbers.reals import Ball, Real, log
from mistakebound_properties.cases import Case
from mistakebound_properties.claim import Claim, Judgement, Sample, Sweep, require
from mistakebound_properties.fol_cases import Data, Index, Scripted, Size, stubborn
from mistakebound_properties.strategies.fol import hostile_learners


class Instance(Case, frozen=True):
    learner: Scripted | Data
    delta: Fraction = Fraction(1, 10)


def zero_max_loss(sampling: Sampling) -> Callable[[Instance], Judgement]:
    def judge(case: Instance) -> Judgement:
        learner, C = case.learner.build(), case.learner.mistake_bound
        T = mb.theorem_rounds(size=learner.size, mistake_bound=C, delta=case.delta)
        k = mb.theorem_voters(size=learner.size, delta=case.delta)
        lower, upper, _ = mb.failure_probability(
            learner, rounds=T, voters=k, sampling=sampling, method="union"
        )
        if lower <= case.delta < upper:
            raise mb.Undecided("the enclosure of the failure probability contains δ")
        side = (
            {"failure at most": -(-upper * 1000 // 1)}
            if upper <= case.delta
            else {"failure at least": lower * 1000 // 1}
        )
        facts = {name: Fraction(thousandths, 1000) for name, thousandths in side.items()}
        return Judgement(
            upper <= case.delta,
            {"C": C, "T": T, "k": k, "delta": case.delta, **facts},
            reached={"C ≥ n": learner.size <= C},
        )

    return judge


def _stubborn(size: int, catches: int) -> Iterator[Instance]:
    for n, C in product((1, 2, 5, 20, 50), (1, 10, 100, 200)):
        if n <= size and catches >= C:
            yield Instance(stubborn(n, C))


def _perceptrons(reach: int) -> Iterator[Instance]:
    """Two points with the label +1: the first on an axis, the second anywhere off its line."""
    for a, b in product(range(-reach, reach + 1), range(1, reach + 1)):
        points = tuple(tuple(map(Fraction, p)) for p in ((1, 0), (a, b)))
        for rule in ("normalised", "plain"):
            yield Instance(Data(points, (1, 1), (Fraction(1), Fraction(reach + 1)), rule))


STUBBORN = Sweep(
    "certified failure probability of a learner that is wrong on one example until caught C times, "
    "n in 1, 2, 5, 20, 50 up to {0}, C in 1, 10, 100, 200 up to {1}, δ = 1/10",
    _stubborn,
    [(20, 100), (20, 100), (50, 200)],
)


class Mistakes(Case, frozen=True):
    """Blocks of (index, times). Any sequence of mistakes has a positive chance, so is a run."""

    size: Size
    blocks: Annotated[tuple[tuple[Index, Size], ...], Meta(max_length=8)]


def regret(case: Mistakes) -> Judgement:
    n, indices = case.size, [i for i, times in case.blocks for _ in range(times)]
    require(all(i < n for i in indices), "indices below n")
    require(n * len(indices) <= 100_000, "n times the mistakes at most 100,000 here")

    def largest_estimate() -> Ball:
        q, Z = [Ball(1) / n] * n, [Ball(0)] * n
        for i in indices:
            Z[i] += loss_estimate(1, sampling_probability(q[i], n))
            q = after_mistake(q, i)
        largest = Ball(0)
        for entry in Z:
            largest = largest.max(entry)
        return largest

    Z, bound = Real(largest_estimate), 2 * len(indices) + 2 * n * log(n)
    return Judgement(
        bound >= Z,
        {"largest Z": Z, "bound": bound},
        reached={"within 20% of the bound": bool(indices) and 4 * bound < 5 * Z},
    )


@st.composite
def mistake_runs(draw: st.DrawFn) -> Mistakes:
    n = draw(st.sampled_from([1, 2, 3, 8, 12]))
    blocks = st.tuples(st.integers(0, n - 1), st.sampled_from([1, 2, 10, 100]))
    return Mistakes(n, tuple(draw(st.lists(blocks, max_size=4))))


def _short_runs(size: int, length: int) -> Iterator[Mistakes]:
    for n, M in product(range(1, size + 1), range(length + 1)):
        for indices in product(range(n), repeat=M):
            yield Mistakes(n, tuple((i, 1) for i in indices))


class OneRound(Case, frozen=True):
    """Each example's weight, before normalising, and whether the model is wrong on it."""

    examples: Annotated[tuple[tuple[Fraction, bool], ...], Meta(min_length=1, max_length=1_000)]

    def distributions(self) -> Iterator[tuple[Fraction, Fraction, int]]:
        """q_i, p_i and the loss."""
        require(all(weight > 0 for weight, _ in self.examples), "positive weights")
        whole = sum(weight for weight, _ in self.examples)
        for weight, wrong in self.examples:
            yield (
                weight / whole,
                sampling_probability(weight / whole, len(self.examples)),
                int(wrong),
            )

    def reached(self) -> dict[str, bool]:
        return {
            "a loss where q < 10⁻⁶": any(q * 10**6 < 1 and x for q, _, x in self.distributions())
        }


def unbiased(case: OneRound) -> Judgement:
    rows = list(case.distributions())
    bias = max(abs(p * loss_estimate(loss, p) - loss) for _, p, loss in rows)
    mass = sum(p for _, p, _ in rows)
    return Judgement(bias == 0 and mass == 1, {"bias": bias, "mass": mass}, reached=case.reached())


def variance(case: OneRound) -> Judgement:
    n = len(case.examples)
    rows = [(q * loss_estimate(loss, p) ** 2, p, loss) for q, p, loss in case.distributions()]
    mean = sum(p * square for square, p, _ in rows)
    holds = mean <= 2 * n and all(square <= 4 * n * loss for square, _, loss in rows)
    facts = {"largest": max(square for square, _, _ in rows), "mean": mean, "n": n}
    return Judgement(holds, facts, reached=case.reached())


_WEIGHTS = st.builds(lambda a, e: a * Fraction(2) ** e, st.integers(1, 9), st.integers(-80, 80))
_ROUNDS = st.lists(st.tuples(_WEIGHTS, st.booleans()), min_size=1, max_size=12).map(tuple)
ONE_ROUND = [
    Sample("rational distributions", _ROUNDS.map(OneRound), ["a loss where q < 10⁻⁶"], 100)
]

SOURCE = "the slides' proof sketch"
CLAIMS = [
    Claim(
        "fol.unbiased",
        "p is a distribution, and z_t is an unbiased estimate of the vector of losses.",
        SOURCE,
        unbiased,
        ONE_ROUND,
    ),
    Claim(
        "fol.variance",
        "Σ_j q_j·z_j² is at most 4n·loss on every round, and at most 2n in expectation.",
        SOURCE,
        variance,
        ONE_ROUND,
    ),
    Claim(
        "fol.regret",
        "On every run with M mistakes, the sum Z_i of an example's estimates is ≤ 2M + 2n·ln n.",
        SOURCE,
        regret,
        [
            Sweep("every run with n ≤ {0} and M ≤ {1}", _short_runs, [(3, 3), (3, 5), (4, 8)]),
            Sample("runs of up to 400 mistakes", mistake_runs(), ["within 20% of the bound"], 80),
        ],
    ),
    Claim(
        "fol.zero-max-loss.uniform",
        "The zero-max-loss theorem holds, at the same T and k, with uniform sampling for FOL's.",
        "a control, which the slides do not claim",
        zero_max_loss("uniform"),
        [STUBBORN],
        witness=Instance(stubborn(20, 100)),
        repair="fol.zero-max-loss",
    ),
    Claim(
        "fol.zero-max-loss",
        "If T ≥ (8e/(e−1))·(C + n·ln(2n²/δ)) and k ≥ 2·ln(2n/δ)/ln(4/3), the majority is right on "
        "every example with probability at least 1 − δ.",
        "the slides' theorem, with constants",
        zero_max_loss("focused"),
        [
            STUBBORN,
            Sweep(
                "the same for both perceptrons on (1, 0) and (a, b), with |a| ≤ {0}, 0 < b ≤ {0}",
                _perceptrons,
                [(1,), (2,), (4,)],
            ),
            Sample(
                "the same for hostile learners",
                st.builds(
                    Instance,
                    hostile_learners(max_size=5, max_mistakes=5),
                    st.sampled_from([Fraction(1, 2), Fraction(1, 10), Fraction(1, 1000)]),
                ),
                ["C ≥ n"],
                40,
            ),
        ],
    ),
]
