"""Handling anyone's learner: any object with `predict(advice)` and `update(label)`."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from mistakebound import InvalidInput
from mistakebound.hypotheses.finite import Advice
from mistakebound.numbers.exact import shown
from mistakebound_properties.games import players
from mistakebound_properties.games.copying import Copier

ASKED_TWICE = 500
"""So many of the first questions are put to two copies, which must agree."""


class AnyLearner(Protocol):
    def predict(self, advice: NDArray[np.int64], /) -> object: ...

    def update(self, label: int, /) -> object: ...


def as_array(advice: object) -> NDArray[np.int64]:
    """A new array, which a learner may keep or overwrite."""
    if isinstance(advice, Advice):
        bits = np.unpackbits(np.frombuffer(advice.packed, np.uint8), bitorder="little")
        return 2 * bits[: advice.size].astype(np.int64) - 1
    return np.array(advice, np.int64)


def not_deterministic(evidence: str) -> InvalidInput:
    return InvalidInput(
        f"the learner is not deterministic: {evidence}. Look for randomness, or for state that is "
        "kept outside the object, such as in a global or a class attribute."
    )


class Foreign:
    """The `Player` for a learner that may change its state in place."""

    def __init__(self, learner: object, labels: Sequence[int]) -> None:
        self.labels, self.copier, self._asked = labels, Copier(learner), 0
        self.copy, self.state = self.copier.copy, self.copier.state

    def ask(self, learner: object, x: object) -> Hashable:
        self._asked += 1
        twin = self.copy(learner) if self._asked <= ASKED_TWICE else None
        with self.copier.watching(learner, new_round=True):
            prediction = self.predict(learner, x)
        if twin is not None and (other := self.predict(twin, x)) != prediction:
            raise not_deterministic(f"two copies of it answered {prediction} and {other}")
        return prediction

    def tell(self, learner: object, prediction: Hashable, label: int) -> None:
        with self.copier.watching(learner, new_round=False):
            self.update(learner, prediction, label)

    def predict(self, learner: object, x: object) -> Hashable:
        if isinstance(learner, players.Ours):
            return players.ask(learner, x)
        said = cast(AnyLearner, learner).predict(as_array(x))
        number = said.item() if isinstance(said, np.ndarray) and said.ndim == 0 else said
        if number is None:
            return None
        if isinstance(number, Real) and not isinstance(number, bool):
            if number in self.labels:
                return int(number)  # type: ignore[call-overload, no-any-return]
            if number == 0:
                return None
        allowed = "-1, +1, 0" if -1 in self.labels else f"a label from 0 to {self.labels[-1]}"
        raise InvalidInput(f"predict returned {shown(said)}, but must return {allowed} or None")

    def update(self, learner: object, prediction: Hashable, label: int) -> None:
        if isinstance(learner, players.Ours):
            players.tell(learner, prediction, label)
        else:
            cast(AnyLearner, learner).update(label)
