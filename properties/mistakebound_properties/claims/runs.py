"""What the claims about runs of Algorithm 1 share: playing a game, and finding hard ones."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from hypothesis import strategies as st

from mistakebound import Algorithm1, LimitExceeded, NoHorizon, Prediction
from mistakebound.hypotheses.finite import Finite
from mistakebound.learners.algorithm_1 import ThresholdName
from mistakebound.learners.named import PotentialName
from mistakebound.learners.potentials import errors_of_each
from mistakebound.numbers.reals import Value
from mistakebound_properties.adversaries.any_learner import attack
from mistakebound_properties.adversaries.histograms import worst_case
from mistakebound_properties.adversaries.result import WorstCase
from mistakebound_properties.cases import ExpertsCase, Game, Parameters, Point, TableCase
from mistakebound_properties.claim import Judgement, OutsideHypotheses, Sample, Sweep
from mistakebound_properties.strategies.abstention import has_horizon, setups
from mistakebound_properties.strategies.sequences import sequences

SAID = {Prediction.NEGATIVE: "-", Prediction.ABSTAIN: "abstain", Prediction.POSITIVE: "+"}


def shown(point: Point) -> str:
    return f"({', '.join(map(str, point))})" if isinstance(point, tuple) else str(point)


class Run(NamedTuple):
    learner: Algorithm1
    rounds: list[dict[str, Value | str]]
    reached: dict[str, bool]
    under_ceiling: bool  # whether the proof's invariant held throughout

    def judged(self, abstentions: Value, also: bool = True) -> Judgement:
        """Against a (k, abstentions) bound."""
        learner = self.learner
        facts: dict[str, Value | str] = {
            "horizon": learner.horizon,
            "mistakes": learner.mistakes,
            "mistakes allowed": learner.budget,
            "abstentions": learner.abstentions,
            "abstentions allowed": abstentions,
        }
        holds = also and learner.mistakes <= learner.budget and learner.abstentions <= abstentions
        score = learner.state.c * 100 // (learner.horizon + 1)
        return Judgement(holds, facts, rounds=self.rounds, reached=self.reached, score=score)


def play(game: Game, threshold: ThresholdName = "repaired", potential: Any = None) -> Run:
    try:
        learner = Algorithm1(potential or game.build(), budget=game.budget, threshold=threshold)
    except NoHorizon as error:
        raise OutsideHypotheses(f"the claim needs a horizon, and {error}") from None
    under_ceiling, tie, all_wrong = learner.value < learner.ceiling, False, False
    rounds: list[dict[str, Value | str]] = []
    sequence, hypotheses = game.sequence(), learner.hypotheses
    for (point, _), (x, label) in zip(game.rounds, sequence, strict=True):
        parts, limit = learner.parts(x), learner.threshold
        (prediction,) = learner.run([(x, label)])
        rounds.append(
            {
                "example": shown(point),
                "if -": parts[0],
                "if +": parts[1],
                "threshold": limit,
                "prediction": SAID[prediction],
                "label": SAID[Prediction(label)],
            }
        )
        under_ceiling = under_ceiling and learner.value < learner.ceiling
        tie |= any(isinstance(part, int | Fraction) and part == limit for part in parts)
        all_wrong |= hypotheses.restrict(x, label) is None
    spent = (
        isinstance(hypotheses, Finite) and min(errors_of_each(hypotheses, sequence)) == game.lies
    )
    reached = {
        "an exact tie": tie,
        "unanimous wrong advice": all_wrong,
        "a repeated example": len({x for x, _ in game.rounds}) < len(rounds),
        "all lies spent": spent and game.lies > 0,
        "all mistakes spent": learner.mistakes == game.budget > 0,
        "an abstention": learner.abstentions > 0,
    }
    return Run(learner, rounds, reached, under_ceiling)


def adaptive(
    names: Sequence[PotentialName], hard: Sequence[str], cases: int, **chosen: Any
) -> Sample:
    """`chosen` is passed to `setups`."""

    def with_rounds(game: Game) -> st.SearchStrategy[Game]:
        learner = Algorithm1(game.build(), budget=game.budget)
        rounds = 10 if game.potential.startswith("ldim") else 20
        return sequences(learner, max_rounds=rounds).map(game.with_rounds)

    strategy = setups(names, **chosen).flatmap(with_rounds)
    return Sample(f"adaptive runs ({', '.join(names)})", strategy, hard, cases)


@lru_cache(maxsize=4096)
def worst_of_game(game: Game, threshold: ThresholdName) -> WorstCase:
    if isinstance(game.hypotheses, ExpertsCase) and not game.potential.startswith("ldim"):
        return worst_case(game.build(), budget=game.budget, threshold=threshold)
    learner = Algorithm1(game.build(), budget=game.budget, threshold=threshold)
    return attack(learner, cutoff=learner.horizon + game.budget + 1)


def worst_games(game: Game, threshold: ThresholdName = "repaired") -> Iterator[Game]:
    """The runs with the most abstentions, the most mistakes, and the most of both."""
    if has_horizon(game):
        worst = worst_of_game(game, threshold)
        yield from dict.fromkeys(map(game.with_rounds, worst.witnesses))
        if worst.cut_off:
            raise LimitExceeded("the adversary stopped following a run that outlasted T₀ + k")


def finite_parameters(size: int, budget: int, lies: int) -> list[Parameters]:
    grid = sorted(product(range(1, size + 1), range(budget + 1), range(lies + 1)), key=sum)
    return [Parameters(k, l, size=n) for n, k, l in grid if l <= k]


def exhaustive(
    name: PotentialName,
    *limits: tuple[int, int, int],
    beta: Fraction | None = None,
    threshold: ThresholdName = "repaired",
) -> Sweep:
    def expand(p: Parameters) -> Iterator[Game]:
        experts = ExpertsCase(p.size)
        game = Game(hypotheses=experts, potential=name, budget=p.budget, lies=p.lies, beta=beta)
        return worst_games(game, threshold)

    rate = f" with β = {beta}" if beta else ""
    scope = f"the worst of all sequences for the {name} potential{rate}, "
    scope += "N ≤ {0}, k ≤ {1}, l ≤ {2}"
    return Sweep(scope, finite_parameters, limits, expand)


def every_table(points: int, size: int) -> Iterator[TableCase]:
    """Every class of at most `size` hypotheses over that many points."""
    rows = ["".join(row) for row in product("-+", repeat=points)]
    for count in range(1, size + 1):
        yield from map(TableCase, combinations(rows, count))


def exhaustive_tables(name: PotentialName, *limits: tuple[int, int, int]) -> Sweep:
    def points(points: int, size: int, lies: int) -> Iterator[Game]:
        for table, l, spare in product(every_table(points, size), range(lies + 1), (0, 1)):
            budget = l + table.build().dimension + spare
            yield Game(hypotheses=table, potential=name, budget=budget, lies=l)

    scope = (
        f"the worst of all sequences for the {name} potential, on each class of "
        "≤ {1} hypotheses over {0} points, l ≤ {2}, k ≤ l + d + 1"
    )
    return Sweep(scope, points, limits, worst_games)
