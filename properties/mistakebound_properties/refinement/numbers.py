"""Binomial sums, exact comparisons and the bounds, against Python's integers and sympy."""

import math
from fractions import Fraction
from random import Random

import sympy

import mistakebound as mb
from mistakebound.numbers import reals
from mistakebound.numbers.exact import rational
from mistakebound.numbers.surds import sign_of_surds
from mistakebound.spec import bounds, notation
from mistakebound_properties.refinement.harness import Reached, around, expect, refines, same


@refines(
    "binomial_sum",
    n=(0, 2**70),
    k=(0, 130),
    corners=[(n, k) for n in [*around(64, 1024), 5_000, 2**64] for k in (1, 33, 101, 300)]
    + [(2_050, 2_001)],
    reaches={"n": 2**64, "k": 2_001},
)
def binomial_sums(n: int, k: int, seed: int) -> Reached:
    expected = sum(math.comb(n, i) for i in range(k + 1))
    same("B(n, k)", [mb.binomial_sum(n, k), notation.real_B(Fraction(n), k)], [expected] * 2)
    same("B below 0", [mb.binomial_sum(n, -1 - k), mb.binomial_sum(-1 - n, k)], [0, 0])
    return {"n": n, "k": k}


@refines(
    "Real",
    bits=(1, 600),
    corners=[(b,) for b in (*around(53, 64, 128), 2_000, 9_000)],
    reaches={"bits": 9_000},
)
def close_comparisons(bits: int, seed: int) -> Reached:
    """Numbers that are 2^−bits apart must be told apart, the right way round."""
    chance, hair = Random(seed), Fraction(1, 2**bits)
    a, b = chance.getrandbits(bits) + 2, chance.getrandbits(bits) + 2
    x = Fraction(a, b)
    for name, value in {
        "exp(ln x)": reals.exp(reals.log(x)),
        "√x·√x": reals.power(reals.sqrt(x), 2),
        "a sum": reals.total([x, 1, -reals.sqrt(2), 2 / reals.sqrt(2) - 1]),
    }.items():
        low, high = x - hair, x + hair
        found = [low < value, value <= high, high > value, value >= low, value > high, value <= low]
        same(f"how {name} compares", found, [True] * 4 + [False] * 2)
        below, above = (value + 0 * reals.exp(1)).enclosure(bits // 3)
        expect(below <= x <= above <= below + Fraction(1, 10 ** (bits // 3)), f"{name} is enclosed")
    for count in around(min(bits, 1_024) + 1):
        terms = [j * reals.sqrt(2) for j in range(1, count + 1)]
        same(f"a sum of {count}", reals.total(terms), math.comb(count + 1, 2) * reals.sqrt(2))
    root = reals.sqrt(a * a + 1)
    same("the floor and ceiling of √(a² + 1)", [math.floor(root), math.ceil(root)], [a, a + 1])
    same("a power", reals.power(x, -min(bits, 40)), x ** -min(bits, 40))
    same(
        "a long power",
        reals.power(Fraction(2, 3), bits << 10),
        reals.exp((bits << 10) * reals.log(Fraction(2, 3))),
    )
    surds = [[(a, 2), (-2 * a, 8), (extra, 3)] for extra in (-1, 0, 1)] + [
        [(a, a * a + 1), (-1, 1)]
    ]
    same("the signs of sums of roots", list(map(sign_of_surds, surds)), [-1, 0, 1, -1])
    digits, places = chance.getrandbits(min(bits, 900)), chance.randrange(min(bits, 900))
    same("a decimal", rational(f"-{digits}.5e-{places}"), -(digits + Fraction(1, 2)) / 10**places)
    same("a float", rational(digits % 10**15 / 10**15), Fraction(digits % 10**15, 10**15))
    return {"bits": bits}


def _value(formula: sympy.Expr, values: dict[sympy.Symbol, object]) -> Fraction:
    """To 80 digits, by sympy's own arithmetic."""
    return Fraction(str(sympy.Rational(formula.xreplace(sympy.sympify(values)).evalf(80))))


@refines(
    "the corollaries' bounds",
    N=(1, 2**70),
    spare=(0, 100),
    l=(0, 30),
    d=(0, 30),
    corners=[
        (2**64 + 1, 70, 30, 30),
        (10**18, 2, 3, 1),
        (1, 0, 100, 100),
        (10**6, 2, 0, 0),
        (2**32, 1, 5, 0),
        (7, 20, 1, 0),
    ],
    reaches={"experts": 2**64, "k": 100, "l": 30},
    cases=16,
)
def corollary_bounds(N: int, spare: int, l: int, d: int, seed: int) -> Reached:
    """Also beside an N whose root is whole, where the first bound is nearly rational."""
    k, whole = l + d + spare, (2 + N % 9 if d + spare > 3 else N + 1) ** (d + spare + 1)
    cases = [
        (mb.corollary_1_bound(size=size, budget=k, lies=l), bounds.COROLLARY_1, size)
        for size in (N, *(around(whole) if whole < 2**80 else ()))
    ]
    cases += [
        (mb.corollary_1_repaired_bound(size=N, budget=k, lies=l), bounds.COROLLARY_1_REPAIRED, N),
        (mb.corollary_2_bound(dimension=d, budget=k, lies=l), bounds.COROLLARY_2, 1),
    ]
    for found, formula, size in cases:
        expected = _value(formula, {bounds.N: size, bounds.k: k, bounds.l: l, bounds.d: d})
        same(f"{formula} at N = {size}", mb.exactly(found) * reals.exp(1), expected * reals.exp(1))
    return {"experts": N, "k": k, "l": l, "d": d}


@refines(
    "theorem_rounds and theorem_voters",
    n=(1, 2**40),
    C=(0, 2**70),
    odds=(1, 2**70),
    corners=[(1, 0, 1), (10**4, 5_000, 9), (2**32 + 1, 2**64, 10**30), (10**9, 1, 10**300)],
    reaches={"examples": 2**32, "C": 2**64},
)
def theorem_sizes(n: int, C: int, odds: int, seed: int) -> Reached:
    delta = Fraction(1 + seed % 3, odds + 1 + seed % 3)
    values: dict[sympy.Symbol, object] = {bounds.n: n, bounds.C: C, bounds.delta: delta}
    T = mb.theorem_rounds(size=n, mistake_bound=C, delta=delta)
    same("theorem_rounds", T, math.ceil(_value(bounds.ROUNDS, values)))
    k, enough = mb.theorem_voters(size=n, delta=delta), bounds.ENOUGH_VOTERS.subs(values)
    found = [bool(enough.subs(bounds.voters, voters)) for voters in (k - 1, k)]
    same(f"whether {k - 1} and {k} voters are enough", found, [False, True])
    tie = 2 * n * Fraction(3, 4) ** (half := k // 2 + 1)  # where 2·half voters are just enough
    near = (tie * (1 + Fraction(side, 2**80)) for side in (-1, 0, 1))
    extra = [mb.theorem_voters(size=n, delta=delta) - 2 * half for delta in near]
    same("the voters beside an exact tie", extra, [1, 0, 0])
    return {"examples": n, "C": C}
