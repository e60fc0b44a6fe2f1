"""Algorithm 1's worst case against experts.

A run that meets the proved bounds settles it. Failing that, the exhaustive search finds the
histograms reachable at each (c, m). It assumes no bound on them: it stops following a run only
once that has broken Theorem 1.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise, repeat
from typing import Any

from mistakebound import (
    Algorithm1,
    BinomialPotential,
    Experts,
    ExponentialPotential,
    InvalidInput,
    LimitExceeded,
    limits,
)
from mistakebound.learners.algorithm_1 import ThresholdName
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound_properties.adversaries.grid import Grid
from mistakebound_properties.adversaries.narrow import narrow_run, proved_bounds, score_of
from mistakebound_properties.adversaries.positions import Positions, Splits
from mistakebound_properties.adversaries.result import (
    CountedRound,
    Histogram,
    Rounds,
    Score,
    WorstCase,
    worst_of,
)
from mistakebound_properties.adversaries.rules import Rules, as_advice


def is_proved(potential: Any) -> bool:
    """Whether it is one of the paper's two, over `Experts`. A subclass may have another term."""
    kinds = BinomialPotential, ExponentialPotential
    return type(potential) in kinds and type(potential.hypotheses) is Experts


def worst_case(
    potential: SumOverHypotheses, *, budget: int, threshold: ThresholdName = "repaired"
) -> WorstCase:
    """For the binomial or exponential potential over `Experts`, and any advice."""
    if not isinstance(potential, SumOverHypotheses) or type(potential.hypotheses) is not Experts:
        raise InvalidInput("this search takes the paper's potentials over Experts; else use attack")
    if threshold != "repaired" or not is_proved(potential):
        return exhaustive_worst_case(potential, budget, threshold)
    rules = Rules(potential, budget, threshold)
    run, (mistakes, abstentions) = narrow_run(rules), proved_bounds(rules)
    if score_of(run) == (mistakes, abstentions):
        witness = _listed(rules, run) if rules.size * len(run) <= limits.ADVICE_CELLS.most else None
        witnesses = witness, witness, witness
        return WorstCase(abstentions, mistakes, len(run), *witnesses, False, tuple(run))
    try:
        return exhaustive_worst_case(potential, budget, threshold)
    except LimitExceeded as error:
        raise LimitExceeded(
            f"the worst case is between {score_of(run)[1]:,} and {abstentions:,} abstentions: the "
            f"worst run found, and the proved bound. The exhaustive search is refused, as {error}"
        ) from None


def exhaustive_worst_case(
    potential: SumOverHypotheses, budget: int, threshold: ThresholdName = "repaired"
) -> WorstCase:
    rules = Rules(potential, budget, threshold)
    limits.ADVICE_CELLS.check(rules.size * (rules.horizon + 1))
    dense = type(potential) is BinomialPotential and Grid.suits(rules)
    found = search(Grid(rules) if dense else Splits(rules), rules)
    replayed = Algorithm1(potential, budget=budget, threshold=threshold)
    replayed.run(found.witness or [])
    if replayed.abstentions != found.abstentions:
        raise AssertionError("the adversary's model of Algorithm 1 disagrees with the reference")
    return found


def _listed(rules: Rules, run: Sequence[CountedRound]) -> Rounds:
    return [(tuple(advice.tolist()), label) for advice, label in as_advice(rules.size, run)]


def search(positions: Positions, rules: Rules) -> WorstCase:
    cutoff = rules.horizon + rules.budget + 1
    layers = {(0, 0): positions.start()}
    frontier = list(layers)
    for _ in range(cutoff):
        arrivals: dict[Score, list[object]] = defaultdict(list)
        for mistakes, abstentions in frontier:
            score = mistakes, abstentions
            erred, abstained = positions.step(layers[score], score)
            arrivals[mistakes + 1, abstentions] += erred
            arrivals[mistakes, abstentions + 1] += abstained
        if not (frontier := [score for score, found in arrivals.items() if found]):
            break
        layers |= {score: positions.union(arrivals[score]) for score in frontier}

    @cache
    def run(score: Score) -> tuple[CountedRound, ...]:
        path, labels = [positions.member(layers[score])], []
        while score != (0, 0):
            for erred in (False, True):
                before = score[0] - erred, score[1] - (not erred)
                if before in layers and (
                    parent := positions.parent(layers[before], before, path[-1], erred)
                ):
                    break
            assert parent
            path.append(parent)
            labels.append(-1 if erred else 1)  # a light negative part draws the prediction +1
            score = before
        return tuple(rules.played(zip(_right(path[::-1]), labels[::-1], strict=True)))

    found = worst_of(layers, lambda score: _listed(rules, run(score)), cutoff)
    fewest_mistakes = min(score for score in layers if score[1] == found.abstentions)
    return replace(found, splits=run(fewest_mistakes))


def _right(path: list[Histogram]) -> Iterator[Histogram]:
    """For each step along the path, the experts who stay at their level."""
    for before, after in pairwise(path):
        right, arriving = [], 0
        for count, left in zip(before, chain(after, repeat(0)), strict=False):
            right.append(left - arriving)
            arriving = count - right[-1]
        while not before[len(right) - 1]:  # `Rules.after` leaves out empty levels at the end
            right.pop()
        yield tuple(right)
