"""A learner against an adversary, who chooses each example, hears the prediction, and then chooses
any label that leaves some hypothesis within l errors.
"""

import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice, product
from traceback import walk_tb
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from mistakebound import (
    AssumptionViolated,
    Experts,
    InvalidInput,
    Learner,
    LittlestoneClass,
    Multiclass,
    MulticlassBandit,
    PricedVote,
    limits,
)
from mistakebound.hypotheses.finite import Advice, examples_of, finite
from mistakebound.learners.votes import Vote
from mistakebound.numbers.arrays import entries
from mistakebound.numbers.exact import natural, shown
from mistakebound_properties.games import Position, Score
from mistakebound_properties.games.foreign import Foreign, as_array, not_deterministic
from mistakebound_properties.games.players import Builtin, Ours, Player

Round: TypeAlias = tuple[object, int]
"""An example and its label. Two labels are −1 and +1, and many are 0, 1, 2, …"""
Rounds: TypeAlias = list[Round]
SIGNS = (-1, 1)


class Standing(NamedTuple):
    """A learner between two rounds. It is never changed: each round is played on a copy."""

    learner: object
    errors: NDArray[np.int32] | None  # each expert's, unless the learner's own check is enough
    digest: Hashable = None  # the learner's state, where a search has worked it out

    @property
    def total_errors(self) -> int:
        return 0 if self.errors is None else int(self.errors.sum())


Place: TypeAlias = Position[Standing, Round]


def _is_own_refusal(error: Exception, learner: object) -> bool:
    """Whether the learner's own check refused a label, and not that of a learner inside it."""
    *_, (frame, _) = walk_tb(error.__traceback__)
    return isinstance(error, AssumptionViolated) and frame.f_locals.get("self") is learner


def _assumed_lies(learner: object) -> int | None:
    """The l that one of the library's learners was given, if it takes one."""
    return learner.lies if isinstance(learner, Learner | Multiclass | MulticlassBandit) else None


class Contest:
    """The game from where a learner stands now. `contest_with` sets one up from a user's arguments.

    With `lies`, the contest counts the experts' errors. Without, the learner must refuse a label
    that breaks its assumption, as the library's do.
    """

    def __init__(
        self,
        player: Player,
        learner: object,
        hypotheses: LittlestoneClass,
        labels: Sequence[int] = SIGNS,
        lies: int | None = None,
    ) -> None:
        self.player, self.hypotheses, self.labels = player, hypotheses, labels
        self.lies = _assumed_lies(learner) if lies is None else lies
        self.experts = hypotheses.size if isinstance(hypotheses, Experts) else 0
        self.many, self.ours = labels != SIGNS, isinstance(learner, Ours)
        self.builtin = isinstance(player, Builtin)
        self.unnamed = self.many and self.builtin  # it cannot tell labels by name
        self.charge: Callable[[Place], object] = lambda place: None  # told of each question
        errors = None if lies is None else np.zeros(self.experts, np.int32)
        score = (learner.mistakes, learner.abstentions) if isinstance(learner, Ours) else (0, 0)
        self.start: Place = Position(Standing(player.copy(learner), errors), score)

    def counting_start(self) -> Place:
        """The start, from which each expert's errors are counted whatever the learner does."""
        errors = np.zeros(self.experts, np.int32) if self.experts else None
        return self.start._replace(state=Standing(self.start.state.learner, errors))

    def checked(self, examples: Iterable[object]) -> list[object]:
        """A user's examples. The library's learners check their own."""
        listed = list(islice(examples_of(examples), limits.ATTACK_MOVES.most + 1))
        limits.ATTACK_MOVES.check(len(listed))
        for x in () if self.ours else listed:
            advice = list(entries(x, "advice"))
            if len(advice) != self.experts or any(says not in self.labels for says in advice):
                raise InvalidInput(f"{shown(x)} is not a label from each of {self.experts} experts")
        return listed

    def examples(self) -> Iterable[object]:
        """Every example, or for a learner that ignores labels' names, each grouping of experts."""
        hypotheses = finite(self.hypotheses)
        if self.ours and not self.many:
            return hypotheses.domain
        if self.unnamed:
            limits.LISTED_EXPERTS.check(hypotheses.size)
            return self._groupings(hypotheses.size)
        return product(self.labels, repeat=hypotheses.size)

    def _groupings(self, size: int) -> Iterator[tuple[int, ...]]:
        for advice in self._groupings(size - 1) if size > 1 else [()]:
            yield from ((*advice, says) for says in self.labels[: len(set(advice)) + 1])

    def _labels_to_try(self, x: object) -> Sequence[int]:
        """Where names do not matter, one label stands for all those that nobody advises."""
        if not self.unnamed:
            return self.labels
        advised = dict.fromkeys(as_array(x).tolist())
        unadvised = (label for label in self.labels[: len(advised) + 1] if label not in advised)
        return [*advised, *list(unadvised)[:1]]

    def _asked(self, place: Place, x: object) -> tuple[object, Hashable]:
        learner = self.player.copy(place.state.learner)
        try:
            return learner, self.player.ask(learner, x)
        except Exception as error:
            self._blame(error, place.run(), f"predict({self._brief(x)})")
            raise

    def prediction(self, place: Place, x: object) -> Hashable:
        self.charge(place)
        return self._asked(place, x)[1]

    def _asked_again(self, place: Place, x: object, prediction: Hashable) -> object:
        """A copy that is made within a round could lose a link between its parts."""
        learner, again = self._asked(place, x)
        if again != prediction:
            raise not_deterministic(f"two copies of it answered {prediction} and {again}")
        return learner

    def outcomes(
        self, place: Place, x: object, labels: Iterable[int] = (), costly: bool = False
    ) -> list[Place]:
        """Where an example leads under each allowed label, among all or those given.

        With `costly`, only those that make a mistake or an abstention.
        """
        self.charge(place)
        (asked, prediction), errors, places = self._asked(place, x), place.state.errors, []
        advice = None if errors is None else as_array(x)
        for tried, label in enumerate(labels or self._labels_to_try(x)):
            if costly and label == prediction:
                continue
            after = None if errors is None else errors + (advice != label)
            if after is not None and after[after.argmin()] > self.lies:  # quicker than `min`
                continue
            if tried > 1:
                self.charge(place)
            if self.builtin:
                learner = self.player.copy(asked)
            else:
                learner, asked = (
                    asked if asked is not None else self._asked_again(place, x, prediction),
                    None,
                )
            try:
                self.player.tell(learner, prediction, label)
            except Exception as error:
                if self.ours and _is_own_refusal(error, learner):
                    continue
                self._blame(error, place.run(), f"predict({self._brief(x)}), update({label})")
                raise
            erred, abstained = prediction not in (None, label), prediction is None
            places.append(place.after((x, label), Standing(learner, after), erred, abstained))
        return places

    def _brief(self, x: object) -> str:
        return reprlib.repr(x) if self.ours else np.array2string(as_array(x), 999, separator=", ")

    def _blame(self, error: Exception, run: Rounds, call: str) -> None:
        """Attach the run that led to a learner's exception."""
        rounds = (f"  predict({self._brief(x)}), update({label})" for x, label in run)
        error.add_note("\n".join(["The learner was given these rounds:", *rounds, f"  {call}"]))
        vars(error).setdefault("run", self.written(run))

    def written(self, run: Rounds) -> Rounds:
        """With each example in the form that the learner takes."""
        if not self.ours:
            return [(as_array(x), label) for x, label in run]
        if self.many:
            return [(tuple(as_array(x).tolist()), label) for x, label in run]
        return [(Advice.of(x) if isinstance(x, np.ndarray) else x, label) for x, label in run]

    def replayed(self, run: Rounds) -> tuple[list[Hashable], Score]:
        """The predictions of one fresh copy along a whole run, and its score."""
        learner, said = self.player.copy(self.start.state.learner), []
        for number, (x, label) in enumerate(run):
            try:
                said.append(self.player.ask(learner, x))
                self.player.tell(learner, said[-1], label)
            except Exception as error:
                self._blame(error, run[:number], f"predict({self._brief(x)}), update({label})")
                raise
        mistakes = sum(p not in (None, label) for p, (_, label) in zip(said, run, strict=True))
        return said, (self.start.score[0] + mistakes, self.start.score[1] + said.count(None))

    def assumption(self, place: Place) -> object:
        """All that matters of who is still within l errors."""
        learner, errors, _ = place.state
        own = getattr(learner, "audit", None) if self.ours else None
        return own, errors is None or np.minimum(errors, (self.lies or 0) + 1).tobytes()


def contest_with(
    learner: object, experts: int | None = None, lies: int | None = None, labels: int | None = None
) -> Contest:
    """One of the library's learners knows its class and l. Any other needs `experts` and `lies`."""
    if experts is not None:
        limits.ATTACKED_EXPERTS.check(experts := natural(experts, "the number of experts", 1))
    lies = None if lies is None else natural(lies, "l")
    if labels is not None:
        limits.ATTACKED_LABELS.check(labels := natural(labels, "the number of labels", 2))
    if isinstance(learner, Ours):
        return _with_ours(learner, experts, lies, labels)
    if isinstance(learner, PricedVote):
        raise InvalidInput(
            "a PricedVote tosses a coin, and only a deterministic learner is attacked"
        )
    if isinstance(learner, type):
        raise InvalidInput(f"give a learner, such as {learner.__name__}(…), and not its class")
    for method in ("predict", "update"):
        if not callable(getattr(learner, method, None)):
            raise InvalidInput(f"a learner needs a method {method}, and {shown(learner)} has none")
    if experts is None or lies is None:
        raise InvalidInput("say which game the learner plays, with experts=N and lies=l")
    names = SIGNS if labels is None else range(labels)
    return Contest(Foreign(learner, names), learner, Experts(experts), names, lies)


def _with_ours(learner: Ours, experts: int | None, lies: int | None, labels: int | None) -> Contest:
    binary, assumed = isinstance(learner, Learner), _assumed_lies(learner)
    if isinstance(learner, Vote):
        if lies is None:
            raise InvalidInput("a vote assumes no l, so say how often the best expert errs: lies=l")
        hypotheses: LittlestoneClass = Experts(learner.experts)
    elif isinstance(learner, Learner):
        hypotheses = learner.hypotheses
    else:
        hypotheses = learner.potential.hypotheses
    size = hypotheses.size if isinstance(hypotheses, Experts) else None
    if binary and labels is not None:
        raise InvalidInput("this learner's labels are -1 and +1, so give no `labels`")
    if experts not in (None, size) or (lies not in (None, assumed) and not size):
        raise InvalidInput(f"this learner's class is {hypotheses!r}, with l = {assumed}")
    if lies is not None and assumed is not None and lies > assumed:
        raise InvalidInput(f"this learner assumes l = {assumed}, so cannot play at l = {lies}")
    if isinstance(learner, MulticlassBandit) and learner.rounds:
        raise InvalidInput("give a new bandit learner: one that has played has not seen all errors")
    if lies in (None, assumed):  # a bandit's own check does not see every error
        lies = assumed if isinstance(learner, MulticlassBandit) else None
    names = SIGNS if binary else range(labels or (size or 1) + 1)
    builtin = type(learner).__module__.startswith("mistakebound.")
    player = cast(Player, Builtin()) if builtin else Foreign(learner, names)
    return Contest(player, learner, hypotheses, names, lies)
