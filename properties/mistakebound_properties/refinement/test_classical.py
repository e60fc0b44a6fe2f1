"""The learners that weigh experts by their errors, against their plain definitions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.typing import NDArray

import mistakebound as mb
from mistakebound.spec.notation import B, first
from mistakebound_properties.cases import signs
from mistakebound_properties.games.players import Ours, play_round
from mistakebound_properties.harness.assertions import assert_same, reached_sizes
from mistakebound_properties.harness.declarations import refines
from mistakebound_properties.harness.examples import Large
from mistakebound_properties.strategies.abstention import sign_strings
from mistakebound_properties.strategies.numbers import long_lists, magnitudes


class Definition(NamedTuple):
    """A learner that follows the label with more weight, and +1 on a tie."""

    learner: Ours
    weight: Callable[[int, bool], int | Fraction]  # by an expert's errors, and whether it agrees
    lies: int = 0  # how many the sequence may hold
    conservative: bool = False  # it counts errors only on its own mistakes
    cautious: bool = False  # it abstains if both labels have weight


def halving(N: int, l: int, beta: Fraction) -> Definition:
    return Definition(mb.Halving(mb.Experts(N)), lambda e, agrees: agrees and e == 0)


def kwik_enumeration(N: int, l: int, beta: Fraction) -> Definition:
    return halving(N, l, beta)._replace(learner=mb.KwikEnumeration(mb.Experts(N)), cautious=True)


def weighted_majority(N: int, l: int, beta: Fraction) -> Definition:
    learner = mb.WeightedMajority(mb.Experts(N), beta=beta)
    return Definition(learner, lambda e, agrees: agrees * beta**e, l, conservative=True)


def eager_weighted_majority(N: int, l: int, beta: Fraction) -> Definition:
    learner = mb.WeightedMajority(mb.Experts(N), beta=beta, conservative=False)
    return Definition(learner, lambda e, agrees: agrees * beta**e, l)


def binomial_weights(N: int, l: int, beta: Fraction) -> Definition:
    """An expert who disagrees would have one more error, and keeps the weight for that."""
    learner = mb.BinomialWeights(mb.Experts(N), lies=l)
    q = first(lambda q: 2 ** (q + 1) > N * B(q + 1, l))
    assert_same("BinomialWeights' bound", learner.bound, q)
    return Definition(
        learner,
        lambda e, agrees: B(q - learner.mistakes, l - e - (not agrees)),
        l,
        conservative=True,
    )


DEFINITIONS = {
    definition.__name__: definition
    for definition in (
        *(halving, kwik_enumeration, binomial_weights),
        *(weighted_majority, eager_weighted_majority),
    )
}


@st.composite
def advice_lists(draw: st.DrawFn) -> tuple[str, ...]:
    return draw(long_lists(sign_strings(draw(magnitudes(1, 300)), 300), 40))


def random_advice(experts: int, rounds: int) -> list[str]:
    return list(
        map(signs, np.random.default_rng(experts).integers(0, 2, (rounds, experts)).tolist())
    )


@refines(
    "Halving, KwikEnumeration, WeightedMajority and BinomialWeights",
    reaches={"experts": 10**5, "l": 30, "rounds": 1_000},
    cases=16,
)
@pytest.mark.parametrize("name", list(DEFINITIONS))
@given(
    advice=advice_lists(),
    l=magnitudes(0, 9),
    beta=st.sampled_from(
        [Fraction(j, 7) for j in range(1, 6)] + [Fraction(1, 2), Fraction(1, 2**70)]
    ),
)
@example(advice=Large(random_advice, experts=65, rounds=200), l=30, beta=Fraction(1, 7))
@example(advice=Large(random_advice, experts=10_001, rounds=24), l=2, beta=Fraction(2, 7))
@example(advice=Large(random_advice, experts=100_000, rounds=18), l=0, beta=Fraction(3, 7))
@example(advice=Large(random_advice, experts=3, rounds=90), l=30, beta=Fraction(1, 2**70))
@example(advice=Large(random_advice, experts=3, rounds=1_030), l=3, beta=Fraction(1, 2))
def test_weighing_learners(name: str, advice: Sequence[str], l: int, beta: Fraction) -> None:
    """Each predicts as it is defined to, on labels that are mostly against it."""
    N = len(advice[0])
    learner, weight, lies, conservative, cautious = DEFINITIONS[name](N, l, beta)
    counted, errors = np.zeros(N, int), np.zeros(N, int)

    def total(experts: NDArray[np.bool_], agree: bool) -> int | Fraction:
        sizes = np.bincount(counted[experts])
        return sum(int(sizes[e]) * weight(int(e), agree) for e in np.flatnonzero(sizes))

    for t, text in enumerate(advice, 1):
        x = np.where(np.frombuffer(text.encode(), np.int8) == ord("+"), 1, -1).astype(np.int8)
        negative, positive = (total(x == y, True) + total(x != y, False) for y in (-1, 1))
        heavier = -1 if negative > positive else 1
        y = heavier if t % 4 == 2 else -heavier
        y = y if (errors + (x != y)).min() <= lies else -y
        expected = None if cautious and negative and positive else heavier
        assert_same(f"the prediction in round {t}", play_round(learner, x, y), expected)
        errors += x != y
        counted += (x != y) & (expected != y or not conservative)
    if name == "eager_weighted_majority":
        behind = mb.WeightedMajority(mb.Experts(3), beta=beta, lies=l, conservative=False)
        behind.run([((1, 1, -1), 1)] * len(advice))
        assert_same("a tie that an expert far behind decides", behind.predict((1, -1, -1)), -1)
    reached_sizes(experts=N, l=l, rounds=len(advice))
