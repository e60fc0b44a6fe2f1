"""Handling anyone's learner: any object with `predict(advice)` and `update(label)`."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from mistakebound import InvalidInput, Learner
from mistakebound.hypotheses.finite import Advice
from mistakebound.numbers.exact import shown
from mistakebound_properties.games import players
from mistakebound_properties.games.copying import Copier
from mistakebound_properties.games.watching import Watcher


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
        self.labels, self.copier, self.watcher = labels, Copier(learner), Watcher(type(learner))
        self.copy, self._original = self.copier.copy, learner
        self.at_first = self.copier.contents(learner).digest

    def check_untouched(self) -> None:
        now = self.copier.contents(self._original).digest
        if isinstance(now, bytes) and now != self.at_first:
            raise InvalidInput("the learner cannot be copied: playing its copies has changed it")

    def state(self, learner: object) -> Hashable:
        live = self.watcher.what_matters(learner)
        contents = (
            self.copier.contents(learner) if live is None else self.copier.contents(live, learner)
        )
        self.copier.check(contents)
        return contents.digest

    def ask(self, learner: object, x: object) -> Hashable:
        with self.watcher.watching(learner, new_round=True):
            return self.predict(learner, x)

    def tell(self, learner: object, prediction: Hashable, label: int) -> None:
        with self.watcher.watching(learner, new_round=False):
            self.update(learner, prediction, label)

    def predict(self, learner: object, x: object) -> Hashable:
        said = cast(AnyLearner, learner).predict(x if isinstance(learner, Learner) else as_array(x))  # type: ignore[arg-type]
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
