"""Builders of the large explicit examples. Each gives the same case every time."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
from msgspec.structs import replace

import mistakebound as mb
from mistakebound.learners.algorithm_1 import Preference
from mistakebound_properties.adversaries.threshold import narrow_run
from mistakebound_properties.cases import signs
from mistakebound_properties.cases.abstention import (
    ExpertsCase,
    Game,
    Play,
    Point,
    TableCase,
    example_of,
)
from mistakebound_properties.cases.fol import Boosting, Mixture
from mistakebound_properties.games.contest import contest_with
from mistakebound_properties.games.histograms import Rules
from mistakebound_properties.strategies.fol import with_negations
from mistakebound_properties.strategies.sequences import disguised
from mistakebound_properties.strategies.tactics import contradicting


def random_table(size: int, points: int) -> TableCase:
    chance = Random(size * points)
    labels = [1] + [-1] * chance.choice([1, 1, 2, 5])
    return TableCase(tuple(signs(chance.choices(labels, k=points)) for _ in range(size)))


def random_boosting(size: int, points: int, negated: bool = True) -> Boosting:
    """Random labels for a random table, which may be closed under negation."""
    table, labels = random_table(size, points), Random(size).choices((-1, 1), k=points)
    return Boosting(with_negations(table) if negated else table, tuple(labels))  # type: ignore[arg-type]


def random_mixture(size: int, points: int) -> Mixture:
    chance = Random(size)
    typical, rare = ((*chance.choices([0, 1, 1, 4], k=points - 1), 1) for _ in range(2))
    return Mixture(random_table(size, points), typical, rare, Fraction(1, 4), Fraction(1, 7))


def every_labelling(points: int) -> Mixture:
    """A class that shatters all its points."""
    rows = tuple(map("".join, product("-+", repeat=points)))
    return replace(random_mixture(1, points), hypotheses=TableCase(rows))


def scattered_errors(experts: int, lies: int, rounds: int, beta: Fraction = Fraction(1, 2)) -> Play:
    """Each expert has an error rate of its own, so that their errors spread out."""
    chance = np.random.default_rng(experts)
    rates, labels = chance.integers(0, 9, experts), chance.choice((-1, 1), rounds).tolist()
    run = [(np.where(chance.integers(0, 8, experts) < rates, -y, y).tolist(), y) for y in labels]
    return Play(hypotheses=ExpertsCase(experts), lies=lies, beta=beta).with_rounds(run)


def worst_run(game: Game, quiet: int = 0, disguise: int = 0) -> Game:
    """The narrow search's run in disguise, after `quiet` rounds on which every expert is right."""
    rules = Rules(game.build(), game.budget, "repaired")  # type: ignore[arg-type]
    run = disguised(rules.size, narrow_run(rules, widths=[1]), disguise)
    return game.with_rounds([([1] * rules.size, 1)] * quiet + run)


def against(game: Game, points: Iterable[Point], prefer: Preference = "positive") -> Game:
    """These examples, with labels against Algorithm 1 wherever the assumption allows."""
    contest = contest_with(mb.Algorithm1(game.build(), budget=game.budget, prefer=prefer))
    return game.with_rounds(contradicting(contest, map(example_of, points)))


def expert_game(experts: int, budget: int, lies: int, beta: Fraction | None = None) -> Game:
    """With the binomial potential, or with the exponential one if it has a rate."""
    game = Game(hypotheses=ExpertsCase(experts), potential="binomial", budget=budget, lies=lies)
    return replace(game, potential="exponential", beta=beta) if beta else game
