"""The games that adversaries play. A round is an example, a prediction, and then feedback.

`contest` plays against a learner object, ours or anyone's, with two labels or many. `histograms`
plays against Algorithm 1 on counts of experts, of whom there can then be billions.
"""

from typing import Generic, NamedTuple, TypeAlias, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")
Score: TypeAlias = tuple[int, int]
"""Mistakes and abstentions."""


class Trail(NamedTuple, Generic[Move]):
    """The last move of a run, and the run before it. Runs that start alike share their start."""

    move: Move
    before: "Trail[Move] | None"
    rounds: int


class Position(NamedTuple, Generic[State, Move]):
    """Where a game stands, and how it got there."""

    state: State
    score: Score = (0, 0)
    trail: Trail[Move] | None = None

    @property
    def rounds(self) -> int:
        return self.trail.rounds if self.trail else 0

    def after(
        self, move: Move, state: State, erred: bool, abstained: bool
    ) -> "Position[State, Move]":
        score = self.score[0] + erred, self.score[1] + abstained
        return Position(state, score, Trail(move, self.trail, self.rounds + 1))

    def run(self) -> list[Move]:
        """The moves from the start."""
        moves, trail = [], self.trail
        while trail:
            moves.append(trail.move)
            trail = trail.before
        return moves[::-1]
