"""Classes, parameters and potentials for which Algorithm 1 is defined."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from mistakebound import Algorithm1, LittlestoneClass, Potential
from mistakebound.learners.named import PotentialName, over_labellings, rates_of
from mistakebound_properties.cases.abstention import (
    AffineCase,
    ClassCase,
    ExpertsCase,
    Game,
    Point,
    SingletonsCase,
    TableCase,
)
from mistakebound_properties.strategies.numbers import bit_strings, long_lists, magnitudes

POTENTIALS: tuple[PotentialName, ...] = get_args(PotentialName)


def rates() -> st.SearchStrategy[Fraction]:
    """Rationals in (0, 1], for β and γ."""
    return st.builds(
        lambda p, extra: Fraction(p, p + extra),
        st.integers(1, 3),
        st.sampled_from([1, 0, 3, 7, 15]),
    )


@st.composite
def sign_strings(draw: st.DrawFn, size: int, most: int) -> str:
    """`size` signs. It draws `most` and keeps the last, so that the size can shrink on its own."""
    negative = draw(bit_strings(most))
    return f"{negative:0{most}b}"[most - size :].translate({ord("0"): "+", ord("1"): "-"})


@st.composite
def table_cases(draw: st.DrawFn, max_size: int = 8, max_points: int = 5) -> TableCase:
    """Tables in which hypotheses may repeat."""
    rows = sign_strings(draw(st.integers(1, max_points)), max_points)
    return TableCase(tuple(draw(st.lists(rows, min_size=1, max_size=max_size))))


@st.composite
def long_tables(draw: st.DrawFn, size: int, points: int) -> TableCase:
    """The same, with some as large as they may be."""
    return TableCase(draw(long_lists(sign_strings(draw(magnitudes(1, points)), points), size)))


def finite_cases(max_size: int = 8) -> st.SearchStrategy[ClassCase]:
    return st.builds(ExpertsCase, st.integers(1, max_size)) | table_cases(max_size)


def infinite_cases(max_dimension: int = 2) -> st.SearchStrategy[ClassCase]:
    affine = [AffineCase(n, most) for most in range(max_dimension) for n in range(most or 1, 4)]
    return st.sampled_from([*map(SingletonsCase, range(max_dimension + 1)), *affine])


def finite_classes(*, max_size: int = 8) -> st.SearchStrategy[LittlestoneClass]:
    """`Experts`, and tables in which hypotheses may repeat."""
    return finite_cases(max_size).map(lambda case: case.build())


def infinite_classes(*, max_dimension: int = 2) -> st.SearchStrategy[LittlestoneClass]:
    """Unions of singletons and affine subspaces, up to a Littlestone dimension."""
    return infinite_cases(max_dimension).map(lambda case: case.build())


@st.composite
def setups(
    draw: st.DrawFn,
    names: Sequence[PotentialName] = POTENTIALS,
    max_size: int = 8,
    max_lies: int = 2,
    tuned: bool | None = None,
    min_lies: int = 0,
    classes: st.SearchStrategy[ClassCase] | None = None,
) -> Game:
    """A game without rounds, with a budget at or just above the least that has a horizon."""
    name, lies = draw(st.sampled_from(names)), draw(st.integers(min_lies, max_lies))
    ldim = over_labellings(name)
    usual = infinite_cases() | table_cases(4) if ldim else finite_cases(max_size)
    hypotheses = draw(usual if classes is None else classes)
    game = Game(hypotheses=hypotheses, potential=name, lies=lies)
    if rates_of(name) and not (draw(st.booleans()) if tuned is None else tuned):
        shrunk = rates().map(lambda rate: rate / (4 if ldim else 2))  # growth of 2 has no horizon
        game = replace(game, beta=draw(shrunk), gamma=draw(shrunk) if ldim else None)
    least = lies + (hypotheses.build().dimension if ldim else 0)
    budget = next(k for k in count(least) if replace(game, budget=k).has_horizon())
    return replace(game, budget=budget + draw(st.sampled_from([0, 0, 1, 2])))


def potentials(*, max_size: int = 8, max_lies: int = 2) -> st.SearchStrategy[Potential]:
    """The paper's four potentials, with rational rates and with the corollaries' own."""
    return setups(POTENTIALS, max_size, max_lies).map(Game.build)


def algorithms(*, max_size: int = 8, max_lies: int = 2) -> st.SearchStrategy[Algorithm1]:
    """Algorithm 1 over those potentials, with a budget that leaves it little to spare."""
    games = setups(POTENTIALS, max_size, max_lies)
    return games.map(lambda game: Algorithm1(game.build(), budget=game.budget))


@st.composite
def classes_with_points(draw: st.DrawFn) -> tuple[ClassCase, st.SearchStrategy[Point]]:
    """A Littlestone class of dimension up to 3, and the points to ask it about."""
    kind, d = draw(st.sampled_from(["singletons", "affine", "table"])), draw(st.integers(0, 3))
    if kind == "affine" and d:
        return AffineCase(d, d - 1), st.tuples(*[st.integers(-2, 2).map(Fraction)] * d)
    if kind == "table":
        return TableCase(draw(long_lists(sign_strings(9, 9), 2 ** (d + 1) - 1))), st.integers(0, 8)
    return SingletonsCase(d), st.integers(0, 99)
