"""How a game handles a learner: it asks for a prediction and gives feedback, always on a copy."""

from collections.abc import Hashable
from copy import copy
from typing import Protocol, TypeAlias

from mistakebound import Learner, Multiclass, MulticlassBandit, SlackVote, SlackVoteBandit
from mistakebound.learners.labels import BanditFeedback
from mistakebound.learners.votes import Vote

Ours: TypeAlias = Learner | Multiclass | MulticlassBandit | SlackVote | SlackVoteBandit  # type: ignore[type-arg]
"""The library's deterministic learners, and subclasses of them."""


def ask(learner: Ours, x: object) -> Hashable:
    """Its prediction, which is None for an abstention."""
    if isinstance(learner, Learner):
        return int(learner.predict(x)) or None
    return learner.predict(x)  # type: ignore[arg-type]


def tell(learner: Ours, prediction: Hashable, label: Hashable) -> None:
    """Give it the feedback that it may have: a bandit hears the label only when it abstains."""
    if not isinstance(learner, BanditFeedback):
        learner.update(label)  # type: ignore[arg-type]
    elif prediction is None:
        learner.reveal(label)
    else:
        learner.judge(prediction == label)


def play_round(learner: Ours, x: object, label: Hashable) -> Hashable:
    """Ask and tell. It returns the prediction."""
    tell(learner, prediction := ask(learner, x), label)
    return prediction


class Player(Protocol):
    """The way to handle one kind of learner. Only `ask` and `tell` change the learner given."""

    def copy(self, learner: object, /) -> object: ...

    def ask(self, learner: object, x: object, /) -> Hashable: ...

    def tell(self, learner: object, prediction: Hashable, label: int, /) -> None: ...

    def state(self, learner: object, /) -> Hashable:
        """Two learners with equal states behave alike from now on."""


class Builtin:
    """The library's own learners. All that they know is immutable, so a shallow copy will do."""

    copy, ask, tell = staticmethod(copy), staticmethod(ask), staticmethod(tell)

    @staticmethod
    def state(learner: Ours) -> Hashable:
        state: Hashable = learner.state.exponents if isinstance(learner, Vote) else learner.state
        return state
