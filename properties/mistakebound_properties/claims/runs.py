"""What the claims about runs of Algorithm 1 share: playing a game, and finding hard ones."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from hypothesis import strategies as st

from mistakebound import (
    Algorithm1,
    LimitExceeded,
    NoHorizon,
    Prediction,
    binomial_sum,
    statements,
    vocabulary,
)
from mistakebound.fast.tally import Tally
from mistakebound.hypotheses.finite import Finite
from mistakebound.language.formulas import evaluated
from mistakebound.learners.algorithm_1 import Preference, ThresholdName
from mistakebound.learners.named import PotentialName, over_labellings
from mistakebound.learners.potentials import as_advice
from mistakebound.numbers.reals import Value
from mistakebound.spec import bounds
from mistakebound.spec.potentials import binomial, summary_of
from mistakebound.statements import Statement
from mistakebound_properties.adversaries.any_learner import attack
from mistakebound_properties.adversaries.histograms import exhaustive_worst_case
from mistakebound_properties.adversaries.result import WorstCase
from mistakebound_properties.cases import ExpertsCase, Game, Parameters, Point, TableCase, given_of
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
    states: list[dict[Any, Any]]  # the statements' symbols at the start, and whenever they change
    given: dict[str, Any]
    before: list[dict[str, Value | str]]  # the learner's state before each round

    def judged(self, statement: Statement, sizes: Mapping[Any, int] = {}) -> Judgement:
        """The statement must hold throughout. Its last relation bounds the abstentions."""
        learner, states = self.learner, [{**state, **sizes} for state in self.states]
        others = evaluated(statement.shows[-1].lhs, states[-1]) - learner.abstentions
        facts: dict[str, Value | str] = {
            "horizon": learner.horizon,
            "mistakes": learner.mistakes,
            "mistakes allowed": learner.budget,
            "abstentions": learner.abstentions,
            "abstentions allowed": evaluated(statement.shows[-1].rhs, states[-1]) - others,
        }
        holds, score = (
            all(map(statement.holds, states)),
            learner.state.c * 100 // (learner.horizon + 1),
        )
        return Judgement(
            holds,
            facts,
            rounds=self.rounds,
            given=self.given,
            states=self.before,
            reached=self.reached,
            score=score,
        )


def _symbols(learner: Algorithm1) -> dict[Any, Any]:
    return {
        vocabulary.B: lambda n, k: binomial_sum(int(n), int(k)),
        bounds.k: learner.budget,
        vocabulary.T0: learner.horizon,
        statements.Phi: learner.value,
        statements.c: learner.state.c,
        statements.m: learner.state.m,
        vocabulary.mistakes: learner.mistakes,
        vocabulary.abstentions: learner.abstentions,
    }


def _errors(learner: Algorithm1) -> dict[str, str]:
    """e(h, S) for each expert, if they are few. One who adds nothing any more has a dash."""
    summary, experts = learner.state.summary, learner.hypotheses
    if not isinstance(summary, Tally) or not isinstance(experts, Finite) or experts.size > 12:
        return {}
    levels = ([e for e, members in summary.levels if members >> h & 1] for h in range(experts.size))
    return {"errors": " ".join(str(found[0]) if found else "–" for found in levels)}


def play(
    game: Game,
    threshold: ThresholdName = "repaired",
    potential: Any = None,
    prefer: Preference = "positive",
) -> Run:
    try:
        learner = Algorithm1(
            potential or game.build(), budget=game.budget, threshold=threshold, prefer=prefer
        )
    except NoHorizon as error:
        raise OutsideHypotheses(f"the claim needs a horizon, and {error}") from None
    states, tie, all_wrong = [_symbols(learner)], False, False
    rounds: list[dict[str, Value | str]] = []
    before: list[dict[str, Value | str]] = []
    sequence, hypotheses = game.sequence(), learner.hypotheses
    for (point, _), (x, label) in zip(game.rounds, sequence, strict=True):
        parts, limit = learner.parts(x), learner.threshold
        before.append({"c": learner.state.c, "m": learner.state.m, **_errors(learner)})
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
        if prediction != label:
            states.append(_symbols(learner))
        tie |= any(isinstance(part, int | Fraction) and part == limit for part in parts)
        all_wrong |= hypotheses.restrict(x, label) is None
    spent = False
    if isinstance(hypotheses, Finite):
        errors = summary_of(binomial(hypotheses.size, 0), as_advice(hypotheses, sequence))
        spent = min(errors) == game.lies
    reached = {
        "an exact tie": tie,
        "unanimous wrong advice": all_wrong,
        "a repeated example": len({x for x, _ in game.rounds}) < len(rounds),
        "all lies spent": spent and game.lies > 0,
        "all mistakes spent": learner.mistakes == game.budget > 0,
        "an abstention": learner.abstentions > 0,
    }
    return Run(learner, rounds, reached, states, given_of(game, learner.potential), before)


def adaptive(
    names: Sequence[PotentialName],
    hard: Sequence[str],
    cases: int,
    prefer: Preference = "positive",
    **chosen: Any,
) -> Sample:
    """`chosen` is passed to `setups`."""

    def with_rounds(game: Game) -> st.SearchStrategy[Game]:
        learner = Algorithm1(game.build(), budget=game.budget, prefer=prefer)
        rounds = 10 if over_labellings(game.potential) else 20
        return sequences(learner, max_rounds=rounds).map(game.with_rounds)

    strategy = setups(names, **chosen).flatmap(with_rounds)
    return Sample(f"adaptive runs ({', '.join(names)})", strategy, hard, cases)


@lru_cache(maxsize=4096)
def worst_of_game(game: Game, threshold: ThresholdName) -> WorstCase:
    if isinstance(game.hypotheses, ExpertsCase) and not over_labellings(game.potential):
        return exhaustive_worst_case(game.build(), game.budget, threshold)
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
