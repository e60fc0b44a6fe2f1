"""Sequences that adapt to a learner and never break its l-mistake assumption."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar, cast

import numpy as np
from hypothesis import currently_in_test_context, note, target
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from mistakebound import Algorithm1
from mistakebound.hypotheses.finite import Advice
from mistakebound.learners.potentials import SumOverHypotheses
from mistakebound_properties.adversaries.attack import Attack, usual_cutoff
from mistakebound_properties.adversaries.threshold import narrow_run
from mistakebound_properties.adversaries.worst_case import is_proved
from mistakebound_properties.games.contest import Contest, Rounds, contest_with
from mistakebound_properties.games.foreign import Foreign
from mistakebound_properties.games.histograms import CountedRound, Rules, as_advice
from mistakebound_properties.strategies.tactics import TACTICS, Move, next_place, play_moves

Attacked = TypeVar("Attacked")

SHORT_ATTACK = {"splits": 3_000, "narrow": 3_000, "waiting": 500}
"""About half a second."""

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


_ATTACKED: dict[object, tuple[Foreign, list[Rounds]]] = {}
"""The witnesses for the last few learners. A test often makes the same one for each case.

A key names classes by their identity, so the player that holds them is kept too.
"""


def _attacked(contest: Contest) -> list[Rounds]:
    """The worst runs that a short `attack` finds on someone else's learner."""
    if (
        not (isinstance(player := contest.player, Foreign) and contest.experts)
        or contest.lies is None
    ):
        return []
    key = player.at_first, contest.experts, contest.lies, contest.labels
    if key not in _ATTACKED:
        if len(_ATTACKED) >= 64:
            _ATTACKED.clear()
        search = Attack(contest, usual_cutoff(contest), questions=SHORT_ATTACK)
        _ATTACKED[key] = player, [run for run in search.worst().witnesses if run]
    return _ATTACKED[key][1]


def _draw_worst(draw: st.DrawFn, contest: Contest, learner: object, most: int) -> Rounds:
    """The start of the worst run that a search knows for this learner, if there is one."""
    if runs := _attacked(contest):
        return contest.written(draw(st.sampled_from(runs))[:most])
    if (
        contest.builtin
        and isinstance(learner, Algorithm1)
        and not learner.rounds
        and is_proved(learner.potential)
    ):
        run = _worst_run(learner.potential, learner.budget) if contest.lies == learner.lies else []
        return disguised(contest.experts, run[:most], draw(PICKS))
    return []


def draw_sequence(
    draw: st.DrawFn,
    learner: object,
    max_rounds: int,
    examples: Sequence[object] | None = None,
    **game: int | None,
) -> Rounds:
    """Free moves, or moves that force the learner, or the worst run that a search has found."""
    kind, contest = draw(_KINDS), contest_with(learner, **game)
    if (
        kind == "worst"
        and not examples
        and (run := _draw_worst(draw, contest, learner, max_rounds))
    ):
        return run[: draw(st.integers(1, 3 * max_rounds + 1))]
    moves = (_mistakes_then_abstentions if kind == "forcing" else _free_moves)(max_rounds)
    return play_moves(contest, draw(moves)[:max_rounds], examples)


def sequences(
    learner: object,
    *,
    experts: int | None = None,
    lies: int | None = None,
    labels: int | None = None,
    max_rounds: int = 24,
    examples: Sequence[object] | None = None,
) -> st.SearchStrategy[Rounds]:
    """Lists of (example, label) aimed at this learner, which is left untouched.

    The runs have splits at its threshold, ties, unanimous wrong advice, repeats, and the worst run
    that a search finds. `experts`, `lies` and `labels` are as for `attack`. For your own learner
    that search takes about a second, so call this outside the test, or Hypothesis may find the draw
    too slow.
    """
    game = {"experts": experts, "lies": lies, "labels": labels}
    contest = contest_with(learner, **game)
    listed = None if examples is None else contest.checked(examples)
    if not listed and not currently_in_test_context():
        _attacked(contest)  # now, so that no draw is slow

    @st.composite
    def aimed_at_the_learner(draw: st.DrawFn) -> Rounds:
        return draw_sequence(draw, learner, max_rounds, listed, **game)

    return aimed_at_the_learner()


def learner_machine(
    learners: st.SearchStrategy[Attacked],
    check: Callable[[Attacked], object],
    *,
    experts: int | None = None,
    lies: int | None = None,
    labels: int | None = None,
) -> type[RuleBasedStateMachine]:
    """A state machine that attacks a drawn learner, and calls `check` on it after every round.

    `experts`, `lies` and `labels` are as for `attack`.
    """

    class LearnerMachine(RuleBasedStateMachine):
        @initialize(learner=learners, searched=st.booleans(), data=st.data())
        def start(self, learner: Attacked, searched: bool, data: st.DataObject) -> None:
            self.contest = contest_with(learner, experts, lies, labels)
            self.place = self.contest.start
            self.opening = (
                _draw_worst(cast(st.DrawFn, data.draw), self.contest, learner, 200)
                if searched
                else []
            )

        @rule(move=MOVES)
        def play(self, move: Move) -> None:
            if self.place.rounds < len(self.opening):
                x, label = self.opening[self.place.rounds]
                (self.place,) = self.contest.outcomes(self.place, x, [label])
            else:
                self.place = next_place(self.contest, self.place, move)
            note(f"advice and label: {self.contest.written(self.place.run())[-1]}")

        @invariant()
        def checked(self) -> None:
            check(cast(Attacked, self.place.state.learner))

        def teardown(self) -> None:
            if hasattr(self, "place") and self.place.rounds:
                target(sum(self.place.score))

    return LearnerMachine
