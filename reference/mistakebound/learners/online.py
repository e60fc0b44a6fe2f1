"""What FOL needs of an online learner, and Halving as an example of one."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from mistakebound.errors import AssumptionViolated, InvalidInput
from mistakebound.hypotheses.finite import Finite, finite
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import natural, shown, sign
from mistakebound.spec.fol import outvoted


class OnlineLearner(Protocol):
    """A learner tied to `size` examples, which it knows by index.

    Its methods must be pure and its models immutable: FOL keeps old models as voters, and may
    play a run a second time at a higher precision.
    """

    @property
    def size(self) -> int: ...

    def start(self) -> Any:
        """The first model, w₁."""

    def loss(self, model: Any, index: int, /) -> int:
        """1 if the model is wrong on the example, else 0."""

    def update(self, model: Any, index: int, loss: int, /) -> Any:
        """The next model. A conservative learner returns the same one when the loss is 0."""


def checked_size(learner: OnlineLearner) -> int:
    if missing := [n for n in ("size", "start", "loss", "update") if not hasattr(learner, n)]:
        raise InvalidInput(f"a learner needs size, start, loss and update; it lacks {missing[0]}")
    return natural(learner.size, "the learner's size", least=1)


class Checked:
    """A learner whose losses are refused unless they are 0 or 1."""

    def __init__(self, learner: OnlineLearner) -> None:
        self._loss, self.update = learner.loss, learner.update

    def loss(self, model: Any, index: int) -> int:
        loss = self._loss(model, index)
        if loss not in (0, 1):
            raise InvalidInput(f"the learner's loss must be 0 or 1, not {shown(loss)}")
        return int(loss)


def wrong_examples(learner: OnlineLearner, model: Any) -> list[int]:
    loss = Checked(learner).loss
    return [i for i in range(learner.size) if loss(model, i)]


def majority(votes: Sequence[int]) -> int:
    """The label that more than half of the votes give, or 0, which is wrong for either label."""
    cast = list(entries(votes, "the votes"))
    return next((label for label in (-1, 1) if 2 * cast.count(label) > len(cast)), 0)


class HalvingLearner:
    """Halving on labelled examples, learning from its mistakes only. A model is a mask."""

    def __init__(self, hypotheses: Finite, examples: Iterable[tuple[Any, int]]) -> None:
        self._members = consistent = finite(hypotheses).members
        pairs = entries(examples, "the examples", ordered=False)
        self._right = [hypotheses.example(x).saying(sign(y), consistent) for x, y in pairs]
        self.size = natural(len(self._right), "the number of examples", least=1)
        for position, right in enumerate(self._right, 1):
            if not (consistent := consistent & right):
                raise AssumptionViolated(position, 0)
        self.mistake_bound = hypotheses.size.bit_length() - 1

    def start(self) -> int:
        return self._members

    def loss(self, model: int, index: int) -> int:
        return int(outvoted((model & ~self._right[index]).bit_count(), model.bit_count()))

    def update(self, model: int, index: int, loss: int) -> int:
        return model & self._right[index] if loss else model
