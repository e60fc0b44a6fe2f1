"""Algorithm 1's worst case against experts, by a search over histograms of their errors.

Experts are interchangeable, so a position is how many have each number of errors, with c and m.
A correct prediction leaves the learner as it was and can only use up lies, so a worst run has
none. The search finds the positions reachable at each (c, m). It assumes no bound on them: it
stops following a run only once that has broken Theorem 1.
"""

from collections import defaultdict
from itertools import chain, pairwise, repeat

from mistakebound import Algorithm1, BinomialPotential, Experts, InvalidInput
from mistakebound.learners.algorithm_1 import ThresholdName
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound_properties.adversaries.grid import Grid
from mistakebound_properties.adversaries.positions import Histogram, Positions, Rules, Splits
from mistakebound_properties.adversaries.result import Rounds, Score, WorstCase, worst_of


def worst_case(
    potential: SumOverHypotheses, *, budget: int, threshold: ThresholdName = "repaired"
) -> WorstCase:
    """For the binomial or exponential potential over `Experts`, and any advice."""
    if not isinstance(potential, SumOverHypotheses) or type(potential.hypotheses) is not Experts:
        raise InvalidInput("this search takes the paper's potentials over Experts; else use attack")
    rules = Rules(potential, budget, threshold)
    dense = type(potential) is BinomialPotential and Grid.suits(rules)
    found = search(Grid(rules) if dense else Splits(rules), rules)
    replayed = Algorithm1(potential, budget=budget, threshold=threshold)
    replayed.run(found.witness)
    if replayed.abstentions != found.abstentions:
        raise AssertionError("the adversary's model of Algorithm 1 disagrees with the reference")
    return found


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

    def run(score: Score) -> Rounds:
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
        return _as_advice(path[::-1], labels[::-1])

    return worst_of(layers, run, cutoff)


def _as_advice(path: list[Histogram], labels: list[int]) -> Rounds:
    """The last experts of each level are the ones to err, so they stay in order of their errors."""
    size, rounds = sum(path[0]), []
    for (before, after), label in zip(pairwise(path), labels, strict=True):
        advice, wrong = list[int](), 0
        for count, left in zip(before, chain(after, repeat(0)), strict=False):
            wrong += count - left
            advice += [label] * (count - wrong) + [-label] * wrong
        rounds.append(((*advice, *[label] * (size - len(advice))), label))
    return rounds
