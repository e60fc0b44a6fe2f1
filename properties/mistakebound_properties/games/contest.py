"""A learner against an adversary, who chooses each example, hears the prediction, and then chooses
any label that leaves some hypothesis within l errors.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, TypeAlias

import numpy as np

from mistakebound import (
    AssumptionViolated,
    InvalidInput,
    Learner,
    Multiclass,
    MulticlassBandit,
    limits,
)
from mistakebound.fast.audit import Audit
from mistakebound.hypotheses.finite import Advice, finite
from mistakebound.numbers.exact import natural, shown
from mistakebound_properties.games import Position

Player: TypeAlias = Learner | Multiclass | MulticlassBandit  # type: ignore[type-arg]
Round: TypeAlias = tuple[object, int]
"""An example and its label. Two labels are −1 and +1, and many are 0, 1, 2, …"""
Rounds: TypeAlias = list[Round]


def ask(learner: Player, x: object) -> Hashable:
    """Its prediction, which is None for an abstention."""
    if isinstance(learner, Learner):
        return int(learner.predict(x)) or None
    return learner.predict(x)  # type: ignore[arg-type]


def tell(learner: Player, prediction: Hashable, label: Hashable) -> None:
    """Give it the feedback that it may have: a bandit hears the label only when it abstains."""
    if not isinstance(learner, MulticlassBandit):
        learner.update(label)  # type: ignore[arg-type]
    elif prediction is None:
        learner.reveal(label)
    else:
        learner.judge(prediction == label)


def play_round(learner: Player, x: object, label: Hashable) -> Hashable:
    """Ask and tell. It returns the prediction."""
    tell(learner, prediction := ask(learner, x), label)
    return prediction


class Standing(NamedTuple):
    """A learner between two rounds. It is never changed: each round is played on a copy."""

    learner: Player
    errors: Audit | None  # the experts' real errors, where the learner cannot know them


Place: TypeAlias = Position[Standing, Round]


class Contest:
    """The game from where a learner stands now. `labels` is how many there are, if not any."""

    def __init__(self, learner: Player, labels: int | None = None) -> None:
        if not isinstance(learner, Learner | Multiclass | MulticlassBandit):
            raise InvalidInput(f"expected one of the library's learners, not {shown(learner)}")
        self.many = not isinstance(learner, Learner)
        if isinstance(learner, Learner):
            if labels is not None:
                raise InvalidInput("this learner's labels are -1 and +1, so give no `labels`")
            self.hypotheses = learner.hypotheses
            self.labels: Sequence[int] = (-1, 1)
        else:
            self.hypotheses = experts = learner.potential.hypotheses
            self.labels = range(
                natural(experts.size + 1 if labels is None else labels, "the number of labels", 2)
            )
        errors = learner.audit if isinstance(learner, MulticlassBandit) else None
        score = learner.mistakes, learner.abstentions
        self.start: Place = Position(Standing(copy(learner), errors), score)

    def examples(self) -> Iterable[object]:
        """Every example. With many labels, only one for each way to group the experts."""
        hypotheses = finite(self.hypotheses)
        if not self.many:
            return hypotheses.domain
        limits.LISTED_EXPERTS.check(hypotheses.size)
        return self._groupings(hypotheses.size)

    def _groupings(self, size: int) -> Iterator[tuple[int, ...]]:
        """Labels are numbered as they first appear, since the learners do not look at names."""
        for advice in self._groupings(size - 1) if size > 1 else [()]:
            yield from ((*advice, says) for says in self.labels[: len(set(advice)) + 1])

    def _labels_worth_trying(self, x: object) -> Sequence[int]:
        """With many labels, one stands for all those that nobody advises."""
        if not self.many:
            return self.labels
        advised = dict.fromkeys(x)  # type: ignore[call-overload]
        unadvised = (label for label in self.labels[: len(advised) + 1] if label not in advised)
        return [*advised, *list(unadvised)[:1]]

    def prediction(self, place: Place, x: object) -> Hashable:
        return ask(copy(place.state.learner), x)

    def outcomes(self, place: Place, x: object, labels: Iterable[int] = ()) -> Iterator[Place]:
        """Where an example leads under each label that is allowed, among all or those given."""
        asked = copy(place.state.learner)
        prediction = ask(asked, x)
        for label in labels or self._labels_worth_trying(x):
            errors = place.state.errors
            if errors is not None:
                errors = errors.after(Advice.of(np.where(np.equal(x, label), 1, -1)), 1)  # type: ignore[call-overload]
                if not errors:
                    continue
            try:
                tell(learner := copy(asked), prediction, label)
            except AssumptionViolated:
                continue
            erred = prediction not in (None, label)
            yield place.after((x, label), Standing(learner, errors), erred, prediction is None)

    def progress(self, place: Place, examples: Iterable[object]) -> Iterator[Place]:
        """The outcomes of all these examples, but for those that the learner takes no notice of.

        Such a round can only use up lies, so no worst run needs one.
        """
        before = place.score, place.state.learner.state
        for x in examples:
            for after in self.outcomes(place, x):
                if (after.score, after.state.learner.state) != before:
                    yield after

    def key(self, place: Place) -> object:
        """Positions with the same key have the same future."""
        learner, errors = place.state
        return learner.state, learner.audit, errors, place.score
