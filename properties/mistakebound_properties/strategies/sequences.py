"""Sequences that adapt to a learner and never break its l-mistake assumption.

Hypothesis draws a list of moves, and each is turned into a round by looking at the learner. Any
list of moves is valid, so deleting or simplifying one always gives another valid sequence.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from hypothesis import target
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from mistakebound import AffineSubspaces, Algorithm1, Experts, InvalidInput, Learner, Singletons
from mistakebound.hypotheses.finite import Advice, Finite
from mistakebound.numbers.reals import Real, Value, log
from mistakebound_properties.adversaries.any_learner import outcomes
from mistakebound_properties.adversaries.histograms import is_proved
from mistakebound_properties.adversaries.narrow import narrow_run
from mistakebound_properties.adversaries.result import Rounds
from mistakebound_properties.adversaries.rules import Rules, as_advice


class Move(NamedTuple):
    tactic: str
    pick: int  # seeds the move's own choices
    kind: bool  # let a prediction be right


TACTICS = ("any", "stall", "trip", "edge", "unanimous", "repeat")
MOVES = st.builds(
    Move, st.sampled_from(TACTICS), st.integers(0, 255), st.sampled_from([False] * 4 + [True])
)


def candidates(hypotheses: Any, history: Rounds, pick: int) -> Sequence[Any]:
    """Examples worth trying next."""
    chance, seen = random.Random(pick), [x for x, _ in history[-3:]]
    if isinstance(hypotheses, Experts):  # from all −1 to all +1, an expert at a time
        n = hypotheses.size
        rank, cuts = np.array(chance.sample(range(n), n)), range(n + 1)
        if pick % 3 < 2:  # so that a lone dissenter is one of the best experts, or of the worst
            errors = sum((np.array(list(x)) != y for x, y in history), np.zeros(n, int))
            rank = np.lexsort((rank, errors)).argsort()
        some = cuts if n <= 16 else sorted({0, 1, n // 2, n - 1, n, *chance.sample(cuts, 4)})
        return [Advice.of(np.where(rank < cut, 1, -1)) for cut in some]
    if isinstance(hypotheses, Finite):
        domain = hypotheses.domain
        return domain if len(domain) <= 16 else chance.sample(domain, 16)
    if isinstance(hypotheses, Singletons):
        return [len(history), *seen]
    if isinstance(hypotheses, AffineSubspaces):  # fresh points, and one in line with old ones
        general = tuple(Fraction(len(history) ** (i + 1)) for i in range(hypotheses.ambient))
        near = tuple(Fraction(chance.randint(-1, 1)) for _ in general)
        a, b = chance.choices([x for x, _ in history] or [near], k=2)
        return [general, near, tuple((3 * p - q) / 2 for p, q in zip(a, b, strict=True)), *seen]
    raise InvalidInput(f"pass examples=[...] to say what {hypotheses!r} can be asked")


def _rough_log(value: Value) -> float:
    """It only steers the search. Two equal reals cannot be compared exactly."""
    if isinstance(value, Real):
        return float(log(1 + value))
    return math.log(value.numerator + value.denominator) - math.log(value.denominator)


def next_round(
    learner: Learner[Any], history: Rounds, move: Move, examples: Sequence[Any] | None = None
) -> tuple[Any, int]:
    options = examples or candidates(learner.hypotheses, history, move.pick)
    x = options[move.pick % len(options)]

    def harm(after: Learner[Any]) -> tuple[float, ...]:
        left = after.value if isinstance(after, Algorithm1) else 0
        wanted = after.abstentions, after.mistakes
        return *wanted[:: 1 if move.tactic == "stall" else -1], _rough_log(left)

    if move.tactic in ("stall", "trip"):  # the abstention, or the mistake, that leaves the most
        rounds = [(harm(after), o, y) for o in options for y, after in outcomes(learner, o)]
        return max(rounds, key=lambda entry: entry[0])[1:]
    if move.tactic == "edge":  # on either side of where the prediction changes
        said = [copy(learner).predict(option) for option in options]
        changes = [i for i in range(1, len(options)) if said[i] != said[i - 1]]
        if changes:
            x = options[changes[move.pick % len(changes)] - move.pick // 2 % 2]
    elif move.tactic == "unanimous":
        x = options[-(move.pick % 2)]
    elif move.tactic == "repeat" and history:
        x = history[move.pick % len(history)][0]
    allowed = list(outcomes(learner, x))[:: 1 - move.pick // 4 % 2 * 2]
    return x, (min if move.kind else max)(allowed, key=lambda pair: pair[1].mistakes)[0]


def play_moves(
    learner: Learner[Any], moves: Iterable[Move], examples: Sequence[Any] | None = None
) -> Rounds:
    learner, history = copy(learner), list[tuple[Any, int]]()
    for move in moves:
        history.append(next_round(learner, history, move, examples))
        learner.run(history[-1:])
    return history


def _siege(mistakes: int, pick: int, stalls: int) -> list[tuple[Move, int]]:
    """Force some mistakes, and then abstentions for as long as they last."""
    return [(Move("trip", pick, False), mistakes), (Move("stall", pick, False), 1 + stalls)]


def sequences(
    learner: Learner[Any], *, max_rounds: int = 24, examples: Sequence[Any] | None = None
) -> st.SearchStrategy[Rounds]:
    """Lists of (example, label) aimed at this learner, which is left untouched."""

    def play(blocks: list[tuple[Move, int]]) -> Rounds:
        moves = [m._replace(pick=m.pick + 24 * i) for m, times in blocks for i in range(times)]
        return play_moves(learner, moves[:max_rounds], examples)

    times = st.sampled_from([1, 1, 1, 2, 3, max_rounds // 2 + 1])
    free = st.lists(st.tuples(MOVES, times), min_size=1, max_size=max(max_rounds, 1))
    opening, stalls = st.sampled_from([0, 0, 0, 1, 3]), st.integers(0, 3 * max_rounds)
    siege = st.builds(_siege, opening, st.integers(0, 255), stalls)
    adaptive = (free | siege).map(play)
    fresh = not learner.rounds and not examples
    if fresh and isinstance(learner, Algorithm1) and is_proved(learner.potential):
        return adaptive | _searched(learner, max_rounds)
    return adaptive


def _searched(learner: Algorithm1, max_rounds: int) -> st.SearchStrategy[Rounds]:
    """The narrow search's run, with the experts shuffled and some rounds' labels exchanged."""
    potential: Any = learner.potential

    @cache
    def found() -> Rounds:
        run = narrow_run(Rules(potential, learner.budget, "repaired"), widths=(1, 8))
        return list(as_advice(potential.hypotheses.size, run[:max_rounds]))

    def disguised(seed: int, length: int) -> Rounds:
        chance = np.random.default_rng(seed)
        order, signs = (
            chance.permutation(potential.hypotheses.size),
            chance.choice([1, 1, -1], len(found())),
        )
        pairs = zip(found(), signs.tolist(), strict=True)
        return [(Advice.of(sign * x[order]), sign * y) for (x, y), sign in pairs][:length]

    return st.builds(disguised, st.integers(0, 255), st.integers(1, 3 * max_rounds + 1)).filter(
        bool
    )


def learner_machine(
    learners: st.SearchStrategy[Learner[Any]], check: Callable[[Any], object]
) -> type[RuleBasedStateMachine]:
    """A state machine that attacks a drawn learner, and calls `check` on it after every round."""

    class LearnerMachine(RuleBasedStateMachine):
        def __init__(self) -> None:
            super().__init__()
            self.history: Rounds = []

        @initialize(learner=learners)
        def start(self, learner: Learner[Any]) -> None:
            self.learner = copy(learner)

        @rule(move=MOVES)
        def play(self, move: Move) -> None:
            self.history.append(next_round(self.learner, self.history, move))
            self.learner.run(self.history[-1:])

        @invariant()
        def checked(self) -> None:
            check(self.learner)

        def teardown(self) -> None:
            if self.history:
                target(self.learner.mistakes + self.learner.abstentions)

    return LearnerMachine
