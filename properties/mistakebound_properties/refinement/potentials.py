"""The four potentials, their horizons and the corollaries' roots, against `spec.potentials`."""

import math
from fractions import Fraction
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any

import numpy as np

import mistakebound as mb
from mistakebound.spec import algorithm_1
from mistakebound.spec import potentials as spec
from mistakebound.spec.notation import B
from mistakebound_properties.refinement.classes import random_rows
from mistakebound_properties.refinement.harness import (
    Reached,
    around,
    expect,
    raises,
    refines,
    same,
)

FORMS = [list, np.int8, np.int64, np.float64]


def in_some_form(advice: Any, choice: int) -> Any:
    """Each kind of advice has its own way in."""
    form: Any = FORMS[choice % len(FORMS)]
    return advice.tolist() if form is list else advice.astype(form)


def remembering(potential: Any) -> Any:
    """The same potential of the specification, with each term computed once."""
    return potential._replace(term=cache(potential.term))


class Realisable(spec.OverLabellings):
    """Without the labellings whose class is empty. They add nothing, and nor do their heirs."""

    def extend(self, labellings: spec.Labellings, x: Any, y: int) -> spec.Labellings:
        return [(H, e) for H, e in super().extend(labellings, x, y) if H is not None]


def random_rate(chance: Random) -> Fraction:
    return Fraction(chance.randint(1, 3), chance.choice([3, 4, 10, 1000, 2**70 + 1]))


def _siblings(N: int, l: int) -> None:
    """Several examples after one summary, each of them gone before the next is made."""
    public, right = mb.BinomialPotential(mb.Experts(N), lies=l), range(min(N, 6) + 1)
    start = public.start()
    advice: Any = (np.where(np.arange(N) < count, 1, -1) for count in right)
    found = [public.value(public.extend(start, x, 1), l + 1) for x in advice]
    terms = [spec.binomial_term(l, e, l + 1) for e in (0, 1)]
    same("the values of siblings", found, [c * terms[0] + (N - c) * terms[1] for c in right])


@refines(
    "BinomialPotential and ExponentialPotential",
    N=(1, 300),
    l=(0, 33),
    rounds=(1, 70),
    corners=[
        *((N, 3, 6) for N in around(64, 128, 256)),
        *(
            (N, l, 22)
            for N, l in ((9_999, 2), (10_000, 0), (10_001, 15), (10_047, 16), (10_048, 17))
        ),
        (4_097, 3, 6),
        (100_003, 2, 4),
        (33, 300, 700),
    ],
    reaches={"experts": 10**5, "l": 300, "errors": 300, "an expert past l": 10},
)
def finite_potentials(N: int, l: int, rounds: int, seed: int) -> Reached:
    """Each expert has an error rate of its own, so that their errors spread out."""
    chance, bulk = Random(seed), np.random.default_rng(seed)
    beta = (random_rate(chance) if N < 999 else Fraction(1, 2)) * bool(l or seed % 2)
    rates, labels = bulk.integers(0, 9, N), chance.choices((-1, 1), k=rounds)
    table = np.array([np.where(bulk.integers(0, 8, N) < rates, -y, y) for y in labels])
    S = list(zip(table.tolist(), labels, strict=True))
    given = [
        (in_some_form(x, seed + t), y) for t, (x, y) in enumerate(zip(table, labels, strict=True))
    ]
    hypotheses: Any = mb.Experts(N)
    if N <= 300 and seed % 3 == 0:  # a part of a table, whose members are not side by side
        padded = [[*row, side] for row in table.T.tolist() for side in (-1, 1)]
        hypotheses = mb.FiniteClass(range(rounds + 1), padded).restrict(rounds, 1)
        given = list(enumerate(labels))
    errors = spec.summary_of(spec.binomial(N, l), S)
    for public, literal in (
        (mb.BinomialPotential(hypotheses, lies=l), spec.binomial(N, l)),
        (mb.ExponentialPotential(hypotheses, lies=l, beta=beta), spec.exponential(N, l, beta)),
    ):
        name, summary, literal = type(public).__name__, public.start(), remembering(literal)
        for t, (x, y) in enumerate(given):
            before, summary = summary, public.extend(summary, x, y)
            if t < 4:  # a summary must not change when another branch is looked at
                public.value(public.extend(before, given[t - 1][0], -y), 0)
        times = [
            0,
            l + 1,
            5_000 if not public.rates or N < 9 else 70,
            *[2**64] * (not public.rates),
        ]
        for n in times if N < 5_000 else [l + 60]:
            same(f"{name}'s value at n = {n}", public.value(summary, n), literal.value(errors, n))
        if N * rounds < 5_000:
            same(f"{name}.literal", public.literal(given, rounds + 3), literal.value(errors, 3))
    _siblings(N, l)
    return {"experts": N, "l": l, "errors": max(errors), "an expert past l": max(errors) > l}


def littlestone_class(d: int, chance: Random) -> tuple[Any, list[Any]]:
    """A class of dimension at most d, and points to ask it about."""
    kind = chance.randrange(3) if 0 < d < 4 else 0
    if kind == 0:
        return mb.Singletons(d), list(range(200))
    if kind == 1:
        points = [tuple(Fraction(chance.randint(-2, 2)) for _ in range(d)) for _ in range(30)]
        return mb.AffineSubspaces(d, d - 1), points
    return mb.FiniteClass(range(9), random_rows(chance, 2 ** (d + 1) - 1, 9)), list(range(9))


@refines(
    "LittlestoneBinomialPotential and LittlestoneExponentialPotential",
    d=(0, 3),
    l=(0, 33),
    rounds=(1, 9),
    corners=[(0, 30, 300), (1, 30, 70), (2, 17, 24), (5, 5, 11), (30, 3, 10)],
    reaches={"d": 30, "l": 30, "rounds": 300, "labellings": 500},
)
def littlestone_potentials(d: int, l: int, rounds: int, seed: int) -> Reached:
    chance = Random(seed)
    (H, points), beta, gamma = (
        littlestone_class(d, chance),
        random_rate(chance),
        random_rate(chance),
    )
    gamma *= bool(l or seed % 2)
    S = [(chance.choice(points), chance.choice((-1, 1))) for _ in range(rounds)]
    labellings = spec.summary_of(Realisable(*spec.ldim_binomial(H, l)), S)
    exponential = mb.LittlestoneExponentialPotential(H, lies=l, beta=beta, gamma=gamma)
    for public, literal in (
        (mb.LittlestoneBinomialPotential(H, lies=l), spec.ldim_binomial(H, l)),
        (exponential, spec.ldim_exponential(H, l, beta, gamma)),
    ):
        name, summary, literal = (
            type(public).__name__,
            spec.summary_of(public, S),
            remembering(literal),
        )
        for n in (0, l + d + 1, *((70,) if public.rates else (5_000, 2**64))):
            same(
                f"{name}'s value at n = {n}", public.value(summary, n), literal.value(labellings, n)
            )
        if rounds <= 6:
            same(f"{name}.literal", public.literal(S, rounds + 3), spec.phi(literal, S, rounds + 3))
    return {"d": H.dimension, "l": l, "rounds": rounds, "labellings": len(labellings)}


def _all_alike(potential: spec.OverHypotheses) -> spec.OverHypotheses:
    """Before any example the N terms are equal, so one stands for all. N may be past 2⁶⁴."""
    return spec.OverHypotheses(1, lambda e, n: potential.N * potential.term(e, n))


def _check_horizon(public: Any, literal: Any, k: int) -> int:
    """A small T₀ is compared in full. A large one must hold, and fail at T below it."""
    T0, name = mb.horizon(public, k), f"the horizon of {type(public).__name__}"
    expect(algorithm_1.long_enough(literal, k, T0), f"{name}, {T0}, is long enough")
    for T in range(T0) if T0 * k < 2_000 and T0 < 200 else (T0 // 3, T0 // 2, T0 - 2, T0 - 1):
        expect(not algorithm_1.long_enough(literal, k, T), f"{name}, {T0}, is least: {T} will do")
    return T0


@refines(
    "horizon",
    N=(1, 2**70),
    spare=(0, 70),
    l=(0, 30),
    corners=[
        *((N, spare, l) for N in around(2**31, 2**53, 2**64) for spare, l in ((0, 0), (1, 3))),
        *(
            (10**5, 70, 30),
            (10**30, 0, 30),
            (3, 0, 100),
            (2**200, 200, 101),
            (5_000, 0, 0),
            (7, 1_000, 1),
        ),
    ],
    reaches={
        "experts": 2**64,
        "T₀": 2**64,
        "k": 1_000,
        "l": 100,
    },
)
def finite_horizons(N: int, spare: int, l: int, seed: int) -> Reached:
    k = l + spare
    T0 = _check_horizon(
        mb.BinomialPotential(mb.Experts(N), lies=l), _all_alike(spec.binomial(N, l)), k
    )
    edge = -(-B(T0 + 1, k + 1) // B(T0 + 1, l))  # the least N with a longer horizon
    for size in (edge - 1, edge):
        _check_horizon(
            mb.BinomialPotential(mb.Experts(size), lies=l), _all_alike(spec.binomial(size, l)), k
        )
    if T0 * (k + 1) <= 5_000:  # a potential with no search of its own
        plain = _all_alike(spec.binomial(N, l))
        parts = {name: getattr(plain, name) for name in ("start", "extend", "value")}
        _check_horizon(SimpleNamespace(hypotheses=mb.Experts(N), lies=l, **parts), plain, k)
    expect(
        raises(mb.NoHorizon, mb.horizon, mb.BinomialPotential(mb.Experts(N), lies=k + 1), k),
        "k < l has no horizon",
    )
    return {"experts": N, "T₀": T0, "k": k, "l": l}


def _has_horizon(public: Any, literal: Any, k: int, rate: Fraction) -> bool:
    """If none is found, the T at which B(T, k+1)/(1 + rate)^T peaks must not be long enough."""
    if not raises(mb.NoHorizon, mb.horizon, public, k):
        return _check_horizon(public, literal, k) >= 0
    peak = int((k + 1) * (1 + 1 / rate))
    for T in range(max(peak - k - 4, 0), peak + 2, 1 + k // 8):
        expect(not algorithm_1.long_enough(literal, k, T), f"there is no horizon: {T} will do")
    return False


@refines(
    "horizon with a rate",
    N=(1, 4_000),
    spare=(1, 40),
    l=(0, 9),
    inverse=(1, 130),
    corners=[
        (8, 1, 1, 8),
        (8, 1, 1, 8),
        (8, 1, 1, 7),
        (1, 0, 1, 2),
        (1, 6, 2, 3),
        (9, 0, 2, 1),
        (10**5, 70, 30, 3),
        (2**64 + 1, 9, 2, 400),
        (2**70, 0, 0, 2**75),
    ],
    reaches={"experts": 2**64, "k": 100, "l": 30, "a horizon": 4, "no horizon": 1},
)
def exponential_horizons(N: int, spare: int, l: int, inverse: int, seed: int) -> Reached:
    """Also at the largest N that has a horizon, whose window is narrowest, and at the next."""
    k, beta = l + spare, Fraction(1 + seed % 2, inverse + seed % 2)

    def has_horizon(size: int) -> bool:
        public = mb.ExponentialPotential(mb.Experts(size), lies=l, beta=beta)
        return _has_horizon(public, _all_alike(spec.exponential(size, l, beta)), k, beta)

    found, peak = has_horizon(N), int((k + 1) * (1 + 1 / beta))
    if peak < 300:
        room = (B(T, k + 1) / spec.exponential_term(l, beta, 0, T) for T in range(1, peak + 2))
        if (edge := math.ceil(max(room))) > 1:
            same(
                "which of two sizes have a horizon",
                [has_horizon(edge - 1), has_horizon(edge)],
                [True, False],
            )
    return {"experts": N, "k": k, "l": l, "a horizon": found, "no horizon": not found}


@refines(
    "horizon for Littlestone classes",
    d=(0, 9),
    spare=(0, 17),
    l=(0, 9),
    corners=[(1, 69, 30), (30, 0, 30), (8, 0, 9), (1, 0, 1), (2, 5, 1)],
    reaches={"d": 30, "k": 100, "l": 30, "T₀": 2**60, "a horizon by two rates": 2},
    cases=20,
)
def littlestone_horizons(d: int, spare: int, l: int, seed: int) -> Reached:
    H, k = mb.Singletons(d), d + l + spare
    T0 = _check_horizon(mb.LittlestoneBinomialPotential(H, lies=l), spec.ldim_binomial(H, l), k)
    beta, gamma = (Fraction(j + 1, 8 * T0 + 1 if T0 < 40 or T0 > 2**20 else 40) for j in (d, l))
    beta, gamma = min(beta, Fraction(1)), min(gamma, Fraction(1))
    public = mb.LittlestoneExponentialPotential(H, lies=l, beta=beta, gamma=gamma)
    rate = beta + gamma + beta * gamma
    found = T0 < 2**50 and _has_horizon(public, spec.ldim_exponential(H, l, beta, gamma), k, rate)
    return {"d": d, "k": k, "l": l, "T₀": T0, "a horizon by two rates": found}


@refines(
    "t1_star, t2_star and the tuned rates",
    N=(1, 2**70),
    d=(0, 4),
    spare=(0, 9),
    l=(0, 5),
    corners=[(10**5, 0, 70, 30), (2**64 + 1, 17, 1, 2), (3, 1, 0, 17), (8, 15, 3, 15)],
    reaches={"experts": 2**64, "d": 17, "k": 100, "l": 30},
    cases=14,
)
def roots(N: int, d: int, spare: int, l: int, seed: int) -> Reached:
    """The two sides must cross there, and keep their order at points beyond."""
    k = d + l + spare
    T1, T2 = mb.t1_star(size=N, budget=k, lies=l), mb.t2_star(dimension=d, budget=k, lies=l)
    for name, root, sizes in [("T₁*", T1, (N, k, l, 0)), ("T₂*", T2, (1, k, l, d))][: 1 + (k < 64)]:
        digits = 40 if k < 64 else 12
        (low, high), hair = root.enclosure(digits), Fraction(1, 10**digits)
        for T in (
            low - hair,
            high + hair,
            *(high + step for step in (1, 2, 5, k + 1)),
            2 * high + 1,
        ):
            left, right = spec.root_equation(*sizes, T)
            expect((left > right) == (high < T), f"{name} = {root} is the largest root")
    finite = mb.ExponentialPotential.tuned(mb.Experts(N), lies=l, budget=k)
    same("Corollary 1's β", finite.beta, spec.tuned_rate(l, T1))
    if k < 64:
        tuned = mb.LittlestoneExponentialPotential.tuned(mb.Singletons(d), lies=l, budget=k)
        same("Corollary 2's β and γ", (tuned.beta, tuned.gamma), spec.tuned_rates(d, l, T2))
    return {"experts": N, "d": d, "k": k, "l": l}
