"""The games that adversaries play. A round is an example, a prediction, and then feedback.

`contest` plays against a learner object, with two labels or many. `histograms` plays against
Algorithm 1 on counts of experts, of whom there can then be billions.
"""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeAlias, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")
Score: TypeAlias = tuple[int, int]
"""Mistakes and abstentions."""


class Position(NamedTuple, Generic[State, Move]):
    """Where a game stands, and how it got there."""

    state: State
    score: Score = (0, 0)
    move: Move | None = None
    parent: "Position[State, Move] | None" = None

    def after(
        self, move: Move, state: State, erred: bool, abstained: bool
    ) -> "Position[State, Move]":
        return Position(state, (self.score[0] + erred, self.score[1] + abstained), move, self)

    def backwards(self) -> Iterator["Position[State, Move]"]:
        """This position and those before it, without the start."""
        position = self
        while position.parent is not None:
            yield position
            position = position.parent

    def run(self) -> list[Move]:
        """The moves from the start."""
        return [at.move for at in self.backwards() if at.move is not None][::-1]
