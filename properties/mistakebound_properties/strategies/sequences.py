"""Sequences that adapt to a learner and never break its l-mistake assumption."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from hypothesis import strategies as st
from hypothesis import target
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from mistakebound import Algorithm1
from mistakebound.hypotheses.finite import Advice
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound_properties.adversaries.threshold import narrow_run
from mistakebound_properties.adversaries.worst_case import is_proved
from mistakebound_properties.games.contest import Contest, Player, Rounds
from mistakebound_properties.games.histograms import CountedRound, Rules, as_advice
from mistakebound_properties.strategies.tactics import TACTICS, Move, next_place, play_moves

Attacked = TypeVar("Attacked", bound=Player)

PICKS = st.integers(0, 95)
MOVES = st.builds(Move, st.sampled_from(TACTICS), PICKS, st.sampled_from([False] * 4 + [True]))
_KINDS = st.sampled_from(["free", "forcing", "worst"])


def _repeated(move: Move, times: int) -> list[Move]:
    return [move._replace(pick=move.pick + 24 * i) for i in range(times)]


@st.composite
def _free_moves(draw: st.DrawFn, most: int) -> list[Move]:
    times = st.sampled_from([1, 1, 1, 2, 3, most // 2 + 1])
    blocks = draw(st.lists(st.tuples(MOVES, times), min_size=1, max_size=max(most, 1)))
    return [move for block in blocks for move in _repeated(*block)]


@st.composite
def _mistakes_then_abstentions(draw: st.DrawFn, most: int) -> list[Move]:
    mistakes, pick = draw(st.sampled_from([0, 0, 0, 1, 3])), draw(PICKS)
    stalls = _repeated(Move("stall", pick, False), draw(st.integers(1, 3 * most + 1)))
    return _repeated(Move("trip", pick, False), mistakes) + stalls


def disguised(size: int, run: Sequence[CountedRound], disguise: int) -> Rounds:
    """A counted run as advice, with the experts shuffled and some rounds' labels exchanged."""
    chance = np.random.default_rng(disguise)
    order, flips = chance.permutation(size), chance.choice([1, 1, -1], len(run)).tolist()
    pairs = zip(as_advice(size, run), flips, strict=True)
    return [(Advice.of(flip * x[order]), flip * y) for (x, y), flip in pairs]


@lru_cache(maxsize=64)
def _worst_run(potential: SumOverHypotheses, budget: int) -> list[CountedRound]:
    return narrow_run(Rules(potential, budget, "repaired"), widths=(1, 8))


def draw_sequence(
    draw: st.DrawFn,
    learner: Player,
    max_rounds: int,
    examples: Sequence[object] | None = None,
    labels: int | None = None,
) -> Rounds:
    """Free moves, or moves that force the learner, or for Algorithm 1 the narrow search's run."""
    kind, fresh = draw(_KINDS), not learner.rounds and not examples
    if kind == "worst" and fresh and isinstance(learner, Algorithm1):
        potential = learner.potential
        if is_proved(potential) and (run := _worst_run(potential, learner.budget)[:max_rounds]):
            disguise, length = draw(PICKS), draw(st.integers(1, 3 * max_rounds + 1))
            return disguised(potential.hypotheses.size, run, disguise)[:length]
    moves = (_mistakes_then_abstentions if kind == "forcing" else _free_moves)(max_rounds)
    return play_moves(Contest(learner, labels), draw(moves)[:max_rounds], examples)


@st.composite
def sequences(
    draw: st.DrawFn,
    learner: Player,
    *,
    max_rounds: int = 24,
    examples: Sequence[object] | None = None,
    labels: int | None = None,
) -> Rounds:
    """Lists of (example, label) aimed at this learner, which is left untouched."""
    return draw_sequence(draw, learner, max_rounds, examples, labels)


def learner_machine(
    learners: st.SearchStrategy[Attacked],
    check: Callable[[Attacked], object],
    *,
    labels: int | None = None,
) -> type[RuleBasedStateMachine]:
    """A state machine that attacks a drawn learner, and calls `check` on it after every round."""

    class LearnerMachine(RuleBasedStateMachine):
        @initialize(learner=learners)
        def start(self, learner: Attacked) -> None:
            self.contest = Contest(learner, labels)
            self.place = self.contest.start

        @rule(move=MOVES)
        def play(self, move: Move) -> None:
            self.place = next_place(self.contest, self.place, move)

        @invariant()
        def checked(self) -> None:
            check(self.place.state.learner)  # type: ignore[arg-type]

        def teardown(self) -> None:
            if hasattr(self, "place") and self.place.parent:
                target(sum(self.place.score))

    return LearnerMachine
